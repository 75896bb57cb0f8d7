// The `basic` moveset and its behaviours.
#ifndef ACTLI_BASIC_H
#define ACTLI_BASIC_H

#include <actionctl/moveset.h>

actl_moveset *actli_basic_create(const actl_allocator *allocator, actl_error *error);

extern const actl_behaviour_desc actli_basic_idle, actli_basic_run, actli_basic_rise,
    actli_basic_fall, actli_basic_jump, actli_basic_drop, actli_basic_attack, actli_basic_hurt;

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
