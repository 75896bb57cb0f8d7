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
    ACTLI_MAX_EXPECTATIONS = 10000,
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

typedef enum actli_expectation_kind {
    ACTLI_EXPECT,
    ACTLI_REACHABLE,
    ACTLI_UNREACHABLE
} actli_expectation_kind;

typedef struct actli_expectation {
    actli_expectation_kind kind;
    uint32_t first, last; ///< The ticks after which a condition holds. Zero for the other kinds.
    const char *actor;    ///< NULL for the player.
    const char *text;     ///< The condition, or the object's name.
    const char *without;  ///< The actions that are switched off, as they were listed; or NULL.
    int32_t line, column; ///< Of `text`.
    const char *source;   ///< The whole line, for messages.
} actli_expectation;

/// In the order of their lines.
typedef ACTLI_ARRAY(actli_expectation) actli_expectations;

struct actl_replay {
    actli_arena arena;
    const char *name;
    actli_entries commands, hashes;
    actli_expectations expectations;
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

/// Orders entries by tick, and then by line, as qsort needs.
int actli_compare_entries(const void *first, const void *second);

/// Whether a path ends in ".test".
bool actli_is_test_file(const char *path);

/// Makes the paths of a test file that has been read count from the working folder.
actl_result actli_resolve_test_paths(actl_replay *replay, actl_error *error);

/// Makes a replay's paths count from the test file `path`. It changes no memory that the replay
/// points to, so it may be given a shallow copy with an arena of its own.
actl_result actli_relate_test_paths(actl_replay *replay, const char *path, actl_error *error);

/// The entry for a command.
actli_entry actli_command_entry(uint32_t tick, const actl_command *command);

/// Puts an entry at the end of the replay's commands or hashes, unless the replay is full.
actl_result actli_replay_push(actl_replay *replay, actli_entries *entries,
                              const actli_entry *entry);

#endif
