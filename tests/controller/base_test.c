// A game's callbacks that build on another behaviour.
#include "rig.h"

#include <string.h>

/// Counts its own updates, and then goes half as fast as its base.
static void limp(const actl_state *state, actl_output *out, actl_context *context) {
    context->locals[0].f += 1;
    actl_run_base(state, out, context);
    out->velocity.x *= context->params[0];
    actl_emit(context, "limp", context->locals[0].f, (actl_vec2){(float)context->actor, 0});
}

static const actl_behaviour_desc behaviours[] = {{.name = "limp",
                                                  .base = "hurt",
                                                  .update = limp,
                                                  .locals = "steps",
                                                  .params = &(actl_param){"limp", 0.5F},
                                                  .param_count = 1}};

Test(base, a_base_has_its_own_parameters_and_locals_and_stands_in_for_missing_callbacks) {
    const actl_action_desc actions[] = {{.name = "stagger",
                                         .behaviour = "limp",
                                         .params = &(actl_param){"knockback_speed", 8},
                                         .param_count = 1}};
    rig *player =
        rig_make("basic", (actl_moveset_desc){LIST(actions, action_count, actions),
                                              LIST(behaviours, behaviour_count, behaviours)});
    rig_step(player, 2);
    actl_step(player->moveset, player->controller, &(actl_input){.actor = 7}, &player->out,
              &player->events);
    cr_expect_eq(player->out.velocity.x, -4);
    const actl_event *last = rig_last(player, ACTL_EVENT_EMIT, "limp");
    cr_expect(last->value == 3 && last->vector.x == 7);
}

static void hurry(const actl_state *state, actl_output *out, actl_context *context) {
    actl_run_base(state, out, context);
    out->velocity.x *= 3;
}

Test(base, an_actions_own_callback_runs_the_one_that_it_replaces) {
    const actl_action_desc actions[] = {{.name = "stagger", .behaviour = "limp", .update = hurry}};
    rig *player =
        rig_make("basic", (actl_moveset_desc){LIST(actions, action_count, actions),
                                              LIST(behaviours, behaviour_count, behaviours)});
    rig_step(player, 1);
    cr_expect_eq(player->out.velocity.x, -4.5F);
    cr_expect_eq(rig_count(player, ACTL_EVENT_EMIT, "limp"), 1);
}

Test(base, a_base_that_is_unknown_or_circular_is_refused) {
    static const char *const cases[][2] = {{"mvoe", "did you mean 'move'?"},
                                           {"own", "its own base"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const actl_moveset_desc desc = {
            .actions = &(actl_action_desc){.name = "idle", .behaviour = "own"},
            .action_count = 1,
            .behaviours = &(actl_behaviour_desc){.name = "own", .base = cases[i][0]},
            .behaviour_count = 1};
        actl_error error = {0};
        cr_expect_null(actl_moveset_create(&desc, &error));
        cr_expect(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}
