// Reeling from a hit. It never reads the target, so steering cannot cancel the knockback.
#include <actionctl/moves.h>

enum { SPEED, RISE, DRAG };
static const actl_param params[] = {
    {"knockback_speed", 7}, // m/s: Sideways, if the hit has no knockback.
    {"knockback_rise", 7},  // m/s: Upward, if the hit has no knockback.
    {"knockback_drag", 14}, // m/s^2: The braking after that.
};

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    if (!state->hit) { // It is back from something that outranked it.
        return;
    }
    out->velocity = state->knockback;
    if (out->velocity.x == 0 && out->velocity.y == 0) {
        out->velocity.x = (float)state->hit_side * context->params[SPEED];
        out->velocity.y = context->params[RISE];
    }
    out->facing = (int8_t)(state->hit_side > 0 ? -1 : 1);
    actl_forget(context, ACTL_ON_GROUND);
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    if (context->frame > 0) {
        out->velocity.x = actl_approach(out->velocity.x, 0, context->params[DRAG] * context->dt);
    }
}

const actl_behaviour_desc actli_hero_hurt = {
    .name = "hero_hurt",
    .enter = enter,
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = ACTL_TAKE_OFF_FACTS,
    .endless = true,
};
