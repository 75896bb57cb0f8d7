#include "app/app.h"
#include "app/outputs.h"
#include "sound/cues.h"

#include <actionctl/navigation.h>
#include <actionctl/save.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double POLL_SECONDS = 0.25;
static const double CATCH_UP_SECONDS = 0.03;

void app_show_error(app *app, const actl_error *error) {
    char text[NOTICE_BYTES];
    actl_error_format(error, text, sizeof text);
    hud_notify(&app->hud, true, text, NULL);
}

static void begin_session(app *app) {
    session *session = app->session;
    session->before_drop = app_back_up_recording;
    session->user = app;
    app->paused = false;
    app->rewind_keys = 0;
    app->view.companion_sent = false;
    actl_actor_info player;
    if (actl_stage_actor(session->stage, actl_stage_find(session->stage, "player"), &player) ==
        ACTL_OK) {
        app->clock.tick_rate = actl_moveset_describe(player.moveset)->tick_rate;
    }
    if (devices_are_held(&app->devices)) {
        app_resume_pad(app);
    }
    view_open(&app->view, app->display.renderer, session->stage);
    hud_tick(&app->hud, session->stage);
    if (app->view.tiles.missing > 0) {
        hud_notify(&app->hud, false, "Some of this map's images are missing, so shapes stand in.",
                   NULL);
    }
}

bool app_reopen(app *app, const char *const *arguments, size_t count) {
    options unused;
    actl_error error;
    app->options.warnings->count = 0;
    actl_sim *sim = options_read(&unused, arguments, count, app->options.warnings, &error);
    session *session = sim ? session_open(sim, &error) : NULL;
    if (!session) {
        app_show_error(app, &error);
        return false;
    }
    view_release(&app->view);
    session_close(app->session);
    app->session = session;
    begin_session(app);
    return true;
}

static void load_keys(app *app) {
    actl_error error;
    app->devices.bindings = bindings_default();
    if (!bindings_load(&app->devices.bindings, app->keys_path, &error)) {
        error.warning = true;
        warning_log_report(&error, app->options.warnings);
    }
}

static void take_options(app *app, const options *options) {
    const actl_sim *sim = app->session->sim;
    app->options = *options;
    app->quiet = actl_sim_flag(sim, "--quiet") != NULL;
    app->hud.ladder_open = options->ladder;
    app->view.outlines = options->shapes;
    const bool ends = options->screenshot || actl_sim_flag(sim, "--ticks");
    app->last_tick = ends ? actl_sim_ticks(sim) : UINT32_MAX;
    if (options->keys) {
        SDL_strlcpy(app->keys_path, options->keys, sizeof app->keys_path);
    } else if (!options->screenshot) {
        user_file("keys.txt", app->keys_path);
    }
}

static bool start(app *app) {
    const actl_level_info *level = actl_level_get_info(actl_stage_level(app->session->stage));
    if (level->summary[0] && !app->quiet) {
        fprintf(stderr, "%s: note: %s\n", level->path, level->summary);
    }
    actl_error error;
    if (!app_check_outputs(app, &error)) {
        print_error(&error);
        return false;
    }
    if (!display_open(&app->display, &app->options)) {
        return false;
    }
    if (app->display.window && !speaker_open(&app->speaker) && !app->quiet) {
        fprintf(stderr, "actionctl-demo: note: there will be no sound: %s\n", SDL_GetError());
    }
    load_keys(app);
    begin_session(app);
    return true;
}

app *app_create(const options *options, actl_sim *sim) {
    actl_error error;
    session *session = session_open(sim, &error);
    app *made = session ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        session_close(session);
        return NULL;
    }
    made->session = session;
    take_options(made, options);
    if (!start(made)) {
        app_destroy(made);
        return NULL;
    }
    return made;
}

void app_destroy(app *app) {
    if (app) {
        view_release(&app->view);
        session_close(app->session);
        speaker_close(&app->speaker);
        devices_close(&app->devices);
        display_close(&app->display);
        free(app);
    }
}

static void follow_companion(app *app) {
    const actl_stage *stage = app->session->stage;
    const actl_route_status status =
        actl_stage_route_status(stage, actl_stage_find(stage, "companion"));
    if (app->view.companion_sent && status != ACTL_ROUTE_MOVING) {
        app->view.companion_sent = false;
        if (status == ACTL_ROUTE_NO_WAY || status == ACTL_ROUTE_STUCK) {
            hud_notify(&app->hud, false, hud_label(stage, "companion"), "finds no way there.");
        }
    }
}

void app_step(app *app) {
    session *session = app->session;
    actl_error error;
    session->explaining = app->hud.ladder_open;
    const bool is_live = !session->playing_back;
    if (session_step(session, &error) != ACTL_OK) {
        print_error(&error);
        app_show_error(app, &error);
        app->failed = true;
        app->paused = app->last_tick == UINT32_MAX;
    }
    app->needs_backup |= is_live;
    app->pressed_in_pause = false;
    view_tick(&app->view, session->stage, true);
    cues_tick(&app->speaker, session->stage, app->view.camera.centre);
    hud_tick(&app->hud, session->stage);
    follow_companion(app);
}

