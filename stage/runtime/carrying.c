// Actors that are attached to others: a carried pot, a rider in a saddle. An attached actor does
// not move by itself. It is put in its place after the others have moved, so it never lags behind.
#include <math.h>

#include "runtime.h"

static const float max_offset_metres = 256;
static const float max_throw_speed = 1e4F; ///< In metres a second, along each axis.

uint32_t actli_carry_depth(const actl_stage *stage, uint32_t slot) {
    uint32_t depth = 0;
    for (int32_t under = actli_stage_slot(stage, stage->actors[slot].carrier);
         under >= 0 && depth <= ACTL_MAX_CARRY_DEPTH;
         under = actli_stage_slot(stage, stage->actors[under].carrier)) {
        depth++;
    }
    return depth;
}

/// Whether `carrier` is under the actor in `slot`, at any depth.
static bool is_carried_by(const actl_stage *stage, uint32_t slot, actl_actor carrier) {
    for (int32_t at = (int32_t)slot; at >= 0;
         at = actli_stage_slot(stage, stage->actors[at].carrier)) {
        if (stage->actors[at].carrier == carrier) {
            return true;
        }
    }
    return false;
}

/// Returns the slot of the lowest carrier under an actor, and adds the offsets on the way there.
static uint32_t find_root(const actl_stage *stage, uint32_t slot, actl_vec2 *offset) {
    while (stage->actors[slot].carrier != 0) {
        const int32_t found = actli_stage_slot(stage, stage->actors[slot].carrier);
        ACTLI_ASSERT(found >= 0);
        const uint32_t carrier = (uint32_t)found;
        actl_vec2 step = stage->actors[slot].carry_offset;
        const actl_active active = actl_get_active(actli_archetype_at(stage, carrier)->moveset,
                                                   actli_controller_at(stage, carrier), 0);
        step.x = active.facing < 0 ? -step.x : step.x;
        if (stage->outputs[carrier].upside_down) {
            step.y =
                stage->motions[carrier].body.size.y - step.y - stage->motions[slot].body.size.y;
        }
        *offset = actli_moved_by(*offset, step);
        slot = carrier;
    }
    return slot;
}

/// Puts an attached actor at `feet`, even inside a wall, and lets it touch the sensors there.
static void carry_to(actl_stage *stage, uint32_t slot, actl_vec2 feet) {
    actli_actor_motion *motion = &stage->motions[slot];
    const actl_mover_desc mover = actli_mover_of(stage, slot);
    const actl_output still = {.size = stage->outputs[slot].size, .facing = 1};
    actl_body sensed;
    actl_move_result result;
    if (actl_mover_place(&motion->mover, stage->world, &mover, feet, NULL) != ACTL_OK ||
        actl_move(&motion->mover, stage->world, &mover, &still, &sensed, &result) != ACTL_OK) {
        return;
    }
    motion->body = (actl_body){
        .position = feet,
        .size = still.size.y > 0 ? still.size : motion->body.size,
        .in_water = sensed.in_water,
        .water_depth = sensed.water_depth,
    };
    actli_sync_body(stage, slot);
    result.landed = result.stuck = result.crushed = false;
    actli_react_to_move(stage, slot, &result);
}

void actli_move_carried(actl_stage *stage) {
    for (uint32_t slot = 0; stage->may_carry && slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].carrier != 0) {
            actl_vec2 offset = {0};
            const uint32_t root = find_root(stage, slot, &offset);
            stage->actors[slot].previous = stage->motions[slot].body.position;
            carry_to(stage, slot, actli_moved_by(stage->motions[root].body.position, offset));
        }
    }
}

void actli_shift_carried(actl_stage *stage, uint32_t slot, actl_vec2 shift) {
    for (uint32_t other = 0; stage->may_carry && other < stage->globals->slot_count; other++) {
        actl_body *body = &stage->motions[other].body;
        const actl_vec2 feet = actli_moved_by(body->position, shift);
        if (is_carried_by(stage, other, stage->actors[slot].id) && actli_point_is_valid(feet)) {
            stage->actors[other].previous = body->position = feet;
        }
    }
}

static void tell_of_detaching(actl_stage *stage, uint32_t slot, actl_actor carrier,
                              actl_vec2 velocity) {
    ACTLI_EACH_HOOK(stage, system, detached) {
        const actl_system_context context = actli_hook_context(stage, system, slot);
        system->hooks.detached(&context, carrier, velocity);
    }
}

/// Returns the carrier that it had.
static actl_actor unlink_actor(actli_actor *actor) {
    const actl_actor carrier = actor->carrier;
    actor->carrier = 0;
    actor->carry_offset = (actl_vec2){0};
    return carrier;
}

void actli_leave_carrier(actl_stage *stage, uint32_t slot) {
    if (stage->actors[slot].carrier != 0) {
        const actl_actor carrier = unlink_actor(&stage->actors[slot]);
        actli_sync_solid(stage, slot);
        tell_of_detaching(stage, slot, carrier, (actl_vec2){0});
    }
}

/// An attached actor may be in a wall, or through it. This is as near to there as it gets from the
/// middle of its lowest carrier.
static actl_vec2 release_place(const actl_stage *stage, uint32_t slot) {
    actl_vec2 unused = {0};
    const actl_body *root = &stage->motions[find_root(stage, slot, &unused)].body;
    const actl_body *body = &stage->motions[slot].body;
    const actl_vec2 from = {root->position.x,
                            root->position.y + fmaxf(root->size.y - body->size.y, 0) / 2};
    const actl_vec2 way = {body->position.x - from.x, body->position.y - from.y};
    actl_cast cast;
    if (!actl_world_cast(stage->world, from, body->size, way, false, &cast)) {
        return body->position;
    }
    return (actl_vec2){from.x + way.x * cast.fraction, from.y + way.y * cast.fraction};
}

