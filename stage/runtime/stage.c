// Making and destroying a stage, and what it lends to its systems.
#include <string.h>

#include "level/lifetime.h"
#include "level/loader.h"
#include "runtime.h"

enum {
    DEFAULT_SPARE_ACTORS = 64,
    EVENTS_AN_ACTOR = 8,
    SPARE_EVENTS = 1024,
};

actl_result actli_no_memory(actl_error *error) {
    return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory");
}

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

bool actli_is_actor_object(const actl_stage *stage, size_t object) {
    return actl_level_object_is(actl_level_object_at(stage->level, object), "actor") &&
           (int32_t)object != stage->info->spawn_object;
}

static uint32_t count_level_actors(const actl_stage *stage) {
    uint32_t count = 0;
    for (size_t i = 0; i < stage->info->object_count; i++) {
        count += actli_is_actor_object(stage, i) ? 1 : 0;
    }
    return count;
}

static bool claim_memory(actl_stage *stage, uint32_t seed) {
    actli_arena *arena = &stage->arena;
    const actli_region *globals = actli_stage_region(stage, sizeof *stage->globals);
    stage->actors = actli_stage_column(stage, sizeof *stage->actors);
    stage->names = actli_stage_column(stage, sizeof *stage->names);
    stage->motions = actli_stage_column(stage, sizeof *stage->motions);
    stage->commanded_intents = actli_stage_column(stage, sizeof *stage->commanded_intents);
    stage->mistakes = actli_arena_allocate(arena, 1, sizeof *stage->mistakes);
    stage->intents = actli_arena_allocate(arena, stage->capacity, sizeof *stage->intents);
    stage->outcomes = actli_arena_allocate(arena, stage->capacity, sizeof *stage->outcomes);
    stage->ranges =
        actli_arena_allocate(arena, actli_range_count(stage->capacity), sizeof *stage->ranges);
    stage->outputs = actli_arena_allocate(arena, stage->capacity, sizeof *stage->outputs);
    stage->event_capacity = stage->capacity * EVENTS_AN_ACTOR + SPARE_EVENTS;
    stage->shown.items = actli_arena_allocate(arena, stage->event_capacity, sizeof(actl_event));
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
    stage->own_regions = stage->regions.count;
    for (size_t i = 0; actli_systems[i] != NULL; i++) {
        const actli_system *system = actli_systems[i];
        stage->parts[i] = actli_arena_allocate(&stage->arena, 1, system->size);
        if (stage->parts[i] == NULL) {
            return actli_no_memory(error);
        }
        stage->systems[stage->system_count++] = (actli_running_system){system, stage->parts[i]};
        const actl_result result =
            system->create != NULL ? system->create(stage->parts[i], stage, desc, error) : ACTL_OK;
        if (result != ACTL_OK) {
            return result;
        }
        stage->region_ends[i] = stage->regions.count;
    }
    return ACTL_OK;
}

int32_t actli_object_facing(const actl_stage *stage, const actl_level_object *object) {
    const actl_level_property *facing = actl_level_property_find(object->properties, "facing");
    if (facing == NULL || facing->text[0] == '\0' || actli_same_name(facing->text, "right")) {
        return 1;
    }
    if (!facing->is_number && !actli_same_name(facing->text, "left")) {
        actli_stage_warn_of_property(stage, object, "facing", "left, right, -1 or 1");
        return 1;
    }
    return facing->is_number && facing->number >= 0 ? 1 : -1;
}

actl_result actli_spawn_object(actl_stage *stage, size_t index, actl_error *error) {
    const actl_level_object *object = actl_level_object_at(stage->level, index);
    const actl_actor_desc actor = {
        .name = object->name,
        .position = object->position,
        .facing = actli_object_facing(stage, object),
        .player = actli_stage_truth(stage, object, "player", false),
        .object = object,
    };
    if (!actli_stage_truth(stage, object, "enabled", true)) {
        actli_stage_warn_of_property(stage, object, "enabled", "true, as an actor has no switch");
    }
    actl_error cause;
    if (actli_spawn(stage, &actor, stage->object_archetypes[index], false, &cause) != 0) {
        return ACTL_OK;
    }
    return actli_fail_at(error, cause.code, object->file, object->line, object->column,
                         "object %s: %s", object->editor_id, cause.message);
}

/// The game chooses the player's moveset and parameters, and the level has no say in them.
static void warn_of_player_properties(const actl_stage *stage, const actl_level_object *spawn) {
    for (size_t i = 0; i < actl_level_property_count(spawn->properties); i++) {
        const actl_level_property *property = actl_level_property_at(spawn->properties, i);
        if (property->text[0] != '\0' &&
            (actli_same_name(property->name, "moveset") || actli_param_set_by(property) != NULL)) {
            actli_stage_warn_of_property(stage, spawn, property->name,
                                         "left to the game, as the player starts there");
        }
    }
}

