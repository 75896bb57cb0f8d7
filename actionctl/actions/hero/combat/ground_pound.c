// The ground pound: it stops dead for its first phase, and then dives straight down.
#include <actionctl/moves.h>

enum { SPEED };
static const actl_param params[] = {
    {"pound_speed", 32}, // m/s: Straight down.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    out->velocity = (actl_vec2){0, context->phase == 0 ? 0 : -context->params[SPEED]};
    out->jumping = false;
    out->sheds_platform_speed = true;
}

const actl_behaviour_desc actli_hero_ground_pound = {
    .name = "ground_pound",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
