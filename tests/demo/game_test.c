// The demo's own game, played by the committed recording.
#include "harness.h"

#include <actionctl/playtest.h>
#include <actionctl/rooms.h>
#include <criterion/criterion.h>

TestSuite(game, .init = harness_begin, .fini = harness_end);

// With `ticks_between_pictures`, each part of the level and each overlay is also drawn.
static void expect_to_finish(const char *physics, uint32_t ticks_between_pictures) {
    app *app = START("--input", "tests/demo/playthrough.replay", "--physics", physics);
    const actl_stage *stage = app->session->stage;
    const uint32_t length = actl_replay_length(actl_sim_replay(app->session->sim));
    actl_test *test =
        actl_test_create(&(actl_test_desc){.replay = actl_sim_replay(app->session->sim),
                                           .stage = app->session->stage},
                         NULL);
    bool had_choice = false;
    while (tick_of(app) < length) {
        app_step(app);
        actl_test_check_tick(test);
        had_choice |= app->hud.option_count > 0;
        if (ticks_between_pictures > 0 && tick_of(app) % ticks_between_pictures == 0) {
            app->hud.ladder_open = tick_of(app) % (4 * ticks_between_pictures) == 0;
            app->view.outlines = app->hud.ladder_open;
            app_paint(app);
            app->hud.ladder_open = false;
        }
    }
    cr_assert_neq(app->hud.end_tick, 0,
                  "The recording no longer finishes the game. If the game or a move was meant to "
                  "change, remake it: meson compile -C build demo-replay");
    // Its own expectation is what makes `actionctl sim` fail when it misses the goal.
    const actl_test_status status = actl_test_get_status(test);
    cr_expect(status.expectations > 0 && status.failures == 0 && status.unchecked == 0);
    actl_test_destroy(test);
    cr_expect(had_choice);
    cr_expect(app->view.reached_goal);
    cr_expect_neq(stage_flag(stage, "boss_defeated"), 0);
}

static actl_actor carrier_of_pot(const app *app) {
    const actl_stage *stage = app->session->stage;
    return actl_stage_carrier(stage, actl_stage_find(stage, "pot"));
}

Test(game, the_committed_recording_finishes_it) {
    expect_to_finish("builtin", 240);
}

Test(game, the_committed_recording_finishes_it_on_box2d) {
    skip_without_box2d();
    expect_to_finish("box2d", 0);
}

static const char *moveset_of_player(const app *app) {
    return actl_moveset_describe(actor_named(app, "player").moveset)->name;
}

Test(game, a_costume_and_a_carried_pot_outlast_a_rewind_a_quick_load_and_a_playback) {
    app *app =
        START("demo/data/levels/workshop.tmx", "--single-room", "--spawn", "16,3", "--overlay",
              "--script", scratch_write("s.actl", "scenario s = sequence(wait(15), wear_knight())"),
              "--start", "s");
    run(app, 5);
    tap(app, SDL_SCANCODE_RETURN);
    run(app, 20);
    cr_expect_str_eq(moveset_of_player(app), "knight");
    tap(app, SDL_SCANCODE_F5);
    key(app, SDL_SCANCODE_R, true);
    run(app, 23);
    key(app, SDL_SCANCODE_R, false);
    app_paint(app);
    cr_expect_str_eq(moveset_of_player(app), "hero");
    cr_expect_eq(carrier_of_pot(app), 0);

    tap(app, SDL_SCANCODE_F9);
    run(app, 5);
    app_paint(app);
    cr_expect_str_eq(moveset_of_player(app), "knight");
    cr_expect_neq(carrier_of_pot(app), 0);
    expect_playback_to_match(app);
}

static void go_through_door(app *app, vec2 feet, const char *room) {
    actl_stage *stage = app->session->stage;
    cr_assert_eq(actl_stage_teleport(stage, actl_stage_find(stage, "player"), feet), ACTL_OK);
    run(app, 5);
    tap(app, SDL_SCANCODE_RETURN);
    run(app, 5);
    cr_assert_str_eq(actl_level_room_name(actl_stage_level(stage)), room);
}

static const vec2 DOOR_OUTSIDE = {82.75f, 18};
static const vec2 DOOR_INSIDE = {2.5f, 3};

Test(game, a_visit_to_the_workshop_does_not_win_a_fight_that_version_1_saved) {
    app *app = START("--load", "tests/stage/version1/demo/boss.save");
    actl_stage *stage = app->session->stage;
    cr_assert_neq(stage_flag(stage, "boss_start"), 0);
    go_through_door(app, DOOR_OUTSIDE, "workshop");
    go_through_door(app, DOOR_INSIDE, "demo");
    cr_expect_eq(stage_flag(stage, "boss_defeated"), 0);
    cr_expect_eq(stage_flag(stage, "boss_start"), 0);
    actl_stage_teleport(stage, actl_stage_find(stage, "player"), xy(266, 14));
    run(app, 5);
    cr_expect_neq(stage_flag(stage, "boss_start"), 0);
}

Test(game, the_players_own_moveset_comes_back_when_a_costume_comes_off) {
    app *app = START("demo/data/levels/workshop.tmx", "--spawn", "34,3", "--moveset",
                     scratch_write("my.actl", "moveset mine extends hero {}"));
    run(app, 5);
    tap(app, SDL_SCANCODE_RETURN);
    run(app, 5);
    go_through_door(app, DOOR_INSIDE, "demo");
    cr_expect_str_eq(moveset_of_player(app), "knight");
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 20);
    tap(app, SDL_SCANCODE_RETURN);
    run(app, 5);
    cr_expect_str_eq(moveset_of_player(app), "mine");
}
