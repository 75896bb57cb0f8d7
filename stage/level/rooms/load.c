// A load as a whole: it lists the rooms, builds each, and then joins them. A fault in the room
// where play starts fails the load. Any other room that has one is left out, with a warning.
#include "formats/formats.h"
#include "lifetime.h"
#include "roles/roles.h"
#include "rooms/rooms.h"

#define NO_ROOM SIZE_MAX

typedef struct room_reader {
    map_loader *loader;
    room_set *set;
    const map_node *root;
    map_model map;            ///< The room that is being read. Its images stay for the next.
    struct ldtk_reader *ldtk; ///< NULL for Tiled's formats.
    size_t start;             ///< NO_ROOM until the maps of a world show which has a spawn.
} room_reader;

static bool check_desc(map_loader *loader, const actl_level_desc *given) {
    const actl_level_desc *desc = &loader->desc;
    const map_place nowhere = {0};
    if (actli_read_desc(&loader->desc, sizeof *desc, given, &loader->error)) {
        return false;
    }
    if (!desc->path && !desc->data) {
        return actli_load_fail(loader, ACTL_ERROR_ARGUMENT, nowhere,
                               "a level needs a path or data");
    }
    if (desc->override_count && !desc->overrides) {
        return actli_load_fail(loader, ACTL_ERROR_ARGUMENT, nowhere, "'overrides' is NULL");
    }
    for (size_t i = 0; i < desc->override_count; i++) {
        if ((unsigned)desc->overrides[i].role >= ACTL_ROLE_COUNT) {
            return actli_load_fail(loader, ACTL_ERROR_ARGUMENT, nowhere,
                                   "an override's role is no actl_role");
        }
        if (actl_level_check_selector(desc->overrides[i].selector, &loader->error)) {
            return false;
        }
    }
    return true;
}

static bool is_ldtk(const map_node *root) {
    return root->kind == NODE_OBJECT &&
           (actli_node_child(root, "levels") || actli_node_child(root, "worlds") ||
            actli_node_child(root, "layerInstances"));
}

static void choose_start(room_reader *reader, bool is_lone_map) {
    map_loader *loader = reader->loader;
    const char *name = loader->desc.level_name;
    if (is_lone_map) {
        if (name && name[0]) {
            actli_load_warn(loader, loader->start,
                            "the level name '%.100s' is ignored, as a Tiled map is one level",
                            name);
        }
        reader->start = 0;
    } else if (name && name[0]) {
        actl_error why;
        const room_entry *room = actli_find_room(reader->set, name, &why);
        if (room) {
            reader->start = (size_t)(room - reader->set->rooms.items);
        } else {
            actli_load_fail(loader, why.code, loader->start, "%s", why.message);
        }
    } else if (reader->ldtk) {
        reader->start = actli_choose_ldtk_room(loader, reader->set);
    }
}

static void list_rooms(room_reader *reader) {
    map_loader *loader = reader->loader;
    const bool is_world = actli_is_tiled_world(reader->root);
    if (is_ldtk(reader->root)) {
        reader->ldtk = actli_list_ldtk_rooms(&reader->map, reader->root, reader->set);
    } else if (is_world) {
        actli_list_tiled_world(loader, reader->root, reader->set);
    } else {
        (void)actli_list_tiled_map(loader, reader->set, loader->base, reader->root);
    }
    const bool is_lone_map = !reader->ldtk && !is_world;
    for (size_t i = 0; !is_lone_map && i < reader->set->rooms.count; i++) {
        ACTLI_APPEND(&loader->kept, &reader->map.level_names, reader->set->rooms.items[i].name);
    }
    if (actli_load_ok(loader)) {
        choose_start(reader, is_lone_map);
    }
}

static void read_room(room_reader *reader, const room_entry *room) {
    map_loader *loader = reader->loader;
    map_model *map = &reader->map;
    *map = (map_model){.loader = loader,
                       .name = room->node == reader->root ? "" : room->name,
                       .editor_id = "",
                       .project_id = "",
                       .tile_size = {1, 1},
                       .properties = actli_no_properties(),
                       .images = map->images,
                       .level_names = map->level_names};
    if (reader->ldtk) {
        actli_read_ldtk_room(reader->ldtk, room);
    } else if (room->node == reader->root) {
        actli_read_tiled(map, reader->root);
    } else {
        const map_file *file = actli_open_path(loader, room->path, room->node->place, "map");
        if (file) {
            loader->start = file->root->place;
            actli_read_tiled(map, file->root);
        }
    }
}

/// Turns the load's error into a fault of one room, unless it is a lack of memory.
static void leave_out(map_loader *loader, room_entry *room) {
    const actl_error *cause = &loader->error;
    if (cause->code == ACTL_OK || cause->code == ACTL_ERROR_MEMORY) {
        return;
    }
    actl_error *fault = actli_arena_allocate(&loader->kept, 1, sizeof *fault);
    actli_fail_at(fault, cause->code, cause->file, cause->line, cause->column,
                  "the room '%.100s' cannot be entered: %s", room->name, cause->message);
    if (fault) {
        room->fault = fault;
        loader->error = (actl_error){0};
        actli_load_warn(loader, (map_place){fault->file, fault->line, fault->column}, "%s",
                        fault->message);
    }
    // A tileset or a template may have been left half made.
    for (size_t i = 0; i < loader->files.count; i++) {
        loader->files.items[i]->tileset = loader->files.items[i]->template = NULL;
    }
}

