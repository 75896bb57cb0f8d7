#include "film.h"
#include "random.h"

#include <stdio.h>

// Each is played as drawn and mirrored: `toward` and `away` stand for the two buttons.
static const char *const sides[][2] = {{"right", "left"}, {"left", "right"}};

/// Walls from x = 0 to 1 and from 11 to 12, up to y = 60.
#define SHAFT_LEVEL "            \n############"
#define SHAFT_WALLS                                                                                \
    "<object type='solid' x='0' y='-928' width='16' height='960'/>"                                \
    "<object type='solid' x='176' y='-928' width='16' height='960'/>"

/// In `input`, > stands for the button toward the wall and < for the other.
static const char *spell(const char *input, int mirrored, char text[256]) {
    size_t length = 0;
    for (; *input != '\0'; input++) {
        if (*input == '>' || *input == '<') {
            length += (size_t)snprintf(text + length, 8, "%s", sides[mirrored][*input == '<']);
        } else {
            text[length++] = *input;
        }
    }
    text[length] = '\0';
    return text;
}

static const film *at_wall(int mirrored, float y, const char *input, int ticks) {
    char text[256];
    return record((take){.level = SHAFT_LEVEL,
                         .objects = SHAFT_WALLS,
                         .spawn = {mirrored ? 1.3F : 10.7F, y},
                         .input = spell(input, mirrored, text),
                         .ticks = ticks});
}

Test(wall, it_slides_only_while_it_pushes) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        const film *movie = at_wall(mirrored, 40, "0 +>\n40 ->", 80);
        cr_assert_geq(ticks_of(movie, "wall_slide"), 39);
        cr_assert(movie->at[39].vy < -3 && movie->at[39].vy > -5);
        assert_action(movie, 41, "fall");
        assert_near(movie->end.vy, -26, 1e-3);
    }
}

Test(wall, a_wall_jump_leaves_against_the_input_and_keeps_the_double_jump) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        float away = mirrored ? 1 : -1;
        const film *movie = at_wall(mirrored, 40, "0 +>\n10 +jump\n21 -jump\n22 +jump", 40);
        assert_action(movie, 10, "wall_jump");
        assert_near(movie->at[10].vx, away * 9, 1e-4);
        cr_assert_geq(movie->at[18].vx * away, 8);
        cr_assert_lt(movie->at[21].vx * away, 6);
        cr_assert_gt(movie->at[21].y, movie->at[9].y + 2);
        assert_action(movie, 22, "double_jump");
    }
}

Test(wall, a_jump_just_after_turning_away_is_still_one_wall_jump) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        const film *late = at_wall(mirrored, 40, "0 +>\n10 ->\n10 +<\n18 +jump", 20);
        cr_assert_eq(late->at[17].body.near_wall, 0);
        assert_action(late, 18, "wall_jump");
        assert_near(late->at[18].vx, mirrored ? 9 : -9, 1e-4);
        assert_action(at_wall(mirrored, 40, "0 +>\n10 ->\n10 +<\n19 +jump", 20), 19, "double_jump");
        const char *twice = "0 +>\n10 ->\n10 +<\n10 +jump\n12 -jump\n14 +jump";
        assert_action(at_wall(mirrored, 40, twice, 20), 14, "double_jump");
    }
}

Test(wall, a_shot_from_a_slide_goes_away_from_the_wall) {
    play run = start_take((take){.level = SHAFT_LEVEL,
                                 .objects = SHAFT_WALLS,
                                 .spawn = {10.7F, 40},
                                 .input = "0 +right\n10 +shoot"});
    play_to(&run, 15);
    cr_assert_str_eq(play_action(&run), "wall_slide");
    cr_assert_eq(actl_stage_projectile_at(run.stage, 0)->velocity.x, -20);
    play_end(&run);
}

Test(wall, a_wall_jump_cancels_a_dash) {
    const film *movie = at_wall(0, 40, "0 +>\n0 +dash\n6 +jump", 20);
    assert_action(movie, 5, "dash");
    assert_action(movie, 6, "wall_jump");
}

Test(wall, it_climbs_until_its_stamina_is_gone_and_the_ground_brings_that_back) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        const film *movie = at_wall(mirrored, 1, "0 +>\n1 ->\n1 +grab\n1 +up", 300);
        assert_near(movie->at[30].vy, 4, 1e-4);
        int tired = first_tick(movie, "rise", 5);
        assert_near(tired, 110.0 / 40 * 60 + 2, 2);
        int again = first_tick(movie, "wall_climb", tired);
        cr_assert_gt(again, tired);
        assert_near(movie->at[again - 1].y, 1, 0.02);
    }
}

