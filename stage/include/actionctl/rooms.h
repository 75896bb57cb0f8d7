// Rooms: the levels of an LDtk project, the maps of a Tiled world, and the maps that doors lead to.
// See docs/rooms.md.
//
// actl_level_load gives the room in which play starts. Every other room is an actl_level too, with
// coordinates of its own, and lasts until the first is destroyed. The functions below take any of
// the rooms. actl_stage_level gives the one that a stage is in.
//
// LDtk levels are placed by `worldX` and `worldY`, and Tiled maps by `x` and `y` or by a pattern. A
// pattern may use characters, classes such as \d and [0-9], anchors, groups, `|` and repeats. Rooms
// share the limits of one map, except those on layers, tilesets and materials.
//
// A stage has room for the actors of its fullest room, and `spare_actors` more, which those who
// travel use up. An actor that comes along, but would be outside the new room, is put beside the
// player. On the tick of a crossing, the events before the `room` event belong to the old room. A
// crossing or a restore builds the room's collision world, unless it is among the last 8 used.
#ifndef ACTIONCTL_ROOMS_H
#define ACTIONCTL_ROOMS_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ACTL_MAX_ROOMS = 4096 };

/// How many rooms were loaded with a level, itself included.
ACTL_API size_t actl_level_room_count(const actl_level *level);

/// A room by index. NULL past the end, and for a room whose file is missing or faulty.
ACTL_API const actl_level *actl_level_room_at(const actl_level *level, size_t index);

/// A level's own index among the rooms.
ACTL_API size_t actl_level_room_index(const actl_level *level);

/// A room's name, or NULL if it is the only room.
ACTL_API const char *actl_level_room_name(const actl_level *level);

/// Finds a room by its name. If there is none, it returns NULL, and `error` says why.
ACTL_API const actl_level *actl_level_room_find(const actl_level *level, const char *name,
                                                actl_error *error);

/// Where a door or the edge of a room leads.
typedef struct actl_passage {
    const actl_level *room; ///< NULL if it leads nowhere.
    actl_vec2 feet;         ///< Where the actor arrives, in that room's coordinates.
    actl_vec2 shift;        ///< Over an edge, add this to a point here to get it in that room.
    const char *problem;    ///< Why a passage that should lead somewhere does not; or NULL.
    bool needs_confirm;     ///< The door opens for the confirm button, and not for a touch.
} actl_passage;

/// Where an actor goes whose feet have crossed this room's edge: the neighbouring room, and the
/// same place in its coordinates.
ACTL_API actl_passage actl_level_room_beyond(const actl_level *level, actl_vec2 feet);

/// Where a level object leads, if it is a door. That may be a place in the same room.
ACTL_API actl_passage actl_level_door(const actl_level *level, size_t object);

/// Takes the players to a room as a door does: to the object named `place`, or with NULL to the
/// room's spawn. From a callback, that happens at the end of the tick. A room that was left out
/// gives its fault as the error, as does a save that was made there.
ACTL_API actl_result actl_stage_enter_room(actl_stage *stage, const char *room, const char *place,
                                           actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
