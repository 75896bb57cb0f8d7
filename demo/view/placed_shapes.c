#include "view/placed_shapes.h"

#include <stdlib.h>
#include <string.h>

static const float MARGIN_METRES = 3;
static const float TALLEST_PROP_METRES = 18;

static placed *add_shape(placed_shapes *list, const actl_level_shape *shape, bounds box) {
    if (list->count == MAX_PLACED_SHAPES) {
        return NULL;
    }
    placed *added = &list->items[list->count++];
    *added = (placed){.shape = *shape, .whole = box, .is_first = true};
    added->shape.points = added->points;
    added->shape.min = box.min;
    added->shape.max = box.max;
    return added;
}

static void add_object(placed_shapes *list, const actl_stage *stage, const tiles *tiles,
                       size_t index, bounds view, float fraction) {
    const actl_level_object *object = actl_stage_object_at(stage, index);
    actl_object_state state;
    if (actl_stage_object(stage, index, &state) != ACTL_OK || !state.enabled) {
        return;
    }
    const vec2 offset = between(state.previous_offset, state.offset, fraction);
    const vec2 pivot = between(object->min, object->max, 0.5f);
    const transform now = {
        state.rotation, {-state.rotation.y, state.rotation.x}, plus(pivot, offset)};
    for (size_t i = 0; i < object->shape_count; i++) {
        const uint64_t tag = object->first_shape + i + 1;
        const actl_level_shape *shape = actl_stage_shape(stage, tag);
        const bounds box = {plus(shape->min, offset), plus(shape->max, offset)};
        const float margin = shape->role == ACTL_ROLE_GOAL ? TALLEST_PROP_METRES : MARGIN_METRES;
        placed *piece = overlaps(grown(view, margin), box) ? add_shape(list, shape, box) : NULL;
        if (!piece) {
            continue;
        }
        piece->object = object;
        piece->whole = (bounds){plus(object->min, offset), plus(object->max, offset)};
        piece->angle = atan2f(state.rotation.y, state.rotation.x);
        piece->is_first = i == 0;
        piece->has_art = tiles_show_shape(tiles, stage, tag, box);
        for (int32_t point = 0; point < shape->point_count; point++) {
            piece->points[point] = transform_point(&now, minus(shape->points[point], pivot));
        }
    }
}

/// Adds what is left of a shape of tiles. `original` has its role and its material.
static placed *add_tiles(placed_shapes *list, const actl_level_shape *original,
                         const actl_shape *now) {
    const bounds box = {now->bounds.min, now->bounds.max};
    placed *piece = add_shape(list, original, box);
    if (!piece) {
        return NULL;
    }
    const vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    piece->shape.is_box = now->vertex_count == 0;
    piece->shape.point_count = piece->shape.is_box ? 4 : now->vertex_count;
    memcpy(piece->points, piece->shape.is_box ? corners : now->vertices,
           (size_t)piece->shape.point_count * sizeof(vec2));
    if (original->role == ACTL_ROLE_CRATE && original->is_box && !piece->shape.is_box) {
        // A crate is drawn as the box that it was, turned as its first edge has.
        const vec2 half = times(minus(original->max, original->min), 0.5f);
        const vec2 edge = minus(now->vertices[1], now->vertices[0]);
        piece->shape.is_box = true;
        piece->shape.min = minus(centre_of(box), half);
        piece->shape.max = plus(centre_of(box), half);
        piece->angle = atan2f(edge.y, edge.x);
    }
    return piece;
}

static int compare_ids(const void *first, const void *second) {
    const actl_shape_id a = ((const actl_shape *)first)->id;
    const actl_shape_id b = ((const actl_shape *)second)->id;
    return (a > b) - (a < b);
}

void placed_shapes_find(placed_shapes *list, const actl_stage *stage, const tiles *tiles,
                        bounds view, float fraction) {
    list->count = 0;
    for (size_t i = 0; actl_stage_object_at(stage, i); i++) {
        add_object(list, stage, tiles, i, view, fraction);
    }
    // Only the collision world knows what is left of the tiles. It gives them in no set order.
    const bounds near = grown(view, MARGIN_METRES);
    size_t count = actl_world_gather(actl_stage_world(stage), (actl_bounds){near.min, near.max},
                                     list->gathered, MAX_PLACED_SHAPES);
    count = SDL_min(count, MAX_PLACED_SHAPES);
    qsort(list->gathered, count, sizeof *list->gathered, compare_ids);
    for (const actl_shape *now = list->gathered; now < list->gathered + count; now++) {
        // The ground just past the room's edge is no shape of this room. It shows that the way goes
        // on.
        const actl_level_shape *shape = actl_stage_shape(stage, now->tag);
        if (!shape && now->kind == ACTL_SHAPE_SOLID) {
            add_tiles(list, &(actl_level_shape){.role = ACTL_ROLE_SOLID, .object = -1}, now);
        }
        if (!shape || shape->object >= 0 ||
            (shape->role == ACTL_ROLE_LADDER && now->kind == ACTL_SHAPE_ONEWAY)) {
            continue;
        }
        placed *piece = add_tiles(list, shape, now);
        if (piece) {
            piece->layer = actl_level_layer_at(actl_stage_level(stage), (size_t)shape->layer);
            piece->has_art = tiles_show_shape(tiles, stage, now->tag, piece->whole);
        }
    }
}
