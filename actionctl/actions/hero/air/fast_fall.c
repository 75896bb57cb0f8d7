// Falling faster while down is held.
#include <actionctl/moves.h>

enum { FAST_FALL_SPEED = ACTL_RUN_PARAM_COUNT, FAST_FALL_ACCEL };
static const actl_param params[] = {
    ACTL_RUN_PARAMS,
    {"fast_fall_speed", 32}, // m/s: The top speed.
    {"fast_fall_accel", 90}, // m/s^2: The acceleration to that speed.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    actl_hero_run(state, out, context);
    actl_hero_fall(state, out, context);
    float pulled = actl_approach(state->body.velocity.y, -values[FAST_FALL_SPEED],
                                 values[FAST_FALL_ACCEL] * context->dt);
    out->velocity.y = actl_min(out->velocity.y, pulled);
}

const actl_behaviour_desc actli_hero_fast_fall = {
    .name = "fast_fall",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
