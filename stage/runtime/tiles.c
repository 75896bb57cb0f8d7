// Finds single tiles among the level's shapes, most of which are boxes of many tiles.
#include "loader.h"
#include "runtime.h"

/// Metres of overlap that are only rounding.
static const float sliver = 0.001F;

static const actl_level_layer *layer_of(const actl_stage *stage, const actl_level_shape *shape) {
    return actl_level_layer_at(stage->level, (size_t)shape->layer);
}

static float middle_of_cell(float coordinate, float origin, float size) {
    return (float)(origin + (floor(((double)coordinate - origin) / size) + 0.5) * size);
}

static actli_tile tile_at(const actl_stage *stage, size_t shape, actl_vec2 point) {
    const actl_level_layer *layer = layer_of(stage, actl_level_shape_at(stage->level, shape));
    return (actli_tile){(int32_t)shape,
                        {middle_of_cell(point.x, layer->origin.x, layer->cell_size.x),
                         middle_of_cell(point.y, layer->origin.y, layer->cell_size.y)}};
}

static bool same_tile(actli_tile a, actli_tile b) {
    return a.shape == b.shape && a.cell.x == b.cell.x && a.cell.y == b.cell.y;
}

actl_bounds actli_cell_bounds(const actl_stage *stage, actli_tile tile) {
    const actl_vec2 size =
        layer_of(stage, actl_level_shape_at(stage->level, (size_t)tile.shape))->cell_size;
    const actl_vec2 half = {size.x / 2, size.y / 2};
    return (actl_bounds){actli_minus(tile.cell, half), actli_plus(tile.cell, half)};
}

actli_tile actli_tile_of_shape(const actl_stage *stage, size_t shape) {
    const actl_level_shape *found = actl_level_shape_at(stage->level, shape);
    const actl_vec2 sum = actli_plus(found->min, found->max);
    return tile_at(stage, shape, (actl_vec2){sum.x / 2, sum.y / 2});
}

bool actli_can_be_cut(const actl_level_shape *shape) {
    return shape->is_box && !shape->breakable && shape->role != ACTL_ROLE_PICKUP &&
           shape->role != ACTL_ROLE_CRATE;
}

bool actli_boxes_share_area(actl_bounds a, actl_bounds b) {
    return a.min.x + sliver < b.max.x && b.min.x + sliver < a.max.x && a.min.y + sliver < b.max.y &&
           b.min.y + sliver < a.max.y;
}

actli_tile actli_next_tile(const actl_stage *stage, const char *layer, actl_vec2 point,
                           int32_t after) {
    for (size_t i = (size_t)after + 1; i < stage->info->shape_count; i++) {
        const actl_level_shape *shape = actl_level_shape_at(stage->level, i);
        const float reach = layer_of(stage, shape)->cell_size.x;
        if (shape->object >= 0 || point.x < shape->min.x - reach ||
            point.x > shape->max.x + reach) {
            continue;
        }
        const actli_tile tile = tile_at(stage, i, point);
        const bool is_there = actli_can_be_cut(shape)
                                  ? actli_boxes_share_area((actl_bounds){shape->min, shape->max},
                                                           actli_cell_bounds(stage, tile))
                                  : same_tile(tile, actli_tile_of_shape(stage, i));
        if (is_there && (layer == NULL || actli_same_name(layer, layer_of(stage, shape)->name))) {
            return tile;
        }
    }
    return (actli_tile){.shape = -1};
}

int32_t actli_find_hole(const actl_stage *stage, actli_tile tile) {
    const actli_tile *holes = stage->objects.holes->data;
    for (size_t i = 0; i < ACTLI_USED(stage->objects.holes, actli_tile); i++) {
        if (same_tile(holes[i], tile)) {
            return (int32_t)i;
        }
    }
    return -1;
}

static bool has_room_for_hole(const actl_stage *stage, actli_tile tile) {
    if (actl_level_shape_at(stage->level, (size_t)tile.shape)->breakable) {
        return true;
    }
    const actli_tile *holes = stage->objects.holes->data;
    size_t counted = 0;
    for (size_t i = 0; i < ACTLI_USED(stage->objects.holes, actli_tile); i++) {
        counted += !actl_level_shape_at(stage->level, (size_t)holes[i].shape)->breakable;
    }
    return counted < stage->objects.spare_tiles;
}

bool actli_note_hole(actl_stage *stage, actli_tile tile) {
    actli_region *holes = stage->objects.holes;
    if (actli_find_hole(stage, tile) >= 0) {
        return true;
    }
    if (!has_room_for_hole(stage, tile)) {
        return false;
    }
    ACTLI_ASSERT(holes->used < holes->capacity);
    ((actli_tile *)holes->data)[ACTLI_USED(holes, actli_tile)] = tile;
    holes->used += sizeof tile;
    return true;
}

/// A floor keeps its rows whole, so that it gains no seam, and water its columns, so that each has
/// one surface. What is left of a ladder below the cell gains a top.
size_t actli_cut_fragment(actl_role role, actli_fragment whole, actl_bounds cell,
                          actli_fragment remains[ACTLI_FRAGMENTS_A_HOLE]) {
    const actl_bounds box = whole.box;
    actl_bounds above = {{box.min.x, cell.max.y}, box.max};
    actl_bounds below = {box.min, {box.max.x, cell.min.y}};
    actl_bounds left = {box.min, {cell.min.x, box.max.y}};
    actl_bounds right = {{cell.max.x, box.min.y}, box.max};
    if (role == ACTL_ROLE_WATER) {
        above.min.x = below.min.x = fmaxf(box.min.x, cell.min.x);
        above.max.x = below.max.x = fminf(box.max.x, cell.max.x);
    } else {
        left.min.y = right.min.y = fmaxf(box.min.y, cell.min.y);
        left.max.y = right.max.y = fminf(box.max.y, cell.max.y);
    }
    size_t parts = 0;
    remains[parts++] = (actli_fragment){above, whole.shape, whole.is_top};
    if (!whole.is_top) {
        remains[parts++] = (actli_fragment){below, whole.shape, false};
        if (role == ACTL_ROLE_LADDER) {
            remains[parts++] = (actli_fragment){below, whole.shape, true};
        } else {
            remains[parts++] = (actli_fragment){left, whole.shape, false};
            remains[parts++] = (actli_fragment){right, whole.shape, false};
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < parts; i++) {
        if (actli_boxes_share_area(remains[i].box, remains[i].box)) {
            remains[count++] = remains[i];
        }
    }
    return count;
}
