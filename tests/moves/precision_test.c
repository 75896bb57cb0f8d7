// The published figures of the `precision` moveset, in their own units: 8 pixels are a metre.
#include "film.h"

#include <stdio.h>

#define PX(metres) ((metres)*8.0)

/// A wall from x = 30 on, up to y = 60.
#define WALL "<object type='solid' x='480' y='-928' width='16' height='960'/>"

static const film *precise(take scene) {
    scene.moveset = "precision";
    return record(scene);
}

Test(precision, the_body_is_8_by_11_and_6_high_crouched) {
    const film *movie = precise((take){.input = "5 +down"});
    assert_near(PX(movie->at[0].body.size.x), 8, 1e-4);
    assert_near(PX(movie->at[0].body.size.y), 11, 1e-4);
    assert_near(PX(movie->end.body.size.y), 6, 1e-4);
}

Test(precision, it_runs_at_90_and_accelerates_at_1000_or_650_in_the_air) {
    const film *ground = precise((take){.input = "0 +right\n30 -right"});
    assert_near(PX(ground->at[0].vx) * 60, 1000, 0.1);
    assert_near(PX(ground->at[29].vx), 90, 1e-3);
    assert_near(PX(ground->at[29].vx - ground->at[30].vx) * 60, 1000, 0.1);
    const film *air = precise((take){.spawn = {20, 40}, .input = "0 +right"});
    assert_near(PX(air->at[0].vx) * 60, 650, 0.1);
}

Test(precision, it_falls_at_900_up_to_160_or_240_with_down_held) {
    const film *movie = precise((take){.spawn = {20, 60}, .input = "30 +down"});
    assert_near(PX(movie->at[2].vy - movie->at[3].vy) * 60, 900, 0.1);
    assert_near(PX(movie->at[29].vy), -160, 1e-3);
    assert_near(PX(movie->at[32].vy - movie->at[33].vy) * 60, 300, 0.1);
    assert_near(PX(movie->at[60].vy), -240, 1e-3);
}

Test(precision, a_tapped_jump_rises_7_and_a_held_one_26_75) {
    assert_near(PX(rise_of(precise((take){.input = "0 +jump\n1 -jump"}))), 7, 0.01);
    const film *held = precise((take){.input = "0 +jump"});
    assert_near(PX(rise_of(held)), 26.75, 0.01);
    assert_near(PX(held->at[11].vy), 105, 1e-3);
    assert_near(PX(held->at[12].vy), 90, 1e-3);
}

Test(precision, a_jump_adds_40_along_the_input_and_sheds_it_at_260) {
    const film *movie = precise((take){.input = "0 +right\n20 +jump"});
    assert_near(PX(movie->at[20].vx), 130, 1e-3);
    assert_near(PX(movie->at[21].vx - movie->at[22].vx) * 60, 400 * 0.65, 0.1);
}

Test(precision, there_is_no_double_jump) {
    const film *movie = precise((take){.input = "0 +jump\n2 -jump\n3 +jump"});
    cr_assert_eq(runs_of(movie, "jump"), 1);
    cr_assert_eq(ticks_of(movie, "double_jump"), 0);
}

Test(precision, the_head_slips_up_to_4_round_a_corner) {
    const char *level = "###     \n"
                        "        \n"
                        "      P \n"
                        "########";
    take scene = {.level = level, .input = "0 +jump", .spawn = {3.5F - 3.9F / 8, 1}};
    assert_near(PX(rise_of(precise(scene))), 26.75, 0.1);
    scene.spawn.x = 3.5F - 4.5F / 8;
    assert_near(PX(rise_of(precise(scene))), 5, 0.1);
}

Test(precision, a_wall_jump_works_within_3_and_is_forced_for_10_ticks_unless_neutral) {
    take scene = {.objects = WALL, .spawn = {29.5F - 2.9F / 8, 40}, .input = "2 +right\n2 +jump"};
    const film *forced = precise(scene);
    assert_near(PX(forced->at[2].vx), -130, 1e-3);
    assert_near(PX(forced->at[2].vy), 105, 1e-3);
    assert_near(PX(forced->at[11].vx - forced->at[10].vx) * 60, 260, 0.1);
    assert_near(PX(forced->at[12].vx - forced->at[11].vx) * 60, 650, 0.1);
    scene.input = "2 +jump\n3 +right";
    const film *neutral = precise(scene);
    assert_near(PX(neutral->at[3].vx - neutral->at[2].vx) * 60, 650, 0.1);
    scene.input = "2 +jump";
    scene.spawn.x = 29.5F - 3.3F / 8;
    cr_assert_eq(ticks_of(precise(scene), "wall_jump"), 0);
}

