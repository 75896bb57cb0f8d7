// 100 actors that find their way about the demo's level, against 100 that steer straight at the
// same goals. Each gets a new goal every four seconds, so that planning is part of the cost.
#include <actionctl/navigation.h>
#include <actionctl/save.h>
#include <actionctl/stage_brains.h>
#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "random.h"

enum { ACTORS = 100, TICKS = 1200, ERRAND_TICKS = 240 };

static const float farthest_goal = 40; ///< In metres.

typedef struct town {
    actl_stage *stage;
    actl_actor actors[ACTORS];
    actl_vec2 homes[ACTORS]; ///< Places to stand, all over the level. They are also the goals.
    void *start;
    size_t start_size;
} town;

static void reset(void *user) {
    const town *self = user;
    bench_require(actl_stage_restore(self->stage, self->start, self->start_size) == ACTL_OK,
                  "restoring the start");
}

static actl_vec2 choose_goal(const town *self, int actor, uint64_t *seed) {
    for (;;) {
        const actl_vec2 goal = self->homes[random_below(seed, ACTORS)];
        if (fabsf(goal.x - self->homes[actor].x) <= farthest_goal) {
            return goal;
        }
    }
}

static uint64_t run(const town *self, actl_command_type way) {
    uint64_t seed = 1;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < ACTORS; i++) {
            if (tick == 0 || (tick + 7 * i) % ERRAND_TICKS == 0) {
                const actl_command line = {.type = way, .point = choose_goal(self, i, &seed)};
                (void)actl_stage_command(self->stage, self->actors[i], &line);
            }
        }
        (void)actl_stage_step(self->stage);
    }
    return actl_stage_hash(self->stage);
}

static uint64_t run_navigating(void *user) {
    return run(user, ACTL_COMMAND_GOTO);
}

static uint64_t run_steering(void *user) {
    return run(user, ACTL_COMMAND_TARGET);
}

/// A crowd is spread over the level's ground, so its homes are places to stand.
static void find_homes(town *self, const actl_level *level, const char *moveset) {
    actl_error error = {0};
    actl_stage *stage = actl_stage_create(
        &(actl_stage_desc){.level = level,
                           .moveset_name = moveset,
                           .crowd = ACTORS,
                           .brains = &(actl_stage_brain_desc){.lazy_routes = true}},
        &error);
    bench_require(stage != NULL, error.message);
    int count = 0;
    for (actl_actor actor = 0; (actor = actl_stage_next(stage, actor)) != 0;) {
        actl_actor_info info;
        if (actl_stage_actor(stage, actor, &info) == ACTL_OK && info.in_crowd) {
            self->homes[count++] = info.home;
        }
    }
    actl_stage_destroy(stage);
}

/// The level's own cast is taken out, as it would cost both sides the same.
static void populate(town *self, const actl_level *level, const char *moveset) {
    actl_error error = {0};
    self->stage = actl_stage_create(
        &(actl_stage_desc){.level = level,
                           .moveset_name = moveset,
                           .spare_actors = ACTORS,
                           .brains = &(actl_stage_brain_desc){.lazy_routes = true}},
        &error);
    bench_require(self->stage != NULL, error.message);
    for (actl_actor actor; (actor = actl_stage_next(self->stage, 0)) != 0;) {
        (void)actl_stage_remove(self->stage, actor);
    }
    for (int i = 0; i < ACTORS; i++) {
        self->actors[i] =
            actl_stage_spawn(self->stage, &(actl_actor_desc){.position = self->homes[i]}, &error);
        bench_require(self->actors[i] != 0, error.message);
    }
}

static void compare(const char *name, const char *moveset) {
    if (!bench_wanted(name)) {
        return;
    }
    actl_error error = {0};
    actl_level *level = actl_level_load(
        &(actl_level_desc){.path = SOURCE_ROOT "/demo/data/levels/demo.tmx"}, &error);
    bench_require(level != NULL, error.message);
    town self = {0};
    find_homes(&self, level, moveset);
    populate(&self, level, moveset);
    bench_require(actl_stage_prepare_routes(self.stage, self.actors[0], NULL, &error) == ACTL_OK,
                  error.message);
    self.start_size = actl_stage_snapshot(self.stage, NULL, 0);
    self.start = malloc(self.start_size);
    bench_require(self.start != NULL, "memory for a snapshot");
    (void)actl_stage_snapshot(self.stage, self.start, self.start_size);
    bench_compare(&(bench_case){
        .name = name,
        .library = {reset, run_navigating, &self, ACTORS * TICKS},
        .baseline = {reset, run_steering, &self, ACTORS * TICKS},
        .target = 5,
    });
    free(self.start);
    actl_stage_destroy(self.stage);
    actl_level_destroy(level);
}

void bench_navigation(void) {
    compare("navigate", "hero");
    compare("navigate_basic", "basic");
}
