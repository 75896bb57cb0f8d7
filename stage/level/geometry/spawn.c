// Puts the player's feet on the ground: at the map's spawn, or at a place found for them.
#include "geometry/geometry.h"

#include <math.h>

enum {
    /// The level is searched from the left, in strips of this many metres.
    STRIP_METRES = 24,
    /// The search ends after this many tests of a shape, and as many more for each shape.
    SEARCH_STEPS = 20000000,
    SEARCH_STEPS_A_SHAPE = 16,
};

/// Touching is not overlapping, in metres.
static const float skin = 0.01F;

/// Rise over run.
static const float steepest_floor = 0.5F;

static bool is_floor(const actl_level_shape *shape) {
    return (shape->role == ACTL_ROLE_SOLID || shape->role == ACTL_ROLE_ONEWAY) &&
           shape->travel_ticks == 0;
}

/// The height and the slope of a shape's top at `x`. False if it has none there.
static bool top_at(const actl_level_shape *shape, float x, float *y, float *slope) {
    for (int32_t i = 0; i < shape->point_count; i++) {
        const actl_vec2 right = shape->points[i];
        const actl_vec2 left = shape->points[(i + 1) % shape->point_count];
        if (left.x < right.x && left.x <= x && x <= right.x) {
            *slope = (right.y - left.y) / (right.x - left.x);
            *y = left.y + *slope * (x - left.x);
            return true;
        }
    }
    return false;
}

static bool overlaps(const actl_level_shape *shape, actl_vec2 min, actl_vec2 max) {
    if (shape->max.x <= min.x || shape->min.x >= max.x || shape->max.y <= min.y ||
        shape->min.y >= max.y) {
        return false;
    }
    for (int32_t i = 0; i < shape->point_count; i++) {
        const actl_vec2 from = shape->points[i];
        const actl_vec2 to = shape->points[(i + 1) % shape->point_count];
        const actl_vec2 out = {to.y - from.y, from.x - to.x};
        const float deepest_x = out.x > 0 ? min.x : max.x;
        const float deepest_y = out.y > 0 ? min.y : max.y;
        if (out.x * (deepest_x - from.x) + out.y * (deepest_y - from.y) >= 0) {
            return false;
        }
    }
    return true;
}

typedef struct spawn_search {
    const actl_level *level;
    uint32_t *near; ///< The shapes that matter in this strip.
    size_t near_count;
    int64_t steps_left;
    actl_vec2 room;     ///< That must be free above the feet.
    bool needs_footing; ///< There must be floor to both sides too.
    float ceiling;
    const actl_vec2 *target; ///< What to be near, or NULL.
} spawn_search;

/// How far up a body must start to clear a slope.
static float clearance(const spawn_search *search, float slope) {
    return fabsf(slope) * search->room.x / 2;
}

static bool can_stand(spawn_search *search, actl_vec2 feet, float slope) {
    const float half = search->room.x / 2;
    const actl_vec2 min = {feet.x - half + skin, feet.y + clearance(search, slope) + skin};
    const actl_vec2 max = {feet.x + half - skin, min.y + search->room.y - 2 * skin};
    bool footing[2] = {false, false};
    if (max.y > search->ceiling) {
        return false;
    }
    for (size_t i = 0; i < search->near_count; i++) {
        const actl_level_shape *shape = &search->level->shapes[search->near[i]];
        search->steps_left--;
        // A crate that is anywhere overhead may fall.
        const actl_vec2 top = {max.x,
                               shape->role == ACTL_ROLE_CRATE ? search->level->info.max.y : max.y};
        if (shape->role != ACTL_ROLE_ONEWAY && overlaps(shape, min, top)) {
            return false;
        }
        for (int side = 0; side < 2 && is_floor(shape); side++) {
            const float x = side ? max.x : min.x;
            footing[side] |= overlaps(shape, (actl_vec2){x - skin, 2 * feet.y - min.y - 0.25F},
                                      (actl_vec2){x + skin, min.y});
        }
    }
    return !search->needs_footing || (footing[0] && footing[1]);
}

