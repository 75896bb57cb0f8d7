// A save must load after the game's movesets, scripts, brains and level have been edited.
#include <actionctl/stage_brains.h>
#include <actionctl/stage_combat.h>

#include "scenes.h"
#include "scratch.h"

TestSuite(patches, .init = scratch_enter, .fini = scratch_leave);

static char warnings[4096];

static void note_warning(const actl_error *error, void *user) {
    (void)user;
    const size_t length = strlen(warnings);
    (void)snprintf(warnings + length, sizeof warnings - length, "%s\n", error->message);
}

static play open_game(const char *objects, actl_stage_desc desc, const char *input) {
    char *text = ascii_level_text("P                  #\n####################", objects, "");
    const actl_level_desc level = {.path = "one.tmx", .data = text, .data_size = strlen(text)};
    desc.moveset_name = desc.moveset_name != NULL ? desc.moveset_name : "basic";
    desc.report = note_warning;
    const play run = play_start(actl_level_load(&level, NULL), desc, input);
    free(text);
    return run;
}

/// Ends `run`, and gives the patched game with its save loaded.
static play carry_over(play *run, const char *objects, actl_stage_desc desc, const char *input) {
    return continue_in(run, open_game(objects, desc, input));
}

static float number_of(const play *run, const char *actor, const char *name) {
    const actl_actor_info info = play_actor(run, actl_stage_find(run->stage, actor));
    return actl_get_number(info.moveset, info.controller, actl_find_number(info.moveset, name));
}

static const actl_stage_desc stock = {0};
static const actl_stage_desc knight = {.moveset_name = "knight.actl"};

Test(patches, an_attack_goes_on_after_actions_are_added_reordered_and_retuned) {
    write_text("knight.actl", "moveset k extends basic {\n"
                              "  passive guard { priority 15  when on_wall }\n"
                              "  passive duck { priority 16  when held(down) } }");
    play run = open_game("", knight, "0 +attack\n0 +right");
    play_to(&run, 10);
    write_text("knight.actl", "moveset k extends basic { param run_speed = 9  fact shielded\n"
                              "  passive duck { priority 14  when held(down) }\n"
                              "  adhoc lunge { priority 65  ticks 12  cooldown 9  when shielded }\n"
                              "  passive guard { priority 17  when on_wall } }");
    run = carry_over(&run, "", knight, "");
    play_to(&run, 18);
    cr_assert_str_eq(play_action(&run), "attack");
    play_step(&run);
    cr_assert_str_eq(play_action(&run), "run");
    cr_assert_float_eq(play_body(&run).velocity.x, 9, 0.001);
    cr_assert_str_empty(warnings);
    play_end(&run);
}

Test(patches, a_number_that_play_left_alone_follows_the_patch) {
    write_text("knight.actl", "moveset k extends hero { number luck = 1  number gold = 1 }");
    play run = open_game("<object id='5' type='actor' name='hurt' x='64' y='16'/>", knight, "");
    actl_actor_info info = play_actor(&run, run.player);
    cr_assert_eq(
        actl_set_number(info.moveset, info.controller, actl_find_number(info.moveset, "gold"), 40),
        ACTL_OK);
    cr_assert_eq(actl_stage_hit(run.stage, actl_stage_find(run.stage, "hurt"), 1, 1), ACTL_OK);
    play_to(&run, 5);
    write_text("knight.actl",
               "moveset k extends hero { number luck = 2  number gold = 2  param max_health = 8 }");
    run = carry_over(&run, "<object id='5' type='actor' name='hurt' x='64' y='16'/>", knight, "");
    cr_assert_float_eq(number_of(&run, "player", "luck"), 2, 0);
    cr_assert_float_eq(number_of(&run, "player", "gold"), 40, 0);
    cr_assert_float_eq(number_of(&run, "player", "health"), 8, 0);
    cr_assert_float_eq(number_of(&run, "hurt", "health"), 4, 0);
    play_end(&run);
}

