// A whole stage tick with a crowd of heroes in the demo's level, with its sensors and combat: the
// cost of an actor at 10,000 against 1,000, and on two threads against one.
#include <actionctl/save.h>

#include "bench.h"
#include "workers.h"

enum { MANY = 10000, FEW = 1000, SETTLING_TICKS = 20, TICKS = 20 };

typedef struct session {
    actl_stage *stage;
    workers team;
    void *start;
    size_t size;
} session;

static void step(const session *self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        (void)actl_stage_step(self->stage);
    }
}

static void reset(void *user) {
    const session *self = user;
    bench_require(actl_stage_restore(self->stage, self->start, self->size) == ACTL_OK,
                  "restoring the start");
}

static uint64_t run(void *user) {
    const session *self = user;
    uint64_t events = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        step(self, 1);
        events = events * 31 + actl_stage_events(self->stage)->count;
    }
    return events;
}

static bench_side open_session(session *self, const actl_level *level, uint32_t crowd,
                               int threads) {
    const actl_stage_desc desc = {
        .level = level,
        .crowd = crowd,
        .run_jobs = threads > 1 ? run_on_workers : NULL,
        .user = &self->team,
    };
    actl_error error = {0};
    self->team.count = threads;
    self->stage = actl_stage_create(&desc, &error);
    bench_require(self->stage != NULL, error.message);
    step(self, SETTLING_TICKS);
    self->size = actl_stage_snapshot(self->stage, NULL, 0);
    self->start = malloc(self->size);
    bench_require(self->start != NULL, "memory for a snapshot");
    (void)actl_stage_snapshot(self->stage, self->start, self->size);
    return (bench_side){reset, run, self, (double)crowd * TICKS};
}

static void compare(const char *name, int threads, uint32_t baseline_crowd, double target) {
    if (!bench_wanted(name)) {
        return;
    }
    actl_error error = {0};
    const actl_level_desc map = {.path = SOURCE_ROOT "/demo/data/levels/demo.tmx",
                                 .single_room = true};
    actl_level *level = actl_level_load(&map, &error);
    bench_require(level != NULL, error.message);
    session sides[2] = {0};
    bench_case comparison = {
        .name = name,
        .library = open_session(&sides[0], level, MANY, threads),
        .baseline = open_session(&sides[1], level, baseline_crowd, 1),
        .target = target,
        .same_work = baseline_crowd == MANY,
        .wall_clock = threads > 1,
    };
    comparison.bytes = (int)(sides[0].size / MANY);
    bench_compare(&comparison);
    for (int i = 0; i < 2; i++) {
        free(sides[i].start);
        actl_stage_destroy(sides[i].stage);
    }
    actl_level_destroy(level);
}

void bench_crowd(void) {
    compare("scale_crowd", 1, FEW, 1.5);
    compare("stage_threads", 2, MANY, 0);
}
