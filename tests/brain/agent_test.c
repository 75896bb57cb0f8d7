#include "recorder.h"

static const char guard[] = "states: {rest, work}  atoms: {g, s, t}\n"
                            "methods: {sit, rise, doze, start, stop, toil, go, stir}\n"
                            "program_body:\n"
                            "state: rest\n"
                            "  methods_before: {sit} methods_after: {rise}\n"
                            "  methods_in_process: {doze}\n"
                            "  transitions:\n"
                            "    state: work condition: g methods: {go}\n"
                            "    state: rest condition: s methods: {stir}\n"
                            "state: work\n"
                            "  methods_before: {start} methods_after: {stop}\n"
                            "  methods_in_process: {toil}\n"
                            "  transitions: state: rest condition: t\n";

Test(agent, calls_come_in_the_documented_order) {
    actl_brain *brain = recorded_brain(guard);
    actl_agent agent = {0};
    cr_assert_null(actl_agent_state(brain, &agent));
    expect_tick(brain, &agent, "", "sit doze", "rest");
    expect_tick(brain, &agent, "s", "stir doze", "rest");
    cr_assert_eq(agent.ticks, 1);
    expect_tick(brain, &agent, "gst", "rise go start", "work");
    cr_assert_eq(agent.ticks, 0);
    expect_tick(brain, &agent, "", "toil", "work");
    actl_brain_destroy(brain);
}

Test(agent, the_first_tick_may_leave_the_initial_state) {
    actl_brain *brain = recorded_brain(guard);
    expect_tick(brain, &(actl_agent){0}, "g", "sit rise go start", "work");
    actl_brain_destroy(brain);
}

Test(agent, stopping_runs_methods_after_once) {
    actl_brain *brain = recorded_brain(guard);
    actl_agent agent = {0};
    recorder record = {.atoms = ""};
    actl_agent_stop(brain, &agent, &record);
    expect_tick(brain, &agent, "", "sit doze", "rest");
    actl_agent_stop(brain, &agent, &record);
    actl_agent_stop(brain, &agent, &record);
    cr_assert_str_eq(record.calls, "rise");
    actl_brain_destroy(brain);
}

Test(agent, reload_keeps_a_state_by_name_and_stops_one_that_is_gone) {
    actl_brain *from = recorded_brain(guard);
    actl_brain *to = recorded_brain("states: {new rest work} methods: {a b} "
                                    "state: new methods_before: {a} "
                                    "state: work methods_in_process: {b}");
    actl_agent worker = {0};
    actl_agent sleeper = {0};
    expect_tick(from, &worker, "g", "sit rise go start", "work");
    expect_tick(from, &sleeper, "", "sit doze", "rest");
    recorder record = {.atoms = ""};
    cr_assert_eq(actl_agent_reload(from, to, &worker, &record), ACTL_OK);
    cr_assert_eq(actl_agent_reload(from, to, &sleeper, &record), ACTL_OK);
    cr_assert_str_eq(record.calls, "rise");
    expect_tick(to, &worker, "", "b", "work");
    expect_tick(to, &sleeper, "", "a", "new");
    cr_assert_eq(actl_agent_step(from, &worker, &record), ACTL_ERROR_ARGUMENT);
    cr_assert_eq(actl_agent_restore(to, &worker, "rest", 0), ACTL_ERROR_NOT_FOUND);
    actl_brain_destroy(from);
    actl_brain_destroy(to);
}

typedef struct reentry {
    const actl_brain *brain;
    actl_agent agent;
    actl_result step, stop;
    float number;
} reentry;

static void reenter(const actl_brain_call *call) {
    reentry *test = call->user;
    test->step = actl_agent_step(test->brain, &test->agent, test);
    test->stop = actl_agent_stop(test->brain, &test->agent, test);
    test->number = call->number;
    cr_assert_str_eq(call->argument, "2_5");
}

Test(agent, a_method_gets_its_number_and_cannot_step_its_own_agent) {
    const actl_brain_binding binding = {.name = "run_#", .method = reenter};
    actl_brain *brain = actl_brain_create(
        &(actl_brain_desc){.text = "states:{a} methods:{run_2_5} state:a methods_before:{run_2_5}",
                           .bindings = &binding,
                           .binding_count = 1},
        NULL);
    reentry test = {.brain = brain};
    cr_assert_eq(actl_agent_step(brain, &test.agent, &test), ACTL_OK);
    cr_assert_eq(test.step, ACTL_ERROR_BUSY);
    cr_assert_eq(test.stop, ACTL_ERROR_BUSY);
    cr_assert_eq(test.number, 2.5F);
    actl_brain_destroy(brain);
}

Test(agent, name_spaces_are_separate_and_no_word_is_reserved) {
    actl_brain *brain = recorded_brain(
        "\xef\xbb\xbfstates:{state, \xd0\xb0}\r\natoms:{state};\r\nmethods:{state methods};\r\n"
        "state:state transitions_definition: {state:\xd0\xb0 condition:state methods:{methods}}\r\n"
        "state:\xd0\xb0 methods_before:{state} methods_after: transitions:{} // none");
    expect_tick(brain, &(actl_agent){0}, "s", "methods state", "\xd0\xb0");
    actl_brain_destroy(brain);
}
