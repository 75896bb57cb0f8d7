// `actionctl check`, `print` and `explain`, run as a user runs them.
#include "command.h"

#include <jansson.h>

TestSuite(commands, .init = scratch_enter, .fini = scratch_leave);

static outcome check(const char *text, const char *flag) {
    write_text("test.actl", text);
    return ACTIONCTL("check", "test.actl", flag);
}

/// Checks the members that `expected` has, of the one finding.
static void expect_finding(const char *text, const char *expected) {
    const outcome run = expect(check(text, "--json"), 1, NULL);
    json_t *root = json_loads(run.out, JSON_REJECT_DUPLICATES, NULL);
    json_t *wanted = json_loads(expected, 0, NULL);
    const json_t *findings = json_object_get(root, "findings");
    cr_assert(wanted && json_array_size(findings) == 1, "%s", run.out);
    const char *key;
    const json_t *value;
    json_object_foreach(wanted, key, value) {
        cr_expect(json_equal(value, json_object_get(json_array_get(findings, 0), key)), "%s in %s",
                  key, run.out);
    }
    json_decref(root);
    json_decref(wanted);
}

Test(commands, a_sound_file_of_movesets_and_scenarios_has_no_findings) {
    const char *text =
        "scenario intro = sequence(lock_input(), say(\"player\", \"moveset {\", 4))\n"
        "moveset knight extends basic {\n"
        "  fact shielded\n"
        "  adhoc lunge { priority 65  when !shielded  ticks 12  do attack }\n"
        "  never active(lunge) && hurt\n"
        "}\n"
        "scenario outro = emit(\"done\")";
    cr_expect_str_eq(expect(check(text, "--json"), 0, NULL).out, "{\"findings\":[]}\n");
    cr_expect_str_eq(expect(check(text, NULL), 0, NULL).out,
                     "test.actl: ok (1 moveset, 10 actions, 3 rules, 2 scenarios)\n");
    const outcome run = ACTIONCTL("sim", yard, "--moveset", "test.actl", "--script", "test.actl",
                                  "--start", "outro", "--ticks", "1");
    cr_expect_not_null(strstr(expect(run, 0, NULL).out, "\"done\""));
}

Test(commands, each_kind_of_finding_has_its_json) {
    expect_finding("moveset m extends basic {\n passive щит { priority 45  when hurt } }",
                   "{\"kind\":\"dead\",\"action\":\"щит\",\"cause\":\"shadowed\","
                   "\"shadowed_by\":[\"hurt\"],\"moveset\":\"m\",\"line\":2,\"column\":10}");
    expect_finding("moveset m extends basic { fact shielded  never shielded }",
                   "{\"kind\":\"never\",\"facts\":{\"shielded\":true},\"rule\":\"shielded\"}");
    expect_finding("moveset m extends basic { never material(\"a\\\"b\") }",
                   "{\"facts\":{\"material(\\\"a\\\\\\\"b\\\")\":true}}");
    expect_finding("moveset m extends basic { change attack { while hit && !hit } }",
                   "{\"kind\":\"impossible\",\"name\":\"attack\",\"field\":\"while\"}");
    expect_finding("moveset m extends basic { tag busy  change attack { when !busy } }",
                   "{\"kind\":\"unset_tag\",\"tag\":\"busy\"}");
}

Test(commands, a_counterexample_lists_all_that_could_sway_it_and_what_does) {
    expect_finding("moveset m { fact f, g, h, low, other  passive idle {}  passive z { when low }"
                   "  passive a { when f }  passive b { when !f && g || h }  adhoc c { when other"
                   "  while true }"
                   "  never active(a) && g }",
                   "{\"facts\":{\"f\":true,\"g\":true,\"h\":false},\"winners\":[\"a\"]}");
    expect_finding("moveset m { fact f, g  passive idle {}  passive a { when f }"
                   "  passive b { when !f && g }  never active(a) }",
                   "{\"facts\":{\"f\":true,\"g\":false},\"decisive\":[\"f\"]}");
}

Test(commands, findings_in_words_show_the_line_and_the_counterexample) {
    const outcome run = check("moveset m extends basic {\n"
                              "adhoc lunge { priority 75  ticks 9 }\n"
                              "never active(lunge) && hurt\n}",
                              NULL);
    cr_expect_str_eq(
        expect(run, 1, NULL).out,
        "test.actl:3:7: error: m: the rule can be broken: never active(lunge) && hurt\n"
        "    never active(lunge) && hurt\n"
        "          ^\n"
        "  true: hurt\n"
        "  requested: lunge\n"
        "  wins: lunge\n"
        "test.actl: 1 finding (1 moveset, 10 actions, 3 rules)\n");
}

