// Mistakes in a level are reported once and with their place, and its files are confined.
#include <actionctl/stage_combat.h>
#include <sys/stat.h>

#include "scenes.h"
#include "scratch.h"

typedef struct reports {
    int count;
    actl_error last;
} reports;

static void note(const actl_error *error, void *user) {
    reports *seen = user;
    seen->count++;
    seen->last = *error;
}

/// Writes map.tmx with one more object, and returns that object's line.
static int write_map(const char *type, const char *property, const char *value) {
    char object[512];
    (void)snprintf(object, sizeof object,
                   "<object type='%s' name='imp' x='40' y='16'><properties>"
                   "<property name='%s' value='%s'/></properties></object>",
                   type, property, value);
    char *text =
        ascii_level_text(strcmp(type, "spawn") == 0 ? "    \n####" : "P   \n####", object, "");
    write_text("map.tmx", text);
    int line = 1;
    for (const char *at = text; at < strstr(text, "name='imp'"); at++) {
        line += *at == '\n';
    }
    free(text);
    return line;
}

TestSuite(mistakes, .init = scratch_enter, .fini = scratch_leave);

Test(mistakes, a_property_that_cannot_take_effect_is_reported_once_at_its_line) {
    const char *const slips[][3] = {
        {"actor", "contact_damage", "1,5"}, {"actor", "team", "red"},
        {"actor", "stomp_speed", "-3"},     {"actor", "stompable", "nope"},
        {"actor", "player", "maybe"},       {"actor", "facing", "west"},
        {"actor", "hit_stop_ticks", "1e9"}, {"actor", "enabled", "false"},
        {"spawn", "set.run_speed", "3"},    {"spawn", "moveset", "basic"},
    };
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        const int line = write_map(slips[i][0], slips[i][1], slips[i][2]);
        reports seen = {0};
        play run =
            play_start(load_level("map.tmx"), (actl_stage_desc){.report = note, .user = &seen}, "");
        const actl_level_object *imp =
            actl_level_object_at(run.level, actl_level_get_info(run.level)->object_count - 1);
        cr_assert_neq(actl_stage_spawn(run.stage,
                                       &(actl_actor_desc){.object = imp, .position = {3, 1}}, NULL),
                      0);
        play_to(&run, 5);
        cr_assert_eq(seen.count, 1, "%s: %d reports", slips[i][1], seen.count);
        cr_assert(seen.last.warning);
        cr_assert_str_eq(seen.last.file, "map.tmx");
        cr_assert_eq(seen.last.line, line);
        cr_assert(strstr(seen.last.message, slips[i][1]) && strstr(seen.last.message, "'imp'"),
                  "%s", seen.last.message);
        play_end(&run);
    }
}

Test(mistakes, the_games_own_parameter_beats_a_property_of_the_spawn) {
    (void)write_map("spawn", "stomp_speed", "4");
    for (size_t given = 0; given < 2; given++) {
        const actl_stage_desc desc = {.params = &(actl_param){"stomp_speed", 20},
                                      .param_count = given};
        play run = play_start(load_level("map.tmx"), desc, "");
        actl_combatant player;
        cr_assert_eq(actl_stage_get_combatant(run.stage, run.player, &player), ACTL_OK);
        cr_assert_eq(player.stomp_speed, given ? 20 : 4);
        play_end(&run);
    }
}

Test(mistakes, a_limit_that_is_met_on_every_shot_is_reported_once_with_the_actor) {
    reports seen = {0};
    const actl_stage_desc desc = {.params = &(actl_param){"shot_speed", 5000},
                                  .param_count = 1,
                                  .report = note,
                                  .user = &seen};
    play run = play_start(ascii_level("P\n#"), desc, "0 +shoot\n1 -shoot\n20 +shoot");
    play_to(&run, 30);
    cr_assert_eq(run.counts[ACTL_EVENT_WARNING], 2);
    cr_assert_eq(seen.count, 1);
    cr_assert_not_null(strstr(seen.last.message, "(actor 'player')"), "%s", seen.last.message);
    play_end(&run);
}

