// What the search for free space shares with the search for safe ground.
#ifndef ACTLI_PLACING_H
#define ACTLI_PLACING_H

#include "runtime.h"

enum { ACTLI_SEARCH_DIRECTIONS = 8 };

/// Of two places that are equally near, the one whose direction comes first is taken.
extern const actl_vec2 actli_search_directions[ACTLI_SEARCH_DIRECTIONS];

static inline actl_vec2 actli_point_along(actl_vec2 from, actl_vec2 way, float share) {
    return (actl_vec2){from.x + way.x * share, from.y + way.y * share};
}

/// Where a box stops when it is swept along `way`. One-way platforms stop it too.
actl_vec2 actli_slide_box(const actl_stage *stage, actl_vec2 feet, actl_vec2 size, actl_vec2 way);

/// False for the void behind a level's floor, roof or outer walls, where a body also fits.
bool actli_is_within_level(const actl_stage *stage, actl_vec2 feet);

#endif
