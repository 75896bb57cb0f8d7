// Small tile levels that put two features side by side, in a closed room about x = 0.
#ifndef TESTS_PAIR_LEVEL_H
#define TESTS_PAIR_LEVEL_H

#include <actionctl/level.h>

enum { PAIR_FEATURES = 15, PAIR_COLUMNS = 14, PAIR_ROWS = 12 };

typedef struct pair_level {
    char cells[PAIR_ROWS][PAIR_COLUMNS + 1]; ///< From the top, each row ending in '\n'.
    char end;                                ///< Zero, so that the cells print as one text.
    float flood;                             ///< The height of water all over, or 0.
    float belt_speed, spring_speed;
    int travel_ticks;
    bool has_platform;
} pair_level;

/// The seed picks which way each feature faces, whether it is raised, and the speeds.
pair_level pair_level_make(int first, int second, uint64_t *seed);

/// With `mirrored`, every x is negated exactly.
actl_level *pair_level_load(const pair_level *level, bool mirrored);

#endif
