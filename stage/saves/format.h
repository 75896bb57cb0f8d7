// The format of a save, and the runtime's own sections of it.
//
// In version 2, integers are little-endian, and floats are their IEEE bits. A `str` is a u32
// length, that many bytes of UTF-8, and a zero. A `block` is a u32 length and that many bytes. A
// file has:
// - the 8 bytes `ACTLSAVE`, the version as a u32, and the file's size as a u64;
// - sections in any order, each a `str` name and a `block`;
// - the FNV-1a hash of all that is before it, as a u64.
//
// A reader skips a section that it does not know, with a warning. It also ignores what follows the
// fields that it knows in a block. So sections can be added without a new version, and so can
// fields of actors, crates, fights and routes, whose records are blocks. One function lists each
// record's fields, for both writing and reading: see actli_archive.h.
//
// The sections are:
// - `stage`: the level's names, hash, ids, size and sample, the next tick, the random state and the
//   player's handle.
// - `objects`, `tile_pickups`: those that are not switched as they started.
// - `removed_tiles`, `added_objects`, `moved_objects`, `crates`: tiles by layer and cell, added
//   objects whole, and each object's travel or pose.
// - `cast`: each object of the class `actor` that has spawned, living or not.
// - `visit`: whether the room has been visited, if something in it was broken from a neighbour.
// - `rooms`: a block for each other room that play has changed, with what tells the room apart and
//   its sections from `objects` to `cast`.
// - `actors`: each one's handle, name, moveset, object, checkpoint, intent, body, sensors and
//   carrier, with what actl_mover_save and actl_controller_save write.
// - `combat`: each actor's changed settings, timers and recent hits, and the projectiles.
// - `brains`: each brain's file name, state name and ticks in that state.
// - `script`: what actl_runner_save writes, which is flags, items, and scenes as trees of named
//   steps. Each actor's scripted walk and lock follow.
// - `navigation`: each traveller's goal and progress, the parts of the route graph that are paid
//   for, and the searches under way.
// - `game.NAME`: a system's fields by name and type, and the bytes between them, for the stage and
//   for each actor.
//
// The saves of movers, controllers and runners have versions of their own.
//
// Version 1 loads too, and tests/stage/version1 has files that every release must open. It has no
// sample, no `iid` and no map size, and does not say which values play changed. So a load goes by
// the file's name and the few objects that it names, finds LDtk entities by name or place, and does
// not follow a resize. It keeps the saved numbers, and the combat settings that an edited level
// does not give.
#ifndef ACTLI_SAVE_FORMAT_H
#define ACTLI_SAVE_FORMAT_H

#include <math.h>

#include "runtime.h"

/// Where the actor in one slot of the save is in the loaded stage.
typedef struct actli_slot_mapping {
    actl_actor saved_id;
    int32_t slot;   ///< Today's, or ACTLI_SAVED_NONE or ACTLI_SAVED_GONE.
    bool displaced; ///< Play had left it where it started, and a patch has moved its start.
} actli_slot_mapping;

/// How a room of today's differs from the one that was saved.
typedef struct actli_saved_room {
    bool found;           ///< The save has it,
    uint32_t saved_index; ///< under this index.
    bool edited;          ///< The level is not quite the one that was saved.
    bool crates_reset;    ///< Some crate is not where it was saved, as on another back end.
    actl_vec2 shift;      ///< How far a resize of the map has moved its contents.
    actl_vec2 spawn;      ///< The saved level's, shifted.
    bool *known;          ///< By level object: the save lists it as an actor, living or dead.
    ACTLI_ARRAY(struct actli_object_key) keys; ///< Sorted, and only for an edited level.
} actli_saved_room;

