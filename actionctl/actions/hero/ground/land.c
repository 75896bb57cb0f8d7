// Recovering from a landing: it moves at a share of its speed.
#include "hero/movement.h"

enum { LANDING_PACE = MOVEMENT_END };
static const actl_param params[] = {MOVEMENT_PARAMS, {"landing_pace", 0.25F}};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    actli_hero_steer(state, out, context, values[RUN_SPEED] * values[LANDING_PACE], 1);
}

const actl_behaviour_desc actli_hero_land = {
    .name = "land",
    .update = update,
    .params = params,
    .param_count = COUNT(params),
    .endless = true,
};
