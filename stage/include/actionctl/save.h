// Keeping a stage's state. A snapshot is a quick copy for rollback and rewinding, and is good only
// for this build. A save is portable, goes by names, and outlives patches. See docs/saves.md.
//
// Buffers are the caller's, and no call keeps one. The stage's thread rule holds for all of them.
#ifndef ACTIONCTL_SAVE_H
#define ACTIONCTL_SAVE_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The first bytes of every save.
#define ACTL_SAVE_MAGIC "ACTLSAVE"

/// The most that a snapshot of this stage can need, until a moveset is added or a file reloaded.
ACTL_API size_t actl_stage_snapshot_capacity(const actl_stage *stage);

/// Copies all runtime state, without allocating, in time proportional to what is live. Returns the
/// size that it needs, and writes only if that is within `capacity`. Zero from inside a callback.
ACTL_API size_t actl_stage_snapshot(const actl_stage *stage, void *buffer, size_t capacity);

/// Goes back, or forward, to a snapshot of this stage or of one made in the same way. It allocates
/// nothing, unless the snapshot is of a room whose collision world the stage no longer keeps. The
/// bytes are trusted: take snapshots from no file and no network.
ACTL_API actl_result actl_stage_restore(actl_stage *stage, const void *snapshot, size_t size);

/// A hash of all runtime state. Within a release, equal histories give equal hashes, with any
/// compiler, on any little-endian machine.
ACTL_API uint64_t actl_stage_hash(const actl_stage *stage);

/// Writes a save. Returns the size that it needs, and the bytes are good only if that is within
/// `capacity`. Zero from inside a callback.
ACTL_API size_t actl_stage_save(const actl_stage *stage, void *buffer, size_t capacity);

/// Loads a save of the same level. On an error the stage is untouched. If the game's files have
/// been edited so that part of the save is dropped, the stage's `report` gets a warning.
ACTL_API actl_result actl_stage_load(actl_stage *stage, const void *data, size_t size,
                                     actl_error *error);

/// Writes a save to a file, which it replaces in one step. After a crash or a full disk, the
/// previous save is whole.
ACTL_API actl_result actl_stage_save_file(const actl_stage *stage, const char *path,
                                          actl_error *error);

/// Loads a save from a file, as actl_stage_load does.
ACTL_API actl_result actl_stage_load_file(actl_stage *stage, const char *path, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
