// The workload of a whole character tick: in corridors 8 tiles high, characters run, turn at walls,
// and jump every 90 ticks if they are on the ground.
#ifndef TESTS_TICK_WORKLOAD_H
#define TESTS_TICK_WORKLOAD_H

#include "bench.h"

#include <actionctl/level.h>
#include <actionctl/world.h>

enum { COLUMNS = 256, CORRIDOR_ROWS = 8, CORRIDORS = 100, CHARACTERS = 1000, TICKS = 270 };

/// The length of the rounds whose ticks are dear: one jump for each character.
enum { FEW_TICKS = 90 };

/// Characters go through the tick in groups, whose inputs and outputs then stay in the cache.
enum { GROUP = 32 };

/// The level as the loader gives it for a Tiled map, with tiles merged into boxes.
actl_level *load_corridors(int corridors);

/// A world with that level's boxes. A `backend` of NULL is the built-in one.
actl_world *create_corridor_world(const actl_backend *backend, int corridors);

/// Where character `index` starts. Its place within a corridor depends on the index alone.
actl_vec2 start_of(int index, int count, int corridors);

static inline int first_heading(int index) {
    return index % 2 ? -1 : 1;
}

static inline bool is_due_to_jump(int tick, int index) {
    return (unsigned)(tick + 7 * index) % 90 == 0;
}

/// A round's checksum: two counts, by which movers of different kinds can be compared.
static inline uint64_t tally(uint32_t jumps, uint32_t turns) {
    return (uint64_t)jumps << 32U | turns;
}

typedef struct characters_desc {
    const char *moveset;
    int count, corridors, ticks;
    actl_world *world; ///< It has the level's shapes, and the characters take it over.
    bool fighting;     ///< Adds sensors to the corridors, and two teams that attack.
} characters_desc;

/// The library: controllers and movers.
bench_side characters_create(const characters_desc *desc);
void characters_destroy(bench_side side);

/// What one of them keeps from tick to tick: its controller, its mover and its body.
int characters_bytes(bench_side side);

#ifdef ACTL_WITH_BOX2D
#include <actionctl/box2d.h>

/// A plain Box2D world with the level's boxes.
b2WorldId create_box2d_corridors(const actl_level *level);

/// A baseline: Box2D's capsule mover, with no controller, for FEW_TICKS.
bench_side capsule_movers(b2WorldId world);
#endif

#endif
