// Rollback in the demo's level: a restore and 8 ticks with a snapshot each, against 8 plain ticks.
#include <actionctl/save.h>
#include <stdlib.h>

#include "bench.h"

#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif

/// A round ends before the player reaches the crates, whose tumbling does not restore exactly.
enum { DEPTH = 8, ROLLBACKS = 80, SETTLING_TICKS = 60 };

typedef struct session {
    actl_stage *stage;
    actl_actor player;
    size_t capacity;
    char *start; ///< Where each round begins.
    char *ring;  ///< DEPTH snapshots.
} session;

static void step(const session *self) {
    const uint32_t tick = actl_stage_tick(self->stage);
    const uint16_t jump = tick % 45 < 20 ? ACTL_BUTTON_JUMP : 0;
    const uint16_t attack = tick % 70 < 2 ? ACTL_BUTTON_ATTACK : 0;
    const actl_intent intent = {.held = (uint16_t)(ACTL_BUTTON_RIGHT | jump | attack)};
    (void)actl_stage_set_intent(self->stage, self->player, &intent);
    (void)actl_stage_step(self->stage);
}

static void reset(void *user) {
    const session *self = user;
    bench_require(actl_stage_restore(self->stage, self->start, self->capacity) == ACTL_OK,
                  "restoring the start");
    (void)actl_stage_snapshot(self->stage, self->ring + (DEPTH - 1) * self->capacity,
                              self->capacity);
}

static uint64_t run_plain(void *user) {
    const session *self = user;
    for (int tick = 0; tick < ROLLBACKS * DEPTH; tick++) {
        step(self);
    }
    return actl_stage_hash(self->stage);
}

/// Each restore is of the last snapshot, so that both sides run the very same ticks.
static uint64_t run_rollbacks(void *user) {
    const session *self = user;
    for (int rollback = 0; rollback < ROLLBACKS; rollback++) {
        (void)actl_stage_restore(self->stage, self->ring + (DEPTH - 1) * self->capacity,
                                 self->capacity);
        for (size_t tick = 0; tick < DEPTH; tick++) {
            step(self);
            (void)actl_stage_snapshot(self->stage, self->ring + tick * self->capacity,
                                      self->capacity);
        }
    }
    return actl_stage_hash(self->stage);
}

static void compare(const char *name, const actl_backend *physics) {
    if (!bench_wanted(name)) {
        return;
    }
    actl_error error = {0};
    const actl_level_desc map = {.path = SOURCE_ROOT "/demo/data/levels/demo.tmx"};
    actl_level *level = actl_level_load(&map, &error);
    bench_require(level != NULL, error.message);
    session self = {
        .stage = actl_stage_create(&(actl_stage_desc){.level = level, .physics = physics}, &error),
    };
    bench_require(self.stage != NULL, error.message);
    self.player = actl_stage_find(self.stage, "player");
    self.capacity = actl_stage_snapshot_capacity(self.stage);
    self.start = malloc(self.capacity);
    self.ring = calloc(DEPTH, self.capacity);
    bench_require(self.start != NULL && self.ring != NULL, "memory for snapshots");
    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        (void)actl_stage_command(self.stage, self.player,
                                 &(actl_command){.type = ACTL_COMMAND_SKIP});
        (void)actl_stage_step(self.stage);
    }
    (void)actl_stage_snapshot(self.stage, self.start, self.capacity);
    bench_compare(&(bench_case){
        .name = name,
        .library = {reset, run_rollbacks, &self, ROLLBACKS},
        .baseline = {reset, run_plain, &self, ROLLBACKS},
        .target = 2,
        .same_work = true,
    });
    free(self.start);
    free(self.ring);
    actl_stage_destroy(self.stage);
    actl_level_destroy(level);
}

void bench_rollback(void) {
    // The built-in world has the cheaper tick, and so the harder ratio.
    compare("rollback", NULL);
#if ACTL_WITH_BOX2D
    compare("rollback_box2d", actl_box2d_backend());
#endif
}
