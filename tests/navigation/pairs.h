// Pairs of places that random play has shown to be connected, and whether `goto` joins them.
#ifndef TESTS_NAVIGATION_PAIRS_H
#define TESTS_NAVIGATION_PAIRS_H

#include <actionctl/navigation.h>

typedef struct place_pair {
    actl_vec2 from, to;
} place_pair;

/// Mashes the player's buttons for up to 20 seconds at a time, from places that earlier rounds came
/// to. A pair is a round's start, and the last firm ground that it stood on before it died, pushed
/// a crate or ended. Returns how many it found, and leaves the stage as it was.
size_t find_pairs(actl_stage *stage, uint64_t seed, place_pair *pairs, size_t count);

typedef struct journey {
    actl_route_status status;
    actl_vec2 end;
    uint32_t ticks;
    uint32_t first_wait; ///< The ticks before its first plan was ready.
    int deaths;
    bool arrived; ///< It says so, it is within 0.3 m, and it never died.
} journey;

/// Sends the player from one place to the other, and leaves the stage as it was.
journey travel(actl_stage *stage, place_pair pair);

#endif
