// Holding on to a wall and climbing it, for as long as stamina lasts. Going down is free, and so
// is waiting while input is locked.
#include <actionctl/moves.h>

enum { UP_SPEED, DOWN_SPEED, CLIMB_COST, HANG_COST, HOP_SPEED };
static const actl_param params[] = {
    {"climb_up_speed", 4},   // m/s: Going up.
    {"climb_down_speed", 7}, // m/s: Going down, which costs nothing.
    {"climb_cost", 40},      // 1/s: Stamina spent going up.
    {"hang_cost", 10},       // 1/s: Stamina spent holding still.
    {"climb_hop_speed", 5},  // m/s: The hop over a wall's top.
};
enum { STAMINA };
enum { INPUT_LOCKED };

// However slow a hop is, it takes this share of the body's width over the top. With under a
// quarter, the body would slip back into a narrow hole, and climb it again.
static const float least_hop = 0.3F;

static void update(const actl_state *state, actl_output *out, actl_context *context) {
    const float *values = context->params;
    float speed = values[state->move_y > 0 ? UP_SPEED : DOWN_SPEED];
    out->velocity = (actl_vec2){0, actl_climb(state, speed, context->dt)};
    out->cling = out->facing;
    if (state->move_y < 0 && state->move_x == out->facing) { // This takes it into an opening.
        out->shift.x = (float)out->facing * speed * context->dt;
    }
    bool waits = state->move_y == 0 && actl_fact(context, INPUT_LOCKED);
    if (!state->body.on_ground && state->move_y >= 0 && !waits) {
        float cost = values[state->move_y > 0 ? CLIMB_COST : HANG_COST];
        actl_spend(context, STAMINA, cost * context->dt);
    }
}

/// Where the wall ends with no ledge to hold, it hops over the top.
static void leave(const actl_state *state, actl_output *out, actl_context *context) {
    if (context->reason == ACTL_REASON_CONDITION && state->body.on_wall == 0 && state->move_y > 0) {
        out->velocity.x = (float)state->facing * context->params[HOP_SPEED];
        out->shift.x = (float)state->facing * least_hop * out->size.x;
    }
}

const actl_behaviour_desc actli_hero_wall_climb = {
    .name = "wall_climb",
    .update = update,
    .exit = leave,
    .params = params,
    .param_count = ACTL_COUNT(params),
    .facts = "input_locked",
    .numbers = "stamina",
    .endless = true,
};
