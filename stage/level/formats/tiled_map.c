// A Tiled map and its layers.
#include "formats/tiled.h"

#include <string.h>

enum {
    MAX_CHUNK_POSITION = 1 << 28,
    /// Chunks are joined into one grid, so that tiles merge across them, unless it would be both
    /// larger than this and this many times their own cells.
    JOINED_CELLS = 1 << 16,
    JOINED_WASTE = 16,
};

/// Cells are decoded last, so a map that is past the limit is refused before any is allocated.
typedef struct pending_cells {
    size_t layer;
    const map_node *format; ///< Has the encoding and the compression.
    const map_node *data;   ///< Holds the cells; or if it is NULL,
    const map_node *chunks; ///< the first chunk does, if there is one.
    map_grid bounds;
    uint64_t cell_count;
} pending_cells;

typedef struct layer_reader {
    tiled_reader tiled;
    map_tilesets tilesets;
    int32_t width, height;
    bool infinite;
    ACTLI_ARRAY(pending_cells) pending;
} layer_reader;

static uint64_t area_of(map_grid grid) {
    return (uint64_t)grid.width * (uint64_t)grid.height;
}

static map_grid chunk_area(map_loader *loader, const map_node *chunk) {
    map_grid area = {0};
    area.x = (int32_t)actli_node_as_integer(loader, actli_node_require(loader, chunk, "x"),
                                            -MAX_CHUNK_POSITION, MAX_CHUNK_POSITION, 0);
    area.y = (int32_t)actli_node_as_integer(loader, actli_node_require(loader, chunk, "y"),
                                            -MAX_CHUNK_POSITION, MAX_CHUNK_POSITION, 0);
    area.width = actli_node_size(loader, chunk, "width");
    area.height = actli_node_size(loader, chunk, "height");
    return area;
}

static void widen(int32_t *start, int32_t *length, int32_t other_start, int32_t other_length) {
    const int32_t end = *start + *length;
    const int32_t other_end = other_start + other_length;
    *start = other_start < *start ? other_start : *start;
    *length = (other_end > end ? other_end : end) - *start;
}

static void measure_chunks(map_loader *loader, pending_cells *cells) {
    for (const map_node *chunk = cells->chunks; chunk; chunk = actli_node_next(chunk)) {
        const map_grid area = chunk_area(loader, chunk);
        if (!actli_load_reserve(loader, LIMIT_CELLS, area_of(area), chunk->place)) {
            return;
        }
        cells->bounds = cells->cell_count ? cells->bounds : area;
        cells->cell_count += area_of(area);
        widen(&cells->bounds.x, &cells->bounds.width, area.x, area.width);
        widen(&cells->bounds.y, &cells->bounds.height, area.y, area.height);
    }
}

static void plan_cells(layer_reader *reader, const map_node *node) {
    map_loader *loader = reader->tiled.loader;
    const map_node *data = actli_node_child(node, "data");
    pending_cells *cells = ACTLI_PUSH(&loader->scratch, &reader->pending);
    if (!cells) {
        return;
    }
    cells->layer = reader->tiled.map->layers.count - 1;
    cells->format = node->kind == NODE_ELEMENT ? data : node;
    cells->chunks = actli_node_items(loader, cells->format, "chunks", "chunk");
    const bool blank = !data || !data->text[strspn(data->text, " \t\r\n")];
    if (cells->chunks || (reader->infinite && blank)) {
        measure_chunks(loader, cells);
        return;
    }
    cells->data = actli_node_require(loader, node, "data");
    cells->bounds.width = actli_node_count(loader, node, "width", reader->width);
    cells->bounds.height = actli_node_count(loader, node, "height", reader->height);
    actli_load_reserve(loader, LIMIT_CELLS, area_of(cells->bounds), node->place);
}

static void decode(map_loader *loader, const pending_cells *cells, const map_node *data,
                   const map_grid *grid) {
    if (data && grid && grid->cells) {
        actli_decode_cells(loader, data, actli_node_text(cells->format, "encoding", ""),
                           actli_node_text(cells->format, "compression", ""), grid->cells,
                           (size_t)area_of(*grid));
    }
}

