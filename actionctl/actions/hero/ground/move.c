// Standing, running, rising and falling: steer, and let gravity act. These actions differ only in
// their conditions, which is what animation wants to know.
#include <actionctl/moves.h>

static const actl_param params[] = {ACTL_RUN_PARAMS};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    actl_hero_run(state, out, context);
    actl_hero_fall(state, out, context);
}

const actl_behaviour_desc actli_hero_move = {
    .name = "move",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
