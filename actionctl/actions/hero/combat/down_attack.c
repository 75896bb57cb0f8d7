// A downward attack, which bounces off whatever it hits.
#include <actionctl/moves.h>

enum { BOUNCE_SPEED = ACTL_RUN_PARAM_COUNT };
static const actl_param params[] = {
    ACTL_RUN_PARAMS, {"bounce_speed", 15}, // m/s: Upward, off what it hits.
};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    actl_hero_steer(state, out, context, context->params[ACTL_RUN_SPEED], 1);
    actl_hero_fall(state, out, context);
    if (state->struck && context->frame > 0) {
        out->velocity.y = context->params[BOUNCE_SPEED];
        out->jumping = false;
        actl_emit(context, "bounce", out->velocity.y, state->body.position);
        actl_finish(context);
    }
}

const actl_behaviour_desc actli_hero_down_attack = {
    .name = "down_attack",
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
};
