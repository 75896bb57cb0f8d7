// An LDtk project: its definitions, and its levels with their places in their worlds.
#include "formats/ldtk.h"
#include "rooms/rooms.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// Gives a level its place. `next` is where a linear layout puts it: those do not use `worldX` and
/// `worldY`, and their levels are separate unless the project lists them as neighbours.
static void place_level(map_loader *loader, room_entry *room, const char *layout, int64_t world,
                        map_point *next) {
    const map_node *node = room->node;
    const map_point size = {actli_node_number(loader, node, "pxWid", 0),
                            actli_node_number(loader, node, "pxHei", 0)};
    const bool horizontal = strcmp(layout, "LinearHorizontal") == 0;
    bool touches = false;
    if (horizontal || strcmp(layout, "LinearVertical") == 0) {
        room->origin = *next;
        *next = horizontal ? (map_point){next->x + size.x, 0} : (map_point){0, next->y + size.y};
        touches = actli_ldtk_items(loader, node, "__neighbours") != NULL;
    } else {
        room->origin = (map_point){actli_node_number(loader, node, "worldX", -1),
                                   actli_node_number(loader, node, "worldY", -1)};
        touches = room->origin.x != -1 || room->origin.y != -1;
    }
    const int64_t depth = actli_node_as_integer(loader, actli_node_value(node, "worldDepth"),
                                                INT32_MIN, INT32_MAX, 0);
    room->plane = touches ? depth * (ACTL_MAX_ROOMS + 1) + world : NO_PLANE;
    room->min = room->origin;
    room->max = (map_point){room->origin.x + size.x, room->origin.y + size.y};
}

/// In a project of several worlds, a level's name has its world's before it.
static void list_levels(map_loader *loader, room_set *set, const map_node *world, bool several) {
    const char *world_name = actli_node_text(world, "identifier", "World");
    const char *layout = actli_node_text(world, "worldLayout", "");
    const int64_t first = (int64_t)set->rooms.count;
    map_point next = {0, 0};
    for (const map_node *node = actli_ldtk_items(loader, world, "levels");
         node && actli_load_reserve(loader, LIMIT_ROOMS, 1, node->place); node = node->next) {
        const char *name = actli_node_text(node, "identifier", "");
        char full_name[512];
        snprintf(full_name, sizeof full_name, "%s/%s", world_name, name);
        const char *alias = several ? name : full_name;
        room_entry room = {.name = actli_load_copy_text(loader, several ? full_name : name),
                           .alias = actli_load_copy_text(loader, alias),
                           .node = node};
        place_level(loader, &room, layout, first, &next);
        ACTLI_APPEND(&loader->kept, &set->rooms, room);
    }
}

/// The level's node that has its layers, which may be in a file of its own.
static const map_node *open_level(map_loader *loader, const room_entry *level) {
    const map_node *external = actli_node_value(level->node, "externalRelPath");
    const map_node *node = level->node;
    if (external && !actli_node_child(node, "layerInstances")) {
        const map_file *file = actli_open_reference(loader, external, "level");
        node = file ? file->root : NULL;
    }
    return actli_node_require(loader, node, "layerInstances") ? node : NULL;
}

static bool has_spawn(map_loader *loader, const map_node *level) {
    for (const map_node *layer = actli_ldtk_items(loader, level, "layerInstances"); layer;
         layer = layer->next) {
        for (const map_node *entity = actli_ldtk_items(loader, layer, "entityInstances"); entity;
             entity = entity->next) {
            if (actli_spawn_rank(actli_word_meanings(actli_node_text(entity, "__identifier", ""))) >
                0) {
                return true;
            }
        }
    }
    return false;
}

