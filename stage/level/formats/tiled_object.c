// Tiled's objects and their templates.
#include "level/formats/tiled.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef ACTLI_ARRAY(map_point) point_list;

static void add_point(map_loader *loader, point_list *list, map_point point, map_place place) {
    map_point *slot = actli_load_spend(loader, LIMIT_POINTS, 1, place)
                          ? ACTLI_PUSH(&loader->scratch, list)
                          : NULL;
    if (slot) {
        *slot = point;
    }
}

/// Reads "x,y x,y".
static void read_point_text(map_loader *loader, point_list *list, const map_node *value) {
    const char *end = value->text + strlen(value->text);
    for (const char *at = value->text + strspn(value->text, " "); *at && actli_load_ok(loader);) {
        const char *start = at;
        map_point point = {0};
        size_t taken = actli_parse_double(at, (size_t)(end - at), &point.x);
        at += taken + strspn(at + taken, " ");
        if (taken > 0 && *at == ',') {
            at += 1 + strspn(at + 1, " ");
            taken = actli_parse_double(at, (size_t)(end - at), &point.y);
            at += taken;
        } else {
            taken = 0;
        }
        if (taken == 0 || (*at && *at != ' ')) {
            actli_load_fail(loader, ACTL_ERROR_FORMAT, value->place,
                            "'points' must be pairs of finite numbers such as '0,0 16,8', not "
                            "'%.40s'",
                            start);
        }
        at += strspn(at, " ");
        add_point(loader, list, point, value->place);
    }
}

static void read_points(map_loader *loader, map_figure *figure, const map_node *node) {
    point_list list = {0};
    if (node->kind == NODE_ARRAY) {
        for (const map_node *item = node->first; item && actli_load_ok(loader); item = item->next) {
            const double x = actli_node_as_number(loader, actli_node_require(loader, item, "x"), 0);
            const double y = actli_node_as_number(loader, actli_node_require(loader, item, "y"), 0);
            add_point(loader, &list, (map_point){x, y}, item->place);
        }
    } else if (actli_node_require(loader, node, "points")) {
        read_point_text(loader, &list, actli_node_child(node, "points"));
    }
    figure->points = list.items;
    figure->point_count = list.count;
}

static void read_figure(map_loader *loader, map_figure *figure, const map_node *node) {
    static const struct {
        const char *name;
        figure_kind kind;
    } kinds[] = {{"ellipse", FIGURE_ELLIPSE},   {"capsule", FIGURE_CAPSULE},
                 {"point", FIGURE_POINT},       {"text", FIGURE_TEXT},
                 {"polyline", FIGURE_POLYLINE}, {"polygon", FIGURE_POLYGON}};
    figure->origin.x = actli_node_number(loader, node, "x", 0);
    figure->origin.y = actli_node_number(loader, node, "y", 0);
    figure->size.x = actli_node_number(loader, node, "width", figure->size.x);
    figure->size.y = actli_node_number(loader, node, "height", figure->size.y);
    figure->degrees = actli_node_number(loader, node, "rotation", figure->degrees);
    for (size_t i = 0; i < ACTLI_COUNT(kinds); i++) {
        const map_node *mark = actli_node_child(node, kinds[i].name);
        if (mark && strcmp(mark->text, "false") != 0) {
            figure->kind = kinds[i].kind;
            if (figure->kind == FIGURE_POLYGON || figure->kind == FIGURE_POLYLINE) {
                read_points(loader, figure, mark);
            }
        }
    }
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
        reference && reference->text[0] ? actli_tiled_enter(reader, reference, "template") : NULL;
    if (file) {
        file->template = file->template ? file->template : read_template(reader, file->root);
        actli_tiled_leave(reader);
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
    actli_load_spend(loader, LIMIT_OBJECTS, 1, node->place);
    map_part part = start_object(reader, node);
    const map_node *name = actli_node_value(node, "name");
    const char *class_name = actli_tiled_class(loader, node);
    const uint32_t gid =
        (uint32_t)actli_node_as_integer(loader, actli_node_child(node, "gid"), 0, UINT32_MAX, 0);
    part.place = node->place;
    part.id = (uint32_t)actli_node_as_integer(loader, actli_node_child(node, "id"), INT32_MIN,
                                              UINT32_MAX, 0);
    part.name = name ? actli_load_keep(loader, name->text) : part.name;
    part.class_name = class_name[0] ? class_name : part.class_name;
    part.visible = actli_node_flag(loader, node, "visible", part.visible);
    part.opacity =
        (float)fmax(0, fmin(actli_node_number(loader, node, "opacity", part.opacity), 1));
    part.properties = actli_merge_properties(loader, part.properties,
                                             actli_tiled_properties(reader, node), node->place);
    read_figure(loader, &part.figure, node);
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
    part.editor_id = actli_load_keep(reader->loader, part.id ? id : "");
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
