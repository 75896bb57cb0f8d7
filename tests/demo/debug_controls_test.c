#include "harness.h"

#include <actionctl/navigation.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

TestSuite(aids, .init = harness_begin, .fini = harness_end);

static app *start_running(void) {
    app *app = START(flat_map(""), "--moveset", "basic");
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 20);
    return app;
}

Test(aids, pause_step_and_slow_motion_change_only_the_clock) {
    app *app = start_running();
    tap(app, SDL_SCANCODE_P);
    run(app, 10);
    cr_assert_eq(tick_of(app), 20);
    tap(app, SDL_SCANCODE_PERIOD);
    run(app, 10);
    cr_assert_eq(tick_of(app), 21);
    tap(app, SDL_SCANCODE_P);
    tap(app, SDL_SCANCODE_M);
    run(app, 18);
    cr_assert_eq(tick_of(app), 30);
    const uint64_t hash = hash_of(app);

    app = start_running();
    run(app, 10);
    cr_assert_eq(hash_of(app), hash);
}

Test(aids, rewinding_goes_back_ten_seconds_and_no_further) {
    app *app = START(flat_map(""), "--moveset", "basic");
    run(app, 100);
    const uint64_t hash = hash_of(app);
    key(app, SDL_SCANCODE_RIGHT, true);
    run(app, 100);
    key(app, SDL_SCANCODE_RIGHT, false);
    run(app, 500);
    key(app, SDL_SCANCODE_R, true);
    run(app, 650);
    cr_assert_eq(tick_of(app), 100);
    cr_assert_eq(hash_of(app), hash);
}

Test(aids, a_recording_holds_what_was_played_after_a_rewind) {
    app *app = start_running();
    tap(app, SDL_SCANCODE_SPACE);
    run(app, 70);
    key(app, SDL_SCANCODE_R, true);
    run(app, 80);
    key(app, SDL_SCANCODE_R, false);
    key(app, SDL_SCANCODE_RIGHT, false);
    key(app, SDL_SCANCODE_LEFT, true);
    run(app, 25);
    cr_assert_float_eq(player_feet(app).x, 5 + 1 - 2.5, 1e-3);
    expect_playback_to_match(app);
}

Test(aids, a_quick_load_returns_to_the_quick_save_and_records_from_there) {
    app *app = start_running();
    const uint64_t hash = hash_of(app);
    tap(app, SDL_SCANCODE_F5);
    run(app, 30);
    tap(app, SDL_SCANCODE_F9);
    cr_assert_eq(hash_of(app), hash, "%s", app->hud.notice);
    tap(app, SDL_SCANCODE_SPACE);
    run(app, 15);
    expect_playback_to_match(app);
}

Test(aids, a_recording_among_tumbling_crates_plays_back_after_a_rewind_and_a_load) {
    skip_without_box2d();
    char crates[2048] = "";
    for (int i = 0; i < 12; i++) {
        snprintf(crates + strlen(crates), sizeof crates - strlen(crates),
                 "<object id='%d' type='crate' x='%d' y='%d' width='12' height='8'/>", 3 + i,
                 100 + i % 3 * 5, 130 - i * 14);
    }
    for (int loads = 0; loads < 2; loads++) {
        app *app = START(flat_map(crates), "--record", scratch("played"));
        key(app, SDL_SCANCODE_RIGHT, true);
        run(app, 40);
        tap(app, SDL_SCANCODE_F5);
        run(app, 80);
        key(app, loads ? SDL_SCANCODE_F9 : SDL_SCANCODE_R, true);
        run(app, 70);
        key(app, SDL_SCANCODE_R, false);
        run(app, 100);
        expect_playback_to_match(app);
    }
}

Test(aids, a_quick_load_with_no_save_says_so_and_changes_nothing) {
    app *app = start_running();
    const uint64_t hash = hash_of(app);
    tap(app, SDL_SCANCODE_F9);
    cr_assert(app->hud.notice_is_error);
    cr_assert_eq(hash_of(app), hash);
}

Test(aids, a_press_takes_over_from_an_input_file) {
    app *app = START(flat_map(""), "--moveset", "basic", "--input",
                     scratch_write("in", "0 +right\n15 +jump\n"));
    run(app, 10);
    key(app, SDL_SCANCODE_LEFT, true);
    run(app, 10);
    cr_assert_float_eq(player_feet(app).x, 5, 1e-3);
    cr_assert(actor_named(app, "player").body.on_ground);
}

