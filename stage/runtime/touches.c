// What follows from an actor's move: its events, its touches of sensors, and freeing it when it is
// stuck. What each sensor does is left to the systems.
#include <math.h>
#include <string.h>

#include "runtime.h"

enum { MAX_TOUCHES = ACTL_MAX_TOUCHES + ACTL_MAX_SENSORS };

/// Returns false for a tag that names no shape.
static bool describe_touch(const actl_stage *stage, uint64_t tag, actl_touch_phase phase,
                           actl_stage_touch *touch) {
    const actl_level_shape *shape = actl_stage_shape(stage, tag);
    if (shape == NULL) {
        return false;
    }
    const actl_level_object *object = actli_object_at(stage, shape->object);
    *touch = (actl_stage_touch){
        .phase = phase,
        .role = shape->role,
        .name = object != NULL ? object->name : "",
        .object = object,
        .shape = shape,
        .tag = tag,
    };
    return true;
}

static bool was_met(const actl_move_result *result, uint64_t tag) {
    for (size_t i = 0; i < result->touch_count; i++) {
        if (result->touches[i].tag == tag) {
            return true;
        }
    }
    return false;
}

static actl_stage_move describe_move(const actl_stage *stage, const actl_mover *mover,
                                     const actl_move_result *result,
                                     actl_stage_touch touches[MAX_TOUCHES]) {
    size_t count = 0;
    for (size_t i = 0; i < result->touch_count; i++) {
        const actl_touch *met = &result->touches[i];
        const actl_touch_phase phase = met->entered ? ACTL_TOUCH_ENTER : ACTL_TOUCH_EXIT;
        count += describe_touch(stage, met->tag, phase, &touches[count]) ? 1 : 0;
    }
    uint64_t inside[ACTL_MAX_SENSORS];
    const size_t inside_count = actl_mover_sensors(mover, inside);
    for (size_t i = 0; i < inside_count; i++) {
        if (!was_met(result, inside[i])) {
            count += describe_touch(stage, inside[i], ACTL_TOUCH_STAY, &touches[count]) ? 1 : 0;
        }
    }
    return (actl_stage_move){.touches = touches, .touch_count = count, .crushed = result->crushed};
}

/// Zero for a touch that has no event.
static actl_event_type event_of(const actl_stage_touch *touch) {
    switch (touch->role) {
    case ACTL_ROLE_PICKUP:
        return ACTL_EVENT_PICKUP;
    case ACTL_ROLE_CHECKPOINT:
        return ACTL_EVENT_CHECKPOINT;
    case ACTL_ROLE_GOAL:
        return ACTL_EVENT_GOAL;
    case ACTL_ROLE_TRIGGER:
        return touch->phase == ACTL_TOUCH_EXIT ? ACTL_EVENT_TRIGGER_EXIT : ACTL_EVENT_TRIGGER_ENTER;
    default:
        return 0;
    }
}

static void announce(actl_stage *stage, uint32_t slot, const actl_stage_touch *touch) {
    const int32_t object = touch->shape->object;
    const actl_event event = {
        .type = event_of(touch), .name = touch->name, .other = (uint32_t)(object + 1)};
    actli_emit_at_actor(stage, slot, event);
    if (object >= 0) {
        ACTLI_EACH_SYSTEM(stage, system, touched) {
            system->desc->touched(system->self, stage, slot, (size_t)object,
                                  touch->phase != ACTL_TOUCH_EXIT);
        }
    }
    ACTLI_EACH_HOOK(stage, system, touched) {
        const actl_system_context context = actli_hook_context(stage, system, slot);
        system->hooks.touched(&context, touch);
    }
}

