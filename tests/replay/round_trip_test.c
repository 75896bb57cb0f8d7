// Whatever a recording is written with, it is read back with.
#include <actionctl/save.h>
#include <actionctl/sim.h>

#include "random.h"
#include "scratch.h"
#include "soak.h"

TestSuite(round_trip, .init = scratch_enter, .fini = scratch_leave);

static const char map[] =
    "<map orientation='orthogonal' width='9' height='5' tilewidth='1' tileheight='1'><objectgroup>"
    "<object id='1' type='solid' x='0' y='4' width='9' height='1'/>"
    "<object id='2' type='spawn' x='2' y='4'><point/></object></objectgroup></map>";

static const actl_command stop = {.type = ACTL_COMMAND_STOP};

#define OPEN(...) open_sim((const char *[]){__VA_ARGS__, NULL})

static actl_sim *open_sim(const char *const *arguments) {
    actl_sim_desc desc = {.arguments = arguments};
    while (arguments[desc.argument_count] != NULL) {
        desc.argument_count++;
    }
    actl_error error;
    actl_sim *sim = actl_sim_create(&desc, &error);
    cr_assert(sim != NULL && actl_sim_open(sim, &error) == ACTL_OK, "%s", error.message);
    return sim;
}

static void write_awkward_name(uint64_t *seed, char name[ACTL_MAX_NAME_SIZE]) {
    static const char *const pieces[] = {" ", "\t",   "\n",   "\r",           "\"",       "#",
                                         "%", "%41",  "\\",   "\xC2\xA0",     "\xC3\xA9", "\xFF",
                                         "a", "\x1B", "\x7F", "\xE2\x80\xA8", "0 +right"};
    size_t length = 0;
    for (int count = 1 + random_below(seed, 5); count > 0; count--) {
        const char *piece = pieces[random_below(seed, sizeof pieces / sizeof *pieces)];
        length += (size_t)snprintf(name + length, ACTL_MAX_NAME_SIZE - length, "%s", piece);
    }
}

Test(round_trip, any_path_and_any_name_stay_text) {
    uint64_t seed = 14;
    for (int round = 0; round < (int)soak_count(100); round++) {
        char name[ACTL_MAX_NAME_SIZE];
        write_awkward_name(&seed, name);
        write_text(name, map);
        actl_sim *first = OPEN(name);
        // A game's own replay has no header, unless a name needs one.
        actl_replay *bare = actl_replay_create(NULL, NULL);
        actl_replay *replay = round % 2 == 0 ? actl_sim_replay(first) : bare;
        cr_assert_eq(actl_replay_add(replay, 0, name, &stop), ACTL_OK);
        cr_assert_eq(actl_replay_write(replay, "recording", NULL), ACTL_OK);

        actl_sim *again =
            replay == bare ? OPEN(name, "--input", "recording") : OPEN("--input", "recording");
        actl_stage *stage = actl_sim_stage(again);
        cr_assert_str_eq(actl_level_get_info(actl_stage_level(stage))->path, name);
        cr_assert_neq(actl_stage_spawn(stage, &(actl_actor_desc){.name = name}, NULL), 0);
        actl_error error;
        cr_assert_eq(actl_replay_length(actl_sim_replay(again)), 1);
        cr_assert_eq(actl_sim_step(again, &error), ACTL_OK, "%s", error.message);
        actl_replay_destroy(bare);
        actl_sim_destroy(first);
        actl_sim_destroy(again);
    }
}

Test(round_trip, version_1_has_no_escapes) {
    write_text("\"100%41\"", map);
    write_text("old", "version 1\nlevel \"100%41\"\n0 @\"a %41\" stop\n");
    actl_sim *sim = OPEN("--input", "old");
    char text[256];
    (void)actl_replay_format(actl_sim_replay(sim), text, sizeof text);
    cr_assert(strstr(text, "\nlevel \"%22100%2541%22\"\n") && strstr(text, "@\"a %2541\""), "%s",
              text);
    actl_sim_destroy(sim);
}