Test(patches, a_running_action_that_is_gone_is_named_and_another_takes_over) {
    write_text("knight.actl",
               "moveset k extends basic { passive guard { priority 45  when held(up) } }");
    play run = open_game("", knight, "0 +up");
    play_to(&run, 5);
    run = carry_over(&run, "", stock, "");
    cr_assert_not_null(strstr(warnings, "'guard' is gone"), "%s", warnings);
    play_step(&run);
    cr_assert_str_eq(play_action(&run), "idle");
    play_end(&run);
}

Test(patches, a_moveset_that_the_game_no_longer_adds_is_refused_by_name) {
    play run = open_game("", stock, "");
    play other = open_game("", stock, "");
    cr_assert_eq(actl_stage_add_moveset(run.stage, "precision", NULL, NULL), ACTL_OK);
    const actl_actor_desc guest = {.name = "guest", .moveset = "precision", .position = {9, 1}};
    cr_assert_neq(actl_stage_spawn(run.stage, &guest, NULL), 0);
    const bytes save = save_of(run.stage);
    actl_error error;
    cr_assert_eq(actl_stage_load(other.stage, save.data, save.size, &error), ACTL_ERROR_NOT_FOUND);
    cr_assert_not_null(strstr(error.message, "precision"));
    cr_assert_eq(actl_stage_add_moveset(other.stage, "precision", NULL, NULL), ACTL_OK);
    load_into(other.stage, save);
    cr_assert_eq(actl_stage_hash(other.stage), actl_stage_hash(run.stage));
    free(save.data);
    play_end(&run);
    play_end(&other);
}

Test(patches, C1_a_scene_goes_on_as_it_was_saved_after_its_script_is_edited) {
    const actl_stage_desc desc = {.script = "story.actl", .start = "intro"};
    write_text("story.actl", "scenario intro = sequence(emit(\"once\"), wait(20), emit(\"old\"))");
    play run = open_game("", desc, "");
    play_to(&run, 10);
    write_text("story.actl", "scenario other = wait(1)\n"
                             "scenario intro = sequence(wait(3), emit(\"new\"), wait(90))");
    run = carry_over(&run, "", desc, "");
    cr_assert_eq(play_until(&run, ACTL_EVENT_EMIT, 60), 20);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_EMIT, "old"));
    play_to(&run, 60);
    cr_assert(run.counts[ACTL_EVENT_EMIT] == 1 && run.counts[ACTL_EVENT_SCENARIO_END] == 1);
    play_end(&run);
}

Test(patches, objects_of_an_edited_level_are_found_by_id) {
    play run = open_game("<object id='5' type='pickup' x='32' y='0' width='8' height='8'/>", stock,
                         "0 +right");
    cr_assert_gt(play_until(&run, ACTL_EVENT_PICKUP, 60), 0);
    run = carry_over(&run,
                     "<object id='6' type='pickup' name='new' x='96' y='0' width='8' height='8'/>"
                     "<object id='5' type='pickup' x='64' y='0' width='8' height='8'/>",
                     stock, "");
    cr_assert_not_null(strstr(warnings, "the level has changed"));
    cr_assert_gt(play_until(&run, ACTL_EVENT_PICKUP, 200), 0);
    cr_assert_not_null(play_event(&run, ACTL_EVENT_PICKUP, "new"));
    play_end(&run);
}

#define KEPT_ACTORS                                                                                \
    "<object id='5' type='actor' name='kept' x='64' y='16'/>"                                      \
    "<object id='6' type='actor' name='slain' x='96' y='16'/>"

