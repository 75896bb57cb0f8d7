// Swimming. Left alone, it floats up until its head is out, and no stroke takes it higher.
#include "../movement.h"

enum { SWIM_SPEED = MOVEMENT_END, SWIM_GRIP, WATER_DRAG, FLOAT_SPEED, FLOAT_DEPTH };
static const actl_param params[] = {
    MOVEMENT_PARAMS,    {"swim_speed", 5},     {"swim_grip", 0.5F},
    {"water_drag", 70}, {"float_speed", 1.5F}, {"float_depth", 0.7F},
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    face_target(state, out);
    actli_hero_steer(state, out, context, values[SWIM_SPEED], values[SWIM_GRIP]);

    float wanted = values[FLOAT_SPEED];
    if (state->move_y != 0) {
        wanted = climb_velocity(state, values[SWIM_SPEED], context->dt);
    } else if ((state->held & ACTL_BUTTON_JUMP) != 0) {
        wanted = values[SWIM_SPEED];
    }
    // Closing this share of the gap to the surface on each tick settles it there without a bob.
    const float settling = 0.15F;
    float surface = (state->body.water_depth - values[FLOAT_DEPTH]) * settling / context->dt;
    out->velocity.y =
        approach(state->body.velocity.y, lesser(wanted, surface), values[WATER_DRAG] * context->dt);
}

const actl_behaviour_desc actli_hero_swim = {
    .name = "swim",
    .update = update,
    .params = params,
    .param_count = COUNT(params),
    .endless = true,
};
