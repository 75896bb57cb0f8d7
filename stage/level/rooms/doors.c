// Doors: objects of the class `door` whose properties `room` and `to` say where they lead.
#include "rooms/rooms.h"

/// The property of a door, or NULL if it is missing or empty, or the object is no door.
static const actl_level_property *door_property(const actl_level_object *object, const char *name) {
    const actl_level_property *property = actl_level_property_find(object->properties, name);
    return actl_level_object_is(object, "door") && property && property->text[0] ? property : NULL;
}

/// The room that a door names, or NULL. A file's name is tidied, in `tidy`, as those of rooms are.
static const char *room_named_by(const actl_level_object *object, char tidy[PATH_SIZE]) {
    const actl_level_property *room = door_property(object, "room");
    if (!room) {
        return NULL;
    }
    return actli_is_map_name(room->text) && actli_join_path(tidy, "", room->text, true)
               ? tidy
               : room->text;
}

void actli_list_door_maps(map_loader *loader, room_set *set, const actl_level *level) {
    for (size_t i = 0; i < level->info.object_count && actli_load_ok(loader); i++) {
        const actl_level_object *door = &level->objects[i];
        char tidy[PATH_SIZE];
        const char *room = room_named_by(door, tidy);
        if (!room || !actli_is_map_name(room)) {
            continue;
        }
        const map_node node = {.place = {door->file, door->line, door->column}};
        const map_node *kept = actli_arena_copy(&loader->scratch, &node, 1, sizeof node);
        char path[PATH_SIZE];
        if (actli_load_reserve(loader, LIMIT_ROOM_STEPS, set->rooms.count, node.place) &&
            actli_join_path(path, loader->base, room, loader->desc.read != NULL)) {
            (void)actli_list_tiled_map(loader, set, path, kept);
        }
    }
}

/// An object by its name, or else by the id that its editor gave it.
static const actl_level_object *find_place(map_loader *loader, const actl_level *room,
                                           const char *name) {
    if (!actli_load_reserve(loader, LIMIT_ROOM_STEPS, room->info.object_count, loader->start)) {
        return NULL;
    }
    const actl_level_object *found = actl_level_object_find(room, name);
    for (size_t i = 0; !found && i < room->info.object_count; i++) {
        found = strcmp(room->objects[i].editor_id, name) == 0 ? &room->objects[i] : NULL;
    }
    return found;
}

/// Where a door with no `to` arrives: at the door that leads back, or else at the spawn.
static actl_vec2 default_arrival(map_loader *loader, const actl_level *from,
                                 const actl_level *room) {
    const room_entry *own = &from->set->rooms.items[from->room];
    const size_t count = room != from ? room->info.object_count : 0;
    (void)actli_load_reserve(loader, LIMIT_ROOM_STEPS, count, loader->start);
    for (size_t i = 0; i < count; i++) {
        char tidy[PATH_SIZE];
        const char *back = room_named_by(&room->objects[i], tidy);
        if (back && (actli_same_name(back, own->name) || actli_same_name(back, own->alias))) {
            return room->objects[i].position;
        }
    }
    return room->info.spawn;
}

/// The room of the LDtk level with that `iid`.
static const actl_level *find_by_iid(const actl_level *level, const char *iid, actl_error *why) {
    for (size_t i = 0; i < actl_level_room_count(level); i++) {
        const actl_level *room = actl_level_room_at(level, i);
        if (room && strcmp(room->info.editor_id, iid) == 0) {
            return room;
        }
    }
    actli_fail(why, ACTL_ERROR_NOT_FOUND, "the level of the entity that 'to' refers to is missing");
    return NULL;
}

static actl_passage follow_door(map_loader *loader, const actl_level *level,
                                const actl_level_object *door, actl_error *why) {
    char tidy[PATH_SIZE];
    const char *name = room_named_by(door, tidy);
    const actl_level_property *iid = door_property(door, "to.levelIid");
    const actl_level_property *to = door_property(door, iid ? "to.entityIid" : "to");
    actl_passage passage = {.room = level};
    if (iid) {
        passage.room = find_by_iid(level, iid->text, why);
    } else if (name) {
        passage.room = actl_level_room_find(level, name, why);
    }
    if (!passage.room) {
        return passage;
    }
    const actl_level_object *place = to ? find_place(loader, passage.room, to->text) : NULL;
    if (to && !place) {
        actli_fail(why, ACTL_ERROR_NOT_FOUND, "the room '%.100s' has no object '%.100s'",
                   level->set->rooms.items[passage.room->room].name, to->text);
        return (actl_passage){0};
    }
    passage.feet = place ? place->position : default_arrival(loader, level, passage.room);
    passage.needs_confirm = actl_level_number(door->properties, "confirm", 0) != 0;
    return passage;
}

void actli_link_doors(map_loader *loader, actl_level *level) {
    const size_t count = level->info.object_count;
    for (size_t i = 0; i < count && actli_load_ok(loader); i++) {
        const actl_level_object *door = &level->objects[i];
        if (!door_property(door, "room") && !door_property(door, "to") &&
            !door_property(door, "to.levelIid")) {
            continue;
        }
        const map_place place = {door->file, door->line, door->column};
        if (!level->doors) {
            level->doors = actli_arena_allocate(&loader->kept, count, sizeof *level->doors);
        }
        if (!actli_load_reserve(loader, LIMIT_ROOM_STEPS, level->set->rooms.count, place)) {
            return;
        }
        actl_error why = {0};
        level->doors[i] = follow_door(loader, level, door, &why);
        if (!level->doors[i].room && actli_load_ok(loader)) {
            actli_fail(&why, why.code, "the door '%.100s' leads nowhere: %s",
                       door->name[0] ? door->name : door->editor_id, why.message);
            level->doors[i].problem = actli_load_copy_text(loader, why.message);
            actli_load_warn(loader, place, "%s", why.message);
        }
    }
}
