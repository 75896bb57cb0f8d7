// While the fact `upside_down` holds, actions and conditions see the mirror image of the input, and
// what they write is mirrored back. So every move works upside down as it is.
#ifndef ACTLI_CONTROLLER_MIRROR_H
#define ACTLI_CONTROLLER_MIRROR_H

#include "controller/tick.h"

/// Whether it is upside down by these facts: those of the last step, or the plain ones to come.
static inline bool actli_is_upside_down(const actl_moveset *moveset, const uint64_t *facts) {
    return moveset->upside_down_bit != ACTLI_NONE && actli_bit(facts, moveset->upside_down_bit);
}

/// An input as the character sees it.
typedef struct actli_mirrored_input {
    actl_input input;
    actl_intent intent;
    actl_body body;
} actli_mirrored_input;

/// For a controller that is or was upside down: turns it over if the fact has changed, and gives
/// the tick's input in `mirrored`. A frozen one does not turn.
void actli_mirror_input(const actli_tick *tick, actli_mirrored_input *mirrored);

/// The same for a settled controller that is upside down, given both an intent and a body. It
/// changes nothing in the controller.
void actli_mirror_settled_input(const actli_tick *tick, actli_mirrored_input *mirrored);

/// Brings an upside-down character's output to the world's frame.
void actli_mirror_output(const actl_state *state, actl_output *out);

#endif
