// A world's shapes and queries, its memory, and what it refuses.
#include "counting_allocator.h"
#include "random.h"
#include "scene.h"

#ifdef ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#define EACH_BACKEND(b)                                                                            \
    for (const actl_backend *(b) = actl_builtin_backend(); (b);                                    \
         (b) = (b) == actl_box2d_backend() ? NULL : actl_box2d_backend())
#else
#define EACH_BACKEND(b) for (const actl_backend *(b) = actl_builtin_backend(); (b); (b) = NULL)
#endif

static const actl_output FALLING = {.velocity = {0, -6}};

static actl_bounds random_box(uint64_t *seed, float largest) {
    float x = floorf(random_between(seed, -80, 80)) / 2;
    float y = floorf(random_between(seed, -80, 80)) / 2;
    return box(x, y, x + floorf(random_between(seed, 1, 2 * largest)) / 2,
               y + floorf(random_between(seed, 1, 2 * largest)) / 2);
}

Test(world, a_query_finds_each_touching_shape_once_as_shapes_come_and_go) {
    enum { COUNT = 200 };
    static const float LARGEST[] = {1, 1, 3, 20, 3000};
    static actl_shape found[COUNT];
    EACH_BACKEND(backend) {
        actl_world *world = actl_world_create(&(actl_world_desc){.backend = backend}, NULL);
        actl_shape_id ids[COUNT] = {0};
        actl_bounds boxes[COUNT] = {0};
        uint64_t seed = 1;
        for (int round = 0; round < 600; round++) {
            int at = random_below(&seed, COUNT);
            actl_world_remove(world, ids[at]);
            boxes[at] = random_box(&seed, LARGEST[random_below(&seed, 5)]);
            actl_shape_desc desc = {.box = boxes[at], .tag = (uint64_t)at + 1};
            ids[at] = random_chance(&seed, 80) ? actl_world_add(world, &desc, NULL) : 0;

            actl_bounds query = random_box(&seed, LARGEST[random_below(&seed, 5)]);
            int seen[COUNT] = {0};
            for (size_t i = actl_world_gather(world, query, found, COUNT); i > 0; i--) {
                seen[found[i - 1].tag - 1]++;
            }
            int wrong = 0;
            for (int i = 0; i < COUNT; i++) {
                wrong +=
                    seen[i] !=
                    (ids[i] && boxes[i].min.x <= query.max.x && query.min.x <= boxes[i].max.x &&
                     boxes[i].min.y <= query.max.y && query.min.y <= boxes[i].max.y);
            }
            cr_assert_eq(wrong, 0, "round %d on %s", round, actl_backend_name(backend));
        }
        actl_world_destroy(world);
    }
}

Test(world, a_cast_finds_solids_and_oneways_from_above) {
    EACH_SCENE(s) {
        add_floor(s);
        add_oneway(s, -1, 1, 2);
        actl_vec2 point = {0, 0};
        actl_cast cast;
        CHECK(s,
              actl_world_cast(s->world, (actl_vec2){0, 4}, point, (actl_vec2){0, -8}, true, &cast));
        CHECK(s, near(cast.fraction, 0.25) && cast.normal.y == 1 && cast.kind == ACTL_SHAPE_ONEWAY);
        CHECK(s, actl_world_cast(s->world, (actl_vec2){0, 4}, point, (actl_vec2){0, -8}, false,
                                 &cast));
        CHECK(s, near(cast.fraction, 0.5));
        CHECK(s, !actl_world_cast(s->world, point, point, (actl_vec2){0, 8}, true, NULL));
        CHECK(s, actl_world_fits(s->world, point, (actl_vec2){1, 3}));
        CHECK(s, !actl_world_fits(s->world, (actl_vec2){0, -0.01F}, (actl_vec2){1, 3}));
    }
}

// A game's tile map: every tile below y = 0, and a wall at x = 3.
static size_t gather_tiles(actl_bounds bounds, actl_shape *shapes, size_t capacity, void *user) {
    size_t count = 0;
    ++*(int *)user;
    for (int y = (int)floorf(bounds.min.y); y <= (int)floorf(bounds.max.y); y++) {
        for (int x = (int)floorf(bounds.min.x); x <= (int)floorf(bounds.max.x); x++) {
            if ((y < 0 || x == 3) && count++ < capacity) {
                shapes[count - 1] =
                    (actl_shape){.id = UINT64_C(1) << 63U | (uint64_t)((y + 100) * 1000 + x + 100),
                                 .bounds = box((float)x, (float)y, (float)x + 1, (float)y + 1)};
            }
        }
    }
    return count;
}

