#include "app/app.h"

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

static void begin_session(app *app, session *session) {
    view_release(&app->view);
    session_close(app->session);
    app->session = session;
    app->paused = false;
    app->rewind_keys = 0;
    app->view.companion_sent = false;
    actl_actor_info player;
    if (actl_stage_actor(session->stage, actl_stage_find(session->stage, "player"), &player) ==
        ACTL_OK) {
        app->clock.tick_rate = actl_moveset_describe(player.moveset)->tick_rate;
    }
    devices_forget(&app->devices);
    view_open(&app->view, app->display.renderer, session->stage);
    hud_tick(&app->hud, session->stage);
    if (app->view.tiles.missing > 0) {
        hud_notify(&app->hud, false, "Some of this map's images are missing, so shapes stand in.",
                   NULL);
    }
}

static session *open_from(const char *const *arguments, size_t count, actl_error *error) {
    options unused;
    actl_sim *sim = options_read(&unused, arguments, count, error);
    return sim ? session_open(sim, error) : NULL;
}

bool app_reopen(app *app, const char *const *arguments, size_t count) {
    actl_error error;
    session *session = open_from(arguments, count, &error);
    if (session) {
        begin_session(app, session);
    } else {
        app_show_error(app, &error);
    }
    return session != NULL;
}

// Goes on in a fresh run of the recording, so that what is played from here plays back exactly.
// That takes a moment, so only --record asks for it.
static void end_drift(app *app) {
    const char *path = app->options.record;
    actl_error error;
    app->session->drifting = false;
    session *fresh = session_write(app->session, path, &error) == ACTL_OK
                         ? open_from((const char *[]){"--input", path}, 2, &error)
                         : NULL;
    if (fresh && session_catch_up(fresh, app->session, &error) == ACTL_OK) {
        session_close(app->session);
        app->session = fresh;
    } else {
        session_close(fresh);
        print_error(&error, NULL);
        app_show_error(app, &error);
    }
}

static void load_keys(app *app) {
    actl_error error;
    if (app->options.keys) {
        SDL_strlcpy(app->keys_path, app->options.keys, sizeof app->keys_path);
    } else if (!app->options.screenshot) {
        user_file("keys.txt", app->keys_path);
    }
    app->devices.bindings = bindings_default();
    if (!bindings_load(&app->devices.bindings, app->keys_path, &error)) {
        error.warning = true;
        print_error(&error, NULL);
        app_show_error(app, &error);
    }
}

app *app_create(const options *options, actl_sim *sim) {
    actl_error error;
    session *session = session_open(sim, &error);
    if (!session) {
        return NULL;
    }
    app *made = calloc(1, sizeof *made);
    if (!made || !display_open(&made->display, options)) {
        session_close(session);
        app_destroy(made);
        return NULL;
    }
    made->options = *options;
    made->quiet = actl_sim_flag(sim, "--quiet") != NULL;
    made->hud.ladder_open = options->ladder;
    made->view.outlines = options->shapes;
    const bool ends = options->screenshot || actl_sim_flag(sim, "--ticks");
    made->last_tick = ends ? actl_sim_ticks(sim) : UINT32_MAX;
    load_keys(made);
    begin_session(made, session);
    return made;
}

void app_destroy(app *app) {
    if (app) {
        view_release(&app->view);
        session_close(app->session);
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
    if (app->session->drifting && app->options.record) {
        end_drift(app);
    }
    session *session = app->session;
    actl_error error;
    session->explaining = app->hud.ladder_open;
    if (session_step(session, &error) != ACTL_OK) {
        print_error(&error, NULL);
        app_show_error(app, &error);
        app->diverged = true;
        app->paused = app->last_tick == UINT32_MAX;
    }
    view_tick(&app->view, session->stage, true);
    hud_tick(&app->hud, session->stage);
    follow_companion(app);
}

static bool is_over(const app *app) {
    return app->quitting || actl_stage_tick(app->session->stage) >= app->last_tick;
}

static bool is_running(const app *app) {
    return !app->paused && !app->hud.help_open && app->rewind_keys == 0;
}

void app_advance(app *app, double seconds) {
    app->hud.notice_seconds -= (float)seconds;
    app->poll_seconds += seconds;
    if (app->poll_seconds >= POLL_SECONDS) {
        app->poll_seconds = 0;
        const char *path = session_reload(app->session);
        if (path) {
            hud_notify(&app->hud, false, "Reloaded",
                       strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
        }
    }
    int32_t ticks = actl_clock_advance(&app->clock, ldexp(seconds, -app->slowness));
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
    return app->slowness == 0 && shown_playing ? "Playing back" : speeds[app->slowness];
}

void app_paint(app *app) {
    display *display = &app->display;
    const float fraction = is_running(app) && display->window ? (float)app->clock.fraction : 1;
    canvas_begin(&display->canvas, display->renderer);
    SDL_RenderClear(display->renderer);
    app->view.routed = app->hud.ladder_open ? app->session->probe.actor : 0;
    app->view.camera.covered = hud_covered(&app->hud, display->canvas.pixels);
    view_paint(&app->view, &display->canvas, app->session->stage, fraction);
    hud_paint(&(hud_frame){.pen = {&display->canvas, display->fonts},
                           .hud = &app->hud,
                           .session = app->session,
                           .view = &app->view,
                           .devices = &app->devices,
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

// Writes "shot-000120.png" beside "shot.png", if --frames asks for this tick.
static bool write_frame(app *app) {
    const options *options = &app->options;
    const uint32_t tick = actl_stage_tick(app->session->stage);
    if (options->frame_step == 0 || tick < options->first_frame ||
        (tick - options->first_frame) % options->frame_step != 0) {
        return true;
    }
    const size_t length = strlen(options->screenshot);
    const bool has_ending =
        length > 4 && SDL_strcasecmp(options->screenshot + length - 4, ".png") == 0;
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%.*s-%06" PRIu32 ".png", (int)length - (has_ending ? 4 : 0),
             options->screenshot, tick);
    app_paint(app);
    return display_write(&app->display, path);
}

static bool run_for_screenshot(app *app) {
    while (!is_over(app)) {
        if (!write_frame(app)) {
            return false;
        }
        app_step(app);
        app->hud.notice_seconds -= 1.0f / 60;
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
    actl_error error;
    if (app->options.record &&
        session_write(app->session, app->options.record, &error) != ACTL_OK) {
        print_error(&error, NULL);
        good = false;
    }
    const actl_stage *stage = app->session->stage;
    if (!app->quiet && actl_stage_tick(stage) > 0) {
        printf("{\"tick\":%" PRIu32 ",\"hash\":\"%016" PRIx64 "\"}\n", actl_stage_tick(stage) - 1,
               actl_stage_hash(stage));
    }
    return good && !app->diverged ? EXIT_SUCCESS : EXIT_FAILURE;
}
