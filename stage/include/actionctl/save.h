// Keeping a stage's state. A snapshot is a quick copy for rollback and rewinding, and is good only
// for this build. A save is portable, goes by names, and outlives patches. See docs/saves.md.
//
// Buffers are the caller's, and no call keeps one. The stage's thread rule holds for all of them.
//
// Snapshots and saves hold no events. So the `death` of an actl_stage_kill that came just before
// one is not announced again after a restore or a load.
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
/// nothing, unless the snapshot is of a room whose collision world the stage no longer keeps, or
/// has routes that this stage has yet to build. The bytes are trusted: take snapshots from no file
/// and no network.
ACTL_API actl_result actl_stage_restore(actl_stage *stage, const void *snapshot, size_t size);

/// A hash of all runtime state. Within a release, equal histories give equal hashes, with any
/// compiler, on any little-endian machine.
ACTL_API uint64_t actl_stage_hash(const actl_stage *stage);

/// Writes a save. Returns the size that it needs, and the bytes are good only if that is within
/// `capacity`. Zero from inside a callback.
ACTL_API size_t actl_stage_save(const actl_stage *stage, void *buffer, size_t capacity);

/// Loads a save of the same level. On an error the stage is untouched. If the game's files have
/// been edited so that part of the save is dropped, the stage's `report` gets a warning. The stage
/// may be in any room of the level. The errors are:
/// - ACTL_ERROR_FORMAT: it is not a save, is cut short or damaged, or is of another level.
/// - ACTL_ERROR_UNSUPPORTED: it is of a later version, or has scenarios and the stage has no
///   script.
/// - ACTL_ERROR_NOT_FOUND: an actor's moveset is one that the game no longer adds.
/// - ACTL_ERROR_CAPACITY: it has more living actors than the stage has room for.
///
/// A checksum finds damage. It does not stop a player from editing a save, so every value is
/// checked too.
///
/// docs/saves.md says what a patch does to a loaded game. In addition:
/// - Handles stay the same, except for actors past the stage's new capacity.
/// - An actor on a route keeps its goal, and finds the way again if its level or moveset changed.
/// - An actor whose place has become unsafe, with no safe ground nearby, goes to where it respawns.
///   Likewise, a place to respawn falls back on the start.
/// - A place to respawn in a removed room moves to this room's spawn.
/// - On the built-in world, an actor that is in the way of a crate is moved.
/// - Losing the base layer's running action, a brain's state or a visited room gives a warning.
ACTL_API actl_result actl_stage_load(actl_stage *stage, const void *data, size_t size,
                                     actl_error *error);

/// Writes a save to a file, which it replaces in one step. After a crash or a full disk, the
/// previous save is whole. It writes `NAME.PID.tmp` beside the file, flushes it, renames it, and
/// flushes the folder. A crash can leave the .tmp file behind.
ACTL_API actl_result actl_stage_save_file(const actl_stage *stage, const char *path,
                                          actl_error *error);

/// Loads a save from a file, as actl_stage_load does.
ACTL_API actl_result actl_stage_load_file(actl_stage *stage, const char *path, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
