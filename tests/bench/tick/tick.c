// A whole character tick against two baselines, and how its cost grows.
#include "workload.h"

#include <stdlib.h>

enum { MAX_BYTES = 512, SCALE = 10, SAME_WORK_PERCENT = 5 };

static actl_world *create_world(const actl_backend *backend, int corridors) {
    actl_world *world = actl_world_create(&(actl_world_desc){.backend = backend}, NULL);
    actl_level *level = load_corridors(corridors);
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(level, i)) != NULL; i++) {
        const actl_shape_desc desc = {.box = {shape->min, shape->max}};
        bench_require(shape->is_box && actl_world_add(world, &desc, NULL), "a box of the level");
    }
    actl_level_destroy(level);
    return world;
}

// What is zero in `desc` is as in the plain workload.
static bench_side characters(characters_desc desc) {
    desc.moveset = desc.moveset ? desc.moveset : "basic";
    desc.count = desc.count ? desc.count : CHARACTERS;
    desc.corridors = desc.corridors ? desc.corridors : CORRIDORS;
    desc.world = desc.world ? desc.world : create_world(NULL, desc.corridors);
    return characters_create(&desc);
}

static bool are_close(uint32_t a, uint32_t b) {
    return a > 0 && llabs((long long)a - b) * 100 <= (long long)a * SAME_WORK_PERCENT;
}

// Movers of different kinds part ways at a corner, so their checksums cannot be equal. They must
// jump and turn about as often.
static void compare_with_mover(const char *name, bench_side library, bench_side baseline,
                               double target) {
    library.reset(library.user);
    baseline.reset(baseline.user);
    const uint64_t ours = library.run(library.user);
    const uint64_t theirs = baseline.run(baseline.user);
    const int bytes = characters_bytes(library);
    if (target > 0) {
        bench_require(are_close((uint32_t)(ours >> 32U), (uint32_t)(theirs >> 32U)) &&
                          are_close((uint32_t)ours, (uint32_t)theirs),
                      "the two sides jumped and turned about as often");
        bench_require(bytes <= MAX_BYTES, "an actor takes at most 512 bytes");
    }
    bench_compare(&(bench_case){name, library, baseline, target, .bytes = bytes});
    characters_destroy(library);
}

static void compare_scales(const char *name, characters_desc large, double target) {
    if (bench_wanted(name)) {
        const bench_case comparison = {name, characters(large),
                                       characters((characters_desc){.fighting = large.fighting}),
                                       .target = target};
        bench_compare(&comparison);
        characters_destroy(comparison.library);
        characters_destroy(comparison.baseline);
    }
}

#ifdef ACTL_WITH_BOX2D
static void compare_on_box2d(const char *name, bool attached) {
    if (bench_wanted(name)) {
        actl_level *level = load_corridors(CORRIDORS);
        const b2WorldId plain = create_box2d_corridors(level);
        actl_level_destroy(level);
        actl_world *world = attached ? actl_box2d_attach(&(actl_box2d_desc){.world = plain}, NULL)
                                     : create_world(actl_box2d_backend(), CORRIDORS);
        compare_with_mover(name, characters((characters_desc){.world = world}),
                           capsule_movers(plain), 0.5);
        b2DestroyWorld(plain);
    }
}
#else
static void compare_on_box2d(const char *name, bool attached) {
    (void)attached;
    bench_skip(name, "this build has no Box2D");
}
#endif

void bench_tick(void) {
    if (bench_wanted("tick_builtin")) {
        compare_with_mover("tick_builtin", characters((characters_desc){0}), tile_movers(), 6);
    }
    if (bench_wanted("tick_hero")) {
        compare_with_mover("tick_hero", characters((characters_desc){.moveset = "hero"}),
                           tile_movers(), 0);
    }
    compare_on_box2d("tick_box2d", false);
    compare_on_box2d("tick_attached", true);
    compare_scales("scale_actors", (characters_desc){.count = SCALE * CHARACTERS}, 1.5);
    compare_scales("scale_fight", (characters_desc){.count = SCALE * CHARACTERS, .fighting = true},
                   1.5);
    compare_scales("scale_level", (characters_desc){.corridors = SCALE * CORRIDORS}, 1.2);
}
