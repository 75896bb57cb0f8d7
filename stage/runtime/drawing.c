// The level's pictures as they are in play.
#include "runtime.h"

/// Where an object or a crate is drawn: turned about `centre`, and then moved.
typedef struct placement {
    actl_vec2 centre, rotation, offset;
} placement;

typedef struct painter {
    const actl_stage *stage;
    actl_bounds view;
    float fraction;
    actl_level_tile_fn *visit;
    void *user;
    size_t hidden_count; ///< Of the tiles in `objects.hidden`: those near the view that are gone.

    // While it draws a copy, these tell of what, where, and as which object.
    int32_t like, object;
    actli_tile like_tile;
    placement place;
} painter;

static actl_vec2 between(actl_vec2 from, actl_vec2 to, float share) {
    return (actl_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/// False if the object is not to be drawn.
static bool place_object(const painter *paint, size_t index, placement *place) {
    const actl_level_object *object = actl_stage_object_at(paint->stage, index);
    actl_object_state state;
    (void)actl_stage_object(paint->stage, index, &state);
    *place = (placement){between(object->min, object->max, 0.5F), state.rotation,
                         between(state.previous_offset, state.offset, paint->fraction)};
    return state.enabled;
}

static void draw(const painter *paint, actl_level_tile tile, const placement *place) {
    actl_bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < ACTLI_COUNT(tile.corners); i++) {
        actl_vec2 *corner = &tile.corners[i];
        if (place->rotation.x != 1) {
            const actl_vec2 arm = actli_minus(*corner, place->centre);
            const actl_vec2 turn = place->rotation;
            *corner = actli_plus(place->centre, (actl_vec2){arm.x * turn.x - arm.y * turn.y,
                                                            arm.x * turn.y + arm.y * turn.x});
        }
        *corner = actli_plus(*corner, place->offset);
        bounds.min = (actl_vec2){fminf(bounds.min.x, corner->x), fminf(bounds.min.y, corner->y)};
        bounds.max = (actl_vec2){fmaxf(bounds.max.x, corner->x), fmaxf(bounds.max.y, corner->y)};
    }
    tile.cell = actli_plus(tile.cell, place->offset);
    if (actli_boxes_share_area(bounds, paint->view)) {
        paint->visit(&tile, paint->user);
    }
}

/// Whether a picture shows a tile. A hidden layer only collides, so its tiles are shown by those of
/// every layer that is not scenery.
static bool shows(const actl_stage *stage, const actl_level_tile *picture, actli_tile tile) {
    const actl_bounds cell = actli_cell_bounds(stage, tile);
    const actl_vec2 at = picture->cell;
    if (picture->object >= 0 || picture->layer < 0 || at.x < cell.min.x || at.x >= cell.max.x ||
        at.y < cell.min.y || at.y >= cell.max.y) {
        return false;
    }
    const int32_t layer = actl_level_shape_at(stage->level, (size_t)tile.shape)->layer;
    return picture->layer == layer ||
           (!actl_level_layer_at(stage->level, (size_t)layer)->has_pictures &&
            !actl_level_layer_at(stage->level, (size_t)picture->layer)->scenery);
}

static void draw_own(const actl_level_tile *tile, void *user) {
    const painter *paint = user;
    const actl_stage *stage = paint->stage;
    placement place = {.rotation = {1, 0}};
    if (tile->object >= 0 && (tile->object == stage->info->spawn_object ||
                              actli_is_actor_object(stage, (size_t)tile->object) ||
                              !place_object(paint, (size_t)tile->object, &place))) {
        return;
    }
    for (size_t i = 0; i < paint->hidden_count; i++) {
        if (shows(stage, tile, stage->objects.hidden[i])) {
            return;
        }
    }
    draw(paint, *tile, &place);
}

static void draw_if_original(const actl_level_tile *tile, void *user) {
    const painter *paint = user;
    if (paint->like >= 0 ? tile->object == paint->like
                         : shows(paint->stage, tile, paint->like_tile)) {
        actl_level_tile copy = *tile;
        copy.object = paint->object;
        draw(paint, copy, &paint->place);
    }
}

/// Draws the pictures of the painter's `like` or `like_tile`, which lie in `original`, at its
/// place.
static void draw_copy(painter *paint, actl_bounds original) {
    const float span = original.max.x - original.min.x + original.max.y - original.min.y + 1;
    const actl_vec2 middle =
        actli_plus(between(original.min, original.max, 0.5F), paint->place.offset);
    const actl_bounds around = {{middle.x - span, middle.y - span},
                                {middle.x + span, middle.y + span}};
    if (actli_boxes_share_area(around, paint->view)) {
        actl_level_visit_tiles(paint->stage->level, original.min, original.max, draw_if_original,
                               paint);
    }
}

static void draw_added_objects(painter *paint) {
    const actl_stage *stage = paint->stage;
    for (size_t i = 0; i < ACTLI_USED(stage->objects.added, actli_added_object); i++) {
        const size_t object = stage->info->object_count + i;
        const actli_added_object *added = actli_added_at(stage, object);
        if (!place_object(paint, object, &paint->place)) {
            continue;
        }
        paint->object = (int32_t)object;
        paint->like = added->like;
        paint->like_tile = added->like_tile;
        paint->place.offset = actli_plus(paint->place.offset, stage->objects.views[i].shift);
        if (added->like >= 0) {
            const actl_level_object *like = actl_level_object_at(stage->level, (size_t)added->like);
            draw_copy(paint, (actl_bounds){like->min, like->max});
        } else if (added->like_tile.shape >= 0) {
            draw_copy(paint, actli_cell_bounds(stage, added->like_tile));
        }
    }
}

static void draw_tile_crates(painter *paint) {
    const actl_stage *stage = paint->stage;
    paint->object = paint->like = -1;
    for (size_t i = 0; i < stage->objects.crate_shapes.count; i++) {
        const size_t index = stage->objects.crate_shapes.items[i];
        const actl_level_shape *shape = actl_level_shape_at(stage->level, index);
        const actli_crate *crate = &stage->objects.crates[i];
        paint->like_tile = actli_tile_of_shape(stage, index);
        if (shape->object < 0 && actli_tile_is_there(stage, paint->like_tile)) {
            paint->place =
                (placement){between(shape->min, shape->max, 0.5F), crate->pose.rotation,
                            between(crate->previous, crate->pose.offset, paint->fraction)};
            draw_copy(paint, actli_cell_bounds(stage, paint->like_tile));
        }
    }
}

static void hide(painter *paint, actli_tile tile) {
    const float margin = 8; // Metres by which a large picture may overhang its cell.
    const actl_bounds near = {{tile.cell.x - margin, tile.cell.y - margin},
                              {tile.cell.x + margin, tile.cell.y + margin}};
    if (actli_boxes_share_area(near, paint->view)) {
        paint->stage->objects.hidden[paint->hidden_count++] = tile;
    }
}

/// Lists the tiles that are not where the level has them: holes, taken pickups and loose crates.
static void find_hidden_tiles(painter *paint) {
    const actl_stage *stage = paint->stage;
    const actli_objects *objects = &stage->objects;
    for (size_t i = 0; i < ACTLI_USED(objects->holes, actli_tile); i++) {
        hide(paint, ((const actli_tile *)objects->holes->data)[i]);
    }
    for (size_t i = 0; i < objects->tile_pickups.count; i++) {
        if (!actli_toggle_is_on(stage, stage->info->object_count + i)) {
            hide(paint, actli_tile_of_shape(stage, objects->tile_pickups.items[i]));
        }
    }
    for (size_t i = 0; i < objects->crate_shapes.count; i++) {
        if (actl_level_shape_at(stage->level, objects->crate_shapes.items[i])->object < 0) {
            hide(paint, actli_tile_of_shape(stage, objects->crate_shapes.items[i]));
        }
    }
}

/// How far outside the view the own place of an object that is now in it can be.
static actl_vec2 find_margin(const painter *paint) {
    actl_vec2 margin = {0, 0};
    for (size_t i = 0; i < paint->stage->info->object_count; i++) {
        placement place;
        if (place_object(paint, i, &place)) {
            const float turning = place.rotation.x != 1 ? 1 : 0;
            margin.x = fmaxf(margin.x, fabsf(place.offset.x) + turning);
            margin.y = fmaxf(margin.y, fabsf(place.offset.y) + turning);
        }
    }
    return margin;
}

void actl_stage_visit_tiles(const actl_stage *stage, actl_vec2 min, actl_vec2 max, float fraction,
                            actl_level_tile_fn *visit, void *user) {
    if (stage == NULL || visit == NULL) {
        return;
    }
    painter paint = {stage, {min, max}, fminf(fmaxf(fraction, 0), 1), visit, .user = user};
    find_hidden_tiles(&paint);
    // The wider view keeps its centre, which parallax follows.
    const actl_vec2 margin = find_margin(&paint);
    actl_level_visit_tiles(stage->level, actli_minus(min, margin), actli_plus(max, margin),
                           draw_own, &paint);
    draw_tile_crates(&paint);
    draw_added_objects(&paint);
}
