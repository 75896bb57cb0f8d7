// actionctl-demo. The game is data that the stage runs; this program is its input and its picture.
//
// - app/ and input/ have the window, the loop, the keys and the gamepads.
// - play/ has the run: recording, rewinding, reloading, and what the ladder reads. Input becomes
//   lines of a recording, with a hash each second. Files are checked for changes four times a
//   second. The rewind keeps 600 ticks in at most 128 MB.
// - view/, figures/, scenery/, hud/ and paint/ draw the picture, and only read the stage.
// - sound/ only reads it too. Each sound is a few synthesised tones, in a row of cues.c that names
//   its event. Crowds, ghosts and rewinds are silent, and without an audio device the game runs on.
// - data/ has the levels, movesets, brains and script. An installed demo finds them, and its own
//   copy of the example characters, in share/actionctl/demo beside its bin, wherever that tree is
//   moved.
#include "app/app.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv) {
    options options;
    actl_error error;
    warning_log warnings = {0};
    actl_sim *sim =
        options_read(&options, (const char *const *)argv + 1, (size_t)argc - 1, &warnings, &error);
    if (!sim) {
        print_error(&error);
        fputs("'actionctl-demo --help' lists the flags.\n", stderr);
        return EXIT_USAGE;
    }
    if (options.help || options.version) {
        if (options.help) {
            options_print_help();
        } else {
            printf("actionctl-demo %s\n", actl_version());
        }
        actl_sim_destroy(sim);
        return EXIT_SUCCESS;
    }
    app *app = app_create(&options, sim);
    const int status = app ? app_run(app) : EXIT_FAILURE;
    app_destroy(app);
    return status;
}