Test(patches, actors_come_and_go_with_their_level_objects_and_the_dead_stay_dead) {
    play run =
        open_game(KEPT_ACTORS "<object id='7' type='actor' name='cut' x='128' y='16'><properties>"
                              "<property name='moveset' value='precision'/></properties></object>",
                  stock, "0 @kept +right");
    cr_assert_eq(actl_stage_kill(run.stage, actl_stage_find(run.stage, "slain"), NULL), ACTL_OK);
    play_to(&run, 50);
    run = carry_over(&run, "<object id='8' type='actor' name='added' x='160' y='16'/>" KEPT_ACTORS,
                     stock, "");
    play_step(&run);
    cr_assert(actl_stage_find(run.stage, "slain") == 0 && actl_stage_find(run.stage, "cut") == 0);
    cr_assert_float_eq(play_actor(&run, actl_stage_find(run.stage, "kept")).body.position.x, 9.1,
                       0.02);
    cr_assert_float_eq(play_actor(&run, actl_stage_find(run.stage, "added")).body.position.x, 10,
                       0.02);
    play_end(&run);
}

Test(patches, a_player_whom_an_edit_has_buried_goes_home) {
    play run = open_game("", stock, "0 +right\n90 -right");
    play_to(&run, 100);
    run = carry_over(&run, "<object type='solid' x='96' y='-64' width='128' height='80'/>", stock,
                     "");
    play_to(&run, 110);
    cr_assert_float_eq(play_body(&run).position.x, 0.5, 0.02);
    cr_assert_eq(run.counts[ACTL_EVENT_STUCK], 0);
    play_end(&run);
}

Test(patches, a_brain_keeps_its_state_by_name_or_else_starts_anew) {
    const char *guard = "<object id='5' type='actor' name='guard' x='64' y='16'><properties>"
                        "<property name='brain' value='guard.brain'/></properties></object>";
    write_text("guard.brain",
               "states: {dozing, awake} atoms: {on_ground} methods: {walk} program_body:\n"
               "state: dozing transitions: state: awake condition: on_ground\n"
               "state: awake methods_in_process: {walk}\n");
    play run = open_game(guard, stock, "");
    const actl_actor actor = actl_stage_find(run.stage, "guard");
    play_to(&run, 5);
    write_text("guard.brain", "states: {dozing, angry, awake} atoms: {} methods: {} program_body:\n"
                              "state: dozing\nstate: angry\nstate: awake\n");
    run = carry_over(&run, guard, stock, "");
    cr_assert_str_eq(actl_stage_brain_state(run.stage, actor), "awake");
    warnings[0] = 0;
    write_text("guard.brain",
               "states: {dozing} atoms: {} methods: {} program_body:\nstate: dozing\n");
    run = carry_over(&run, guard, stock, "");
    cr_assert_not_null(strstr(warnings, "lost the state 'awake'"), "%s", warnings);
    play_step(&run);
    cr_assert_str_eq(actl_stage_brain_state(run.stage, actor), "dozing");
    play_end(&run);
}

/// A game that has these files as movesets, which no object names.
static play open_with_movesets(const char *first, const char *second) {
    const play run = open_game("", stock, "");
    cr_assert_eq(actl_stage_add_moveset(run.stage, first, NULL, NULL), ACTL_OK);
    cr_assert_eq(actl_stage_add_moveset(run.stage, second, NULL, NULL), ACTL_OK);
    return run;
}

Test(patches, a_moveset_given_in_play_is_found_in_another_folder_unless_two_have_its_file_name) {
    write_text("knight.actl", "moveset k extends basic {}");
    play run = open_with_movesets("./knight.actl", "hero");
    cr_assert_eq(actl_stage_set_moveset(run.stage, run.player, "./knight.actl", NULL), ACTL_OK);

    play unclear = open_with_movesets("knight.actl", "././knight.actl");
    const bytes save = save_of(run.stage);
    cr_expect_eq(actl_stage_load(unclear.stage, save.data, save.size, NULL), ACTL_ERROR_NOT_FOUND);
    free(save.data);
    play_end(&unclear);

    run = continue_in(&run, open_with_movesets("hero", "knight.actl"));
    cr_expect_str_eq(actl_moveset_describe(play_actor(&run, run.player).moveset)->name, "k");
    cr_expect_not_null(strstr(warnings, "'player' takes 'knight.actl'"));
    play_end(&run);
}
