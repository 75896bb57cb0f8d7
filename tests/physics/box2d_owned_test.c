// Crates in a world that owns its rigid bodies.
#include "scene.h"

#include <actionctl/box2d.h>
#include <pthread.h>
#include <sys/resource.h>

static const actl_world_desc SETTINGS[] = {
    {.tick_rate = 60, .gravity = 30},   {.tick_rate = 30, .gravity = 30},
    {.tick_rate = 60, .gravity = 1.6F}, {.tick_rate = 120, .gravity = 9.8F},
    {.tick_rate = 144, .gravity = 30},  {.tick_rate = 240, .gravity = 6},
};

#define EACH_SETTING(desc)                                                                         \
    for (const actl_world_desc *(desc) = SETTINGS;                                                 \
         (desc) < SETTINGS + sizeof SETTINGS / sizeof *SETTINGS; (desc)++)

static actl_world *create_world(actl_world_desc desc) {
    desc.backend = actl_box2d_backend();
    return actl_world_create(&desc, NULL);
}

static actl_shape_id add_crate(actl_world *world, float left, float bottom) {
    actl_shape_desc crate = {.kind = ACTL_SHAPE_CRATE,
                             .box = box(left, bottom, left + 1, bottom + 1)};
    return actl_world_add(world, &crate, NULL);
}

static actl_pose pose_after(actl_world *world, actl_shape_id shape, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        actl_world_step(world);
    }
    actl_pose pose = {0};
    actl_world_get_pose(world, shape, &pose);
    return pose;
}

Test(box2d_owned, a_crate_falls_freely_at_any_tick_rate_and_gravity) {
    EACH_SETTING(desc) {
        actl_world *world = create_world(*desc);
        actl_pose pose = pose_after(world, add_crate(world, 0, 500), desc->tick_rate);
        cr_assert_float_eq(pose.offset.y, -desc->gravity / 2, desc->gravity / 100);
        actl_world_destroy(world);
    }
}

Test(box2d_owned, a_stack_stands_at_any_tick_rate_and_gravity_until_its_floor_goes) {
    EACH_SETTING(desc) {
        actl_world *world = create_world(*desc);
        actl_shape_id floor =
            actl_world_add(world, &(actl_shape_desc){.box = box(-9, -1, 9, 0)}, NULL);
        actl_shape_id top = 0;
        for (int i = 0; i < 5; i++) {
            top = add_crate(world, i % 2 ? 0.05F : 0, (float)i);
        }
        actl_pose pose = pose_after(world, top, 30 * desc->tick_rate);
        cr_expect(fabsf(pose.offset.x) < 0.1F && fabsf(pose.offset.y) < 0.2F &&
                      pose.velocity.x == 0 && pose.velocity.y == 0,
                  "at %d Hz and gravity %g, the top is at (%g, %g) going (%g, %g)", desc->tick_rate,
                  desc->gravity, pose.offset.x, pose.offset.y, pose.velocity.x, pose.velocity.y);
        actl_world_enable(world, floor, false);
        cr_assert_lt(pose_after(world, top, desc->tick_rate).offset.y, -0.45F * desc->gravity);
        actl_world_destroy(world);
    }
}

Test(box2d_owned, a_slow_belt_or_platform_carries_a_stack) {
    const actl_shape_desc carriers[] = {
        {.box = box(-9, -1, 9, 0), .surface_speed = 0.04F},
        {.box = box(-9, -1, 9, 0), .travel = {0.4F, 0}, .travel_ticks = 600},
    };
    for (size_t i = 0; i < 2; i++) {
        actl_world *world = create_world(SETTINGS[0]);
        actl_world_add(world, &carriers[i], NULL);
        add_crate(world, 0, 0);
        cr_expect_float_eq(pose_after(world, add_crate(world, 0, 1), 600).offset.x, 0.4, 0.05);
        actl_world_destroy(world);
    }
}

