// The jump. Holding the button keeps its speed for a while, and letting go cuts it short.
#include "hero/movement.h"

#include <actionctl/controller.h>
#include <string.h>

enum { JUMP_HEIGHT = JUMP_END, JUMP_TIME };
static const actl_param params[] = {JUMP_PARAMS, {"jump_height", 0}, {"jump_time", 0}};

/// `jump_speed` is fitted to the moveset's height. This action may have a height of its own.
static float take_off_speed(const actl_context *context) {
    float height = context->params[JUMP_HEIGHT];
    if (!(height > 0) ||
        height == actl_get_param(context->moveset, context->controller,
                                 actl_find_param(context->moveset, "jump_height"), 0)) {
        return context->params[JUMP_SPEED];
    }
    float values[JUMP_END];
    memcpy(values, context->params, sizeof values);
    actli_hero_fit_jump(values, height, 0, context->dt);
    return values[JUMP_SPEED];
}

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    actli_hero_run(state, out, context);
    float side = state->move_x;
    float room = fabsf(state->target.x - state->body.position.x) / context->dt;
    out->velocity.x += side * lesser(context->params[JUMP_BOOST] * state->pace,
                                     room - side * out->velocity.x); // Never past the target.
    actli_hero_take_off(out, context, take_off_speed(context));
}

static void derive(float *values, float dt) {
    actli_hero_fit_jump(values, values[JUMP_HEIGHT], values[JUMP_TIME], dt);
}

const actl_behaviour_desc actli_hero_jump = {
    .name = "hero_jump",
    .enter = enter,
    .update = actli_hero_jump_update,
    .params = params,
    .param_count = COUNT(params),
    .facts = TAKE_OFF_FACTS,
    .derive = derive,
};
