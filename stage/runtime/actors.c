// An actor's life: spawning, teleports, death, respawning and removal.
#include <string.h>

#include "runtime/runtime.h"

int32_t actli_stage_slot(const actl_stage *stage, actl_actor actor) {
    const uint32_t slot = (actor & ACTLI_SLOT_MASK) - 1;
    const bool live =
        stage != NULL && slot < stage->core->slot_count && stage->actors[slot].id == actor;
    return live ? (int32_t)slot : -1;
}

actl_result actli_slot_to_change(const actl_stage *stage, actl_actor actor, uint32_t *slot) {
    const int32_t found = actli_stage_slot(stage, actor);
    *slot = (uint32_t)found;
    return found < 0 ? ACTL_ERROR_NOT_FOUND : stage->shared ? ACTL_ERROR_BUSY : ACTL_OK;
}

static int32_t object_index(const actl_stage *stage, const actl_level_object *object) {
    // The level keeps its objects in one array, though its header does not promise games that.
    const uintptr_t first = (uintptr_t)actl_level_object_at(stage->level, 0);
    const uintptr_t second = (uintptr_t)actl_level_object_at(stage->level, 1);
    const size_t guess = second > first ? ((uintptr_t)object - first) / (second - first) : 0;
    return actl_level_object_at(stage->level, guess) == object ? (int32_t)guess : -1;
}

static uint32_t first_free_slot(const actl_stage *stage) {
    uint32_t slot =
        stage->core->live_count == stage->core->slot_count ? stage->core->slot_count : 0;
    while (slot < stage->core->slot_count && stage->actors[slot].id != 0) {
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
    if (desc->object != NULL && object_index(stage, desc->object) < 0) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the actor's `object` is of another level");
    }
    if (stage->core->live_count == stage->capacity) {
        return actli_fail(error, ACTL_ERROR_CAPACITY,
                          "the stage is full, with %lu actors: raise its `spare_actors`",
                          (unsigned long)stage->capacity);
    }
    return ACTL_OK;
}

actl_actor actli_spawn(actl_stage *stage, const actl_actor_desc *desc, uint16_t kind_index,
                       bool in_crowd, actl_error *error) {
    if (check_spawn(stage, desc, error) != ACTL_OK) {
        return 0;
    }
    const actli_kind *kind = &stage->kinds.items[kind_index];
    actli_motion motion = {0};
    if (actli_place_kind(stage, kind, desc->position, &motion) != ACTL_OK) {
        (void)actli_fail(error, ACTL_ERROR_ARGUMENT, "an actor cannot be placed there");
        return 0;
    }
    actli_core *core = stage->core;
    const uint32_t slot = first_free_slot(stage);
    core->slot_count += slot == core->slot_count ? 1 : 0;
    core->live_count++;
    actli_clear_slot(stage, slot);
    const actl_actor id = core->serial++ << ACTLI_SLOT_BITS | (slot + 1);
    stage->actors[slot] = (actli_actor){
        .id = id,
        .object = desc->object != NULL ? object_index(stage, desc->object) : -1,
        .checkpoint = -1,
        .previous = motion.body.position,
        .home = desc->position,
        .kind = kind_index,
        .player = desc->player,
        .in_crowd = in_crowd,
        .unborn = stage->busy,
    };
    stage->unsettled |= stage->busy;
    stage->motions[slot] = motion;
    stage->intents[slot] = (actl_intent){0};
    stage->outputs[slot] = (actl_output){0};
    if (desc->name != NULL) {
        memcpy(stage->names[slot], desc->name, strlen(desc->name) + 1);
    }
    actl_controller *controller =
        actl_controller_init(kind->moveset, actli_controller_at(stage, slot));
    if (desc->facing < 0) {
        (void)actl_face(kind->moveset, controller, -1);
    }
    actli_sync_body(stage, slot);
    ACTLI_EACH_PART(stage, spawned) {
        part->spawned(self, stage, slot, desc->object);
    }
    return id;
}

actl_actor actl_stage_spawn(actl_stage *stage, const actl_actor_desc *desc, actl_error *error) {
    actl_actor_desc copy;
    if (stage == NULL || stage->shared) {
        (void)actli_stage_ready(stage, error);
        return 0;
    }
    if (actli_read_desc(&copy, sizeof copy, sizeof copy, desc, error) != ACTL_OK) {
        return 0;
    }
    const int32_t object = copy.object != NULL ? object_index(stage, copy.object) : -1;
    int32_t kind = object >= 0 ? stage->object_kinds[object] : 0;
    kind = copy.moveset != NULL ? actli_find_kind(stage, copy.moveset) : kind;
    if (kind < 0) {
        (void)actli_fail(error, ACTL_ERROR_NOT_FOUND,
                         "the stage has no moveset named '%s': add it first", copy.moveset);
        return 0;
    }
    return actli_spawn(stage, &copy, (uint16_t)kind, false, error);
}

static void tell_parts(actl_stage *stage, uint32_t slot, actli_change change) {
    ACTLI_EACH_PART(stage, changed) {
        part->changed(self, stage, slot, change);
    }
}

static void stop(actl_stage *stage, uint32_t slot, actl_reason reason) {
    const actl_input input = {.user = stage->user, .actor = stage->actors[slot].id};
    (void)actl_stop(actli_kind_at(stage, slot)->moveset, actli_controller_at(stage, slot), reason,
                    &input, &stage->pending);
}