Test(world, a_game_can_supply_its_own_tiles) {
    int calls = 0;
    actl_world *world =
        actl_world_create(&(actl_world_desc){.gather = gather_tiles, .user = &calls}, NULL);
    actl_mover mover = {0};
    actl_body body;
    actl_mover_place(&mover, world, NULL, (actl_vec2){0, 1}, &body);
    for (int tick = 0; tick < 60; tick++) {
        actl_move(&mover, world, NULL, &(actl_output){.velocity = {6, -6}}, &body, NULL);
    }
    cr_assert(calls > 0 && near(body.position.x, 2.7) && body.position.y == 0);
    cr_assert(body.on_ground && body.on_wall == 1);
    actl_world_destroy(world);
}

Test(world, faulty_shapes_are_refused_with_the_cause) {
    static const actl_vec2 DART[] = {{0, 0}, {4, 0}, {1, 1}, {0, 4}};
    static const struct {
        actl_shape_desc desc;
        const char *words;
    } CASES[] = {
        {{.box = {{1, 0}, {0, 1}}}, "min below its max"},
        {{.box = {{NAN, 0}, {1, 1}}}, "of the origin"},
        {{.vertices = DART, .vertex_count = 4}, "concave at vertex 2"},
        {{.vertices = DART, .vertex_count = 1}, "from 2 to 8 vertices"},
        {{.vertex_count = 3}, "from 2 to 8 vertices"},
        {{.travel = {1, 0}}, "1 tick or more"},
        {{.travel = {1, 0}, .travel_ticks = 5, .movable = true}, "only one"},
        {{.kind = (actl_shape_kind)99}, "kind"},
        {{.surface_speed = INFINITY}, "surface_speed"},
    };
    EACH_BACKEND(backend) {
        actl_world *world = actl_world_create(&(actl_world_desc){.backend = backend}, NULL);
        for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
            actl_error error = {0};
            cr_assert(!actl_world_add(world, &CASES[i].desc, &error));
            cr_assert(strstr(error.message, CASES[i].words), "%s", error.message);
        }
        actl_world_destroy(world);
    }
}

Test(world, shapes_of_no_area_and_a_stale_id_do_no_harm) {
    static const actl_vec2 SLIVER[] = {{0, 0}, {9, 0.001F}, {4, 0.001F}};
    static const actl_vec2 POINT[] = {{1, 1}, {1, 1}};
    EACH_BACKEND(backend) {
        actl_world *world = actl_world_create(&(actl_world_desc){.backend = backend}, NULL);
        for (actl_shape_kind kind = 0; kind <= ACTL_SHAPE_PROXY; kind++) {
            const actl_shape_desc descs[] = {{.kind = kind},
                                             {.kind = kind, .vertices = SLIVER, .vertex_count = 3},
                                             {.kind = kind, .vertices = POINT, .vertex_count = 2}};
            for (size_t i = 0; i < 3; i++) {
                actl_shape_id id = actl_world_add(world, &descs[i], NULL);
                actl_world_step(world);
                cr_assert_eq(actl_world_remove(world, id), ACTL_OK);
                cr_assert_neq(actl_world_add(world, &descs[i], NULL), id);
                cr_assert_eq(actl_world_remove(world, id), ACTL_ERROR_NOT_FOUND);
                cr_assert_eq(actl_world_enable(world, id, true), ACTL_ERROR_NOT_FOUND);
            }
        }
        actl_world_destroy(world);
    }
}

Test(world, a_move_with_faulty_numbers_is_refused_and_changes_nothing) {
    static const actl_output OUTPUTS[] = {{.velocity = {NAN, 0}},
                                          {.velocity = {0, -INFINITY}},
                                          {.shift = {INFINITY, 0}},
                                          {.size = {-1, 1}},
                                          {.size = {1, NAN}}};
    static const actl_mover_desc DESCS[] = {{.width = -1},        {.max_slope = NAN},
                                            {.step_height = NAN}, {.mass = -1},
                                            {.size = 1},          {.max_boost = {0, -1}}};
    EACH_SCENE(s) {
        add_floor(s);
        spawn(s, 0, 0);
        actl_mover before = s->mover;
        for (size_t i = 0; i < sizeof OUTPUTS / sizeof *OUTPUTS; i++) {
            CHECK(s, actl_move(&s->mover, s->world, NULL, &OUTPUTS[i], &s->body, NULL));
        }
        for (size_t i = 0; i < sizeof DESCS / sizeof *DESCS; i++) {
            CHECK(s, actl_move(&s->mover, s->world, &DESCS[i], &FALLING, &s->body, NULL));
        }
        CHECK(s, actl_move(&s->mover, NULL, NULL, &FALLING, &s->body, NULL));
        CHECK(s, actl_mover_place(&s->mover, s->world, NULL, (actl_vec2){NAN, 0}, NULL));
        CHECK(s, same_bytes(&before, &s->mover, sizeof before));
    }
}

