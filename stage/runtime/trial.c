// Trial simulation: a copy of an actor runs alone, to see what would happen to it.
#include <string.h>

#include "runtime.h"

size_t actli_trial_size(const actl_stage *stage, uint16_t archetype) {
    return sizeof(actli_trial) + stage->archetypes.items[archetype].controller_size;
}

void actli_trial_copy(const actl_stage *stage, uint32_t slot, actli_trial *trial) {
    trial->motion = stage->motions[slot];
    trial->tick = stage->globals->tick;
    trial->archetype = stage->actors[slot].archetype;
    trial->own_shape = actli_mover_of(stage, slot).own_shape;
    memcpy(trial->controller, actli_controller_at(stage, slot),
           actli_archetype_at(stage, slot)->controller_size);
}

bool actli_trial_place(const actl_stage *stage, const actl_world *world, uint16_t archetype,
                       actl_vec2 feet, uint32_t tick, actli_trial *trial) {
    const actli_archetype *definition = &stage->archetypes.items[archetype];
    memset(trial, 0, actli_trial_size(stage, archetype));
    trial->tick = tick;
    trial->archetype = archetype;
    (void)actl_controller_init(definition->moveset, trial->controller);
    return actl_mover_place(&trial->motion.mover, world, &definition->mover, feet,
                            &trial->motion.body) == ACTL_OK;
}

unsigned actli_trial_step(const actl_stage *stage, const actl_world *world, actli_trial *trial,
                          const actl_intent *intent) {
    const actli_archetype *archetype = &stage->archetypes.items[trial->archetype];
    actl_controller *controller = (actl_controller *)trial->controller;
    actli_actor_motion *motion = &trial->motion;
    const actl_input input = {
        .intent = intent, .body = &motion->body, .user = stage->user, .speculative = true};
    actl_output output;
    actl_move_result result;
    if (actl_step(archetype->moveset, controller, &input, &output, NULL) != ACTL_OK) {
        return ACTLI_TRIAL_STUCK;
    }
    actl_mover_desc mover = actli_modified_mover(archetype, controller);
    mover.own_shape = trial->own_shape;
    if (actl_move_at(&motion->mover, world, ++trial->tick, &mover, &output, &motion->body,
                     &result) != ACTL_OK) {
        return ACTLI_TRIAL_STUCK;
    }
    motion->stuck = result.stuck ? 1 : 0;
    return actli_predict(stage, trial, &result) | (result.stuck ? ACTLI_TRIAL_STUCK : 0U);
}

bool actl_stage_can_spawn(actl_stage *stage, const actl_actor_desc *desc) {
    actl_actor_desc copy;
    if (stage == NULL || stage->in_jobs ||
        actli_read_desc(&copy, sizeof copy, desc, NULL) != ACTL_OK) {
        return false;
    }
    const int32_t archetype = actli_archetype_for(stage, &copy);
    return archetype >= 0 &&
           actli_trial_place(stage, stage->world, (uint16_t)archetype, copy.position,
                             stage->globals->tick, stage->trial) &&
           (actli_trial_step(stage, stage->world, stage->trial, NULL) &
            (ACTLI_TRIAL_DIED | ACTLI_TRIAL_STUCK)) == 0;
}
