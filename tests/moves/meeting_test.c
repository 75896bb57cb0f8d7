// Where two features meet: belts and water, moves and narrow openings, springs and presses, and
// solids and placing.
#include "film.h"

#include <stdio.h>

#define EACH_BACKEND(scene)                                                                        \
    for (size_t backend = 0; ((scene).physics = backend_at(backend)) != NULL; backend++)

/// From x = 0 to 3, with its top at y = 4 in a level of eight rows.
#define BELT                                                                                       \
    "<object type='solid' x='0' y='64' width='48' height='48'><properties>"                        \
    "<property name='conveyor' type='float' value='4'/></properties></object>"

Test(drift, water_sheds_the_speed_from_a_belt) {
    take scene = {.level = "\n\n\n P\n"
                           "   ~~~~~~~~~~~~~~~~~\n"
                           "   ~~~~~~~~~~~~~~~~~\n"
                           "   ~~~~~~~~~~~~~~~~~\n"
                           "####################",
                  .objects = BELT};
    EACH_BACKEND(scene) {
        const film *movie = record(scene);
        assert_action(movie, 60, "swim");
        assert_near(movie->end.x, movie->at[60].x, 1e-4);
        cr_assert(movie->end.x > 3.5F && movie->end.x < 5.5F);
    }
}

Test(drift, a_ladder_ends_the_speed_from_a_belt) {
    take scene = {.level = "    H\n    H\n    H\n  P H\n    H\n    H\n    H\n##########",
                  .objects = BELT,
                  .input = "0 +up\n2 +jump\n26 -up"};
    EACH_BACKEND(scene) {
        const film *movie = record(scene);
        assert_action(movie, movie->count - 1, "ladder");
        assert_near(movie->end.x, movie->at[26].x, 1e-4);
    }
}

Test(drift, a_ledge_ends_the_speed_from_a_belt_that_runs_away_from_it) {
    take scene = {.level = "#\n#\n\n\n\n\n\n##########",
                  .objects = BELT,
                  .spawn = {1.9F, 4},
                  .input = "0 +left\n2 +jump\n40 -left"};
    EACH_BACKEND(scene) {
        const film *movie = record(scene);
        assert_action(movie, movie->count - 1, "ledge_hang");
        assert_near(movie->end.x, 1.3, 1e-3);
    }
}

/// A corridor one tile high, whose floor is at y = 3. SIDE is what stands before its mouth.
#define CORRIDOR(SIDE)                                                                             \
    "      ######\n" SIDE "######\n" SIDE "######\n" SIDE "######\n" SIDE "      \n" SIDE          \
    "######\n" SIDE "######\n############"

static void expect_to_enter(take scene, const char *by) {
    scene.ticks = 70;
    EACH_BACKEND(scene) {
        const film *movie = record(scene);
        int tick = 0;
        while (tick < movie->count && movie->at[tick].x < 6.5F) {
            tick++;
        }
        cr_assert_lt(tick, movie->count, "%s from y = %g", by, scene.spawn.y);
        assert_near(movie->at[tick].y, 3, 0.005);
        cr_assert_eq(runs_of(movie, by), 1, "%s from y = %g", by, scene.spawn.y);
    }
}

Test(opening, one_of_exactly_its_height_is_entered_from_any_move_at_any_phase) {
    for (int step = 0; step < 6; step++) {
        const float off = 0.031F * (float)step;
        const char *dry = CORRIDOR("      ");
        const char *ladder = CORRIDOR("     H");
        const char *wet = CORRIDOR("~~~~~~");
        expect_to_enter((take){dry, .spawn = {5.7F, 2.3F + off / 2}, .input = "0 +right\n9 +up"},
                        "ledge_climb");
        expect_to_enter((take){dry, .spawn = {5.7F, 5 + off}, .input = "0 +right"}, "wall_slide");
        expect_to_enter((take){dry, .spawn = {5.7F, 6 + off}, .input = "0 +right\n0 +down"},
                        "fast_fall");
        expect_to_enter((take){dry, .spawn = {5.7F, 1}, .params = {{"jump_speed", 16 + 9 * off}},
                               .input = "0 +right\n0 +jump"},
                        "jump");
        expect_to_enter((take){ladder, .spawn = {5.5F, 1 + off}, .input = "0 +up\n9 +right"},
                        "ladder");
        expect_to_enter(
            (take){ladder, .spawn = {5.5F, 2.7F + 2 * off}, .input = "0 +up\n1 -up\n5 +right"},
            "ladder");
        expect_to_enter((take){wet, .spawn = {5.7F, 4 + off}, .input = "0 +right\n0 +down"},
                        "swim");
        expect_to_enter(
            (take){dry, .spawn = {5.7F, 5 + off}, .input = "0 +right\n0 +down\n0 +grab"},
            "wall_climb");
        expect_to_enter((take){wet, .spawn = {5.7F, 1 + off}, .input = "0 +right\n0 +up"}, "swim");
    }
}