static void build_room(room_reader *reader, size_t index) {
    map_loader *loader = reader->loader;
    room_set *set = reader->set;
    room_entry *room = &set->rooms.items[index];
    actli_load_begin_room(loader, index == reader->start);
    read_room(reader, room);
    actl_level *level = actli_build_level(&reader->map);
    loader->start = reader->root->place;
    if (level) {
        level->set = set;
        level->room = index;
        actli_keep_named_files(loader, level);
    }
    if (level && actli_load_ok(loader)) {
        room->level = level;
        room->marks_spawn = reader->map.spawn != NULL;
        actli_measure_room(room);
        if (!reader->ldtk && !loader->desc.single_room) {
            actli_list_door_maps(loader, set, level);
        }
    } else if (index != reader->start) {
        leave_out(loader, room);
    }
}

/// In a world, play starts in the first map that marks a spawn. If none does, one that could not be
/// read may have.
static void start_at_spawn(room_reader *reader) {
    const room_set *set = reader->set;
    const actl_error *fault = NULL;
    for (size_t i = set->rooms.count; i-- > 0;) {
        reader->start = set->rooms.items[i].marks_spawn ? i : reader->start;
        fault = set->rooms.items[i].fault ? set->rooms.items[i].fault : fault;
    }
    if (reader->start == NO_ROOM && fault) {
        reader->loader->error = *fault;
    } else if (reader->start == NO_ROOM) {
        reader->start = 0;
        actli_load_warn(reader->loader, reader->root->place,
                        "no map has a spawn, so the player starts in '%.100s'; to choose, add a "
                        "point of class 'spawn'",
                        set->rooms.items[0].name);
    }
}

/// The first room is built first, so that the others cannot use up a limit that it needs.
static void build_rooms(room_reader *reader) {
    map_loader *loader = reader->loader;
    room_set *set = reader->set;
    const size_t first = reader->start;
    if (first != NO_ROOM) {
        build_room(reader, first);
    }
    const bool needs_others = first == NO_ROOM || !loader->desc.single_room;
    for (size_t i = 0; needs_others && i < set->rooms.count && actli_load_ok(loader); i++) {
        if (i != first) {
            build_room(reader, i);
        }
    }
    if (first == NO_ROOM && actli_load_ok(loader)) {
        start_at_spawn(reader);
    }
    if (loader->desc.single_room && actli_load_ok(loader)) {
        set->rooms.items[0] = set->rooms.items[reader->start];
        set->rooms.items[0].level->room = reader->start = 0;
        set->rooms.count = 1;
    }
}

/// Every room lists the images and the files of all, so that a check of outputs guards them all.
static void join_rooms(room_reader *reader) {
    map_loader *loader = reader->loader;
    level_sources sources = {0};
    if (loader->base[0]) {
        ACTLI_APPEND(&loader->kept, &sources, loader->base);
    }
    for (size_t i = 0; i < loader->files.count; i++) {
        ACTLI_APPEND(&loader->kept, &sources, loader->files.items[i]->path);
    }
    for (size_t i = 0; i < reader->set->rooms.count && actli_load_ok(loader); i++) {
        actl_level *level = reader->set->rooms.items[i].level;
        if (!level) {
            continue;
        }
        level->sources = sources;
        level->images = reader->map.images.items;
        level->info.image_count = reader->map.images.count;
        if (!loader->desc.single_room) {
            actli_link_doors(loader, level);
            actli_build_border(loader, level);
        }
    }
}

static actl_level *load(map_loader *loader) {
    loader->kept.allocator = loader->desc.allocator;
    loader->scratch.allocator = loader->desc.allocator;
    const char *path = loader->desc.path ? loader->desc.path : "";
    loader->base = loader->start.file = actli_load_copy_text(loader, path);
    room_reader reader = {.loader = loader, .map.loader = loader, .start = NO_ROOM};
    reader.set = actli_arena_allocate(&loader->kept, 1, sizeof *reader.set);
    reader.root = actli_load_ok(loader) ? actli_open_map(loader) : NULL;
    if (reader.root && actli_load_ok(loader)) {
        list_rooms(&reader);
    }
    if (reader.root && actli_load_ok(loader)) {
        build_rooms(&reader);
    }
    if (reader.root && actli_load_ok(loader)) {
        actli_warn_of_unused_overrides(loader);
        join_rooms(&reader);
    }
    actl_level *level = NULL;
    if (reader.root && actli_load_ok(loader)) {
        reader.set->arena = loader->kept;
        atomic_init(&reader.set->owners, 1);
        level = reader.set->rooms.items[reader.start].level;
    } else {
        if (loader->error.code == ACTL_OK) {
            actli_fail_at(&loader->error, ACTL_ERROR_MEMORY, path, 0, 0, "out of memory");
        }
        actli_arena_release(&loader->kept);
    }
    actli_arena_release(&loader->scratch);
    return level;
}

actl_level *actl_level_load(const actl_level_desc *desc, actl_error *error) {
    map_loader loader = {0};
    actl_level *level = check_desc(&loader, desc) ? load(&loader) : NULL;
    if (!level && loader.desc.report) {
        loader.desc.report(&loader.error, loader.desc.user);
    }
    if (!level && error) {
        *error = loader.error;
    }
    return level;
}

void actli_level_retain(const actl_level *level) {
    if (level) {
        atomic_fetch_add(&level->set->owners, 1);
    }
}

void actli_level_release(const actl_level *level) {
    if (level && atomic_fetch_sub(&level->set->owners, 1) == 1) {
        actli_arena_release(&level->set->arena);
    }
}

void actl_level_destroy(actl_level *level) {
    actli_level_release(level);
}
