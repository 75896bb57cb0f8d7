// A jump given as a height and a time to its apex.
#include "film.h"
#include "random.h"

Test(units, a_jump_reaches_its_height_in_its_time) {
    uint64_t seed = 9;
    for (int round = 0; round < 60; round++) {
        float height = random_between(&seed, 0.3F, 12);
        float seconds = random_between(&seed, 0.1F, 1.2F);
        const film *movie =
            record((take){.moveset = round % 2 == 0 ? "hero" : "precision",
                          .params = {{"jump_height", height}, {"jump_time", seconds}},
                          .input = "0 +jump",
                          .ticks = 80});
        assert_near(rise_of(movie), height, height * 0.001);
        assert_near(apex_tick(movie) + 1, seconds * 60, 0.51);
    }
}

Test(units, a_height_alone_keeps_gravity) {
    const film *movie = record((take){.params = {{"jump_height", 5}}, .input = "0 +jump"});
    assert_near(rise_of(movie), 5, 0.005);
    assert_near(movie->at[3].vy - movie->at[4].vy, 44.0 / 60, 1e-3);
}

Test(units, a_time_alone_keeps_gravity) {
    const film *movie = record((take){.params = {{"jump_time", 0.5F}}, .input = "0 +jump"});
    cr_assert_eq(apex_tick(movie) + 1, 30);
    assert_near(movie->at[3].vy - movie->at[4].vy, 44.0 / 60, 1e-3);
}

Test(units, an_action_or_a_modifier_can_ask_for_another_height) {
    actl_moveset *moveset = parse_moveset(
        "moveset m extends hero { param jump_height = 2  param jump_time = 0.3"
        "  adhoc high_jump { priority 69  on jump  when on_ground && held(up)  do hero_jump"
        "                    param jump_height = 6 }"
        "  modify jump_height { when held(special)  scale 1.5 } }");
    assert_near(rise_of(record((take){.custom = moveset, .input = "0 +jump"})), 2, 0.002);
    assert_near(rise_of(record((take){.custom = moveset, .input = "0 +up\n0 +jump"})), 6, 0.006);
    assert_near(rise_of(record((take){.custom = moveset, .input = "0 +special\n0 +jump"})), 3,
                0.003);
    actl_moveset_destroy(moveset);
}

Test(units, deriving_again_changes_nothing) {
    actl_moveset *once = parse_moveset(
        "moveset m extends precision { param jump_height = 2.5  param jump_time = 0.15 }");
    actl_moveset *twice = actl_moveset_tune(once, &(actl_param){"run_speed", 3}, 1, NULL);
    const char *names[] = {"jump_speed", "gravity", "jump_hold_ticks"};
    for (size_t i = 0; i < COUNT(names); i++) {
        cr_assert_eq(actl_moveset_param(once, names[i], 0), actl_moveset_param(twice, names[i], 1));
    }
    actl_moveset_destroy(once);
    actl_moveset_destroy(twice);
}

Test(units, the_parameters_that_basic_has_mean_the_same_in_hero) {
    const film *movie = record((take){.params = {{"run_speed", 4},
                                                 {"jump_speed", 10},
                                                 {"gravity", 20},
                                                 {"max_fall", 5},
                                                 {"width", 0.8F}},
                                      .input = "0 +right\n20 +jump"});
    assert_near(movie->at[19].vx, 4, 1e-4);
    assert_near(movie->at[20].vy, 10, 1e-4);
    assert_near(movie->at[21].vy, 10 - 20.0 / 60, 1e-4);
    assert_near(movie->at[80].vy, -5, 1e-4);
    assert_near(movie->end.body.size.x, 0.8, 1e-6);
}

Test(units, any_parameter_at_zero_or_an_extreme_leaves_the_motion_finite) {
    const char *input = "0 +right\n3 +jump\n8 -jump\n9 +jump\n12 +dash\n30 +down\n31 +grab\n"
                        "50 +attack\n50 +shoot\n55 hit 1";
    const float values[] = {0, -1, 1e6F};
    actl_moveset *hero = actl_moveset_stock("hero", NULL, NULL);
    const actl_moveset_desc *desc = actl_moveset_describe(hero);
    size_t played = 0;
    for (size_t i = 0; i < desc->param_count * COUNT(values); i++) {
        actl_param param = {desc->params[i / COUNT(values)].name, values[i % COUNT(values)]};
        actl_moveset *tuned = actl_moveset_tune(hero, &param, 1, NULL);
        actl_level *level = ascii_level(FLAT);
        actl_stage *stage =
            actl_stage_create(&(actl_stage_desc){.level = level, .moveset = tuned}, NULL);
        actl_replay *replay = actl_replay_parse(input, strlen(input), "input", NULL, NULL);
        for (int tick = 0; tuned && stage && tick < 60; tick++) { // Refusing the value is fine too.
            actl_replay_step(replay, stage, NULL);
            if (play_event(&(play){.stage = stage}, ACTL_EVENT_WARNING, NULL) && param.value == 0) {
                cr_assert_fail("%s = 0 gives a warning", param.name);
            }
            actl_actor_info info;
            actl_stage_actor(stage, actl_stage_find(stage, "player"), &info);
            if (!isfinite(info.body.position.x + info.body.position.y)) {
                cr_assert_fail("%s = %g", param.name, param.value);
            }
            played += tick == 0;
        }
        actl_replay_destroy(replay);
        actl_stage_destroy(stage);
        actl_level_destroy(level);
        actl_moveset_destroy(tuned);
    }
    cr_assert_gt(played, 2 * desc->param_count);
    actl_moveset_destroy(hero);
}

Test(units, a_jump_is_as_high_at_any_tick_rate) {
    const char *const stocks[] = {"hero", "precision"};
    const int rates[] = {30, 50, 120, 240};
    for (size_t i = 0; i < COUNT(stocks) * COUNT(rates); i++) {
        char text[96];
        const char *stock = stocks[i / COUNT(rates)];
        snprintf(text, sizeof text, "moveset m extends %s { tick_rate %d }", stock,
                 rates[i % COUNT(rates)]);
        actl_moveset *moveset = parse_moveset(text);
        const float usual = rise_of(record((take){.moveset = stock, .input = "0 +jump"}));
        const float rise = rise_of(record((take){.custom = moveset, .input = "0 +jump"}));
        // Below 60, durations are rounded to whole ticks.
        const double share = rates[i % COUNT(rates)] < 60 ? 0.05 : 0.015;
        cr_expect_float_eq(rise, usual, share * usual, "%s: %g, not %g", text, rise, usual);
        actl_moveset_destroy(moveset);
    }
}
