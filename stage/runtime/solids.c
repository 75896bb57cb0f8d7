// Actors that block others, or that others stand on. Each has a box in the world, which repeats its
// owner's last move during the world's step. So every actor moves among the others as they were
// when the tick began, and the result does not depend on their order or their threads.
#include "runtime.h"

actl_result actli_reserve_solids(actl_stage *stage, actl_error *error) {
    if (stage->solids == NULL) {
        stage->solids = actli_arena_allocate(&stage->arena, stage->capacity, sizeof *stage->solids);
    }
    if (stage->solids == NULL) {
        return actli_fail_memory(error);
    }
    for (uint32_t slot = 0; slot < stage->capacity; slot++) {
        stage->solids[slot] = (actli_solid){.shape = actl_world_reserve(stage->world, error)};
        if (stage->solids[slot].shape == 0) {
            return error->code;
        }
        ACTLI_ASSERT(stage->solids[slot].shape == stage->solids[0].shape + slot);
    }
    return ACTL_OK;
}

void actli_sync_solid(actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    actli_solid *solid = &stage->solids[slot];
    if (slot < stage->globals->slot_count && actor->solidity != ACTL_ACTOR_PASSABLE &&
        actor->dead_ticks == 0 && actor->carrier == 0) {
        const actl_shape_kind kind =
            actor->solidity == ACTL_ACTOR_SOLID ? ACTL_SHAPE_SOLID : ACTL_SHAPE_ONEWAY;
        (void)actl_world_follow(stage->world, solid->shape, kind, actor->previous,
                                &stage->motions[slot].body);
        solid->filled = true;
        stage->solid_end = slot < stage->solid_end ? stage->solid_end : slot + 1;
    } else if (solid->filled) {
        (void)actl_world_set_shape(stage->world, solid->shape, NULL, NULL);
        solid->filled = false;
    }
}

int32_t actli_mount_of(const actl_stage *stage, uint32_t slot) {
    if (stage->solid_end == 0 || stage->actors[slot].carrier != 0) {
        return -1;
    }
    const uint64_t mount = actl_mover_mount(&stage->motions[slot].mover) - stage->solids[0].shape;
    return mount < stage->globals->slot_count && stage->solids[mount].filled ? (int32_t)mount : -1;
}

/// The sum of the last moves of the mounts under an actor, or under its carrier.
static actl_vec2 lead_of(const actl_stage *stage, uint32_t slot) {
    actl_vec2 lead = {0};
    for (int depth = 0; depth < ACTL_MAX_CARRY_DEPTH; depth++) {
        const int32_t carrier = actli_stage_slot(stage, stage->actors[slot].carrier);
        const int32_t mount = actli_mount_of(stage, slot);
        if (carrier < 0 && mount < 0) {
            break;
        }
        slot = (uint32_t)(carrier >= 0 ? carrier : mount);
        if (mount >= 0) {
            lead.x += stage->motions[slot].body.position.x - stage->actors[slot].previous.x;
            lead.y += stage->motions[slot].body.position.y - stage->actors[slot].previous.y;
        }
    }
    return lead;
}

void actli_sync_solids(actl_stage *stage) {
    for (uint32_t slot = 0; slot < stage->solid_end; slot++) {
        actli_sync_solid(stage, slot);
    }
    for (uint32_t slot = 0; stage->solid_end > 0 && slot < stage->globals->slot_count; slot++) {
        stage->solids[slot].previous_lead = stage->solids[slot].lead;
        stage->solids[slot].lead = lead_of(stage, slot);
    }
}

actl_result actl_stage_set_solidity(actl_stage *stage, actl_actor actor, actl_solidity solidity) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK || (uint32_t)solidity > ACTL_ACTOR_ONEWAY) {
        return found != ACTL_OK ? found : ACTL_ERROR_ARGUMENT;
    }
    stage->actors[slot].solidity = solidity;
    actli_sync_solid(stage, slot);
    return ACTL_OK;
}

actl_vec2 actl_stage_draw_position(const actl_stage *stage, actl_actor actor, float fraction) {
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0) {
        return (actl_vec2){0};
    }
    const actli_solid *solid = &stage->solids[slot];
    const actl_vec2 from = actli_moved_by(stage->actors[slot].previous, solid->previous_lead);
    const actl_vec2 to = actli_moved_by(stage->motions[slot].body.position, solid->lead);
    return (actl_vec2){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}
