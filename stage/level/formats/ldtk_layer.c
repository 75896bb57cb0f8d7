// The layers of an LDtk level: IntGrids, tiles and entities with their fields.
#include "formats/ldtk.h"

#include <math.h>
#include <string.h>

map_point actli_ldtk_pair(map_loader *loader, const map_node *node, const char *name, int first) {
    const map_node *item = actli_ldtk_items(loader, node, name);
    for (; item && first > 0; first--) {
        item = item->next;
    }
    const double x = actli_node_as_number(loader, item, 0);
    return (map_point){x, actli_node_as_number(loader, item ? item->next : NULL, 0)};
}

typedef struct field_reader {
    map_loader *loader;
    const map_model *map;
    map_point offset, cell_size;
    property_list list;
} field_reader;

/// A point is the middle of the bottom of its cell: where feet would go.
static void add_point(field_reader *fields, const char *name, const map_node *value) {
    map_loader *loader = fields->loader;
    const double column = actli_node_number(loader, value, "cx", 0) + 0.5;
    const double row = actli_node_number(loader, value, "cy", 0) + 1;
    const actl_vec2 point =
        actli_to_metres(fields->map, (map_point){fields->offset.x + column * fields->cell_size.x,
                                                 fields->offset.y + row * fields->cell_size.y});
    char text[ACTLI_NUMBER_SIZE];
    actli_add_property(loader, &fields->list, actli_member_name(loader, name, "x", 0, value->place),
                       actli_format_float(point.x, text), value->place);
    actli_add_property(loader, &fields->list, actli_member_name(loader, name, "y", 0, value->place),
                       actli_format_float(point.y, text), value->place);
}

static void add_field(field_reader *fields, const char *name, const map_node *value) {
    map_loader *loader = fields->loader;
    if (value->kind == NODE_VALUE) {
        actli_add_property(loader, &fields->list, name, value->text, value->place);
    } else if (actli_node_child(value, "cx")) {
        add_point(fields, name, value);
    } else {
        size_t index = 0;
        for (const map_node *item = value->first; item && actli_load_ok(loader);
             item = item->next) {
            add_field(fields, actli_member_name(loader, name, item->name, index++, item->place),
                      item);
        }
    }
}

const actl_level_properties *actli_ldtk_fields(ldtk_reader *reader, const map_node *owner,
                                               const map_layer *layer) {
    map_loader *loader = reader->loader;
    field_reader fields = {.loader = loader, .map = reader->map};
    fields.offset = layer ? layer->offset : (map_point){0, 0};
    fields.cell_size = layer ? layer->cell_size : reader->map->tile_size;
    const map_node *iid = actli_node_value(owner, "iid");
    if (iid) {
        add_field(&fields, "iid", iid);
    }
    for (const map_node *tag = actli_ldtk_items(loader, owner, "__tags"); tag; tag = tag->next) {
        actli_add_property(loader, &fields.list, tag->text, "true", tag->place);
    }
    for (const map_node *field = actli_ldtk_items(loader, owner, "fieldInstances"); field;
         field = field->next) {
        const map_node *value = actli_node_child(field, "__value");
        if (value) {
            add_field(&fields, actli_node_text(field, "__identifier", ""), value);
        }
    }
    return actli_finish_properties(loader, &fields.list);
}

static const map_tileset *find_tileset(const ldtk_reader *reader, const map_node *node,
                                       const char *name) {
    static const map_tileset none = {.sheet.image = -1};
    const double uid = actli_node_number(reader->loader, node, name, NAN);
    for (size_t i = 0; i < reader->tilesets.count; i++) {
        if (reader->tilesets.items[i].uid == uid) {
            return &reader->tilesets.items[i].tiles;
        }
    }
    return &none;
}

static const ldtk_definition *find_definition(const ldtk_reader *reader, const map_node *layer) {
    static const ldtk_definition none = {0};
    const double uid = actli_node_number(reader->loader, layer, "layerDefUid", NAN);
    for (size_t i = 0; i < reader->definitions.count; i++) {
        if (reader->definitions.items[i].uid == uid) {
            return &reader->definitions.items[i];
        }
    }
    return &none;
}

/// An entity's definition, with the pivot and the size that the entity itself may give.
static ldtk_entity describe_entity(const ldtk_reader *reader, const map_layer *layer,
                                   const map_node *node) {
    map_loader *loader = reader->loader;
    const double uid = actli_node_number(loader, node, "defUid", NAN);
    ldtk_entity kind = {.size = layer->cell_size, .tile_mode = "", .tile_opacity = 1};
    for (size_t i = 0; i < reader->entities.count && !isnan(uid); i++) {
        if (reader->entities.items[i].uid == uid) {
            kind = reader->entities.items[i];
            break;
        }
    }
    if (actli_node_child(node, "__pivot")) {
        kind.pivot = actli_ldtk_pair(loader, node, "__pivot", 0);
    }
    kind.size.x = actli_node_number(loader, node, "width", kind.size.x);
    kind.size.y = actli_node_number(loader, node, "height", kind.size.y);
    return kind;
}

