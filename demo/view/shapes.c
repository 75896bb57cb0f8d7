#include "view/shapes.h"

#include "scenery/decor.h"
#include "scenery/doors.h"
#include "scenery/indoors.h"
#include "scenery/props.h"
#include "scenery/terrain.h"

#include <string.h>

enum { MAX_SOLIDS_IN_VIEW = 4096, MAX_POOLS_IN_VIEW = 256 };

static bounds box_of(const placed *piece) {
    return (bounds){piece->shape.min, piece->shape.max};
}

static bool looks(const placed *piece, const char *look) {
    return piece->object &&
           strcmp(actl_level_text(piece->object->properties, "look", ""), look) == 0;
}

static bool is_ground(const placed *piece) {
    return piece->shape.role == ACTL_ROLE_SOLID && piece->shape.travel_ticks == 0 &&
           !piece->shape.breakable && !looks(piece, "wood") && !looks(piece, "stone") &&
           !looks(piece, "timber") && !looks(piece, "none") &&
           !is_door(piece->object, piece->layer);
}

static void paint_plain(const scene *scene, const placed *piece, colour fill, colour rim) {
    paint_flat(scene->canvas, piece->points, piece->shape.point_count, fill);
    paint_outline(scene->canvas, piece->points, piece->shape.point_count, 0.07f, rim);
}

static void paint_platform(const scene *scene, const placed *piece) {
    const bool thin = piece->shape.max.y - piece->shape.min.y <= 0.5f;
    if (looks(piece, "none")) {
        return;
    }
    if (piece->shape.breakable && piece->shape.is_box) {
        prop_bricks(scene, box_of(piece));
    } else if (piece->shape.is_box && is_door(piece->object, piece->layer)) {
        door_paint_locked(scene, box_of(piece));
    } else if (looks(piece, "timber")) {
        indoors_paint_timber(scene, box_of(piece));
    } else if (looks(piece, "wood")) {
        prop_log(scene, box_of(piece));
    } else if (piece->shape.is_box && (thin || piece->shape.role == ACTL_ROLE_ONEWAY)) {
        prop_plank(scene, box_of(piece), piece->shape.travel_ticks > 0);
    } else if (piece->shape.role == ACTL_ROLE_ONEWAY) {
        paint_plain(scene, piece, faded(WOOD, 0.6f), WOOD_LIGHT);
    } else {
        paint_plain(scene, piece, SOIL, MIST);
    }
}

static void paint_prop(const shapes_frame *frame, const placed *piece) {
    const scene *scene = frame->scene;
    const bounds box = box_of(piece);
    const bounds whole = piece->whole;
    const actl_role role = piece->shape.role;
    const bool is_box = piece->shape.is_box;
    if ((role == ACTL_ROLE_SOLID || role == ACTL_ROLE_ONEWAY) && !is_ground(piece)) {
        paint_platform(scene, piece);
    } else if (role == ACTL_ROLE_HAZARD && is_box) {
        prop_thorns(scene, box);
    } else if (role == ACTL_ROLE_HAZARD) {
        paint_plain(scene, piece, faded(ROSE, 0.7f), ROSE);
    } else if (role == ACTL_ROLE_CRATE && is_box) {
        prop_crate(scene, centre_of(box), minus(box.max, box.min), piece->angle);
    } else if (role == ACTL_ROLE_CRATE) {
        prop_barrel(scene, piece->points, piece->shape.point_count);
    } else if (role == ACTL_ROLE_SPRING && piece->is_first) {
        prop_spring(scene, whole);
    } else if (role == ACTL_ROLE_PICKUP && piece->is_first && is_key(piece->object, piece->layer)) {
        key_paint(scene, centre_of(whole));
    } else if (role == ACTL_ROLE_PICKUP && piece->is_first) {
        prop_ember(scene, centre_of(whole));
    } else if (role == ACTL_ROLE_CHECKPOINT && piece->is_first) {
        prop_checkpoint(scene, whole, piece->object && piece->shape.object == frame->checkpoint);
    } else if (role == ACTL_ROLE_GOAL && piece->is_first) {
        prop_beacon(scene, whole, frame->goal_lit);
    }
}