/// One write or read. It is the archive's `context`.
typedef struct actli_save {
    actl_stage *stage;
    uint32_t version; ///< Of the file. A section may have its own.
    const char *path; ///< NULL for a save in memory.
    actl_error *error;
    actli_arena arena;
    actli_saved_room *rooms; ///< By today's index. NULL while writing.
    actli_saved_room *room;  ///< That of the bound room, or else `no_room`.
    /// Stands for a room that a patch has removed, in which nothing is found; and for any while
    /// writing.
    actli_saved_room no_room;
    ACTLI_ARRAY(actli_slot_mapping) slots;
    size_t ids_kept, ids_reused; ///< Saved ids that today name the same object, or another.
} actli_save;

/// Makes objects and places count in that room.
static inline void actli_save_bind(actli_save *save, uint32_t room) {
    actli_bind_room(save->stage, room);
    save->room = save->rooms != NULL ? &save->rooms[room] : &save->no_room;
}

/// A level object, as it was when the save was written.
typedef struct actli_object_ref {
    int32_t index; ///< Today's, or ACTLI_SAVED_NONE or ACTLI_SAVED_GONE.
    const char *id, *name, *class_name;
    actl_vec2 position; ///< Shifted.
} actli_object_ref;

static inline actl_vec2 actli_shifted(actl_vec2 point, actl_vec2 shift) {
    // Adding nothing would still turn a negative zero positive, and so change the hash.
    return shift.x == 0 && shift.y == 0 ? point : (actl_vec2){point.x + shift.x, point.y + shift.y};
}

/// Whether two points are the same, but for the rounding of a shift.
static inline bool actli_same_place(actl_vec2 a, actl_vec2 b) {
    const float tolerance_metres = 0.01F;
    return fabsf(a.x - b.x) < tolerance_metres && fabsf(a.y - b.y) < tolerance_metres;
}

static inline bool actli_overlaps_bounds(const actl_body *body, actl_bounds bounds) {
    const actl_vec2 feet = body->position;
    return feet.x + body->size.x / 2 > bounds.min.x && feet.x - body->size.x / 2 < bounds.max.x &&
           feet.y + body->size.y > bounds.min.y && feet.y < bounds.max.y;
}

// references.c

ACTLI_PRINTF(2, 3) void actli_warn_of_load(const actli_save *save, const char *format, ...);

/// Prepares to find the objects of an edited level. False means no memory.
bool actli_index_objects(actli_save *save);

/// `index` is the object to write, or -1.
actli_object_ref actli_archive_object(actli_archive *archive, int32_t index);

/// Writes or reads which room is meant, and binds it. If a patch has removed it, this returns
/// false, and `room` becomes the one that play is in.
bool actli_archive_room(actli_archive *archive, uint16_t *room);

// identity.c

/// Writes what tells the bound room from others. A read binds the room that it tells of; if there
/// is none, it gives ACTL_ERROR_FORMAT.
actl_result actli_archive_room_identity(actli_archive *archive);

// sections.c

void actli_write_sections(actli_archive *file);

/// Fills the state from a save's sections. After a failure, the caller puts the state back.
actl_result actli_read_sections(actli_archive file);

/// Starts the systems that the game has gained since the save was written.
void actli_start_unsaved_systems(actli_archive file);
void actli_warn_of_unknown_sections(actli_archive file);

// Sections. Damage fails the archive, and any other fault is returned.

actl_result actli_archive_stage(actli_archive *archive);
actl_result actli_archive_toggles(actli_archive *archive);
actl_result actli_archive_tile_pickups(actli_archive *archive);
actl_result actli_archive_holes(actli_archive *archive);
actl_result actli_archive_added_objects(actli_archive *archive);
actl_result actli_archive_motions(actli_archive *archive);
actl_result actli_archive_crates(actli_archive *archive);
actl_result actli_archive_cast(actli_archive *archive);
actl_result actli_archive_actors(actli_archive *archive);

// adapt.c

/// After a load, once the world has the state: fits crates and actors to what has changed around
/// them, and spawns the actors that a patch has added. `trial` is scratch for any archetype.
void actli_adapt_to_level(const actli_save *save, actli_trial *trial);

#endif
