// Drops through the one-way platform underfoot.
#include <actionctl/moves.h>

enum { RUN_SPEED };
static const actl_param params[] = {{"run_speed", 6}};

enum { ON_GROUND };

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    out->velocity.x = actl_steer(state, context->params[RUN_SPEED], context->dt);
    actl_face_target(state, out);
    out->drop_through = true;
    actl_forget(context, ON_GROUND);
}

const actl_behaviour_desc actli_basic_drop = {.name = "drop",
                                              .update = update,
                                              .params = params,
                                              .param_count = 1,
                                              .facts = "on_ground",
                                              .endless = true};
