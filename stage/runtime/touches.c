// What follows from an actor's move: its events, its touches of sensors, and freeing it when it is
// stuck. What each sensor does is left to the systems.
#include "runtime.h"

void actli_announce_touch(actl_stage *stage, uint32_t slot, const actl_level_shape *shape,
                          actl_event_type type) {
    const actl_level_object *object = actli_object_at(stage, shape->object);
    actli_emit_at_actor(stage, slot,
                        (actl_event){.type = type,
                                     .name = object != NULL ? object->name : "",
                                     .other = (uint32_t)(shape->object + 1)});
    if (object != NULL) {
        ACTLI_EACH_SYSTEM(stage, system, touched) {
            system->desc->touched(system->self, stage, slot, (size_t)shape->object,
                                  type != ACTL_EVENT_TRIGGER_EXIT);
        }
    }
}

void actli_leave_triggers(actl_stage *stage, uint32_t slot) {
    for (size_t i = 0; i < stage->objects.triggers.count; i++) {
        const uint64_t tag = stage->objects.triggers.items[i] + 1;
        if (actl_mover_inside(&stage->motions[slot].mover, tag)) {
            actli_announce_touch(stage, slot, actli_shape_of_tag(stage, tag),
                                 ACTL_EVENT_TRIGGER_EXIT);
        }
    }
}

bool actli_move_has_effects(const actl_stage *stage, const actli_actor_motion *motion,
                            const actl_move_result *result) {
    return result->touch_count > 0 || result->landed || result->crushed || result->overflowed ||
           result->stuck || motion->stuck != 0 || motion->spring != 0 ||
           motion->body.position.y < stage->info->min.y;
}

static void emit_move_events(actl_stage *stage, uint32_t slot, const actl_move_result *result) {
    if (result->landed) {
        actli_emit_at_actor(stage, slot,
                            (actl_event){.type = ACTL_EVENT_LAND, .value = result->landing_speed});
    }
    if (result->crushed) {
        actli_emit_at_actor(stage, slot, (actl_event){.type = ACTL_EVENT_CRUSH});
    } else if (result->stuck && stage->motions[slot].stuck == 0) {
        actli_emit_at_actor(stage, slot, (actl_event){.type = ACTL_EVENT_STUCK});
    }
    if (result->overflowed) {
        actli_stage_warn_of_limit(stage, stage->actors[slot].id, "mover",
                                  "too many shapes or sensors are in one place");
    }
}

/// Frees an actor that is too deep in solids for the mover. With no free space near it, it is
/// crushed, unless there is none at its home either, for then it would die over and over.
static void free_or_crush(actl_stage *stage, uint32_t slot) {
    actli_actor_motion motion = stage->motions[slot];
    const actl_body body = motion.body;
    if (actli_find_free_space(stage, slot, body.position, body.size.x + body.size.y, &motion)) {
        actli_set_motion(stage, slot, &motion);
    } else if (actli_find_free_space(stage, slot, stage->actors[slot].home, ACTLI_PLACING_REACH,
                                     &motion)) {
        actli_emit_at_actor(stage, slot, (actl_event){.type = ACTL_EVENT_CRUSH});
        actli_kill(stage, slot, "crush", true);
    }
}

void actli_react_to_move(actl_stage *stage, uint32_t slot, const actl_move_result *result) {
    // An actor that a scene carries through a wall is placed anew on each tick, so it is never
    // stuck twice in a row.
    const bool still_stuck = result->stuck && stage->motions[slot].stuck != 0;
    emit_move_events(stage, slot, result);
    stage->motions[slot].stuck = result->stuck ? 1 : 0;
    ACTLI_EACH_SYSTEM(stage, system, moved) {
        system->desc->moved(system->self, stage, slot, result);
    }
    if (still_stuck && stage->actors[slot].dead_ticks == 0) {
        free_or_crush(stage, slot);
    }
}
