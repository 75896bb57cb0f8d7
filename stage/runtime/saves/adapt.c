// Fitting a loaded save to a level that has been edited since.
#include "runtime/saves/saves.h"

static bool settles_at(actl_stage *stage, uint32_t slot, actl_vec2 feet) {
    // What a mover remembers of its ground and sensors is about shapes that have been renumbered.
    actli_motion *motion = &stage->motions[slot];
    *motion = (actli_motion){0};
    return actli_place_kind(stage, actli_kind_at(stage, slot), feet, motion) == ACTL_OK &&
           actl_world_fits(stage->world, motion->body.position, motion->body.size);
}

/// One that the edit has buried goes home, and a home that is buried goes to where it started.
static void resettle(actl_stage *stage, uint32_t slot) {
    actli_actor *actor = &stage->actors[slot];
    const actl_vec2 feet = stage->motions[slot].body.position;
    if (!settles_at(stage, slot, actor->home)) {
        actor->checkpoint = -1;
        actor->home = actor->object >= 0
                          ? actl_level_object_at(stage->level, (size_t)actor->object)->position
                          : stage->info->spawn;
    }
    if (!settles_at(stage, slot, feet)) {
        (void)actl_stage_teleport(stage, actor->id, actor->home);
    }
    actor->previous = stage->motions[slot].body.position;
    actli_sync_body(stage, slot);
}

void actli_adapt_to_level(actl_stage *stage, const bool *known) {
    for (uint32_t slot = 0; slot < stage->core->slot_count; slot++) {
        const actli_actor *actor = &stage->actors[slot];
        if (actor->id != 0) {
            resettle(stage, slot);
        }
        if (actor->leaving) {
            (void)actl_stage_remove(stage, actor->id);
        }
    }
    for (size_t i = 0; i < stage->info->object_count; i++) {
        actl_error warning = {0};
        if (!known[i] && actli_is_actor_object(stage, i) &&
            actli_spawn_object(stage, i, &warning) != ACTL_OK) {
            warning.warning = true;
            actli_stage_report(&warning, stage);
        }
    }
}
