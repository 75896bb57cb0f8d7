// Kicking off a wall. For a moment it cannot steer back, unless it left with no direction held.
#include <actionctl/moves.h>

enum { PUSH_SPEED = ACTL_JUMP_PARAM_COUNT, POWER, FORCED_TICKS };
static const actl_param params[] = {
    ACTL_JUMP_PARAMS,
    {"wall_jump_speed", 9},     // m/s: Away from the wall.
    {"wall_jump_power", 0.92F}, // share: Of `jump_speed`.
    {"wall_jump_ticks", 9},     // ticks: How long a held direction cannot steer.
};
enum { WALL_ON_LEFT = ACTL_ON_GROUND + 1, WALL_ON_RIGHT };
enum { FORCED_SIDE };

static void enter(const actl_state *state, actl_output *out, actl_context *context) {
    int8_t wall = (int8_t)(state->body.on_wall != 0 ? state->body.on_wall : state->body.near_wall);
    if (wall != 0) {
        out->facing = (int8_t)-wall;
    } else { // It has only just left the wall, and is steering away.
        actl_face_target(state, out);
    }
    actl_forget(context, WALL_ON_LEFT);
    actl_forget(context, WALL_ON_RIGHT);
    out->velocity.x = (float)out->facing * context->params[PUSH_SPEED];
    context->locals[FORCED_SIDE].i = state->move_x != 0 ? out->facing : 0;
    actl_hero_take_off(out, context, context->params[ACTL_JUMP_SPEED] * context->params[POWER]);
}

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    float side = (float)context->locals[FORCED_SIDE].i;
    float forced_ticks = side != 0 ? values[FORCED_TICKS] : 0;
    if (context->frame > 0 && (float)context->frame < forced_ticks) {
        float step = values[ACTL_OVERSPEED_DRAG] * values[ACTL_AIR_CONTROL] * context->dt;
        out->velocity.x = actl_approach(out->velocity.x, side * values[ACTL_RUN_SPEED], step);
    } else if (context->frame > 0) {
        actl_hero_run(state, out, context);
    }
    bool holding = actl_hero_hold_jump(state, out, context);
    if (!holding && (float)(context->frame + 1) >= forced_ticks) {
        actl_finish(context);
    }
}

const actl_behaviour_desc actli_hero_wall_jump = {
    .name = "wall_jump",
    .enter = enter,
    .update = update,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = ACTL_TAKE_OFF_FACTS " wall_on_left wall_on_right",
    .locals = "forced_side:int",
};
