// Tiled's objects and tilesets. Each can hold the other: an object's template names a tileset, and
// a tile's collision shapes are objects.
#include "formats/tiled.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_REFERENCE_DEPTH = 16 };

/// Opens a tileset or a template, and refuses a cycle. Success adds 1 to `reference_depth`.
static map_file *enter_file(tiled_reader *reader, const map_node *reference, const char *what) {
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

static map_part read_object(tiled_reader *reader, const map_node *node, map_tilesets tilesets);

/// A template's GID counts from the first GID of its own tileset, not of the map's.
static const map_part *read_template(tiled_reader *reader, const map_node *root) {
    const map_node *object = actli_node_require(reader->loader, root, "object");
    const map_node *tileset = actli_node_child(root, "tileset");
    const map_tileset_use use =
        tileset ? actli_tiled_tileset(reader, tileset) : (map_tileset_use){0};
    if (!object || !actli_load_ok(reader->loader)) {
        return NULL;
    }
    const map_part part = read_object(reader, object, (map_tilesets){&use, use.tileset ? 1 : 0});
    return actli_arena_copy(&reader->loader->scratch, &part, 1, sizeof part);
}

static map_part start_object(tiled_reader *reader, const map_node *node) {
    const map_node *reference = actli_node_value(node, "template");
    map_file *file =
        reference && reference->text[0] ? enter_file(reader, reference, "template") : NULL;
    if (file) {
        file->template = file->template ? file->template : read_template(reader, file->root);
        reader->reference_depth--;
    }
    if (file && file->template) {
        return *(const map_part *)file->template;
    }
    return (map_part){.name = "",
                      .class_name = "",
                      .properties = actli_no_properties(),
                      .count = 1,
                      .picture.image = -1,
                      .visible = true,
                      .opacity = 1};
}

static map_part read_object(tiled_reader *reader, const map_node *node, map_tilesets tilesets) {
    map_loader *loader = reader->loader;
    if (node->kind != NODE_ELEMENT && node->kind != NODE_OBJECT) {
        actli_load_fail(loader, ACTL_ERROR_FORMAT, node->place, "an object is expected here");
    }
    actli_load_reserve(loader, LIMIT_OBJECTS, 1, node->place);
    map_part part = start_object(reader, node);
    const map_node *name = actli_node_value(node, "name");
    const char *class_name = actli_tiled_class(loader, node);
    const uint32_t gid =
        (uint32_t)actli_node_as_integer(loader, actli_node_child(node, "gid"), 0, UINT32_MAX, 0);
    part.place = node->place;
    part.id = (uint32_t)actli_node_as_integer(loader, actli_node_child(node, "id"), INT32_MIN,
                                              UINT32_MAX, 0);
    part.name = name ? actli_load_copy_text(loader, name->text) : part.name;
    part.class_name = class_name[0] ? class_name : part.class_name;
    part.visible = actli_node_flag(loader, node, "visible", part.visible);
    part.opacity =
        (float)fmax(0, fmin(actli_node_number(loader, node, "opacity", part.opacity), 1));
    part.properties = actli_merge_properties(loader, part.properties,
                                             actli_tiled_properties(reader, node), node->place);
    actli_tiled_figure(loader, &part.figure, node);
    if (gid & GID_MASK) {
        part.gid = gid;
        actli_resolve_tile(loader, tilesets, &part);
    }
    return part;
}

map_part actli_tiled_object(tiled_reader *reader, const map_node *node, map_tilesets tilesets) {
    map_part part = read_object(reader, node, tilesets);
    map_figure *figure = &part.figure;
    char id[sizeof "4294967295"];
    snprintf(id, sizeof id, "%lu", (unsigned long)part.id);
    part.editor_id = actli_load_copy_text(reader->loader, part.id ? id : "");
    const char *use = part.gid && !part.class_name[0] ? "tile" : "object";
    actli_inherit_from_tile(reader->loader, &part);
    part.properties =
        actli_tiled_with_defaults(reader, part.class_name, use, part.properties, node->place);
    if (part.gid) {
        // Old maps leave out the size of a tile object.
        const map_point cell = reader->map->tile_size;
        const map_point own = {part.picture.width, part.picture.height};
        figure->kind = FIGURE_RECTANGLE;
        if (figure->size.x == 0 && figure->size.y == 0) {
            figure->size = own.x > 0 ? own : cell;
        }
    } else if (figure->kind == FIGURE_POLYGON || figure->kind == FIGURE_POLYLINE
                   ? figure->point_count == 0
                   : figure->size.x == 0 && figure->size.y == 0) {
        figure->kind = FIGURE_POINT;
    }
    return part;
}

/// Only the drawing depends on a picture's size, so a faulty one is 0 and no error.
static int32_t picture_size(const map_node *node, const char *name) {
    double size;
    const bool known = actli_text_to_number(actli_node_text(node, name, ""), &size);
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

/// An animation is only art, so a faulty frame does not fail the load.
static void read_animation(map_loader *loader, map_tile *tile, const map_node *node) {
    const map_node *owner = node->kind == NODE_ELEMENT ? actli_node_child(node, "animation") : node;
    double end_ms = 0;
    for (const map_node *frame = actli_node_items(loader, owner, "animation", "frame");
         frame && actli_load_reserve(loader, LIMIT_TILE_KINDS, 1, frame->place);
         frame = actli_node_next(frame)) {
        double id = 0;
        double duration = 0;
        if (!actli_text_to_number(actli_node_text(frame, "tileid", ""), &id) ||
            !actli_text_to_number(actli_node_text(frame, "duration", ""), &duration) || id < 0 ||
            id > GID_MASK || duration < 0) {
            actli_load_warn(loader, frame->place,
                            "this frame is left out: its 'tileid' and 'duration' must be numbers "
                            "from 0 up");
            continue;
        }
        if (!tile->animation) {
            tile->animation = actli_arena_allocate(&loader->kept, 1, sizeof *tile->animation);
        }
        // An animation stops on a frame that has no duration.
        end_ms += duration > 0 ? duration : INFINITY;
        if (tile->animation) {
            ACTLI_APPEND(&loader->kept, &tile->animation->frames,
                         (map_frame){.tile_id = (uint32_t)id, .end_ms = end_ms});
        }
    }
}

static void find_frame_pictures(const map_tileset *set) {
    for (size_t t = 0; t < set->tiles.count; t++) {
        actl_level_animation *animation = set->tiles.items[t].animation;
        for (size_t i = 0; animation && i < animation->frames.count; i++) {
            map_frame *frame = &animation->frames.items[i];
            frame->picture = actli_tile_picture(set, frame->tile_id);
        }
    }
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
    read_animation(loader, tile, node);
}

/// Where an alignment such as "topleft" lies between two opposite sides, from 0 to 1.
static double alignment_share(const char *alignment, const char *first, const char *last) {
    if (strstr(alignment, first)) {
        return 0;
    }
    return strstr(alignment, last) ? 1 : 0.5;
}

static map_point read_anchor(const map_node *node) {
    const char *given = actli_node_text(node, "objectalignment", "unspecified");
    const char *alignment = strcmp(given, "unspecified") == 0 ? "bottomleft" : given;
    return (map_point){alignment_share(alignment, "left", "right"),
                       alignment_share(alignment, "top", "bottom")};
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
        map_file *file = enter_file(reader, source, "tileset");
        if (!file) {
            return NULL;
        }
        file->tileset = file->tileset ? file->tileset : read_tileset(reader, file->root);
        reader->reference_depth--;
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
    find_frame_pictures(set);
    return set;
}

map_tileset_use actli_tiled_tileset(tiled_reader *reader, const map_node *node) {
    map_tileset_use use = {(uint32_t)actli_node_size(reader->loader, node, "firstgid"), NULL};
    if (actli_load_reserve(reader->loader, LIMIT_TILESETS, 1, node->place)) {
        use.tileset = read_tileset(reader, node);
    }
    return use;
}
