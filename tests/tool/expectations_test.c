// Expectations, in `actionctl sim` and `actionctl test`.
#include <sys/stat.h>

#include "fixtures.h"

TestSuite(expectations, .init = scratch_enter, .fini = scratch_leave);

static void write_test(const char *path, const char *level, const char *lines) {
    char text[2048];
    (void)snprintf(text, sizeof text, "level %s\n%s", level, lines);
    write_text(path, text);
}

/// Runs the lines in the yard, as a test and in sim, which must agree.
static void expect_lines(const char *lines, int status, const char *words) {
    write_test("a.test", yard, lines);
    expect(ACTIONCTL("sim", "--input", "a.test", "--quiet"), status, words);
    const outcome run = expect(ACTIONCTL("test", "a.test"), status, words);
    cr_expect_str_eq(from_line(run.out, 1),
                     status == 0 ? "1 passed, 0 failed\n" : "0 passed, 1 failed\n");
}

/// Runs a file of faulty lines as a test. Each must get an error that has its words.
static void expect_faults(const char *flags, const char *const (*faults)[2], size_t count) {
    char lines[1024];
    size_t length = (size_t)snprintf(lines, sizeof lines, "%s", flags);
    for (size_t i = 0; i < count; i++) {
        length += (size_t)snprintf(lines + length, sizeof lines - length, "%s\n", faults[i][0]);
    }
    write_test("a.test", yard, lines);
    const char *errors = expect(ACTIONCTL("test", "a.test"), 1, "error").err;
    for (size_t i = 0; i < count; i++) {
        cr_expect_not_null(strstr(errors, faults[i][1]), "no '%s' in %s", faults[i][1], errors);
    }
}

Test(expectations, a_condition_sees_the_state_that_the_trace_shows_for_its_tick) {
    expect_lines("flag --moveset basic\n0 +right\n3 +jump\n"
                 "0 expect x > 2.59 && x < 2.61 && vx == 6 && active(run)\n"
                 "2 expect on_ground\n3 expect !on_ground && active(jump) && held(jump)\n",
                 0, NULL);
}

Test(expectations, a_failure_names_its_line_its_tick_and_the_values) {
    expect_lines("0 +jump\n\n0..30 expect y < 1.5 || on_ground # it stays low\n", 1,
                 "a.test:4:14: error: the expectation fails after tick 1: y is 1.54");
    expect_lines("5 expect !on_ground && health == 4\n", 1,
                 "on_ground is true, health is 5; player is in 'idle' at 2.50,1.00");
}

Test(expectations, sim_plays_on_after_a_failure_and_reports_each_line_once) {
    write_text("input", "0..9 expect x < 0\n3 expect y < 0\n");
    const outcome run =
        expect(ACTIONCTL("sim", yard, "--input", "input", "--ticks", "20"), 1, "x is");
    cr_expect_str_not_empty(from_line(run.out, 19));
    cr_expect_null(strstr(strstr(run.err, "input:1:") + 1, "input:1:"));
    cr_expect_not_null(strstr(run.err, "input:2:"));
}

Test(expectations, one_past_the_end_of_the_run_is_never_passed_over_in_silence) {
    expect_lines("700 expect x < 0\n", 1, "after tick 700");
    write_test("a.test", yard, "2..9 expect on_ground\n");
    expect(ACTIONCTL("sim", "--input", "a.test", "--ticks", "9", "--save", "s", "--save-at", "3"),
           1,
           "a.test:2:13: error: this was not checked: it needs a run of 10 ticks, and this had 9");
    expect(ACTIONCTL("sim", "--input", "a.test", "--ticks", "10", "--load", "s"), 1,
           "this was not checked: the run starts from a save, after tick 2");
}

