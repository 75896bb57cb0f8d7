// The controls that act on the run and not on the character.
#include "app/app.h"

#include <actionctl/save.h>

#include <stdio.h>

enum { SPEED_COUNT = 4 };

// Each level has its own quick save, named after its file.
static void quick_save_path(const app *app, char path[PATH_BYTES]) {
    const actl_level_info *level = actl_level_get_info(actl_stage_level(app->session->stage));
    char name[256];
    snprintf(name, sizeof name, "%.120s%s%.100s.save", level->path + SDL_strlen(level->folder),
             *level->name ? "-" : "", level->name);
    for (char *slash = SDL_strchr(name, '/'); slash; slash = SDL_strchr(name, '/')) {
        *slash = '-';
    }
    user_file(name, path);
}

static bool tell_outcome(app *app, actl_result result, const actl_error *error, const char *text,
                         const char *path) {
    if (result == ACTL_OK) {
        hud_notify(&app->hud, false, text, path);
    } else {
        app_show_error(app, error);
    }
    return result == ACTL_OK;
}

static void quick_save(app *app) {
    char path[PATH_BYTES];
    actl_error error;
    quick_save_path(app, path);
    tell_outcome(app, actl_stage_save_file(app->session->stage, path, &error), &error, "Saved",
                 path);
}

static void quick_load(app *app) {
    char path[PATH_BYTES];
    actl_error error;
    quick_save_path(app, path);
    if (tell_outcome(app, session_load(app->session, path, &error), &error, "Loaded", path)) {
        view_cut(&app->view, app->session->stage);
        hud_tick(&app->hud, app->session->stage);
    }
}

static bool write_recording(app *app, char path[PATH_BYTES]) {
    actl_error error;
    if (app->options.record) {
        SDL_strlcpy(path, app->options.record, PATH_BYTES);
    } else {
        user_file("last.replay", path);
    }
    const char *text = app->session->drifting && !app->options.record
                           ? "After a rewind or a load, Box2D's crates may play back otherwise; "
                             "--record prevents that. Wrote"
                           : "Wrote";
    return tell_outcome(app, session_write(app->session, path, &error), &error, text, path);
}

// A fresh run from the written file, so what is seen is what anyone else would get from it.
static void play_back(app *app) {
    char path[PATH_BYTES];
    if (write_recording(app, path) && app_reopen(app, (const char *[]){"--input", path}, 2)) {
        hud_notify(&app->hud, false, "Playing back. Press a button to take over.", NULL);
    }
}

void app_use_aid(app *app, control control) {
    char path[PATH_BYTES];
    switch (control) {
    case CONTROL_SKIP:
        session_command(app->session, NULL, (actl_command){.type = ACTL_COMMAND_SKIP});
        break;
    case CONTROL_LADDER:
        app->hud.ladder_open = !app->hud.ladder_open;
        break;
    case CONTROL_SHAPES:
        app->view.outlines = !app->view.outlines;
        break;
    case CONTROL_PAUSE:
        app->paused = !app->paused;
        break;
    case CONTROL_STEP:
        app->paused = true;
        app_step(app);
        break;
    case CONTROL_SLOW:
        app->slowness = (app->slowness + 1) % SPEED_COUNT;
        break;
    case CONTROL_REWIND:
        app->rewind_keys++;
        break;
    case CONTROL_SAVE:
        quick_save(app);
        break;
    case CONTROL_LOAD:
        quick_load(app);
        break;
    case CONTROL_RECORD:
        write_recording(app, path);
        break;
    case CONTROL_PLAYBACK:
        play_back(app);
        break;
    case CONTROL_RESTART:
        app_reopen(app, app->options.arguments, app->options.argument_count);
        break;
    case CONTROL_FULLSCREEN:
        display_toggle_fullscreen(&app->display);
        break;
    default:
        break;
    }
}
