// A Tiled world: maps that are listed with their places, and patterns that work out the places of
// the maps in its folder from their names.
#include "formats/pattern.h"
#include "rooms/rooms.h"

#include <actionctl/files.h>
#include <math.h>
#include <stdlib.h>

typedef ACTLI_ARRAY(const char *) name_list;

bool actli_is_tiled_world(const map_node *root) {
    const bool lists_maps = actli_node_child(root, "maps") || actli_node_child(root, "patterns");
    return root->kind == NODE_OBJECT &&
           strcmp(actli_node_text(root, "type", lists_maps ? "world" : ""), "world") == 0;
}

room_entry *actli_list_tiled_map(map_loader *loader, room_set *set, const char *path,
                                 const map_node *node) {
    // Its name counts from the folder of the world, or of the first map.
    char name[PATH_SIZE];
    if (!actli_rebase_path(name, loader->base, path, path + actli_folder_length(path))) {
        actli_load_fail(loader, ACTL_ERROR_CAPACITY, node->place,
                        "the path is longer than the limit of %d bytes", MAX_PATH_BYTES);
        return NULL;
    }
    for (size_t i = 0; i < set->rooms.count; i++) {
        if (strcmp(set->rooms.items[i].alias, name) == 0) {
            return &set->rooms.items[i];
        }
    }
    room_entry room = {.alias = actli_load_copy_text(loader, name),
                       .path = actli_arena_text(&loader->scratch, path),
                       .node = node,
                       .plane = NO_PLANE};
    char *extension = strrchr(name + actli_folder_length(name), '.');
    if (extension) {
        *extension = '\0';
    }
    room.name = actli_load_copy_text(loader, name);
    const bool listed = actli_load_reserve(loader, LIMIT_ROOMS, 1, node->place) &&
                        ACTLI_APPEND(&loader->kept, &set->rooms, room);
    return listed ? &set->rooms.items[set->rooms.count - 1] : NULL;
}

/// The size stands until the map is read, so that one that is missing still has a place. As in
/// Tiled, the first place that is given for a map counts.
static void place_map(map_loader *loader, room_set *set, const map_node *name, map_point origin,
                      map_point size) {
    room_entry *room = actli_list_tiled_map(loader, set, actli_reference_path(loader, name), name);
    if (room && room->plane == NO_PLANE) {
        room->plane = 0;
        room->origin = room->min = origin;
        room->max = (map_point){origin.x + size.x, origin.y + size.y};
    }
}

static double read_pixels(map_loader *loader, const map_node *node, const char *name,
                          int64_t fallback) {
    return (double)actli_node_as_integer(loader, actli_node_value(node, name), INT32_MIN, INT32_MAX,
                                         fallback);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

typedef struct map_listing {
    actli_arena *arena;
    name_list names;
} map_listing;

static void list_if_map(const char *name, void *user) {
    map_listing *maps = user;
    const char *copy = actli_is_map_name(name) ? actli_arena_text(maps->arena, name) : NULL;
    (void)(copy && ACTLI_APPEND(maps->arena, &maps->names, copy));
}

/// The names of the maps in the world's folder, sorted.
static name_list list_folder(map_loader *loader, map_place place) {
    map_listing maps = {.arena = &loader->scratch};
    char folder[PATH_SIZE];
    // A pack has no folders to list.
    const bool on_disk =
        !loader->desc.read && loader->desc.path && actli_join_path(folder, loader->base, "", false);
    if (!on_disk || actl_file_list(folder, list_if_map, &maps, NULL) != ACTL_OK) {
        actli_load_fail(loader, ACTL_ERROR_FILE, place,
                        "a pattern needs a folder that can be listed; name the maps in 'maps'");
    }
    if (maps.names.count > 1) {
        qsort(maps.names.items, maps.names.count, sizeof *maps.names.items, compare_names);
    }
    return maps.names;
}

/// As in Tiled, what is no whole number counts as 0.
static double captured_number(pattern_capture capture) {
    const size_t length = capture.start ? (size_t)(capture.end - capture.start) : 0;
    double number = 0;
    const bool whole = length > 0 && actli_parse_double(capture.start, length, &number) == length &&
                       number == floor(number) && fabs(number) <= INT32_MAX;
    return whole ? number : 0;
}

static void place_by_pattern(map_loader *loader, room_set *set, const map_node *node,
                             name_list files) {
    const map_node *pattern = actli_node_require(loader, node, "regexp");
    const char *fault = pattern ? actli_pattern_fault(pattern->text) : NULL;
    if (!pattern || fault) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, pattern ? pattern->place : node->place,
                        "the pattern %s", fault);
        return;
    }
    const map_point step = {read_pixels(loader, node, "multiplierX", 1),
                            read_pixels(loader, node, "multiplierY", 1)};
    const map_point offset = {read_pixels(loader, node, "offsetX", 0),
                              read_pixels(loader, node, "offsetY", 0)};
    const map_point size = {actli_node_number(loader, node, "mapWidth", fabs(step.x)),
                            actli_node_number(loader, node, "mapHeight", fabs(step.y))};
    for (size_t i = 0; i < files.count && actli_load_ok(loader); i++) {
        pattern_capture captures[PATTERN_CAPTURES];
        if (!actli_pattern_match(loader, pattern->place, pattern->text, files.items[i], captures)) {
            continue;
        }
        const map_node name = {.text = files.items[i], .place = pattern->place};
        const map_node *kept = actli_arena_copy(&loader->scratch, &name, 1, sizeof name);
        const map_point origin = {captured_number(captures[0]) * step.x + offset.x,
                                  captured_number(captures[1]) * step.y + offset.y};
        if (kept) {
            place_map(loader, set, kept, origin, size);
        }
    }
}

void actli_list_tiled_world(map_loader *loader, const map_node *root, room_set *set) {
    for (const map_node *node = actli_node_items(loader, root, "maps", "");
         node && actli_load_ok(loader); node = node->next) {
        const map_node *name = actli_node_require(loader, node, "fileName");
        const map_point origin = {read_pixels(loader, node, "x", 0),
                                  read_pixels(loader, node, "y", 0)};
        const map_point size = {read_pixels(loader, node, "width", 0),
                                read_pixels(loader, node, "height", 0)};
        if (name) {
            place_map(loader, set, name, origin, size);
        }
    }
    const map_node *pattern = actli_node_items(loader, root, "patterns", "");
    const name_list files = pattern ? list_folder(loader, pattern->place) : (name_list){0};
    for (; pattern && actli_load_ok(loader); pattern = pattern->next) {
        place_by_pattern(loader, set, pattern, files);
    }
    if (set->rooms.count == 0) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, root->place,
                        "the world lists no map, and no pattern of it matches one");
    }
}
