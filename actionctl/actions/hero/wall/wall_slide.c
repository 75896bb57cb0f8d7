// Sliding down a wall. Its grip gives way little by little, until it is a plain fall.
#include <actionctl/moves.h>

enum { SLIDE_SPEED = ACTL_RUN_PARAM_COUNT, SLIDE_TICKS, SLIDE_GRIP };
static const actl_param params[] = {
    ACTL_RUN_PARAMS,
    {"wall_slide_speed", 3},   // m/s: The speed at first.
    {"wall_slide_ticks", 480}, // ticks: The time to speed up to `max_fall`.
    {"wall_slide_grip", 3},    // share: Of `gravity`, to brake a faster fall.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    actl_hero_run(state, out, context);

    float worn = actl_min((float)context->frame / actl_max(values[SLIDE_TICKS], 1), 1);
    float limit = values[SLIDE_SPEED] + (values[ACTL_MAX_FALL] - values[SLIDE_SPEED]) * worn;
    float vy = state->body.velocity.y;
    float rate = values[ACTL_GRAVITY] * (vy < -limit ? values[SLIDE_GRIP] : 1);
    out->velocity.y = actl_approach(vy, -limit, rate * context->dt);
}

const actl_behaviour_desc actli_hero_wall_slide = {
    .name = "wall_slide",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
