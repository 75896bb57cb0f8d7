// Moving during an attack, whose hitboxes and timing are its phases. It aims as it starts. On the
// ground it lunges and slides to a halt; in the air it flies on.
#include "hero/movement.h"

enum { LUNGE_SPEED = MOVEMENT_END, LUNGE_DRAG };
static const actl_param params[] = {MOVEMENT_PARAMS, {"lunge_speed", 4}, {"lunge_drag", 40}};

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    face_target(state, out);
    if (state->body.on_ground && state->move_x != 0) {
        float along = greater(out->velocity.x * (float)out->facing, context->params[LUNGE_SPEED]);
        out->velocity.x = along * (float)out->facing;
    }
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    if (state->body.on_ground) {
        out->velocity.x = approach(out->velocity.x, 0, context->params[LUNGE_DRAG] * context->dt);
    } else {
        actli_hero_steer(state, out, context, context->params[RUN_SPEED], 1);
    }
    actli_hero_fall(state, out, context);
}

const actl_behaviour_desc actli_hero_swing = {
    .name = "swing",
    .enter = enter,
    .update = update,
    .params = params,
    .param_count = COUNT(params),
    .endless = true,
};
