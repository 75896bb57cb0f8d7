// One run of a level. Whatever the user does to the game becomes a command in the recording, and
// the stage is stepped from that, so playing and playing back are one path.
#ifndef DEMO_SESSION_H
#define DEMO_SESSION_H

#include "play/clip.h"
#include "play/file_watcher.h"
#include "play/history.h"
#include "play/inspector.h"

#include <actionctl/sim.h>

typedef struct session {
    actl_sim *sim;
    actl_stage *stage;
    actl_pad pad;
    bool playing_back;   ///< The input file drives the player, until the user takes over.
    bool explaining;     ///< The ladder is open.
    double step_seconds; ///< What the simulation takes a tick, smoothed.
    double steps;
    history history;
    clip clip;
    inspector inspector;
    file_watcher file_watcher;
    /// Called with `user` while the recording is still whole, before some of it is dropped.
    void (*before_drop)(void *user);
    void *user;
} session;

/// Opens `sim`, and owns it from then on, also on failure.
session *session_open(actl_sim *sim, actl_error *error);
void session_close(session *session);

/// Runs a tick. On an error, such as a recording that has diverged, the user takes over.
actl_result session_step(session *session, actl_error *error);

/// Ends playback here: the rest of the input is dropped.
void session_take_over(session *session);

/// Gives an actor a command on the next tick. `actor` is a name, or NULL for the player.
void session_command(session *session, const char *actor, actl_command command);

/// Goes back a tick. False at the end of what is kept.
bool session_rewind(session *session);

/// Loads a save. The recording starts again from it.
actl_result session_load(session *session, const char *path, actl_error *error);

/// Reloads each file that has changed, and returns the path of one that had no error, or NULL. The
/// recording then starts again, since its past would play otherwise. `log` is what the stage
/// reports to.
const char *session_reload(session *session, warning_log *log);

/// Ends the recording with a hash of the stage as it is, so that it plays back up to now.
void session_add_hash(session *session);

#endif
