// One tick of a stage. actl_stage_step lists its steps in order.
#include "runtime.h"

/// Counts another tick for the dead. Each intent starts as the commanded one, whose presses and
/// releases count only once.
static void begin_actors(actl_stage *stage) {
    actl_intent *commanded = stage->commanded_intents;
    const uint32_t count = stage->globals->slot_count;
    actl_intent *intent = stage->intents;
    for (actli_actor *actor = stage->actors, *end = actor + count; actor < end;
         actor++, commanded++) {
        if (actor->dead_ticks > 0 && actor->dead_ticks < ACTL_MAX_TICKS && !actor->dying) {
            actor->dead_ticks++;
        }
        *intent++ = *commanded;
        commanded->pressed = commanded->released = commanded->locked_presses = 0;
        commanded->cancel = false;
    }
}

actl_result actl_stage_step(actl_stage *stage) {
    const actl_result ready = actli_stage_ready(stage, NULL);
    if (ready != ACTL_OK || stage->globals->tick == UINT32_MAX) {
        return ready != ACTL_OK ? ready : ACTL_ERROR_CAPACITY;
    }
    if (!stage->started) {
        return ACTL_ERROR_BUSY;
    }
    const bool was_busy = actli_begin_change(stage);
    actli_clear_events(stage, false);

    // Systems respawn the dead, and then choose what each actor wants.
    ACTLI_EACH_HOOK(stage, system, begin_tick) {
        const actl_system_context context = actli_hook_context(stage, system, ACTLI_NO_SLOT);
        system->hooks.begin_tick(&context);
    }
    begin_actors(stage);
    ACTLI_EACH_SYSTEM(stage, system, think) {
        system->desc->think(system->self, stage);
    }
    actli_deliver_events(stage);

    // Controllers decide, platforms and crates move, and then actors move and touch sensors.
    actli_decide(stage);
    actli_deliver_events(stage);
    actli_step_world(stage);
    actli_move_actors(stage);

    // Systems react: hits land, and actors die.
    // For an actl_system_desc, `resolve` runs its hooks `update` and `end_tick`.
    ACTLI_EACH_SYSTEM(stage, system, resolve) {
        actli_deliver_events(stage);
        system->desc->resolve(system->self, stage);
    }
    actli_apply_deferred_changes(stage);

    // Solid actors' boxes catch up, the players may change rooms, and the game gets the events.
    actli_sync_solids(stage);
    actli_find_exits(stage);
    stage->globals->tick++;
    actli_apply_crossing(stage);
    actli_publish_events(stage);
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
