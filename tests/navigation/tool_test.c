// `actionctl reach`, `brain`, and `check` of a brain, as a user runs them.
#include "ascii_level.h"
#include "command.h"

TestSuite(ai_tool, .init = scratch_enter, .fini = scratch_leave);

static void write_level(const char *rows) {
    char *text = ascii_level_text(rows, "", "");
    write_text("level.tmx", text);
    free(text);
}

Test(ai_tool, sim_replays_the_buttons_that_reach_writes) {
    write_level("        G\n       ###\n P  ^  ###\n#####  ###\n");
    expect(ACTIONCTL("sim", "level.tmx", "--quiet"), 0, NULL);
    cr_assert_eq(ACTIONCTL("reach", "level.tmx", "--seconds", "300", "--out", "way").status, 0);
    char *way = read_file("way", NULL);
    cr_assert(!strstr(way, "goto") && !strstr(way, "target") && strstr(way, "+right"));
    free(way);
    const outcome run = expect(ACTIONCTL("sim", "level.tmx", "--input", "way"), 0, NULL);
    cr_assert_not_null(strstr(run.out, "\"type\":\"goal\""));
}

Test(ai_tool, reach_goes_on_from_an_input_file) {
    write_level(" P      G\n##########\n");
    write_text("first", "0 +left\n5 -left\n");
    cr_assert_eq(
        ACTIONCTL("reach", "level.tmx", "--seconds", "300", "--input", "first", "--out", "way")
            .status,
        0);
    const outcome run = expect(ACTIONCTL("sim", "level.tmx", "--input", "way"), 0, NULL);
    cr_assert(strstr(run.out, "\"vx\":-") && strstr(run.out, "\"type\":\"goal\""));
}

Test(ai_tool, reach_says_how_near_it_came_and_claims_no_more) {
    write_level("#####\n#P#G#\n#####\n");
    const outcome run =
        ACTIONCTL("reach", "level.tmx", "--moveset", "basic", "--seconds", "300", "--out", "way");
    cr_assert_eq(run.status, 1);
    cr_assert(strstr(run.out, "1.00 m from the goal") && strstr(run.out, "may still be a way"),
              "%s", run.out);
    cr_assert_neq(access("way", F_OK), 0);
    expect(ACTIONCTL("reach", "level.tmx", "--to", "3"), 2, "--to");
    write_level("P\n#\n");
    expect(ACTIONCTL("reach", "level.tmx"), 1, "has no goal; name a place with --to");
}

Test(ai_tool, reach_names_the_room_that_it_could_not_get_into) {
    write_text("two.world", "{\"type\":\"world\",\"maps\":[{\"fileName\":\"west.tmx\",\"x\":0,"
                            "\"y\":0},{\"fileName\":\"level.tmx\",\"x\":64,\"y\":0}]}");
    write_level("####\n#P# \n####\n");
    cr_assert_eq(rename("level.tmx", "west.tmx"), 0);
    write_level("####\n  G#\n####\n");
    outcome run = ACTIONCTL("reach", "two.world", "--moveset", "basic");
    cr_assert(run.status == 1 && strstr(run.out, "no way into the room 'level'"), "%s", run.out);
    run = ACTIONCTL("reach", "two.world", "--moveset", "basic", "--to", "G");
    cr_assert(run.status == 1 && strstr(run.out, "no way into the room 'level'"), "%s", run.out);
}

Test(ai_tool, a_way_to_a_named_object_replays_with_the_same_actions_off) {
    write_level("#      o #\n#     ###\n# P C ###G#\n###########\n");
    const outcome found = ACTIONCTL("reach", "level.tmx", "--to", "o", "--without",
                                    "double_jump,dash", "--out", "way");
    cr_assert(found.status == 0 && strstr(found.out, ": pickup o\n"), "%s", found.out);
    const outcome run = expect(ACTIONCTL("sim", "level.tmx", "--without", "double_jump,dash",
                                         "--input", "way", "--ticks", "120"),
                               0, NULL);
    cr_assert_not_null(strstr(run.out, "\"type\":\"pickup\""));
    expect(ACTIONCTL("reach", "level.tmx", "--to", "nothing"), 1,
           "the level has no object 'nothing'");
    expect(ACTIONCTL("reach", "level.tmx", "--without", "dahs"), 1, "did you mean 'dash'?");
}

