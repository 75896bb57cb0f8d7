// The budget: planning is spread over ticks, follows the trip, and never depends on the cache.
#include "courses.h"

#include <actionctl/language.h>
#include <actionctl/runner.h>
#include <actionctl/stage_script.h>
#include <actionctl/system.h>

enum { BUFFER_SIZE = 1 << 18, RIVALS = 4 };

/// Nobody gets onto the shelf, and the last goal is in the block, where its actor searches in vain.
static const char yard[] = "#              ####\n"
                           "#   H             #\n"
                           "#   H             #\n"
                           "#   H             #\n"
                           "#   H             #\n"
                           "#   H             #\n"
                           "#   H    ##       #\n"
                           "# P H    ##       #\n"
                           "############  #####\n";

static play start_rivals(void) {
    static const actl_vec2 goals[RIVALS] = {{17, 9}, {4.5F, 5}, {17, 1}, {9.7F, 1}};
    play run = start_with(ascii_level(yard), "basic", "");
    for (int i = 0; i < RIVALS; i++) {
        const actl_actor actor =
            actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {5.5F + (float)i, 1}}, NULL);
        cr_assert_eq(actl_stage_goto(run.stage, actor, goals[i]), ACTL_OK);
        if (i == 0) {
            cr_assert_eq(actl_stage_follow(run.stage, run.player, actor, 1), ACTL_OK);
        }
    }
    return run;
}

static int count_planners(const play *run) {
    int count = 0;
    for (actl_actor actor = 0; (actor = actl_stage_next(run->stage, actor)) != 0;) {
        count += actl_stage_is_planning(run->stage, actor);
    }
    return count;
}

Test(budget, cold_and_warm_stages_agree_from_every_tick_of_a_search) {
    enum { TICKS = 14, AHEAD = 3, TREE_BYTES = 1000 };
    static char buffer[BUFFER_SIZE];
    uint64_t hashes[TICKS + AHEAD + 1];
    play warm = start_rivals();
    int competing = 0;
    const size_t first_size = actl_stage_snapshot(warm.stage, NULL, 0);
    bool kept_a_tree = false;
    for (int tick = 1; tick <= TICKS + AHEAD; tick++) {
        play_step(&warm);
        hashes[tick] = actl_stage_hash(warm.stage);
        competing += count_planners(&warm) > 1;
        kept_a_tree |=
            tick <= TICKS && actl_stage_snapshot(warm.stage, NULL, 0) > first_size + TREE_BYTES;
    }
    cr_assert(kept_a_tree, "no search of an actor's own was carried over");
    cr_assert_gt(competing, TICKS / 2, "only %d ticks had rivals for the budget", competing);

    play source = start_rivals();
    // On each tick, a snapshot and then a save go to a fresh stage.
    for (uint32_t turn = 2; turn < 2 * (TICKS + 1); turn++) {
        const uint32_t at = turn / 2;
        play_to(&source, at);
        play cold = start_with(ascii_level(yard), "basic", "");
        size_t size = actl_stage_snapshot(source.stage, buffer, sizeof buffer);
        cr_assert_eq(actl_stage_restore(warm.stage, buffer, size), ACTL_OK);
        if (turn % 2 == 0) {
            cr_assert_eq(actl_stage_restore(cold.stage, buffer, size), ACTL_OK);
        } else {
            size = actl_stage_save(source.stage, buffer, sizeof buffer);
            cr_assert_eq(actl_stage_load(cold.stage, buffer, size, NULL), ACTL_OK);
        }
        for (uint32_t tick = at; tick <= at + AHEAD; tick++) {
            play_to(&cold, tick);
            play_to(&warm, tick);
            cr_assert_eq(actl_stage_hash(cold.stage), hashes[tick], "cold, %u from %u", tick, at);
            cr_assert_eq(actl_stage_hash(warm.stage), hashes[tick], "warm, %u from %u", tick, at);
        }
        play_end(&cold);
    }
    play_end(&source);
    play_end(&warm);
}

static long trial_ticks;

static uint32_t count_trial(const actl_system_context *context, const actl_stage_move *move) {
    (void)context;
    (void)move;
    trial_ticks++;
    return 0;
}