static bool is_over(const app *app) {
    return app->quitting || actl_stage_tick(app->session->stage) >= app->last_tick;
}

static bool is_running(const app *app) {
    return !app->paused && !app->hud.help_open && app->rewind_keys == 0;
}

static void reload_changed_files(app *app) {
    session *session = app->session;
    const char *path = session_reload(session, app->options.warnings);
    if (!path) {
        return;
    }
    ghost_start(&app->view.ghost, &session->clip, session->stage);
    inspector_refresh(&session->inspector, session->stage);
    hud_notify(&app->hud, false, "Reloaded", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
}

void app_advance(app *app, double seconds) {
    app->view.ghost.seconds += (float)seconds;
    app->hud.notice_seconds -= (float)seconds;
    warning_log_age(app->options.warnings, is_running(app) ? (float)seconds : 0);
    app_autosave(app, seconds);
    app->poll_seconds += seconds;
    if (app->poll_seconds >= POLL_SECONDS) {
        app->poll_seconds = 0;
        reload_changed_files(app);
    }
    int32_t ticks = actl_clock_advance(&app->clock, ldexp(seconds, -app->slow_motion));
    // A simulation too heavy for real time runs slow, and leaves the window responsive.
    const double affordable = 1 + CATCH_UP_SECONDS / fmax(app->session->step_seconds, 1e-6);
    for (ticks = (int32_t)fmin(ticks, affordable); ticks > 0 && !is_over(app); ticks--) {
        if (is_running(app)) {
            app_step(app);
        } else if (app->rewind_keys > 0 && session_rewind(app->session)) {
            view_tick(&app->view, app->session->stage, false);
            hud_tick(&app->hud, app->session->stage);
        }
    }
}

static const char *mode_of(const app *app) {
    static const char *const speeds[] = {NULL, "Half speed", "Quarter speed", "Eighth speed"};
    if (app->rewind_keys > 0) {
        return "Rewinding";
    }
    if (app->paused) {
        return "Paused";
    }
    const bool shown_playing = app->session->playing_back && app->display.window;
    return app->slow_motion == 0 && shown_playing ? "Playing back" : speeds[app->slow_motion];
}

void app_paint(app *app) {
    display *display = &app->display;
    const float fraction = is_running(app) && display->window ? (float)app->clock.fraction : 1;
    canvas_begin(&display->canvas, display->renderer);
    SDL_RenderClear(display->renderer);
    app->view.routed = app->hud.ladder_open ? app->session->inspector.actor : 0;
    app->view.camera.covered = hud_covered(&app->hud, display->canvas.pixels);
    view_paint(&app->view, &display->canvas, app->session->stage, fraction);
    hud_paint(&(hud_frame){.pen = {&display->canvas, display->fonts},
                           .hud = &app->hud,
                           .session = app->session,
                           .view = &app->view,
                           .devices = &app->devices,
                           .warnings = app->options.warnings,
                           .mode = mode_of(app)});
    canvas_flush(&display->canvas);
}

static void run_window(app *app) {
    const double frequency = (double)SDL_GetPerformanceFrequency();
    const double shortest_frame_seconds = 1.0 / 250;
    Uint64 last = SDL_GetPerformanceCounter();
    while (!is_over(app)) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) {
            app_handle(app, &event);
        }
        const Uint64 now = SDL_GetPerformanceCounter();
        app_advance(app, (double)(now - last) / frequency);
        last = now;
        app_paint(app);
        SDL_RenderPresent(app->display.renderer);
        // Without vertical sync, as in a hidden window, nothing else would slow the loop.
        if ((double)(SDL_GetPerformanceCounter() - now) / frequency < shortest_frame_seconds) {
            SDL_Delay(3);
        }
    }
}

static bool write_frame(app *app) {
    char path[PATH_BYTES];
    if (!frame_path(&app->options, actl_stage_tick(app->session->stage), path)) {
        return true;
    }
    app_paint(app);
    return display_write(&app->display, path);
}

static bool run_for_screenshot(app *app) {
    while (!is_over(app)) {
        if (!write_frame(app)) {
            return false;
        }
        app_step(app);
        app->hud.notice_seconds -= TICK_SECONDS;
        warning_log_age(app->options.warnings, TICK_SECONDS);
    }
    app_paint(app);
    return display_write(&app->display, app->options.screenshot);
}

int app_run(app *app) {
    bool good = true;
    if (app->options.screenshot) {
        good = run_for_screenshot(app);
    } else {
        run_window(app);
    }
    app_finish_recording(app);
    const actl_stage *stage = app->session->stage;
    if (!app->quiet && actl_stage_tick(stage) > 0) {
        printf("{\"tick\":%" PRIu32 ",\"hash\":\"%016" PRIx64 "\"}\n", actl_stage_tick(stage) - 1,
               actl_stage_hash(stage));
    }
    return good && !app->failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
