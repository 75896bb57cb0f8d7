// Trials on a copy of an actor tell whether a walk needs a route, and how long a skipped step
// takes.
#include "scripts.h"

#include <math.h>

static const float STALL_METRES = 0.01F;
// At 60 ticks a second.
enum {
    MAX_WALK_TICKS = 3600,
    STALL_TICKS = 40,
    MAX_ACTION_TICKS = 600,
    MAX_BUFFER_TICKS = 60,
};

/// NULL for an actor that is dead, or too large to copy.
static actli_trial *copy_actor(const actli_scripting *self, uint32_t slot) {
    const actli_actor *actor = &actli_stage_actors(self->stage)[slot];
    if (actor->dead_ticks ||
        actli_trial_size(self->stage, actor->archetype) > ACTLI_SCENE_TRIAL_BYTES) {
        return NULL;
    }
    actli_trial_copy(self->stage, slot, self->trial);
    return self->trial;
}

static bool survives_tick(const actli_scripting *self, uint32_t slot, actl_intent intent) {
    intent.locked = self->actors[slot].locked;
    return !(actli_trial_step(self->stage, actli_stage_world(self->stage), self->trial, &intent) &
             (ACTLI_TRIAL_DIED | ACTLI_TRIAL_STUCK));
}

int32_t actli_script_try_walk(actli_scripting *self, uint32_t slot, actl_vec2 goal, float pace) {
    const actli_trial *trial = copy_actor(self, slot);
    if (!trial) {
        return -1;
    }
    const actl_body *body = &trial->motion.body;
    actl_vec2 spot = body->position;
    const int32_t limit = actl_stage_scale_ticks(self->stage, MAX_WALK_TICKS);
    const int32_t patience = actl_stage_scale_ticks(self->stage, STALL_TICKS);
    for (int32_t tick = 0, still = 0; tick < limit && still < patience; tick++) {
        if (actli_script_has_arrived(self->stage, body, goal)) {
            return tick;
        }
        self->tried_ticks++;
        if (!survives_tick(self, slot, actli_script_steer(self->stage, body, goal, pace))) {
            break;
        }
        const bool moved =
            fabsf(body->position.x - spot.x) + fabsf(body->position.y - spot.y) > STALL_METRES;
        spot = moved ? body->position : spot;
        still = moved ? 0 : still + 1;
    }
    return -1;
}

static bool is_answering(const actl_moveset *moveset, const actl_controller *controller,
                         const char *signal) {
    for (int32_t layer = 0; layer < ACTL_MAX_LAYERS; layer++) {
        const char *name = actl_get_active(moveset, controller, layer).name;
        const int32_t action = name ? actl_find_action(moveset, name) : -1;
        if (action >= 0 &&
            actli_script_listens(&actl_moveset_describe(moveset)->actions[action], signal)) {
            return true;
        }
    }
    return false;
}

uint32_t actli_script_try_request(const actl_call *call, const char *actor, const char *signal,
                                  float payload) {
    const actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, actor);
    actli_trial *trial = slot < 0 ? NULL : copy_actor(self, (uint32_t)slot);
    if (!trial) {
        return 0;
    }
    const actl_moveset *moveset = actli_stage_moveset(self->stage, (uint32_t)slot);
    actl_controller *controller = (actl_controller *)trial->controller;
    bool begun = is_answering(moveset, controller, signal);
    if (!begun && actl_request(moveset, controller, actl_find_signal(moveset, signal), payload)) {
        return 0;
    }
    const int32_t limit = actl_stage_scale_ticks(self->stage, MAX_ACTION_TICKS);
    int32_t ticks = 1;
    for (; ticks < limit && survives_tick(self, (uint32_t)slot, (actl_intent){0}); ticks++) {
        const bool answering = is_answering(moveset, controller, signal);
        if (!answering &&
            (begun || ticks > actl_stage_scale_ticks(self->stage, MAX_BUFFER_TICKS))) {
            break;
        }
        begun = answering;
    }
    return begun ? (uint32_t)ticks : 0;
}
