// actionctl-demo. The game is data that the stage runs; this program is its input and its picture.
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
