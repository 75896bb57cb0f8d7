// A downward attack, which bounces off whatever it hits.
#include "hero/movement.h"

enum { BOUNCE_SPEED = MOVEMENT_END };
static const actl_param params[] = {MOVEMENT_PARAMS, {"bounce_speed", 15}};

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    actli_hero_steer(state, out, context, context->params[RUN_SPEED], 1);
    actli_hero_fall(state, out, context);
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
    .param_count = COUNT(params),
};
