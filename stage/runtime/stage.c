// Making and destroying a stage.
#include <stdio.h>
#include <string.h>

#include "lifetime.h"
#include "runtime.h"

enum {
    DEFAULT_SPARE_ACTORS = 64,
    EVENTS_AN_ACTOR = 8,
    SPARE_EVENTS = 1024,
};

actl_result actli_stage_ready(const actl_stage *stage, actl_error *error) {
    if (stage == NULL) {
        (void)actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage is NULL");
        return ACTL_ERROR_ARGUMENT;
    }
    if (stage->busy) {
        return actli_fail(error, ACTL_ERROR_BUSY, "the stage is in the middle of a tick");
    }
    return ACTL_OK;
}

static bool allocate_state(actl_stage *stage, uint32_t seed) {
    actli_arena *arena = &stage->arena;
    const actli_region *globals = actli_stage_region(stage, sizeof *stage->globals);
    stage->actors = actli_stage_column(stage, sizeof *stage->actors);
    stage->names = actli_stage_column(stage, sizeof *stage->names);
    stage->motions = actli_stage_column(stage, sizeof *stage->motions);
    stage->commanded_intents = actli_stage_column(stage, sizeof *stage->commanded_intents);
    stage->warnings = actli_arena_allocate(arena, 1, sizeof *stage->warnings);
    stage->intents = actli_arena_allocate(arena, stage->capacity, sizeof *stage->intents);
    stage->outcomes = actli_arena_allocate(arena, stage->capacity, sizeof *stage->outcomes);
    stage->jobs =
        actli_arena_allocate(arena, actli_job_count(stage->capacity), sizeof *stage->jobs);
    stage->outputs = actli_arena_allocate(arena, stage->capacity, sizeof *stage->outputs);
    stage->event_capacity = stage->capacity * EVENTS_AN_ACTOR + SPARE_EVENTS;
    stage->published.items = actli_arena_allocate(arena, stage->event_capacity, sizeof(actl_event));
    if (globals == NULL || arena->failed) {
        return false;
    }
    stage->globals = globals->data;
    stage->globals->seed = seed;
    stage->globals->random = seed;
    actli_clear_events(stage, true);
    return true;
}

static actl_result create_systems(actl_stage *stage, const actl_stage_desc *desc,
                                  actl_error *error) {
    ACTLI_EACH_SYSTEM(stage, system, create) {
        const size_t first_region = stage->regions.count;
        if (system->desc->create(system->self, stage, desc, error) != ACTL_OK) {
            return error->code;
        }
        for (size_t i = first_region; i < stage->regions.count; i++) {
            stage->regions.items[i]->has_own_hash = system->desc->hash != NULL;
        }
    }
    return ACTL_OK;
}

/// Adds the parameters that the stage reads to those that the game says it reads.
static actl_result read_language(actl_stage *stage, const actl_stage_desc *desc,
                                 actl_error *error) {
    actl_moveset_text_desc *language = &stage->language;
    if (desc->language != NULL &&
        actli_read_desc(language, sizeof *language, desc->language, error) != ACTL_OK) {
        return error->code;
    }
    const char *own = language->params != NULL ? language->params : "";
    const size_t size = sizeof ACTL_STAGE_PARAMS + 1 + strlen(own);
    char *params = actli_arena_allocate(&stage->arena, size, 1);
    if (params == NULL) {
        return actli_fail_memory(error);
    }
    (void)snprintf(params, size, "%s %s", ACTL_STAGE_PARAMS, own);
    language->params = params;
    return ACTL_OK;
}

/// A list whose count was forgotten would be passed over in silence.
static void warn_of_uncounted(const actl_stage *stage, const void *items, size_t count,
                              const char *list, const char *counter) {
    if (items != NULL && count == 0) {
        actli_stage_warn(stage, (actli_file_place){0}, 0, "`%s` is ignored, because `%s` is 0",
                         list, counter);
    }
}