Test(wall, it_holds_still_climbs_down_and_lets_go) {
    const film *movie = at_wall(0, 40, "0 +>\n0 +grab\n2 ->\n60 +down\n80 -down\n80 -grab", 90);
    cr_assert_eq(movie->at[59].y, movie->at[5].y);
    assert_near(movie->at[70].vy, -7, 1e-4);
    assert_action(movie, 81, "fall");
}

Test(wall, a_jump_from_a_climb_goes_up_unless_it_steers_away) {
    const film *up = at_wall(0, 40, "0 +>\n0 +grab\n2 ->\n10 +jump", 60);
    assert_action(up, 10, "climb_jump");
    assert_action(up, 59, "wall_climb");
    cr_assert_gt(up->end.y, 43);
    assert_action(at_wall(0, 40, "0 +>\n0 +grab\n2 ->\n10 +<\n10 +jump", 20), 10, "wall_jump");
}

#define LEDGES                                                                                     \
    "###     ###\n"                                                                                \
    "###     ###\n"                                                                                \
    "###     ###\n"                                                                                \
    "###  P  ###\n"                                                                                \
    "###########"

static const film *at_ledge(const char *moveset, int mirrored, const char *input, int ticks) {
    char text[256];
    return record((take){.level = LEDGES,
                         .moveset = moveset,
                         .spawn = {mirrored ? 3.55F : 7.45F, 4.6F},
                         .input = spell(input, mirrored, text),
                         .ticks = ticks});
}

Test(ledge, it_catches_hangs_and_climbs) {
    for (int round = 0; round < 4; round++) {
        int mirrored = round % 2;
        const film *movie =
            at_ledge(round < 2 ? "hero" : "precision", mirrored, "0 +>\n30 ->\n60 +up", 100);
        assert_action(movie, 29, "ledge_hang");
        assert_near(movie->at[59].y, 5 - 0.85 * movie->end.body.size.y, 1e-3);
        cr_assert_eq(movie->at[59].y, movie->at[29].y);
        assert_action(movie, 60, "ledge_climb");
        assert_action(movie, 99, "idle");
        assert_near(movie->end.y, 5, 0.02);
        cr_assert(mirrored ? movie->end.x < 3 : movie->end.x > 8);
    }
}

Test(ledge, down_or_away_lets_go_and_jump_goes_up) {
    assert_near(at_ledge("hero", 0, "0 +>\n30 +down", 90)->end.y, 1, 0.02);
    assert_near(at_ledge("hero", 0, "0 +>\n30 ->\n30 +<\n35 -<", 90)->end.y, 1, 0.02);
    const film *jump = at_ledge("hero", 0, "0 +>\n30 +jump\n45 ->", 90);
    assert_action(jump, 30, "jump");
    assert_near(jump->end.y, 5, 0.02);
}

Test(ledge, a_wall_climb_goes_on_over_the_top) {
    const film *movie =
        record((take){.level = LEDGES, .input = "0 +right\n0 +grab\n0 +up\n40 -right"});
    cr_assert_eq(runs_of(movie, "wall_climb"), 1);
    cr_assert_eq(runs_of(movie, "ledge_climb"), 1);
    assert_near(movie->end.y, 5, 0.02);
}

Test(ledge, with_no_ledge_probe_a_wall_climb_hops_over_the_top) {
    const film *movie = record((take){.level = LEDGES,
                                      .input = "0 +right\n0 +grab\n0 +up\n40 -right",
                                      .params = {{"probe_reach", 0}}});
    assert_near(movie->end.y, 5, 0.02);
    cr_assert(movie->end.body.on_ground);
}

Test(ledge, the_shortest_hop_gets_out_of_a_hole_that_it_only_just_fits) {
    for (int speed = 0; speed <= 6; speed += 2) {
        const film *movie = record((take){.level = "\n\n\n### ###\n#######",
                                          .moveset = "precision",
                                          .params = {{"climb_hop_speed", (float)speed}},
                                          .spawn = {3.5F, 1},
                                          .input = "0 +grab\n0 +up",
                                          .ticks = 60});
        cr_assert_eq(runs_of(movie, "wall_climb"), 1, "at %d m/s", speed);
        assert_near(movie->end.y, 2, 1e-3);
    }
}

