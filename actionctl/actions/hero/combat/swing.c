// Moving during an attack, whose hitboxes and timing are its phases. It aims as it starts. On the
// ground it lunges and slides to a halt; in the air it flies on.
#include <actionctl/moves.h>

enum { LUNGE_SPEED = ACTL_RUN_PARAM_COUNT, LUNGE_DRAG };
static const actl_param params[] = {
    ACTL_RUN_PARAMS,
    {"lunge_speed", 4}, // m/s: The step forward, on the ground.
    {"lunge_drag", 40}, // m/s^2: The braking after that.
};

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    actl_face_target(state, out);
    if (state->body.on_ground && state->move_x != 0) {
        float along = actl_max(out->velocity.x * (float)out->facing, context->params[LUNGE_SPEED]);
        out->velocity.x = along * (float)out->facing;
    }
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    if (state->body.on_ground) {
        out->velocity.x =
            actl_approach(out->velocity.x, 0, context->params[LUNGE_DRAG] * context->dt);
    } else {
        actl_hero_steer(state, out, context, context->params[ACTL_RUN_SPEED], 1);
    }
    actl_hero_fall(state, out, context);
}

const actl_behaviour_desc actli_hero_swing = {
    .name = "swing",
    .enter = enter,
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
