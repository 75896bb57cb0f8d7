// Where figures and pictures are: transforms, flips, anchors and outlines.
#include "geometry/geometry.h"

#include <math.h>

enum { ELLIPSE_POINTS = 16, MAX_OUTLINE_POINTS = 10000 };

map_point actli_transform_point(map_transform transform, map_point point) {
    return (map_point){
        transform.origin.x + (point.x * transform.across.x + point.y * transform.down.x),
        transform.origin.y + (point.x * transform.across.y + point.y * transform.down.y)};
}

map_transform actli_compose_transforms(map_transform outer, map_transform inner) {
    const map_transform turn = {{0, 0}, outer.across, outer.down};
    return (map_transform){actli_transform_point(outer, inner.origin),
                           actli_transform_point(turn, inner.across),
                           actli_transform_point(turn, inner.down)};
}

/// Cosine and sine by their series, since libm's differ from one platform to the next. They are
/// exact at right angles.
static map_point direction(double degrees) {
    const double turn = fmod(degrees, 360) + (degrees < 0 ? 360 : 0);
    const double quarters = floor(turn / 90);
    const double angle = (turn - 90 * quarters) * (3.14159265358979323846 / 180);
    map_point sum = {0, 0};
    map_point term = {1, 0};
    for (int power = 1; power <= 24; power++) {
        sum = (map_point){sum.x + term.x, sum.y + term.y};
        term = (map_point){-term.y * angle / power, term.x * angle / power};
    }
    for (int i = 0; i < (int)quarters; i++) {
        sum = (map_point){-sum.y, sum.x};
    }
    return sum;
}

map_transform actli_layer_transform(const map_model *map, const map_layer *layer) {
    const map_point metre = map->tile_size;
    return (map_transform){{layer->offset.x / metre.x, (map->size.y - layer->offset.y) / metre.y},
                           {1 / metre.x, 0},
                           {0, -1 / metre.y}};
}

map_transform actli_figure_transform(const map_figure *figure) {
    const map_point across = figure->degrees == 0 ? (map_point){1, 0} : direction(figure->degrees);
    return (map_transform){figure->origin, across, {-across.y, across.x}};
}

map_transform actli_flip_into(uint32_t flips, map_point corner, map_point size) {
    const map_point across = {flips & GID_FLIP_X ? -size.x : size.x, 0};
    const map_point down = {0, flips & GID_FLIP_Y ? -size.y : size.y};
    const map_point origin = {corner.x + (size.x - across.x) / 2, corner.y + (size.y - down.y) / 2};
    // The diagonal flip comes first, and swaps the picture's axes.
    return flips & GID_FLIP_DIAGONAL ? (map_transform){origin, down, across}
                                     : (map_transform){origin, across, down};
}

map_point actli_tile_pixels(const map_model *map, const map_part *part) {
    return part->picture.width > 0 && part->picture.height > 0
               ? (map_point){part->picture.width, part->picture.height}
               : map->tile_size;
}

/// The size of the rectangle that a part's tile is drawn in.
static map_point frame_of(const map_model *map, const map_layer *layer, const map_part *part) {
    if (actli_holds_objects(layer)) {
        return part->figure.size;
    }
    return part->tileset && part->tileset->fits_grid ? layer->cell_size
                                                     : actli_tile_pixels(map, part);
}

map_transform actli_picture_transform(const map_model *map, const map_layer *layer,
                                      const map_part *part) {
    static const map_tileset plain = {.anchor = {0, 1}};
    const map_tileset *set = part->tileset ? part->tileset : &plain;
    const map_point own = actli_tile_pixels(map, part);
    map_point frame = frame_of(map, layer, part);
    const double fit = fmin(frame.x / own.x, frame.y / own.y);
    map_point size = set->keeps_aspect ? (map_point){own.x * fit, own.y * fit} : frame;
    map_point corner = {set->offset.x * size.x / own.x, set->offset.y * size.y / own.y};
    map_transform outer = actli_layer_transform(map, layer);
    if (actli_holds_objects(layer)) {
        corner.x -= set->anchor.x * frame.x;
        corner.y -= set->anchor.y * frame.y;
        outer = actli_compose_transforms(outer, actli_figure_transform(&part->figure));
    } else {
        if (part->gid & GID_FLIP_DIAGONAL) {
            frame = (map_point){frame.y, frame.x};
            size = (map_point){size.y, size.x};
        }
        corner.y = corner.y + layer->cell_size.y - frame.y;
        outer.origin = (map_point){0, 0};
    }
    corner.x += (frame.x - size.x) / 2;
    corner.y += (frame.y - size.y) / 2;
    return actli_compose_transforms(outer, actli_flip_into(part->gid, corner, size));
}

