// The mover's shortcuts change no result. A failure names its seed.
#include "mover/move.h"
#include "random.h"
#include "scene.h"

enum { WORLDS = 30, TICKS = 500, ROOM = 6 };

static float random_quarters(uint64_t *seed, int low, int high) {
    return (float)(4 * low + random_below(seed, 4 * (high - low) + 1)) / 4;
}

// Mostly the boxes of a tile map, which are what the fast path is for.
static void add_random_shape(scene *s, uint64_t *seed) {
    float x = random_quarters(seed, -ROOM, ROOM);
    float y = random_chance(seed, 50) ? 0 : random_quarters(seed, 0, 4);
    actl_bounds bounds =
        box(x, y, x + 0.25F + random_quarters(seed, 0, 2), y + 0.25F + random_quarters(seed, 0, 2));
    actl_shape_desc desc = {.kind = (actl_shape_kind)random_below(seed, ACTL_SHAPE_WATER + 1),
                            .box = bounds,
                            .material = (uint16_t)random_below(seed, 2),
                            .tag = 1 + (uint64_t)random_below(seed, 6)};
    actl_vec2 corners[] = {bounds.min, bounds.max, {bounds.max.x, bounds.min.y}};
    desc.kind = random_chance(seed, 20) ? ACTL_SHAPE_SOLID : desc.kind;
    if (random_chance(seed, 15)) {
        desc.vertices = corners;
        desc.vertex_count = 3;
    }
    if (random_chance(seed, 10)) {
        desc.travel = (actl_vec2){random_quarters(seed, -2, 2), 1};
        desc.travel_ticks = desc.pause_ticks = 30;
    } else {
        desc.movable = random_chance(seed, 10);
    }
    add_shape(s, desc);
}

static void build_room(scene *s, uint64_t *seed) {
    s->offset = random_chance(seed, 25) ? 2048 : 0;
    s->may_overlap = true;
    add_solid(s, -ROOM - 1, -1, ROOM + 1, 0);
    add_solid(s, -ROOM - 1, 0, -ROOM, 20);
    add_solid(s, ROOM, -1, ROOM + 1, 20);
    for (int i = 0; i < 14; i++) {
        add_random_shape(s, seed);
    }
    if (random_chance(seed, 70)) {
        s->desc = (actl_mover_desc){.step_height = 0.25F,
                                    .corner_correction = 0.25F,
                                    .probe_reach = 0.15F,
                                    .speed_along_slope = random_chance(seed, 20)};
    }
}

static actl_output random_output(const scene *s, uint64_t *seed, float speed) {
    actl_output output = {.velocity = {speed, fmaxf(s->body.velocity.y - 0.5F, -20)},
                          .facing = 1,
                          .slip_corners = random_chance(seed, 5),
                          .drop_through = random_chance(seed, 1)};
    if (random_chance(seed, s->body.on_ground ? 6 : 2)) {
        output.velocity.y = random_chance(seed, 70) ? 12 : random_between(seed, 0, 1);
    }
    return output;
}

static bool same_results(const actl_move_result *a, const actl_move_result *b) {
    bool same = same_bytes(a, b, offsetof(actl_move_result, touches));
    for (size_t i = 0; same && i < a->touch_count; i++) {
        same = a->touches[i].tag == b->touches[i].tag &&
               a->touches[i].entered == b->touches[i].entered;
    }
    return same;
}

Test(shortcuts, the_fast_path_has_the_very_result_of_the_full_move) {
    static const float SPEEDS[] = {0, 0, 0.05F, -0.2F, 1.5F, -1.5F, 8, -8, 8, -8, 22, -22};
    for (uint64_t first = 1; first <= soak_count(WORLDS); first++) {
        uint64_t seed = first;
        scene *s = scene_open(2 * (int)(first % (MOVER_VARIANTS / 2)));
        build_room(s, &seed);
        float speed = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 100 == 0 || s->result.stuck || s->result.crushed) {
                spawn(s, random_quarters(&seed, 1 - ROOM, ROOM - 1), 5);
            }
            speed = random_chance(&seed, 8) ? SPEEDS[random_below(&seed, 12)] : speed;
            const actl_output output = random_output(s, &seed, speed);
            actl_mover mover = s->mover;
            actl_body body;
            actl_move_result result;
            move_with(s, output);
            actli_move_in_full(&mover, s->world, NULL, &s->desc, &output, &body, &result);
            if (!same_bytes(&mover, &s->mover, sizeof mover) ||
                !same_bytes(&body, &s->real_body, sizeof body) ||
                !same_results(&result, &s->result)) {
                cr_assert_fail("%s, seed %u, tick %d", s->name, (unsigned)first, tick);
            }
        }
        scene_next(s, 0);
    }
}

static bool finds(const actl_world *world, actl_bounds bounds, actl_shape_id id) {
    actl_shape shapes[8];
    size_t count = actl_world_gather(world, bounds, shapes, 8);
    return count == 1 && shapes[0].id == id;
}

Test(shortcuts, a_query_of_any_size_finds_a_shape_that_is_in_no_grid_wherever_it_goes) {
    for (int variant = 0; variant < MOVER_VARIANTS; variant += 2) {
        uint64_t seed = 1;
        scene *s = scene_open(variant);
        actl_shape_id slot = actl_world_reserve(s->world, NULL);
        for (uint64_t round = 0; round < soak_count(300); round++) {
            float size = random_chance(&seed, 10) ? 400 : random_between(&seed, 0.1F, 5);
            bool crate = variant > 0 && random_chance(&seed, 50);
            actl_shape_desc desc = {.kind = crate ? ACTL_SHAPE_CRATE : ACTL_SHAPE_SOLID,
                                    .box = box(0, 0, size, size),
                                    .movable = !crate};
            actl_vec2 at = {random_between(&seed, -600, 600), random_between(&seed, -60, 60)};
            CHECK(s, !actl_world_set_shape(s->world, slot, &desc, NULL));
            CHECK(s, !actl_world_set_pose(s->world, slot, &(actl_pose){.offset = at}));
            float reach = random_between(&seed, 0, 4);
            actl_vec2 low = {at.x + 0.01F, at.y + 0.01F};
            actl_vec2 high = {at.x + size - 0.01F, at.y + size - 0.01F};
            CHECK(s, finds(s->world, box(low.x - reach, low.y - reach, low.x, low.y), slot));
            CHECK(s, finds(s->world, box(high.x, high.y, high.x + reach, high.y + reach), slot));
        }
        CHECK(s, !actl_world_remove(s->world, slot));
        CHECK(s, same_bytes(s->world->occupancy, &(actli_occupancy){0}, sizeof(actli_occupancy)));
        scene_next(s, 0);
    }
}
