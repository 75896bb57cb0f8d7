// Routes over lifts that the game starts and stops in play.
#include "levels.h"

#include <actionctl/objects.h>
#include <actionctl/save.h>

#define TRAVEL(axis, metres, moving)                                                               \
    PROPERTY(axis, metres) PROPERTY("ticks", "150") PROPERTY("moving", moving)
#define FERRY(moving) OBJECT("lift", "solid", 80, 48, 48, 8, TRAVEL("dx", "17", moving))
#define HOIST(moving) OBJECT("lift", "oneway", 80, 184, 48, 8, TRAVEL("dy", "9", moving))

static const char gap[] = "                              \n"
                          "                              \n"
                          " P                            \n"
                          "####                      ####\n";
static const char cliff[] = "#           #\n"
                            "#           #\n"
                            "#           #\n"
                            "#       #####\n"
                            "#       #####\n"
                            "#       #####\n"
                            "#       #####\n"
                            "#       #####\n"
                            "#       #####\n"
                            "#       #####\n"
                            "#       #####\n"
                            "# P     #####\n"
                            "#############\n";

static void run_lift(const play *run, bool runs) {
    size_t lift = 0;
    cr_assert_eq(actl_stage_find_object(run->stage, "lift", &lift), ACTL_OK);
    cr_assert_eq(runs ? actl_stage_start_object(run->stage, lift)
                      : actl_stage_stop_object(run->stage, lift),
                 ACTL_OK);
}

/// The lift is stopped on tick 20 if it runs, and is started at several times after that.
static void expect_rides(const char *rows, const char *lift, actl_vec2 goal) {
    for (uint32_t start = 30; start < 330; start += 77) {
        play run = start_with(ascii_level_with(rows, lift), "basic", "");
        play_to(&run, 20);
        run_lift(&run, false);
        play_to(&run, start);
        run_lift(&run, true);
        play_to(&run, 2 * start);
        expect_arrival(&run, goal.x, goal.y);
        expect_arrival(&run, 2, 1);
        play_end(&run);
    }
}

Test(lifts, a_goto_waits_for_one_that_was_started_in_play) {
    expect_rides(gap, FERRY("false"), (actl_vec2){28, 1});
    expect_rides(cliff, HOIST("false"), (actl_vec2){10, 10});
}

Test(lifts, a_goto_waits_for_one_that_was_stopped_and_started_again) {
    expect_rides(gap, FERRY("true"), (actl_vec2){28, 1});
    expect_rides(cliff, HOIST("true"), (actl_vec2){10, 10});
}

Test(lifts, one_that_stands_still_is_no_way_until_it_is_started) {
    const char *const ferries[] = {FERRY("false"), FERRY("true")};
    for (size_t i = 0; i < 2; i++) {
        play run = start_with(ascii_level_with(gap, ferries[i]), "basic", "");
        play_to(&run, 60);
        run_lift(&run, false);
        cr_assert_eq(actl_stage_goto(run.stage, run.player, (actl_vec2){28, 1}), ACTL_OK);
        cr_assert_eq(finish_route(&run), ACTL_ROUTE_NO_WAY);
        run_lift(&run, true);
        expect_arrival(&run, 28, 1);
        play_end(&run);
    }
}

Test(lifts, a_rider_sits_out_a_stop_on_the_way) {
    play run = start_with(ascii_level_with(gap, FERRY("true")), "basic", "0 goto 28 1");
    while (play_body(&run).position.x < 14 && actl_stage_tick(run.stage) < 1000) {
        play_step(&run);
    }
    run_lift(&run, false);
    play_to(&run, actl_stage_tick(run.stage) + 100);
    cr_assert_float_eq(play_body(&run).position.x, 15, 2);
    run_lift(&run, true);
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_ARRIVED);
    cr_assert_eq(run.counts[ACTL_EVENT_DEATH], 0);
    play_end(&run);
}

Test(lifts, one_that_stands_still_is_a_stepping_stone) {
    static const char rows[] = "                 \n"
                               "                 \n"
                               " P               \n"
                               "####         ####\n";
    const char *const stones[] = {
        OBJECT("lift", "solid", 104, 48, 64, 8, TRAVEL("dy", "9", "false")),
        OBJECT("lift", "solid", 104, 0, 64, 8, TRAVEL("dy", "-9", "true"))};
    for (size_t i = 0; i < 2; i++) {
        play run = start_with(ascii_level_with(rows, stones[i]), "basic", "");
        play_to(&run, 50);
        run_lift(&run, false);
        expect_arrival(&run, 15, 1);
        play_end(&run);
    }
}

Test(lifts, a_ride_is_the_same_whether_the_graph_was_built_before_the_start_or_after) {
    static char buffer[1 << 16];
    play run = start_with(ascii_level_with(gap, FERRY("false")), "basic", "");
    play copy = start_with(ascii_level_with(gap, FERRY("false")), "basic", "");
    actl_route_stats stats = {0};
    cr_assert_eq(actl_stage_prepare_routes(run.stage, run.player, &stats, NULL), ACTL_OK);
    play_to(&run, 70);
    run_lift(&run, true);
    play_to(&run, 170);
    cr_assert_eq(actl_stage_goto(run.stage, run.player, (actl_vec2){28, 1}), ACTL_OK);
    play_to(&run, 171);
    cr_assert_eq(actl_stage_load(copy.stage, buffer,
                                 actl_stage_save(run.stage, buffer, sizeof buffer), NULL),
                 ACTL_OK);
    cr_assert_eq(finish_route(&run), ACTL_ROUTE_ARRIVED);
    play_to(&copy, actl_stage_tick(run.stage));
    cr_assert_eq(actl_stage_hash(copy.stage), actl_stage_hash(run.stage));
    play_end(&run);
    play_end(&copy);
}
