// Questions about the rooms of a finished load.
#include "rooms/rooms.h"

#include <stdio.h>

/// A room is chosen by the point this far above the feet, in metres. An actor that stands exactly
/// on the line between two rooms is thus in the upper one.
static const float foot_clearance = 0.02F;

static const room_entry *entry_of(const actl_level *level) {
    return &level->set->rooms.items[level->room];
}

size_t actl_level_room_count(const actl_level *level) {
    return level ? level->set->rooms.count : 0;
}

const actl_level *actl_level_room_at(const actl_level *level, size_t index) {
    return index < actl_level_room_count(level) ? level->set->rooms.items[index].level : NULL;
}

size_t actl_level_room_index(const actl_level *level) {
    return level ? level->room : 0;
}

const char *actl_level_room_name(const actl_level *level) {
    return actl_level_room_count(level) > 1 ? entry_of(level)->name : NULL;
}

const room_entry *actli_find_room(const room_set *set, const char *name, actl_error *error) {
    const room_entry *alike = NULL;
    for (size_t i = 0; i < set->rooms.count; i++) {
        const room_entry *room = &set->rooms.items[i];
        if (strcmp(room->name, name) == 0 || strcmp(room->alias, name) == 0) {
            return room;
        }
        if (!alike && (actli_same_name(room->name, name) || actli_same_name(room->alias, name))) {
            alike = room;
        }
    }
    if (alike || !error) {
        return alike;
    }
    actli_suggestion suggestion = {.word = name, .length = strlen(name)};
    char names[300] = "";
    for (size_t i = 0, used = 0; i < set->rooms.count; i++) {
        actli_suggest(&suggestion, set->rooms.items[i].name);
        actli_suggest(&suggestion, set->rooms.items[i].alias);
        if (used < sizeof names) {
            used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                                     set->rooms.items[i].name);
        }
    }
    actli_fail(error, ACTL_ERROR_NOT_FOUND, "there is no level '%.80s' among %s%s", name, names,
               actli_suggestion_text(&suggestion));
    return NULL;
}

const actl_level *actl_level_room_find(const actl_level *level, const char *name,
                                       actl_error *error) {
    if (!level || !name) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "a level and a room's name are needed");
        return NULL;
    }
    const room_entry *room = actli_find_room(level->set, name, error);
    if (room && room->fault && error) {
        *error = *room->fault;
    }
    return room ? room->level : NULL;
}

static bool covers(const room_entry *room, map_point point) {
    return point.x >= room->min.x && point.x < room->max.x && point.y >= room->min.y &&
           point.y < room->max.y;
}

static actl_passage passage_to(const actl_level *from, const actl_level *to, actl_vec2 feet) {
    // Between rooms of one tile size the shift is the same everywhere, and exact at the origin.
    const bool same_scale = from->info.tile_pixels.x == to->info.tile_pixels.x &&
                            from->info.tile_pixels.y == to->info.tile_pixels.y;
    const actl_vec2 here = same_scale ? (actl_vec2){0} : feet;
    const actl_vec2 there = actli_point_in_room(to, actli_point_in_plane(from, here));
    const actl_vec2 shift = {there.x - here.x, there.y - here.y};
    return (actl_passage){.room = to, .feet = {feet.x + shift.x, feet.y + shift.y}, .shift = shift};
}

actl_passage actl_level_room_beyond(const actl_level *level, actl_vec2 feet) {
    if (actl_level_room_count(level) < 2) {
        return (actl_passage){0};
    }
    const room_entry *own = entry_of(level);
    const map_point probe =
        actli_point_in_plane(level, (actl_vec2){feet.x, feet.y + foot_clearance});
    if (own->plane == NO_PLANE || covers(own, probe)) {
        return (actl_passage){0};
    }
    for (size_t i = 0; i < level->set->rooms.count; i++) {
        const room_entry *room = &level->set->rooms.items[i];
        if (room->plane != own->plane || !covers(room, probe)) {
            continue;
        }
        return room->fault ? (actl_passage){.problem = room->fault->message}
                           : passage_to(level, room->level, feet);
    }
    return (actl_passage){0};
}

actl_passage actl_level_door(const actl_level *level, size_t object) {
    return level && level->doors && object < level->info.object_count ? level->doors[object]
                                                                      : (actl_passage){0};
}
