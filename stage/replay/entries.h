// A replay's structure, and the flags that it can carry.
#ifndef ACTLI_ENTRIES_H
#define ACTLI_ENTRIES_H

#include <actionctl/sim.h>

#include "runtime/runtime.h"

// The reader and the writer keep to the same limits, so what is written can be read.
enum {
    ACTLI_REPLAY_VERSION = 2,
    ACTLI_MAX_REPLAY_TICK = INT32_MAX - 1,
    ACTLI_MAX_REPLAY_EVENTS = 10000000,
    ACTLI_MAX_REPLAY_SIZE = 2000000000,
    ACTLI_ENGINE_TEXT_SIZE = 40,
};

/// A command before a tick, or the hash after it.
typedef struct actli_entry {
    uint32_t tick;
    int32_t line;      ///< In the file, or 0.
    const char *actor; ///< NULL for the player.
    union {
        struct {
            actl_command_type type;
            int32_t value;
            actl_vec2 point;
        };
        uint64_t hash;
    };
} actli_entry;

/// In the order of their ticks.
typedef ACTLI_ARRAY(actli_entry) actli_entries;

typedef struct actli_setting {
    const char *name;  ///< A flag, with its dashes.
    const char *value; ///< "" if it takes none.
} actli_setting;

typedef ACTLI_ARRAY(actli_setting) actli_settings;

struct actl_replay {
    actli_arena arena;
    const char *name;
    actli_entries commands, hashes;
    const char *level;   ///< The map that it was recorded in, or NULL.
    const char *release; ///< The one that made its hashes, or NULL for this one.
    const char *box2d;   ///< The version of Box2D that made them, or NULL.
    bool versioned;      ///< Its text has a `version` line, as a recording does.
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

/// Whether the release or the Box2D that made its hashes differs from the stage's, so that they
/// cannot be compared. `why`, which may be NULL, then gets a warning that says which.
bool actli_replay_is_foreign(const actl_replay *replay, const actl_stage *stage, actl_error *why);

/// The entry for a command.
actli_entry actli_command_entry(uint32_t tick, const actl_command *command);

/// Puts an entry at the end of the replay's commands or hashes, unless the replay is full.
actl_result actli_replay_push(actl_replay *replay, actli_entries *entries,
                              const actli_entry *entry);

/// Checks a flag that a recording carries: only those that shape the run may be there.
actl_result actli_check_recorded_flag(const char *name, const char *value, actl_error *error);

#endif
