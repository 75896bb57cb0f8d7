// Putting an actor somewhere safely: where its body fits and, for a respawn, where it can stay.
#include <math.h>

#include "runtime.h"

enum { MAX_NEIGHBOURS = 64 };

/// The search for room goes out in steps of this many metres, or of this share of the way so far.
static const float room_step = 0.125F;

static const float ground_step_metres = 0.25F;
static const float ground_reach_metres = 8; ///< Either way from a checkpoint.
static const float cover_reach_metres = 3;  ///< To get out from under a crate or a door.
static const float contact_metres = 0.02F;
static const float least_ground_normal = 0.7F; ///< Its upward system, on a slope of 45 degrees.

/// Of two places that are equally near, the one that comes first here is taken.
static const actl_vec2 directions[] = {
    {0, 1}, {1, 0}, {-1, 0}, {0.7F, 0.7F}, {-0.7F, 0.7F}, {0, -1}, {0.7F, -0.7F}, {-0.7F, -0.7F},
};

static actl_vec2 along(actl_vec2 from, actl_vec2 way, float share) {
    return (actl_vec2){from.x + way.x * share, from.y + way.y * share};
}

/// How far a box gets on its way, with one-way platforms in its way too.
static actl_vec2 slide(const actl_stage *stage, actl_vec2 feet, actl_vec2 size, actl_vec2 way) {
    actl_cast cast;
    (void)actl_world_cast(stage->world, feet, size, way, true, &cast);
    return along(feet, way, cast.fraction);
}

/// Out of a level's floor, roof or outer wall, the nearest room may be the void behind it.
static bool is_within_level(const actl_stage *stage, actl_vec2 feet) {
    const actl_level_info *info = stage->info;
    return feet.y >= info->min.y && feet.y < fmaxf(info->size.y, info->max.y) &&
           feet.x >= info->min.x && feet.x <= info->max.x;
}

static bool fits_at(const actl_stage *stage, const actl_mover_desc *mover, actl_vec2 feet,
                    actli_actor_motion *motion) {
    return actl_mover_place(&motion->mover, stage->world, mover, feet, &motion->body) == ACTL_OK &&
           actl_world_fits(stage->world, motion->body.position, motion->body.size);
}

bool actli_find_free_space(const actl_stage *stage, uint32_t slot, actl_vec2 feet, float reach,
                           actli_actor_motion *motion) {
    const actl_mover_desc mover = actli_mover_of(stage, slot);
    if (fits_at(stage, &mover, feet, motion) &&
        (is_within_level(stage, motion->body.position) ||
         actl_world_fits(stage->world, feet, motion->body.size))) {
        return true;
    }
    actli_actor_motion tried = *motion;
    float distance = room_step;
    while (distance <= reach) {
        for (size_t i = 0; i < ACTLI_COUNT(directions); i++) {
            const actl_vec2 place = along(feet, directions[i], distance);
            if (fits_at(stage, &mover, place, &tried) &&
                is_within_level(stage, tried.body.position)) {
                *motion = tried;
                const actl_vec2 free = tried.body.position;
                const actl_vec2 flush = slide(stage, free, tried.body.size, along(feet, free, -1));
                if (fits_at(stage, &mover, flush, &tried)) {
                    *motion = tried;
                }
                return true;
            }
        }
        distance += room_step * fmaxf(distance, 1);
    }
    return false;
}

/// How good a place is to respawn at. A later one is better.
typedef enum safety {
    DEADLY,   ///< It is in a hazard, or falls into one or out of the level.
    FLEETING, ///< It cannot stay: on a moving platform, a spring or a steep slope, or in open
              ///< water.
    RESTLESS, ///< It stands on a belt, a crate or a brink, which will do as a last resort.
    SAFE,
} safety;

