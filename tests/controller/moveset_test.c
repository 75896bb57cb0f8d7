// Building, extending and tuning movesets, and what a faulty one is told.
#include "counting_allocator.h"
#include "rig.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

TestSuite(moveset, .fini = rig_free);

static void expect_refusal(actl_moveset_desc desc, const char *message) {
    actl_moveset *basic = actl_moveset_stock("basic", NULL, NULL);
    actl_error error = {0};
    desc.extends = basic;
    actl_moveset *made = actl_moveset_create(&desc, &error);
    cr_expect(!made && strstr(error.message, message), "wanted \"%s\", got \"%s\"", message,
              error.message);
    actl_moveset_destroy(made);
    actl_moveset_destroy(basic);
}

Test(moveset, a_faulty_action_is_refused_by_name_and_field) {
    const actl_phase_desc endless_first[] = {{.name = "a"}, {.name = "b", .ticks = 1}};
    const struct {
        actl_action_desc action;
        const char *message;
    } cases[] = {
        {{.name = "x", .priority = 50}, "action 'x', priority: 'jump' has priority 50 too"},
        {{.name = "x", .priority = 5, .when = "hurt"}, "action 'x', when: the base layer's lowest"},
        {{.name = "idle", .ticks = 3}, "action 'idle', ticks"},
        {{.name = "x", .when = "on_grund"},
         "when: unknown fact 'on_grund'; did you mean 'on_ground'"},
        {{.name = "x", .when = "on_ground &&"}, "action 'x', when"},
        {{.name = "x", .keep_while = "attack"}, "while: 'attack' is an action"},
        {{.name = "x", .restart = "active(run)"}, "restart: active() is for never rules"},
        {{.name = "x", .when = "vy"}, "'vy' is a number"},
        {{.name = "x", .when = "hurt > 1"}, "'hurt' is a fact"},
        {{.name = "x", .when = "held(dwon)"}, "did you mean 'down'"},
        {{.name = "x", .when = "within(hurt)"}, "within() takes"},
        {{.name = "x", .when = "within(hurt, 1.5)"}, "whole number of ticks"},
        {{.name = "x", .when = "within(hurt, vy)"}, "whole number of ticks"},
        {{.name = "x", .buffer = 2}, "buffer: only an adhoc action"},
        {{.name = "x", .ticks = -2}, "ticks: -2 is not a whole number"},
        {{.name = "x", .cooldown_param = "width"}, "cooldown: width = 0.6 is not"},
        {{.name = "x", .cost = "mana"}, "cost: unknown resource 'mana'"},
        {{.name = "x", .tick_cost = 1}, "names no resource"},
        {{.name = "x", .tags = "on_ground"}, "cannot be a tag"},
        {{.name = "x", .behaviour = "atack"}, "did you mean 'attack'"},
        {{.name = "run", .params = &(actl_param){"run_sped", 1}, .param_count = 1}, "'run_speed'"},
        {{.name = "x", LIST(phases, phase_count, endless_first)}, "only the last phase"},
        {{.name = "two words"}, "a name is"},
        {{.when = "hurt"}, "the name is missing"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_refusal((actl_moveset_desc){.actions = &cases[i].action, .action_count = 1},
                       cases[i].message);
    }
}

Test(moveset, other_faults_are_refused_too) {
    const actl_fact_desc circle[] = {{.name = "a", .means = "b"}, {.name = "b", .means = "!a"}};
    const actl_fact_desc twice[] = {{.name = "a"}, {.name = "a"}};
    const actl_fact_desc built_in[] = {{.name = "on_ground", .initial = true}};
    const actl_param bad[][1] = {{{"gravity", NAN}}, {{"width", 0}}, {{"air_jumps", -1}}};
    const char *const rules[] = {"active(rnu)"};
    expect_refusal((actl_moveset_desc){LIST(facts, fact_count, circle)}, "depends on itself");
    expect_refusal((actl_moveset_desc){LIST(facts, fact_count, twice)}, "declared twice");
    expect_refusal((actl_moveset_desc){LIST(facts, fact_count, built_in)}, "built in");
    expect_refusal((actl_moveset_desc){LIST(params, param_count, bad[0])}, "not finite");
    expect_refusal((actl_moveset_desc){LIST(params, param_count, bad[1])}, "'width'");
    expect_refusal((actl_moveset_desc){LIST(params, param_count, bad[2])}, "air_jumps");
    expect_refusal((actl_moveset_desc){LIST(rules, rule_count, rules)}, "did you mean 'run'");
    expect_refusal((actl_moveset_desc){.remove = "jmup"}, "did you mean 'jump'");
    expect_refusal((actl_moveset_desc){.keep = ""}, "the base layer needs");
    expect_refusal((actl_moveset_desc){.action_count = 1}, "NULL");
    expect_refusal((actl_moveset_desc){.tick_rate = -1}, "tick_rate");
    expect_refusal((actl_moveset_desc){.size = 8}, "sizeof");
}

Test(moveset, an_error_in_a_condition_shows_it_with_a_caret) {
    const actl_action_desc actions[] = {{.name = "idle"},
                                        {.name = "run", .when = "hurt && vx > up"}};
    actl_error error;
    cr_assert_null(
        actl_moveset_create(&(actl_moveset_desc){LIST(actions, action_count, actions)}, &error));
    cr_expect_str_eq(error.excerpt, "hurt && vx > up");
    cr_expect_eq(error.excerpt_column, 14);
}

Test(moveset, extending_adds_changes_and_removes) {
    const actl_action_desc actions[] = {
        {.name = "run", .params = &(actl_param){"run_speed", 2}, .param_count = 1},
        {.name = "sprint", .priority = 21, .when = "has_target && held(dash)", .behaviour = "run"},
        {.name = "last", .when = "false"}};
    rig *player = rig_make("basic", (actl_moveset_desc){.remove = "fall attack",
                                                        LIST(actions, action_count, actions)});
    const actl_moveset_desc *desc = actl_moveset_describe(player->moveset);
    cr_expect_eq(actl_find_signal(player->moveset, "attack"), -1);
    cr_expect_eq(desc->rule_count, 1, "the rule about fall is dropped");
    cr_expect_eq(desc->actions[actl_find_action(player->moveset, "last")].priority, 80);
    rig_step_with(player, &(actl_intent){.held = ACTL_BUTTON_RIGHT});
    cr_expect_eq(player->out.velocity.x, 2);
    rig_step_with(player, &(actl_intent){.held = ACTL_BUTTON_RIGHT | ACTL_BUTTON_DASH});
    cr_expect_eq(player->out.velocity.x, 6);
}

Test(moveset, a_controller_moves_between_parameter_sets) {
    rig *player = rig_make("basic", (actl_moveset_desc){0});
    const actl_param fast[] = {{"run_speed", 9}, {"coyote_ticks", 0}, {"air_jumps", 2}};
    actl_error error;
    cr_expect_null(actl_moveset_tune(player->moveset, &(actl_param){"run_sped", 9}, 1, &error));
    cr_expect_str_eq(error.message, "unknown parameter 'run_sped'; did you mean 'run_speed'?");
    actl_moveset *slow = player->moveset;
    rig_step_with(player, &(actl_intent){.held = ACTL_BUTTON_RIGHT});
    player->moveset = actl_moveset_tune(slow, fast, COUNT(fast), NULL);
    actl_moveset_destroy(slow);
    rig_step_with(player, NULL);
    cr_expect_eq(player->out.velocity.x, 9);
    cr_expect_eq(actl_get_active(player->moveset, player->controller, 0).frame, 1);
}

Test(moveset, conditions_read_the_whole_vocabulary) {
    const struct {
        const char *text;
        bool holds;
    } cases[] = {{"toward_wall && near_wall && !on_wall", true},
                 {"toward_ledge || facing_wall", false},
                 {"facing_ledge && at_ledge && reversing", true},
                 {"speed == 3 && vx >= 3 && vx <= 3 && fall_speed > 1", true},
                 {"x != 5 || y < 6 || water_depth < height_now", false},
                 {"move_x == -1 && move_y == 1 && facing == 1", true},
                 {"material(ice) && !material(mud) && !material(7)", true},
                 {"pressed(left) && held(up) && !released(up) && let_go(grab)", true},
                 {"coins > run_speed", true},
                 {"cramped && in_water && !on_ladder && above_ladder && !on_ceiling", true},
                 {"true || false && false", true},
                 {"in_water && !in_water", false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        rig *player = rig_make(
            "basic",
            (actl_moveset_desc){.facts = &(actl_fact_desc){.name = "it", .means = cases[i].text},
                                .fact_count = 1,
                                .numbers = &(actl_param){"coins", 7},
                                .number_count = 1,
                                .actions = &(actl_action_desc){.name = "does", .when = "it"},
                                .action_count = 1});
        player->body = (actl_body){.position = {5, 6},
                                   .velocity = {3, -2},
                                   .water_depth = 1,
                                   .material = actl_material("ICE"),
                                   .near_wall = -1,
                                   .at_ledge = 1,
                                   .cramped = true,
                                   .in_water = true,
                                   .above_ladder = true};
        rig_step_with(player, &(actl_intent){.held = ACTL_BUTTON_LEFT | ACTL_BUTTON_UP,
                                             .released = ACTL_BUTTON_GRAB});
        cr_expect_eq(!strcmp(rig_action(player), "does"), cases[i].holds, "%s", cases[i].text);
        cr_expect_eq(actl_get_fact(player->moveset, player->controller,
                                   actl_find_fact(player->moveset, "it")),
                     cases[i].holds);
    }
}

static bool is_wanted(const actl_state *state, const actl_context *context) {
    (void)state;
    return *(const bool *)context->user;
}

Test(moveset, a_c_predicate_is_a_precondition) {
    const actl_action_desc attack = {.name = "attack", .predicate = is_wanted};
    rig *player = rig_make("basic", (actl_moveset_desc){.actions = &attack, .action_count = 1});
    for (int turn = 0; turn < 2; turn++) {
        player->user = &(bool){turn == 1};
        rig_request(player, "attack");
        rig_step(player, 1);
        cr_expect_str_eq(rig_action(player), turn ? "attack" : "idle");
    }
    cr_expect_str_eq(rig_last(player, ACTL_EVENT_REJECT, "attack")->detail, "its C predicate");
}

Test(moveset, nine_hundred_facts_work_and_too_many_are_refused) {
    static char names[1100][8];
    static actl_fact_desc facts[1100];
    for (size_t i = 0; i < COUNT(facts); i++) {
        snprintf(names[i], sizeof names[i], "f%zu", i);
        facts[i].name = names[i];
    }
    expect_refusal((actl_moveset_desc){LIST(facts, fact_count, facts)}, "at most 1024 fact bits");
    const actl_action_desc far = {.name = "far", .when = "f899 && !f0"};
    rig *player = rig_make(
        "basic",
        (actl_moveset_desc){.facts = facts, .fact_count = 900, .actions = &far, .action_count = 1});
    rig_step(player, 2);
    rig_set(player, "f899", true);
    rig_step(player, 1);
    cr_expect_str_eq(rig_action(player), "far");
}

Test(moveset, every_failed_allocation_is_an_error_without_a_leak) {
    allocation_count count = {0};
    const actl_allocator allocator = counting_allocator(&count);
    actl_moveset *made = NULL;
    for (long fail_at = 1; !made; fail_at++) {
        actl_error error = {0};
        count = (allocation_count){.fail_at = fail_at};
        made = actl_moveset_stock("precision", &allocator, &error);
        cr_assert(made || (error.code == ACTL_ERROR_MEMORY && !count.live), "%s", error.message);
    }
    cr_expect_gt(count.fail_at, 4);
    actl_moveset_destroy(made);
    cr_expect_eq(count.live, 0);
}

Test(moveset, named_conditions_may_not_nest_deeper_together_than_the_stack_allows) {
    enum { PAIRS = 400, FACTS = 3 };
    static char texts[FACTS][PAIRS * 32];
    const char *const names[] = {"hit", "first", "second", "third"};
    actl_fact_desc in_order[FACTS];
    actl_fact_desc reversed[FACTS];
    for (int i = 0; i < FACTS; i++) {
        char *end = texts[i];
        for (int k = 0; k < PAIRS; k++) {
            end += sprintf(end, "(hurt || (on_ground && ");
        }
        end += sprintf(end, "%s", names[i]);
        memset(end, ')', (size_t)2 * PAIRS);
        in_order[i] = reversed[FACTS - 1 - i] =
            (actl_fact_desc){.name = names[i + 1], .means = texts[i]};
    }
    actl_moveset_desc desc = {.actions = &(actl_action_desc){.name = "idle"},
                              .action_count = 1,
                              .facts = in_order,
                              .fact_count = FACTS - 1};
    actl_moveset *moveset = actl_moveset_create(&desc, NULL);
    cr_expect_not_null(moveset);
    actl_moveset_destroy(moveset);

    const actl_fact_desc *const orders[] = {in_order, reversed};
    for (size_t i = 0; i < COUNT(orders); i++) {
        desc.facts = orders[i];
        desc.fact_count = FACTS;
        actl_error error = {0};
        cr_expect_null(actl_moveset_create(&desc, &error));
        cr_expect_not_null(strstr(error.message, "at most 2000 levels"), "%s", error.message);
    }
}
