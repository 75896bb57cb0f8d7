// The command line: the flags of `actionctl sim`, and the demo's own.
#ifndef DEMO_OPTIONS_H
#define DEMO_OPTIONS_H

#include "play/warning_log.h"

#include <actionctl/sim.h>

enum { PATH_BYTES = 4096 };

typedef struct options {
    const char *const *arguments;
    size_t argument_count;
    const char *screenshot, *record, *keys, *font, *size, *frames;
    bool ladder, shapes, help, version;
    int width, height;
    unsigned long first_frame, frame_step; ///< In ticks. The step is 0 without --frames.
    char game_level[PATH_BYTES];           ///< The level to play when none is named.
    char input[PATH_BYTES], load[PATH_BYTES], save[PATH_BYTES]; ///< Those flags' files, or "".
    warning_log *warnings;
} options;

/// Reads the arguments, and gives a run that is not yet open. NULL for wrong usage. The run reports
/// to `warnings`, which must outlive it.
actl_sim *options_read(options *options, const char *const *arguments, size_t count,
                       warning_log *warnings, actl_error *error);

void options_print_help(void);

/// Writes the path of a file in the user's own folder for the demo, which it makes if need be.
void user_file(const char *name, char path[PATH_BYTES]);

#endif
