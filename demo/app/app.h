// The demo: a session, the devices that drive it, and its picture and sound.
#ifndef DEMO_APP_H
#define DEMO_APP_H

#include "app/display.h"
#include "hud/hud.h"
#include "sound/speaker.h"

typedef struct app {
    options options;
    display display;
    devices devices;
    speaker speaker;
    session *session;
    view view;
    hud hud;
    actl_clock clock;
    uint32_t last_tick; ///< The run ends before this one.
    int slow_motion;    ///< Each step above 0 halves the speed.
    int rewind_keys;    ///< How many of that control's bindings are down.
    bool paused, quitting, quiet;
    bool pressed_in_pause;   ///< The pad has a press that no tick has seen.
    bool failed;             ///< A recording did not play back as it was made, or was not written.
    bool needs_backup;       ///< The recording has play that no backup file has yet.
    double autosave_seconds; ///< Since the recording was last written.
    int stick_row;           ///< -1 or 1 while the stick is pushed up or down in a menu.
    double poll_seconds;     ///< Since the files were last checked.
    char keys_path[PATH_BYTES];
} app;

/// Opens the level and the display, and owns `sim`. Says why on stderr if it fails.
app *app_create(const options *options, actl_sim *sim);
void app_destroy(app *app);

/// Plays until the user or --ticks ends it, or writes the screenshot. Returns the exit status.
int app_run(app *app);

/// Runs the ticks that `seconds` of wall time are worth.
void app_advance(app *app, double seconds);
void app_step(app *app);
void app_paint(app *app);

/// Puts a new run, from these arguments, in the place of this one. On an error this one goes on.
bool app_reopen(app *app, const char *const *arguments, size_t count);

void app_show_error(app *app, const actl_error *error);

// In events.c and debug_controls.c.

void app_handle(app *app, const SDL_Event *event);

/// Lets what is still held go on working, with no new press: after a menu, and in a new run.
void app_resume_pad(app *app);

/// Handles a press of a control such as pause, rewind or quick save.
void app_use_debug_control(app *app, control control);

#endif
