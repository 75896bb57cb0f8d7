// What `reach` and `audit` share: where their search starts, and how a way becomes an input file.
#ifndef TOOL_REACH_WAYS_H
#define TOOL_REACH_WAYS_H

#include "tool.h"

/// Opens the run as tool_sim_open_with_outputs does, and plays what --input gave.
int way_open_sim(actl_sim *sim, const actl_run_file *outputs, size_t count);

/// The replay to add a way to. It starts with what --input played, so that it replays from the
/// run's first tick. NULL if there is no memory. End it with way_end_replay.
actl_replay *way_begin_replay(const actl_sim *sim);

/// Writes the replay to `path` unless that is NULL, and takes the way out of it again. Returns an
/// exit status.
int way_end_replay(const actl_sim *sim, actl_replay *replay, const char *path);

/// Prints " in the room 'NAME'", if the level has several.
void way_print_room(const actl_level *room);

#endif
