// Ladders.
#include "film.h"

#define LADDER                                                                                     \
    "         \n"                                                                                  \
    "####H####\n"                                                                                  \
    "    H    \n"                                                                                  \
    "    H    \n"                                                                                  \
    " P  H    \n"                                                                                  \
    "#########"

Test(ladder, it_climbs_to_the_top_stands_there_and_climbs_back_down) {
    const char *input = "0 +up\n20 -up\n30 +up\n100 -up\n110 +down\n190 -down";
    const film *movie =
        record((take){.level = LADDER, .spawn = {4.1F, 1}, .input = input, .ticks = 200});
    assert_action(movie, 1, "ladder");
    assert_near(movie->at[10].vy, 5, 1e-4);
    cr_assert_eq(movie->at[29].y, movie->at[20].y);
    assert_near(movie->at[29].x, 4.5, 1e-3);
    assert_action(movie, 99, "idle");
    assert_near(movie->at[99].y, 5, 0.02);
    cr_assert_eq(ticks_of(movie, "rise") + ticks_of(movie, "fall"), 0, "it hopped at the top");
    assert_action(movie, 130, "ladder");
    assert_action(movie, 199, "idle");
    assert_near(movie->end.y, 1, 0.02);
    cr_assert_eq(runs_of(movie, "ladder"), 2);
}

Test(ladder, a_jump_leaves_it_even_with_up_held) {
    const char *input = "0 +up\n10 +jump\n10 +right";
    const film *movie =
        record((take){.level = LADDER, .spawn = {4.5F, 1}, .input = input, .ticks = 40});
    assert_action(movie, 10, "jump");
    cr_assert_eq(runs_of(movie, "ladder"), 1);
}

Test(ladder, a_runner_passes_it_and_a_target_above_climbs_it) {
    const film *passing = record((take){.level = LADDER, .input = "0 target 7.5 2"});
    cr_assert_eq(ticks_of(passing, "ladder"), 0);
    const film *climbing = record((take){.level = LADDER, .input = "0 target 4.5 3"});
    assert_near(climbing->end.y, 3, 0.02);
    cr_assert_eq(climbing->end.y, climbing->at[100].y);
    const film *to_top = record((take){.level = LADDER, .input = "0 target 4.5 5"});
    assert_near(rise_of(to_top), 4, 0.02);
    cr_assert(to_top->end.body.on_ground);
}

Test(ladder, down_at_the_top_works_from_as_far_off_as_up_at_the_bottom) {
    const float places[] = {3.75F, 4.25F, 4.75F, 5.25F};
    for (size_t i = 0; backend_at(i); i++) {
        for (size_t j = 0; j < COUNT(places); j++) {
            take scene = {.level = LADDER, .physics = backend_at(i)};
            scene.spawn = (actl_vec2){places[j], 1};
            scene.input = "0 +up";
            assert_near(record(scene)->end.y, 5, 1e-3);
            scene.spawn.y = 5;
            scene.input = "0 +down";
            assert_near(record(scene)->end.y, 1, 1e-3);
        }
    }
}

Test(ladder, down_crouches_over_one_that_a_solid_floor_covers) {
    const film *movie =
        record((take){.level = " P \n###\n   \n###",
                      .objects = "<object type='ladder' x='16' y='8' width='16' height='40'/>",
                      .input = "0 +down"});
    cr_assert_eq(ticks_of(movie, "crouch"), movie->count);
}

Test(ladder, a_stick_that_is_a_little_off_vertical_climbs_straight) {
    const char *const inputs[] = {"0 stick 0.35 0.93", "0 stick -0.45 0.89"};
    for (size_t i = 0; i < COUNT(inputs); i++) {
        const film *movie =
            record((take){.level = LADDER, .spawn = {4.5F, 1}, .input = inputs[i], .ticks = 48});
        assert_near(movie->end.x, 4.5, 1e-3);
        assert_near(movie->end.y, 5, 1e-3);
    }
}

Test(ladder, a_wide_one_draws_a_climber_in_from_its_edge_and_no_further) {
    const take nets[] = {
        {.level = " HHHHHH \n HHHHHH \n HHHHHH \nPHHHHHH \n########"},
        {.level = "\n\n\nP\n########",
         .objects = "<object type='ladder' x='16' y='0' width='96' height='64'/>"},
    };
    const float places[][2] = {{0.9F, 1.5F}, {2, 2}, {2.35F, 2.35F}, {7.1F, 6.5F}};
    for (size_t i = 0; i < COUNT(nets) * COUNT(places); i++) {
        take scene = nets[i % COUNT(nets)];
        scene.spawn = (actl_vec2){places[i / COUNT(nets)][0], 1};
        scene.input = "0 +up";
        const film *movie = record(scene);
        assert_near(movie->end.x, places[i / COUNT(nets)][1], 1e-3);
        assert_near(movie->end.y, 5, 1e-3);
    }
}

Test(ladder, topping_out_neither_overshoots_nor_moves_sideways) {
    for (int eighths = 0; eighths < 8; eighths++) {
        const film *movie = record((take){
            .level = LADDER, .spawn = {4.5F, 2 + 0.0125F * (float)eighths}, .input = "0 +up"});
        assert_near(movie->at[apex_tick(movie)].y, 5, 1e-3);
        assert_near(movie->end.x, 4.5, 1e-4);
        assert_action(movie, movie->count - 1, "idle");
    }
}

Test(ladder, down_and_jump_lets_go) {
    const char *input = "0 +up\n35 -up\n36 +down\n38 +jump";
    const film *movie =
        record((take){.level = LADDER, .spawn = {4.5F, 1}, .input = input, .ticks = 60});
    assert_action(movie, 38, "drop");
    cr_assert_lt(apex_tick(movie), 36);
    cr_assert_eq(runs_of(movie, "ladder"), 1);
    assert_near(movie->end.y, 1, 1e-3);
}

Test(ladder, the_hero_climbs_a_moving_one_to_its_top_and_rides_that) {
    const char *ladder = "<object type='ladder' x='320' y='-48' width='16' height='64'><properties>"
                         "<property name='dx' value='3'/><property name='ticks' value='70'/>"
                         "</properties></object>";
    for (size_t i = 0; backend_at(i); i++) {
        const film *movie =
            record((take){.objects = ladder, .input = "0 +up\n90 -up", .physics = backend_at(i)});
        assert_action(movie, 34, "ladder");
        assert_near(movie->at[34].x, 22, 0.01);
        assert_near(movie->at[69].x, 23.5, 0.01);
        assert_near(movie->at[104].x, 22, 0.01);
        cr_assert(movie->end.body.on_oneway && movie->end.y == 5);
    }
}
