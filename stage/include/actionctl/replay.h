// Input files, which are also recordings: commands by tick, the settings that they were played
// with, and a hash now and then. docs/saves.md gives the format.
//
// The caller destroys a replay, which keeps no pointer to a stage or to its text. Several threads
// may play one at once, while none adds to it.
#ifndef ACTIONCTL_REPLAY_H
#define ACTIONCTL_REPLAY_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_replay actl_replay;

/// Makes an empty replay, to record into. `allocator` may be NULL, here and below.
ACTL_API actl_replay *actl_replay_create(const actl_allocator *allocator, actl_error *error);

/// Reads an input file from memory. `name` is for messages, and may be NULL.
ACTL_API actl_replay *actl_replay_parse(const char *text, size_t length, const char *name,
                                        const actl_allocator *allocator, actl_error *error);

/// Reads an input file or a recording.
ACTL_API actl_replay *actl_replay_load(const char *path, const actl_allocator *allocator,
                                       actl_error *error);

/// Frees a replay.
ACTL_API void actl_replay_destroy(actl_replay *replay);

/// Gives the stage the commands of its next tick, and steps it. Where the replay has a hash for
/// that tick and the stage's differs, the tick has run, and the result is ACTL_ERROR_FORMAT.
/// Hashes that another release or another version of Box2D made are not compared.
ACTL_API actl_result actl_replay_step(const actl_replay *replay, actl_stage *stage,
                                      actl_error *error);

/// One more than the last tick that a replay mentions; 0 if it is empty.
ACTL_API uint32_t actl_replay_length(const actl_replay *replay);

/// Adds a command after those of its tick. `actor` is a name, or NULL for the player. A replay that
/// has all the events that a file may hold gives ACTL_ERROR_CAPACITY, also in the next two calls.
ACTL_API actl_result actl_replay_add(actl_replay *replay, uint32_t tick, const char *actor,
                                     const actl_command *command);

/// Adds the commands that turn what an actor now wants into `intent`, for the stage's next tick:
/// its buttons, taps, stick and `cancel`, but not its target.
ACTL_API actl_result actl_replay_add_intent(actl_replay *replay, const actl_stage *stage,
                                            const char *actor, const actl_intent *intent);

/// Notes the hash that the stage has after its last tick.
ACTL_API actl_result actl_replay_add_hash(actl_replay *replay, const actl_stage *stage);

/// Drops everything from `tick` on, as after a rewind.
ACTL_API void actl_replay_truncate(actl_replay *replay, uint32_t tick);

/// Writes a replay as text. As snprintf does, it cuts to `capacity` and returns the whole length.
ACTL_API size_t actl_replay_format(const actl_replay *replay, char *buffer, size_t capacity);

/// Writes a replay to a file, which it replaces in one step.
ACTL_API actl_result actl_replay_write(const actl_replay *replay, const char *path,
                                       actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