Test(round_trip, a_faulty_escape_is_named) {
    const char *texts[] = {"version 2\nlevel \"5% off\"", "version 2\nlevel \"%00\"",
                           "version 2\n0 @\"a%4\" stop"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        actl_error error;
        cr_assert_null(actl_replay_parse(texts[i], strlen(texts[i]), "input", NULL, &error));
        cr_assert(error.line == 2 && strstr(error.message, "%25"), "%s", error.message);
    }
}

Test(round_trip, five_hours_with_an_event_on_every_tick_load_again) {
    const uint32_t ticks = 5 * 60 * 60 * 60;
    actl_replay *written = actl_replay_create(NULL, NULL);
    actl_result result = ACTL_OK;
    for (uint32_t tick = 0; tick < ticks && result == ACTL_OK; tick++) {
        result = actl_replay_add(written, tick, NULL, &stop);
    }
    cr_assert(result == ACTL_OK && actl_replay_write(written, "long", NULL) == ACTL_OK);
    actl_error error;
    actl_replay *read = actl_replay_load("long", NULL, &error);
    cr_assert_not_null(read, "%s", error.message);
    cr_assert_eq(actl_replay_length(read), ticks);
    cr_assert_eq(actl_replay_format(read, NULL, 0), actl_replay_format(written, NULL, 0));
    actl_replay_destroy(written);
    actl_replay_destroy(read);
}

Test(round_trip, a_large_save_in_a_recording_loads_again) {
    write_text("map.tmx", map);
    actl_sim *first = OPEN("map.tmx", "--crowd", "2000");
    cr_assert(actl_sim_step(first, NULL) == ACTL_OK &&
              actl_sim_restart_replay(first, NULL) == ACTL_OK &&
              actl_replay_write(actl_sim_replay(first), "large", NULL) == ACTL_OK);
    actl_sim *again = OPEN("--input", "large");
    cr_assert_eq(actl_stage_hash(actl_sim_stage(again)), actl_stage_hash(actl_sim_stage(first)));
    actl_sim_destroy(first);
    actl_sim_destroy(again);
}

Test(round_trip, lines_are_counted_wherever_a_piece_of_the_file_ends) {
    enum { PIECE = 1 << 20, LINE = 8, LINES = PIECE / LINE + 1 };
    for (int shift = 0; shift < LINE; shift++) {
        FILE *file = fopen("input", "wb");
        cr_assert(file != NULL && fprintf(file, "%*s", shift, "") == shift);
        for (int line = 0; line < LINES; line++) {
            (void)fputs("0 stop\r\n", file);
        }
        cr_assert(fputs("fault", file) >= 0 && fclose(file) == 0);
        actl_error error;
        cr_assert_null(actl_replay_load("input", NULL, &error));
        cr_assert_eq(error.line, LINES + 1, "%d: %s", error.line, error.message);
    }
}

Test(round_trip, a_file_or_a_line_past_its_limit_is_refused) {
    actl_error error;
    write_text("input", "");
    cr_assert_eq(truncate("input", 2000000001), 0);
    cr_assert_null(actl_replay_load("input", NULL, &error));
    cr_assert_not_null(strstr(error.message, "file is larger than the limit"));
    cr_assert_eq(truncate("input", 2000000000), 0);
    cr_assert_null(actl_replay_load("input", NULL, &error));
    cr_assert_not_null(strstr(error.message, "line is longer than the limit"));
}

Test(recordings, one_that_sets_a_forbidden_or_faulty_flag_is_refused_with_its_line,
     .init = scratch_enter, .fini = scratch_leave) {
    static const char *const faults[][2] = {{"level a.tmx\nflag --save elsewhere", "cannot set"},
                                            {"level a.tmx\nflag --crowd many", "whole number"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        write_text("run.rec", faults[i][0]);
        const actl_sim_desc desc = {.arguments = (const char *[]){"--input", "run.rec"},
                                    .argument_count = 2};
        actl_sim *sim = actl_sim_create(&desc, NULL);
        actl_error error;
        cr_assert_eq(actl_sim_open(sim, &error), ACTL_ERROR_FORMAT);
        cr_expect(error.line == 2 && strstr(error.message, faults[i][1]), "%s", error.message);
        actl_sim_destroy(sim);
    }
}