static void decode_into(map_loader *loader, const pending_cells *cells, const map_node *data,
                        map_grid area, const map_grid *joined) {
    area.cells = actli_allocate(&loader->desc.allocator, (size_t)area_of(area), sizeof *area.cells);
    if (!area.cells) {
        actli_load_fail(loader, ACTL_ERROR_MEMORY, loader->start, "out of memory");
        return;
    }
    decode(loader, cells, data, &area);
    for (int32_t row = 0; row < area.height; row++) {
        const size_t start = (size_t)(area.y + row - joined->y) * (size_t)joined->width;
        memcpy(joined->cells + start + (area.x - joined->x),
               area.cells + (size_t)row * (size_t)area.width,
               (size_t)area.width * sizeof *area.cells);
    }
    actli_release(&loader->desc.allocator, area.cells);
}

static void decode_chunks(map_loader *loader, map_layer *layer, const pending_cells *cells) {
    const uint64_t area = area_of(cells->bounds);
    const uint64_t waste = area > cells->cell_count ? area - cells->cell_count : 0;
    const map_grid *joined = NULL;
    if ((area <= JOINED_CELLS || area <= cells->cell_count * JOINED_WASTE) &&
        waste <= actli_load_remaining(loader, LIMIT_CELLS)) {
        actli_load_reserve(loader, LIMIT_CELLS, waste, layer->place);
        joined = actli_add_grid(loader, layer, cells->bounds);
    }
    for (const map_node *chunk = cells->chunks; chunk && actli_load_ok(loader);
         chunk = actli_node_next(chunk)) {
        const map_node *data =
            chunk->kind == NODE_ELEMENT ? chunk : actli_node_require(loader, chunk, "data");
        if (joined) {
            decode_into(loader, cells, data, chunk_area(loader, chunk), joined);
        } else {
            decode(loader, cells, data, actli_add_grid(loader, layer, chunk_area(loader, chunk)));
        }
    }
}

static void decode_layers(layer_reader *reader) {
    map_loader *loader = reader->tiled.loader;
    for (size_t i = 0; i < reader->pending.count && actli_load_ok(loader); i++) {
        const pending_cells *cells = &reader->pending.items[i];
        map_layer *layer = &reader->tiled.map->layers.items[cells->layer];
        if (cells->data && area_of(cells->bounds) > 0) {
            decode(loader, cells, cells->data, actli_add_grid(loader, layer, cells->bounds));
        } else if (cells->chunks) {
            decode_chunks(loader, layer, cells);
        }
        actli_index_cells(loader, layer, reader->tilesets);
        for (size_t p = 0; p < layer->parts.count; p++) {
            map_part *part = &layer->parts.items[p];
            part->properties = actli_tiled_with_defaults(&reader->tiled, part->class_name, "tile",
                                                         part->properties, part->place);
        }
    }
}

static void read_objects(layer_reader *reader, map_layer *layer, const map_node *node) {
    map_loader *loader = reader->tiled.loader;
    layer->sorted_by_y = strcmp(actli_node_text(node, "draworder", "topdown"), "topdown") == 0;
    for (const map_node *item = actli_node_items(loader, node, "objects", "object");
         item && actli_load_ok(loader); item = actli_node_next(item)) {
        ACTLI_APPEND(&loader->scratch, &layer->parts,
                     actli_tiled_object(&reader->tiled, item, reader->tilesets));
    }
    layer->count = layer->parts.count;
}

static void read_image(layer_reader *reader, map_layer *layer, const map_node *node) {
    map_loader *loader = reader->tiled.loader;
    map_sprite *sprite = ACTLI_PUSH(&loader->scratch, &layer->sprites);
    layer->repeat_x = actli_node_flag(loader, node, "repeatx", false);
    layer->repeat_y = actli_node_flag(loader, node, "repeaty", false);
    if (sprite) {
        sprite->picture = actli_tiled_picture(&reader->tiled, node);
        if (sprite->picture.image >= 0 && (!sprite->picture.width || !sprite->picture.height)) {
            actli_measure_picture(reader->tiled.map, &sprite->picture, node->place);
        }
        sprite->opacity = 1;
        sprite->corner = (map_point){actli_node_number(loader, node, "x", 0),
                                     actli_node_number(loader, node, "y", 0)};
        sprite->size = (map_point){sprite->picture.width, sprite->picture.height};
    }
}