static bool overlap(actl_bounds a, actl_bounds b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static safety safety_beside(const actl_level_shape *shape) {
    if (shape->role == ACTL_ROLE_HAZARD) {
        return DEADLY;
    }
    const bool ground = shape->role == ACTL_ROLE_SOLID || shape->role == ACTL_ROLE_ONEWAY;
    if (shape->role == ACTL_ROLE_SPRING || (ground && shape->travel_ticks != 0)) {
        return FLEETING;
    }
    return shape->role == ACTL_ROLE_CRATE || shape->conveyor != 0 ? RESTLESS : SAFE;
}

/// The least safety of the shapes in a box.
static safety safety_within(const actl_stage *stage, actl_bounds box) {
    actl_shape found[MAX_NEIGHBOURS];
    const size_t count = actl_world_gather(stage->world, box, found, MAX_NEIGHBOURS);
    safety least = count <= MAX_NEIGHBOURS ? SAFE : FLEETING;
    for (size_t i = 0; i < count && count <= MAX_NEIGHBOURS; i++) {
        const actl_level_shape *shape = actli_shape_of_tag(stage, found[i].tag);
        if (shape != NULL && overlap(found[i].bounds, box) && safety_beside(shape) < least) {
            least = safety_beside(shape);
        }
    }
    return least;
}

/// Drops a body straight down, and judges its way and where it lands.
static safety drop(const actl_stage *stage, const actl_body *body, actl_vec2 *feet) {
    const actl_vec2 from = body->position;
    const actl_vec2 way = {0, -fminf(fmaxf(from.y - stage->info->min.y, 0) + 1, ACTL_MAX_MOVE)};
    actl_cast ground;
    const bool lands = actl_world_cast(stage->world, from, body->size, way, true, &ground);
    *feet = lands ? along(from, way, ground.fraction) : from;
    const float half_width = body->size.x / 2;
    const actl_bounds column = {{from.x - half_width, feet->y - contact_metres},
                                {from.x + half_width, from.y + body->size.y}};
    safety most = ground.normal.y >= least_ground_normal ? SAFE : FLEETING;
    const actl_vec2 under_middle = {0, -half_width - contact_metres};
    if (most == SAFE &&
        !actl_world_cast(stage->world, *feet, (actl_vec2){0, 0}, under_middle, true, NULL)) {
        most = RESTLESS;
    }
    if (!lands && !body->in_water) {
        most = DEADLY;
    }
    const safety met = safety_within(stage, column);
    return met < most ? met : most;
}

/// Keeps the first of the safest places that it is shown.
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
    body.position = slide(stage, body.position, body.size, (actl_vec2){0, body.size.y / 2});
    actl_vec2 feet;
    safety found = drop(stage, &body, &feet);
    if (found == DEADLY && motion.body.on_ground) {
        found = drop(stage, &motion.body, &feet); // The hazard may be overhead.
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
        slide(search->stage, motion.body.position, size, (actl_vec2){0, size.y / 2});
    for (int step = 1; (float)step * ground_step_metres <= ground_reach_metres; step++) {
        const float metres = (float)step * ground_step_metres;
        try_ground(search, slide(search->stage, from, size, (actl_vec2){-metres, 0}));
        try_ground(search, slide(search->stage, from, size, (actl_vec2){metres, 0}));
    }
}

bool actli_find_safe_ground(const actl_stage *stage, uint32_t slot, actl_vec2 near,
                            const actl_vec2 *otherwise, actl_vec2 *feet) {
    ground_search search = {.stage = stage, .slot = slot, .best = FLEETING};
    try_ground(&search, near);
    if (otherwise != NULL) {
        try_ground(&search, (actl_vec2){near.x, otherwise->y});
    }
    try_ground_around(&search, near);
    if (otherwise != NULL) {
        try_ground(&search, *otherwise);
        try_ground_around(&search, *otherwise);
    }
    if (search.best > FLEETING) {
        *feet = search.feet;
    }
    return search.best > FLEETING;
}

/// Tries every way out of whatever covers a place, such as a crate or a door.
static void try_ground_beyond(ground_search *search, actl_vec2 covered) {
    for (int step = 1; (float)step * ground_step_metres <= cover_reach_metres; step++) {
        for (size_t i = 0; i < ACTLI_COUNT(directions); i++) {
            const actl_vec2 place = along(covered, directions[i], (float)step * ground_step_metres);
            if (is_within_level(search->stage, place)) {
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
        drop(stage, &motion.body, &feet) != DEADLY) {
        return actor->home;
    }
    ground_search search = {.stage = stage, .slot = slot, .best = FLEETING, .feet = actor->home};
    try_ground_around(&search, motion.body.position);
    if (!actl_world_fits(stage->world, actor->home, motion.body.size)) {
        try_ground_beyond(&search, actor->home);
    }
    // Starting the level again is better than dying for ever.
    if (search.best == FLEETING && actor->checkpoint >= 0) {
        return actor->object >= 0
                   ? actl_level_object_at(stage->level, (size_t)actor->object)->position
                   : stage->info->spawn;
    }
    return search.feet;
}

void actli_set_motion(actl_stage *stage, uint32_t slot, const actli_actor_motion *motion) {
    stage->motions[slot] = *motion;
    stage->motions[slot].stuck = 0;
    stage->actors[slot].previous = motion->body.position;
    // What it decided earlier in the tick would carry its old speed to the new place.
    stage->outputs[slot].velocity = (actl_vec2){0};
    stage->outputs[slot].shift = (actl_vec2){0};
    actli_sync_body(stage, slot);
}

static void move_to(actl_stage *stage, uint32_t slot, actl_vec2 feet, float reach) {
    actli_actor_motion motion = stage->motions[slot];
    (void)actli_find_free_space(stage, slot, feet, reach, &motion);
    actli_set_motion(stage, slot, &motion);
}

actl_result actli_stage_shift(actl_stage *stage, uint32_t slot, actl_vec2 feet) {
    if (!actli_point_is_valid(feet)) {
        return ACTL_ERROR_ARGUMENT;
    }
    move_to(stage, slot, feet, 0);
    actli_notify_systems(stage, slot, ACTLI_TELEPORTED);
    return ACTL_OK;
}

void actli_place_actor(actl_stage *stage, uint32_t slot, actl_vec2 feet) {
    ACTLI_ASSERT(actli_point_is_valid(feet));
    move_to(stage, slot, feet, ACTLI_PLACING_REACH);
    const actl_input input = {.user = stage->user, .actor = stage->actors[slot].id};
    (void)actl_interrupt(actli_archetype_at(stage, slot)->moveset, actli_controller_at(stage, slot),
                         &input, &stage->pending);
    actl_output *output = &stage->outputs[slot];
    *output = (actl_output){.size = stage->motions[slot].body.size,
                            .facing = output->facing,
                            .invulnerable = output->invulnerable};
}

actl_result actl_stage_teleport(actl_stage *stage, actl_actor actor, actl_vec2 position) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK || !actli_point_is_valid(position)) {
        return found != ACTL_OK ? found : ACTL_ERROR_ARGUMENT;
    }
    const bool was_busy = actli_begin_change(stage);
    actli_place_actor(stage, slot, position);
    actli_notify_systems(stage, slot, ACTLI_TELEPORTED);
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}