Test(commands, an_inherited_action_or_rule_can_be_left_out_without_a_finding) {
    expect(check("moveset m extends hero { remove swim }", NULL), 0, NULL);
    expect(check("moveset m extends hero { keep idle, run, rise, fall, jump }", NULL), 0, NULL);
    expect(check("moveset m extends basic { change run { priority 45 when has_target } }", NULL), 1,
           NULL);
    expect(check("moveset m extends basic { change run { priority 45 when has_target }"
                 " allow active(run) && !on_ground }",
                 NULL),
           0, NULL);
}

Test(commands, faults_of_movesets_and_scenarios_come_once_and_in_line_order) {
    const outcome run = check("moveset a extends basic { never hrut }\n"
                              "scenario s = sequence(wait(\"long\"), say(\"a\", 'b'))\n"
                              "moveset b extends basic { param gravity = 1,5 }\n",
                              "--json");
    const char *at = expect(run, 1, "error").err;
    static const char *const places[] = {"test.actl:1:33: error", "test.actl:2:46: error",
                                         "test.actl:3:44: error"};
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        at = strstr(at, places[i]);
        cr_assert(at && !strstr(at + 1, places[i]), "%s in %s", places[i], run.err);
    }
    cr_expect_not_null(strstr(run.out, "{\"findings\":[],\"errors\":"));
}

Test(commands, what_only_a_game_can_judge_and_an_empty_file_are_warnings) {
    expect(check("moveset m extends basic { adhoc a { do hum } }", NULL), 0, "1:40: warning");
    expect(ACTIONCTL("sim", yard, "--moveset", "test.actl"), 1, "1:40: error");
    expect(check("moveset m extends basic { param mass = -1 }", NULL), 0, "would refuse");
    expect(check("moveset m extends basic { fact in_water  passive swim { when in_water } }", NULL),
           0, "1:32: warning: fact 'in_water': it is built in");
    expect(check("", NULL), 0, "no moveset or scenario");
    expect(ACTIONCTL("check", "missing.actl"), 1, "missing.actl: error: cannot read");
    expect(ACTIONCTL("print", "heor"), 1, "basic, hero and precision");
}

Test(commands, a_decimal_comma_that_fits_a_step_is_not_passed_in_silence) {
    expect(check("scenario s = walk_to(\"player\", 1,5, 9)", NULL), 0, "1:33: warning");
    expect(check("scenario s = walk_to(\"player\", 1,5)", NULL), 0, NULL);
}

Test(commands, a_printed_moveset_passes_check_and_gives_the_same_trace) {
    write_text("play.txt",
               "0 +right\n20 +jump\n30 -jump\n34 +jump\n40 +dash\n60 +attack\n90 hit -1");
    static const char *const names[] = {"basic", "hero", "precision"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        write_text("own.actl", expect(ACTIONCTL("print", names[i]), 0, NULL).out);
        expect(ACTIONCTL("check", "own.actl"), 0, NULL);
        char *stock = strdup(
            ACTIONCTL("sim", yard, "--input", "play.txt", "--ticks", "200", "--moveset", names[i])
                .out);
        const outcome own = ACTIONCTL("sim", yard, "--input", "play.txt", "--ticks", "200",
                                      "--moveset", "own.actl");
        cr_expect(*stock && strcmp(expect(own, 0, NULL).out, stock) == 0, "%s", names[i]);
        free(stock);
    }
}

Test(commands, explain_names_the_winner_the_failed_clause_and_a_late_jump) {
    write_text("ledge.tmx",
               "<map orientation='orthogonal' width='20' height='20' tilewidth='1' tileheight='1'>"
               "<objectgroup><object type='spawn' x='1.05' y='5'><point/></object>"
               "<object type='solid' x='0' y='5' width='2' height='1'/></objectgroup></map>");
    // It is last on the ground as tick 12 begins, so tick 18 is the last of its coyote time.
    write_text("late.txt", "0 +right\n18 +jump");
    const char *out = expect(ACTIONCTL("explain", "ledge.tmx", "--moveset", "basic", "--input",
                                       "late.txt", "--at", "18"),
                             0, NULL)
                          .out;
    cr_expect_not_null(strstr(out, ">   50  jump      wins: enters on a request"), "%s", out);
    write_text("late.txt", "0 +right\n20 +jump");
    out =
        ACTIONCTL("explain", "ledge.tmx", "--moveset", "basic", "--input", "late.txt", "--at", "20")
            .out;
    cr_expect_not_null(strstr(out, "run       'on_ground' is false\n"), "%s", out);
    cr_expect_not_null(
        strstr(out, "near miss: jump was pressed 2 ticks after coyote time ended\n"));
    json_t *root =
        json_loads(ACTIONCTL("explain", "ledge.tmx", "--at", "0", "--json").out, 0, NULL);
    cr_expect_gt(json_array_size(json_object_get(root, "actions")), 20);
    json_decref(root);
    expect(ACTIONCTL("explain", "ledge.tmx"), 2, "--at");
    expect(ACTIONCTL("explain", "ledge.tmx", "--at", "1", "--actor", "nobody"), 1, "'nobody'");
}

