// A replay's structure, and the flags that it can carry.
#ifndef ACTLI_ENTRIES_H
#define ACTLI_ENTRIES_H

#include <actionctl/sim.h>

#include "runtime/runtime.h"

enum { ACTLI_REPLAY_VERSION = 1, ACTLI_MAX_REPLAY_TICK = INT32_MAX - 1 };

/// A command, or, with a type of 0, the hash after the tick.
typedef struct actli_entry {
    uint32_t tick;
    int32_t line;      ///< In the file, or 0.
    const char *actor; ///< NULL for the player.
    actl_command command;
    uint64_t hash;
} actli_entry;

typedef struct actli_setting {
    const char *name;  ///< A flag, with its dashes.
    const char *value; ///< "" if it takes none.
} actli_setting;

typedef ACTLI_ARRAY(actli_setting) actli_settings;

struct actl_replay {
    actli_arena arena;
    const char *name;
    ACTLI_ARRAY(actli_entry) entries; ///< In the order of their ticks.
    const char *level;                ///< The map that it was recorded in, or NULL.
    const char *release;              ///< The one that made its hashes, or NULL for this one.
    bool versioned;                   ///< Its text has a `version` line, as a recording does.
    actli_settings settings;
    uint8_t *save; ///< What it starts from, or NULL. It is the allocator's, not the arena's.
    size_t save_size;
};

/// How a command is spelled, and what follows that.
typedef struct actli_verb {
    const char *word;
    actl_command_type type;
    bool has_value, has_point;
    const char *example;
} actli_verb;

/// Ends with a NULL word.
extern const actli_verb actli_verbs[];

/// Whether it is more than an input file: it has a version or hashes.
bool actli_replay_is_recording(const actl_replay *replay);

/// Whether its hashes can be compared with this release's.
bool actli_replay_is_native(const actl_replay *replay);

/// Checks a flag that a recording carries: only those that shape the run may be there.
actl_result actli_check_recorded_flag(const char *name, const char *value, actl_error *error);

#endif