static actl_result build(actl_stage *stage, const actl_stage_desc *desc, actl_error *error) {
    uint32_t level_actors = 0;
    if (actli_list_rooms(stage, &level_actors, error) != ACTL_OK) {
        return error->code;
    }
    const uint64_t capacity = UINT64_C(1) + level_actors + desc->crowd +
                              (desc->spare_actors > 0 ? desc->spare_actors : DEFAULT_SPARE_ACTORS);
    if (capacity > ACTL_MAX_ACTORS) {
        return actli_fail(error, ACTL_ERROR_CAPACITY, "a stage holds at most %d actors",
                          ACTL_MAX_ACTORS);
    }
    stage->capacity = (uint32_t)capacity;
    if (read_language(stage, desc, error) != ACTL_OK) {
        return error->code;
    }
    if (!allocate_state(stage, desc->seed)) {
        return actli_fail_memory(error);
    }
    warn_of_uncounted(stage, desc->systems, desc->system_count, "systems", "system_count");
    warn_of_uncounted(stage, stage->language.behaviours, stage->language.behaviour_count,
                      "behaviours", "behaviour_count");
    if (actli_list_systems(stage, desc, error) != ACTL_OK ||
        actli_add_player_archetype(stage, desc, error) != ACTL_OK ||
        create_systems(stage, desc, error) != ACTL_OK ||
        actli_load_rooms(stage, desc, error) != ACTL_OK ||
        actli_spawn_level_actors(stage, desc, error) != ACTL_OK) {
        return error->code;
    }
    ACTLI_EACH_SYSTEM(stage, system, start) {
        if (system->desc->start(system->self, stage, desc, error) != ACTL_OK) {
            return error->code;
        }
    }
    actli_sync_world(stage);
    return ACTL_OK;
}

actl_stage *actl_stage_create(const actl_stage_desc *desc, actl_error *error) {
    actl_stage_desc copy;
    if (actli_read_desc(&copy, sizeof copy, desc, error) != ACTL_OK) {
        return NULL;
    }
    if (copy.level == NULL) {
        (void)actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage's `level` is NULL");
        return NULL;
    }
    actli_arena arena = {.allocator = copy.allocator};
    actl_stage *stage = actli_arena_allocate(&arena, 1, sizeof *stage);
    if (stage == NULL) {
        (void)actli_fail_memory(error);
        return NULL;
    }
    stage->arena = arena;
    stage->level = copy.level;
    actli_level_retain(stage->level); // A callback may destroy it with the stage, in mid-tick.
    stage->info = actl_level_get_info(copy.level);
    stage->backend = copy.physics;
    stage->dynamic_body = copy.dynamic_body;
    stage->report = copy.report;
    stage->run_jobs = copy.run_jobs;
    stage->user = copy.user;
    stage->report_user = copy.report_user != NULL ? copy.report_user : copy.user;
    actl_error failure = {0};
    actli_stage_hold(stage);
    if (build(stage, &copy, &failure) != ACTL_OK) {
        (void)actli_stage_failed(stage, 0, &failure, error);
        stage->destroyed = true;
    } else {
        actli_end_change(stage, actli_begin_change(stage)); // Systems hear the first events.
        if (stage->destroyed) {
            (void)actli_fail(error, ACTL_ERROR_ARGUMENT, "a callback destroyed the new stage");
        }
    }
    stage->started = !stage->destroyed;
    actl_stage *made = stage->started ? stage : NULL;
    actli_stage_release(stage);
    return made;
}

void actl_stage_destroy(actl_stage *stage) {
    if (stage == NULL) {
        return;
    }
    if (stage->holds > 0) {
        stage->destroyed = true;
        return;
    }
    ACTLI_EACH_SYSTEM(stage, system, destroy) {
        system->desc->destroy(system->self, stage);
    }
    actli_destroy_worlds(stage);
    actli_destroy_archetypes(stage);
    actli_level_release(stage->level);
    actli_arena_release(&stage->arena);
}

void actli_stage_hold(actl_stage *stage) {
    stage->holds++;
}

void actli_stage_release(actl_stage *stage) {
    ACTLI_ASSERT(stage->holds > 0);
    // No event waits beyond the call that gave it, since a snapshot would not hold it.
    if (stage->holds == 1 && !stage->destroyed && actli_has_queued_events(stage)) {
        actli_end_change(stage, actli_begin_change(stage));
    }
    if (--stage->holds == 0 && stage->destroyed) {
        actl_stage_destroy(stage);
    }
}

bool actli_begin_change(actl_stage *stage) {
    const bool was_busy = stage->busy;
    actli_stage_hold(stage);
    stage->busy = true;
    return was_busy;
}

void actli_end_change(actl_stage *stage, bool was_busy) {
    if (!was_busy) {
        actli_apply_deferred_changes(stage);
        actli_apply_crossing(stage);
        stage->busy = false;
    }
    actli_stage_release(stage);
}