/// A trigger covers the level, so that the hook hears of every trial's every tick.
static play start_counting(const char *rows) {
    static const actl_system_desc counter = {.name = "counter", .predict = count_trial};
    static const actl_stage_script_desc scripting = {0};
    return play_start(
        ascii_level_with(rows,
                         "<object id='90' type='trigger' x='0' y='0' width='9600' height='176'/>"),
        (actl_stage_desc){.moveset_name = "basic",
                          .systems = &counter,
                          .system_count = 1,
                          .scripting = &scripting},
        "");
}

/// Plays a tick, and returns its trial ticks.
static long counted_step(play *run) {
    const long before = trial_ticks;
    play_step(run);
    return trial_ticks - before;
}

/// The trial ticks of a walk onto the first of many ledges. `worst` gets those of its worst tick.
static long cost_of_trip(int width, actl_vec2 goal, long *worst) {
    static char rows[8192];
    char *at = rows;
    for (int y = 10; y >= 0; y--) {
        for (int x = 0; x < width; x++) {
            const bool solid = y == 0 || ((y == 2 || y == 9) && x % 8 >= 5);
            *at++ = solid ? '#' : ' ';
        }
        *at++ = '\n';
    }
    *at = '\0';
    rows[9 * (width + 1) + 1] = 'P';
    play run = start_counting(rows);
    cr_assert_eq(actl_stage_goto(run.stage, run.player, goal), ACTL_OK);
    trial_ticks = *worst = 0;
    while (actl_stage_route_status(run.stage, run.player) == ACTL_ROUTE_MOVING) {
        const long ticks = counted_step(&run);
        *worst = ticks > *worst ? ticks : *worst;
    }
    cr_assert_eq(actl_stage_route_status(run.stage, run.player),
                 goal.y < 4 ? ACTL_ROUTE_ARRIVED : ACTL_ROUTE_NO_WAY);
    play_end(&run);
    return trial_ticks;
}

Test(budget, a_trip_costs_the_same_in_a_level_of_any_size) {
    long worst;
    const long small = cost_of_trip(48, (actl_vec2){6.5F, 3}, &worst);
    cr_assert_gt(small, 100);
    cr_assert_eq(cost_of_trip(640, (actl_vec2){6.5F, 3}, &worst), small);
}

Test(budget, a_search_that_fails_is_spread_over_ticks) {
    long worst;
    cr_assert_gt(cost_of_trip(8, (actl_vec2){6.5F, 10}, &worst), 10000);
    cr_assert_lt(worst, 1500, "one tick made %ld trials", worst);
}

Test(budget, no_tick_rebuilds_what_a_restored_snapshot_has_paid_for) {
    static char buffer[BUFFER_SIZE];
    play source = start_counting(mixed_course);
    play fresh = start_counting(mixed_course);
    cr_assert_eq(actl_stage_goto(source.stage, source.player, (actl_vec2){28, 7}), ACTL_OK);
    play_to(&source, 6);
    cr_assert(actl_stage_is_planning(source.stage, source.player));
    const size_t size = actl_stage_snapshot(source.stage, buffer, sizeof buffer);
    cr_assert_eq(actl_stage_restore(fresh.stage, buffer, size), ACTL_OK);
    cr_assert_lt(counted_step(&fresh), 1000);
    play_end(&source);
    play_end(&fresh);
}

/// Two corridors with hurdles, one above the other. One-way steps join them at the far end.
static const char *hairpin(int width) {
    static char rows[8192];
    char *at = rows;
    for (int y = 8; y >= 0; y--) {
        for (int x = 0; x < width; x++) {
            const bool solid = y % 4 == 0 || x == 0 || x == width - 1 || (y % 4 == 1 && x % 4 == 0);
            *at++ = solid ? '#' : ' ';
        }
        at[-2] = (char)(y == 2 || y == 4 ? '-' : at[-2]);
        *at++ = '\n';
    }
    *at = '\0';
    rows[7 * (width + 1) + 2] = 'P';
    return rows;
}

Test(budget, a_way_that_first_leads_far_from_the_goal_is_found) {
    play run = start_with(ascii_level(hairpin(120)), "basic", "0 goto 2.5 5");
    int waited = 0;
    do {
        play_step(&run);
        waited += actl_stage_is_planning(run.stage, run.player);
    } while (actl_stage_route_status(run.stage, run.player) == ACTL_ROUTE_MOVING);
    cr_assert_eq(actl_stage_route_status(run.stage, run.player), ACTL_ROUTE_ARRIVED);
    cr_assert_gt(waited, 500, "it waited %d ticks, so the way needed no wide search", waited);
    cr_assert_float_eq(play_body(&run).position.y, 5, 0.01);
    play_end(&run);
}