static actl_result spawn_first_actors(actl_stage *stage, const actl_stage_desc *desc,
                                      actl_error *error) {
    actl_actor_desc actor = {
        .name = "player",
        .position = desc->spawn != NULL ? *desc->spawn : stage->info->spawn,
        .player = true,
    };
    if (stage->info->spawn_object >= 0) {
        actor.object = actl_level_object_at(stage->level, (size_t)stage->info->spawn_object);
        actor.facing = actli_object_facing(stage, actor.object);
        warn_of_player_properties(stage, actor.object);
    }
    stage->globals->player = actli_spawn(stage, &actor, 0, false, error);
    if (stage->globals->player == 0) {
        return error->code;
    }
    for (size_t i = 0; i < stage->info->object_count; i++) {
        if (actli_is_actor_object(stage, i) && actli_spawn_object(stage, i, error) != ACTL_OK) {
            return error->code;
        }
    }
    return actli_spawn_crowd(stage, desc->crowd, error);
}

static actl_result build(actl_stage *stage, const actl_stage_desc *desc, actl_error *error) {
    const uint32_t placed = 1 + count_level_actors(stage);
    const uint64_t capacity = (uint64_t)placed + desc->crowd +
                              (desc->spare_actors > 0 ? desc->spare_actors : DEFAULT_SPARE_ACTORS);
    if (capacity > ACTL_MAX_ACTORS) {
        return actli_fail(error, ACTL_ERROR_CAPACITY, "a stage holds at most %d actors",
                          ACTL_MAX_ACTORS);
    }
    stage->capacity = (uint32_t)capacity;
    if (desc->language != NULL) {
        const size_t size = sizeof stage->language;
        if (actli_read_desc(&stage->language, size, desc->language, error) != ACTL_OK) {
            return error->code;
        }
    }
    if (!claim_memory(stage, desc->seed)) {
        return actli_no_memory(error);
    }
    actl_result result = actli_create_archetypes(stage, desc, error);
    result = result == ACTL_OK ? actli_create_objects(stage, desc, placed, error) : result;
    result = result == ACTL_OK ? create_systems(stage, desc, error) : result;
    result = result == ACTL_OK ? spawn_first_actors(stage, desc, error) : result;
    ACTLI_EACH_SYSTEM(stage, start) {
        result = result == ACTL_OK ? system->start(self, stage, desc, error) : result;
    }
    if (result == ACTL_OK) {
        actli_sync_world(stage);
    }
    return result;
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
        (void)actli_no_memory(error);
        return NULL;
    }
    stage->arena = arena;
    stage->level = copy.level;
    actli_level_retain(stage->level); // A callback may destroy it with the stage, in mid-tick.
    stage->info = actl_level_get_info(copy.level);
    stage->report = copy.report;
    stage->run_jobs = copy.run_jobs;
    stage->user = copy.user;
    actl_error failure = {0};
    if (build(stage, &copy, &failure) != ACTL_OK) {
        (void)actli_stage_failed(stage, 0, &failure, error);
        actl_stage_destroy(stage);
        return NULL;
    }
    return stage;
}

void actl_stage_destroy(actl_stage *stage) {
    if (stage == NULL) {
        return;
    }
    if (stage->holds > 0) {
        stage->destroyed = true;
        return;
    }
    ACTLI_EACH_SYSTEM(stage, destroy) {
        system->destroy(self, stage);
    }
    actl_world_destroy(stage->world);
    actli_destroy_archetypes(stage);
    actli_level_release(stage->level);
    actli_arena_release(&stage->arena);
}

void actli_stage_hold(actl_stage *stage) {
    stage->holds++;
}

void actli_stage_release(actl_stage *stage) {
    ACTLI_ASSERT(stage->holds > 0);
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
        actli_settle_actors(stage);
        stage->busy = false;
    }
    actli_stage_release(stage);
}

uint32_t actl_stage_tick(const actl_stage *stage) {
    return stage != NULL ? stage->globals->tick : 0;
}

const actl_level *actl_stage_level(const actl_stage *stage) {
    return stage != NULL ? stage->level : NULL;
}

const actl_world *actl_stage_world(const actl_stage *stage) {
    return stage != NULL ? stage->world : NULL;
}

void *actli_stage_system(const actl_stage *stage, const actli_system *system) {
    for (size_t i = 0; actli_systems[i] != NULL; i++) {
        if (actli_systems[i] == system) {
            return stage->parts[i];
        }
    }
    return NULL;
}

actli_arena *actli_stage_arena(actl_stage *stage) {
    return &stage->arena;
}

int32_t actli_stage_tick_rate(const actl_stage *stage) {
    return stage->tick_rate;
}

int32_t actli_stage_ticks(const actl_stage *stage, int32_t ticks) {
    const int64_t scaled =
        ((int64_t)ticks * stage->tick_rate + ACTL_DEFAULT_TICK_RATE / 2) / ACTL_DEFAULT_TICK_RATE;
    return (int32_t)(scaled == 0 && ticks > 0 ? 1 : scaled);
}

void *actli_stage_user(const actl_stage *stage) {
    return stage->user;
}

actl_world *actli_stage_world(const actl_stage *stage) {
    return stage->world;
}

uint32_t actli_stage_random(actl_stage *stage) {
    stage->globals->random += UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)actli_mix(stage->globals->random);
}
