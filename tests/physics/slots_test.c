// Slots, whose shapes change in play, and shapes that travel with pauses.
#include "counting_allocator.h"
#include "random.h"
#include "scene.h"

enum { SLOTS = 12 };

static actl_shape_id fill_slot(const scene *s, actl_shape_id slot, actl_shape_desc desc) {
    slot = slot ? slot : actl_world_reserve(s->world, NULL);
    CHECK(s, actl_world_set_shape(s->world, slot, &desc, NULL) == ACTL_OK);
    return slot;
}

Test(slots, a_block_is_placed_replaced_and_taken_away_under_one_id) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        actl_shape_id slot = fill_slot(s, 0, (actl_shape_desc){.box = box(-1, 1, 1, 2)});
        spawn(s, 0, 3);
        play(s, 0, 40);
        CHECK(s, s->body.on_ground && within(s->y, 2, 0.02));
        fill_slot(s, slot, (actl_shape_desc){.kind = ACTL_SHAPE_ONEWAY, .box = box(-1, 1, 1, 1)});
        play(s, 0, 40);
        CHECK(s, s->body.on_oneway && within(s->y, 1, 0.02));
        fill_slot(s, slot, (actl_shape_desc){.kind = ACTL_SHAPE_WATER, .box = box(-1, 0, 1, 3)});
        play(s, 0, 40);
        CHECK(s, s->body.in_water && s->enters == 1 && within(s->y, 0, 0.02));
        CHECK(s, actl_world_set_shape(s->world, slot, NULL, NULL) == ACTL_OK);
        CHECK(s, actl_world_enable(s->world, slot, true) == ACTL_OK);
        play(s, 0, 1);
        CHECK(s, !s->body.in_water && s->exits == 1);
    }
}

Test(slots, a_refused_shape_leaves_the_slot_as_it_was) {
    EACH_SCENE(s) {
        actl_shape_id slot = fill_slot(s, 0, (actl_shape_desc){.box = box(-1, -1, 1, 0)});
        const actl_shape_desc bad[] = {{.box = box(1, 0, 0, 1)},
                                       {.kind = ACTL_SHAPE_PROXY, .box = box(0, 0, 1, 1)},
                                       {.box = box(0, 0, 1, 1), .pause_ticks = -1}};
        for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
            actl_error error = {0};
            CHECK(s, actl_world_set_shape(s->world, slot, &bad[i], &error) == ACTL_ERROR_ARGUMENT);
            CHECK(s, error.message[0]);
        }
        actl_shape_desc far = {.box = box(500000, 0, 500001, 1)};
        CHECK(s, s->physics == BUILTIN || actl_world_set_shape(s->world, slot, &far, NULL));
        CHECK(s, !actl_world_fits(s->world, (actl_vec2){0, -0.5F}, (actl_vec2){0.5F, 0.5F}));
        actl_shape_id added = actl_world_add(s->world, &(actl_shape_desc){0}, NULL);
        CHECK(s, actl_world_set_shape(s->world, added, NULL, NULL) == ACTL_ERROR_NOT_FOUND);
    }
}

Test(slots, a_lift_waits_for_its_start_and_at_each_end) {
    actl_world *world = actl_world_create(NULL, NULL);
    actl_shape_desc lift = {.box = box(0, 0, 1, 1),
                            .travel = {0, 4},
                            .travel_ticks = 20,
                            .pause_ticks = 10,
                            .start_tick = 100};
    actl_shape_id id = actl_world_add(world, &lift, NULL);
    const float expected[][3] = {{100, 0, 0}, {110, 2, 12}, {120, 4, 12},
                                 {121, 4, 0}, {130, 4, 0},  {135, 3, -12},
                                 {151, 0, 0}, {160, 0, 0},  {165, 1, 12}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        actl_pose pose;
        actl_world_set_tick(world, (int64_t)expected[i][0]);
        actl_world_get_pose(world, id, &pose);
        cr_expect(near(pose.offset.y, expected[i][1]) && near(pose.velocity.y, expected[i][2]),
                  "at tick %g", expected[i][0]);
    }
    actl_world_destroy(world);
}

