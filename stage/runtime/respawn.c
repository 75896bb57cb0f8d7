// How an actor dies and comes back. When it does so is up to the systems.
#include "runtime.h"

static actl_result kill_actor(actl_stage *stage, actl_actor id, const char *cause, bool pinned) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, id, &slot);
    if (found != ACTL_OK) {
        return found;
    }
    actli_actor *actor = &stage->actors[slot];
    actor->pinned |= pinned;
    if (actor->dead_ticks > 0) {
        return ACTL_OK;
    }
    const bool was_busy = actli_begin_change(stage);
    const actl_event death = {.type = ACTL_EVENT_DEATH, .name = cause != NULL ? cause : "killed"};
    actor->dead_ticks = 1;
    actor->dying = true;
    stage->has_deferred_changes = true;
    actli_emit_at_actor(stage, slot, death);
    actli_drop_attachments(stage, slot);
    actli_sync_solid(stage, slot);
    ACTLI_EACH_HOOK(stage, system, died) {
        const actl_system_context context = actli_hook_context(stage, system, slot);
        system->hooks.died(&context, death.name);
    }
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

actl_result actl_stage_kill(actl_stage *stage, actl_actor actor, const char *cause) {
    return kill_actor(stage, actor, cause, false);
}

actl_result actl_stage_kill_in_place(actl_stage *stage, actl_actor actor, const char *cause) {
    return kill_actor(stage, actor, cause, true);
}

actl_result actl_stage_set_home(actl_stage *stage, actl_actor actor, actl_vec2 place,
                                int32_t checkpoint) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK) {
        return found;
    }
    if (!actli_point_is_valid(place) || (checkpoint != -1 && !actli_object_at(stage, checkpoint))) {
        return ACTL_ERROR_ARGUMENT;
    }
    actli_actor *own = &stage->actors[slot];
    if (actli_find_safe_ground(stage, slot, place, &stage->motions[slot].body.position,
                               &own->home)) {
        own->home_room = (uint16_t)stage->globals->room;
    }
    if (own->home_room == stage->globals->room) {
        own->checkpoint = checkpoint;
    }
    return ACTL_OK;
}

/// The slot of a living player other than this actor, or -1.
static int32_t find_other_player(const actl_stage *stage, uint32_t slot) {
    for (uint32_t other = 0; other < stage->globals->slot_count; other++) {
        if (other != slot && stage->actors[other].player && stage->actors[other].dead_ticks == 0) {
            return (int32_t)other;
        }
    }
    return -1;
}

static void respawn(actl_stage *stage, uint32_t slot) {
    actli_actor *actor = &stage->actors[slot];
    actli_drop_attachments(stage, slot);
    // A player whose home is in another room comes back beside one who is still playing here. With
    // none, the stage crosses to that room first, and then calls this again.
    const bool is_away = actor->home_room != stage->globals->room;
    const int32_t other = is_away ? find_other_player(stage, slot) : -1;
    if (is_away && other < 0) {
        stage->crossing = (actli_crossing){.leader = actor->id,
                                           .kind = ACTLI_TO_RESPAWN,
                                           .room = actor->home_room,
                                           .feet = actor->home};
        return;
    }
    actli_stop_actions(stage, slot, ACTL_REASON_RESPAWN);
    // It forgets its sensors, or a hazard right beside its home would never be entered again.
    actli_leave_triggers(stage, slot);
    actor->dead_ticks = 0;
    actor->pinned = false;
    stage->motions[slot] = (actli_actor_motion){0};
    actli_place_actor(stage, slot,
                      is_away ? stage->motions[other].body.position
                              : actli_respawn_place(stage, slot));
    actli_emit_at_actor(stage, slot, (actl_event){.type = ACTL_EVENT_RESPAWN});
    // A button that was held through the death is no new press.
    stage->commanded_intents[slot].cancel = true;
    actli_notify_systems(stage, slot, ACTLI_RESPAWNED);
}

actl_result actl_stage_respawn(actl_stage *stage, actl_actor actor) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK || stage->actors[slot].dying) {
        return found != ACTL_OK ? found : ACTL_ERROR_BUSY;
    }
    const bool was_busy = actli_begin_change(stage);
    respawn(stage, slot);
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

bool actli_respawn_if_dead(actl_stage *stage, uint32_t slot) {
    const actli_actor *actor = &stage->actors[slot];
    return actor->dead_ticks > 0 && (actor->player || actor->in_crowd) &&
           actl_stage_respawn(stage, actor->id) == ACTL_OK;
}
