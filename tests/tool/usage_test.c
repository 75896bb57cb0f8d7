#include "command.h"

TestSuite(usage, .init = scratch_enter, .fini = scratch_leave);

Test(usage, every_command_has_help_and_refuses_an_empty_or_unknown_command_line) {
    const char *commands[] = {"sim",   "explain", "level", "check", "print",  "brain",
                              "reach", "audit",   "test",  "slack", "measure"};
    const char *summary = expect(ACTIONCTL("--help"), 0, NULL).out;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        cr_assert_not_null(strstr(summary, commands[i]));
    }
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        cr_assert_not_null(strstr(expect(ACTIONCTL(commands[i], "--help"), 0, NULL).out, "usage:"));
        cr_assert_str_empty(expect(ACTIONCTL(commands[i]), 2, "usage:").out);
        expect(ACTIONCTL(commands[i], yard, "--nonsense"), 2, "--nonsense");
    }
    expect(ACTIONCTL(NULL), 2, "usage:");
    expect(ACTIONCTL("simulate"), 2, "no command 'simulate'");
}

Test(usage, every_summary_says_what_its_command_does_in_the_same_voice) {
    const outcome run = expect(ACTIONCTL("--help"), 0, NULL);
    int summaries = 0;
    for (const char *line = run.out; (line = strstr(line, "\n  ")) != NULL; line++) {
        char verb[32];
        cr_assert_eq(sscanf(line, "%*s %31s", verb), 1);
        cr_expect_eq(verb[strlen(verb) - 1], 's', "%s", verb);
        summaries++;
    }
    cr_expect_geq(summaries, 7);
}

Test(usage, the_version_names_the_back_ends_of_this_build_and_no_other) {
    const outcome run = expect(ACTIONCTL("--version"), 0, NULL);
    cr_assert_not_null(strstr(run.out, "builtin"));
    cr_assert_eq(strstr(run.out, "box2d") != NULL, WITH_BOX2D);
    const char *const advice = WITH_BOX2D ? NULL : "Install Box2D";
    expect(ACTIONCTL("sim", yard, "--physics", "box2d", "--ticks", "1"), !WITH_BOX2D, advice);
}

Test(usage, a_faulty_flag_exits_2_and_says_what_it_needs) {
    const char *faults[][3] = {
        {"--ticks", "ten", "whole number"},
        {"--ticks", "-1", "whole number"},
        {"--ticks", "1e3", "whole number"},
        {"--crowd", "99999999999", "whole number"},
        {"--spawn", "1", "a point"},
        {"--spawn", "nan,0", "a point"},
        {"--set", "run_speed", "run_speed=7"},
        {"--set", "run_speed=6,5", "run_speed=7"},
        {"--physics", "chipmunk", "builtin"},
        {"--solid", "ground", "--solid"},
        {"--save", "slot", "go together"},
        {"--tick", "5", "did you mean '--ticks'"},
        {"--input", "--quiet", "needs a value"},
        {"second.tmx", "--quiet", "unexpected"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const outcome run = ACTIONCTL("sim", yard, faults[i][0], faults[i][1]);
        cr_assert_str_empty(expect(run, 2, faults[i][2]).out);
    }
    expect(ACTIONCTL("sim", yard, "--save", "slot", "--save-at", "600"), 2, "never reached");
}

Test(usage, a_faulty_input_exits_1_with_one_diagnostic_that_has_its_place) {
    write_text("input", "0 +right\n  5 +jmup\n");
    write_text("broken.tmx", "<map>\n<layer>\n</map>");
    expect(ACTIONCTL("sim", yard, "--input", "input"), 1, "input:2:5: error: ");
    expect(ACTIONCTL("sim", "missing.tmx"), 1, "missing.tmx: error: ");
    expect(ACTIONCTL("sim", yard, "--load", "input"), 1, "input: error: this is not an actionctl");
    expect(ACTIONCTL("sim", yard, "--set", "run_sped=1"), 1, "run_speed");
    expect(ACTIONCTL("sim", yard, "--set", "width=-1"), 1, "width");
    expect(ACTIONCTL("sim", yard, "--moveset", "heroe"), 1, "hero");
    expect(ACTIONCTL("sim", yard, "--crowd", "2000000"), 1, "at most");
    expect(ACTIONCTL("sim", yard, "--start", "intro"), 1, "intro");
    const outcome level = expect(ACTIONCTL("sim", "broken.tmx"), 1, "broken.tmx:3:");
    cr_assert_null(strstr(strstr(level.err, "error:") + 1, "error:"));
    const outcome moveset = expect(ACTIONCTL("sim", yard, "--moveset", "no.actl"), 1, "no.actl:");
    cr_assert_null(strstr(strstr(moveset.err, "error:") + 1, "error:"));
}

Test(usage, output_that_cannot_be_written_is_a_failure) {
    if (access("/dev/full", W_OK) != 0) {
        cr_skip_test("this system has no /dev/full");
    }
    expect(run_tool("/dev/full", (const char *const[]){TOOL, "sim", yard, NULL}), 1,
           "cannot write");
}
