// Ten actions decide for many actors, each with its own seeded trace.
#ifndef TESTS_DECIDE_WORKLOAD_H
#define TESTS_DECIDE_WORKLOAD_H

#include "bench.h"

enum { ACTORS = 10000, TICKS = 300 };

/// From the lowest priority to the highest.
typedef enum action_id {
    IDLE,
    RUN,
    CROUCH,
    FALL,
    RISE,
    WALL_SLIDE,
    JUMP,
    ATTACK,
    DASH,
    HURT,
    ACTION_COUNT,
} action_id;

enum { JUMP_TICKS = 12, ATTACK_TICKS = 18, DASH_TICKS = 10 };

/// Bits of one tick of a trace: the facts, then the requests.
enum {
    IS_GROUNDED = 1,
    IS_MOVING = 2,
    IS_DOWN = 4,
    IS_RISING = 8,
    IS_AT_WALL = 16,
    IS_HURT = 32,
    WANTS_JUMP = 64,
    WANTS_ATTACK = 128,
    WANTS_DASH = 256,
};

enum { ENTER = 1, UPDATE, EXIT };

typedef struct workload {
    uint16_t trace[TICKS][ACTORS];
    uint32_t checksums[ACTORS];
} workload;

static inline void fold(uint32_t *checksum, uint32_t action, uint32_t callback) {
    *checksum = *checksum * 31U + action * 4U + callback;
}

static inline uint64_t total_checksum(const workload *load) {
    uint64_t total = 0;
    for (int i = 0; i < ACTORS; i++) {
        total = total * 1000003U + load->checksums[i];
    }
    return total;
}

bench_side hand_written_side(workload *load);

#endif
