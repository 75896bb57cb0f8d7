// A replay's structure.
#ifndef ACTLI_ENTRIES_H
#define ACTLI_ENTRIES_H

#include <actionctl/replay.h>

#include "runtime.h"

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

struct actl_replay {
    actli_arena arena;
    const char *name;
    actli_entries commands, hashes;
    const char *level;   ///< The map that it was recorded in, or NULL.
    const char *release; ///< The one that made its hashes, or NULL for this one.
    const char *box2d;   ///< The version of Box2D that made them, or NULL.
    uint32_t version;    ///< What its `version` line says, or 0.
    ACTLI_ARRAY(actl_setting) settings;
    ACTLI_ARRAY(uint8_t) save; ///< What it starts from, unless it is empty.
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

/// The entry for a command.
actli_entry actli_command_entry(uint32_t tick, const actl_command *command);

/// Puts an entry at the end of the replay's commands or hashes, unless the replay is full.
actl_result actli_replay_push(actl_replay *replay, actli_entries *entries,
                              const actli_entry *entry);

#endif
