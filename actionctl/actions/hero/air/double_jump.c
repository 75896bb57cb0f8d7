// A jump in the air. It turns at once, and costs nothing while it adds nothing to the rise.
#include <actionctl/moves.h>

enum { AIR_JUMP_POWER = ACTL_JUMP_PARAM_COUNT };
static const actl_param params[] = {
    ACTL_JUMP_PARAMS, {"air_jump_power", 0.85F}, // share: Of `jump_speed`.
};
enum { JUMPS_LEFT };

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    if (out->velocity.x * (float)state->move_x < 0) {
        out->velocity.x = 0;
    }
    actl_hero_run(state, out, context);
    float speed = context->params[ACTL_JUMP_SPEED] * context->params[AIR_JUMP_POWER];
    if (out->velocity.y >= speed) {
        actl_spend(context, JUMPS_LEFT, -1);
    }
    actl_hero_take_off(out, context, speed);
}

const actl_behaviour_desc actli_hero_double_jump = {
    .name = "double_jump",
    .enter = enter,
    .update = actl_hero_jump_update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = ACTL_TAKE_OFF_FACTS,
    .numbers = "jumps_left",
};
