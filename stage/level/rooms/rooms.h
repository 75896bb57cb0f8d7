// The rooms of one load. They share its memory, its limits, its images and its list of files.
#ifndef LEVEL_ROOMS_H
#define LEVEL_ROOMS_H

#include "contents.h"

/// A room whose `plane` is this touches no other.
#define NO_PLANE INT64_MIN

/// A room as its project or world lists it.
typedef struct room_entry {
    const char *name;
    const char *alias;    ///< WORLD/NAME or NAME in LDtk, and the file's name in Tiled.
    const char *path;     ///< A Tiled map's, in scratch memory.
    const map_node *node; ///< An LDtk level's, or the one that names the map. In scratch memory.
    int64_t plane;        ///< Rooms can touch if they have the same: one world, at one depth.
    map_point origin;     ///< Its top left corner in the plane, in pixels.
    map_point min, max;   ///< What it covers of the plane.
    bool marks_spawn;
    actl_level *level;       ///< NULL until it is built, and if that has failed.
    const actl_error *fault; ///< Why it has failed, or NULL.
} room_entry;

typedef struct room_set {
    actli_arena arena;
    atomic_size_t owners;
    ACTLI_ARRAY(room_entry) rooms;
    level_files packed_files; ///< What a `read` function gave. One that it lacks has no text.
} room_set;

static inline map_point actli_point_in_plane(const actl_level *level, actl_vec2 point) {
    const map_point origin = level->set->rooms.items[level->room].origin;
    const actl_level_info *info = &level->info;
    return (map_point){origin.x + (double)point.x * info->tile_pixels.x,
                       origin.y + ((double)info->size.y - point.y) * info->tile_pixels.y};
}

static inline actl_vec2 actli_point_in_room(const actl_level *level, map_point point) {
    const map_point origin = level->set->rooms.items[level->room].origin;
    const actl_level_info *info = &level->info;
    return (actl_vec2){(float)((point.x - origin.x) / info->tile_pixels.x),
                       (float)(info->size.y - (point.y - origin.y) / info->tile_pixels.y)};
}

// query.c

/// The room with that name or alias: the exact one, or else one in another letter case. If there is
/// none it gives NULL, and an error with no place.
const room_entry *actli_find_room(const room_set *set, const char *name, actl_error *error);

// The readers of the two formats.

/// Lists a project's levels, and returns the definitions that they share.
struct ldtk_reader *actli_list_ldtk_rooms(map_model *map, const map_node *root, room_set *set);
void actli_read_ldtk_room(struct ldtk_reader *reader, const room_entry *room);

/// The first level that has an entity for the player's start, or else the first.
size_t actli_choose_ldtk_room(map_loader *loader, const room_set *set);

bool actli_is_tiled_world(const map_node *root);
void actli_list_tiled_world(map_loader *loader, const map_node *root, room_set *set);

/// Lists the map at `path`, which `node` names, unless it is listed. It touches no other room yet.
/// NULL on failure.
room_entry *actli_list_tiled_map(map_loader *loader, room_set *set, const char *path,
                                 const map_node *node);

// doors.c

/// Lists the Tiled maps that a room's doors name by their files.
void actli_list_door_maps(map_loader *loader, room_set *set, const actl_level *level);

/// Works out where a room's doors lead, once all rooms are built.
void actli_link_doors(map_loader *loader, actl_level *level);

// borders.c

/// Works out what a room covers of its plane.
void actli_measure_room(room_entry *room);

/// Gives a room copies of the still ground that its neighbours have near its edges.
void actli_build_border(map_loader *loader, actl_level *level);

#endif
