#include "counting_allocator.h"
#include "recorder.h"

enum { REPORT_SIZE = 2048 };

static void collect(const actl_error *error, void *user) {
    char *text = user;
    const size_t length = strlen(text);
    snprintf(text + length, REPORT_SIZE - length, "%d:%d: %s: %s\n", error->line, error->column,
             error->warning ? "warning" : "error", error->message);
}

static void expect_report(const char *text, const char *expected) {
    const actl_brain_binding all = {"*", .atom = recorded_atom, .method = recorded_method};
    char report[REPORT_SIZE] = "";
    actl_brain *brain = actl_brain_create(&(actl_brain_desc){.text = text,
                                                             .bindings = &all,
                                                             .binding_count = 1,
                                                             .report = collect,
                                                             .report_user = report},
                                          NULL);
    cr_expect_str_eq(report, expected);
    cr_expect_eq(brain == NULL, strstr(expected, "error") != NULL);
    actl_brain_destroy(brain);
}

Test(diagnostics, undeclared_names_get_suggestions_in_one_run) {
    expect_report(
        "states: {wait} atoms: {hungry} methods: {how_food, eat}\n"
        "state: wait methods_before: {show_food, hungry}\n"
        "transitions: state: wiat condition: hungry && !tired methods: {eat how_food}",
        "2:30: error: undeclared method 'show_food'; did you mean 'how_food'?\n"
        "2:41: error: undeclared method 'hungry': it is in 'atoms', but not in 'methods'\n"
        "3:21: error: undeclared state 'wiat'; did you mean 'wait'?\n"
        "3:48: error: undeclared atom 'tired'; add it to 'atoms'\n");
}

Test(diagnostics, duplicates_are_errors) {
    expect_report("states: {a, a} state: a",
                  "1:13: error: duplicate state 'a': it is already declared\n");
    expect_report("states: {a} state: a state: a",
                  "1:29: error: duplicate definition of the state 'a'; a transition to it needs "
                  "'condition:'\n");
    expect_report("states: {a} state: a methods_after: {} methods_after: {}",
                  "1:40: error: duplicate section 'methods_after'\n");
}

Test(diagnostics, a_transition_to_an_undefined_state_is_an_error) {
    expect_report("states: {walk, walks} state: walk transitions: state: walks condition: true",
                  "1:55: error: transition to the undefined state 'walks', which is only declared; "
                  "did you mean 'walk'?\n");
}

Test(diagnostics, unused_undefined_and_unreachable_are_only_warnings) {
    expect_report("states: {a, b, c} atoms: {x} methods: {m}\nstate: a state: b",
                  "1:16: warning: the state 'c' is declared but undefined\n"
                  "1:27: warning: the atom 'x' is declared but unused\n"
                  "1:40: warning: the method 'm' is declared but unused\n"
                  "2:17: warning: the state 'b' is unreachable from the initial state 'a'\n");
}

Test(diagnostics, faults_of_syntax_name_their_cause) {
    expect_report("", "1:1: error: the brain defines no state; begin one with 'state: name'\n");
    expect_report("states: {a\natoms: {}",
                  "2:1: error: expected '}' to end the list, found 'atoms'\n");
    expect_report("states: {a} state: a method_before: {}",
                  "1:22: error: expected a section of the state, or the next 'state:', found "
                  "'method_before'; did you mean 'methods_before'?\n");
    expect_report("states: {a} state: a state: a condition: true",
                  "1:22: error: a transition must come under a state's 'transitions:'\n");
    expect_report("states: {a} state: a transitions: state: a condition: methods: {}",
                  "1:54: error: the condition is empty; write 'true' for one that always holds\n");
    expect_report("states: {a} state: a transitions: state: a condition: 1 < 2",
                  "1:55: error: a brain's condition has only atoms, true, false, !, &&, || and "
                  "parentheses\n");
}

Test(diagnostics, an_unbound_name_is_an_error_unless_allowed) {
    const actl_brain_binding binding = {.name = "jump", .method = recorded_method};
    char report[REPORT_SIZE] = "";
    actl_brain_desc desc = {.text = "states:{a} methods:{jupm} state:a methods_before:{jupm}",
                            .bindings = &binding,
                            .binding_count = 1,
                            .report = collect,
                            .report_user = report};
    cr_assert_null(actl_brain_create(&desc, NULL));
    desc.allow_unbound = true;
    actl_brain *brain = actl_brain_create(&desc, NULL);
    cr_assert_str_eq(
        report, "1:51: error: the game binds no method 'jupm'; did you mean 'jump'?\n"
                "1:21: warning: methods that the game must bind: jupm (did you mean 'jump'?)\n");
    expect_tick(brain, &(actl_agent){0}, "", "", "a");
    actl_brain_destroy(brain);
}

Test(diagnostics, each_failed_allocation_is_an_error_and_leaks_nothing) {
    static char text[32768] = "atoms: {x} states: {";
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 300; i++) {
            char part[80];
            snprintf(part, sizeof part,
                     pass ? "state: s%d transitions: state: s0 condition: x && !x" : "s%d", i);
            append_word(text, sizeof text, part);
        }
        append_word(text, sizeof text, pass ? "" : "}");
    }
    actl_brain *brain = NULL;
    allocation_count count = {0};
    while (!brain) {
        count = (allocation_count){.fail_at = count.fail_at + 1};
        actl_error error;
        brain = actl_brain_create(&(actl_brain_desc){.text = text,
                                                     .allow_unbound = true,
                                                     .allocator = counting_allocator(&count)},
                                  &error);
        cr_assert(brain ? count.calls < count.fail_at : error.code == ACTL_ERROR_MEMORY);
        actl_brain_destroy(brain);
        cr_assert_eq(count.live, 0);
    }
    cr_assert_gt(count.fail_at, 5);
}
