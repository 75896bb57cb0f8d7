// A whole character tick: the hero's against `basic`'s, on Box2D against Box2D's own mover, and how
// its cost grows.
#include "workload.h"

#include <stdlib.h>

enum { MAX_BYTES = 512, SCALE = 10, SAME_WORK_PERCENT = 5 };

// What is zero in `desc` is as in the plain workload.
static bench_side characters(characters_desc desc) {
    desc.moveset = desc.moveset ? desc.moveset : "basic";
    desc.count = desc.count ? desc.count : CHARACTERS;
    desc.corridors = desc.corridors ? desc.corridors : CORRIDORS;
    desc.ticks = desc.ticks ? desc.ticks : TICKS;
    desc.world = desc.world ? desc.world : create_corridor_world(NULL, desc.corridors);
    return characters_create(&desc);
}

/// No target: the hero has several times the actions, and runs and jumps by other numbers.
static void compare_movesets(void) {
    if (bench_wanted("tick_hero")) {
        const bench_side hero = characters((characters_desc){.moveset = "hero"});
        const bench_side basic = characters((characters_desc){0});
        bench_require(characters_bytes(basic) <= MAX_BYTES, "an actor takes at most 512 bytes");
        bench_compare(&(bench_case){"tick_hero", hero, basic, .bytes = characters_bytes(hero)});
        characters_destroy(hero);
        characters_destroy(basic);
    }
}

static void compare_scales(const char *name, characters_desc large, double target) {
    if (bench_wanted(name)) {
        const characters_desc usual = {.ticks = large.ticks, .fighting = large.fighting};
        const bench_case comparison = {name, characters(large), characters(usual),
                                       .target = target};
        bench_compare(&comparison);
        characters_destroy(comparison.library);
        characters_destroy(comparison.baseline);
    }
}

#ifdef ACTL_WITH_BOX2D
static bool are_close(uint32_t a, uint32_t b) {
    return a > 0 && llabs((long long)a - b) * 100 <= (long long)a * SAME_WORK_PERCENT;
}

// Movers of different kinds part ways at a corner, so their checksums cannot be equal. They must
// jump and turn about as often.
static bool tallies_are_close(uint64_t ours, uint64_t theirs) {
    return are_close((uint32_t)(ours >> 32U), (uint32_t)(theirs >> 32U)) &&
           are_close((uint32_t)ours, (uint32_t)theirs);
}

static void compare_on_box2d(const char *name, bool attached) {
    if (bench_wanted(name)) {
        actl_level *level = load_corridors(CORRIDORS);
        const b2WorldId plain = create_box2d_corridors(level);
        actl_level_destroy(level);
        actl_world *world = attached ? actl_box2d_attach(&(actl_box2d_desc){.world = plain}, NULL)
                                     : create_corridor_world(actl_box2d_backend(), CORRIDORS);
        const bench_side ours = characters((characters_desc){.ticks = FEW_TICKS, .world = world});
        bench_compare(&(bench_case){name, ours, capsule_movers(plain),
                                    .target = attached ? 0 : 0.25, .bytes = characters_bytes(ours),
                                    .similar_work = tallies_are_close});
        characters_destroy(ours);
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
    compare_movesets();
    compare_on_box2d("tick_box2d", false);
    compare_on_box2d("tick_attached", true);
    characters_desc many = {.count = SCALE * CHARACTERS, .ticks = FEW_TICKS};
    compare_scales("scale_actors", many, 1.5);
    // Neighbours in a corridor take two seconds to meet.
    many.ticks = 2 * FEW_TICKS;
    many.fighting = true;
    compare_scales("scale_fight", many, 1.5);
    compare_scales("scale_level", (characters_desc){.corridors = SCALE * CORRIDORS}, 1.2);
}
