// Placing an actor where its body fits, for a spawn, a respawn or a teleport.
#include <math.h>

#include "placing.h"

/// The search for free space goes out in steps of this many metres, or of this share of the way so
/// far.
static const float search_step = 0.125F;

const actl_vec2 actli_search_directions[ACTLI_SEARCH_DIRECTIONS] = {
    {0, 1}, {1, 0}, {-1, 0}, {0.7F, 0.7F}, {-0.7F, 0.7F}, {0, -1}, {0.7F, -0.7F}, {-0.7F, -0.7F},
};

actl_vec2 actli_slide_box(const actl_stage *stage, actl_vec2 feet, actl_vec2 size, actl_vec2 way) {
    actl_cast cast;
    (void)actl_world_cast(stage->world, feet, size, way, true, &cast);
    return actli_point_along(feet, way, cast.fraction);
}

bool actli_is_within_level(const actl_stage *stage, actl_vec2 feet) {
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
        (actli_is_within_level(stage, motion->body.position) ||
         actl_world_fits(stage->world, feet, motion->body.size))) {
        return true;
    }
    actli_actor_motion tried = *motion;
    float distance = search_step;
    while (distance <= reach) {
        for (size_t i = 0; i < ACTLI_SEARCH_DIRECTIONS; i++) {
            const actl_vec2 place = actli_point_along(feet, actli_search_directions[i], distance);
            if (fits_at(stage, &mover, place, &tried) &&
                actli_is_within_level(stage, tried.body.position)) {
                *motion = tried;
                const actl_vec2 free = tried.body.position;
                const actl_vec2 flush = actli_slide_box(stage, free, tried.body.size,
                                                        actli_point_along(feet, free, -1));
                if (fits_at(stage, &mover, flush, &tried)) {
                    *motion = tried;
                }
                return true;
            }
        }
        distance += search_step * fmaxf(distance, 1);
    }
    return false;
}

void actli_set_motion(actl_stage *stage, uint32_t slot, const actli_actor_motion *motion) {
    const actl_vec2 from = stage->motions[slot].body.position;
    stage->motions[slot] = *motion;
    stage->motions[slot].stuck = 0;
    stage->actors[slot].previous = motion->body.position;
    // What it decided earlier in the tick would carry its old speed to the new place.
    stage->outputs[slot].velocity = (actl_vec2){0};
    stage->outputs[slot].shift = (actl_vec2){0};
    actli_sync_body(stage, slot);
    actli_sync_solid(stage, slot);
    stage->solids[slot].lead = stage->solids[slot].previous_lead = (actl_vec2){0};
    actli_shift_carried(
        stage, slot,
        (actl_vec2){motion->body.position.x - from.x, motion->body.position.y - from.y});
}

static void move_to(actl_stage *stage, uint32_t slot, actl_vec2 feet, float reach) {
    actli_leave_carrier(stage, slot);
    actli_actor_motion motion = stage->motions[slot];
    (void)actli_find_free_space(stage, slot, feet, reach, &motion);
    actli_set_motion(stage, slot, &motion);
}

actl_result actli_stage_shift(actl_stage *stage, uint32_t slot, actl_vec2 feet) {
    if (!actli_point_is_valid(feet)) {
        return ACTL_ERROR_ARGUMENT;
    }
    const bool was_busy = actli_begin_change(stage);
    move_to(stage, slot, feet, 0);
    actli_notify_systems(stage, slot, ACTLI_TELEPORTED);
    actli_end_change(stage, was_busy);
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