Test(box2d_owned, a_fast_crate_stops_at_a_thin_wall_and_removing_another_leaves_it_alone) {
    actl_world *world = create_world(SETTINGS[0]);
    actl_shape_id other = add_crate(world, -5, 0);
    actl_shape_id crate = add_crate(world, 0, 0);
    actl_world_add(world, &(actl_shape_desc){.box = box(-9, -1, 30, 0)}, NULL);
    actl_world_add(world, &(actl_shape_desc){.box = box(20, 0, 20.1F, 30)}, NULL);
    actl_world_set_pose(world, crate, &(actl_pose){.velocity = {200, 0}});
    actl_world_remove(world, other);
    float x = pose_after(world, crate, 120).offset.x;
    cr_assert(x > 10 && x < 19.05F, "it is at %g", x);
    actl_world_destroy(world);
}

Test(box2d_owned, what_is_far_from_every_crate_takes_none_of_box2ds_memory) {
    actl_world *world = create_world(SETTINGS[0]);
    actl_shape_id crate = add_crate(world, -50, 0);
    pose_after(world, crate, 1);
    int64_t before = b2GetByteCount();
    for (int i = 0; i < 5000; i++) {
        actl_world_add(world, &(actl_shape_desc){.box = box((float)i, 0, (float)i + 1, 1)}, NULL);
    }
    pose_after(world, crate, 1);
    cr_assert_eq(b2GetByteCount(), before);
    actl_world_destroy(world);
}

Test(box2d_owned, more_crates_than_memory_can_step_are_refused) {
#if !defined(__linux__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    cr_skip_test("needs a limit on memory, which this build cannot have");
#endif
    enum { LIMIT_BYTES = 100 << 20, COLUMNS = 200, MOST_CRATES = 200000 };
    cr_assert_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){LIMIT_BYTES, LIMIT_BYTES}), 0);
    actl_world *world = create_world(SETTINGS[0]);
    actl_shape_id first = add_crate(world, -5, 0);
    int count = 0;
    for (bool added = true; added && count < MOST_CRATES; count++) {
        int row = count / COLUMNS;
        added = add_crate(world, (float)(count % COLUMNS), (float)row);
    }
    cr_assert(count > 1000 && count < MOST_CRATES);
    cr_assert_lt(pose_after(world, first, 2).offset.y, 0);
    actl_world_destroy(world);
}

static void *drop_crates(void *fallen) {
    for (int i = 0; i < 500; i++) {
        actl_world *world = create_world(SETTINGS[0]);
        *(int *)fallen += pose_after(world, add_crate(world, 0, 0), 3).offset.y < 0;
        actl_world_destroy(world);
    }
    return NULL;
}

Test(box2d_owned, threads_make_step_and_destroy_worlds_of_their_own) {
    enum { THREADS = 4 };
    pthread_t threads[THREADS];
    int fallen[THREADS] = {0};
    for (int i = 0; i < THREADS; i++) {
        cr_assert_eq(pthread_create(&threads[i], NULL, drop_crates, &fallen[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        cr_expect_eq(fallen[i], 500);
    }
}

Test(box2d_owned, every_crate_that_one_move_runs_into_is_pushed) {
    enum { CRATES = 7 };
    // They make a wall that grows ever steeper, which the character slides up along.
    actl_world *world = create_world(SETTINGS[0]);
    actl_shape_id crates[CRATES];
    actl_vec2 from = {1, 0};
    for (int i = 0; i < CRATES; i++) {
        actl_vec2 to = {from.x + 0.7F - 0.1F * (float)i, from.y + 1};
        actl_vec2 corners[] = {from, to, {to.x + 1, to.y - 0.5F}};
        actl_shape_desc crate = {.kind = ACTL_SHAPE_CRATE, .vertices = corners, .vertex_count = 3};
        crates[i] = actl_world_add(world, &crate, NULL);
        from = to;
    }
    actl_mover mover = {0};
    actl_body body;
    actl_move_result result;
    actl_mover_place(&mover, world, NULL, (actl_vec2){0.7F, 0.05F}, NULL);
    cr_assert(
        !actl_move(&mover, world, NULL, &(actl_output){.velocity = {400, 400}}, &body, &result));
    cr_assert_eq(result.push_count, CRATES, "%d pushes", result.push_count);
    cr_assert(!actl_world_apply(world, &mover, &result, 0));
    for (int i = 0; i < CRATES; i++) {
        cr_assert_gt(pose_after(world, crates[i], 0).velocity.x, 0);
    }
    actl_world_destroy(world);
}
