// The bytecode interpreter for blocks and arithmetic. moveset/code.h lists its instructions.
#ifndef ACTLI_MACHINE_H
#define ACTLI_MACHINE_H

#include "controller/params.h"
#include "controller/tick.h"

/// What a block runs on.
typedef struct actli_block_run {
    const actli_tick *tick;
    const actli_action *action;
    actli_run_state *run;
    actl_output *out;
    int32_t phase_frame;
    float payload;
} actli_block_run;

void actli_run_code(const actli_block_run *block, int32_t entry);

/// Runs the code at `entry`, unless that is ACTLI_NONE.
ACTLI_INLINE void actli_run_block(const actli_block_run *block, int32_t entry) {
    if (entry != ACTLI_NONE) {
        actli_run_code(block, entry);
    }
}

/// The value of one side of a comparison. `facts` say which modifiers hold.
float actli_evaluate(const actl_moveset *moveset, const actl_controller *controller,
                     const uint64_t *facts, int32_t entry);

ACTLI_INLINE float actli_built_in_value(const actl_state *state, actli_operand_kind kind) {
    switch (kind) {
    case ACTLI_X:
        return state->body.position.x;
    case ACTLI_Y:
        return state->body.position.y;
    case ACTLI_VX:
        return state->body.velocity.x;
    case ACTLI_VY:
        return state->body.velocity.y;
    case ACTLI_WATER_DEPTH:
        return state->body.water_depth;
    case ACTLI_HEIGHT_NOW:
        return state->body.size.y;
    case ACTLI_SPEED:
        return fabsf(state->body.velocity.x);
    case ACTLI_FALL_SPEED:
        return -state->body.velocity.y;
    case ACTLI_MOVE_X:
        return state->move_x;
    case ACTLI_MOVE_Y:
        return state->move_y;
    case ACTLI_FACING:
        return state->facing;
    case ACTLI_HIT_SIDE:
        return state->hit_side;
    case ACTLI_KNOCKBACK_X:
        return state->knockback.x;
    default:
        return state->knockback.y;
    }
}

/// actl_steer, without the checks of its arguments.
ACTLI_INLINE float actli_steer(const actl_state *state, float speed, float dt) {
    if (!state->move_x) {
        return 0;
    }
    const float to_arrive = fabsf(state->target.x - state->body.position.x) / dt;
    return (float)state->move_x * actli_least(speed * state->pace, to_arrive);
}

#endif
