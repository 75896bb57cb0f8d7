// Getting the recording into files, so that no play under --record is lost.
#include "app/outputs.h"

#include <stdio.h>
#include <string.h>

static const double AUTOSAVE_SECONDS = 5;
/// A long recording is saved less often, so that saving takes at most this share of the time.
static const double AUTOSAVE_SHARE = 0.005;

static bool write_to(const app *app, const char *label, const char *path, actl_error *error) {
    return app_may_write(app, (actl_run_file){label, path, ACTL_WRITE_RECORDING}, error) &&
           actl_replay_write(actl_sim_replay(app->session->sim), path, error) == ACTL_OK;
}

/// Writes "bug-1.rec" for "bug.rec", or the first such file that does not exist yet.
static bool write_beside(const app *app, const char *model, char path[PATH_BYTES],
                         actl_error *error) {
    const char *dot = strrchr(model, '.');
    const char *ending = dot && !strpbrk(dot, "/\\") ? dot : strchr(model, '\0');
    int number = 0;
    int length = 0;
    do {
        length =
            snprintf(path, PATH_BYTES, "%.*s-%d%s", (int)(ending - model), model, ++number, ending);
    } while (length < PATH_BYTES && actl_file_type_of(path) != ACTL_FILE_MISSING);
    return write_to(app, "the recording", path, error);
}

static void tell_where(app *app, const char *path) {
    fprintf(stderr, "actionctl-demo: note: the play so far is kept in %s\n", path);
    hud_notify(&app->hud, false, "The play so far is kept in", path);
}

static bool keep_in_user_folder(app *app, char path[PATH_BYTES]) {
    char model[PATH_BYTES];
    actl_error error;
    user_file("kept.replay", model);
    if (!write_beside(app, model, path, &error)) {
        print_error(&error);
        app_show_error(app, &error);
        app->failed = true;
        return false;
    }
    tell_where(app, path);
    return true;
}

/// A pipe or a terminal gets the recording once, at the end.
static bool records_to_file(const app *app) {
    return app->options.record && actl_file_type_of(app->options.record) != ACTL_FILE_STREAM;
}

bool app_write_recording(app *app, char path[PATH_BYTES]) {
    const bool named = records_to_file(app);
    if (named) {
        SDL_strlcpy(path, app->options.record, PATH_BYTES);
    } else {
        user_file("last.replay", path);
    }
    session_add_hash(app->session);
    actl_error error;
    if (write_to(app, named ? "--record" : "the recording", path, &error)) {
        hud_notify(&app->hud, false, "Wrote", path);
        return true;
    }
    print_error(&error);
    return keep_in_user_folder(app, path);
}

void app_back_up_recording(void *user) {
    app *app = user;
    if (!app->options.record || !app->needs_backup) {
        return;
    }
    app->needs_backup = false;
    char path[PATH_BYTES];
    actl_error error;
    if (records_to_file(app) && write_beside(app, app->options.record, path, &error)) {
        tell_where(app, path);
    } else {
        keep_in_user_folder(app, path);
    }
}

void app_autosave(app *app, double seconds) {
    app->autosave_seconds += seconds;
    if (app->autosave_seconds < AUTOSAVE_SECONDS) {
        return;
    }
    const Uint64 start = SDL_GetTicks64();
    if (app->needs_backup && records_to_file(app)) {
        // A failure is reported when the recording is written for good.
        write_to(app, "--record", app->options.record, NULL);
    }
    app->autosave_seconds = -(double)(SDL_GetTicks64() - start) / 1000 / AUTOSAVE_SHARE;
}

void app_finish_recording(app *app) {
    if (!app->options.record) {
        return;
    }
    session_add_hash(app->session);
    actl_error error;
    if (!write_to(app, "--record", app->options.record, &error)) {
        char path[PATH_BYTES];
        print_error(&error);
        keep_in_user_folder(app, path);
        app->failed = true;
    }
}
