#include "counting_allocator.h"
#include "scenes.h"

static const char *const flat = "#        P         #\n####################";

enum { TEXT_SIZE = 1 << 16 };

/// The text as a replay writes it back.
static const char *normal_form(const char *text, char buffer[TEXT_SIZE]) {
    actl_error error;
    actl_replay *replay = actl_replay_parse(text, strlen(text), "input", NULL, &error);
    cr_assert_not_null(replay, "%d: %s", error.line, error.message);
    cr_assert_lt(actl_replay_format(replay, buffer, TEXT_SIZE), TEXT_SIZE);
    actl_replay_destroy(replay);
    return buffer;
}

Test(input_files, every_kind_of_line_is_written_back_as_it_was_read) {
    const char *text =
        "0 +right\n0 stick 0.1 -0.33333334\n1 cancel\n1 resume\n42 -jump\n60 target 12.5 0\n"
        "61 stop\n90 @cat goto 3 8\n120 hit -1\n150 skip\n151 @\"a #1\" choose 0\n"
        "151 hash 00ff00ff00ff00ff\n60 expect x > 5\n0..9 @cat expect !seen(emit, \"#\")\n"
        "reachable exit\nunreachable \"old well\" without dash,jump\n";
    static char buffer[TEXT_SIZE];
    cr_assert_str_eq(normal_form(text, buffer), text);
}

Test(input_files, ordinary_variants_read_the_same) {
    const char *variants[] = {
        "\357\273\2770 +right\r\n30 +jump\r\n30 target 1.5 0\r\n",
        "0 +right\r30 +jump\r30 target 1.5 0",
        "# caf\xC3\xA9\n\n  0\t+Right # go\n30 + JUMP#up\n30\xC2\xA0Target  +1.50  0e0 \n\n",
        "30 +jump\n0 +right\n030 target 1.5 0",
    };
    static char buffer[TEXT_SIZE];
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        cr_assert_str_eq(normal_form(variants[i], buffer), "0 +right\n30 +jump\n30 target 1.5 0\n");
    }
}

