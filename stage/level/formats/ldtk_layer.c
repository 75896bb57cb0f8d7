// The layers of an LDtk level: IntGrids, tiles and entities with their fields.
#include "level/formats/ldtk.h"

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

map_picture actli_ldtk_picture(int32_t image, map_point corner, map_point size) {
    if (fmin(fmin(corner.x, corner.y), fmin(size.x, size.y)) < 0 ||
        fmax(fmax(corner.x, corner.y), fmax(size.x, size.y)) > INT32_MAX) {
        return (map_picture){.image = -1};
    }
    return (map_picture){image, (int32_t)corner.x, (int32_t)corner.y, (int32_t)size.x,
                         (int32_t)size.y};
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

/// Only old projects leave an entity's pivot or size to its definition. NULL for the others.
static const ldtk_entity *find_entity(const ldtk_reader *reader, const map_node *entity) {
    if (actli_node_child(entity, "__pivot") && actli_node_child(entity, "width")) {
        return NULL;
    }
    const double uid = actli_node_number(reader->loader, entity, "defUid", NAN);
    for (size_t i = 0; i < reader->entities.count; i++) {
        if (reader->entities.items[i].uid == uid) {
            return &reader->entities.items[i];
        }
    }
    return NULL;
}

static map_point read_xy(map_loader *loader, const map_node *node, const char *x, const char *y,
                         map_point fallback) {
    fallback.x = actli_node_number(loader, node, x, fallback.x);
    fallback.y = actli_node_number(loader, node, y, fallback.y);
    return fallback;
}

static void read_entity(ldtk_reader *reader, map_layer *layer, const map_node *node) {
    map_loader *loader = reader->loader;
    const bool fine = actli_node_require(loader, node, "px") &&
                      actli_load_spend(loader, LIMIT_OBJECTS, 1, node->place);
    map_part *part = fine ? ACTLI_PUSH(&loader->scratch, &layer->parts) : NULL;
    if (!part) {
        return;
    }
    const map_point position = actli_ldtk_pair(loader, node, "px", 0);
    const ldtk_entity *kind = find_entity(reader, node);
    const map_point pivot = actli_node_child(node, "__pivot") || !kind
                                ? actli_ldtk_pair(loader, node, "__pivot", 0)
                                : kind->pivot;
    const map_point size =
        read_xy(loader, node, "width", "height", kind ? kind->size : layer->cell_size);
    const map_node *tile = actli_node_child(node, "__tile");
    const map_point corner = read_xy(loader, tile, "x", "y", (map_point){0, 0});
    part->class_name = actli_load_keep(loader, actli_node_text(node, "__identifier", ""));
    part->properties = actli_ldtk_fields(reader, node, layer);
    part->name = actl_level_text(part->properties, "name", "");
    part->editor_id = actli_load_keep(loader, actli_node_text(node, "iid", ""));
    part->place = node->place;
    part->count = 1;
    part->visible = true;
    part->opacity = 1;
    part->figure.size = size;
    part->figure.origin = (map_point){position.x - pivot.x * size.x, position.y - pivot.y * size.y};
    part->picture = actli_ldtk_picture(find_tileset(reader, tile, "tilesetUid")->sheet.image,
                                       corner, read_xy(loader, tile, "w", "h", (map_point){0, 0}));
    layer->count++;
}

/// Tiles may be stacked, and sit between cells, so they are drawn as stamps. If `grid` is given,
/// each cell also takes the GID of its top tile, as the layer may be the ground.
static void read_tiles(map_loader *loader, map_layer *layer, const map_tileset *set,
                       const map_node *first, map_grid *grid) {
    const map_point size =
        set->tile_width > 0 ? (map_point){set->tile_width, set->tile_height} : layer->cell_size;
    for (const map_node *node = first; node && actli_node_require(loader, node, "px");
         node = node->next) {
        map_stamp *stamp = ACTLI_PUSH(&loader->scratch, &layer->stamps);
        if (!stamp) {
            return;
        }
        const int32_t flips = actli_node_count(loader, node, "f", 0);
        stamp->picture =
            actli_ldtk_picture(set->sheet.image, actli_ldtk_pair(loader, node, "src", 0), size);
        stamp->flips = (flips & 1 ? GID_FLIP_X : 0) | (flips & 2 ? GID_FLIP_Y : 0);
        stamp->opacity = (float)actli_node_number(loader, node, "a", 1);
        stamp->corner = actli_ldtk_pair(loader, node, "px", 0);
        stamp->size = size;
        const double column = floor(stamp->corner.x / layer->cell_size.x);
        const double row = floor(stamp->corner.y / layer->cell_size.y);
        if (grid && column >= 0 && column < grid->width && row >= 0 && row < grid->height) {
            const int64_t id =
                actli_node_as_integer(loader, actli_node_child(node, "t"), 0, GID_MASK - 1, 0);
            grid->cells[(size_t)row * (size_t)grid->width + (size_t)column] = (uint32_t)id + 1;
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
    map_grid *grid = actli_add_grid(loader, layer, area);
    if (!grid) {
        return;
    }
    map_tileset_use use = {1, find_tileset(reader, node, "__tilesetDefUid")};
    const char *tiles = layer->kind == LAYER_TILE ? "gridTiles" : "autoLayerTiles";
    read_tiles(loader, layer, use.tileset, actli_ldtk_items(loader, node, tiles),
               layer->kind == LAYER_INTGRID ? NULL : grid);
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
    layer->parallax = (map_point){1 - definition->parallax_x, 1 - definition->parallax_y};
    layer->visible = actli_node_flag(loader, node, "visible", true);
    layer->tint =
        actli_blend_tint(TINT_NONE, TINT_NONE, actli_node_number(loader, node, "__opacity", 1));
    if (layer->kind != LAYER_ENTITY) {
        read_cells(reader, layer, node, definition);
        return;
    }
    for (const map_node *entity = actli_ldtk_items(loader, node, "entityInstances");
         entity && actli_load_ok(loader); entity = entity->next) {
        read_entity(reader, layer, entity);
    }
}
