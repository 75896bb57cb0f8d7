#include "film.h"
#include "random.h"

#include <stdio.h>

Test(ground, it_stands_still_without_input) {
    const film *movie = record((take){0});
    cr_assert_eq(ticks_of(movie, "idle"), movie->count);
    cr_assert_eq(movie->end.x, movie->start.x);
    assert_near(movie->end.body.size.x, 0.6, 1e-6);
    assert_near(movie->end.body.size.y, 1, 1e-6);
}

Test(ground, it_accelerates_to_top_speed_and_brakes) {
    const film *movie = record((take){.input = "0 +right\n30 -right"});
    assert_action(movie, 0, "run");
    assert_near(movie->at[0].vx, 80.0 / 60, 1e-4);
    cr_assert_lt(movie->at[4].vx, 8);
    assert_near(movie->at[6].vx, 8, 1e-4);
    cr_assert_gt(movie->at[31].vx, 0);
    cr_assert_eq(movie->at[35].vx, 0);
}

Test(ground, it_slides_further_on_ice) {
    const char *input = "0 +right\n50 -right";
    const char *ice = "<object type='solid' x='0' y='15' width='960' height='1'><properties>"
                      "<property name='material' value='ice'/></properties></object>";
    const film *icy = record((take){.input = input, .objects = ice, .spawn = {20, 1.0625F}});
    const film *dry = record((take){.input = input});
    cr_assert_gt(icy->end.x - icy->at[49].x, 5 * (dry->end.x - dry->at[49].x));
}

Test(ground, a_fixed_target_is_reached_without_overshoot_or_jitter) {
    uint64_t seed = 4;
    for (int round = 0; round < 60; round++) {
        float distance = random_between(&seed, 0.02F, round % 3 == 0 ? 0.5F : 9);
        float side = random_chance(&seed, 50) ? 1 : -1;
        float target = 20.5F + side * distance;
        char input[64];
        snprintf(input, sizeof input, "0 target %.4f 1\n%s", (double)target,
                 round % 4 == 0 ? "10 +jump" : "");
        const film *movie =
            record((take){.moveset = round % 2 == 0 ? "hero" : "precision", .input = input});
        for (int tick = 0; tick < movie->count; tick++) {
            const frame *now = &movie->at[tick];
            if (now->vx * side < 0 || (now->x - target) * side > 1e-3F) {
                cr_assert_fail("round %d, tick %d: x %g, vx %g", round, tick, now->x, now->vx);
            }
        }
        assert_near(movie->end.x, target, 0.02);
        cr_assert_eq(movie->at[100].x, movie->end.x);
    }
}

Test(ground, a_target_that_appears_just_ahead_of_a_runner_is_not_passed) {
    const film *free_run = record((take){.input = "0 +right"});
    float target = free_run->at[29].x + 0.2F;
    char input[64];
    snprintf(input, sizeof input, "0 +right\n30 -right\n30 target %.5f 1", (double)target);
    const film *movie = record((take){.input = input});
    for (int tick = 30; tick < 50; tick++) {
        cr_assert_leq(movie->at[tick].x, target + 1e-3F);
    }
    assert_near(movie->end.x, target, 0.02);
}

Test(ground, a4_no_action_stands_up_in_a_tunnel) {
    // The roof is 0.7 above the floor, from x = 21 to 27.
    const char *roof = "<object type='solid' x='336' y='0' width='96' height='4.8'/>";
    const char *input = "0 +down\n0 +right\n60 -right\n70 -down\n80 +jump\n82 -jump\n90 hit 1\n"
                        "130 +attack\n150 +dash\n151 +up\n170 -up\n180 +right";
    for (size_t i = 0; backend_at(i); i++) {
        const film *movie =
            record((take){.objects = roof, .input = input, .ticks = 300, .physics = backend_at(i)});
        for (int tick = 20; tick < movie->count; tick++) {
            if (movie->at[tick].x < 27.25F && fabsf(movie->at[tick].body.size.y - 0.5F) > 1e-6F) {
                cr_assert_fail("it grew on tick %d", tick);
            }
        }
        assert_action(movie, 75, "crouch");
        cr_assert_eq(runs_of(movie, "hurt"), 1);
        assert_action(movie, 181, "crawl");
        assert_action(movie, 299, "run");
        assert_near(movie->end.body.size.y, 1, 1e-6);
    }
}

Test(ground, only_a_long_fall_is_a_hard_landing_and_a_jump_cancels_it) {
    const film *movie = record((take){.spawn = {20, 12}, .input = "0 +right"});
    int landing = first_tick(movie, "hard_landing", 0);
    cr_assert_gt(landing, 0);
    cr_assert_eq(ticks_of(movie, "hard_landing"), 10);
    cr_assert_lt(movie->at[landing + 9].vx, 3);
    assert_action(movie, landing + 10, "run");

    char input[32];
    snprintf(input, sizeof input, "%d +jump", landing + 2);
    assert_action(record((take){.spawn = {20, 12}, .input = input}), landing + 2, "jump");
}

Test(ground, no_jump_from_level_ground_ends_in_a_hard_landing) {
    const char *inputs[] = {"0 +jump", "0 +jump\n5 +down", "0 +jump\n23 -jump\n24 +jump"};
    for (size_t i = 0; i < COUNT(inputs); i++) {
        cr_assert_eq(ticks_of(record((take){.input = inputs[i]}), "hard_landing"), 0, "case %zu",
                     i);
    }
}

#define POOL                                                                                       \
    "P           \n"                                                                               \
    "##~~~~~~~~##\n"                                                                               \
    "##~~~~~~~~##\n"                                                                               \
    "##~~~~~~~~##\n"                                                                               \
    "##~~~~~~~~##\n"                                                                               \
    "############"

Test(swim, it_floats_still_at_the_surface) {
    const char *movesets[] = {"hero", "precision"};
    for (size_t i = 0; i < COUNT(movesets); i++) {
        const film *movie =
            record((take){.level = POOL, .moveset = movesets[i], .spawn = {6, 7}, .ticks = 300});
        cr_assert_eq(runs_of(movie, "swim"), 1);
        assert_action(movie, 299, "swim");
        assert_near(movie->end.y, movie->at[250].y, 1e-3);
        cr_assert_gt(movie->end.y + movie->end.body.size.y, 5);
    }
}
