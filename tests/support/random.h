// Seeded random numbers for property tests: SplitMix64.
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t random_next(uint64_t *seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
}

/// From 0 to `count` - 1.
static inline int random_below(uint64_t *seed, int count) {
    return (int)(random_next(seed) % (uint64_t)count);
}

static inline bool random_chance(uint64_t *seed, int percent) {
    return random_below(seed, 100) < percent;
}

static inline float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)(random_next(seed) >> 40U) / 16777216.0F;
}

#endif