static void remove_now(actl_stage *stage, uint32_t slot) {
    stop(stage, slot, ACTL_REASON_DESTROYED);
    actli_leave_triggers(stage, slot);
    tell_parts(stage, slot, ACTLI_REMOVED);
    actli_clear_slot(stage, slot);
    actli_core *core = stage->core;
    core->live_count--;
    while (core->slot_count > 0 && stage->actors[core->slot_count - 1].id == 0) {
        core->slot_count--;
    }
    actli_sync_body(stage, slot);
}

void actli_settle_actors(actl_stage *stage) {
    // An exit callback or a part may kill or remove again, so go on until nothing is left.
    while (stage->unsettled) {
        stage->unsettled = false;
        for (uint32_t slot = 0; slot < stage->core->slot_count; slot++) {
            actli_actor *actor = &stage->actors[slot];
            actor->unborn = false;
            if (actor->dying) {
                actor->dying = false;
                tell_parts(stage, slot, ACTLI_DIED);
            }
            if (actor->leaving) {
                remove_now(stage, slot);
            }
        }
    }
}

static void settle_unless_busy(actl_stage *stage) {
    if (!stage->busy) {
        stage->busy = true;
        actli_settle_actors(stage);
        stage->busy = false;
    }
}

actl_result actl_stage_remove(actl_stage *stage, actl_actor actor) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK) {
        return found;
    }
    stage->actors[slot].leaving = true;
    stage->unsettled = true;
    settle_unless_busy(stage);
    return ACTL_OK;
}

static void set_dead_fact(actl_stage *stage, uint32_t slot, bool dead) {
    const actli_kind *kind = actli_kind_at(stage, slot);
    if (kind->dead >= 0) {
        (void)actl_set_fact(kind->moveset, actli_controller_at(stage, slot), kind->dead, dead);
    }
}

void actli_kill(actl_stage *stage, uint32_t slot, const char *cause, bool pinned) {
    actli_actor *actor = &stage->actors[slot];
    actor->pinned |= pinned;
    if (actor->dead_ticks > 0) {
        return;
    }
    actor->dead_ticks = 1;
    actor->dying = true;
    stage->unsettled = true;
    set_dead_fact(stage, slot, true);
    const actl_event event = {
        .type = ACTL_EVENT_DEATH,
        .actor = actor->id,
        .name = cause,
        .vector = stage->motions[slot].body.position,
    };
    actl_events_push(&stage->pending, &event);
}

actl_result actl_stage_kill(actl_stage *stage, actl_actor actor, const char *cause) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK) {
        return found;
    }
    actli_kill(stage, slot, cause != NULL ? cause : "killed", false);
    settle_unless_busy(stage);
    return ACTL_OK;
}

static actl_result place(actl_stage *stage, uint32_t slot, actl_vec2 feet) {
    actli_motion *motion = &stage->motions[slot];
    const actl_result result = actli_place_kind(stage, actli_kind_at(stage, slot), feet, motion);
    if (result == ACTL_OK) {
        motion->stuck = 0;
        stage->actors[slot].previous = motion->body.position;
        actli_sync_body(stage, slot);
    }
    return result;
}

actl_result actli_stage_shift(actl_stage *stage, uint32_t slot, actl_vec2 feet) {
    const actl_result result = place(stage, slot, feet);
    if (result == ACTL_OK) {
        // What it decided before the teleport would carry its old speed to the new place.
        stage->outputs[slot].velocity = (actl_vec2){0};
        stage->outputs[slot].shift = (actl_vec2){0};
        tell_parts(stage, slot, ACTLI_TELEPORTED);
    }
    return result;
}

actl_result actl_stage_teleport(actl_stage *stage, actl_actor actor, actl_vec2 position) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    return found == ACTL_OK ? actli_stage_shift(stage, slot, position) : found;
}

void actli_respawn(actl_stage *stage, uint32_t slot) {
    actli_actor *actor = &stage->actors[slot];
    stop(stage, slot, ACTL_REASON_RESPAWN);
    set_dead_fact(stage, slot, false);
    actor->dead_ticks = 0;
    actor->pinned = false;
    // It forgets its sensors, or a hazard right beside its home would never be entered again.
    actli_leave_triggers(stage, slot);
    stage->motions[slot] = (actli_motion){0};
    (void)place(stage, slot, actor->home);
    const actl_event event = {
        .type = ACTL_EVENT_RESPAWN,
        .actor = actor->id,
        .vector = actor->previous,
    };
    actl_events_push(&stage->pending, &event);
    tell_parts(stage, slot, ACTLI_RESPAWNED);
}

actl_actor actl_stage_find(const actl_stage *stage, const char *name) {
    if (stage == NULL || name == NULL || name[0] == '\0') {
        return 0;
    }
    for (uint32_t slot = 0; slot < stage->core->slot_count; slot++) {
        if (strcmp(stage->names[slot], name) == 0) {
            return stage->actors[slot].id;
        }
    }
    return 0;
}

actl_actor actl_stage_next(const actl_stage *stage, actl_actor actor) {
    for (uint32_t slot = actor & ACTLI_SLOT_MASK; stage != NULL && slot < stage->core->slot_count;
         slot++) {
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
    *info = (actl_actor_info){
        .name = stage->names[slot],
        .object =
            record->object >= 0 ? actl_level_object_at(stage->level, (size_t)record->object) : NULL,
        .moveset = actli_kind_at(stage, slot)->moveset,
        .controller = actli_controller_at(stage, slot),
        .body = stage->motions[slot].body,
        .previous = record->previous,
        .home = record->home,
        .checkpoint = record->checkpoint,
        .dead_ticks = record->dead_ticks,
        .player = record->player,
        .in_crowd = record->in_crowd,
    };
    return ACTL_OK;
}