Test(aids, a_saved_moveset_is_taken_up_within_a_second_and_a_broken_one_is_not) {
    const char *name = "walker.actl";
    app *app = START(flat_map(""), "--moveset",
                     scratch_write(name, "moveset walker extends basic { param run_speed = 1 }"));
    key(app, SDL_SCANCODE_RIGHT, true);
    tap(app, SDL_SCANCODE_TAB);
    run(app, 5);
    scratch_write(name, "moveset walker extends basic { param run_speed = 2 }");
    run(app, 60);
    cr_assert_float_eq(actor_named(app, "player").body.velocity.x, 2, 1e-4);

    scratch_write(name, "moveset walker extends basic {\n  passive x { when on_grund }\n}");
    run(app, 60);
    app_paint(app);
    const actl_error *error = file_watcher_error(&app->session->file_watcher, 0);
    cr_assert(error && error->line == 2 && strstr(error->message, "on_grund"));
    cr_assert_float_eq(actor_named(app, "player").body.velocity.x, 2, 1e-4);

    scratch_write(name, "moveset walker extends basic { param run_speed = 3 }");
    run(app, 60);
    cr_assert_null(file_watcher_error(&app->session->file_watcher, 0));
    cr_assert_float_eq(actor_named(app, "player").body.velocity.x, 3, 1e-4);
    expect_playback_to_match(app);
}

Test(aids, the_ladder_knows_the_winner_and_the_last_rejection) {
    app *app = start_running();
    tap(app, SDL_SCANCODE_TAB);
    key(app, SDL_SCANCODE_SPACE, true);
    run(app, 3);
    tap(app, SDL_SCANCODE_Z);
    key(app, SDL_SCANCODE_SPACE, false);
    run(app, 1);
    key(app, SDL_SCANCODE_SPACE, true);
    run(app, 9);
    app_paint(app);
    const inspector *inspector = &app->session->inspector;
    cr_assert(strstr(inspector->rejection, "jump at tick 30"), "%s", inspector->rejection);
    actl_explanation *explanation = inspector_explain(inspector);
    cr_assert(explanation);
    for (size_t i = 0; i < explanation->count; i++) {
        const actl_verdict *verdict = &explanation->verdicts[i];
        cr_expect_eq(verdict->won, strcmp(verdict->name, "rise") == 0, "%s", verdict->name);
        cr_expect_eq(verdict->won,
                     inspector_past(inspector, app->session->stage, 0)->action == verdict->action);
    }
    actl_explanation_destroy(explanation);
}

Test(aids, the_ladder_tells_of_a_jump_that_was_pressed_too_early) {
    app *app = START(flat_map(""), "--moveset", "basic", "--spawn", "5,3", "--overlay");
    run(app, 12);
    tap(app, SDL_SCANCODE_SPACE);
    run(app, 20);
    const char *near_miss = app->session->inspector.near_miss;
    cr_assert(strstr(near_miss, "jump was pressed") && strstr(near_miss, "early"), "%s", near_miss);
}

Test(aids, a_click_sends_the_companion_over_a_wall_and_is_recorded) {
    app *app =
        START(flat_map("<object id='3' type='solid' x='144' y='120' width='16' height='24'/>"
                       "<object id='4' name='companion' type='actor' x='48' y='144'><properties>"
                       "<property name='moveset' value='basic'/></properties><point/></object>"),
              "--moveset", "basic");
    run(app, 5);
    click_at(app, xy(14, 1.5f), SDL_BUTTON_LEFT);
    run(app, 5);
    cr_assert(app->view.companion_sent, "its route is drawn");
    app_paint(app);
    run(app, 300);
    cr_assert_float_eq(actor_named(app, "companion").body.position.x, 14, 0.3);
    cr_assert_float_eq(player_feet(app).x, 5, 1e-6);
    expect_playback_to_match(app);
}

Test(aids, the_keys_pick_an_option_of_a_dialogue) {
    const char *script =
        "scenario talk = dialogue(\"talk\", state(\"start\", say(\"player\", \"Well?\"),"
        "  option(\"a\", \"One\", sequence(set(\"first\"), end_dialogue())),"
        "  option(\"b\", \"Two\", sequence(set(\"second\"), end_dialogue()))))";
    app *app =
        START(flat_map(""), "--script", scratch_write("talk.actl", script), "--start", "talk");
    run(app, 5);
    tap(app, SDL_SCANCODE_SPACE);
    run(app, 5);
    app_paint(app);
    cr_assert_eq(app->hud.option_count, 2);
    tap(app, SDL_SCANCODE_DOWN);
    tap(app, SDL_SCANCODE_RETURN);
    run(app, 5);
    cr_assert_eq(stage_flag(app->session->stage, "first"), 0);
    cr_assert_eq(stage_flag(app->session->stage, "second"), 1);
}