Test(slots, a_shape_that_travels_once_stays_and_may_have_set_out_in_the_past) {
    actl_world *world = actl_world_create(NULL, NULL);
    actl_shape_desc door = {.box = box(0, 0, 1, 1),
                            .travel = {0, 4},
                            .travel_ticks = 20,
                            .travel_once = true,
                            .start_tick = -5};
    actl_shape_id id = actl_world_add(world, &door, NULL);
    for (int tick = 0; tick < 60; tick++, actl_world_step(world)) {
        actl_pose pose;
        actl_world_get_pose(world, id, &pose);
        cr_assert(near(pose.offset.y, fmin(1 + 0.2 * tick, 4)) &&
                  (pose.velocity.y > 0) == (tick <= 15));
    }
    actl_world_destroy(world);
}

Test(slots, a_replaceable_shape_is_found_once_and_a_crate_rests_on_it_before_and_after) {
    EACH_SCENE(s) {
        actl_vec2 wedge[] = {{0, 0}, {4, 0}, {4, 4}};
        actl_shape_desc floor = {.box = box(-9, -1, 9, 0), .replaceable = true};
        actl_shape_id slot = actl_world_add(s->world, &floor, NULL);
        actl_shape_id crate = actl_world_add(
            s->world, &(actl_shape_desc){.kind = ACTL_SHAPE_CRATE, .box = box(-7, 0, -6, 1)}, NULL);
        actl_shape found[2];
        spawn(s, 0, 0);
        for (int round = 0; round < 2; round++) {
            actl_pose pose;
            play(s, 0, 20);
            actl_world_get_pose(s->world, crate, &pose);
            CHECK(s, s->y == 0 && pose.offset.y > -0.03F);
            CHECK(s, actl_world_gather(s->world, box(0, -1, 1, 0), found, 2) == 1);
            fill_slot(s, slot, floor);
        }
        fill_slot(s, slot, (actl_shape_desc){.vertices = wedge, .vertex_count = 3});
        CHECK(s, actl_world_gather(s->world, box(0, 0, 4, 4), found, 2) == 1);
        CHECK(s, actl_shape_overlaps(found, box(1, 1.9F, 2, 3)) &&
                     !actl_shape_overlaps(found, box(1, 2, 2, 3)));
    }
}

static void fill_at_random(actl_world *world, actl_shape_id slot, uint64_t *seed) {
    float x = random_between(seed, -4, 4);
    float y = random_between(seed, 0, 3);
    actl_shape_desc desc = {.kind = (actl_shape_kind)random_below(seed, ACTL_SHAPE_CRATE + 1),
                            .box = box(x, y, x + 1, y + 0.5F),
                            .travel_ticks = 30};
    desc.travel.x = desc.kind != ACTL_SHAPE_CRATE && random_chance(seed, 40) ? 2 : 0;
    cr_assert(!actl_world_set_shape(world, slot, random_chance(seed, 25) ? NULL : &desc, NULL));
}

// Changes the slots `history` times, then fills them alike and plays. Returns the last mover and
// the slots' poses.
static actl_mover play_after(const actl_backend *backend, uint64_t seed, int history,
                             actl_pose *poses) {
    allocation_count count = {0};
    actl_world *world = actl_world_create(
        &(actl_world_desc){.backend = backend, .allocator = counting_allocator(&count)}, NULL);
    actl_world_add(world, &(actl_shape_desc){.box = box(-50, -1, 50, 0)}, NULL);
    actl_shape_id slots[SLOTS];
    for (int i = 0; i < SLOTS; i++) {
        actl_shape_desc first = {.box = box(-2, 0, 0, 1),
                                 .travel = {0, (float)(i % 4)},
                                 .travel_ticks = 9,
                                 .replaceable = true};
        slots[i] =
            i < SLOTS / 2 ? actl_world_reserve(world, NULL) : actl_world_add(world, &first, NULL);
    }
    long calls = count.calls;
    for (uint64_t noise = ~seed; history > 0; history--) {
        fill_at_random(world, slots[random_below(&noise, SLOTS)], &noise);
        actl_world_step(world);
    }
    actl_world_set_tick(world, 0);
    for (int i = 0; i < SLOTS; i++) {
        fill_at_random(world, slots[i], &seed);
    }
    actl_mover mover = {0};
    actl_body body;
    actl_mover_place(&mover, world, NULL, (actl_vec2){-5, 2}, &body);
    for (int tick = 0; tick < 90; tick++) {
        actl_output output = {.velocity = {6, tick % 30 < 10 ? 6 : -6}};
        actl_move_result result;
        actl_world_step(world);
        cr_assert(!actl_move(&mover, world, NULL, &output, &body, &result));
        actl_world_apply(world, &mover, &result, 0);
    }
    for (int i = 0; i < SLOTS; i++) {
        actl_world_get_pose(world, slots[i], &poses[i]);
    }
    cr_assert_eq(count.calls, calls, "a slot allocated");
    actl_world_destroy(world);
    return mover;
}

