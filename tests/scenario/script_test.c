// Reading scripts, and what is said of faulty ones.
#include "mock_game.h"

#include <stdio.h>
#include <stdlib.h>

Test(script, a_fault_is_reported_at_its_place) {
    static const struct {
        const char *text, *words;
        int line, column;
    } cases[] = {
        {"scenario a = wiat(3)", "did you mean 'wait'", 1, 14},
        {"scenario a =\n  say(\"é\", 3)", "'say' takes (text, text, [number]), not (text, number)",
         2, 3},
        {"scenario a = say(player, \"Hi\")", "a text needs quotes", 1, 18},
        {"scenario a = sequence(wait(1) wait(2))", "expected", 1, 31},
        {"scenario a = flag(\"f\")", "must be a step", 1, 14},
        {"scenario a = wait(-1)", "negative", 1, 19},
        {"scenario a = b()\nscenario b = a()", "calls itself", 2, 14},
        {"scenario a = wait(1)\nscenario a = wait(2)", "defined twice", 2, 10},
        {"scenario a(n, n) = wait(n)", "named twice", 1, 15},
        {"scenario a(n) = wait(n)\nscenario b = a(1, 2)", "takes 1 argument, not 2", 2, 14},
        {"scenario a = start(\"b\")", "unknown scenario 'b'", 1, 20},
        {"scenario a = tween(\"f\", 1, 2, \"bonce\")", "did you mean 'bounce'", 1, 31},
        {"scenario a = wait_for(\"lnad\")", "did you mean 'land'", 1, 23},
        {"scenario a = dialogue(\"d\", state(\"one\", to_state(\"onw\")))", "no state 'onw'", 1,
         50},
        {"scenario a = sequence(state(\"s\"))", "not (state)", 1, 14},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const actl_script_desc desc = mock_desc(cases[i].text);
        actl_error error = {0};
        cr_assert_null(actl_script_create(&desc, &error), "%s", cases[i].text);
        cr_expect(strstr(error.message, cases[i].words) && error.line == cases[i].line &&
                      error.column == cases[i].column && !strcmp(error.file, "play.actl"),
                  "%s gave %d:%d: %s", cases[i].text, error.line, error.column, error.message);
    }
}

static void count_report(const actl_error *error, void *user) {
    ((int *)user)[error->warning]++;
}

Test(script, each_fault_is_reported_once_and_a_games_name_is_only_a_warning_in_a_check) {
    int counts[2] = {0};
    actl_script_desc desc = {.text = "scenario a = juggle(3)\nscenario b = sequence(a, a, wait())",
                             .report = count_report,
                             .report_user = counts};
    cr_expect_null(actl_script_create(&desc, NULL));
    cr_expect(counts[0] == 2 && counts[1] == 0);
    desc.text = "scenario a = if(tired, juggle(3))";
    desc.check_only = true;
    actl_script *script = actl_script_create(&desc, NULL);
    cr_expect(script && counts[0] == 2 && counts[1] == 2);
    actl_script_destroy(script);
}

Test(script, movesets_in_the_file_are_passed_over) {
    mock_game *play = mock_open("\xef\xbb\xbfmoveset m extends basic { fact f }\r\n"
                                "scenario one = wait(1) // A comment.\r\nscenario two = one",
                                0);
    cr_expect_str_eq(actl_script_scenario(play->script, 1), "two");
    cr_expect_null(actl_script_scenario(play->script, 2));
    mock_close(play);
}

Test(script, one_that_extends_another_overrides_its_scenarios) {
    actl_script *base = actl_script_create(
        &(actl_script_desc){.text = "scenario a = set(\"a\", 1)\nscenario b = a()"}, NULL);
    actl_script *script = actl_script_create(
        &(actl_script_desc){.text = "scenario a = set(\"a\", 2)", .extends = base}, NULL);
    actl_runner *runner = actl_runner_create(script, 0, NULL);
    actl_runner_start(script, runner, &ACTL_TEXT("b"), NULL);
    actl_runner_step(script, runner, 0, NULL, NULL);
    cr_expect_eq(actl_runner_get(runner, NULL, "a"), 2);
    actl_runner_destroy(script, runner);
    actl_script_destroy(script);
    actl_script_destroy(base);
}

Test(script, a_faulty_step_descriptor_is_refused_by_name) {
    static const actl_step_desc steps[] = {
        {.name = "wait"},
        {.name = "odd", .parameters = "?t"},
        {.name = "big", .local_count = ACTL_MAX_STEP_LOCALS + 1}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        actl_error error;
        cr_expect_null(
            actl_script_create(&(actl_script_desc){.steps = &steps[i], .step_count = 1}, &error));
        cr_expect(strstr(error.message, steps[i].name), "%s", error.message);
    }
}

static char *nested(int depth) {
    char *text = malloc(64 + 10 * (size_t)depth);
    char *end = text + sprintf(text, "scenario main = ");
    for (int i = 1; i < depth; i++) {
        end += sprintf(end, "sequence(");
    }
    end += sprintf(end, "wait(2)");
    memset(end, ')', (size_t)depth - 1);
    end[depth - 1] = '\0';
    return text;
}

Test(script, the_deepest_nesting_plays_and_saves_and_deeper_is_refused) {
    char *text = nested(1000);
    mock_game *play = mock_open(text, 0);
    mock_start(play, "main");
    mock_step(play);
    size_t size;
    uint8_t *save = mock_save(play, &size);
    cr_expect_eq(actl_runner_load(play->script, play->runner, save, size, NULL), ACTL_OK);
    mock_run_to(play, 5);
    EXPECT_LOG(play, "2:main=finished");
    mock_close(play);
    free(save);
    free(text);

    text = nested(1001);
    cr_expect_null(actl_script_create(&(actl_script_desc){.text = text}, NULL));
    free(text);
}

Test(script, calls_that_double_and_double_are_refused) {
    char text[4096] = "scenario s0 = wait(1)\n";
    for (int i = 1; i < 40; i++) {
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "scenario s%d = sequence(s%d, s%d)\n", i, i - 1, i - 1);
    }
    actl_error error;
    cr_expect_null(actl_script_create(&(actl_script_desc){.text = text}, &error));
    cr_expect(strstr(error.message, "with its calls expanded"), "%s", error.message);
}

Test(script, by_default_there_is_room_for_every_flag_and_item_that_it_sets) {
    enum { COUNT = 600 };
    char *text = malloc(64 * COUNT);
    char *end = text + sprintf(text, "sequence(");
    for (int i = 0; i < COUNT; i++) {
        end += sprintf(end, "set(\"f%d\"), give(\"ann\", \"i%d\"), ", i, i);
    }
    (void)sprintf(end, "wait(1))");
    mock_game *play = mock_play(text);
    mock_step(play);
    cr_expect(actl_runner_list(play->runner, "ann", COUNT - 1) && !play->last_warning);
    mock_close(play);
    free(text);
}