size_t actli_choose_ldtk_room(map_loader *loader, const room_set *set) {
    const map_node *last = NULL;
    actl_error unread = {0};
    for (size_t i = 0; i < set->rooms.count && actli_load_ok(loader); i++) {
        const map_node *node = open_level(loader, &set->rooms.items[i]);
        if (node != last && has_spawn(loader, node)) {
            return i;
        }
        last = node;
        // A missing level matters here only if no other has the spawn.
        if (loader->error.code == ACTL_ERROR_FILE) {
            unread = unread.code == ACTL_OK ? loader->error : unread;
            loader->error = (actl_error){0};
        }
    }
    loader->error = actli_load_ok(loader) ? unread : loader->error;
    return 0;
}

static void read_tags(map_loader *loader, map_tileset *tiles, const map_node *tag) {
    property_list list = {0};
    actli_add_property(loader, &list, actli_node_text(tag, "enumValueId", ""), "true", tag->place);
    const actl_level_properties *properties = actli_finish_properties(loader, &list);
    for (const map_node *id = actli_ldtk_items(loader, tag, "tileIds"); id; id = id->next) {
        map_tile *tile = actli_add_tile(
            loader, tiles, (uint32_t)actli_node_as_integer(loader, id, 0, GID_MASK, 0), id->place);
        if (!tile) {
            return;
        }
        tile->properties = properties;
    }
}

/// A tile's custom data is its property `data`.
static void read_custom_data(map_loader *loader, map_tileset *tiles, const map_node *node) {
    const int64_t id =
        actli_node_as_integer(loader, actli_node_child(node, "tileId"), 0, GID_MASK, 0);
    map_tile *tile = actli_add_tile(loader, tiles, (uint32_t)id, node->place);
    if (tile) {
        property_list list = {0};
        actli_add_property(loader, &list, "data", actli_node_text(node, "data", ""), node->place);
        tile->properties = actli_finish_properties(loader, &list);
    }
}

static void read_tileset(ldtk_reader *reader, const map_node *node) {
    map_loader *loader = reader->loader;
    ldtk_tileset *set = actli_load_reserve(loader, LIMIT_TILESETS, 1, node->place)
                            ? ACTLI_PUSH(&loader->scratch, &reader->tilesets)
                            : NULL;
    if (!set) {
        return;
    }
    set->uid = actli_node_number(loader, node, "uid", -1);
    set->tiles.sheet.image = actli_add_image(reader->map, actli_node_value(node, "relPath"), 0);
    set->tiles.tile_width = actli_node_count(loader, node, "tileGridSize", 0);
    set->tiles.tile_height = set->tiles.tile_width;
    for (const map_node *tag = actli_ldtk_items(loader, node, "enumTags"); tag; tag = tag->next) {
        read_tags(loader, &set->tiles, tag);
    }
    for (const map_node *data = actli_ldtk_items(loader, node, "customData"); data;
         data = data->next) {
        read_custom_data(loader, &set->tiles, data);
    }
    actli_finish_tileset(loader, &set->tiles, node->place);
}

/// A value's group, such as "Ladders", is its property `kind`.
static const actl_level_properties *group_of(map_loader *loader, const map_node *groups,
                                             const map_node *value) {
    enum { MAX_GROUPS = 100 };
    const char *uid = actli_node_text(value, "groupUid", "0");
    property_list list = {0};
    for (int i = 0; groups && i < MAX_GROUPS && list.count == 0; groups = groups->next, i++) {
        if (strcmp(actli_node_text(groups, "uid", ""), uid) == 0) {
            actli_add_property(loader, &list, "kind", actli_node_text(groups, "identifier", ""),
                               value->place);
        }
    }
    return actli_finish_properties(loader, &list);
}

