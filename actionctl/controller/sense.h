// The parts of deriving an ActionState that full sensing and the fast path share.
#ifndef ACTLI_SENSE_H
#define ACTLI_SENSE_H

#include "controller/tick.h"

#include <math.h>
#include <string.h>

/// How far ahead keys and sticks put the target, in metres: too far for any move to brake for it.
#define ACTLI_TARGET_LEAD 1024.0F

ACTLI_INLINE bool actli_has_stick(const actl_intent *intent) {
    uint64_t bits;
    memcpy(&bits, &intent->stick, sizeof bits);
    return bits != 0;
}

/// The way to a target, which counts as met within 2 mm, or within rounding far from the origin.
ACTLI_INLINE int8_t actli_side_of_target(float from, float to) {
    const float rounding = fabsf(from) * 0x1p-22F;
    const float slack = rounding > 0.002F ? rounding : 0.002F;
    return (int8_t)((to - from > slack) - (from - to > slack));
}

/// Puts the target ahead, in the direction to move.
ACTLI_INLINE void actli_lead_target(actl_state *state) {
    static const float leads[] = {-ACTLI_TARGET_LEAD, 0, ACTLI_TARGET_LEAD};
    const float *lead = &leads[1];
    const actl_vec2 at = state->body.position;
    state->target = (actl_vec2){at.x + lead[state->move_x], at.y + lead[state->move_y]};
}

ACTLI_INLINE float actli_pace(const actl_intent *intent) {
    return ACTLI_RARELY(intent->pace > 0) && intent->pace < 1 ? intent->pace : 1;
}

/// Takes what the upper layers added on the last tick out of the body's velocity again.
void actli_remove_overlay(const actli_layer_velocity *overlay, actl_body *body);

ACTLI_INLINE void actli_take_body(const actl_moveset *moveset, actl_controller *controller,
                                  const actl_body *body, bool has_overlay) {
    if (body) {
        controller->state.body = *body;
        const actli_layer_velocity *overlay = actli_overlay(moveset, controller);
        if (has_overlay && ACTLI_RARELY(overlay->added.x != 0 || overlay->added.y != 0)) {
            actli_remove_overlay(overlay, &controller->state.body);
        }
    }
    if (ACTLI_RARELY(!(controller->state.body.size.y > 0))) {
        controller->state.body.size = controller->size;
    }
}

#endif