static void release(actl_stage *stage, uint32_t slot, actl_vec2 velocity) {
    actli_actor *actor = &stage->actors[slot];
    const actl_vec2 previous = actor->previous;
    actli_actor_motion motion = stage->motions[slot];
    (void)actli_find_free_space(stage, slot, release_place(stage, slot), ACTLI_PLACING_REACH,
                                &motion);
    const actl_actor carrier = unlink_actor(actor);
    actli_set_motion(stage, slot, &motion);
    actor->previous = previous; // This is no teleport, so it is drawn on its way.
    actli_sync_solid(stage, slot);
    if (velocity.x != 0 || velocity.y != 0) {
        (void)actl_impulse(actli_archetype_at(stage, slot)->moveset,
                           actli_controller_at(stage, slot), velocity);
    }
    tell_of_detaching(stage, slot, carrier, velocity);
}

void actli_drop_attachments(actl_stage *stage, uint32_t slot) {
    if (stage->actors[slot].carrier != 0) {
        release(stage, slot, (actl_vec2){0});
    }
    for (uint32_t other = 0; stage->may_carry && other < stage->globals->slot_count; other++) {
        if (stage->actors[other].carrier == stage->actors[slot].id) {
            release(stage, other, (actl_vec2){0});
        }
    }
}

static const char *name_of(const actl_stage *stage, uint32_t slot) {
    return stage->names[slot][0] != '\0' ? stage->names[slot] : "(no name)";
}

/// The greatest depth that the actor in `slot`, or any that it carries, would have on `under`.
static uint32_t depth_when_attached(const actl_stage *stage, uint32_t slot, uint32_t under) {
    uint32_t deepest = actli_carry_depth(stage, slot);
    for (uint32_t other = 0; stage->may_carry && other < stage->globals->slot_count; other++) {
        if (is_carried_by(stage, other, stage->actors[slot].id) &&
            actli_carry_depth(stage, other) > deepest) {
            deepest = actli_carry_depth(stage, other);
        }
    }
    return deepest - actli_carry_depth(stage, slot) + 1 + actli_carry_depth(stage, under);
}

static actl_result check_attachment(const actl_stage *stage, uint32_t slot, uint32_t under,
                                    actl_vec2 offset, actl_error *error) {
    actl_result code = ACTL_ERROR_ARGUMENT;
    const char *problem = NULL;
    if (slot == under || is_carried_by(stage, under, stage->actors[slot].id)) {
        problem = "that would make a cycle, in which it carries itself";
    } else if (!(fabsf(offset.x) <= max_offset_metres && fabsf(offset.y) <= max_offset_metres)) {
        problem = "the offset must be within 256 metres";
    } else if (stage->actors[slot].leaving || stage->actors[under].leaving) {
        code = ACTL_ERROR_NOT_FOUND;
        problem = "one of them has been removed";
    } else if (depth_when_attached(stage, slot, under) > ACTL_MAX_CARRY_DEPTH) {
        code = ACTL_ERROR_CAPACITY;
        problem = "an actor can have at most 64 carriers under it";
    } else {
        return ACTL_OK;
    }
    return actli_fail(error, code, "'%s' cannot be attached to '%s': %s", name_of(stage, slot),
                      name_of(stage, under), problem);
}

actl_result actl_stage_attach(actl_stage *stage, actl_actor actor, actl_actor carrier,
                              actl_vec2 offset, actl_error *error) {
    uint32_t slot = 0;
    uint32_t under = 0;
    actl_result result = actli_slot_or_error(stage, actor, &slot, error);
    if (result == ACTL_OK) {
        result = actli_slot_or_error(stage, carrier, &under, error);
    }
    if (result == ACTL_OK) {
        result = check_attachment(stage, slot, under, offset, error);
    }
    if (result != ACTL_OK) {
        return result;
    }
    const bool was_busy = actli_begin_change(stage);
    const actl_actor last = stage->actors[slot].carrier;
    stage->actors[slot].carrier = carrier;
    stage->actors[slot].carry_offset = offset;
    stage->may_carry = true;
    actli_sync_solid(stage, slot);
    if (last != carrier && last != 0) {
        tell_of_detaching(stage, slot, last, (actl_vec2){0});
    }
    ACTLI_EACH_HOOK(stage, system, attached) {
        if (last != carrier) {
            const actl_system_context context = actli_hook_context(stage, system, slot);
            system->hooks.attached(&context, carrier);
        }
    }
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

actl_result actl_stage_detach(actl_stage *stage, actl_actor actor, actl_vec2 velocity) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK || stage->actors[slot].carrier == 0) {
        return found != ACTL_OK ? found : ACTL_ERROR_NOT_FOUND;
    }
    if (!(fabsf(velocity.x) <= max_throw_speed && fabsf(velocity.y) <= max_throw_speed)) {
        return ACTL_ERROR_ARGUMENT;
    }
    const bool was_busy = actli_begin_change(stage);
    release(stage, slot, velocity);
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

actl_actor actl_stage_carrier(const actl_stage *stage, actl_actor actor) {
    const int32_t slot = actli_stage_slot(stage, actor);
    return slot >= 0 ? stage->actors[slot].carrier : 0;
}

actl_actor actl_stage_carried(const actl_stage *stage, actl_actor carrier) {
    if (stage == NULL || carrier == 0 || !stage->may_carry) {
        return 0;
    }
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].carrier == carrier) {
            return stage->actors[slot].id;
        }
    }
    return 0;
}
