// Makes shapes of a layer's cells. Equal boxes merge into runs along a line of cells, and a run
// merges with one just like it on the line before.
#include "geometry/geometry.h"

/// A grid, seen as lines that are its rows or its columns.
typedef struct grid_scan {
    const map_grid *grid;
    const part_shapes *parts;
    map_point origin, cell; ///< The grid's top left, and a cell's size, in metres.
    bool by_columns;
    int32_t line_count, line_length;
} grid_scan;

void actli_add_piece(shape_sink *sink, const actl_level_shape *like, const map_piece *piece,
                     map_point shift) {
    ACTLI_ASSERT(piece->count >= 3 && piece->count <= ACTL_LEVEL_MAX_POINTS);
    if (sink->shapes) {
        actl_level_shape *shape = &sink->shapes[sink->shape_count];
        actl_vec2 *points = sink->points + sink->point_count;
        for (int32_t i = 0; i < piece->count; i++) {
            points[i] = (actl_vec2){(float)(piece->points[i].x + shift.x),
                                    (float)(piece->points[i].y + shift.y)};
        }
        *shape = piece->surface ? *piece->surface : *like;
        shape->points = points;
        shape->point_count = piece->count;
        shape->is_box = actli_is_box(points, (size_t)piece->count);
        actli_bound_points(points, (size_t)piece->count, &shape->min, &shape->max);
    }
    sink->shape_count++;
    sink->point_count += (size_t)piece->count;
}

/// A ladder has one middle and a pool one surface, so they are cut into columns. Everything else is
/// cut into rows, which leaves no seam along a floor.
static bool goes_by_columns(actl_role role) {
    return role == ACTL_ROLE_LADDER || role == ACTL_ROLE_WATER;
}

/// NULL for a cell that is empty, outside the grid, or for the other scan.
static const part_shapes *cell_at(const grid_scan *scan, int32_t line, int32_t step) {
    if (line < 0 || line >= scan->line_count || step < 0 || step >= scan->line_length) {
        return NULL;
    }
    const size_t row = (size_t)(scan->by_columns ? step : line);
    const size_t column = (size_t)(scan->by_columns ? line : step);
    const uint32_t cell = scan->grid->cells[row * (size_t)scan->grid->width + column];
    const part_shapes *part = cell ? &scan->parts[cell - 1] : NULL;
    return part && part->piece_count && goes_by_columns(part->shape.role) == scan->by_columns
               ? part
               : NULL;
}

static bool is_like(const part_shapes *part, const part_shapes *other) {
    if (!other || part == other) {
        return other != NULL;
    }
    const actl_level_shape *a = &part->shape;
    const actl_level_shape *b = &other->shape;
    return b->is_box && a->role == b->role && a->material == b->material &&
           a->conveyor == b->conveyor && a->speed == b->speed && a->damage == b->damage &&
           a->breakable == b->breakable && a->min.x == b->min.x && a->min.y == b->min.y &&
           a->max.x == b->max.x && a->max.y == b->max.y;
}

static bool merges(const grid_scan *scan, const actl_level_shape *box, bool vertically) {
    if (box->role == ACTL_ROLE_PICKUP || box->role == ACTL_ROLE_CRATE || box->breakable) {
        return false;
    }
    // Each of two stacked one-way tiles has a top to stand on.
    return vertically ? box->role != ACTL_ROLE_ONEWAY && box->max.y == 0 &&
                            box->min.y == (float)-scan->cell.y
                      : box->min.x == 0 && box->max.x == (float)scan->cell.x;
}

/// Whether `line` has a run of `part` from `start` to just before `end`, and no longer.
static bool has_run(const grid_scan *scan, const part_shapes *part, int32_t line, int32_t start,
                    int32_t end) {
    if (merges(scan, &part->shape, scan->by_columns) &&
        (is_like(part, cell_at(scan, line, start - 1)) ||
         is_like(part, cell_at(scan, line, end)))) {
        return false;
    }
    while (start < end && is_like(part, cell_at(scan, line, start))) {
        start++;
    }
    return start == end;
}

static map_point corner_of(const grid_scan *scan, int32_t line, int32_t step) {
    const int32_t column = scan->by_columns ? line : step;
    const int32_t row = scan->by_columns ? step : line;
    return (map_point){scan->origin.x + column * scan->cell.x, scan->origin.y - row * scan->cell.y};
}

/// Adds the box whose first run starts at `start`, unless an earlier line began it. Returns the
/// run's end.
static int32_t add_run(const grid_scan *scan, const part_shapes *part, int32_t line, int32_t start,
                       shape_sink *sink) {
    const actl_level_shape *box = &part->shape;
    const bool along = merges(scan, box, scan->by_columns);
    // Ladders side by side stay apart.
    const bool across = merges(scan, box, !scan->by_columns) && box->role != ACTL_ROLE_LADDER;
    int32_t end = start + 1;
    while (along && is_like(part, cell_at(scan, line, end))) {
        end++;
    }
    if (across && has_run(scan, part, line - 1, start, end)) {
        return end;
    }
    int32_t last_line = line;
    while (sink->shapes && across && has_run(scan, part, last_line + 1, start, end)) {
        last_line++;
    }
    const map_point first = corner_of(scan, line, start);
    const map_point last = corner_of(scan, last_line, end - 1);
    const actl_vec2 min = {(float)(first.x + box->min.x), (float)(last.y + box->min.y)};
    const actl_vec2 max = {(float)(last.x + box->max.x), (float)(first.y + box->max.y)};
    actli_add_piece(sink, box, &(map_piece){4, {min, {max.x, min.y}, max, {min.x, max.y}}, NULL},
                    (map_point){0, 0});
    return end;
}

static void scan_lines(const grid_scan *scan, const map_piece *pieces, shape_sink *sink) {
    for (int32_t line = 0; line < scan->line_count; line++) {
        for (int32_t step = 0; step < scan->line_length && sink->shape_count <= sink->most;) {
            const part_shapes *part = cell_at(scan, line, step);
            if (part && part->shape.is_box) {
                step = add_run(scan, part, line, step, sink);
                continue;
            }
            for (size_t i = 0; part && i < part->piece_count; i++) {
                actli_add_piece(sink, &part->shape, &pieces[part->first_piece + i],
                                corner_of(scan, line, step));
            }
            step++;
        }
    }
}

void actli_merge_cells(const map_model *map, const map_layer *layer, const part_shapes *parts,
                       const map_piece *pieces, shape_sink *sink) {
    bool needed[2] = {false, false};
    for (size_t p = 0; p < layer->parts.count; p++) {
        needed[goes_by_columns(parts[p].shape.role)] |= parts[p].piece_count > 0;
    }
    const map_point origin = actli_layer_transform(map, layer).origin;
    const map_point cell = {layer->cell_size.x / map->tile_size.x,
                            layer->cell_size.y / map->tile_size.y};
    for (int by_columns = 0; by_columns < 2; by_columns++) {
        for (size_t g = 0; needed[by_columns] && g < layer->grids.count; g++) {
            const map_grid *grid = &layer->grids.items[g];
            const int32_t sides[] = {grid->width, grid->height};
            const grid_scan scan = {
                .grid = grid,
                .parts = parts,
                .origin = {origin.x + grid->x * cell.x, origin.y - grid->y * cell.y},
                .cell = cell,
                .by_columns = by_columns,
                .line_count = sides[!by_columns],
                .line_length = sides[by_columns]};
            scan_lines(&scan, pieces, sink);
        }
    }
}
