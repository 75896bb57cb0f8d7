// Routes under rollback, saves and a failing allocator.
#include "counting_allocator.h"
#include "courses.h"

enum { TICKS = 420, BUFFER_SIZE = 1 << 16 };

static const char trip[] = "0 goto 28 7\n70 hit -1";

Test(route_state, a_fresh_stage_goes_on_alike_from_a_save_or_a_snapshot) {
    static uint64_t hashes[TICKS];
    static char buffer[BUFFER_SIZE];
    play whole = start_with(ascii_level(mixed_course), "basic", trip);
    for (int tick = 0; tick < TICKS; tick++) {
        play_step(&whole);
        hashes[tick] = actl_stage_hash(whole.stage);
    }
    cr_assert_eq(finish_route(&whole), ACTL_ROUTE_ARRIVED);
    play_end(&whole);

    play source = start_with(ascii_level(mixed_course), "basic", trip);
    play copy = {0};
    for (uint32_t at = 3; at < TICKS - 60; at += 11) {
        play_to(&source, at);
        // The first two go to a stage that has yet to build its graph.
        if (at < 20) {
            play_end(&copy);
            copy = start_with(ascii_level(mixed_course), "basic", trip);
        }
        const actl_result result =
            at % 2 ? actl_stage_load(copy.stage, buffer,
                                     actl_stage_save(source.stage, buffer, sizeof buffer), NULL)
                   : actl_stage_restore(copy.stage, buffer,
                                        actl_stage_snapshot(source.stage, buffer, sizeof buffer));
        cr_assert_eq(result, ACTL_OK);
        play_to(&copy, TICKS);
        cr_assert_eq(actl_stage_hash(copy.stage), hashes[TICKS - 1], "from tick %u", at);
    }
    play_end(&copy);
    play_end(&source);
}

Test(route_state, a_save_keeps_its_goal_when_a_patch_changes_the_graph) {
    static char buffer[BUFFER_SIZE];
    play before = start_with(ascii_level(mixed_course), "basic", "0 goto 28 7");
    play_to(&before, 30);
    const actl_param higher = {"jump_speed", 14};
    play after = play_start(
        ascii_level(mixed_course),
        (actl_stage_desc){.moveset_name = "basic", .params = &higher, .param_count = 1}, "");
    cr_assert_eq(actl_stage_load(after.stage, buffer,
                                 actl_stage_save(before.stage, buffer, sizeof buffer), NULL),
                 ACTL_OK);
    cr_assert_eq(finish_route(&after), ACTL_ROUTE_ARRIVED);
    cr_assert_float_eq(play_body(&after).position.x, 28, 0.05);
    play_end(&before);
    play_end(&after);
}

Test(route_state, the_drawn_route_ends_at_the_goal_and_changes_nothing) {
    play run = start_with(ascii_level(mixed_course), "basic", "0 goto 28 7");
    for (uint32_t tick = 1; tick < 200; tick += 9) {
        play_to(&run, tick);
        const uint64_t hash = actl_stage_hash(run.stage);
        actl_vec2 points[512];
        const size_t count = actl_stage_route(run.stage, run.player, points, 512);
        cr_assert_gt(count, actl_stage_is_planning(run.stage, run.player) ? 1 : 2);
        cr_assert_eq(points[0].x, play_body(&run).position.x);
        cr_assert_lt(hypotf(points[count - 1].x - 28, points[count - 1].y - 7), 0.5F);
        cr_assert_eq(actl_stage_route(run.stage, run.player, points, 2), 2);
        cr_assert_eq(actl_stage_hash(run.stage), hash);
    }
    play_end(&run);
}

Test(route_state, one_graph_serves_a_moveset_and_no_tick_allocates) {
    allocation_count count = {0};
    play run = play_start(
        ascii_level(mixed_course),
        (actl_stage_desc){.moveset_name = "basic", .allocator = counting_allocator(&count)},
        "140 hit -1");
    cr_assert_eq(actl_stage_goto(run.stage, run.player, (actl_vec2){6, 3}), ACTL_OK);
    const long calls = count.calls;
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_ARRIVED);

    actl_route_stats stats;
    cr_assert_eq(actl_stage_prepare_routes(run.stage, run.player, &stats, NULL), ACTL_OK);
    cr_assert(stats.places > 50 && stats.moves > 10);
    const actl_actor twin =
        actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {3, 1}, .player = true}, NULL);
    actl_stage_follow(run.stage, twin, run.player, 1);
    expect_arrival(&run, 28, 7);
    cr_assert_eq(count.calls, calls);
    play_end(&run);
    cr_assert_eq(count.live, 0);
}

Test(route_state, each_failed_allocation_is_an_error_and_leaks_nothing) {
    allocation_count count = {0};
    play run = play_start(
        ascii_level(" P\n###  ###\n"),
        (actl_stage_desc){.moveset_name = "basic", .allocator = counting_allocator(&count)}, "");
    actl_error error;
    long failures = 0;
    for (count.fail_at = count.calls + 1;
         actl_stage_prepare_routes(run.stage, run.player, NULL, &error) != ACTL_OK;
         count.fail_at = count.calls + ++failures + 1) {
        cr_assert_eq(error.code, ACTL_ERROR_MEMORY);
    }
    cr_assert_gt(failures, 5);
    count.fail_at = 0;
    expect_arrival(&run, 7, 1);
    play_end(&run);
    cr_assert_eq(count.live, 0);
}
