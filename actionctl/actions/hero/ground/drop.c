// Dropping through a one-way platform, or off a ladder.
#include <actionctl/moves.h>

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    out->drop_through = true;
    actl_forget(context, ACTL_ON_GROUND);
}

const actl_behaviour_desc actli_hero_drop = {
    .name = "hero_drop",
    .update = update,
    .facts = ACTL_TAKE_OFF_FACTS,
    .endless = true,
};