static void read_definition(ldtk_reader *reader, const map_node *node) {
    map_loader *loader = reader->loader;
    ldtk_definition *definition = actli_load_reserve(loader, LIMIT_LAYERS, 1, node->place)
                                      ? ACTLI_PUSH(&loader->scratch, &reader->definitions)
                                      : NULL;
    if (!definition) {
        return;
    }
    definition->uid = actli_node_number(loader, node, "uid", -1);
    definition->parallax.x = actli_node_number(loader, node, "parallaxFactorX", 0);
    definition->parallax.y = actli_node_number(loader, node, "parallaxFactorY", 0);
    definition->parallax_scales = actli_node_flag(loader, node, "parallaxScaling", true);
    definition->tile_pivot.x = actli_node_number(loader, node, "tilePivotX", 0);
    definition->tile_pivot.y = actli_node_number(loader, node, "tilePivotY", 0);
    const map_node *groups = actli_ldtk_items(loader, node, "intGridValuesGroups");
    int32_t position = 1; // Old projects number their values by position.
    for (const map_node *value = actli_ldtk_items(loader, node, "intGridValues"); value;
         value = value->next, position++) {
        const int32_t number = actli_node_count(loader, value, "value", position);
        map_tile *tile = actli_add_tile(loader, &definition->values, (uint32_t)number, node->place);
        if (!tile) {
            return;
        }
        tile->class_name = actli_load_copy_text(loader, actli_node_text(value, "identifier", ""));
        tile->properties = group_of(loader, groups, value);
    }
    actli_finish_tileset(loader, &definition->values, node->place);
}

static void read_entity_definition(ldtk_reader *reader, const map_node *node) {
    map_loader *loader = reader->loader;
    ldtk_entity *entity = actli_load_reserve(loader, LIMIT_TILESETS, 1, node->place)
                              ? ACTLI_PUSH(&loader->scratch, &reader->entities)
                              : NULL;
    if (entity) {
        entity->uid = actli_node_number(loader, node, "uid", -1);
        entity->pivot.x = actli_node_number(loader, node, "pivotX", 0);
        entity->pivot.y = actli_node_number(loader, node, "pivotY", 0);
        entity->size.x = actli_node_number(loader, node, "width", 0);
        entity->size.y = actli_node_number(loader, node, "height", 0);
        entity->tile_mode = actli_node_text(node, "tileRenderMode", "FitInside");
        entity->tile_opacity =
            (float)fmax(0, fmin(actli_node_number(loader, node, "tileOpacity", 1), 1));
        // The borders go clockwise from the top.
        const map_point top_right = actli_ldtk_pair(loader, node, "nineSliceBorders", 0);
        const map_point bottom_left = actli_ldtk_pair(loader, node, "nineSliceBorders", 2);
        entity->near_border = (map_point){bottom_left.y, top_right.x};
        entity->far_border = (map_point){top_right.y, bottom_left.x};
    }
}

/// Layers may have different grids. A metre is a cell of the one most likely to be the ground.
static int32_t metre_in_pixels(map_loader *loader, const map_node *root, const map_node *layers) {
    const map_node *best = NULL;
    int best_rank = 0;
    for (const map_node *layer = layers; layer; layer = layer->next) {
        const char *type = actli_node_text(layer, "__type", "");
        const word_set words = actli_word_meanings(actli_node_text(layer, "__identifier", ""));
        const int rank = 4 * (strcmp(type, "IntGrid") == 0) + (strcmp(type, "Entities") != 0) +
                         2 * ((words & WORDS_SOLID) && !(words & WORD_SCENERY));
        if (rank > best_rank) {
            best = layer;
            best_rank = rank;
        }
    }
    if (!best && actli_node_child(root, "defaultGridSize")) {
        return actli_node_size(loader, root, "defaultGridSize");
    }
    return actli_node_size(loader, best ? best : layers, "__gridSize");
}