Test(ai_tool, audit_prints_json_draws_its_findings_and_loses_no_file) {
    write_level("#######\n#P  G##\n## ###o\n## ####\n## ####\n## ####\n#######\n");
    const outcome run = ACTIONCTL("audit", "level.tmx", "--moveset", "basic", "--json", "--svg",
                                  "a.svg", "--ways", ".");
    cr_assert_eq(run.status, 1);
    cr_assert(strstr(run.out, "{\"name\":\"G\",\"class\":\"goal\",\"reached\":true") &&
                  strstr(run.out, "{\"name\":\"o\",\"class\":\"pickup\",\"reached\":false") &&
                  strstr(run.out, "\"traps\":[{\"x\":2.") && strstr(run.out, "no proof"),
              "%s", run.out);
    char *picture = read_file("a.svg", NULL);
    cr_assert(strstr(picture, "class=\"doomed\"") && strstr(picture, ">o</text>"));
    free(picture);
    expect(ACTIONCTL("sim", "level.tmx", "--moveset", "basic", "--input", "way-1.txt", "--quiet"),
           0, NULL);
    expect(ACTIONCTL("audit", "level.tmx", "--svg", "level.tmx"), 1, "--svg");
    expect(ACTIONCTL("audit", "level.tmx", "--ways", "missing"), 1, "way-1.txt");
}

/// It is spelt as the paper's listing is, and has slips of the same kinds.
static const char sentry[] =
    "states:{watch,shout,sleep} //Состояния\n"
    "atoms: {noise,\ncalm, unused}\n"
    "methods:{wake, look, blink, yell, sigh}\n"
    "program_body:\n"
    "state:watch\nmethods_before:{wake}\nmethods_after:{}//Нет действий\n"
    "methods_in_process:\n{look}\ntransitions:\n"
    "state:shout\ncondition:noise && !calm\n"
    "state:watch\ncondition: calm\nmethods:{blink}\n"
    "state:shout\nmethods_before:{yell}\nmethods_after:{sigh}\ntransitions: {}\n";

Test(ai_tool, brain_prints_the_state_and_the_calls_of_each_tick) {
    write_text("sentry.brain", sentry);
    write_text("atoms", "\r\nnoise calm\r\nnoise\r\ncalm");
    const outcome run =
        expect(ACTIONCTL("brain", "sentry.brain", "--atoms", "atoms"), 0, "warning");
    cr_assert_str_eq(run.out, "{\"tick\":0,\"state\":\"watch\",\"calls\":[\"wake\",\"look\"]}\n"
                              "{\"tick\":1,\"state\":\"watch\",\"calls\":[\"blink\",\"look\"]}\n"
                              "{\"tick\":2,\"state\":\"shout\",\"calls\":[\"yell\"]}\n"
                              "{\"tick\":3,\"state\":\"shout\",\"calls\":[]}\n");
    write_text("atoms", "\ncalm niose\n");
    expect(ACTIONCTL("brain", "sentry.brain", "--atoms", "atoms"), 1,
           "atoms:2:6: error: the brain declares no atom 'niose'");
    expect(ACTIONCTL("brain", "sentry.brain"), 2, "--atoms");
}

Test(ai_tool, check_passes_a_brain_with_warnings_and_fails_one_with_errors) {
    write_text("sentry.brain", sentry);
    expect(ACTIONCTL("check", "sentry.brain"), 0,
           "sentry.brain:1:21: warning: the state 'sleep' is declared but undefined");
    write_text("sentry.brain", "states:{a} methods:{how_it} state:a methods_before:{show_it}");
    expect(ACTIONCTL("check", "sentry.brain"), 1,
           "error: undeclared method 'show_it'; did you mean 'how_it'?");
}