static void gather(spawn_search *search, float left, float right) {
    search->near_count = 0;
    for (uint32_t i = 0; i < search->level->info.shape_count; i++) {
        const actl_level_shape *shape = &search->level->shapes[i];
        const bool harmless = shape->role == ACTL_ROLE_LADDER || shape->role == ACTL_ROLE_PICKUP ||
                              shape->role == ACTL_ROLE_TRIGGER ||
                              shape->role == ACTL_ROLE_CHECKPOINT;
        if (shape->max.x > left && shape->min.x < right && !harmless) {
            search->near[search->near_count++] = i;
        }
    }
    search->steps_left -= (int64_t)search->level->info.shape_count + 1;
}

/// Levels start at the bottom left, so with no target the best place is the nearest to that.
static float cost_of(const spawn_search *search, actl_vec2 feet) {
    const actl_vec2 *target = search->target;
    return target ? fabsf(feet.x - target->x) + fabsf(feet.y - target->y) : feet.x + feet.y / 2;
}

static bool search_strip(spawn_search *search, float left, actl_vec2 *best) {
    float best_cost = INFINITY;
    gather(search, left - search->room.x, left + STRIP_METRES + search->room.x);
    for (size_t i = search->near_count; i-- > 0 && search->steps_left > 0;) {
        const actl_level_shape *shape = &search->level->shapes[search->near[i]];
        const float start = fmaxf(shape->min.x, left);
        const float width = fminf(shape->max.x, left + STRIP_METRES) - start;
        for (int step = 0; is_floor(shape) && (float)step < width; step++) {
            actl_vec2 feet = {start + (float)step + fminf(width - (float)step, 1) / 2, 0};
            float slope;
            search->steps_left--;
            if (top_at(shape, feet.x, &feet.y, &slope) && fabsf(slope) <= steepest_floor &&
                cost_of(search, feet) < best_cost && can_stand(search, feet, slope)) {
                best_cost = cost_of(search, feet);
                *best = (actl_vec2){feet.x, feet.y + clearance(search, slope)};
            }
        }
    }
    return best_cost < INFINITY;
}

static bool find_place(map_loader *loader, const actl_level *level, const actl_vec2 *target,
                       actl_vec2 *feet) {
    static const actl_vec2 rooms[] = {{3, 2}, {1, 2}, {1, 1}, {1, 1}};
    const actl_level_info *info = &level->info;
    spawn_search search = {.level = level, .target = target};
    search.near = actli_arena_allocate(&loader->scratch, info->shape_count, sizeof *search.near);
    for (size_t i = 0; search.near && i < ACTLI_COUNT(rooms); i++) {
        search.room = rooms[i];
        search.needs_footing = i == 0;
        // The roof of a closed level is the last resort.
        search.ceiling = i + 1 < ACTLI_COUNT(rooms) ? info->max.y : INFINITY;
        search.steps_left = SEARCH_STEPS + SEARCH_STEPS_A_SHAPE * (int64_t)info->shape_count;
        if (target && search_strip(&search, target->x - STRIP_METRES / 2.0F, feet)) {
            return true;
        }
        for (int32_t strip = 0; search.steps_left > 0; strip++) {
            const float left = info->min.x + (float)strip * STRIP_METRES;
            if (left >= info->max.x) {
                break;
            }
            if (search_strip(&search, left, feet)) {
                return true;
            }
        }
    }
    return false;
}

/// A sprite that marks the start is often sunk a little into its floor.
static actl_vec2 lift_out_of_floor(const actl_level *level, const actl_level_object *object) {
    const float most = fmaxf(0.5F, (object->max.y - object->min.y) / 2);
    actl_vec2 feet = object->position;
    for (size_t i = 0; i < level->info.shape_count; i++) {
        const actl_level_shape *shape = &level->shapes[i];
        float top;
        float slope;
        if (is_floor(shape) && top_at(shape, feet.x, &top, &slope) && top > feet.y &&
            top <= object->position.y + most) {
            feet.y = top;
        }
    }
    return feet;
}

