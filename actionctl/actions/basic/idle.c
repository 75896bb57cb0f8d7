// Stands still.
#include <actionctl/moves.h>

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    out->velocity.x = 0;
}

const actl_behaviour_desc actli_basic_idle = {.name = "idle", .update = update, .endless = true};