Test(commands, the_manuals_examples_do_what_it_says) {
    static const char leaper[] = EXAMPLES "super_jump.actl";
    static const char faulty[] = EXAMPLES "faulty.actl";
    cr_expect_not_null(strstr(expect(ACTIONCTL("check", faulty), 1, NULL).out, ": 2 findings"));
    expect(ACTIONCTL("check", leaper), 0, NULL);
    write_text("leap.txt", "5 +special");
    const outcome run = ACTIONCTL("sim", yard, "--moveset", leaper, "--input", "leap.txt",
                                  "--ticks", "42", "--quiet");
    const char *height = strstr(expect(run, 0, NULL).out, "\"y\":");
    cr_assert_not_null(height);
    cr_expect_float_eq(strtod(height + strlen("\"y\":"), NULL), 1 + 8, 0.5);
}

Test(commands, a_brains_unbound_name_gets_a_suggestion_if_it_is_nearly_stock) {
    write_text("guard.brain", "states: {a} atoms: {see_player} methods: {fire} state: a\n"
                              "transitions: state: a condition: see_player methods: {fire}");
    const outcome run = ACTIONCTL("check", "guard.brain");
    expect(run, 0, "must bind: see_player (did you mean 'sees_player'?)\n");
    expect(run, 0, "must bind: fire\n");
}

Test(commands, an_up_attack_below_the_plain_attack_is_warned_of_with_the_case_in_which_it_wins) {
    const char *text = "moveset t extends hero {\n adhoc up { priority 51  on attack  when "
                       "on_ground && held(up)  ticks 5 } }";
    const outcome run = expect(
        check(text, NULL), 0,
        "test.actl:2:8: warning: t: action 'up' is shadowed by 'attack', and wins only when");
    cr_expect_not_null(strstr(run.err, "!can_attack"), "%s", run.err);
    cr_expect_not_null(
        strstr(check(text, "--json").out,
               "{\"findings\":[],\"warnings\":[{\"kind\":\"masked\",\"name\":\"up\""));
    expect(check("moveset t extends hero { adhoc up { priority 61  on attack  when on_ground && "
                 "held(up)  ticks 5 } }",
                 NULL),
           0, NULL);
}

Test(commands, explain_shows_an_actors_resources_numbers_locals_and_brain) {
    write_text("imp.actl",
               "moveset imp extends basic { number flips = 2  resource soul { max 9  start 4 }\n"
               "change idle { local age  update { age = age + 1 } } }");
    write_text("imp.brain", "states: {nap, wake} atoms: {after_2} methods: {} state: nap\n"
                            "transitions: state: wake condition: after_2 state: wake");
    write_text(
        "den.tmx",
        "<map orientation='orthogonal' width='9' height='9' tilewidth='1' tileheight='1'>"
        "<objectgroup><object type='solid' x='0' y='5' width='9' height='1'/>"
        "<object type='actor' name='imp' x='3' y='5'><point/><properties>"
        "<property name='moveset' value='imp.actl'/><property name='brain' value='imp.brain'/>"
        "</properties></object></objectgroup></map>");
    const char *out = ACTIONCTL("explain", "den.tmx", "--actor", "imp", "--at", "3").out;
    cr_expect_not_null(strstr(out, "brain: in the state wake\nresources: air_jumps_left 0 of 0, "
                                   "soul 4 of 9\nnumbers: flips 2\nlocals: idle.age 3\n"),
                       "%s", out);
    out = ACTIONCTL("explain", "den.tmx", "--actor", "imp", "--at", "1", "--json").out;
    cr_expect_not_null(strstr(out, "\"brain\":\"nap\",\"resources\":{\"air_jumps_left\":0,\"soul\":"
                                   "4},\"numbers\":{\"flips\":2},\"locals\":{\"idle.age\":1},"),
                       "%s", out);
}
