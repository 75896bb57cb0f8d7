// The character of the `basic` moveset, as a programmer would write it without the library.
#ifndef TESTS_TICK_BY_HAND_H
#define TESTS_TICK_BY_HAND_H

#include <actionctl/input.h>
#include <actionctl/motion.h>

/// Start one with `facing` at 1 and the rest zero.
typedef struct by_hand {
    uint16_t held;
    int8_t facing;
    int8_t hit_side; ///< The game sets this to hit the character. The next step takes it.
    int8_t push_side;
    uint8_t coyote_left, buffer_left, attack_left, hurt_left; ///< In ticks.
    bool jumping, let_go;
} by_hand;

/// Decides one tick. It writes only the fields of `out` that this character ever changes.
void by_hand_step(by_hand *self, const actl_intent *intent, const actl_body *body,
                  actl_output *out);

#endif