Test(mistakes, a_level_cannot_have_a_foreign_file_quoted_or_a_pipe_opened) {
    write_text("notes.txt", "private words");
    cr_assert_eq(mkfifo("pipe.actl", 0600), 0);
    const char *const names[] = {"notes.txt", "pipe.actl", "./"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        (void)write_map("actor", "moveset", names[i]);
        actl_level *level = load_level("map.tmx");
        actl_error error;
        cr_assert_null(actl_stage_create(&(actl_stage_desc){.level = level}, &error));
        char shown[2048];
        (void)actl_error_format(&error, shown, sizeof shown);
        cr_assert_null(strstr(shown, "private"), "%s", shown);
        actl_level_destroy(level);
    }
}

/// Has the map, and a moveset that differs from the one on the disk.
static const void *read_from_pack(const char *path, size_t *length, void *map) {
    const char *text = NULL;
    if (strcmp(path, "map.tmx") == 0) {
        text = map;
    } else if (strcmp(path, "imp.actl") == 0) {
        text = "moveset imp extends basic { param run_speed = 3 }";
    }
    *length = text != NULL ? strlen(text) : 0;
    return text;
}

Test(mistakes, a_levels_movesets_come_from_its_read_function_alone) {
    write_text("imp.actl", "moveset imp extends basic { param run_speed = 9 }");
    write_text("other.actl", "moveset other extends basic { }");
    for (int packed = 0; packed < 2; packed++) {
        (void)write_map("actor", "moveset", packed ? "imp.actl" : "other.actl");
        char *map = read_file("map.tmx", NULL);
        const actl_level_desc desc = {.path = "map.tmx", .read = read_from_pack, .user = map};
        actl_level *level = actl_level_load(&desc, NULL);
        actl_stage *stage = actl_stage_create(&(actl_stage_desc){.level = level}, NULL);
        cr_assert_eq(stage != NULL, packed);
        if (stage != NULL) {
            cr_assert_eq(actl_stage_reload(stage, "imp.actl", NULL), ACTL_OK);
            actl_actor_info imp;
            cr_assert_eq(actl_stage_actor(stage, actl_stage_find(stage, "imp"), &imp), ACTL_OK);
            cr_assert_eq(actl_moveset_param(imp.moveset, "run_speed", 0), 3);
        }
        actl_stage_destroy(stage);
        actl_level_destroy(level);
        free(map);
    }
}

/// How many errors and warnings name `meant`, when a C descriptor with `param` goes on a stage.
static int complaints_about(const char *param, const char *meant, const char *game_params) {
    actl_moveset *basic = actl_moveset_stock("basic", NULL, NULL);
    const actl_moveset_desc desc = {
        .extends = basic, .params = &(actl_param){param, 1}, .param_count = 1};
    reports seen = {0};
    actl_moveset *moveset = actl_moveset_create(&desc, &seen.last);
    seen.count = moveset == NULL;
    if (moveset != NULL) {
        const actl_moveset_text_desc language = {.params = game_params};
        const actl_stage_desc stage = {
            .moveset = moveset, .language = &language, .report = note, .user = &seen};
        play run = play_start(ascii_level("P\n#"), stage, "");
        play_end(&run);
    }
    cr_assert(seen.count == 0 || strstr(seen.last.message, meant), "%s", seen.last.message);
    actl_moveset_destroy(moveset);
    actl_moveset_destroy(basic);
    return seen.count;
}

Test(mistakes, a_descriptor_that_misspells_what_the_stage_reads_is_told_so) {
    char names[] = ACTL_STAGE_PARAMS;
    for (const char *name = strtok(names, " "); name != NULL; name = strtok(NULL, " ")) {
        char slip[64];
        (void)snprintf(slip, sizeof slip, "%c%c%s", name[1], name[0], name + 2);
        cr_assert_eq(complaints_about(slip, name, NULL), 1, "%s", slip);
        cr_assert_eq(complaints_about(name, name, NULL), 0, "%s", name);
    }
    cr_assert_eq(complaints_about("beam", "team", "beam"), 0);
}