Test(expectations, flags_and_items_are_numbers_and_conditions) {
    write_text("s.actl", "scenario s = sequence(wait(2), set(\"opened\", 3),"
                         " give(\"player\", \"coin\", 2))");
    expect_lines("flag --script s.actl\nflag --start s\n"
                 "0 expect !flag(\"opened\") && !has(player, coin) && !flag(set_in_c)\n"
                 "5 expect flag(opened) && 2 * flag(opened) + min(has(player, coin), x) == 8\n",
                 0, NULL);
    const char *const faults[][2] = {{"5 expect has(player, coin) > 2", "has(player, coin) is 2"},
                                     {"5 expect !flag(opned)", "did you mean 'opened'"},
                                     {"5 expect !has(player, coins)", "did you mean 'coin'"},
                                     {"5 expect !has(nobody, coin)", "no actor named 'nobody'"},
                                     {"5 expect has(coin)", "'has' is written as in"},
                                     {"5 expect !state(shop, coins)", "no system named 'shop'"},
                                     {"5 expect held_ticks(jump) < 9", "only for a moveset"}};
    expect_faults("flag --script s.actl\nflag --start s\n", faults, sizeof faults / sizeof *faults);
}

Test(expectations, seen_counts_events_up_to_its_tick_by_type_and_name) {
    expect_lines("0 +right\n5 expect !seen(pickup)\n"
                 "200 expect seen(pickup, \"coin\") && seen(trigger_enter, gate) && !seen(hit)\n",
                 0, NULL);
    expect_lines("100 expect seen(goal)\n", 1, "seen(goal) is false");
    expect_lines("flag --script " DATA "yard.actl\nflag --start intro\n0 +right\n"
                 "500 expect seen(give, key) && seen(emit, open_door) && seen(scenario_end, intro)",
                 0, NULL);
}

Test(expectations, within_looks_back_over_its_ticks) {
    expect_lines("10 +jump\n15 expect within(active(jump), 5)\n16 expect !within(active(jump), 5)",
                 0, NULL);
}

Test(expectations, a_misspelt_name_fails_even_where_the_condition_would_hold) {
    const char *const faults[][2] = {{"1 expect on_ground || on_grund", "did you mean 'on_ground'"},
                                     {"1 expect !active(jmup)", "did you mean 'jump'"},
                                     {"1 expect !seen(enter, dahs)", "did you mean 'dash'"},
                                     {"1 expect !seen(pickup, con)", "did you mean 'coin'"},
                                     {"1 @nobody expect !seen(death)", "no actor named 'nobody'"},
                                     {"1 expect health", "a number, not a condition"}};
    expect_faults("", faults, sizeof faults / sizeof *faults);
    expect_lines("1 expect !seen(deth)", 1, "did you mean 'death'");
    expect_lines("1 expect x >", 1, "a.test:2:13: error");
    expect_lines("1 expect within(on_ground)", 1, "'within' takes");
}

Test(expectations, one_can_be_about_another_actor) {
    write_test("a.test", write_guarded_map(),
               "60 @guard expect seen(land) && x > 8\n60 expect !seen(land) && x < 3\n");
    expect(ACTIONCTL("test", "a.test"), 0, NULL);
}

Test(expectations, a_scenario_that_fails_fails_the_test) {
    write_text("s.actl", "scenario good = wait(10)\nscenario bad = sequence(wait(10), fail())\n");
    expect_lines("flag --script s.actl\nflag --start good\n30 expect on_ground", 0, NULL);
    expect_lines("flag --script s.actl\nflag --start bad\n30 expect on_ground", 1,
                 "the scenario 'bad' failed on tick 10");
    write_test("a.test", yard, "flag --script s.actl\nflag --start bad\n");
    expect(ACTIONCTL("test", "a.test"), 1, "the scenario 'bad' failed");
}

