// The jump. Holding the button keeps its speed for a while, and letting go cuts it short.
#include <actionctl/moves.h>
#include <string.h>

enum { JUMP_HEIGHT = ACTL_JUMP_PARAM_COUNT, JUMP_TIME };
static const actl_param params[] = {
    ACTL_JUMP_PARAMS,
    {"jump_height", 0}, // m: If set, it decides `jump_speed`.
    {"jump_time", 0},   // s: If set, the time to the apex.
};

/// `jump_speed` is fitted to the moveset's height. This action may have a height of its own.
static float take_off_speed(const actl_context *context) {
    float height = context->params[JUMP_HEIGHT];
    if (!(height > 0) ||
        height == actl_get_param(context->moveset, context->controller,
                                 actl_find_param(context->moveset, "jump_height"), 0)) {
        return context->params[ACTL_JUMP_SPEED];
    }
    float values[ACTL_JUMP_PARAM_COUNT];
    memcpy(values, context->params, sizeof values);
    actl_hero_fit_jump(values, height, 0, context->dt);
    return values[ACTL_JUMP_SPEED];
}

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    actl_hero_run(state, out, context);
    float side = state->move_x;
    float room = fabsf(state->target.x - state->body.position.x) / context->dt;
    out->velocity.x += side * actl_min(context->params[ACTL_JUMP_BOOST] * state->pace,
                                       room - side * out->velocity.x); // Never past the target.
    actl_hero_take_off(out, context, take_off_speed(context));
}

static void derive(float *values, float dt) {
    actl_hero_fit_jump(values, values[JUMP_HEIGHT], values[JUMP_TIME], dt);
}

const actl_behaviour_desc actli_hero_jump = {
    .name = "hero_jump",
    .enter = enter,
    .update = actl_hero_jump_update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = ACTL_TAKE_OFF_FACTS,
    .derive = derive,
};
