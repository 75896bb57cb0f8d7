// Tiled's tilesets, embedded or external.
#include "level/formats/tiled.h"

#include <string.h>

enum { MAX_REFERENCE_DEPTH = 16 };

map_file *actli_tiled_enter(tiled_reader *reader, const map_node *reference, const char *what) {
    if (reader->reference_depth == MAX_REFERENCE_DEPTH) {
        actli_load_fail(reader->loader, ACTL_ERROR_CAPACITY, reference->place,
                        "the %s '%.200s' is in a reference cycle, or deeper than the limit of %d "
                        "references",
                        what, reference->text, MAX_REFERENCE_DEPTH);
        return NULL;
    }
    map_file *file = actli_open_reference(reader->loader, reference, what);
    if (!file) {
        return NULL;
    }
    // Only the oldest JSON files do not say what they are.
    const map_node *root = file->root;
    const char *kind =
        root->kind == NODE_ELEMENT ? root->name : actli_node_text(root, "type", what);
    if (strcmp(kind, what) != 0) {
        actli_load_fail(reader->loader, ACTL_ERROR_FORMAT, reference->place,
                        "'%.200s' is named as a %s, but it is not one", file->path, what);
        return NULL;
    }
    reader->reference_depth++;
    return file;
}

void actli_tiled_leave(tiled_reader *reader) {
    reader->reference_depth--;
}

/// Only the drawing depends on a picture's size, so a faulty one is 0 and no error.
static int32_t picture_size(const map_node *node, const char *name) {
    double size;
    const bool known = actli_whole_number(actli_node_text(node, name, ""), &size);
    return known && size > 0 && size <= INT32_MAX ? (int32_t)size : 0;
}

map_picture actli_tiled_picture(tiled_reader *reader, const map_node *owner) {
    const map_node *image = actli_node_child(owner, "image");
    if (image && image->kind == NODE_ELEMENT) {
        return (map_picture){.image =
                                 actli_add_image(reader->map, actli_node_value(image, "source"),
                                                 actli_node_colour(image, "trans", 0)),
                             .width = picture_size(image, "width"),
                             .height = picture_size(image, "height")};
    }
    return (map_picture){.image = actli_add_image(reader->map, image,
                                                  actli_node_colour(owner, "transparentcolor", 0)),
                         .width = picture_size(owner, "imagewidth"),
                         .height = picture_size(owner, "imageheight")};
}

static void read_collision(tiled_reader *reader, map_tile *tile, const map_node *group) {
    map_loader *loader = reader->loader;
    bool alike = true;
    for (const map_node *node = actli_node_items(loader, group, "objects", "object");
         node && actli_load_ok(loader); node = actli_node_next(node)) {
        const map_part part = actli_tiled_object(reader, node, (map_tilesets){0});
        map_tile_shape *shape = part.figure.kind != FIGURE_POINT && part.figure.kind != FIGURE_TEXT
                                    ? ACTLI_PUSH(&loader->scratch, &tile->shapes)
                                    : NULL;
        if (shape) {
            *shape = (map_tile_shape){part.figure, part.name, part.class_name, part.properties};
            const map_tile_shape *first = tile->shapes.items;
            alike &= actli_same_name(first->class_name, shape->class_name) &&
                     first->properties->hash == shape->properties->hash;
            tile->shapes_differ |= !alike || shape->name[0];
        }
    }
    // What all of a tile's shapes say, the tile says too, as people mark either.
    if (alike && tile->shapes.items) {
        const map_tile_shape *first = tile->shapes.items;
        tile->shapes_differ |= tile->class_name[0] && first->class_name[0];
        tile->class_name = tile->class_name[0] ? tile->class_name : first->class_name;
        tile->properties =
            actli_merge_properties(loader, first->properties, tile->properties, group->place);
    }
}

/// Before Tiled 1.2, JSON keeps tiles in an object whose keys are their ids.
static map_tile *add_tile(map_loader *loader, map_tileset *tileset, const map_node *node) {
    const map_node key = {.name = "id", .text = node->name, .place = node->place};
    const bool keyed = node->kind != NODE_ELEMENT && node->name[0];
    const map_node *id = keyed ? &key : actli_node_require(loader, node, "id");
    return actli_add_tile(loader, tileset,
                          (uint32_t)actli_node_as_integer(loader, id, 0, UINT32_MAX, 0),
                          node->place);
}