void shapes_paint_behind(const shapes_frame *frame) {
    const actl_level *level = actl_stage_level(frame->stage);
    for (size_t i = 0; !frame->has_art && actl_level_object_at(level, i); i++) {
        decor_paint(frame->scene, actl_level_object_at(level, i));
    }
    const placed *end = frame->shapes->items + frame->shapes->count;
    for (const placed *piece = frame->shapes->items; piece < end; piece++) {
        if (!piece->has_art) {
            paint_prop(frame, piece);
        }
    }
    for (const placed *piece = frame->shapes->items; piece < end; piece++) {
        if (!piece->has_art && piece->shape.role == ACTL_ROLE_LADDER) {
            prop_ladder(frame->scene, box_of(piece));
        }
    }
}

static bool under_water(const actl_level_shape *pool, const actl_level_shape *const *pools,
                        size_t count) {
    const vec2 above = {(pool->min.x + pool->max.x) / 2, pool->max.y + 0.05f};
    for (size_t i = 0; i < count; i++) {
        if (contains((bounds){pools[i]->min, pools[i]->max}, above)) {
            return true;
        }
    }
    return false;
}

void shapes_paint_before(const shapes_frame *frame) {
    const actl_level_shape *solids[MAX_SOLIDS_IN_VIEW];
    const actl_level_shape *pools[MAX_POOLS_IN_VIEW];
    size_t solid_count = 0;
    size_t pool_count = 0;
    const placed *end = frame->shapes->items + frame->shapes->count;
    for (const placed *piece = frame->shapes->items; piece < end; piece++) {
        const bool ground = !piece->has_art && is_ground(piece);
        const bool water = !piece->has_art && piece->shape.role == ACTL_ROLE_WATER;
        if (ground && solid_count < MAX_SOLIDS_IN_VIEW) {
            solids[solid_count++] = &piece->shape;
        } else if (water && piece->shape.is_box && pool_count < MAX_POOLS_IN_VIEW) {
            pools[pool_count++] = &piece->shape;
        } else if (ground || water) {
            paint_flat(frame->scene->canvas, piece->points, piece->shape.point_count,
                       ground ? EARTH : faded(AZURE, 0.5f));
        }
    }
    for (size_t i = 0; i < pool_count; i++) {
        prop_water(frame->scene, (bounds){pools[i]->min, pools[i]->max},
                   !under_water(pools[i], pools, pool_count));
    }
    terrain_paint(frame->scene, actl_stage_level(frame->stage), solids, solid_count, pools,
                  pool_count);
}

void shapes_paint_outlines(const shapes_frame *frame) {
    static const colour colours[] = {
        [ACTL_ROLE_NONE] = MIST,    [ACTL_ROLE_SOLID] = WHITE,     [ACTL_ROLE_ONEWAY] = WOOD_LIGHT,
        [ACTL_ROLE_LADDER] = FLAME, [ACTL_ROLE_HAZARD] = ROSE,     [ACTL_ROLE_WATER] = AZURE,
        [ACTL_ROLE_SPRING] = EMBER, [ACTL_ROLE_PICKUP] = EMBER,    [ACTL_ROLE_TRIGGER] = MIST,
        [ACTL_ROLE_GOAL] = MINT,    [ACTL_ROLE_CHECKPOINT] = MINT, [ACTL_ROLE_CRATE] = WOOD_LIGHT};
    const placed *end = frame->shapes->items + frame->shapes->count;
    for (const placed *piece = frame->shapes->items; piece < end; piece++) {
        const size_t role = (size_t)piece->shape.role;
        const colour paint = colours[role < COUNT_OF(colours) ? role : 0];
        paint_plain(frame->scene, piece, faded(paint, 0.08f), faded(paint, 0.8f));
    }
}
