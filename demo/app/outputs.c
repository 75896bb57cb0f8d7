#include "app/outputs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *unless_empty(const char *path) {
    return path[0] ? path : NULL;
}

bool app_may_write(const app *app, actl_run_file output, actl_error *error) {
    const options *options = &app->options;
    actl_run_file files[] = {
        output,
        {.label = "--input", .path = unless_empty(options->input)},
        {.label = "--load", .path = unless_empty(options->load)},
        {.label = "--save", .path = unless_empty(options->save)},
        {.label = "--keys", .path = unless_empty(app->keys_path)},
        {.label = "--font", .path = options->font},
        {.label = "--record", .path = options->record},
        {.label = "--screenshot", .path = options->screenshot},
    };
    for (size_t i = 1; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].label, output.label) == 0) {
            files[i].path = NULL;
        }
    }
    const actl_run_files_desc run = {
        .files = files, .file_count = COUNT_OF(files), .stage = app->session->stage};
    return actl_check_outputs(&run, error) == ACTL_OK;
}

bool frame_path(const options *options, uint32_t tick, char path[PATH_BYTES]) {
    if (options->frame_step == 0 || tick < options->first_frame ||
        (tick - options->first_frame) % options->frame_step != 0) {
        return false;
    }
    const size_t length = strlen(options->screenshot);
    const bool has_ending =
        length > 4 && SDL_strcasecmp(options->screenshot + length - 4, ".png") == 0;
    snprintf(path, PATH_BYTES, "%.*s-%06" PRIu32 ".png", (int)length - (has_ending ? 4 : 0),
             options->screenshot, tick);
    return true;
}

static bool may_write_frames(const app *app, actl_error *error) {
    char path[PATH_BYTES];
    const uint32_t end = app->options.frames ? app->last_tick : 0;
    for (uint32_t tick = actl_stage_tick(app->session->stage); tick < end; tick++) {
        if (frame_path(&app->options, tick, path) &&
            !app_may_write(app, (actl_run_file){"--frames", path, ACTL_WRITE_PNG}, error)) {
            return false;
        }
    }
    return true;
}

static bool may_write_keys(const app *app, actl_error *error) {
    bindings unused = bindings_default();
    if (!app_may_write(app, (actl_run_file){"--keys", app->keys_path, ACTL_WRITE_OTHER}, error) ||
        !bindings_load(&unused, app->keys_path, error)) {
        return false;
    }
    if (bindings_file_kind(app->keys_path) == KEYS_FILE_FOREIGN) {
        *error = (actl_error){.code = ACTL_ERROR_FILE,
                              .message = "--keys would replace this file, which has no keys"};
        SDL_utf8strlcpy(error->file, app->keys_path, sizeof error->file);
        return false;
    }
    return true;
}

bool app_check_outputs(const app *app, actl_error *error) {
    const options *options = &app->options;
    const actl_run_file record = {"--record", options->record, ACTL_WRITE_RECORDING};
    const actl_run_file screenshot = {"--screenshot", options->screenshot, ACTL_WRITE_PNG};
    // A file of keys that is read-only, or has a faulty line, still serves for playing.
    const bool makes_keys = options->keys && bindings_file_kind(options->keys) != KEYS_FILE_KEYS;
    return app_may_write(app, record, error) && app_may_write(app, screenshot, error) &&
           may_write_frames(app, error) && (!makes_keys || may_write_keys(app, error));
}

bool app_write_keys(const app *app, actl_error *error) {
    return may_write_keys(app, error) &&
           bindings_save(&app->devices.bindings, app->keys_path, error);
}