/// What a group hands down to the layers in it.
typedef struct layer_style {
    const char *group;
    map_point offset, parallax;
    uint32_t tint;
    bool visible;
} layer_style;

static layer_style read_style(map_loader *loader, const map_node *node, layer_style style) {
    style.offset.x += actli_node_number(loader, node, "offsetx", 0);
    style.offset.y += actli_node_number(loader, node, "offsety", 0);
    style.parallax.x *= actli_node_number(loader, node, "parallaxx", 1);
    style.parallax.y *= actli_node_number(loader, node, "parallaxy", 1);
    style.tint = actli_blend_tint(style.tint, actli_node_colour(node, "tintcolor", TINT_NONE),
                                  actli_node_number(loader, node, "opacity", 1));
    style.visible &= actli_node_flag(loader, node, "visible", true);
    return style;
}

static void read_layer(layer_reader *reader, const map_node *node, layer_kind kind,
                       const layer_style *outer) {
    map_loader *loader = reader->tiled.loader;
    const layer_style style = read_style(loader, node, *outer);
    map_layer *layer =
        actli_add_layer(reader->tiled.map, kind, actli_node_text(node, "name", ""), node->place);
    if (!layer) {
        return;
    }
    layer->group = style.group;
    layer->offset = style.offset;
    layer->parallax = style.parallax;
    layer->tint = style.tint;
    layer->visible = style.visible;
    layer->class_name = actli_load_copy_text(loader, actli_node_text(node, "class", ""));
    layer->properties =
        actli_tiled_with_defaults(&reader->tiled, layer->class_name, "layer",
                                  actli_tiled_properties(&reader->tiled, node), node->place);
    if (kind == LAYER_TILE) {
        // Only old versions of Tiled can move a layer by whole tiles.
        layer->offset.x += actli_node_number(loader, node, "x", 0) * layer->cell_size.x;
        layer->offset.y += actli_node_number(loader, node, "y", 0) * layer->cell_size.y;
        plan_cells(reader, node);
    } else if (kind == LAYER_OBJECT) {
        read_objects(reader, layer, node);
    } else {
        read_image(reader, layer, node);
    }
}

static void read_layers(layer_reader *reader, const map_node *parent, const layer_style *style) {
    map_loader *loader = reader->tiled.loader;
    for (const map_node *node = actli_node_items(loader, parent, "layers", NULL);
         node && actli_load_ok(loader); node = node->next) {
        const bool xml = node->kind == NODE_ELEMENT;
        const char *type = xml ? node->name : actli_node_text(node, "type", "");
        if (strcmp(type, xml ? "layer" : "tilelayer") == 0) {
            read_layer(reader, node, LAYER_TILE, style);
        } else if (strcmp(type, "objectgroup") == 0) {
            read_layer(reader, node, LAYER_OBJECT, style);
        } else if (strcmp(type, "imagelayer") == 0) {
            read_layer(reader, node, LAYER_IMAGE, style);
        } else if (strcmp(type, "group") == 0) {
            layer_style inner = read_style(loader, node, *style);
            inner.group = actli_load_copy_text(loader, actli_node_text(node, "name", ""));
            read_layers(reader, node, &inner);
        } else if (!xml) {
            actli_load_fail(loader, ACTL_ERROR_FORMAT, node->place,
                            "a layer's type must be tilelayer, objectgroup, imagelayer or group, "
                            "not '%.60s'",
                            type);
        }
    }
}