Test(world, a_saved_mover_that_is_cut_short_is_refused) {
    scene *s = scene_open(0);
    add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_WATER, .box = box(-1, -1, 1, 1)});
    spawn(s, 0, 0);
    play(s, RIGHT, 2);
    uint8_t bytes[256];
    actl_mover before = s->mover;
    for (size_t size = actl_mover_save(&s->mover, bytes, sizeof bytes); size > 0; size--) {
        CHECK(s, actl_mover_load(&s->mover, bytes, size - 1, NULL) == ACTL_ERROR_FORMAT);
    }
    CHECK(s, same_bytes(&before, &s->mover, sizeof before));
    scene_next(s, 0);
}

enum { LEVEL_SHAPES = 120 };

// Returns how many shapes it could add.
static int add_level(actl_world *world) {
    int added = 0;
    for (int i = 0; world && i < LEVEL_SHAPES; i++) {
        float x = (float)i - 20;
        actl_vec2 ramp[] = {{x, 0}, {x + 1, 0}, {x + 1, 0.5F}};
        const actl_shape_desc descs[] = {
            {.box = box(x, -1, x + 6, 0)},
            {.vertices = ramp, .vertex_count = 3},
            {.kind = ACTL_SHAPE_WATER, .box = box(x, 0, x + 1, 1)},
            {.kind = ACTL_SHAPE_ONEWAY, .box = box(x, 2, x + 1, 2), .movable = true},
            {.box = box(x, 3, x + 1, 4), .travel = {2, 1}, .travel_ticks = 30},
            {.kind = ACTL_SHAPE_CRATE, .box = box(x, 0, x + 0.5F, 0.5F)}};
        added += actl_world_add(world, &descs[i % 6], NULL) != 0;
    }
    return added;
}

Test(world, running_out_of_memory_is_an_error_and_leaks_nothing) {
    EACH_BACKEND(backend) {
        for (long fail_at = 1, failed = 1; failed; fail_at++) {
            allocation_count count = {.fail_at = fail_at};
            actl_world_desc desc = {.backend = backend, .allocator = counting_allocator(&count)};
            actl_world *world = actl_world_create(&desc, NULL);
            int added = add_level(world);
            failed = count.calls >= fail_at;
            cr_assert_eq(added < LEVEL_SHAPES, failed);
            actl_world_step(world);
            actl_world_destroy(world);
            cr_assert_eq(count.live, 0);
        }
    }
}

typedef struct walker {
    actl_mover mover;
    actl_body body;
} walker;

enum { WALKERS = 40 };

Test(world, a_tick_allocates_nothing_and_moving_many_equals_moving_each) {
    EACH_BACKEND(backend) {
        allocation_count count = {0};
        actl_allocator allocator = counting_allocator(&count);
        actl_world *world =
            actl_world_create(&(actl_world_desc){.backend = backend, .allocator = allocator}, NULL);
        actl_moveset *moveset = actl_moveset_stock("basic", &allocator, NULL);
        // Without moving shapes the movers read the grid directly, and with them by a query.
        actl_world_add(world, &(actl_shape_desc){.box = box(-40, -1, 110, 0)}, NULL);
        actl_controller *controllers[WALKERS];
        walker many[WALKERS] = {0};
        for (int i = 0; i < WALKERS; i++) {
            controllers[i] = actl_controller_create(moveset, NULL);
            actl_mover_place(&many[i].mover, world, NULL, (actl_vec2){(float)i, 1}, &many[i].body);
        }
        int touches = 0;
        for (int tick = 0; tick < 120; tick++) {
            cr_assert(tick != 40 || add_level(world) == LEVEL_SHAPES);
            long calls = count.calls;
            actl_output outputs[WALKERS];
            actl_move_result results[WALKERS];
            walker each[WALKERS];
            actl_world_step(world);
            for (int i = 0; i < WALKERS; i++) {
                int buttons = (i % 2 ? LEFT : RIGHT) | ((tick + i) % 40 < 20) * JUMP;
                actl_input input = {.intent = &(actl_intent){.held = (uint16_t)buttons},
                                    .body = &many[i].body};
                actl_step(moveset, controllers[i], &input, &outputs[i], NULL);
                each[i] = many[i];
                actl_move(&each[i].mover, world, NULL, &outputs[i], &each[i].body, NULL);
            }
            cr_assert(!actl_move_many(&many->mover, world, NULL, outputs, &many->body, results,
                                      sizeof *many, WALKERS));
            for (int i = 0; i < WALKERS; i++) {
                actl_world_apply(world, &many[i].mover, &results[i], 0);
                touches += results[i].touch_count;
            }
            cr_assert(same_bytes(each, many, sizeof many) && count.calls == calls);
        }
        cr_assert(touches > 0 && count.calls > 0);
        for (int i = 0; i < WALKERS; i++) {
            actl_controller_destroy(moveset, controllers[i]);
        }
        actl_moveset_destroy(moveset);
        actl_world_destroy(world);
    }
}

