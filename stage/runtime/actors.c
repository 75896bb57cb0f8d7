// Spawning and removing actors.
#include <math.h>
#include <string.h>

#include "runtime.h"

static uint32_t first_free_slot(const actl_stage *stage) {
    uint32_t slot =
        stage->globals->live_count == stage->globals->slot_count ? stage->globals->slot_count : 0;
    while (slot < stage->globals->slot_count && stage->actors[slot].id != 0) {
        slot++;
    }
    return slot;
}

static actl_result check_spawn(const actl_stage *stage, const actl_actor_desc *desc,
                               actl_error *error) {
    if (desc->name != NULL && strlen(desc->name) >= ACTL_MAX_NAME_SIZE) {
        return actli_fail(error, ACTL_ERROR_CAPACITY, "the actor's name '%s' is over %d bytes long",
                          desc->name, ACTL_MAX_NAME_SIZE - 1);
    }
    if (!actli_point_is_valid(desc->position)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "an actor must start within %d metres of the origin",
                          ACTL_MAX_COORDINATE);
    }
    if (desc->object != NULL && actli_level_object_index(stage, desc->object) < 0) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the actor's `object` is of another level");
    }
    if ((uint32_t)desc->solidity > ACTL_ACTOR_ONEWAY) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "the actor's `solidity` is not an actl_solidity");
    }
    if (stage->globals->live_count == stage->capacity) {
        return actli_fail(error, ACTL_ERROR_CAPACITY,
                          "the stage is full, with %lu actors: raise its `spare_actors`",
                          (unsigned long)stage->capacity);
    }
    return ACTL_OK;
}

/// Maps often have an actor a little way into the ground. Any deeper is a mistake.
static void warn_if_buried(const actl_stage *stage, uint32_t slot, const actl_actor_desc *desc) {
    const actl_body *body = &stage->motions[slot].body;
    const float moved =
        fabsf(body->position.x - desc->position.x) + fabsf(body->position.y - desc->position.y);
    if (moved > body->size.x + body->size.y) {
        actli_stage_warn(stage, actli_stage_source(stage, desc->object, NULL),
                         stage->actors[slot].id,
                         "an actor starts deep in a solid, and was moved to the nearest room");
    }
}

actl_actor actli_spawn(actl_stage *stage, const actl_actor_desc *desc, uint16_t archetype_index,
                       actl_error *error) {
    if (check_spawn(stage, desc, error) != ACTL_OK) {
        return 0;
    }
    const actli_archetype *archetype = &stage->archetypes.items[archetype_index];
    actli_globals *globals = stage->globals;
    const uint32_t slot = first_free_slot(stage);
    ACTLI_ASSERT(slot < stage->capacity);
    globals->slot_count += slot == globals->slot_count ? 1 : 0;
    globals->live_count++;
    actli_clear_slot(stage, slot);
    const actl_actor id = globals->serial++ << ACTLI_SLOT_BITS | (slot + 1);
    stage->actors[slot] = (actli_actor){
        .id = id,
        .object = actli_level_object_index(stage, desc->object),
        .checkpoint = -1,
        .object_room = (uint16_t)globals->room,
        .home_room = (uint16_t)globals->room,
        .home = desc->position,
        .archetype = archetype_index,
        .player = desc->player,
        .in_crowd = desc->in_crowd,
        .just_spawned = stage->busy,
        .solidity = desc->solidity,
    };
    if (desc->solidity == ACTL_ACTOR_PASSABLE && desc->object != NULL) {
        stage->actors[slot].solidity = actli_object_solidity(stage, desc->object);
    }
    if (desc->player && slot >= stage->player_end) {
        stage->player_end = slot + 1;
    }
    stage->has_deferred_changes |= stage->busy;
    stage->intents[slot] = (actl_intent){0};
    stage->outputs[slot] = (actl_output){0};
    if (desc->name != NULL) {
        memcpy(stage->names[slot], desc->name, strlen(desc->name) + 1);
    }
    actl_controller *controller =
        actl_controller_init(archetype->moveset, actli_controller_at(stage, slot));
    if (desc->facing < 0) {
        (void)actl_face(archetype->moveset, controller, -1);
    }
    actli_actor_motion motion = {0};
    (void)actli_find_free_space(stage, slot, desc->position, ACTLI_PLACING_REACH, &motion);
    actli_set_motion(stage, slot, &motion);
    warn_if_buried(stage, slot, desc);
    actli_reset_actor_states(stage, slot);
    const bool was_busy = actli_begin_change(stage);
    ACTLI_EACH_SYSTEM(stage, system, spawned) {
        system->desc->spawned(system->self, stage, slot, desc->object);
    }
    actli_end_change(stage, was_busy);
    return id;
}

int32_t actli_archetype_for(const actl_stage *stage, const actl_actor_desc *desc) {
    if (desc->moveset != NULL) {
        return actli_find_archetype(stage, desc->moveset);
    }
    const int32_t object = actli_level_object_index(stage, desc->object);
    return object >= 0 ? stage->object_archetypes[object] : 0;
}

