// What follows from a move: springs, hazards and falls, which trials share with real actors, and
// the events, pickups and checkpoints that only real ones have.
#include <string.h>

#include "runtime.h"

/// Metres below the level at which a fall kills.
static const float deadly_depth = 20;

const actl_level_shape *actli_shape_of_tag(const actl_stage *stage, uint64_t tag) {
    return tag - 1 < stage->info->shape_count ? actl_level_shape_at(stage->level, (size_t)tag - 1)
                                              : NULL;
}

static actl_role role_of(const actl_stage *stage, uint64_t tag) {
    const actl_level_shape *shape = actli_shape_of_tag(stage, tag);
    return shape != NULL ? shape->role : ACTL_ROLE_NONE;
}

static bool has_fallen(const actl_stage *stage, const actli_actor_motion *motion) {
    return motion->body.position.y < stage->info->min.y - deadly_depth;
}

/// Launches from springs. Returns the cause if the move was deadly, and how many touches came
/// first.
static const char *feel(const actl_stage *stage, const actl_moveset *moveset,
                        actl_controller *controller, actli_actor_motion *motion,
                        const actl_move_result *result, size_t *survived) {
    uint32_t spring = 0;
    const char *cause = NULL;
    *survived = result->touch_count;
    for (size_t i = 0; i < result->touch_count; i++) {
        const actl_touch *touch = &result->touches[i];
        const actl_role role = role_of(stage, touch->tag);
        if (role == ACTL_ROLE_SPRING && touch->entered) {
            spring = motion->spring = (uint32_t)touch->tag;
        } else if (touch->tag == motion->spring) {
            motion->spring = 0;
        } else if (role == ACTL_ROLE_HAZARD && touch->entered && cause == NULL) {
            cause = "hazard";
            *survived = i;
        }
    }
    // One that lands without having left a spring goes up again.
    if (spring == 0 && motion->body.on_ground) {
        spring = motion->spring;
    }
    if (spring != 0 && role_of(stage, spring) == ACTL_ROLE_SPRING) {
        (void)actl_launch(moveset, controller, actli_shape_of_tag(stage, spring)->speed);
    }
    if (result->crushed) {
        return "crush";
    }
    return cause == NULL && has_fallen(stage, motion) ? "fall" : cause;
}

static void emit(actl_stage *stage, uint32_t slot, actl_event event) {
    event.actor = stage->actors[slot].id;
    event.vector = stage->motions[slot].body.position;
    actl_events_push(&stage->pending, &event);
}

static void announce(actl_stage *stage, uint32_t slot, const actl_level_shape *shape,
                     actl_event_type type) {
    actl_event event = {.type = type, .name = "", .other = (uint32_t)(shape->object + 1)};
    if (shape->object >= 0) {
        event.name = actl_level_object_at(stage->level, (size_t)shape->object)->name;
    }
    emit(stage, slot, event);
    ACTLI_EACH_SYSTEM(stage, touched) {
        if (shape->object >= 0) {
            system->touched(self, stage, slot, (size_t)shape->object,
                            type != ACTL_EVENT_TRIGGER_EXIT);
        }
    }
}

static void reach_checkpoint(actl_stage *stage, uint32_t slot, const actl_level_shape *shape) {
    actli_actor *actor = &stage->actors[slot];
    if (shape->object >= 0 && shape->object == actor->checkpoint) {
        return;
    }
    actl_vec2 home = {(shape->min.x + shape->max.x) / 2, shape->min.y};
    if (shape->object >= 0) {
        home = actl_level_object_at(stage->level, (size_t)shape->object)->position;
    }
    // With no safe ground near it, the last home stays.
    (void)actli_find_safe_ground(stage, slot, home, &stage->motions[slot].body.position,
                                 &actor->home);
    actor->checkpoint = shape->object;
    announce(stage, slot, shape, ACTL_EVENT_CHECKPOINT);
}

static void collect(actl_stage *stage, uint32_t slot, uint64_t tag) {
    const actl_level_shape *shape = actli_shape_of_tag(stage, tag);
    if (shape->role == ACTL_ROLE_CHECKPOINT) {
        reach_checkpoint(stage, slot, shape);
    } else if (shape->role == ACTL_ROLE_GOAL) {
        announce(stage, slot, shape, ACTL_EVENT_GOAL);
    } else if (shape->role == ACTL_ROLE_PICKUP) {
        const size_t toggle = (size_t)stage->objects.pieces[tag - 1].toggle;
        if (actli_toggle_is_on(stage, toggle)) {
            actli_set_toggle(stage, toggle, false);
            announce(stage, slot, shape, ACTL_EVENT_PICKUP);
        }
    }
}

