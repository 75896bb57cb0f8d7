// What systems may see of the actors.
#include "runtime.h"

uint32_t actli_stage_capacity(const actl_stage *stage) {
    return stage->capacity;
}

uint32_t actli_stage_slot_count(const actl_stage *stage) {
    return stage->globals->slot_count;
}

uint32_t actli_stage_job_count(const actl_stage *stage) {
    return actli_range_count(stage->capacity);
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

actl_actor actli_stage_player(const actl_stage *stage) {
    return stage->globals->player;
}