Test(input_files, a_comment_may_follow_a_path_except_in_version_1) {
    const char *cases[][2] = {
        {"level a b.tmx   # the keep", "a b.tmx"},
        {"level a#b #1.tmx", "a#b #1.tmx"},
        {"level \"a # b.tmx\" # quoted", "a # b.tmx"},
        {"version 1\nlevel a # b.tmx", "a # b.tmx"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        static char written[TEXT_SIZE];
        normal_form(cases[i][0], written);
        actl_replay *replay = actl_replay_parse(written, strlen(written), NULL, NULL, NULL);
        cr_expect_str_eq(actl_replay_get_header(replay).level, cases[i][1]);
        actl_replay_destroy(replay);
    }
}

Test(input_files, a_fault_is_named_with_its_line_and_column) {
    const struct {
        const char *line;
        int column;
        const char *words;
    } faults[] = {
        {"5 +jmup", 3, "did you mean 'jump'"},
        {"5 jump", 3, "'+jump'"},
        {"5 +", 4, "no button"},
        {"5 targte 1 2", 3, "did you mean 'target'"},
        {"+jump", 1, "starts with a tick"},
        {"-1 +jump", 1, "from 0"},
        {"1.5 +jump", 1, "starts with a tick"},
        {"99999999999999999999 +jump", 1, "from 0"},
        {"5", 2, "expected an event"},
        {"5 target 1", 11, "two numbers"},
        {"5 target 1,5 0", 10, "comma"},
        {"5 goto nan 0", 8, "finite"},
        {"5 goto 1e30 0", 13, "metres"},
        {"5 stick 2 0", 11, "-1 to 1"},
        {"5 expect # what?", 10, "needs a condition"},
        {"5 expcet x > 1", 3, "did you mean 'expect'"},
        {"9..5 expect hurt", 1, "a range"},
        {"5.. expect hurt", 1, "a range"},
        {"5..9 +jump", 6, "only 'expect'"},
        {"reachabel exit", 1, "did you mean 'reachable'"},
        {"reachable", 10, "name"},
        {"reachable old well", 15, "quotes"},
        {"unreachable exit without", 25, "needs actions"},
        {"5 hit left", 7, "whole number"},
        {"5 +jump +dash", 9, "one event"},
        {"5 hash 12", 8, "16"},
        {"5 @ +jump", 3, "name"},
        {"5 \x1b[2J", 3, "control character"},
        {"version 3", 9, "version 3"},
        {"flag", 5, "needs a flag"},
        {"save 0g", 6, "hexadecimal"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char text[128];
        const int length = snprintf(text, sizeof text, "0 +right\r\n%s\n", faults[i].line);
        actl_error error;
        cr_assert_null(actl_replay_parse(text, (size_t)length, "input", NULL, &error), "%s", text);
        cr_expect(error.line == 2 && error.column == faults[i].column &&
                      strstr(error.message, faults[i].words) != NULL,
                  "'%s' gave %d:%d: %s", faults[i].line, error.line, error.column, error.message);
    }
    actl_error error;
    cr_assert_null(actl_replay_parse("\xFF\xFE"
                                     "0\0",
                                     4, "input", NULL, &error));
    cr_assert_not_null(strstr(error.message, "UTF-16"));
}

Test(input_files, each_failed_allocation_is_an_error_and_leaks_nothing) {
    static char text[TEXT_SIZE] = "level a.tmx\nflag --crowd 3\nsave 00ff\n";
    size_t length = strlen(text);
    for (int i = 0; i < 1000; i++) {
        length += (size_t)snprintf(text + length, TEXT_SIZE - length, "%d @somebody +jump\n", i);
    }
    bool parsed = false;
    for (long fail_at = 1; !parsed; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        const actl_allocator allocator = counting_allocator(&count);
        actl_error error;
        actl_replay *replay = actl_replay_parse(text, length, "input", &allocator, &error);
        parsed = replay != NULL;
        cr_assert(parsed ? count.calls < fail_at : error.code == ACTL_ERROR_MEMORY);
        actl_replay_destroy(replay);
        cr_assert_eq(count.live, 0);
    }
}

Test(input_files, I1_a_press_and_a_release_on_one_tick_give_one_short_jump) {
    play run = play_basic(0, flat, "", "5 +jump\n5 -jump");
    float top = 0;
    while (actl_stage_tick(run.stage) < 90) {
        play_step(&run);
        top = play_body(&run).position.y > top ? play_body(&run).position.y : top;
    }
    cr_assert_eq(run.counts[ACTL_EVENT_LAND], 1);
    cr_assert(top > 1.4 && top < 2, "it rose to %g", top);
    play_end(&run);
}

Test(input_files, a_missing_actor_is_an_error_on_its_line) {
    play run = play_basic(0, flat, "", "\n0 @nobody +jump");
    actl_error error;
    cr_assert_eq(actl_replay_step(run.input, run.stage, &error), ACTL_ERROR_NOT_FOUND);
    cr_assert_eq(error.line, 2);
    play_end(&run);
}

static actl_intent random_pad_input(actl_pad *pad, uint16_t *down, uint64_t *seed) {
    while (random_chance(seed, 35)) {
        const uint16_t button = (uint16_t)(1 << random_below(seed, 7));
        *down ^= button;
        actl_pad_button(pad, (actl_button)button, (*down & button) != 0);
    }
    if (random_chance(seed, 10)) {
        actl_pad_stick(pad, random_between(seed, -1, 1), random_between(seed, -1, 1));
    }
    if (random_chance(seed, 1)) {
        actl_pad_cancel(pad);
        *down = 0;
    }
    if (random_chance(seed, 3)) {
        actl_pad_resume(pad);
    }
    return actl_pad_take(pad);
}

Test(recordings, play_as_the_pad_did_and_again_from_their_text) {
    play live = play_start(ascii_level(flat), (actl_stage_desc){0}, "");
    play recorded = play_start(ascii_level(flat), (actl_stage_desc){0}, "");
    actl_pad pad = {0};
    uint16_t down = 0;
    uint64_t seed = 3;
    for (int tick = 0; tick < 900; tick++) {
        const actl_intent intent = random_pad_input(&pad, &down, &seed);
        cr_assert_eq(actl_stage_set_intent(live.stage, live.player, &intent), ACTL_OK);
        play_step(&live);
        (void)actl_replay_add_intent(recorded.input, recorded.stage, NULL, &intent);
        play_step(&recorded);
        cr_assert_eq(actl_stage_hash(recorded.stage), actl_stage_hash(live.stage), "tick %d", tick);
        (void)actl_replay_add_hash(recorded.input, recorded.stage);
    }
    static char text[TEXT_SIZE];
    cr_assert_lt(actl_replay_format(recorded.input, text, sizeof text), sizeof text);
    play again = play_start(ascii_level(flat), (actl_stage_desc){0}, text);
    play_to(&again, actl_replay_length(again.input));
    cr_assert_eq(actl_stage_hash(again.stage), actl_stage_hash(live.stage));
    play_end(&live);
    play_end(&recorded);
    play_end(&again);
}

Test(recordings, a_divergence_names_the_first_tick_with_a_hash_that_differs) {
    play run = play_basic(0, flat, "", "0 +right");
    play other = play_basic(0, flat, "", "");
    for (uint32_t tick = 10; tick <= 40; tick += 10) {
        play_to(&run, tick);
        cr_assert_eq(actl_replay_add_hash(run.input, run.stage), ACTL_OK);
    }
    const actl_command jump = {.type = ACTL_COMMAND_PRESS, .value = ACTL_BUTTON_JUMP};
    cr_assert_eq(actl_replay_add(run.input, 23, NULL, &jump), ACTL_OK);
    actl_error error;
    while (actl_replay_step(run.input, other.stage, &error) == ACTL_OK) {
        cr_assert_lt(actl_stage_tick(other.stage), 30);
    }
    cr_assert_not_null(strstr(error.message, "tick 29"), "%s", error.message);
    actl_replay_truncate(run.input, 23);
    cr_assert_eq(actl_replay_length(run.input), 20);
    play_end(&run);
    play_end(&other);
}
