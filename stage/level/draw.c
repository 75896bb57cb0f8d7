// Picks the tiles that are in view, and their frames.
#include "geometry/geometry.h"

#include <math.h>

/// Of a repeating image, along each axis.
enum { MAX_REPEATS = 256 };

typedef struct tile_view {
    const actl_level *level;
    actl_vec2 min, max;
    actl_level_tile_fn *visit;
    void *user;
} tile_view;

static void visit_moved(const tile_view *view, const art_layer *layer, actl_level_tile tile,
                        double x, double y) {
    actl_vec2 min;
    actl_vec2 max;
    for (size_t i = 0; i < ACTLI_COUNT(tile.corners); i++) {
        tile.corners[i].x = (float)(tile.corners[i].x + x);
        tile.corners[i].y = (float)(tile.corners[i].y + y);
    }
    tile.cell = (actl_vec2){(float)(tile.cell.x + x), (float)(tile.cell.y + y)};
    actli_bound_points(tile.corners, ACTLI_COUNT(tile.corners), &min, &max);
    if (max.x > view->min.x && min.x < view->max.x && max.y > view->min.y && min.y < view->max.y) {
        tile.foreground = layer->foreground;
        view->visit(&tile, view->user);
    }
}

static int32_t clamp_cell(double cell, int32_t count) {
    return (int32_t)fmax(0, fmin(floor(cell), count));
}

static void visit_grid(const tile_view *view, const art_layer *layer, const map_grid *grid,
                       map_point shift) {
    const double left = layer->origin.x + shift.x + grid->x;
    const double top = layer->origin.y + shift.y - grid->y;
    const int32_t first_column =
        clamp_cell(view->min.x - left - layer->overhang_max.x, grid->width);
    const int32_t end_column =
        clamp_cell(view->max.x - left - layer->overhang_min.x + 1, grid->width);
    const int32_t first_row = clamp_cell(top - view->max.y + layer->overhang_min.y, grid->height);
    const int32_t end_row = clamp_cell(top - view->min.y + layer->overhang_max.y + 1, grid->height);
    for (int32_t down = 0; down < end_row - first_row; down++) {
        const int32_t row = view->level->draws_upward ? end_row - 1 - down : first_row + down;
        const uint32_t *cells = grid->cells + (size_t)row * (size_t)grid->width;
        for (int32_t across = 0; across < end_column - first_column; across++) {
            const int32_t column =
                view->level->draws_leftward ? end_column - 1 - across : first_column + across;
            if (cells[column] && layer->palette[cells[column] - 1].image >= 0) {
                visit_moved(view, layer, layer->palette[cells[column] - 1], left + column,
                            top - row);
            }
        }
    }
}

/// Moves `shift` back to the first copy that can be in view, and returns how many can be.
static int count_repeats(double *shift, double low, double period, double min, double max) {
    if (period <= 0) {
        return 1;
    }
    *shift += floor((min - low - *shift) / period) * period;
    return (int)fmax(0, fmin((max - min) / period + 2, MAX_REPEATS));
}

static void visit_free_tile(const tile_view *view, const art_layer *layer,
                            const actl_level_tile *tile, map_point shift) {
    const actl_vec2 period = layer->repeat;
    const actl_vec2 low = tile->corners[3];
    const int columns = count_repeats(&shift.x, low.x, period.x, view->min.x, view->max.x);
    const int rows = count_repeats(&shift.y, low.y, period.y, view->min.y, view->max.y);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            visit_moved(view, layer, *tile, shift.x + column * (double)period.x,
                        shift.y + row * (double)period.y);
        }
    }
}

void actl_level_visit_tiles(const actl_level *level, actl_vec2 min, actl_vec2 max,
                            actl_level_tile_fn *visit, void *user) {
    if (!level || !visit || !isfinite(min.x) || !isfinite(min.y) || !isfinite(max.x) ||
        !isfinite(max.y)) {
        return;
    }
    const tile_view view = {level, min, max, visit, user};
    const map_point away = {((double)min.x + max.x) / 2 - level->parallax_origin.x,
                            ((double)min.y + max.y) / 2 - level->parallax_origin.y};
    for (size_t l = 0; l < level->art.count; l++) {
        const art_layer *layer = &level->art.items[l];
        const map_point shift = {away.x * (1 - layer->parallax.x),
                                 away.y * (1 - layer->parallax.y)};
        for (size_t g = 0; g < layer->grid_count; g++) {
            visit_grid(&view, layer, &layer->grids[g], shift);
        }
        for (size_t i = 0; i < layer->free_tiles.count; i++) {
            visit_free_tile(&view, layer, &layer->free_tiles.items[i], shift);
        }
    }
}

void actl_level_animate_tile(actl_level_tile *tile, double seconds) {
    if (!tile || !tile->animation || !isfinite(seconds * 1000)) {
        return;
    }
    const map_frame *frames = tile->animation->frames.items;
    size_t last = tile->animation->frames.count - 1;
    const double now_ms = fmod(fmax(seconds, 0) * 1000, frames[last].end_ms);
    size_t first = 0;
    while (first < last) {
        const size_t middle = first + (last - first) / 2;
        if (frames[middle].end_ms <= now_ms) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    const map_picture picture = frames[first].picture;
    if (picture.image >= 0 && picture.width > 0 && picture.height > 0) {
        tile->image = picture.image;
        tile->x = picture.x;
        tile->y = picture.y;
        tile->width = picture.width;
        tile->height = picture.height;
    }
}
