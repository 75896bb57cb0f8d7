// Recovering from a landing: it moves at a share of its speed.
#include <actionctl/moves.h>

enum { LANDING_PACE = ACTL_RUN_PARAM_COUNT };
static const actl_param params[] = {
    ACTL_RUN_PARAMS, {"landing_pace", 0.25F}, // share: Of `run_speed`, after a hard landing.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    actl_hero_steer(state, out, context, values[ACTL_RUN_SPEED] * values[LANDING_PACE], 1);
}

const actl_behaviour_desc actli_hero_land = {
    .name = "land",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
