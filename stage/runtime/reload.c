// Changing movesets under running actors: for all of them, by a hot reload, or for one. All that
// can fail comes before the first change to a running actor.
#include <string.h>

#include "runtime.h"

// Below, `next` has the archetypes as they are going to be. One whose `moveset` is NULL stays.

static actl_result prepare_archetype(actl_stage *stage, actli_archetype *next, size_t index,
                                     const actl_moveset *base, actl_moveset *owned,
                                     actl_error *error) {
    next[index] = stage->archetypes.items[index];
    return actli_fill_archetype(stage, &next[index], base, owned, error);
}

/// Prepares the archetypes that are tuned from the changed ones, and allocates what `commit` needs.
static actl_result prepare_rest(actl_stage *stage, actli_archetype *next, actl_error *error) {
    if (stage->pending.count == 0) {
        for (; stage->retired.count > 0; stage->retired.count--) {
            actl_moveset_destroy(stage->retired.items[stage->retired.count - 1]);
        }
        actli_clear_events(stage, false);
    }
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        const int32_t parent = stage->archetypes.items[i].parent;
        if (parent >= 0 && next[parent].moveset != NULL &&
            prepare_archetype(stage, next, i, next[parent].moveset, NULL, error) != ACTL_OK) {
            return error->code;
        }
        if (next[i].moveset != NULL && (!actli_make_room_for(stage, next[i].moveset) ||
                                        ACTLI_PUSH(&stage->arena, &stage->retired) == NULL)) {
            return actli_fail_memory(error);
        }
    }
    return ACTL_OK;
}

/// Carries an actor's controller over to another moveset, matching by name.
static void transfer_controller(actl_stage *stage, uint32_t slot, const actl_moveset *moveset) {
    const actl_input input = {.user = stage->user, .actor = stage->actors[slot].id};
    actl_controller *controller = actli_controller_at(stage, slot);
    actl_controller *next = memset(stage->spare_controller, 0, stage->controllers.size);
    if (actl_controller_transfer(actli_archetype_at(stage, slot)->moveset, controller, moveset,
                                 next, stage->transfer_scratch, &input,
                                 &stage->pending) != ACTL_OK) {
        (void)actl_controller_init(moveset, next);
    }
    memcpy(controller, next, stage->controllers.size);
}

static void commit(actl_stage *stage, const actli_archetype *next, size_t count) {
    const bool was_busy = actli_begin_change(stage);
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        const actl_moveset *moveset = next[stage->actors[slot].archetype].moveset;
        if (stage->actors[slot].id != 0 && moveset != NULL) {
            transfer_controller(stage, slot, moveset);
        }
    }
    size_t retired = stage->retired.count;
    for (size_t i = 0; i < count; i++) {
        if (next[i].moveset == NULL) {
            continue;
        }
        stage->retired.items[--retired] = stage->archetypes.items[i].owned;
        stage->archetypes.items[i] = next[i];
    }
    for (size_t i = 0; i < count; i++) {
        ACTLI_EACH_SYSTEM(stage, system, moveset_changed) {
            if (next[i].moveset != NULL) {
                system->desc->moveset_changed(system->self, stage, (uint16_t)i);
            }
        }
    }
    stage->reloads++;
    actli_end_change(stage, was_busy);
}

/// Loads `path` again for each archetype and system that came from it.
static actl_result prepare_file(actl_stage *stage, actli_archetype *next, const char *path,
                                actl_error *error) {
    actli_forget_warnings(stage, path);
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        const actli_archetype *archetype = &stage->archetypes.items[i];
        if (archetype->path == NULL || strcmp(archetype->path, path) != 0) {
            continue;
        }
        actl_moveset *moveset = actli_load_moveset(stage, archetype, error);
        if (moveset == NULL ||
            prepare_archetype(stage, next, i, moveset, moveset, error) != ACTL_OK) {
            return error->code;
        }
    }
    actl_result result = prepare_rest(stage, next, error);
    ACTLI_EACH_SYSTEM(stage, system, reload) {
        if (result == ACTL_OK) {
            result = system->desc->reload(system->self, stage, path, error);
        }
    }
    return result;
}

/// Reloads the file `path`, or without one gives `moveset` to the archetype `index`.
static actl_result replace(actl_stage *stage, const char *path, size_t index,
                           const actl_moveset *moveset, actl_error *error) {
    const uint32_t errors_before = stage->error_count;
    actl_error failure = {0};
    // A reloaded script may add archetypes, which `next` does not cover.
    const size_t count = stage->archetypes.count;
    actli_archetype *next = actli_allocate(&stage->arena.allocator, count, sizeof *next);
    if (next == NULL) {
        return actli_fail_memory(error);
    }
    actli_stage_hold(stage);
    actl_result result = path != NULL
                             ? prepare_file(stage, next, path, &failure)
                             : prepare_archetype(stage, next, index, moveset, NULL, &failure);
    if (result == ACTL_OK && path == NULL) {
        result = prepare_rest(stage, next, &failure);
    }
    if (result == ACTL_OK) {
        commit(stage, next, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            actl_moveset_destroy(next[i].owned);
        }
        result = actli_stage_failed(stage, errors_before, &failure, error);
    }
    actli_release(&stage->arena.allocator, next);
    actli_stage_release(stage);
    return result;
}

actl_result actl_stage_reload(actl_stage *stage, const char *path, actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    if (ready != ACTL_OK) {
        return ready;
    }
    for (size_t i = 0; path != NULL && i < stage->files.count; i++) {
        if (strcmp(stage->files.items[i], path) == 0) {
            return replace(stage, path, 0, NULL, error);
        }
    }
    return actli_fail_at(error, ACTL_ERROR_NOT_FOUND, path, 0, 0,
                         "the stage has not loaded this file");
}

actl_result actl_stage_swap_moveset(actl_stage *stage, const char *name,
                                    const actl_moveset *moveset, actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    if (ready != ACTL_OK) {
        return ready;
    }
    if (name == NULL || moveset == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the name or the moveset is NULL");
    }
    const int32_t index = actli_find_archetype(stage, name);
    if (index < 0) {
        return actli_fail_no_moveset(stage, name, error);
    }
    return replace(stage, NULL, (size_t)index, moveset, error);
}

void actli_switch_archetype(actl_stage *stage, uint32_t slot) {
    actli_actor *actor = &stage->actors[slot];
    const uint16_t archetype = (uint16_t)(actor->next_archetype - 1);
    actor->next_archetype = 0;
    if (archetype == actor->archetype) {
        return;
    }
    transfer_controller(stage, slot, stage->archetypes.items[archetype].moveset);
    actor->archetype = archetype;
    ACTLI_EACH_SYSTEM(stage, system, moveset_set) {
        system->desc->moveset_set(system->self, stage, slot);
    }
}

actl_result actl_stage_set_moveset(actl_stage *stage, actl_actor actor, const char *name,
                                   actl_error *error) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_or_error(stage, actor, &slot, error);
    if (found != ACTL_OK) {
        return found;
    }
    const bool first_player = actor == stage->globals->player;
    const actl_actor_desc desc = {.moveset = name,
                                  .object = first_player ? NULL : actli_actor_object(stage, slot)};
    const int32_t archetype = actli_archetype_for(stage, &desc);
    if (archetype < 0) {
        return actli_fail_no_moveset(stage, name, error);
    }
    const bool was_busy = actli_begin_change(stage);
    stage->actors[slot].next_archetype = (uint16_t)(archetype + 1);
    stage->has_deferred_changes = true;
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}
