// Swimming. Left alone, it floats up until its head is out, and no stroke takes it higher.
#include <actionctl/moves.h>

enum {
    SWIM_SPEED = ACTL_RUN_PARAM_COUNT,
    SWIM_GRIP,
    WATER_DRAG,
    FLOAT_SPEED,
    FLOAT_DEPTH,
    CROUCH_HEIGHT
};
static const actl_param params[] = {
    ACTL_RUN_PARAMS,         {"swim_speed", 5}, // m/s: The top speed.
    {"swim_grip", 0.5F},                        // share: Of the sideways acceleration.
    {"water_drag", 70},                         // m/s^2: The vertical acceleration.
    {"float_speed", 1.5F},                      // m/s: The rise when left alone.
    {"float_depth", 0.7F},                      // m: The depth of the feet when afloat.
    {"crouch_height", 0.5F},
};

/// It closes the gap to the surface at this rate, a second, which settles it there without a bob.
static const float settling_rate = 9;

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    actl_face_target(state, out);
    actl_hero_steer(state, out, context, values[SWIM_SPEED], values[SWIM_GRIP]);
    out->slip_corners = true;
    if ((state->held & ACTL_BUTTON_DOWN) != 0) { // A diver fits wherever a crawler does.
        out->size.y = actl_min(out->size.y, values[CROUCH_HEIGHT]);
    }

    float wanted = values[FLOAT_SPEED];
    if (state->move_y != 0) {
        wanted = actl_climb(state, values[SWIM_SPEED], context->dt);
    } else if ((state->held & ACTL_BUTTON_JUMP) != 0) {
        wanted = values[SWIM_SPEED];
    }
    float settling = actl_min(settling_rate, 1 / context->dt);
    float surface = (state->body.water_depth - values[FLOAT_DEPTH]) * settling;
    out->velocity.y = actl_approach(state->body.velocity.y, actl_min(wanted, surface),
                                    values[WATER_DRAG] * context->dt);
}

const actl_behaviour_desc actli_hero_swim = {
    .name = "swim",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
