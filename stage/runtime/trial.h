// Trial steps for navigation: an actor alone in a world, moved by the code that moves real ones.
#ifndef ACTLI_TRIAL_H
#define ACTLI_TRIAL_H

#include "runtime/system.h"

/// What an actor's body remembers.
typedef struct actli_motion {
    actl_mover mover;
    actl_body body;
    uint32_t spring; ///< The tag of the spring that it is inside, or 0.
    uint32_t stuck;  ///< 1 if its last move said so.
} actli_motion;

/// Plain data of actli_trial_size bytes, aligned to 8.
typedef struct actli_trial {
    actli_motion motion;
    uint32_t tick; ///< The next to run. Platforms are where they are on the trial's own tick.
    uint32_t kind;
    uint64_t controller[]; ///< An actl_controller.
} actli_trial;

enum {
    ACTLI_TRIAL_DIED = 1, ///< By a hazard, a crush or a fall.
    ACTLI_TRIAL_STUCK = 2,
    ACTLI_TRIAL_GOAL = 4,
};

size_t actli_trial_size(const actl_stage *stage, uint16_t kind);

/// Copies a live actor, between ticks or in `think`.
void actli_trial_copy(const actl_stage *stage, uint32_t slot, actli_trial *trial);

/// Makes a fresh actor. False if `feet` is out of range.
bool actli_trial_place(const actl_stage *stage, const actl_world *world, uint16_t kind,
                       actl_vec2 feet, uint32_t tick, actli_trial *trial);

/// Runs one tick, and returns ACTLI_TRIAL_ bits. `world` is the stage's, or one from below.
unsigned actli_trial_step(const actl_stage *stage, const actl_world *world, actli_trial *trial,
                          const actl_intent *intent);

/// A new built-in world of the level as it is before tick 0, for the caller to destroy. Its shapes
/// have the ids of the stage's own. A shape's tag is 1 more than the index of its level shape, or
/// of its object's first with that role.
actl_world *actli_trial_world(actl_stage *stage, actl_error *error);

const actl_mover_desc *actli_stage_kind_mover(const actl_stage *stage, uint16_t kind);

/// What an actor was last told to want, before any part overrode it.
const actl_intent *actli_stage_wish(const actl_stage *stage, uint32_t slot);

#endif
