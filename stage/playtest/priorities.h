// Which targets the explorer goes to next.
#ifndef ACTLI_PLAYTEST_PRIORITIES_H
#define ACTLI_PLAYTEST_PRIORITIES_H

#include "explorer.h"

enum {
    MAX_VISITS = 8,   ///< To a sensor or a prompt, in one playthrough.
    MAX_FAILURES = 3, ///< To get to one target, likewise.
};

/// How much a target is wanted. Among the most wanted, it goes to the nearest.
typedef enum priority {
    UNWANTED,
    LATE_FIGHT,
    KNOWN_ROOM,
    REPEAT,
    FIGHT,
    BREAK_IN,
    LAST_GOAL,
    NEW_ROOM,
    FRESH,
    AVOIDED,
    DESTINATION,
    PRIORITY_COUNT,
} priority;

static inline bool is_destination(const explorer *self, const target *candidate) {
    return self->objective->is_destination(self, candidate);
}

static inline bool is_postponed(const explorer *self, const target *candidate) {
    return candidate - self->targets.items + 1 == self->postponed;
}

/// Marks the most wanted targets, and returns their priority. With `fights_first`, it fights before
/// it goes back to a room that it knows.
priority actli_explorer_choose(explorer *self, bool fights_first);

#endif