static map_point read_xy(map_loader *loader, const map_node *node, const char *x, const char *y,
                         map_point fallback) {
    fallback.x = actli_node_number(loader, node, x, fallback.x);
    fallback.y = actli_node_number(loader, node, y, fallback.y);
    return fallback;
}

static map_picture read_entity_tile(const ldtk_reader *reader, const map_node *tile) {
    map_loader *loader = reader->loader;
    // Before LDtk 1.0 the rectangle is an array.
    return actli_ldtk_picture(
        find_tileset(reader, tile, "tilesetUid")->sheet.image,
        read_xy(loader, tile, "x", "y", actli_ldtk_pair(loader, tile, "srcRect", 0)),
        read_xy(loader, tile, "w", "h", actli_ldtk_pair(loader, tile, "srcRect", 2)));
}

static void read_entity(ldtk_reader *reader, map_layer *layer, const map_node *node) {
    map_loader *loader = reader->loader;
    const bool fine = actli_node_require(loader, node, "px") &&
                      actli_load_reserve(loader, LIMIT_OBJECTS, 1, node->place);
    map_part *part = fine ? ACTLI_PUSH(&loader->scratch, &layer->parts) : NULL;
    if (!part) {
        return;
    }
    const map_point position = actli_ldtk_pair(loader, node, "px", 0);
    const ldtk_entity kind = describe_entity(reader, layer, node);
    part->class_name = actli_load_copy_text(loader, actli_node_text(node, "__identifier", ""));
    part->properties = actli_ldtk_fields(reader, node, layer);
    part->name = actl_level_text(part->properties, "name", "");
    part->editor_id = actli_load_copy_text(loader, actli_node_text(node, "iid", ""));
    part->place = node->place;
    part->count = 1;
    part->visible = true;
    part->picture.image = -1;
    part->figure.size = kind.size;
    part->figure.origin = (map_point){position.x - kind.pivot.x * kind.size.x,
                                      position.y - kind.pivot.y * kind.size.y};
    layer->count++;
    actli_ldtk_draw_entity(loader, layer, &kind,
                           read_entity_tile(reader, actli_node_child(node, "__tile")));
}

/// Puts a tile on top of those in its cell. In a stack that is too deep it replaces the top one.
static void stack_tile(map_loader *loader, map_layer *layer, map_point corner, uint32_t gid) {
    enum { MAX_STACK = 16 };
    const map_grid area = layer->grids.items[0];
    const double column = floor(corner.x / layer->cell_size.x);
    const double row = floor(corner.y / layer->cell_size.y);
    if (!(column >= 0 && column < area.width && row >= 0 && row < area.height)) {
        return;
    }
    const size_t cell = (size_t)row * (size_t)area.width + (size_t)column;
    const uint64_t cell_count = (uint64_t)area.width * (uint64_t)area.height;
    size_t depth = 0;
    while (depth < layer->grids.count && layer->grids.items[depth].cells[cell]) {
        depth++;
    }
    if (depth == layer->grids.count && depth < MAX_STACK &&
        actli_load_reserve(loader, LIMIT_CELLS, cell_count, layer->place)) {
        layer->stacked = actli_add_grid(loader, layer, area) != NULL;
    }
    layer->grids.items[depth < layer->grids.count ? depth : depth - 1].cells[cell] = gid;
}

/// How far a tile's picture is from its cell's corner, along one axis.
static double pivot_shift(const map_layer *layer, double pivot, double size, bool flipped) {
    const double spare = layer->cell_size.x - size;
    if (layer->kind == LAYER_TILE) {
        return (flipped ? 1 - pivot : pivot) * spare;
    }
    // The editor puts the corner of a rule's tile on the pivot.
    return pivot * layer->cell_size.x + (flipped ? spare : 0);
}

/// Tiles may be stacked, and sit between cells, so they are drawn as sprites. Except in an IntGrid,
/// the cells also take their GIDs, as the layer may be the ground.
static void read_tiles(map_loader *loader, map_layer *layer, const map_tileset *set,
                       const map_node *first, map_point pivot) {
    static const uint32_t gid_flips[] = {0, GID_FLIP_X, GID_FLIP_Y, GID_FLIP_X | GID_FLIP_Y};
    const map_point size =
        set->tile_width > 0 ? (map_point){set->tile_width, set->tile_height} : layer->cell_size;
    for (const map_node *node = first; node && actli_node_require(loader, node, "px");
         node = node->next) {
        map_sprite *sprite = ACTLI_PUSH(&loader->scratch, &layer->sprites);
        if (!sprite) {
            return;
        }
        const int32_t flips = actli_node_count(loader, node, "f", 0);
        const map_point cell = actli_ldtk_pair(loader, node, "px", 0);
        sprite->picture =
            actli_ldtk_picture(set->sheet.image, actli_ldtk_pair(loader, node, "src", 0), size);
        sprite->flips = gid_flips[flips & 3];
        sprite->opacity = (float)fmax(0, fmin(actli_node_number(loader, node, "a", 1), 1));
        sprite->corner = (map_point){cell.x + pivot_shift(layer, pivot.x, size.x, flips & 1),
                                     cell.y + pivot_shift(layer, pivot.y, size.y, flips & 2)};
        sprite->size = size;
        if (layer->kind != LAYER_INTGRID) {
            const int64_t id =
                actli_node_as_integer(loader, actli_node_child(node, "t"), 0, GID_MASK - 1, 0);
            stack_tile(loader, layer, cell, ((uint32_t)id + 1) | sprite->flips);
        }
    }
}