Test(budget, the_trials_of_many_long_walks_in_a_scene_are_spread_over_ticks) {
    enum { WALKERS = 12, WIDTH = 200 };
    static char names[WALKERS][2];
    char rows[WIDTH + 8] = " P\n";
    memset(rows + 3, '#', WIDTH);
    play run = start_counting(rows);
    for (int i = 0; i < WALKERS; i++) {
        names[i][0] = (char)('a' + i);
        actl_stage_spawn(run.stage, &(actl_actor_desc){.name = names[i], .position = {2, 1}}, NULL);
        const actl_term walk =
            ACTL_CALL("walk_to", ACTL_TEXT(names[i]), ACTL_NUMBER(WIDTH - 2), ACTL_NUMBER(1));
        cr_assert(actl_runner_start(actl_stage_script(run.stage), actl_stage_runner(run.stage),
                                    &walk, NULL));
    }
    const long first = counted_step(&run);
    cr_assert_lt(first, 15000);
    cr_assert_gt(first + counted_step(&run), 15000);
    play_to(&run, 30);
    for (int i = 0; i < WALKERS; i++) {
        cr_assert_gt(play_actor(&run, actl_stage_find(run.stage, names[i])).body.position.x, 4);
    }
    play_end(&run);
}

Test(budget, a_scenes_walk_does_not_time_out_while_its_route_is_planned) {
    enum { STALL_TICKS = 180 };
    const actl_stage_script_desc scripting = {0};
    play run = play_start(ascii_level("     ###     ###     ###     ###\n\n\n\n\n\n\n"
                                      "     ###     ###     ###     ###\n P\n"
                                      "################################\n"),
                          (actl_stage_desc){.moveset_name = "basic", .scripting = &scripting}, "");
    const actl_term walk =
        ACTL_CALL("walk_to", ACTL_TEXT("player"), ACTL_NUMBER(6), ACTL_NUMBER(10));
    cr_assert(
        actl_runner_start(actl_stage_script(run.stage), actl_stage_runner(run.stage), &walk, NULL));
    play_to(&run, STALL_TICKS + 10);
    cr_assert(actl_stage_is_planning(run.stage, run.player));
    cr_assert_neq(actl_runner_scene_at(actl_stage_runner(run.stage), 0), 0);
    cr_assert_eq(run.counts[ACTL_EVENT_WARNING], 0);
    play_end(&run);
}

Test(budget, followers_in_a_crowd_use_an_ability_that_they_have_gained) {
    enum { FOLLOWERS = 10 };
    static const char text[] = "moveset m extends basic { fact boots = false\n"
                               "  modify jump_speed { when boots  scale 1.8 } }";
    actl_moveset *moveset = actl_moveset_parse(text, strlen(text), NULL, NULL);
    play run = play_start(ascii_level("       P \n      ###\n      ###\n      ###\n      ###\n"
                                      "      ###\n#########\n"),
                          (actl_stage_desc){.moveset = moveset}, "");
    actl_actor dogs[FOLLOWERS];
    for (int i = 0; i < FOLLOWERS; i++) {
        dogs[i] = actl_stage_spawn(run.stage, &(actl_actor_desc){.position = {2, 1}}, NULL);
        cr_assert_eq(actl_stage_follow(run.stage, dogs[i], run.player, 1), ACTL_OK);
    }
    play_to(&run, 50);
    for (int i = 0; i < FOLLOWERS; i += 2) {
        cr_assert_eq(actl_stage_route_status(run.stage, dogs[i]), ACTL_ROUTE_NO_WAY);
        actl_set_fact(moveset, play_actor(&run, dogs[i]).controller,
                      actl_find_fact(moveset, "boots"), true);
    }
    play_to(&run, 260);
    for (int i = 0; i < FOLLOWERS; i++) {
        cr_assert_float_eq(play_actor(&run, dogs[i]).body.position.y, i % 2 ? 1 : 6, 0.01);
    }
    play_end(&run);
    actl_moveset_destroy(moveset);
}
