// Is knocked back, and cannot steer.
#include <actionctl/moves.h>

enum { KNOCKBACK_SPEED };
static const actl_param params[] = {{"knockback_speed", 3}};

enum { PUSH };

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    const bool given = state->hit && (state->knockback.x != 0 || state->knockback.y != 0);
    const int side = state->hit ? state->hit_side : -state->facing;
    context->locals[PUSH].f =
        given ? state->knockback.x : (float)side * context->params[KNOCKBACK_SPEED];
    if (given) {
        out->velocity.y = state->knockback.y;
    }
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    (void)state;
    out->velocity.x = context->locals[PUSH].f;
}

const actl_behaviour_desc actli_basic_hurt = {.name = "hurt",
                                              .enter = enter,
                                              .update = update,
                                              .params = params,
                                              .param_count = 1,
                                              .locals = "push",
                                              .endless = true};
