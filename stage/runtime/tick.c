// One tick. actl_stage_step, at the end, reads in its order.
#include "runtime.h"

bool actli_respawn_if_dead(actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    if (actor->dead_ticks == 0 || actor->dying || !(actor->player || actor->in_crowd)) {
        return false;
    }
    actli_respawn(stage, slot);
    // A button that was held through the death is no new press.
    stage->commanded_intents[slot].cancel = true;
    return true;
}

static void advance_respawn_timer(actl_stage *stage, uint32_t slot) {
    actli_actor *actor = &stage->actors[slot];
    const actli_archetype *archetype = actli_archetype_at(stage, slot);
    const float wait = actl_get_param(archetype->moveset, actli_controller_at(stage, slot),
                                      archetype->respawn_ticks,
                                      (float)actli_stage_ticks(stage, ACTL_RESPAWN_TICKS));
    if ((float)actor->dead_ticks < wait && actor->dead_ticks < ACTL_MAX_TICKS) {
        actor->dead_ticks++;
    } else if (!actli_respawn_if_dead(stage, slot)) {
        actor->leaving = true;
        stage->unsettled = true;
    }
}

static void gather_intents(actl_stage *stage) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        const actli_actor *actor = &stage->actors[slot];
        if (actor->dead_ticks > 0) {
            advance_respawn_timer(stage, slot);
        }
        if (actor->in_crowd) {
            actli_drive_crowd_member(stage, slot);
        }
        actl_intent *intent = &stage->commanded_intents[slot];
        stage->intents[slot] = *intent;
        intent->pressed = 0;
        intent->released = 0;
        intent->locked_presses = 0;
        intent->cancel = false;
    }
}

static void kill_at_zero_health(actl_stage *stage) {
    for (uint32_t slot = 0; slot < stage->globals->slot_count; slot++) {
        const actli_archetype *archetype = actli_archetype_at(stage, slot);
        if (archetype->health >= 0 && stage->actors[slot].id != 0 &&
            actl_get_number(archetype->moveset, actli_controller_at(stage, slot),
                            archetype->health) <= 0) {
            actli_kill(stage, slot, "health", false);
        }
    }
}

actl_result actl_stage_step(actl_stage *stage) {
    const actl_result ready = actli_stage_ready(stage, NULL);
    if (ready != ACTL_OK || stage->globals->tick == UINT32_MAX) {
        return ready != ACTL_OK ? ready : ACTL_ERROR_CAPACITY;
    }
    const bool was_busy = actli_begin_change(stage);
    actli_clear_events(stage, false);

    gather_intents(stage);
    kill_at_zero_health(stage); // A hit between ticks may have taken the last of it.
    ACTLI_EACH_SYSTEM(stage, think) {
        system->think(self, stage);
    }
    actli_decide(stage);
    actli_step_world(stage);
    actli_move_actors(stage);
    ACTLI_EACH_SYSTEM(stage, resolve) {
        system->resolve(self, stage);
    }
    kill_at_zero_health(stage);
    actli_settle_actors(stage);
    ACTLI_EACH_SYSTEM(stage, finish) {
        system->finish(self, stage);
    }

    actli_publish_events(stage);
    stage->globals->tick++;
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

void actl_stage_inspect(actl_stage *stage, actl_actor actor, actl_inspect_fn *inspect, void *user) {
    if (stage != NULL) {
        stage->inspected = actor;
        stage->inspect = inspect;
        stage->inspect_user = user;
    }
}
