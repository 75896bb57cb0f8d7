#include "app/options.h"

#include "paint/geometry.h"

#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { MIN_PIXELS = 160, MAX_PIXELS = 8192 };

void user_file(const char *name, char path[PATH_BYTES]) {
    char *folder = SDL_GetPrefPath("", "actionctl-demo");
    snprintf(path, PATH_BYTES, "%s%s", folder ? folder : "", name);
    SDL_free(folder);
}

// Folders beside the program come first, so that it can be moved together with its data.
static void find_game_level(char path[PATH_BYTES]) {
    static const struct {
        bool beside;
        const char *folder;
    } places[] = {{true, DEMO_DATA_FROM_PROGRAM},
                  {true, "data"},
                  {true, "../../demo/data"},
                  {false, DEMO_DATA_IN_SOURCE},
                  {false, DEMO_DATA_INSTALLED}};
    char *program_folder = SDL_GetBasePath();
    SDL_RWops *file = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !file; i++) {
        snprintf(path, PATH_BYTES, "%s%s/levels/demo.tmx",
                 places[i].beside && program_folder ? program_folder : "", places[i].folder);
        file = SDL_RWFromFile(path, "rb");
    }
    SDL_free(program_folder);
    if (file) {
        SDL_RWclose(file);
    } else {
        snprintf(path, PATH_BYTES, "%s/levels/demo.tmx", DEMO_DATA_INSTALLED);
    }
}

static bool read_size(options *options) {
    char *end = NULL;
    const long width = strtol(options->size, &end, 10);
    const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    options->width = (int)width;
    options->height = (int)height;
    return !*end && SDL_min(width, height) >= MIN_PIXELS && SDL_max(width, height) <= MAX_PIXELS;
}

static bool read_frames(options *options) {
    char *end = NULL;
    options->first_frame = strtoul(options->frames, &end, 10);
    options->frame_step = *end == ',' ? strtoul(end + 1, &end, 10) : 0;
    return !*end && options->frame_step > 0 && !SDL_strchr(options->frames, '-') &&
           options->screenshot;
}

// What is wrong with the values of the demo's own flags, or NULL.
static const char *check_values(options *options) {
    if (!read_size(options)) {
        return "--size takes WIDTHxHEIGHT, each from 160 to 8192 pixels, such as 1280x720";
    }
    if (options->frames && !read_frames(options)) {
        return "--frames takes FIRST,STEP in ticks, such as 600,3, and needs --screenshot";
    }
    return NULL;
}

static void copy_flag(const actl_sim *sim, const char *name, char path[PATH_BYTES]) {
    const char *value = actl_sim_flag(sim, name);
    SDL_strlcpy(path, value ? value : "", PATH_BYTES);
}

actl_sim *options_read(options *options, const char *const *arguments, size_t count,
                       warning_log *warnings, actl_error *error) {
    *options = (struct options){
        .arguments = arguments, .argument_count = count, .size = "1280x720", .warnings = warnings};
    find_game_level(options->game_level);
    const actl_flag flags[] = {
        {.name = "--screenshot", .value = &options->screenshot},
        {.name = "--record", .value = &options->record},
        {.name = "--keys", .value = &options->keys},
        {.name = "--font", .value = &options->font},
        {.name = "--size", .value = &options->size},
        {.name = "--frames", .value = &options->frames},
        {.name = "--overlay", .given = &options->ladder},
        {.name = "--shapes", .given = &options->shapes},
        {.name = "--help", .given = &options->help},
        {.name = "-h", .given = &options->help},
        {.name = "--version", .given = &options->version},
    };
    const actl_stage_desc stage = {
        .size = sizeof stage, .report = warning_log_report, .user = warnings};
    const actl_sim_desc desc = {
        .size = sizeof desc,
        .arguments = arguments,
        .argument_count = count,
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .default_level = options->game_level,
#if ACTL_WITH_BOX2D
        .box2d = actl_box2d_backend(),
#endif
        .stage = &stage,
    };
    actl_sim *sim = actl_sim_create(&desc, error);
    const char *fault = sim ? check_values(options) : NULL;
    if (fault) {
        *error = (actl_error){.code = ACTL_ERROR_ARGUMENT};
        SDL_strlcpy(error->message, fault, sizeof error->message);
        actl_sim_destroy(sim);
        return NULL;
    }
    copy_flag(sim, "--input", options->input);
    copy_flag(sim, "--load", options->load);
    copy_flag(sim, "--save", options->save);
    return sim;
}

void options_print_help(void) {
    printf(
        "usage: actionctl-demo [LEVEL] [flags]\n\n"
        "Plays a Tiled or LDtk map in a window; with no level, the demo's own game.\n"
        "F1 shows the keys. With --input it plays the file back, until you press a button.\n"
        "With --ticks it exits after that many.\n\n"
        "  --screenshot FILE.png  run the ticks at once, with no window, and write a picture\n"
        "  --frames FIRST,STEP    also write FILE-TICK.png every STEP ticks, for an animation\n"
        "  --record FILE          write the recording every few seconds, on F6 and on exit\n"
        "  --size WIDTHxHEIGHT    of the window or the picture (1280x720)\n"
        "  --overlay              start with the priority ladder open\n"
        "  --shapes               start with collision shapes and hitboxes shown\n"
        "  --keys FILE            where key bindings are kept\n"
        "  --font FILE            a font to use instead of DejaVu Sans or the system's\n"
        "  --help, --version\n\n"
        "On exit it prints the last tick and its hash as a JSON line, unless --quiet is given.\n"
        "The exit status is 1 for a faulty file, no display, or a recording that diverged or was\n"
        "not written, and 2 for wrong usage. Warnings go to stderr, and show on screen for 12 s.\n"
        "\n"
        "Its files are in SDL's folder for it, on Linux ~/.local/share/actionctl-demo:\n"
        "  keys.txt       bindings by place on the keyboard, as in: jump = Space | Scancode 100\n"
        "  last.replay    the recording, unless --record is given\n"
        "  kept-N.replay  a recording that could not be written to its own file\n"
        "Each level has a quick save there. One with none tries those of levels that had its\n"
        "file name and have moved.\n"
        "\n"
        "Up to four gamepads can come and go, and all drive the player. Sticks have a dead zone\n"
        "of 0.2, and SDL_GAMECONTROLLERCONFIG remaps buttons. Losing focus or a gamepad lets go\n"
        "of every button, without firing an action that waits for a release.\n"
        "\n"
        "As for 'actionctl sim':\n%s",
        actl_sim_help());
}
