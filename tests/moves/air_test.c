#include "film.h"

#include <stdio.h>

#define CLIFF                                                                                      \
    " P                  \n"                                                                       \
    "###                 \n"                                                                       \
    "###                 \n"                                                                       \
    "###                 \n"                                                                       \
    "####################"

static int first_airborne(const film *movie) {
    int tick = 0;
    while (tick < movie->count - 1 && movie->at[tick].body.on_ground) {
        tick++;
    }
    return tick;
}

Test(jump, the_longer_it_is_held_the_higher_it_goes) {
    float last = 0.5F;
    for (int ticks = 1; ticks < 20; ticks += 3) {
        char input[32];
        snprintf(input, sizeof input, "0 +jump\n%d -jump", ticks);
        float rise = rise_of(record((take){.input = input}));
        cr_assert_gt(rise, last);
        last = rise;
    }
    cr_assert_lt(rise_of(record((take){.input = "0 +jump\n1 -jump"})), 1.1F);
}

Test(jump, a_request_with_no_button_is_a_full_jump) {
    play run = start_take((take){0});
    actl_actor_info player = play_actor(&run, run.player);
    actl_request(player.moveset, player.controller, actl_find_signal(player.moveset, "jump"), 0);
    float top = 0;
    for (int tick = 0; tick < 60; tick++) {
        play_step(&run);
        top = fmaxf(top, play_body(&run).position.y - 1);
    }
    assert_near(top, rise_of(record((take){.input = "0 +jump"})), 1e-3);
    play_end(&run);
}

Test(jump, it_hangs_at_the_apex) {
    const film *movie = record((take){.input = "0 +jump"});
    int apex = apex_tick(movie);
    assert_near(movie->at[5].vy - movie->at[6].vy, 44.0 / 60, 1e-3);
    assert_near(movie->at[apex].vy - movie->at[apex + 1].vy, 0.55 * 44 / 60, 1e-3);
}

Test(jump, coyote_time_lasts_its_ticks) {
    int left = first_airborne(record((take){.level = CLIFF, .input = "0 +right"}));
    for (int late = 1; late < 9; late++) {
        char input[32];
        snprintf(input, sizeof input, "0 +right\n%d +jump", left + late);
        const film *movie = record((take){.level = CLIFF, .input = input});
        assert_action(movie, left + late, late <= 6 ? "jump" : "double_jump");
    }
}

Test(jump, a_press_before_landing_is_kept_for_its_buffer) {
    take scene = {.spawn = {20, 4}, .params = {{"air_jumps", 0}}};
    int landed = first_tick(record(scene), "idle", 0);
    for (int early = 1; early < 9; early++) {
        char input[32];
        snprintf(input, sizeof input, "%d +jump", landed - early);
        scene.input = input;
        cr_assert_eq(first_tick(record(scene), "jump", 0), early <= 6 ? landed : -1);
    }
}

Test(jump, i4_a_tap_before_landing_off_a_ledge_is_one_short_jump_and_a_spawn_is_none) {
    const char *movesets[] = {"basic", "hero", "precision"};
    for (size_t i = 0; i < 2 * COUNT(movesets) && backend_at(i / COUNT(movesets)); i++) {
        take scene = {.level = CLIFF,
                      .moveset = movesets[i % COUNT(movesets)],
                      .params = {{"air_jumps", 0}},
                      .physics = backend_at(i / COUNT(movesets)),
                      .input = "0 +jump\n1 -jump"};
        float least = rise_of(record(scene));
        scene.input = "0 +right";
        const film *walk = record(scene);
        int landed = first_tick(walk, "run", first_airborne(walk) + 1);
        char input[64];
        snprintf(input, sizeof input, "0 +right\n%d +jump\n%d -jump", landed - 3, landed - 2);
        scene.input = input;
        const film *movie = record(scene);
        cr_assert_eq(runs_of(movie, "jump"), 1);
        assert_action(movie, landed, "jump");
        assert_near(movie->at[first_tick(movie, "fall", landed) - 1].y, 1 + least, 0.02);

        scene.input = "";
        scene.spawn = (actl_vec2){9, 1.05F};
        cr_assert_leq(rise_of(record(scene)), 0);
    }
}

Test(jump, a5_with_no_coyote_time_and_no_air_jump_a_press_off_a_ledge_does_nothing) {
    take scene = {
        .level = CLIFF, .params = {{"coyote_ticks", 0}, {"air_jumps", 0}}, .input = "0 +right"};
    int left = first_airborne(record(scene));
    for (int late = 0; late < 2; late++) {
        char input[32];
        snprintf(input, sizeof input, "0 +right\n%d +jump", left + late);
        scene.input = input;
        scene.params[2] = (actl_param){"probe_reach", 0}; // Or it kicks off the cliff's face.
        cr_assert_eq(rise_of(record(scene)) > 0.01F, late == 0);
    }
}

