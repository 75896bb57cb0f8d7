// The demo loses no play, no quick save and no keys.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for mkdir.

#include "harness.h"

#include <actionctl/save.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

TestSuite(files, .init = harness_begin, .fini = harness_end);

/// Plays a recording to its end, and gives the hash there.
static uint64_t hash_at_end_of(const char *name) {
    app *app = START("--input", scratch(name));
    const uint32_t end = actl_replay_length(actl_sim_replay(app->session->sim));
    run(app, (int)(end - tick_of(app)));
    cr_assert_not(app->failed);
    return hash_of(app);
}

static uint64_t play(app *app, SDL_Scancode direction, int ticks) {
    key(app, direction, true);
    run(app, ticks);
    key(app, direction, false);
    return hash_of(app);
}

static int quit(app *app) {
    app->quitting = true;
    app->quiet = true;
    return app_run(app);
}

static bool has_text(const char *path, const char *expected) {
    char *text = SDL_LoadFile(path, NULL);
    const bool same = text && strcmp(text, expected) == 0;
    SDL_free(text);
    return same;
}

Test(files, play_that_a_restart_a_load_a_rewind_or_a_takeover_drops_is_kept) {
    scratch_write("bug-2.rec", "Not to be replaced.");
    app *app = START(flat_map(""), "--record", scratch("bug.rec"));
    const uint64_t before_restart = play(app, SDL_SCANCODE_RIGHT, 70);
    tap(app, SDL_SCANCODE_F8);
    tap(app, SDL_SCANCODE_F8);
    run(app, 5);
    tap(app, SDL_SCANCODE_F5);
    const uint64_t before_load = play(app, SDL_SCANCODE_LEFT, 20);
    tap(app, SDL_SCANCODE_F9);
    const uint64_t before_rewind = play(app, SDL_SCANCODE_RIGHT, 30);
    play(app, SDL_SCANCODE_R, 10);
    const uint64_t before_playback = play(app, SDL_SCANCODE_LEFT, 15);
    tap(app, SDL_SCANCODE_F7);
    run(app, 5);
    const uint64_t last = play(app, SDL_SCANCODE_SPACE, 7);
    cr_assert_eq(quit(app), 0);

    cr_assert_eq(hash_at_end_of("bug-1.rec"), before_restart);
    cr_assert(has_text(scratch("bug-2.rec"), "Not to be replaced."));
    cr_assert_eq(hash_at_end_of("bug-3.rec"), before_load);
    cr_assert_eq(hash_at_end_of("bug-4.rec"), before_rewind);
    cr_assert_eq(hash_at_end_of("bug-5.rec"), before_playback);
    cr_assert_eq(hash_at_end_of("bug.rec"), last);
    cr_assert_eq(actl_file_type_of(scratch("bug-6.rec")), ACTL_FILE_MISSING);
}

Test(files, play_before_a_hot_reload_is_kept) {
    const char *slow = "moveset walker extends basic { param run_speed = 1 }";
    app *app =
        START(flat_map(""), "--moveset", scratch_write("m.actl", slow), "--record", scratch("bug"));
    const uint64_t before = play(app, SDL_SCANCODE_RIGHT, 40);
    tap(app, SDL_SCANCODE_P);
    scratch_write("m.actl", "moveset walker extends basic { param run_speed = 2 }");
    run(app, 30);
    scratch_write("m.actl", slow);
    cr_assert_eq(hash_at_end_of("bug-1"), before);
}

Test(files, a_run_that_never_exits_has_left_its_recording) {
    play(START(flat_map(""), "--record", scratch("bug.rec")), SDL_SCANCODE_LEFT, 330);
    const app *app = START("--input", scratch("bug.rec"));
    cr_assert_geq(actl_replay_length(actl_sim_replay(app->session->sim)), 240);
}

Test(files, a_recording_whose_file_has_become_another_goes_to_the_users_folder) {
    app *app = START(flat_map(""), "--record", scratch("bug.rec"));
    const uint64_t last = play(app, SDL_SCANCODE_RIGHT, 30);
    scratch_write("bug.rec", "<map/>");
    cr_assert_eq(quit(app), 1);
    cr_assert(has_text(scratch("bug.rec"), "<map/>"));
    cr_assert_eq(hash_at_end_of("actionctl-demo/kept-1.replay"), last);
}

static app *start_in(const char *folder) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/map.tmx", scratch(folder));
    if (mkdir(scratch(folder), 0700) == 0) {
        cr_assert_eq(rename(flat_map(""), path), 0);
    }
    return START(path);
}

static uint32_t tick_after_quick_load(app *app) {
    tap(app, SDL_SCANCODE_F9);
    return tick_of(app);
}

static void quick_save_at(app *app, int tick) {
    run(app, tick);
    tap(app, SDL_SCANCODE_F5);
    cr_assert_not(app->hud.notice_is_error, "%s", app->hud.notice);
}

Test(files, levels_of_one_file_name_have_their_own_quick_saves_which_follow_a_move) {
    quick_save_at(start_in("one"), 10);
    cr_assert_eq(tick_after_quick_load(start_in("two")), 0);
    quick_save_at(start_in("two"), 20);
    quick_save_at(start_in("one/../two"), 25);
    cr_assert_eq(tick_after_quick_load(start_in("one")), 10);
    cr_assert_eq(tick_after_quick_load(start_in("two")), 25);
    cr_assert_eq(rename(scratch("one"), scratch("moved")), 0);
    cr_assert_eq(tick_after_quick_load(start_in("moved")), 10);
}

Test(files, a_quick_save_without_a_note_is_found_and_never_replaced) {
    app *app = start_in("one");
    char path[PATH_BYTES];
    user_file("map.tmx.save", path);
    run(app, 10);
    cr_assert_eq(actl_stage_save_file(app->session->stage, path, NULL), ACTL_OK);
    quick_save_at(start_in("two"), 20);
    cr_assert_eq(tick_after_quick_load(start_in("one")), 10);
}

Test(files, rebinding_leaves_a_faulty_keys_file_for_its_author_to_mend) {
    const char *text = "jump = U\ndash = Spcae\n";
    app *app = START(flat_map(""), "--keys", scratch_write("keys.txt", text));
    tap(app, SDL_SCANCODE_F1);
    tap(app, SDL_SCANCODE_RETURN);
    tap(app, SDL_SCANCODE_I);
    cr_assert_not_null(strstr(app->hud.notice, "Spcae"), "%s", app->hud.notice);
    cr_assert(has_text(scratch("keys.txt"), text));
}

static uint32_t checksum_of_picture(app *app) {
    app_paint(app);
    SDL_RenderFlush(app->display.renderer);
    const SDL_Surface *surface = app->display.surface;
    return SDL_crc32(0, surface->pixels, (size_t)surface->pitch * (size_t)surface->h);
}

Test(files, a_warning_in_play_is_shown_on_screen_for_a_while) {
    const char *script =
        scratch_write("s.actl", "scenario oops = sequence(wait(2), kill(\"plyer\"))");
    app *app = START(flat_map(""), "--script", script, "--start", "oops", "--quiet");
    run(app, 200);
    warning_log *reported = app->options.warnings;
    cr_assert(reported->count == 1 && strstr(reported->shown[0].message, "plyer"));
    const uint32_t with_panel = checksum_of_picture(app);
    cr_assert_eq(checksum_of_picture(app), with_panel);
    warning_log_age(reported, 12);
    cr_assert_neq(checksum_of_picture(app), with_panel);
}
