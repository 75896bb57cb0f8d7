// Turning round at speed: it digs in, and faces the old way until it has stopped.
#include "hero/movement.h"

enum { SKID_GRIP = MOVEMENT_END };
static const actl_param params[] = {MOVEMENT_PARAMS, {"skid_grip", 0.9F}};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    actli_hero_steer(state, out, context, context->params[RUN_SPEED], context->params[SKID_GRIP]);
}

const actl_behaviour_desc actli_hero_skid = {
    .name = "skid",
    .update = update,
    .params = params,
    .param_count = COUNT(params),
    .endless = true,
};