static map_tilesets read_tilesets(tiled_reader *reader, const map_node *root) {
    map_loader *loader = reader->loader;
    ACTLI_ARRAY(map_tileset_use) uses = {0};
    for (const map_node *node = actli_node_items(loader, root, "tilesets", "tileset"); node;
         node = actli_node_next(node)) {
        const map_tileset_use use = actli_tiled_tileset(reader, node);
        map_tileset_use *slot = use.tileset ? ACTLI_PUSH(&loader->scratch, &uses) : NULL;
        if (!slot) {
            break;
        }
        for (; slot > uses.items && slot[-1].first_gid > use.first_gid; slot--) {
            *slot = slot[-1];
        }
        *slot = use;
    }
    return (map_tilesets){uses.items, uses.count};
}

static bool is_orthogonal_map(map_loader *loader, const map_node *root) {
    const bool xml = root->kind == NODE_ELEMENT;
    const char *implied = actli_node_child(root, "layers") ? "map" : "";
    const char *kind = xml ? root->name : actli_node_text(root, "type", implied);
    if (strcmp(kind, "tileset") == 0 || strcmp(kind, "template") == 0 ||
        strcmp(kind, "world") == 0) {
        return actli_load_fail(loader, ACTL_ERROR_FORMAT, root->place,
                               "this is a Tiled %s, not a map", kind);
    }
    if (strcmp(kind, "map") != 0) {
        return actli_load_fail(loader, ACTL_ERROR_FORMAT, root->place,
                               "this is %s, but not a Tiled map or an LDtk project",
                               xml ? "XML" : "JSON");
    }
    const map_node *orientation = actli_node_value(root, "orientation");
    if (orientation && !actli_same_name(orientation->text, "orthogonal")) {
        return actli_load_fail(loader, ACTL_ERROR_UNSUPPORTED, orientation->place,
                               "the map is %.60s%s, and only an orthogonal one can be played",
                               orientation->text,
                               actli_same_name(orientation->text, "staggered") ? " isometric" : "");
    }
    return xml || actli_node_require(loader, root, "layers");
}

/// The map's property `tiled-project`, or NULL. It is needed before any other is read.
static const char *find_project_name(map_loader *loader, const map_node *root) {
    const map_node *owner =
        root->kind == NODE_ELEMENT ? actli_node_child(root, "properties") : root;
    for (const map_node *node = actli_node_items(loader, owner, "properties", "property"); node;
         node = actli_node_next(node)) {
        if (actli_same_name(actli_node_text(node, "name", ""), "tiled-project")) {
            return actli_node_text(node, "value", "");
        }
    }
    return NULL;
}

void actli_read_tiled(map_model *map, const map_node *root) {
    map_loader *loader = map->loader;
    if (!is_orthogonal_map(loader, root)) {
        return;
    }
    layer_reader reader = {.tiled = {.loader = loader, .map = map}};
    reader.infinite = actli_node_flag(loader, root, "infinite", false);
    reader.width = reader.infinite ? actli_node_count(loader, root, "width", 0)
                                   : actli_node_size(loader, root, "width");
    reader.height = reader.infinite ? actli_node_count(loader, root, "height", 0)
                                    : actli_node_size(loader, root, "height");
    map->tile_size.x = actli_node_size(loader, root, "tilewidth");
    map->tile_size.y = actli_node_size(loader, root, "tileheight");
    map->size = (map_point){reader.width * map->tile_size.x, reader.height * map->tile_size.y};
    map->parallax_origin = (map_point){actli_node_number(loader, root, "parallaxoriginx", 0),
                                       actli_node_number(loader, root, "parallaxoriginy", 0)};
    map->background = actli_node_colour(root, "backgroundcolor", 0);
    const char *order = actli_node_text(root, "renderorder", "right-down");
    map->draws_leftward = strstr(order, "left") != NULL;
    map->draws_upward = strstr(order, "up") != NULL;
    reader.tiled.project_name = find_project_name(loader, root);
    map->properties =
        actli_tiled_with_defaults(&reader.tiled, actli_node_text(root, "class", ""), "map",
                                  actli_tiled_properties(&reader.tiled, root), root->place);
    reader.tilesets = read_tilesets(&reader.tiled, root);
    read_layers(
        &reader, root,
        &(layer_style){.group = "", .parallax = {1, 1}, .tint = TINT_NONE, .visible = true});
    decode_layers(&reader);
}