Test(ledge, a_target_above_is_climbed_to) {
    const film *movie = record((take){.level = LEDGES, .input = "0 target 9.5 5\n5 +jump"});
    cr_assert_eq(runs_of(movie, "ledge_climb"), 1);
    assert_near(movie->end.x, 9.5, 0.02);
}

Test(ledge, it_hangs_from_and_climbs_a_moving_platform) {
    const int travels[][2] = {{8, 0}, {-8, 0}, {0, 8}, {0, -6}, {9, 6}, {-9, -6}};
    for (size_t i = 0; backend_at(i); i++) {
        for (size_t j = 0; j < COUNT(travels); j++) {
            char block[320]; // From (30, 10) to (33, 12).
            snprintf(block, sizeof block,
                     "<object type='solid' x='480' y='-160' width='48' height='32'><properties>"
                     "<property name='dx' value='%d'/><property name='dy' value='%d'/>"
                     "<property name='ticks' value='150'/></properties></object>",
                     travels[j][0], travels[j][1]);
            const film *movie = record((take){.objects = block,
                                              .spawn = {29.7F, 11.2F},
                                              .input = "0 +right\n30 -right\n200 +up",
                                              .ticks = 260,
                                              .physics = backend_at(i)});
            cr_assert_eq(runs_of(movie, "ledge_hang"), 1, "travel %zu", j);
            cr_assert_geq(ticks_of(movie, "ledge_hang"), 170, "travel %zu", j);
            assert_near(movie->at[149].x, 29.7 + travels[j][0], 0.02);
            assert_near(movie->at[149].y, 11.15 + travels[j][1], 0.02);
            cr_assert(movie->end.body.on_ground, "travel %zu", j);
            assert_near(movie->end.y, 12 + travels[j][1] * 40.0 / 150, 0.02);
        }
    }
}

Test(ledge, a_climb_ends_on_top_whatever_the_platforms_speed_and_the_size_of_its_steps) {
    uint64_t seed = 2;
    for (int round = 0; round < 40; round++) {
        char block[320]; // From (30, 10) to (33, 12), at up to 6 m/s each way.
        snprintf(block, sizeof block,
                 "<object type='solid' x='480' y='-160' width='48' height='32'><properties>"
                 "<property name='dx' value='%d'/><property name='dy' value='%d'/>"
                 "<property name='ticks' value='60'/></properties></object>",
                 random_below(&seed, 13) - 6, random_below(&seed, 13) - 6);
        const film *movie =
            record((take){.objects = block,
                          .spawn = {29.7F, 11.15F},
                          .params = {{"ledge_climb_speed", random_between(&seed, 2, 12)}},
                          .input = "0 +right\n2 -right\n5 +up",
                          .ticks = 55});
        cr_assert_eq(runs_of(movie, "ledge_climb"), 1, "round %d", round);
        cr_assert(movie->end.body.on_ground && movie->end.y > 5, "round %d", round);
    }
}

Test(ledge, a_climb_ends_on_top_on_whichever_tick_the_platform_turns_round) {
    const double speeds[][2] = {{-6, 0}, {6, 0}, {-7, 7}, {7, 7}, {-7, -7}, {7, -7}};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        for (int turn = 9; turn < 17; turn++) {
            char block[320]; // From (30, 10) to (33, 12).
            snprintf(block, sizeof block,
                     "<object type='solid' x='480' y='-160' width='48' height='32'><properties>"
                     "<property name='dx' value='%g'/><property name='dy' value='%g'/>"
                     "<property name='ticks' value='%d'/></properties></object>",
                     speeds[i][0] * turn / 60, speeds[i][1] * turn / 60, turn);
            const film *movie = record((take){.objects = block,
                                              .spawn = {29.7F, 11.15F},
                                              .input = "0 +right\n2 -right\n5 +up",
                                              .ticks = 2 * turn});
            cr_assert_eq(ticks_of(movie, "fall") + ticks_of(movie, "rise"), 0, "%zu, %d", i, turn);
            cr_assert(movie->end.body.on_ground, "speed %zu, turn %d", i, turn);
            assert_near(movie->end.y, 12, 0.02);
        }
    }
}
