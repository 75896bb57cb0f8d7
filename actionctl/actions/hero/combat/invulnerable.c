// Having no hurtbox. On a layer of its own, it goes on whatever the body does.
#include <actionctl/moves.h>

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    (void)context;
    out->invulnerable = true;
}

const actl_behaviour_desc actli_hero_invulnerable = {
    .name = "invulnerable",
    .update = update,
    .endless = true,
};
