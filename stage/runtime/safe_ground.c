// Finding ground on which an actor can safely respawn.
#include <math.h>

#include "placing.h"

enum { MAX_NEIGHBOURS = 64 };

static const float ground_step_metres = 0.25F;
static const float ground_reach_metres = 8; ///< Either way from a checkpoint.
static const float cover_reach_metres = 3;  ///< To get out from under a crate or a door.
static const float contact_metres = 0.02F;
static const float least_ground_normal = 0.7F; ///< Its upward system, on a slope of 45 degrees.

/// How good a place is to respawn at. A later one is better.
typedef enum safety {
    DEADLY,      ///< It is in a hazard, or falls into one or out of the level.
    UNSTABLE,    ///< It cannot stay: on a moving platform, a spring or a steep slope, or in open
                 ///< water.
    LAST_RESORT, ///< It stands on a belt, a crate or a brink.
    SAFE,
} safety;

static bool overlap(actl_bounds a, actl_bounds b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static safety safety_of_shape(const actl_level_shape *shape) {
    if (shape->role == ACTL_ROLE_HAZARD) {
        return DEADLY;
    }
    const bool ground = shape->role == ACTL_ROLE_SOLID || shape->role == ACTL_ROLE_ONEWAY;
    if (shape->role == ACTL_ROLE_SPRING || (ground && shape->travel_ticks != 0)) {
        return UNSTABLE;
    }
    return shape->role == ACTL_ROLE_CRATE || shape->conveyor != 0 ? LAST_RESORT : SAFE;
}

/// The least safety of the shapes in a box.
static safety safety_within(const actl_stage *stage, actl_bounds box) {
    actl_shape found[MAX_NEIGHBOURS];
    const size_t count = actl_world_gather(stage->world, box, found, MAX_NEIGHBOURS);
    safety least = count <= MAX_NEIGHBOURS ? SAFE : UNSTABLE;
    for (size_t i = 0; i < count && count <= MAX_NEIGHBOURS; i++) {
        const actl_level_shape *shape = actl_stage_shape(stage, found[i].tag);
        if (shape != NULL && overlap(found[i].bounds, box) && safety_of_shape(shape) < least) {
            least = safety_of_shape(shape);
        }
    }
    return least;
}

/// Drops a body straight down, and judges its way and where it lands.
static safety drop_body(const actl_stage *stage, const actl_body *body, actl_vec2 *feet) {
    const actl_vec2 from = body->position;
    const actl_vec2 way = {0, -fminf(fmaxf(from.y - stage->info->min.y, 0) + 1, ACTL_MAX_MOVE)};
    actl_cast ground;
    const bool lands = actl_world_cast(stage->world, from, body->size, way, true, &ground);
    *feet = lands ? actli_point_along(from, way, ground.fraction) : from;
    const float half_width = body->size.x / 2;
    const actl_bounds column = {{from.x - half_width, feet->y - contact_metres},
                                {from.x + half_width, from.y + body->size.y}};
    safety most = ground.normal.y >= least_ground_normal ? SAFE : UNSTABLE;
    const actl_vec2 under_middle = {0, -half_width - contact_metres};
    if (most == SAFE &&
        !actl_world_cast(stage->world, *feet, (actl_vec2){0, 0}, under_middle, true, NULL)) {
        most = LAST_RESORT;
    }
    if (!lands && !body->in_water) {
        most = DEADLY;
    }
    const safety met = safety_within(stage, column);
    return met < most ? met : most;
}

/// A search keeps the safest place that it has tried, and of equally safe ones the first.
typedef struct ground_search {
    const actl_stage *stage;
    uint32_t slot;
    safety best;
    actl_vec2 feet;
} ground_search;

static void try_ground(ground_search *search, actl_vec2 near) {
    const actl_stage *stage = search->stage;
    actli_actor_motion motion = {0};
    if (search->best == SAFE || !actli_find_free_space(stage, search->slot, near, 0, &motion)) {
        return;
    }
    // Starting higher catches a one-way floor that the place is drawn a little below.
    actl_body body = motion.body;
    body.position =
        actli_slide_box(stage, body.position, body.size, (actl_vec2){0, body.size.y / 2});
    actl_vec2 feet;
    safety found = drop_body(stage, &body, &feet);
    if (found == DEADLY && motion.body.on_ground) {
        found = drop_body(stage, &motion.body, &feet); // The hazard may be overhead.
    }
    if (found > search->best) {
        search->best = found;
        search->feet = fabsf(feet.y - near.y) < contact_metres ? motion.body.position : feet;
    }
}

/// Tries the ground on both sides of a place, nearest first, as far as the walls.
static void try_ground_around(ground_search *search, actl_vec2 near) {
    actli_actor_motion motion = {0};
    if (search->best == SAFE ||
        !actli_find_free_space(search->stage, search->slot, near, 0, &motion)) {
        return;
    }
    const actl_vec2 size = motion.body.size;
    const actl_vec2 from =
        actli_slide_box(search->stage, motion.body.position, size, (actl_vec2){0, size.y / 2});
    for (int step = 1; (float)step * ground_step_metres <= ground_reach_metres; step++) {
        const float metres = (float)step * ground_step_metres;
        try_ground(search, actli_slide_box(search->stage, from, size, (actl_vec2){-metres, 0}));
        try_ground(search, actli_slide_box(search->stage, from, size, (actl_vec2){metres, 0}));
    }
}

bool actli_find_safe_ground(const actl_stage *stage, uint32_t slot, actl_vec2 near,
                            const actl_vec2 *otherwise, actl_vec2 *feet) {
    ground_search search = {.stage = stage, .slot = slot, .best = UNSTABLE};
    try_ground(&search, near);
    if (otherwise != NULL) {
        try_ground(&search, (actl_vec2){near.x, otherwise->y});
    }
    try_ground_around(&search, near);
    if (otherwise != NULL) {
        try_ground(&search, *otherwise);
        try_ground_around(&search, *otherwise);
    }
    if (search.best > UNSTABLE) {
        *feet = search.feet;
    }
    return search.best > UNSTABLE;
}

/// Tries every way out of whatever covers a place, such as a crate or a door.
static void try_ground_beyond(ground_search *search, actl_vec2 covered) {
    for (int step = 1; (float)step * ground_step_metres <= cover_reach_metres; step++) {
        for (size_t i = 0; i < ACTLI_SEARCH_DIRECTIONS; i++) {
            const actl_vec2 place = actli_point_along(covered, actli_search_directions[i],
                                                      (float)step * ground_step_metres);
            if (actli_is_within_level(search->stage, place)) {
                try_ground(search, place);
            }
        }
    }
}

actl_vec2 actli_respawn_place(const actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    actli_actor_motion motion = {0};
    actl_vec2 feet;
    if (!actli_find_free_space(stage, slot, actor->home, ACTLI_PLACING_REACH, &motion) ||
        drop_body(stage, &motion.body, &feet) != DEADLY) {
        return actor->home;
    }
    ground_search search = {.stage = stage, .slot = slot, .best = UNSTABLE, .feet = actor->home};
    try_ground_around(&search, motion.body.position);
    if (!actl_world_fits(stage->world, actor->home, motion.body.size)) {
        try_ground_beyond(&search, actor->home);
    }
    // Starting the level again is better than dying for ever.
    if (search.best == UNSTABLE && actor->checkpoint >= 0) {
        return actli_start_place(stage, slot);
    }
    return search.feet;
}
