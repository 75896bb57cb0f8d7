// Runs toward the target.
#include <actionctl/moves.h>

enum { RUN_SPEED };
static const actl_param params[] = {{"run_speed", 6}};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    out->velocity.x = actl_steer(state, context->params[RUN_SPEED], context->dt);
    actl_face_target(state, out);
}

const actl_behaviour_desc actli_basic_run = {
    .name = "run", .update = update, .params = params, .param_count = 1, .endless = true};