static void read_tile(tiled_reader *reader, map_tileset *tileset, const map_node *node) {
    map_loader *loader = reader->loader;
    map_tile *tile = add_tile(loader, tileset, node);
    if (!tile) {
        return;
    }
    tile->class_name = actli_tiled_class(loader, node);
    tile->properties = actli_tiled_properties(reader, node);
    map_picture picture = actli_tiled_picture(reader, node);
    if (picture.image >= 0) {
        picture.x = actli_node_count(loader, node, "x", 0);
        picture.y = actli_node_count(loader, node, "y", 0);
        picture.width = actli_node_count(loader, node, "width",
                                         picture.width ? picture.width : tileset->tile_width);
        picture.height = actli_node_count(loader, node, "height",
                                          picture.height ? picture.height : tileset->tile_height);
        tile->picture = picture;
    }
    read_collision(reader, tile, actli_node_child(node, "objectgroup"));
}

static map_point read_anchor(const map_node *node) {
    const char *alignment = actli_node_text(node, "objectalignment", "unspecified");
    if (strcmp(alignment, "unspecified") == 0) {
        return (map_point){0, 1};
    }
    const double x = strstr(alignment, "right") ? 1 : 0.5;
    const double y = strstr(alignment, "bottom") ? 1 : 0.5;
    return (map_point){strstr(alignment, "left") ? 0 : x, strstr(alignment, "top") ? 0 : y};
}

static void read_sheet(tiled_reader *reader, map_tileset *set, const map_node *node) {
    map_loader *loader = reader->loader;
    const map_node *offset = actli_node_child(node, "tileoffset");
    set->sheet = actli_tiled_picture(reader, node);
    set->tile_width =
        actli_node_count(loader, node, "tilewidth", (int32_t)reader->map->tile_size.x);
    set->tile_height =
        actli_node_count(loader, node, "tileheight", (int32_t)reader->map->tile_size.y);
    set->margin = picture_size(node, "margin");
    set->spacing = picture_size(node, "spacing");
    set->columns = picture_size(node, "columns");
    const int64_t stride = (int64_t)set->tile_width + set->spacing;
    if (set->columns == 0 && stride > 0 && set->sheet.width > set->margin) {
        set->columns = (int32_t)(((int64_t)set->sheet.width - set->margin + set->spacing) / stride);
    }
    set->offset = (map_point){actli_node_number(loader, offset, "x", 0),
                              actli_node_number(loader, offset, "y", 0)};
    set->anchor = read_anchor(node);
    set->fits_grid = strcmp(actli_node_text(node, "tilerendersize", ""), "grid") == 0;
    set->keeps_aspect = strcmp(actli_node_text(node, "fillmode", ""), "preserve-aspect-fit") == 0;
}

static const map_tileset *read_tileset(tiled_reader *reader, const map_node *node) {
    map_loader *loader = reader->loader;
    const map_node *source = actli_node_value(node, "source");
    // A name such as ":/automap-tiles.tsx" is built into Tiled.
    if (source && strncmp(source->text, ":/", 2) != 0) {
        map_file *file = actli_tiled_enter(reader, source, "tileset");
        if (!file) {
            return NULL;
        }
        file->tileset = file->tileset ? file->tileset : read_tileset(reader, file->root);
        actli_tiled_leave(reader);
        return file->tileset;
    }
    map_tileset *set = actli_arena_allocate(&loader->scratch, 1, sizeof *set);
    if (!set) {
        return NULL;
    }
    read_sheet(reader, set, node);
    for (const map_node *tile = actli_node_items(loader, node, "tiles", "tile");
         tile && actli_load_ok(loader); tile = actli_node_next(tile)) {
        read_tile(reader, set, tile);
    }
    for (const map_node *old = actli_node_items(loader, node, "tileproperties", "");
         old && actli_load_ok(loader); old = old->next) {
        map_tile *tile = add_tile(loader, set, old);
        if (tile) {
            tile->properties = actli_tiled_property_list(reader, old);
        }
    }
    actli_finish_tileset(loader, set, node->place);
    return set;
}

map_tileset_use actli_tiled_tileset(tiled_reader *reader, const map_node *node) {
    map_tileset_use use = {(uint32_t)actli_node_size(reader->loader, node, "firstgid"), NULL};
    if (actli_load_spend(reader->loader, LIMIT_TILESETS, 1, node->place)) {
        use.tileset = read_tileset(reader, node);
    }
    return use;
}