Test(world, a_moveset_gives_the_movers_settings) {
    actl_moveset *basic = actl_moveset_stock("basic", NULL, NULL);
    actl_moveset *flat = actl_moveset_tune(basic, &(actl_param){"max_slope", 0}, 1, NULL);
    actl_moveset *faulty = actl_moveset_tune(basic, &(actl_param){"height", 1000}, 1, NULL);
    actl_mover_desc desc;
    cr_assert(!actl_mover_desc_from(basic, &desc) && desc.width == 0.6F && desc.max_slope == 45);
    cr_assert(desc.step_height == 0 && desc.corner_correction == 0 && desc.probe_reach == 0);
    cr_assert(!actl_mover_desc_from(flat, &desc) && desc.max_slope < 0);
    cr_assert_eq(actl_mover_desc_from(faulty, &desc), ACTL_ERROR_ARGUMENT);
    actl_moveset_destroy(faulty);
    actl_moveset_destroy(flat);
    actl_moveset_destroy(basic);
}

Test(world, a_disabled_floor_lets_go_and_bears_again_once_enabled) {
    EACH_BACKEND(backend) {
        actl_world *world = actl_world_create(&(actl_world_desc){.backend = backend}, NULL);
        actl_shape_id floor =
            actl_world_add(world, &(actl_shape_desc){.box = box(-9, -1, 9, 0)}, NULL);
        for (int round = 0; round < 4; round++) {
            actl_mover mover = {0};
            actl_body body;
            actl_mover_place(&mover, world, NULL, (actl_vec2){0, 0}, &body);
            actl_world_enable(world, floor, round % 2);
            actl_move(&mover, world, NULL, &FALLING, &body, NULL);
            cr_assert_eq(body.on_ground, round % 2);
        }
        actl_world_destroy(world);
    }
}

// The top of a held jump of `basic` at 120 Hz, or the first refusal of a move.
static actl_result jump_at_120_hz(const actl_world_desc *desc, float *top) {
    actl_moveset *basic = actl_moveset_stock("basic", NULL, NULL);
    actl_moveset *fast =
        actl_moveset_create(&(actl_moveset_desc){.extends = basic, .tick_rate = 120}, NULL);
    actl_controller *controller = actl_controller_create(fast, NULL);
    actl_world *world = actl_world_create(desc, NULL);
    actl_world_add(world, &(actl_shape_desc){.box = box(-9, -1, 9, 0)}, NULL);
    actl_mover mover = {0};
    actl_body body;
    actl_result result = actl_mover_place(&mover, world, NULL, (actl_vec2){0, 0}, &body);
    for (int tick = 0; result == ACTL_OK && tick < 120; tick++) {
        actl_output output;
        actl_input input = {.intent = &(actl_intent){.held = JUMP}, .body = &body};
        actl_step(fast, controller, &input, &output, NULL);
        actl_world_step(world);
        result = actl_move(&mover, world, NULL, &output, &body, NULL);
        *top = fmaxf(*top, body.position.y);
    }
    actl_world_destroy(world);
    actl_controller_destroy(fast, controller);
    actl_moveset_destroy(fast);
    actl_moveset_destroy(basic);
    return result;
}

Test(world, a_moveset_moves_only_in_a_world_of_its_own_tick_rate) {
    float top = 0;
    cr_assert_eq(jump_at_120_hz(NULL, &top), ACTL_ERROR_TICK_RATE);
    cr_assert_eq(top, 0);
    cr_assert_eq(jump_at_120_hz(&(actl_world_desc){.tick_rate = 120}, &top), ACTL_OK);
    // 12 m/s against a gravity of 30 gives 2.4 m, and the first tick adds half of its way.
    cr_assert_float_eq(top, 2.45, 0.01, "it jumped %g m", top);
}

Test(world, a_parameter_that_the_mover_cannot_take_is_named) {
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    actl_moveset *tuned = actl_moveset_tune(hero, &(actl_param){"step_height", -1}, 1, NULL);
    actl_error error;
    cr_assert_eq(actl_mover_check(hero, &error), ACTL_OK);
    cr_assert_eq(actl_mover_check(tuned, &error), ACTL_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "'step_height'"));
    actl_moveset_destroy(tuned);
    actl_moveset_destroy(hero);
}
