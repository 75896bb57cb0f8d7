// Turning round at speed: it digs in, and faces the old way until it has stopped.
#include <actionctl/moves.h>

enum { SKID_GRIP = ACTL_RUN_PARAM_COUNT };
static const actl_param params[] = {
    ACTL_RUN_PARAMS, {"skid_grip", 0.9F}, // share: Of `run_brake`, while turning round.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    actl_hero_steer(state, out, context, context->params[ACTL_RUN_SPEED],
                    context->params[SKID_GRIP]);
}

const actl_behaviour_desc actli_hero_skid = {
    .name = "skid",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