actl_actor actl_stage_spawn(actl_stage *stage, const actl_actor_desc *desc, actl_error *error) {
    actl_actor_desc copy;
    if (stage == NULL || stage->in_jobs) {
        (void)actli_stage_ready(stage, error);
        return 0;
    }
    if (actli_read_desc(&copy, sizeof copy, desc, error) != ACTL_OK) {
        return 0;
    }
    const int32_t archetype = actli_archetype_for(stage, &copy);
    if (archetype < 0) {
        (void)actli_fail_no_moveset(stage, copy.moveset, error);
        return 0;
    }
    actli_stage_hold(stage);
    const actl_actor actor = actli_spawn(stage, &copy, (uint16_t)archetype, error);
    actli_stage_release(stage);
    return actor;
}

void actli_notify_systems(actl_stage *stage, uint32_t slot, actli_change change) {
    ACTLI_EACH_SYSTEM(stage, system, changed) {
        system->desc->changed(system->self, stage, slot, change);
    }
}

void actli_stop_actions(actl_stage *stage, uint32_t slot, actl_reason reason) {
    const actl_input input = {.user = stage->user, .actor = stage->actors[slot].id};
    (void)actl_stop(actli_archetype_at(stage, slot)->moveset, actli_controller_at(stage, slot),
                    reason, &input, &stage->pending);
}

static void remove_now(actl_stage *stage, uint32_t slot) {
    actli_stop_actions(stage, slot, ACTL_REASON_DESTROYED);
    actli_leave_triggers(stage, slot);
    actli_drop_attachments(stage, slot);
    actli_notify_systems(stage, slot, ACTLI_REMOVED);
    actli_clear_slot(stage, slot);
    ACTLI_ASSERT(stage->globals->live_count > 0);
    actli_globals *globals = stage->globals;
    globals->live_count--;
    while (globals->slot_count > 0 && stage->actors[globals->slot_count - 1].id == 0) {
        globals->slot_count--;
    }
    actli_sync_body(stage, slot);
    actli_sync_solid(stage, slot);
}

void actli_apply_deferred_changes(actl_stage *stage) {
    // An exit callback or a system may kill or remove again, so go on until nothing is left.
    for (actli_deliver_events(stage); stage->has_deferred_changes; actli_deliver_events(stage)) {
        stage->has_deferred_changes = false;
        for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
            actli_actor *actor = &stage->actors[slot];
            actor->just_spawned = false;
            if (actor->dying) {
                actor->dying = false;
                actli_notify_systems(stage, slot, ACTLI_DIED);
            }
            if (actor->leaving) {
                remove_now(stage, slot);
            } else if (actor->next_archetype != 0) {
                actli_switch_archetype(stage, slot);
            }
        }
    }
}

actl_result actl_stage_remove(actl_stage *stage, actl_actor actor) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK) {
        return found;
    }
    const bool was_busy = actli_begin_change(stage);
    stage->actors[slot].leaving = true;
    stage->has_deferred_changes = true;
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

actl_actor actl_stage_find(const actl_stage *stage, const char *name) {
    if (stage == NULL || name == NULL || name[0] == '\0') {
        return 0;
    }
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        if (strcmp(stage->names[slot], name) == 0) {
            return stage->actors[slot].id;
        }
    }
    return 0;
}

actl_actor actl_stage_next(const actl_stage *stage, actl_actor actor) {
    for (uint32_t slot = actor & ACTLI_SLOT_MASK;
         stage != NULL && slot < stage->globals->slot_count; slot++) {
        if (stage->actors[slot].id != 0) {
            return stage->actors[slot].id;
        }
    }
    return 0;
}

actl_result actl_stage_actor(const actl_stage *stage, actl_actor actor, actl_actor_info *info) {
    const int32_t found = actli_stage_slot(stage, actor);
    if (found < 0 || info == NULL) {
        return info == NULL ? ACTL_ERROR_ARGUMENT : ACTL_ERROR_NOT_FOUND;
    }
    const uint32_t slot = (uint32_t)found;
    const actli_actor *record = &stage->actors[slot];
    const int32_t mount = actli_mount_of(stage, slot);
    *info = (actl_actor_info){
        .name = stage->names[slot],
        .object = actli_actor_object(stage, slot),
        .moveset = actli_archetype_at(stage, slot)->moveset,
        .controller = actli_controller_at(stage, slot),
        .body = stage->motions[slot].body,
        .previous = record->previous,
        .home = record->home,
        .home_room = record->home_room,
        .checkpoint = record->home_room == stage->globals->room ? record->checkpoint : -1,
        .dead_ticks = record->dead_ticks,
        .player = record->player,
        .in_crowd = record->in_crowd,
        .solidity = (actl_solidity)record->solidity,
        .mount = mount >= 0 ? stage->actors[mount].id : 0,
        .moveset_name = actli_archetype_at(stage, slot)->name,
    };
    return ACTL_OK;
}
