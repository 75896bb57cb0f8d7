// Accessors, through which systems and games read a stage.
#include <string.h>

#include "runtime.h"

int32_t actli_stage_slot(const actl_stage *stage, actl_actor actor) {
    const uint32_t slot = (actor & ACTLI_SLOT_MASK) - 1;
    const bool live =
        stage != NULL && slot < stage->globals->slot_count && stage->actors[slot].id == actor;
    return live ? (int32_t)slot : -1;
}

actl_result actli_slot_to_change(const actl_stage *stage, actl_actor actor, uint32_t *slot) {
    const int32_t found = actli_stage_slot(stage, actor);
    *slot = (uint32_t)found;
    if (found < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    return stage->in_jobs ? ACTL_ERROR_BUSY : ACTL_OK;
}

actl_result actli_slot_or_error(const actl_stage *stage, actl_actor actor, uint32_t *slot,
                                actl_error *error) {
    const actl_result found = actli_slot_to_change(stage, actor, slot);
    if (found == ACTL_ERROR_BUSY) {
        return actli_fail(error, found, "an actor cannot be changed from a job's thread");
    }
    return found == ACTL_OK ? ACTL_OK
                            : actli_fail(error, found, "the stage has no actor with the handle %lu",
                                         (unsigned long)actor);
}

uint32_t actli_stage_capacity(const actl_stage *stage) {
    return stage->capacity;
}

uint32_t actli_stage_slot_count(const actl_stage *stage) {
    return stage->globals->slot_count;
}

uint32_t actli_stage_player_end(const actl_stage *stage) {
    const uint32_t count = stage->globals->slot_count;
    return stage->player_end < count ? stage->player_end : count;
}

uint32_t actl_stage_actor_index_limit(const actl_stage *stage) {
    return stage != NULL ? stage->globals->slot_count : 0;
}

uint32_t actli_stage_job_count(const actl_stage *stage) {
    return actli_job_count(stage->capacity);
}

const actli_actor *actli_stage_actors(const actl_stage *stage) {
    return stage->actors;
}

const char *actli_stage_name(const actl_stage *stage, uint32_t slot) {
    return stage->names[slot];
}

const actl_body *actli_stage_body(const actl_stage *stage, uint32_t slot) {
    return &stage->motions[slot].body;
}

const actli_actor_motion *actli_stage_motions(const actl_stage *stage) {
    return stage->motions;
}

size_t actli_stage_controller_stride(const actl_stage *stage) {
    return stage->controllers.size;
}

const actl_moveset *actli_stage_moveset(const actl_stage *stage, uint32_t slot) {
    return actli_archetype_at(stage, slot)->moveset;
}

actl_controller *actli_stage_controller(const actl_stage *stage, uint32_t slot) {
    return actli_controller_at(stage, slot);
}

const actl_intent *actli_stage_commanded_intent(const actl_stage *stage, uint32_t slot) {
    return &stage->commanded_intents[slot];
}

actl_intent *actli_stage_intents(const actl_stage *stage) {
    return stage->intents;
}

const actl_output *actli_stage_outputs(const actl_stage *stage) {
    return stage->outputs;
}

bool actli_stage_is_busy(const actl_stage *stage) {
    return stage->busy;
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
    for (size_t i = 0; i < stage->system_count; i++) {
        if (stage->systems[i].desc == system) {
            return stage->systems[i].self;
        }
    }
    // A game in a DLL may hold a second copy of this library, with descriptors at other addresses.
    for (size_t i = 0; i < stage->system_count; i++) {
        if (strcmp(stage->systems[i].desc->name, system->name) == 0) {
            return stage->systems[i].self;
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

int32_t actl_stage_scale_ticks(const actl_stage *stage, int32_t ticks) {
    if (stage == NULL) {
        return ticks;
    }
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

static const uint64_t golden_ratio_bits = UINT64_C(0x9e3779b97f4a7c15);

/// The random number that belongs to a counter's value.
static uint64_t random_bits(uint64_t value) {
    value = (value ^ (value >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    value = (value ^ (value >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return value ^ (value >> 32);
}

uint32_t actl_stage_random(actl_stage *stage) {
    if (stage == NULL || stage->in_jobs) {
        return 0;
    }
    stage->globals->random += golden_ratio_bits;
    return (uint32_t)random_bits(stage->globals->random);
}

uint64_t actl_stage_noise(const actl_stage *stage, uint32_t key) {
    if (stage == NULL) {
        return 0;
    }
    const actli_globals *globals = stage->globals;
    return random_bits(((uint64_t)globals->tick << 32 | key) + globals->seed * golden_ratio_bits);
}