Test(precision, a_wall_slide_grows_from_20_to_160_over_72_ticks) {
    const film *movie = precise((take){.objects = WALL, .spawn = {29.5F, 55}, .input = "0 +right"});
    int start = first_tick(movie, "wall_slide", 0);
    assert_near(PX(movie->at[start + 1].vy), -20 - 140.0 / 72, 0.01);
    assert_near(PX(movie->at[start + 36].vy), -90, 0.01);
    assert_near(PX(movie->at[start + 72].vy), -160, 0.01);
}

Test(precision, a_dash_freezes_3_ticks_and_covers_36_in_9) {
    const film *movie = precise((take){.input = "0 +right\n10 +dash"});
    cr_assert_eq(ticks_of(movie, "dash"), 12);
    cr_assert_eq(movie->at[12].x, movie->at[9].x);
    assert_near(PX(movie->at[13].vx), 240, 1e-3);
    assert_near(PX(movie->at[21].x - movie->at[12].x), 36, 0.01);
    assert_near(PX(movie->at[22].vx), 160 - 400.0 / 60, 0.01);
}

Test(precision, an_upward_dash_ends_at_120) {
    const film *movie = precise((take){.input = "0 +up\n0 +dash"});
    assert_near(PX(movie->at[12].vy), 120 - 900.0 / 60, 0.01);
}

Test(precision, the_dash_cools_down_for_12_ticks) {
    const film *movie = precise((take){.input = "0 +dash\n1 -dash\n20 +dash"});
    cr_assert_eq(first_tick(movie, "dash", 12), 24);
}

Test(precision, a_jump_out_of_a_dash_is_260_by_105_or_crouched_325_by_52_5) {
    const film *upright = precise((take){.input = "0 +right\n0 +dash\n6 +jump"});
    assert_near(PX(upright->at[6].vx), 260, 0.01);
    assert_near(PX(upright->at[6].vy), 105, 0.01);
    const film *low = precise((take){.input = "0 +right\n0 +down\n0 +dash\n6 +jump"});
    assert_near(PX(low->at[6].vx), 325, 0.01);
    assert_near(PX(low->at[6].vy), 52.5, 0.01);
}

static float stamina_after(const char *input, uint32_t ticks) {
    play run = start_take(
        (take){.moveset = "precision", .objects = WALL, .spawn = {29.5F, 30}, .input = input});
    play_to(&run, ticks);
    actl_actor_info player = play_actor(&run, run.player);
    float stamina = actl_get_number(player.moveset, player.controller,
                                    actl_find_number(player.moveset, "stamina"));
    play_end(&run);
    return stamina;
}

Test(precision, it_climbs_at_45_and_80_and_pays_the_published_stamina) {
    const char *input = "0 +grab\n10 +up\n20 -up\n20 +down";
    const film *movie = precise((take){.objects = WALL, .spawn = {29.5F, 30}, .input = input});
    assert_near(PX(movie->at[15].vy), 45, 1e-3);
    assert_near(PX(movie->at[25].vy), -80, 1e-3);
    assert_near(stamina_after("0 +grab\n0 +up", 60), 110 - 45.45, 0.01);
    assert_near(stamina_after("0 +grab", 60), 100, 0.01);
    assert_near(stamina_after("0 +grab\n6 +jump", 7), 110 - 1 - 27.5, 0.01);
}

Test(precision, a_platform_boosts_a_jump_by_at_most_250_and_130) {
    const int speeds[][2] = {{5, 5}, {50, 30}}; // m/s
    const double boosts[][2] = {{40, 40}, {250, 130}};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        char lift[320]; // From (18, 2) to (22, 3). It turns back just after the jump.
        snprintf(lift, sizeof lift,
                 "<object type='solid' x='288' y='-16' width='64' height='16'><properties>"
                 "<property name='dx' value='%g'/><property name='dy' value='%g'/>"
                 "<property name='ticks' value='6'/></properties></object>",
                 speeds[i][0] / 10.0, speeds[i][1] / 10.0);
        const film *movie = precise((take){.objects = lift, .spawn = {20, 3}, .input = "5 +jump"});
        assert_near(PX(movie->at[8].x - movie->at[7].x) * 60, boosts[i][0], 0.5);
        assert_near(PX(movie->at[8].y - movie->at[7].y) * 60, 105 + boosts[i][1], 0.5);
    }
}
