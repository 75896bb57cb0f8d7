// Being dead: thrown back by the last hit, and then still. The game decides what comes next.
#include <actionctl/moves.h>

enum { SPEED, DRAG };
static const actl_param params[] = {
    {"death_speed", 8}, // m/s: Up and away from the last hit.
    {"death_drag", 16}, // m/s^2: The braking after that.
};

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    if (state->hit) {
        float speed = context->params[SPEED];
        out->velocity = (actl_vec2){(float)state->hit_side * speed, speed};
    }
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    out->velocity.x = actl_approach(out->velocity.x, 0, context->params[DRAG] * context->dt);
    out->invulnerable = true;
}

const actl_behaviour_desc actli_hero_dead = {
    .name = "dead",
    .enter = enter,
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .endless = true,
};
