// 100 actors that find their way about the demo's level, against 100 that steer straight at the
// same goals. Each gets a new goal every four seconds, so that planning is part of the cost.
// Then one walk onto a ledge in a large level, against the same in a small one.
#include <actionctl/navigation.h>
#include <actionctl/runner.h>
#include <actionctl/save.h>
#include <actionctl/stage_brains.h>
#include <actionctl/stage_script.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "random.h"

enum { ACTORS = 100, TICKS = 1200, ERRAND_TICKS = 240 };

static const float farthest_goal = 40; ///< In metres.

typedef struct town {
    actl_level *level;
    const char *moveset;
    bool times_each_tick;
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
        if (self->times_each_tick && way == ACTL_COMMAND_GOTO) {
            bench_lap();
        }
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

/// A new stage, which has built nothing of its graph.
static void renew(void *user) {
    town *self = user;
    actl_error error = {0};
    actl_stage_destroy(self->stage);
    populate(self, self->level, self->moveset);
    bench_require(actl_stage_prepare_routes(self->stage, self->actors[0], NULL, &error) == ACTL_OK,
                  error.message);
}

static town open_town(const char *moveset) {
    actl_error error = {0};
    town self = {.moveset = moveset};
    self.level = actl_level_load(
        &(actl_level_desc){.path = SOURCE_ROOT "/demo/data/levels/demo.tmx"}, &error);
    bench_require(self.level != NULL, error.message);
    find_homes(&self, self.level, moveset);
    return self;
}

static void close_town(town *self) {
    free(self->start);
    actl_stage_destroy(self->stage);
    actl_level_destroy(self->level);
}

/// The mean tick, once the errands have been run and the graph is built.
static void compare_means(const char *name, const char *moveset) {
    if (!bench_wanted(name)) {
        return;
    }
    town self = open_town(moveset);
    renew(&self);
    (void)run_navigating(&self);
    for (int i = 0; i < ACTORS; i++) {
        (void)actl_stage_halt(self.stage, self.actors[i]);
        (void)actl_stage_teleport(self.stage, self.actors[i], self.homes[i]);
    }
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
    close_town(&self);
}

/// The worst tick, with the building of the graph, against the mean tick of those that steer.
static void compare_worst(void) {
    if (!bench_wanted("navigate_worst")) {
        return;
    }
    town self = open_town("hero");
    self.times_each_tick = true;
    bench_compare(&(bench_case){
        .name = "navigate_worst",
        .library = {renew, run_navigating, &self, 1},
        .baseline = {renew, run_steering, &self, TICKS},
        .target = 30,
    });
    close_town(&self);
}

typedef struct scaffold {
    actl_level *level;
    actl_stage *stage;
} scaffold;

/// A floor, and rows of ledges 4 m apart above it. The corner where the walk is made is the same in
/// any size.
static actl_level *make_scaffold(int width, int height) {
    enum { MARKUP_BYTES = 512 };
    char *text = malloc((size_t)(2 * width * height) + MARKUP_BYTES);
    if (!text) {
        return NULL;
    }
    char *at = text;
    at += snprintf(at, MARKUP_BYTES / 2,
                   "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
                   "tileheight='16'><tileset firstgid='1' name='t' tilewidth='16' tileheight='16' "
                   "tilecount='1' columns='1'/><layer name='Ground'><data encoding='csv'>",
                   width, height);
    for (int y = height - 1; y >= 0; y--) {
        for (int x = 0; x < width; x++) {
            *at++ = y == 0 || (y % 4 == 0 && (x + y) % 11 < 6) ? '1' : '0';
            *at++ = ',';
        }
    }
    at--;
    at += snprintf(at, MARKUP_BYTES / 2,
                   "</data></layer><objectgroup><object id='1' type='spawn' x='24' y='%d'><point/>"
                   "</object></objectgroup></map>",
                   16 * (height - 1));
    actl_error error = {0};
    actl_level *level = actl_level_load(
        &(actl_level_desc){.path = "scaffold.tmx", .data = text, .data_size = (size_t)(at - text)},
        &error);
    bench_require(level != NULL, error.message);
    free(text);
    return level;
}

static void load_scaffold(void *user) {
    scaffold *self = user;
    const actl_stage_script_desc scripting = {0};
    const actl_term walk =
        ACTL_CALL("walk_to", ACTL_TEXT("player"), ACTL_NUMBER(8), ACTL_NUMBER(5));
    actl_error error = {0};
    actl_stage_destroy(self->stage);
    self->stage = actl_stage_create(
        &(actl_stage_desc){.level = self->level, .scripting = &scripting}, &error);
    bench_require(self->stage != NULL, error.message);
    bench_require(actl_runner_start(actl_stage_script(self->stage), actl_stage_runner(self->stage),
                                    &walk, &error) != 0,
                  error.message);
}

/// Nothing is prepared, so this includes all that a first route needs.
static uint64_t walk_to_ledge(void *user) {
    const scaffold *self = user;
    const actl_actor player = actl_stage_find(self->stage, "player");
    do {
        (void)actl_stage_step(self->stage);
    } while (actl_runner_scene_at(actl_stage_runner(self->stage), 0) != 0);
    actl_actor_info info = {0};
    (void)actl_stage_actor(self->stage, player, &info);
    bench_require(fabsf(info.body.position.y - 5) < 0.1F, "the walk to the ledge");
    return actl_stage_tick(self->stage);
}

static void compare_first_routes(void) {
    if (!bench_wanted("first_route")) {
        return;
    }
    scaffold sides[] = {{.level = make_scaffold(2048, 256)}, {.level = make_scaffold(200, 30)}};
    bench_compare(&(bench_case){
        .name = "first_route",
        .library = {load_scaffold, walk_to_ledge, &sides[0], 1},
        .baseline = {load_scaffold, walk_to_ledge, &sides[1], 1},
        .target = 2,
        .same_work = true,
    });
    for (size_t i = 0; i < 2; i++) {
        actl_stage_destroy(sides[i].stage);
        actl_level_destroy(sides[i].level);
    }
}

void bench_navigation(void) {
    compare_means("navigate", "hero");
    compare_means("navigate_basic", "basic");
    compare_worst();
    compare_first_routes();
}