Test(slots, play_depends_on_what_they_hold_and_not_on_their_history) {
    EACH_SCENE(s) {
        for (uint64_t seed = 0; s->physics != GAME_BOX2D && seed < (uint64_t)soak_count(6);
             seed++) {
            actl_pose poses[2][SLOTS];
            actl_mover fresh = play_after(actl_world_backend(s->world), seed, 0, poses[0]);
            actl_mover used = play_after(actl_world_backend(s->world), seed, 60, poses[1]);
            CHECK(s, same_bytes(&fresh, &used, sizeof fresh));
            CHECK(s, same_bytes(poses[0], poses[1], sizeof poses[0]));
        }
    }
}

static void add_moving_ladder(scene *s, actl_vec2 travel) {
    add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_LADDER,
                                   .box = box(-0.5F, 2, 0.5F, 8),
                                   .travel = travel,
                                   .travel_ticks = 30});
}

Test(moving_ladder, a_climber_rides_it_also_in_hit_stop) {
    EACH_SCENE(s) {
        add_moving_ladder(s, (actl_vec2){3, -1.5F});
        spawn(s, 0, 4);
        for (int tick = 0; tick < 150; tick++) {
            bool frozen = tick % 20 > 14;
            move_with(s, (actl_output){.holds_ladder = !frozen, .frozen = frozen});
            CHECK(s, near(s->x, s->shapes[0].x * s->mirror) && near(s->y, 4 + s->shapes[0].y));
            CHECK(s, s->body.on_ladder && s->body.velocity.x == 0 && s->body.velocity.y == 0);
        }
    }
}

Test(moving_ladder, a_jump_off_it_keeps_its_speed_and_one_who_does_not_hold_it_stays) {
    EACH_SCENE(s) {
        add_moving_ladder(s, (actl_vec2){3, 0});
        spawn(s, 0, 4);
        move_with(s, (actl_output){0});
        CHECK(s, s->x == 0 && s->body.on_ladder);
        move_with(s, (actl_output){.holds_ladder = true});
        for (int tick = 0; tick < 10; tick++) {
            move_with(s, (actl_output){.velocity = {0, 6}});
        }
        CHECK(s, near(s->x, 1.1) && near(s->y, 5));
    }
}

Test(moving_sensor, rising_water_and_a_passing_hazard_reach_one_who_stands_still) {
    EACH_SCENE_AND_READER(s) {
        add_floor(s);
        add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_WATER,
                                       .box = box(-5, -4, 5, -1),
                                       .travel = {0, 3},
                                       .travel_ticks = 60});
        add_shape(s, (actl_shape_desc){.kind = ACTL_SHAPE_SENSOR,
                                       .box = box(-3, 0, -2, 1),
                                       .travel = {6, 0},
                                       .travel_ticks = 60});
        spawn(s, 0, 0);
        play(s, 0, 60);
        CHECK(s, near(s->x, 0) && within(s->body.water_depth, 2, 0.02));
        uint64_t tags[ACTL_MAX_SENSORS];
        CHECK(s, s->enters == 2 && s->exits == 1);
        CHECK(s, actl_mover_sensors(&s->mover, tags) == 1 && tags[0] == s->shapes[1].desc.tag);
    }
}

Test(moving_ladder, a_dynamic_body_rides_it_too) {
    EACH_SCENE_AND_READER(s) {
        add_moving_ladder(s, (actl_vec2){3, -1.5F});
        spawn(s, 0, 4);
        for (int tick = 0; tick < 150; tick++) {
            move_with(s, (actl_output){.holds_ladder = true});
            // It learns of each turn a tick late.
            CHECK(s, within(s->x, s->shapes[0].x * s->mirror, 0.21) &&
                         within(s->y, 4 + s->shapes[0].y, 0.11));
        }
    }
}