static void report_move(actl_stage *stage, uint32_t slot, const actl_move_result *result) {
    if (result->landed) {
        emit(stage, slot, (actl_event){.type = ACTL_EVENT_LAND, .value = result->landing_speed});
    }
    if (result->stuck && stage->motions[slot].stuck == 0 && !result->crushed) {
        emit(stage, slot, (actl_event){.type = ACTL_EVENT_STUCK});
    }
    stage->motions[slot].stuck = result->stuck ? 1 : 0;
    if (result->crushed) {
        emit(stage, slot, (actl_event){.type = ACTL_EVENT_CRUSH});
    }
    if (result->overflowed) {
        actli_stage_warn_of_limit(stage, stage->actors[slot].id, "mover",
                                  "too many shapes or sensors are in one place");
    }
}

bool actli_move_has_effects(const actl_stage *stage, const actli_actor_motion *motion,
                            const actl_move_result *result) {
    return result->touch_count > 0 || result->landed || result->crushed || result->overflowed ||
           result->stuck || motion->stuck != 0 || motion->spring != 0 || has_fallen(stage, motion);
}

/// Frees an actor that is too deep in solids for the mover. One with no room near it is crushed,
/// unless its home is as bad, for then it would die over and over.
static void free_or_crush(actl_stage *stage, uint32_t slot) {
    actli_actor_motion motion = stage->motions[slot];
    const actl_body body = motion.body;
    if (actli_find_free_space(stage, slot, body.position, body.size.x + body.size.y, &motion)) {
        actli_set_motion(stage, slot, &motion);
    } else if (actli_find_free_space(stage, slot, stage->actors[slot].home, ACTLI_PLACING_REACH,
                                     &motion)) {
        emit(stage, slot, (actl_event){.type = ACTL_EVENT_CRUSH});
        actli_kill(stage, slot, "crush", true);
    }
}

void actli_react_to_move(actl_stage *stage, uint32_t slot, const actl_move_result *result) {
    // One that a scene carries through a wall is placed anew on each tick, and never counts.
    const bool still_stuck = result->stuck && stage->motions[slot].stuck != 0;
    report_move(stage, slot, result);
    size_t survived = 0;
    const char *cause =
        feel(stage, actli_archetype_at(stage, slot)->moveset, actli_controller_at(stage, slot),
             &stage->motions[slot], result, &survived);
    const actli_actor *actor = &stage->actors[slot];
    for (size_t i = 0; i < result->touch_count; i++) {
        const actl_touch *touch = &result->touches[i];
        const actl_role role = role_of(stage, touch->tag);
        if (role == ACTL_ROLE_TRIGGER) {
            announce(stage, slot, actli_shape_of_tag(stage, touch->tag),
                     touch->entered ? ACTL_EVENT_TRIGGER_ENTER : ACTL_EVENT_TRIGGER_EXIT);
        } else if (role != ACTL_ROLE_NONE && touch->entered && actor->player &&
                   actor->dead_ticks == 0 && i < survived) {
            collect(stage, slot, touch->tag);
        }
    }
    if (cause != NULL) {
        actli_kill(stage, slot, cause, true);
    } else if (still_stuck && actor->dead_ticks == 0) {
        free_or_crush(stage, slot);
    }
}

void actli_leave_triggers(actl_stage *stage, uint32_t slot) {
    for (size_t i = 0; i < stage->objects.triggers.count; i++) {
        const uint64_t tag = stage->objects.triggers.items[i] + 1;
        if (actl_mover_inside(&stage->motions[slot].mover, tag)) {
            announce(stage, slot, actli_shape_of_tag(stage, tag), ACTL_EVENT_TRIGGER_EXIT);
        }
    }
}

size_t actli_trial_size(const actl_stage *stage, uint16_t archetype) {
    return sizeof(actli_trial) + stage->archetypes.items[archetype].controller_size;
}

void actli_trial_copy(const actl_stage *stage, uint32_t slot, actli_trial *trial) {
    trial->motion = stage->motions[slot];
    trial->tick = stage->globals->tick;
    trial->archetype = stage->actors[slot].archetype;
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
        .intent = intent,
        .body = &motion->body,
        .user = stage->user,
        .speculative = true,
    };
    actl_output output;
    actl_move_result result;
    if (actl_step(archetype->moveset, controller, &input, &output, NULL) != ACTL_OK) {
        return ACTLI_TRIAL_STUCK;
    }
    const actl_mover_desc mover = actli_archetype_mover(archetype, controller);
    if (actl_move_at(&motion->mover, world, ++trial->tick, &mover, &output, &motion->body,
                     &result) != ACTL_OK) {
        return ACTLI_TRIAL_STUCK;
    }
    motion->stuck = result.stuck ? 1 : 0;
    size_t survived = 0;
    const char *cause = feel(stage, archetype->moveset, controller, motion, &result, &survived);
    unsigned outcome =
        (cause != NULL ? ACTLI_TRIAL_DIED : 0U) | (result.stuck ? ACTLI_TRIAL_STUCK : 0U);
    for (size_t i = 0; i < survived; i++) {
        if (result.touches[i].entered && role_of(stage, result.touches[i].tag) == ACTL_ROLE_GOAL) {
            outcome |= ACTLI_TRIAL_GOAL;
        }
    }
    return outcome;
}
