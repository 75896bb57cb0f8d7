// The files that the demo writes. Each passes app_may_write first.
#ifndef DEMO_OUTPUTS_H
#define DEMO_OUTPUTS_H

#include "app/app.h"

// In outputs.c.

/// Whether the output can be written, and would replace no file that the run uses.
bool app_may_write(const app *app, actl_run_file output, actl_error *error);

/// Checks every output that the command line names.
bool app_check_outputs(const app *app, actl_error *error);

/// Writes the path of the picture of a tick, such as "shot-000120.png" beside "shot.png". False if
/// --frames does not ask for that tick.
bool frame_path(const options *options, uint32_t tick, char path[PATH_BYTES]);

/// Writes the key bindings to their file, unless that has a fault which its author may yet mend.
bool app_write_keys(const app *app, actl_error *error);

// In recording.c.

/// Writes the recording for F6 and F7, and gives the path that it went to.
bool app_write_recording(app *app, char path[PATH_BYTES]);

/// With --record, writes the recording as it stands to a new file, because some of it is about to
/// be dropped. `user` is the app.
void app_back_up_recording(void *user);

/// With --record, writes the recording now and then, so that a crash loses little of it.
void app_autosave(app *app, double seconds);

/// With --record, writes the recording for the last time.
void app_finish_recording(app *app);

// In quick_save.c.

void app_quick_save(app *app);
void app_quick_load(app *app);

#endif