actl_result actl_stage_announce_touch(actl_stage *stage, actl_actor actor,
                                      const actl_stage_touch *touch) {
    uint32_t slot = 0;
    const actl_result found = actli_slot_to_change(stage, actor, &slot);
    if (found != ACTL_OK || touch == NULL || touch->shape == NULL || event_of(touch) == 0) {
        return found != ACTL_OK ? found : ACTL_ERROR_ARGUMENT;
    }
    const bool was_busy = actli_begin_change(stage);
    announce(stage, slot, touch);
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

void actli_leave_triggers(actl_stage *stage, uint32_t slot) {
    uint64_t tags[ACTL_MAX_SENSORS];
    const size_t count = actl_mover_sensors(&stage->motions[slot].mover, tags);
    for (size_t i = 0; i < count; i++) {
        actl_stage_touch touch;
        if (describe_touch(stage, tags[i], ACTL_TOUCH_EXIT, &touch) &&
            touch.role == ACTL_ROLE_TRIGGER) {
            announce(stage, slot, &touch);
        }
    }
}

float actli_distance_to_pickup(const actl_stage *stage, const actli_outcome *outcome) {
    const actl_body *body = &stage->motions[outcome->slot].body;
    float nearest = INFINITY;
    for (size_t i = 0; i < outcome->result.touch_count; i++) {
        const actl_touch *touch = &outcome->result.touches[i];
        const actl_level_shape *shape = actl_stage_shape(stage, touch->tag);
        if (touch->entered && shape != NULL && shape->role == ACTL_ROLE_PICKUP) {
            actl_object_state state = {0};
            (void)actl_stage_object(stage, (size_t)shape->object, &state);
            const float x = (shape->min.x + shape->max.x) / 2 + state.offset.x - body->position.x;
            const float y = (shape->min.y + shape->max.y) / 2 + state.offset.y -
                            (body->position.y + body->size.y / 2);
            nearest = fminf(nearest, sqrtf(x * x + y * y));
        }
    }
    return nearest;
}

bool actli_is_nearer_to_pickup(const actl_stage *stage, const actli_outcome *first,
                               const actli_outcome *second) {
    const float a = actli_distance_to_pickup(stage, first);
    const float b = actli_distance_to_pickup(stage, second);
    return a < b || (a == b && strcmp(stage->names[first->slot], stage->names[second->slot]) < 0);
}

bool actli_stays_in_watched_sensor(const actl_stage *stage, const actl_mover *mover) {
    uint64_t tags[ACTL_MAX_SENSORS];
    for (size_t i = actl_mover_sensors(mover, tags); i-- > 0;) {
        const actl_level_shape *shape = actl_stage_shape(stage, tags[i]);
        if (stage->watched_roles == ACTLI_ALL_ROLES ||
            (shape != NULL && (stage->watched_roles >> shape->role & 1U) != 0)) {
            return true;
        }
    }
    return false;
}

uint32_t actli_predict(const actl_stage *stage, actli_trial *trial,
                       const actl_move_result *result) {
    if (!actli_move_concerns_systems(stage, &trial->motion, result)) {
        return 0;
    }
    actl_stage_touch touches[MAX_TOUCHES];
    const actl_stage_move move = describe_move(stage, &trial->motion.mover, result, touches);
    uint32_t outcome = 0;
    ACTLI_EACH_HOOK(stage, system, predict) {
        const actl_system_context context = {
            .stage = (actl_stage *)stage,
            .user = system->hooks.user,
            .moveset = stage->archetypes.items[trial->archetype].moveset,
            .controller = (actl_controller *)trial->controller,
            .body = &trial->motion.body,
        };
        outcome |= system->hooks.predict(&context, &move);
    }
    return outcome & (ACTL_PREDICT_DEATH | ACTL_PREDICT_GOAL | ACTL_PREDICT_HURT);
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

/// Frees an actor that is too deep in solids for the mover. Returns whether it is crushed instead,
/// for want of free space near it. It is not if its home has none either, as it would then die over
/// and over.
static bool free_or_crush(actl_stage *stage, uint32_t slot) {
    actli_actor_motion motion = stage->motions[slot];
    const actl_body body = motion.body;
    if (actli_find_free_space(stage, slot, body.position, body.size.x + body.size.y, &motion)) {
        actli_set_motion(stage, slot, &motion);
        return false;
    }
    return stage->actors[slot].home_room != stage->globals->room ||
           actli_find_free_space(stage, slot, stage->actors[slot].home, ACTLI_PLACING_REACH,
                                 &motion);
}

void actli_react_to_move(actl_stage *stage, uint32_t slot, actl_move_result *result) {
    actli_actor_motion *motion = &stage->motions[slot];
    // An actor that a scene carries through a wall is placed anew on each tick, so it is never
    // stuck twice in a row.
    if (result->stuck && motion->stuck != 0 && !result->crushed &&
        stage->actors[slot].dead_ticks == 0) {
        result->crushed = free_or_crush(stage, slot);
        result->stuck = motion->stuck != 0;
    }
    emit_move_events(stage, slot, result);
    motion->stuck = result->stuck ? 1 : 0;
    if (!actli_move_concerns_systems(stage, motion, result)) {
        return;
    }
    actl_stage_touch touches[MAX_TOUCHES];
    const actl_stage_move move = describe_move(stage, &motion->mover, result, touches);
    ACTLI_EACH_HOOK(stage, system, moved) {
        const actl_system_context context = actli_hook_context(stage, system, slot);
        system->hooks.moved(&context, &move);
    }
}
