// The steering and the jump cut that the behaviours of `basic` share.
#ifndef ACTLI_BASIC_H
#define ACTLI_BASIC_H

#include "stock.h"

/// Goes toward the target at `speed`, reached and lost at once, and faces that way.
static inline void basic_steer(const actl_state *state, actl_output *out, float speed, float dt) {
    out->velocity.x = actl_steer(state, speed, dt);
    if (state->move_x) {
        out->facing = state->move_x;
    }
}

/// Letting go of jump during a jump's own rise halves the rise, once.
static inline void basic_cut_jump(const actl_state *state, actl_output *out) {
    if (state->jumping && (state->let_go & ACTL_BUTTON_JUMP)) {
        out->velocity.y *= out->velocity.y > 0 ? 0.5F : 1;
        out->jumping = false;
    }
}

#endif
