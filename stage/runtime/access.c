// Accessors, through which systems and games read a stage.
#include "runtime.h"

uint32_t actli_stage_capacity(const actl_stage *stage) {
    return stage->capacity;
}

uint32_t actli_stage_slot_count(const actl_stage *stage) {
    return stage->globals->slot_count;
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

const actl_moveset *actli_stage_moveset(const actl_stage *stage, uint32_t slot) {
    return actli_archetype_at(stage, slot)->moveset;
}

actl_controller *actli_stage_controller(const actl_stage *stage, uint32_t slot) {
    return actli_controller_at(stage, slot);
}

actl_intent *actli_stage_commanded_intent(const actl_stage *stage, uint32_t slot) {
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

actli_actor_motion *actli_stage_motion(actl_stage *stage, uint32_t slot) {
    return &stage->motions[slot];
}

uint32_t actli_stage_seed(const actl_stage *stage) {
    return stage->globals->seed;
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
    return (uint32_t)actli_random_bits(stage->globals->random);
}
