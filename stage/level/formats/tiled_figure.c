// The outline of a Tiled object.
#include "formats/tiled.h"

#include <string.h>

typedef ACTLI_ARRAY(map_point) point_list;

static void add_point(map_loader *loader, point_list *list, map_point point, map_place place) {
    if (actli_load_reserve(loader, LIMIT_POINTS, 1, place)) {
        ACTLI_APPEND(&loader->scratch, list, point);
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

void actli_tiled_figure(map_loader *loader, map_figure *figure, const map_node *node) {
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