/// What keeps the player from playing at `feet`, or NULL.
static const char *find_obstacle(const actl_level *level, actl_vec2 feet) {
    // The mover frees a body that is only partly in a solid, so what counts is its middle.
    const actl_vec2 min = {feet.x - skin, feet.y + 0.6F};
    const actl_vec2 max = {feet.x + skin, min.y + skin};
    bool lands = false;
    for (size_t i = 0; i < level->info.shape_count; i++) {
        const actl_level_shape *shape = &level->shapes[i];
        if (shape->role == ACTL_ROLE_SOLID && overlaps(shape, min, max)) {
            return "is inside a solid";
        }
        lands |= shape->role != ACTL_ROLE_HAZARD && shape->min.y < min.y &&
                 shape->min.x < feet.x + 0.5F && shape->max.x > feet.x - 0.5F;
    }
    return lands ? NULL : "has nothing below it";
}

/// The leftmost cell that marks the start, and the lowest of those, as an object.
static actl_level_object find_start_cell(const map_model *map) {
    const map_layer *layer = map->spawn_layer;
    const map_transform to_metres = actli_layer_transform(map, layer);
    actl_level_object start = {.name = layer->name, .class_name = "", .position = {INFINITY, 0}};
    for (size_t g = 0; g < layer->grids.count; g++) {
        const map_grid *grid = &layer->grids.items[g];
        const size_t width = (size_t)grid->width;
        for (size_t i = 0; i < width * (size_t)grid->height; i++) {
            if (!grid->cells[i] || layer->parts.items[grid->cells[i] - 1].role != ACTL_ROLE_SPAWN) {
                continue;
            }
            const size_t row = i / width;
            const map_point feet = actli_transform_point(
                to_metres, (map_point){(grid->x + (double)(i % width) + 0.5) * layer->cell_size.x,
                                       (grid->y + (double)row + 1) * layer->cell_size.y});
            if ((float)feet.x <= start.position.x) {
                start.position = (actl_vec2){(float)feet.x, (float)feet.y};
            }
        }
    }
    return start;
}

/// A point of the class `spawn` is obeyed. Any other was a guess, and may have been a wrong one.
static void place_at_object(map_loader *loader, actl_level *level,
                            const actl_level_object *object) {
    actl_level_info *info = &level->info;
    if (object->point_count == 1 && actli_exact_role(object->class_name) == ACTL_ROLE_SPAWN) {
        info->spawn = object->position;
        return;
    }
    info->spawn = lift_out_of_floor(level, object);
    const char *obstacle = find_obstacle(level, info->spawn);
    if (obstacle && find_place(loader, level, &object->position, &info->spawn)) {
        char x[ACTLI_NUMBER_SIZE];
        char y[ACTLI_NUMBER_SIZE];
        actli_load_warn(loader, (map_place){loader->start.file, 0, 0},
                        "the spawn '%.100s' %s, so the player starts at %s,%s",
                        object->name[0] ? object->name : object->class_name, obstacle,
                        actli_format_float(info->spawn.x, x), actli_format_float(info->spawn.y, y));
    }
}

void actli_place_spawn(map_model *map, actl_level *level) {
    actl_level_info *info = &level->info;
    map_loader *loader = map->loader;
    const map_place whole = {loader->start.file, 0, 0};
    if (map->spawn) {
        const actl_level_object start =
            info->spawn_object >= 0 ? level->objects[info->spawn_object] : find_start_cell(map);
        place_at_object(loader, level, &start);
        return;
    }
    info->spawn = (actl_vec2){info->size.x / 2, info->size.y / 2};
    const bool found = find_place(loader, level, NULL, &info->spawn);
    const char *reason = found ? "it is a place to stand, near the bottom left"
                               : "it is the middle, as there is nowhere to stand";
    ACTLI_APPEND(&loader->kept, &level->guesses,
                 (actl_level_guess){ACTL_ROLE_SPAWN, -1, 1, reason});
    if (!loader->in_first_room) {
        return;
    }
    char x[ACTLI_NUMBER_SIZE];
    char y[ACTLI_NUMBER_SIZE];
    actli_load_warn(loader, whole,
                    "the map has no spawn, so it gets one at %s,%s; to choose, add a point "
                    "of class 'spawn'",
                    actli_format_float(info->spawn.x, x), actli_format_float(info->spawn.y, y));
}