Test(jump, mashing_gives_one_jump_from_the_ground_and_one_for_each_air_jump) {
    char input[512] = "";
    for (int tick = 0, length = 0; tick < 14; tick += 2) {
        length += snprintf(input + length, sizeof input - (size_t)length, "%d +jump\n%d -jump\n",
                           tick, tick + 1);
    }
    for (int allowed = 0; allowed < 4; allowed++) {
        const film *movie =
            record((take){.input = input, .params = {{"air_jumps", (float)allowed}}, .ticks = 18});
        cr_assert_eq(runs_of(movie, "jump"), 1);
        cr_assert_eq(runs_of(movie, "double_jump"), allowed);
    }
}

Test(jump, a_ceiling_ends_the_hold) {
    const film *movie = record((take){.level = "#####\n"
                                               "     \n"
                                               "  P  \n"
                                               "#####",
                                      .moveset = "precision",
                                      .input = "0 +jump"});
    cr_assert_lt(movie->at[apex_tick(movie) + 3].vy, 0);
}

Test(fall, holding_down_falls_faster) {
    const film *plain = record((take){.spawn = {20, 40}});
    const film *fast = record((take){.spawn = {20, 40}, .input = "0 +down"});
    assert_action(fast, 5, "fast_fall");
    assert_near(plain->at[50].vy, -26, 1e-3);
    assert_near(fast->at[50].vy, -32, 1e-3);
    cr_assert_lt(fast->at[15].y, plain->at[15].y - 0.5F);
}

Test(dash, it_goes_eight_ways_at_one_speed) {
    for (int way = 0; way < 9; way++) {
        int x = way % 3 - 1;
        int y = way / 3 - 1;
        char input[64];
        snprintf(input, sizeof input, "%s%s2 +dash",
                 (const char *[]){"2 +left\n", "", "2 +right\n"}[x + 1],
                 (const char *[]){"2 +down\n", "", "2 +up\n"}[y + 1]);
        const film *movie = record((take){.spawn = {20, 20}, .input = input, .ticks = 30});
        x = x == 0 && y == 0 ? 1 : x; // With no direction, the way that it faces.
        double length = 22.0 * 10 / 60 / sqrt(x * x + y * y);
        cr_assert_eq(ticks_of(movie, "dash"), 12);
        assert_near(movie->at[13].x - movie->at[1].x, x * length, 1e-3);
        assert_near(movie->at[13].y - movie->at[1].y, y * length, 1e-3);
    }
}

Test(dash, there_is_one_until_it_lands_even_if_it_began_on_the_ground) {
    const char *input = "0 +up\n0 +dash\n1 -dash\n28 +dash\n29 -dash\n90 +dash";
    const film *movie = record((take){.input = input});
    cr_assert_eq(first_tick(movie, "dash", 13), 90);
    const film *twice = record((take){.input = input, .params = {{"dashes", 2}}});
    cr_assert_eq(first_tick(twice, "dash", 13), 28);
}

Test(dash, a_jump_out_of_it_goes_further_than_a_running_jump) {
    const film *running = record((take){.input = "0 +right\n15 +jump"});
    const film *dashing = record((take){.input = "0 +right\n10 +dash\n15 +jump"});
    assert_action(dashing, 15, "dash_jump");
    cr_assert_gt(dashing->at[50].x - dashing->at[14].x, running->at[50].x - running->at[14].x + 2);
}

Test(dash, s3_it_does_not_ride_up_a_corner) {
    for (size_t i = 0; backend_at(i); i++) {
        for (int side = -1; side <= 1; side += 2) {
            const film *movie = record((take){
                .level = "  #   #  \n"
                         "  # P #  \n"
                         "#########",
                .spawn = {4.5F, 2.8F},
                .input = side > 0 ? "0 +right\n0 +dash" : "0 +left\n0 +dash",
                .params = {{"gravity", 0},
                           {"dash_speed", 20},
                           {"corner_correction", 0},
                           {"step_height", 0},
                           {"probe_reach", 0}},
                .physics = backend_at(i),
            });
            assert_near(movie->end.x, 4.5 + side * 1.2, 0.02);
            assert_near(rise_of(movie), 0, 1e-4);
        }
    }
}

Test(dash, with_corner_correction_it_slips_over_that_corner) {
    const film *movie = record((take){.level = "      #  \n"
                                               "    P #  \n"
                                               "#########",
                                      .spawn = {4.5F, 2.8F},
                                      .input = "0 +dash",
                                      .ticks = 12});
    cr_assert_gt(movie->end.x, 7);
}

Test(pound, it_hovers_dives_and_shakes_the_ground) {
    const film *movie = record((take){.input = "0 +right\n0 +jump\n20 +down\n20 +grab\n22 -down"});
    assert_action(movie, 20, "ground_pound");
    cr_assert_eq(movie->at[27].y, movie->at[19].y);
    assert_near(movie->at[29].vy, -32, 1e-3);
    int landing = first_tick(movie, "pound_landing", 0);
    cr_assert_gt(landing, 29);
    cr_assert_eq(movie->at[landing - 1].x, movie->at[19].x);
    cr_assert_eq(movie->at[landing].combat.hitbox_count, 1);
    assert_action(movie, landing + 12, "run");
}
