// Input files, which are also recordings: commands by tick, the settings that they were played
// with, and a hash now and then. docs/saves.md gives the format.
//
// The caller destroys a replay, which keeps no pointer to a stage or to its text. Several threads
// may play one at once, while none adds to it.
//
// To record in a game, call actl_replay_add_intent and then actl_replay_step on each tick, and
// actl_replay_add_hash about once a second. The game then plays exactly what it records. After a
// rewind, call actl_replay_truncate. actl_sim_replay gives a replay that has the run's settings.
//
// In a file, a path, a value or an actor's name may stand in quotes. There, `%` and two hexadecimal
// digits spell a byte, as in `level "two%0Alines.tmx"`. Version 1, and a file with no version, have
// no such escapes. Except in version 1, a blank and a `#` that no digit follows start a comment
// after a path or a value. Version 1 plays with `--single-room`, as it was recorded.
#ifndef ACTIONCTL_REPLAY_H
#define ACTIONCTL_REPLAY_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_replay actl_replay;

/// Makes an empty replay, to record into. In this header, `allocator` may always be NULL.
ACTL_API actl_replay *actl_replay_create(const actl_allocator *allocator, actl_error *error);

/// Reads an input file from memory. `name` is for messages, and may be NULL.
ACTL_API actl_replay *actl_replay_parse(const char *text, size_t length, const char *name,
                                        const actl_allocator *allocator, actl_error *error);

/// Reads an input file or a recording.
ACTL_API actl_replay *actl_replay_load(const char *path, const actl_allocator *allocator,
                                       actl_error *error);

/// Frees a replay.
ACTL_API void actl_replay_destroy(actl_replay *replay);

/// One of the flags of `actionctl sim`, as a recording or a command line gives it.
typedef struct actl_setting {
    const char *name;  ///< With its dashes.
    const char *value; ///< "" if it takes none.
    int32_t line;      ///< In the file, or 0.
} actl_setting;

/// What a replay says of the run that it was made in. The pointers last until the replay changes.
typedef struct actl_replay_header {
    const char *level; ///< The map's path, or NULL.
    const actl_setting *settings;
    size_t setting_count;
    const void *save; ///< The save that it starts from, if `save_size` is not 0.
    size_t save_size;
    uint32_t version;  ///< Of its format, or 0 if it gives none.
    bool is_recording; ///< It has a version or hashes, which a plain input file has not.
} actl_replay_header;

/// Reads a replay's header. Its settings are as they were written: actl_sim_open checks them.
ACTL_API actl_replay_header actl_replay_get_header(const actl_replay *replay);

/// Replaces the level and the settings of a replay's header with copies of those given.
ACTL_API actl_result actl_replay_set_run(actl_replay *replay, const char *level,
                                         const actl_setting *settings, size_t count);

/// Puts a save of the stage in a replay's header, so that a playback starts from it.
ACTL_API actl_result actl_replay_set_start(actl_replay *replay, const actl_stage *stage,
                                           actl_error *error);

/// Whether a replay has hashes that cannot be compared, as another release or another version of
/// Box2D made them. `why`, which may be NULL, then gets a warning that says which.
ACTL_API bool actl_replay_skips_hashes(const actl_replay *replay, const actl_stage *stage,
                                       actl_error *why);

/// Gives the stage the commands of its next tick, and steps it. Where the replay has a hash for
/// that tick and the stage's differs, the tick has run, and the result is ACTL_ERROR_FORMAT.
/// Hashes that another release or another version of Box2D made are not compared.
ACTL_API actl_result actl_replay_step(const actl_replay *replay, actl_stage *stage,
                                      actl_error *error);

/// One more than the last tick that a replay mentions; 0 if it is empty.
ACTL_API uint32_t actl_replay_length(const actl_replay *replay);

/// Adds a command after those of its tick. `actor` is a name, or NULL for the player. A replay that
/// is as long as a file may be gives ACTL_ERROR_CAPACITY, as it does to actl_replay_add_intent and
/// actl_replay_add_hash.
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