static void read_values(map_loader *loader, const map_node *node, const map_grid *grid) {
    const size_t count = (size_t)grid->width * (size_t)grid->height;
    if (actli_node_child(node, "intGridCsv") || !actli_node_child(node, "intGrid")) {
        const map_node *values = actli_node_require(loader, node, "intGridCsv");
        if (values) {
            actli_decode_cells(loader, values, "", "", grid->cells, count);
        }
        return;
    }
    // Before LDtk 0.8 only the occupied cells are listed, and values count from 0.
    for (const map_node *cell = actli_ldtk_items(loader, node, "intGrid"); cell;
         cell = cell->next) {
        const int64_t index = actli_node_as_integer(
            loader, actli_node_require(loader, cell, "coordId"), 0, (int64_t)count - 1, 0);
        grid->cells[index] = (uint32_t)actli_node_count(loader, cell, "v", 0) + 1;
    }
}

static void read_cells(ldtk_reader *reader, map_layer *layer, const map_node *node,
                       const ldtk_definition *definition) {
    map_loader *loader = reader->loader;
    const map_grid area = {.width = actli_node_size(loader, node, "__cWid"),
                           .height = actli_node_size(loader, node, "__cHei")};
    const map_grid *grid = actli_add_grid(loader, layer, area);
    if (!grid) {
        return;
    }
    map_tileset_use use = {1, find_tileset(reader, node, "__tilesetDefUid")};
    const char *tiles = layer->kind == LAYER_TILE ? "gridTiles" : "autoLayerTiles";
    read_tiles(loader, layer, use.tileset, actli_ldtk_items(loader, node, tiles),
               definition->tile_pivot);
    if (layer->kind == LAYER_INTGRID) {
        read_values(loader, node, grid);
        use = (map_tileset_use){0, &definition->values};
    }
    actli_index_cells(loader, layer, (map_tilesets){&use, 1});
}

static map_layer *add_layer(ldtk_reader *reader, const map_node *node) {
    static const char *const types[] = {[LAYER_TILE] = "Tiles",
                                        [LAYER_INTGRID] = "IntGrid",
                                        [LAYER_ENTITY] = "Entities",
                                        [LAYER_AUTO] = "AutoLayer"};
    const char *type = actli_node_text(node, "__type", "");
    for (size_t kind = 0; kind < ACTLI_COUNT(types); kind++) {
        if (types[kind] && strcmp(type, types[kind]) == 0) {
            return actli_add_layer(reader->map, (layer_kind)kind,
                                   actli_node_text(node, "__identifier", ""), node->place);
        }
    }
    actli_load_fail(reader->loader, ACTL_ERROR_FORMAT, node->place,
                    "a layer's __type must be IntGrid, Entities, Tiles or AutoLayer, not '%.60s'",
                    type);
    return NULL;
}

void actli_ldtk_layer(ldtk_reader *reader, const map_node *node) {
    map_loader *loader = reader->loader;
    const ldtk_definition *definition = find_definition(reader, node);
    map_layer *layer = add_layer(reader, node);
    if (!layer) {
        return;
    }
    layer->cell_size.x = actli_node_size(loader, node, "__gridSize");
    layer->cell_size.y = layer->cell_size.x;
    layer->offset =
        read_xy(loader, node, "__pxTotalOffsetX", "__pxTotalOffsetY", (map_point){0, 0});
    layer->parallax = (map_point){1 - definition->parallax.x, 1 - definition->parallax.y};
    layer->visible = actli_node_flag(loader, node, "visible", true);
    layer->tint =
        actli_blend_tint(TINT_NONE, TINT_NONE, actli_node_number(loader, node, "__opacity", 1));
    if (layer->kind == LAYER_ENTITY) {
        for (const map_node *entity = actli_ldtk_items(loader, node, "entityInstances");
             entity && actli_load_ok(loader); entity = entity->next) {
            read_entity(reader, layer, entity);
        }
    } else {
        read_cells(reader, layer, node, definition);
    }
    actli_ldtk_scale_layer(reader->map, layer, definition);
}
