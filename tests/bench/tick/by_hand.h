// The character of the `basic` moveset, as a programmer would write it without the library.
#ifndef TESTS_TICK_BY_HAND_H
#define TESTS_TICK_BY_HAND_H

#include <actionctl/input.h>
#include <actionctl/motion.h>

typedef enum by_hand_action {
    BY_HAND_IDLE,
    BY_HAND_RUN,
    BY_HAND_RISE,
    BY_HAND_FALL,
    BY_HAND_JUMP,
    BY_HAND_DROP,
    BY_HAND_ATTACK,
    BY_HAND_HURT,
} by_hand_action;

/// Start one with `facing` at 1 and the rest zero.
typedef struct by_hand {
    uint16_t held;
    uint8_t action; ///< The by_hand_action of the last step, by which a game would animate it.
    int8_t facing;
    int8_t hit_side; ///< The game sets this to hit the character. The next step takes it.
    int8_t push_side;
    uint8_t coyote_left, buffer_left, attack_left, hurt_left; ///< In ticks.
    bool jumping, let_go;
} by_hand;

/// Decides one tick. It writes only the fields of `out` that this character ever changes.
void by_hand_step(by_hand *self, const actl_intent *intent, const actl_body *body,
                  actl_output *out);

/// What `basic` calls the action of the last step.
const char *by_hand_action_name(const by_hand *self);

#endif
