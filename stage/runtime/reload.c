// Hot reload. All that can fail comes before the first change to a running actor.
#include <string.h>

#include "runtime.h"

/// The archetypes as they are going to be. One whose `moveset` is NULL stays as it is.
typedef struct swap {
    actli_archetype *archetypes;
    void *controller; ///< Room for the largest.
} swap;

static actl_result prepare_archetype(actl_stage *stage, swap *next, size_t index,
                                     const actl_moveset *base, actl_moveset *owned,
                                     actl_error *error) {
    next->archetypes[index] = stage->archetypes.items[index];
    return actli_fill_archetype(stage, &next->archetypes[index], base, owned, error);
}

/// Follows the changed archetypes with those that are tuned from them, and makes room for all.
static actl_result prepare_rest(actl_stage *stage, swap *next, actl_error *error) {
    if (stage->pending.count == 0) {
        for (; stage->retired.count > 0; stage->retired.count--) {
            actl_moveset_destroy(stage->retired.items[stage->retired.count - 1]);
        }
        actli_clear_events(stage, false);
    }
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        const int32_t parent = stage->archetypes.items[i].parent;
        if (parent >= 0 && next->archetypes[parent].moveset != NULL &&
            prepare_archetype(stage, next, i, next->archetypes[parent].moveset, NULL, error) !=
                ACTL_OK) {
            return error->code;
        }
        if (next->archetypes[i].moveset != NULL &&
            (!actli_widen_controllers(stage, next->archetypes[i].controller_size) ||
             ACTLI_PUSH(&stage->arena, &stage->retired) == NULL)) {
            return actli_no_memory(error);
        }
    }
    next->controller = actli_allocate(&stage->arena.allocator, 1, stage->controllers.size);
    return next->controller != NULL ? ACTL_OK : actli_no_memory(error);
}

static void move_controllers(actl_stage *stage, const swap *next) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        const actli_actor *actor = &stage->actors[slot];
        const actl_moveset *moveset = next->archetypes[actor->archetype].moveset;
        if (actor->id == 0 || moveset == NULL) {
            continue;
        }
        const actl_input input = {.user = stage->user, .actor = actor->id};
        actl_controller *controller = actli_controller_at(stage, slot);
        memset(next->controller, 0, stage->controllers.size);
        if (actl_controller_reload(actli_archetype_at(stage, slot)->moveset, controller, moveset,
                                   next->controller, &input, &stage->pending) != ACTL_OK) {
            (void)actl_controller_init(moveset, next->controller);
        }
        memcpy(controller, next->controller, stage->controllers.size);
    }
}

static void commit(actl_stage *stage, const swap *next) {
    const bool was_busy = actli_begin_change(stage);
    move_controllers(stage, next);
    size_t retired = stage->retired.count;
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        if (next->archetypes[i].moveset == NULL) {
            continue;
        }
        stage->retired.items[--retired] = stage->archetypes.items[i].owned;
        stage->archetypes.items[i] = next->archetypes[i];
    }
    for (size_t i = 0; i < stage->archetypes.count; i++) {
        ACTLI_EACH_SYSTEM(stage, moveset_changed) {
            if (next->archetypes[i].moveset != NULL) {
                system->moveset_changed(self, stage, (uint16_t)i);
            }
        }
    }
    stage->reloads++;
    actli_end_change(stage, was_busy);
}

static actl_result finish(actl_stage *stage, const swap *next, actl_result result) {
    if (result == ACTL_OK && next->controller != NULL) {
        commit(stage, next);
    } else {
        for (size_t i = 0; next->archetypes != NULL && i < stage->archetypes.count; i++) {
            actl_moveset_destroy(next->archetypes[i].owned);
        }
    }
    actli_release(&stage->arena.allocator, next->archetypes);
    actli_release(&stage->arena.allocator, next->controller);
    return result;
}

static actl_result begin(const actl_stage *stage, swap *next, actl_error *error) {
    next->archetypes =
        actli_allocate(&stage->arena.allocator, stage->archetypes.count, sizeof *next->archetypes);
    if (next->archetypes == NULL) {
        (void)actli_no_memory(error);
        return ACTL_ERROR_MEMORY;
    }
    return ACTL_OK;
}

static actl_result reload(actl_stage *stage, const char *path, actl_error *error) {
    actli_forget_mistakes(stage, path);
    swap next = {0};
    actl_result result = begin(stage, &next, error);
    for (size_t i = 0; result == ACTL_OK && i < stage->archetypes.count; i++) {
        const char *source = stage->archetypes.items[i].path;
        if (source != NULL && strcmp(source, path) == 0) {
            actl_moveset *moveset = actli_load_moveset(stage, &stage->archetypes.items[i], error);
            result = moveset != NULL ? prepare_archetype(stage, &next, i, moveset, moveset, error)
                                     : error->code;
        }
    }
    result = result == ACTL_OK ? prepare_rest(stage, &next, error) : result;
    ACTLI_EACH_SYSTEM(stage, reload) {
        result = result == ACTL_OK ? system->reload(self, stage, path, error) : result;
    }
    return finish(stage, &next, result);
}

actl_result actl_stage_reload(actl_stage *stage, const char *path, actl_error *error) {
    const actl_result ready = actli_stage_ready(stage, error);
    if (ready != ACTL_OK) {
        return ready;
    }
    for (size_t i = 0; path != NULL && i < stage->files.count; i++) {
        if (strcmp(stage->files.items[i], path) == 0) {
            const uint32_t before = stage->error_count;
            actl_error failure = {0};
            actli_stage_hold(stage);
            const actl_result result = reload(stage, path, &failure) == ACTL_OK
                                           ? ACTL_OK
                                           : actli_stage_failed(stage, before, &failure, error);
            actli_stage_release(stage);
            return result;
        }
    }
    return actli_fail_at(error, ACTL_ERROR_NOT_FOUND, path, 0, 0,
                         "the stage has not loaded this file");
}

actl_result actl_stage_swap_moveset(actl_stage *stage, const char *name,
                                    const actl_moveset *moveset, actl_error *error) {
    actl_result result = actli_stage_ready(stage, error);
    if (result != ACTL_OK) {
        return result;
    }
    if (name == NULL || moveset == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the name or the moveset is NULL");
    }
    const int32_t index = actli_find_archetype(stage, name);
    if (index < 0) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "the stage has no moveset named '%s'", name);
    }
    actl_error failure = {0};
    swap next = {0};
    result = begin(stage, &next, &failure);
    if (result == ACTL_OK) {
        result = prepare_archetype(stage, &next, (size_t)index, moveset, NULL, &failure);
    }
    result = result == ACTL_OK ? prepare_rest(stage, &next, &failure) : result;
    actli_stage_hold(stage);
    if (finish(stage, &next, result) != ACTL_OK) {
        result = actli_stage_failed(stage, stage->error_count, &failure, error);
    }
    actli_stage_release(stage);
    return result;
}