Test(expectations, reachable_and_unreachable_search_from_the_start) {
    write_test("a.test", gym, "flag --spawn 125,1\nreachable far_side\n");
    expect(ACTIONCTL("test", "a.test"), 0, NULL);
    write_test("a.test", gym, "flag --spawn 125,1\nunreachable far_side without dash\n");
    expect(ACTIONCTL("test", "a.test"), 1, "a.test:3:13: error: 'far_side' can be reached");
    write_test("a.test", gym,
               "flag --spawn 125,1\nflag --moveset basic\nunreachable far_side without jump\n"
               "5 expect x == 125");
    expect(ACTIONCTL("test", "a.test", "--budget", "0.02"), 0, NULL);
    write_test("a.test", gym,
               "flag --spawn 125,1\nflag --moveset basic\n"
               "reachable far_side without jump\n");
    expect(ACTIONCTL("sim", "--input", "a.test", "--budget", "0.02", "--quiet"), 1,
           "no way to 'far_side' was found");
    write_test("a.test", gym, "unreachable farside\n");
    expect(ACTIONCTL("test", "a.test"), 1, "did you mean 'far_side'");
    write_test("a.test", gym, "unreachable far_side without dahs\n");
    expect(ACTIONCTL("test", "a.test"), 1, "did you mean 'dash'");
}

Test(expectations, a_test_that_checks_nothing_fails) {
    write_test("a.test", yard, "0 +right\n");
    expect(ACTIONCTL("test", "a.test"), 1, "checks nothing");
    expect(ACTIONCTL("test", "missing.test"), 1, "cannot read");
    cr_assert_eq(remove("a.test"), 0);
    expect(ACTIONCTL("test", "."), 1, "no .test file");
}

Test(expectations, a_folder_is_searched_in_order_and_paths_count_from_each_file) {
    cr_assert(mkdir("deep", 0700) == 0 && symlink("..", "deep/loop") == 0);
    write_text("slow.actl", "moveset slow extends basic { param run_speed = 1 }");
    write_test("deep/b.TEST", yard,
               "flag --moveset ..\\slow.actl # slow\n0 +right\n5 expect vx == 1");
    write_test("c.test", yard, "5 expect vx == 1");
    write_test("a.test", yard, "flag --moveset basic\n5 expect vx == 0");
    write_text("notes.txt", "not a test");
    cr_expect_str_eq(expect(ACTIONCTL("test", "."), 1, "c.test:2").out,
                     "ok    ./a.test\nFAIL  ./c.test\nok    ./deep/b.TEST\n2 passed, 1 failed\n");
    cr_assert(remove("deep/loop") == 0 && remove("deep/b.TEST") == 0 && remove("deep") == 0);
}

Test(expectations, a_recording_keeps_them_and_runs_as_a_test_from_another_folder) {
    cr_assert_eq(mkdir("deep", 0700), 0);
    write_text("slow.actl", "moveset slow extends basic { param run_speed = 1 }");
    write_text("input", "0 +right\n2..5 expect vx == 1\n");
    expect(ACTIONCTL("sim", yard, "--moveset", "slow.actl", "--input", "input", "--ticks", "9",
                     "--record", "deep/a.test"),
           0, NULL);
    char *text = read_file("deep/a.test", NULL);
    cr_expect(strstr(text, "--moveset ../slow.actl\n") && strstr(text, "2..5 expect vx == 1\n"));
    free(text);
    expect(ACTIONCTL("test", "deep"), 0, NULL);
    expect(ACTIONCTL("test", "deep", "--set", "run_speed=2"), 1, "vx is 2");
    cr_assert(remove("deep/a.test") == 0 && remove("deep") == 0);
}

Test(expectations, the_heros_tests_pass_a_harmless_retune_and_fail_a_harmful_one) {
    const char *tests = SOURCE "tests/hero";
    expect(ACTIONCTL("test", tests, "--set", "run_speed=7.95"), 0, NULL);
    expect(ACTIONCTL("test", tests, "--set", "run_speed=6.5"), 1, "gap.test");
    expect(ACTIONCTL("test", tests, "--set", "jump_speed=15"), 1, "step.test");
}