static void read_background(ldtk_reader *reader, const map_node *level, const map_node *listed) {
    map_loader *loader = reader->loader;
    const map_node *position = actli_node_child(level, "__bgPos");
    // The path is from the project's folder, so it is taken from the project's own file.
    const map_node *path = actli_node_value(listed, "bgRelPath");
    map_layer *layer =
        position && path ? actli_add_layer(reader->map, LAYER_IMAGE, "", level->place) : NULL;
    if (!layer) {
        return;
    }
    const map_point crop = actli_ldtk_pair(loader, position, "cropRect", 2);
    const map_point scale = actli_ldtk_pair(loader, position, "scale", 0);
    map_sprite area = {
        .picture = actli_ldtk_picture(actli_add_image(reader->map, path, 0),
                                      actli_ldtk_pair(loader, position, "cropRect", 0), crop),
        .opacity = 1,
        .size = reader->map->size};
    if (strcmp(actli_node_text(level, "bgPos", ""), "Repeat") == 0) {
        actli_ldtk_repeat(loader, layer, area,
                          (map_point){actli_node_number(loader, level, "bgPivotX", 0.5),
                                      actli_node_number(loader, level, "bgPivotY", 0.5)});
        return;
    }
    area.corner = actli_ldtk_pair(loader, position, "topLeftPx", 0);
    area.size = (map_point){crop.x * scale.x, crop.y * scale.y};
    ACTLI_APPEND(&loader->scratch, &layer->sprites, area);
}

void actli_read_ldtk_room(ldtk_reader *reader, const room_entry *room) {
    map_loader *loader = reader->loader;
    map_model *map = reader->map;
    const map_node *node = open_level(loader, room);
    const map_node *root = reader->root;
    const map_node *layers = actli_ldtk_items(loader, node, "layerInstances");
    map->is_ldtk = true;
    map->name = actli_load_copy_text(loader, actli_node_text(room->node, "identifier", ""));
    map->editor_id = actli_load_copy_text(loader, actli_node_text(node, "iid", ""));
    map->project_id = actli_load_copy_text(loader, actli_node_text(root, "iid", ""));
    map->size.x = actli_node_size(loader, node, "pxWid");
    map->size.y = actli_node_size(loader, node, "pxHei");
    map->tile_size.x = metre_in_pixels(loader, root, layers);
    map->tile_size.y = map->tile_size.x;
    map->parallax_origin = (map_point){map->size.x / 2, map->size.y / 2};
    map->background = actli_node_colour(node, "__bgColor", 0);
    map->properties = actli_ldtk_fields(reader, node, NULL);
    for (const map_node *layer = layers; layer && actli_load_ok(loader); layer = layer->next) {
        if (strcmp(actli_node_text(layer, "__type", ""), "Entities") != 0) {
            const uint64_t width = (uint64_t)actli_node_size(loader, layer, "__cWid");
            const uint64_t height = (uint64_t)actli_node_size(loader, layer, "__cHei");
            actli_load_reserve(loader, LIMIT_CELLS, width * height, layer->place);
        }
    }
    for (const map_node *layer = layers; layer && actli_load_ok(loader); layer = layer->next) {
        actli_ldtk_layer(reader, layer);
    }
    read_background(reader, node, room->node);
}

ldtk_reader *actli_list_ldtk_rooms(map_model *map, const map_node *root, room_set *set) {
    map_loader *loader = map->loader;
    if (actli_node_child(root, "layerInstances")) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, root->place,
                        "this is one level of an LDtk project, without its definitions; open the "
                        ".ldtk file, and choose the level '%.80s'",
                        actli_node_text(root, "identifier", ""));
        return NULL;
    }
    ldtk_reader reader = {.loader = loader, .map = map, .root = root};
    const map_node *definitions = actli_node_child(root, "defs");
    for (const map_node *node = actli_ldtk_items(loader, definitions, "tilesets"); node;
         node = node->next) {
        read_tileset(&reader, node);
    }
    for (const map_node *node = actli_ldtk_items(loader, definitions, "layers"); node;
         node = node->next) {
        read_definition(&reader, node);
    }
    for (const map_node *node = actli_ldtk_items(loader, definitions, "entities"); node;
         node = node->next) {
        read_entity_definition(&reader, node);
    }
    const map_node *worlds = actli_ldtk_items(loader, root, "worlds");
    const bool several = worlds && worlds->next;
    list_levels(loader, set, root, several);
    for (const map_node *world = worlds; world; world = world->next) {
        list_levels(loader, set, world, several);
    }
    if (set->rooms.count == 0) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, loader->start, "the project has no level");
    }
    return actli_arena_copy(&loader->scratch, &reader, 1, sizeof reader);
}