Test(opening, a_swimmer_takes_hold_of_the_bank_as_soon_as_it_surfaces) {
    const film *movie = record((take){.level = "      \n~~~###\n~~~###\n~~~###\n######",
                                      .spawn = {2.7F, 2},
                                      .input = "0 +right\n0 +up",
                                      .ticks = 40});
    assert_near(movie->end.y, 4, 1e-3);
}

Test(opening, one_that_it_does_not_push_toward_is_passed) {
    const film *movie = record((take){.level = CORRIDOR("      "), .spawn = {5.7F, 6}});
    assert_near(movie->end.y, 1, 1e-3);
}

Test(opening, a_ledge_under_an_overhang_is_not_climbed_again_and_again) {
    const film *movie =
        record((take){.level = "\n\n   ###\n   ###\n   ###\n######",
                      .objects = "<object type='solid' x='0' y='0' width='48' height='20'/>",
                      .spawn = {2.7F, 3.2F},
                      .input = "0 +right\n0 +up"});
    cr_assert_eq(runs_of(movie, "ledge_climb"), 0);
}

/// Leaves 0.7 m over the floor of FLAT, from x = 22 to 26.
#define CRAWLWAY "<object type='solid' x='352' y='-48' width='64' height='52.8'/>"

Test(opening, a_crawlway_is_passable_in_water_of_any_depth) {
    const float depths[] = {0.3F, 0.55F, 0.65F, 0.9F, 3};
    for (size_t i = 0; i < COUNT(depths); i++) {
        char objects[256];
        snprintf(objects, sizeof objects,
                 CRAWLWAY "<object type='water' x='0' y='%g' width='960' height='%g'/>",
                 16 - 16 * depths[i], 16 * depths[i]);
        take scene = {.objects = objects, .input = "0 +down\n0 +right", .ticks = 150};
        EACH_BACKEND(scene) {
            cr_assert_gt(record(scene)->end.x, 26.5F, "%g m deep", depths[i]);
        }
    }
}

#define SPRING_BY_A_WALL                                                                           \
    "<object type='solid' x='336' y='-320' width='16' height='336'/>"                              \
    "<object type='spring' x='320' y='8' width='16' height='8'><properties>"                       \
    "<property name='speed' type='float' value='28'/></properties></object>"

Test(spring, no_tap_of_jump_lowers_a_launch) {
    const take scenes[] = {
        {.spawn = {20.4F, 1.6F}},
        {.spawn = {20.7F, 1.6F}}, // Here the tap is a wall jump.
        {.spawn = {20.7F, 1.6F}, .moveset = "precision"},
        {.spawn = {20.4F, 1.6F}, .moveset = "basic", .params = {{"air_jumps", 1}}},
    };
    for (size_t i = 0; i < COUNT(scenes); i++) {
        take scene = scenes[i];
        scene.objects = SPRING_BY_A_WALL;
        scene.ticks = 75;
        const float untouched = rise_of(record(scene));
        for (int tick = 5; tick < 45; tick += 2) {
            char input[64];
            snprintf(input, sizeof input, "%d +jump\n%d -jump", tick, tick + 1);
            scene.input = input;
            cr_assert_geq(rise_of(record(scene)), untouched - 1e-3F, "scene %zu, tick %d", i, tick);
        }
    }
}

Test(spring, a_press_that_adds_nothing_to_a_launch_keeps_the_double_jump) {
    take scene = {.objects = SPRING_BY_A_WALL, .spawn = {20.4F, 1.6F}, .ticks = 75};
    const float untouched = rise_of(record(scene));
    scene.input = "10 +jump\n11 -jump\n42 +jump";
    cr_assert_gt(rise_of(record(scene)), untouched + 2);
}

Test(lock, a_climber_keeps_its_hold_and_its_stamina_until_it_is_steered) {
    play run = start_take((take){.objects = SPRING_BY_A_WALL, .spawn = {20.7F, 10}});
    const actl_intent intents[] = {{.held = ACTL_BUTTON_GRAB},
                                   {.locked = true},
                                   {.locked = true, .has_target = true, .target = {5, 1}}};
    const uint32_t ends[] = {5, 800, 802};
    const char *const actions[] = {"wall_climb", "wall_climb", "fall"};
    for (size_t i = 0; i < COUNT(intents); i++) {
        while (actl_stage_tick(run.stage) < ends[i]) {
            actl_stage_set_intent(run.stage, run.player, &intents[i]);
            actl_stage_step(run.stage);
        }
        cr_assert_str_eq(play_action(&run), actions[i]);
        assert_near(play_body(&run).position.y, 10, 0.1);
    }
    play_end(&run);
}

Test(placing, it_crouches_where_it_cannot_stand_and_crawls_out) {
    take scene = {.objects = CRAWLWAY, .spawn = {24, 1}, .input = "5 +left"};
    EACH_BACKEND(scene) {
        const film *movie = record(scene);
        cr_assert(movie->start.body.cramped && movie->start.x == 24 && movie->start.y == 1);
        assert_action(movie, 0, "crouch");
        cr_assert(movie->end.x < 21 && movie->end.body.size.y == 1);
    }
}
