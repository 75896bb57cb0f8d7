// An LDtk project: its definitions, and which of its levels to read.
#include "formats/ldtk.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct ldtk_level {
    const map_node *node;
    const char *name;
    const char *full_name; ///< WORLD/NAME.
} ldtk_level;

typedef ACTLI_ARRAY(ldtk_level) level_list;

static void add_levels(map_loader *loader, level_list *levels, const map_node *world) {
    const char *world_name = actli_node_text(world, "identifier", "World");
    for (const map_node *node = actli_ldtk_items(loader, world, "levels");
         node && actli_load_reserve(loader, LIMIT_OBJECTS, 1, node->place); node = node->next) {
        const char *name = actli_node_text(node, "identifier", "");
        char full_name[512];
        snprintf(full_name, sizeof full_name, "%s/%s", world_name, name);
        ACTLI_APPEND(&loader->scratch, levels,
                     (ldtk_level){node, actli_load_copy_text(loader, name),
                                  actli_load_copy_text(loader, full_name)});
    }
}

static level_list list_levels(map_model *map, const map_node *root) {
    map_loader *loader = map->loader;
    level_list levels = {0};
    size_t worlds = 0;
    add_levels(loader, &levels, root);
    for (const map_node *world = actli_ldtk_items(loader, root, "worlds"); world;
         world = world->next, worlds++) {
        add_levels(loader, &levels, world);
    }
    for (size_t i = 0; i < levels.count; i++) {
        ACTLI_APPEND(&loader->kept, &map->level_names,
                     worlds > 1 ? levels.items[i].full_name : levels.items[i].name);
    }
    return levels;
}

/// The level's node that has its layers, which may be in a file of its own.
static const map_node *open_level(map_loader *loader, const ldtk_level *level) {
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

static const ldtk_level *find_level(map_loader *loader, const level_list *levels,
                                    const char *name) {
    actli_suggestion suggestion = {.word = name, .length = strlen(name)};
    const ldtk_level *alike = NULL;
    for (size_t i = 0; i < levels->count; i++) {
        const ldtk_level *level = &levels->items[i];
        if (strcmp(level->name, name) == 0 || strcmp(level->full_name, name) == 0) {
            return level;
        }
        if (!alike &&
            (actli_same_name(level->name, name) || actli_same_name(level->full_name, name))) {
            alike = level;
        }
        actli_suggest(&suggestion, level->name);
    }
    if (!alike) {
        char names[300] = "";
        for (size_t i = 0, used = 0; i < levels->count && used < sizeof names; i++) {
            used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                                     levels->items[i].name);
        }
        actli_load_fail(loader, ACTL_ERROR_NOT_FOUND, loader->start,
                        "there is no level '%.80s' among %s%s", name, names,
                        actli_suggestion_text(&suggestion));
    }
    return alike;
}

static const ldtk_level *choose_level(map_loader *loader, const level_list *levels) {
    if (levels->count == 0) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, loader->start, "the project has no level");
        return NULL;
    }
    if (loader->desc.level_name && loader->desc.level_name[0]) {
        return find_level(loader, levels, loader->desc.level_name);
    }
    const map_node *last = NULL;
    for (size_t i = 0; i < levels->count && actli_load_ok(loader); i++) {
        const map_node *node = open_level(loader, &levels->items[i]);
        if (node != last && has_spawn(loader, node)) {
            return &levels->items[i];
        }
        last = node;
    }
    return &levels->items[0];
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

static void read_level(ldtk_reader *reader, const map_node *root, const ldtk_level *level) {
    map_loader *loader = reader->loader;
    map_model *map = reader->map;
    const map_node *node = open_level(loader, level);
    const map_node *layers = actli_ldtk_items(loader, node, "layerInstances");
    map->name = level->name;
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
    read_background(reader, node, level->node);
}

void actli_read_ldtk(map_model *map, const map_node *root) {
    map_loader *loader = map->loader;
    if (actli_node_child(root, "layerInstances")) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, root->place,
                        "this is one level of an LDtk project, without its definitions; open the "
                        ".ldtk file, and choose the level '%.80s'",
                        actli_node_text(root, "identifier", ""));
        return;
    }
    ldtk_reader reader = {.loader = loader, .map = map};
    const map_node *definitions = actli_node_child(root, "defs");
    map->is_ldtk = true;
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
    const level_list levels = list_levels(map, root);
    const ldtk_level *level = choose_level(loader, &levels);
    if (level) {
        read_level(&reader, root, level);
    }
}