static size_t count_points(const map_figure *figure) {
    switch (figure->kind) {
    case FIGURE_POINT:
        return 1;
    case FIGURE_POLYGON:
    case FIGURE_POLYLINE:
        return figure->point_count;
    case FIGURE_ELLIPSE:
        return ELLIPSE_POINTS;
    case FIGURE_CAPSULE:
        return ELLIPSE_POINTS + 4;
    default:
        return 4;
    }
}

static map_point point_of(const map_figure *figure, size_t index) {
    const map_point half = {figure->size.x / 2, figure->size.y / 2};
    if (figure->kind == FIGURE_POLYGON || figure->kind == FIGURE_POLYLINE) {
        return figure->points[index];
    }
    if (figure->kind == FIGURE_ELLIPSE) {
        const map_point way = direction(360.0 * (double)index / ELLIPSE_POINTS);
        return (map_point){half.x + half.x * way.x, half.y + half.y * way.y};
    }
    if (figure->kind == FIGURE_CAPSULE) {
        // Four quarter circles, each with both its ends.
        const size_t quarter = index / (ELLIPSE_POINTS / 4 + 1);
        const map_point way = direction(360.0 * (double)(index - quarter) / ELLIPSE_POINTS);
        const double radius = fmin(half.x, half.y);
        const double x = quarter % 3 ? radius : figure->size.x - radius;
        const double y = quarter < 2 ? figure->size.y - radius : radius;
        return (map_point){x + radius * way.x, y + radius * way.y};
    }
    const map_point corners[] = {{0, 0}, {figure->size.x, 0}, figure->size, {0, figure->size.y}};
    return corners[index];
}

/// Dividing by a tile size of 35 leaves dust where the author meant 0.
static float flush_to_zero(double metres) {
    return fabs(metres) < 1e-9 ? 0 : (float)metres;
}

map_outline actli_figure_outline(map_loader *loader, actli_arena *arena, const map_figure *figure,
                                 map_transform transform, map_place place) {
    const size_t count = count_points(figure);
    if (count > MAX_OUTLINE_POINTS) {
        actli_load_fail(loader, ACTL_ERROR_CAPACITY, place,
                        "the outline has more than the limit of %d points", MAX_OUTLINE_POINTS);
    }
    actl_vec2 *points = actli_load_reserve(loader, LIMIT_POINTS, count, place)
                            ? actli_arena_allocate(arena, count, sizeof *points)
                            : NULL;
    for (size_t i = 0; points && i < count; i++) {
        const map_point point = actli_transform_point(transform, point_of(figure, i));
        if (!(fabs(point.x) <= MAX_COORDINATE && fabs(point.y) <= MAX_COORDINATE)) {
            actli_load_fail(loader, ACTL_ERROR_CAPACITY, place,
                            "the shape is past the limit of 1000000 tiles from the origin");
            return (map_outline){0};
        }
        points[i] = (actl_vec2){flush_to_zero(point.x), flush_to_zero(point.y)};
    }
    return (map_outline){points, points ? count : 0,
                         figure->kind != FIGURE_POLYLINE && figure->kind != FIGURE_POINT};
}

void actli_bound_points(const actl_vec2 *points, size_t count, actl_vec2 *min, actl_vec2 *max) {
    *min = count ? points[0] : (actl_vec2){0, 0};
    *max = *min;
    for (size_t i = 1; i < count; i++) {
        min->x = points[i].x < min->x ? points[i].x : min->x;
        min->y = points[i].y < min->y ? points[i].y : min->y;
        max->x = points[i].x > max->x ? points[i].x : max->x;
        max->y = points[i].y > max->y ? points[i].y : max->y;
    }
}

bool actli_is_box(const actl_vec2 *points, size_t count) {
    bool box = count == 4;
    for (size_t i = 0; box && i < count; i++) {
        const actl_vec2 next = points[(i + 1) % count];
        box = points[i].x == next.x || points[i].y == next.y;
    }
    return box;
}
