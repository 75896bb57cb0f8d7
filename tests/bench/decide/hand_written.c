// The baseline: an if-chain picks the state, and switches run the inlined callbacks.
#include "workload.h"

#include <string.h>

typedef struct machine {
    uint8_t state, ticks_left;
} machine;

static machine machines[ACTORS];

#define CASE(action, callback)                                                                     \
    case action:                                                                                   \
        fold(checksum, action, callback);                                                          \
        break;

static inline void call(uint32_t *checksum, uint8_t state, uint32_t callback) {
    switch (state) {
        CASE(IDLE, callback)
        CASE(RUN, callback)
        CASE(CROUCH, callback)
        CASE(FALL, callback)
        CASE(RISE, callback)
        CASE(WALL_SLIDE, callback)
        CASE(JUMP, callback)
        CASE(ATTACK, callback)
        CASE(DASH, callback)
        CASE(HURT, callback)
    default:
        break;
    }
}

static inline uint8_t choose(uint32_t facts, uint8_t busy_with) {
    if (facts & IS_HURT) {
        return HURT;
    }
    if (busy_with == DASH || (facts & (WANTS_DASH | IS_DOWN)) == WANTS_DASH) {
        return DASH;
    }
    if (busy_with == ATTACK || (facts & (WANTS_ATTACK | IS_AT_WALL)) == WANTS_ATTACK) {
        return ATTACK;
    }
    if (busy_with == JUMP || ((facts & WANTS_JUMP) && (facts & IS_GROUNDED))) {
        return JUMP;
    }
    if (!(facts & IS_GROUNDED)) {
        if (facts & IS_RISING) {
            return RISE;
        }
        return facts & IS_AT_WALL ? WALL_SLIDE : FALL;
    }
    if (facts & IS_DOWN) {
        return CROUCH;
    }
    return facts & IS_MOVING ? RUN : IDLE;
}

static inline void step(machine *actor, uint32_t facts, uint32_t *checksum) {
    static const uint8_t lengths[ACTION_COUNT] = {
        [JUMP] = JUMP_TICKS, [ATTACK] = ATTACK_TICKS, [DASH] = DASH_TICKS};
    const bool finished = actor->ticks_left && --actor->ticks_left == 0;
    const uint8_t next = choose(facts, actor->ticks_left ? actor->state : IDLE);
    if (next != actor->state || finished) {
        call(checksum, actor->state, EXIT);
        *actor = (machine){next, lengths[next]};
        call(checksum, next, ENTER);
    }
    call(checksum, next, UPDATE);
}

static void reset(void *user) {
    memset(((workload *)user)->checksums, 0, sizeof((workload *)user)->checksums);
    for (int i = 0; i < ACTORS; i++) {
        machines[i] = (machine){.state = ACTION_COUNT};
    }
}

static uint64_t run(void *user) {
    workload *load = user;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < ACTORS; i++) {
            step(&machines[i], load->trace[tick][i], &load->checksums[i]);
        }
    }
    return total_checksum(load);
}

bench_side hand_written_side(workload *load) {
    return (bench_side){reset, run, load, (double)ACTORS * TICKS};
}
