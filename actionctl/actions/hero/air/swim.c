// Swimming. Left alone, it floats up until its head is out, and no stroke takes it higher.
#include "hero/movement.h"

enum { SWIM_SPEED = MOVEMENT_END, SWIM_GRIP, WATER_DRAG, FLOAT_SPEED, FLOAT_DEPTH, CROUCH_HEIGHT };
static const actl_param params[] = {
    MOVEMENT_PARAMS,       {"swim_speed", 5},     {"swim_grip", 0.5F}, {"water_drag", 70},
    {"float_speed", 1.5F}, {"float_depth", 0.7F}, CROUCH_HEIGHT_PARAM,
};

/// It closes the gap to the surface at this rate, a second, which settles it there without a bob.
static const float settling_rate = 9;

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    face_target(state, out);
    actli_hero_steer(state, out, context, values[SWIM_SPEED], values[SWIM_GRIP]);
    out->slip_corners = true;
    if ((state->held & ACTL_BUTTON_DOWN) != 0) { // A diver fits wherever a crawler does.
        out->size.y = lesser(out->size.y, values[CROUCH_HEIGHT]);
    }

    float wanted = values[FLOAT_SPEED];
    if (state->move_y != 0) {
        wanted = climb_velocity(state, values[SWIM_SPEED], context->dt);
    } else if ((state->held & ACTL_BUTTON_JUMP) != 0) {
        wanted = values[SWIM_SPEED];
    }
    float settling = lesser(settling_rate, 1 / context->dt);
    float surface = (state->body.water_depth - values[FLOAT_DEPTH]) * settling;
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
