// What sensors do to the actors that touch them.
#include "rules.h"

static const float deadly_depth_metres = 20; ///< Below the bottom of the level.

static actl_role role_of(const actl_stage *stage, uint64_t tag) {
    const actl_level_shape *shape = actli_shape_of_tag(stage, tag);
    return shape != NULL ? shape->role : ACTL_ROLE_NONE;
}

static void launch_from_springs(const actl_stage *stage, const actl_moveset *moveset,
                                actl_controller *controller, actli_actor_motion *motion,
                                const actl_move_result *result) {
    uint32_t spring = 0;
    for (size_t i = 0; i < result->touch_count; i++) {
        const actl_touch *touch = &result->touches[i];
        if (touch->entered && role_of(stage, touch->tag) == ACTL_ROLE_SPRING) {
            spring = motion->spring = (uint32_t)touch->tag;
        } else if (touch->tag == motion->spring) {
            motion->spring = 0;
        }
    }
    // An actor that lands without having left a spring goes up again.
    if (spring == 0 && motion->body.on_ground) {
        spring = motion->spring;
    }
    if (role_of(stage, spring) == ACTL_ROLE_SPRING) {
        (void)actl_launch(moveset, controller, actli_shape_of_tag(stage, spring)->speed);
    }
}

/// The index of the first touch that enters a sensor with that role, or else the number of touches.
static size_t first_entry(const actl_stage *stage, const actl_move_result *result, actl_role role) {
    size_t i = 0;
    while (i < result->touch_count &&
           !(result->touches[i].entered && role_of(stage, result->touches[i].tag) == role)) {
        i++;
    }
    return i;
}

/// NULL if the actor survives its move.
static const char *cause_of_death(const actl_stage *stage, const actl_body *body,
                                  const actl_move_result *result) {
    if (result->crushed) {
        return "crush";
    }
    if (first_entry(stage, result, ACTL_ROLE_HAZARD) < result->touch_count) {
        return "hazard";
    }
    const float bottom = actl_level_get_info(actl_stage_level(stage))->min.y;
    return body->position.y < bottom - deadly_depth_metres ? "fall" : NULL;
}

static void collect(actl_stage *stage, uint32_t slot, uint64_t tag) {
    const actl_level_shape *shape = actli_shape_of_tag(stage, tag);
    if (shape->role == ACTL_ROLE_CHECKPOINT && actli_set_checkpoint(stage, slot, shape)) {
        actli_announce_touch(stage, slot, shape, ACTL_EVENT_CHECKPOINT);
    } else if (shape->role == ACTL_ROLE_PICKUP && actli_take_pickup(stage, tag)) {
        actli_announce_touch(stage, slot, shape, ACTL_EVENT_PICKUP);
    } else if (shape->role == ACTL_ROLE_GOAL) {
        actli_announce_touch(stage, slot, shape, ACTL_EVENT_GOAL);
    }
}

void actli_rules_moved(void *self, actl_stage *stage, uint32_t slot,
                       const actl_move_result *result) {
    (void)self;
    const actli_actor *actor = &actli_stage_actors(stage)[slot];
    actli_actor_motion *motion = actli_stage_motion(stage, slot);
    launch_from_springs(stage, actli_stage_moveset(stage, slot),
                        actli_stage_controller(stage, slot), motion, result);
    const char *cause = cause_of_death(stage, &motion->body, result);
    const size_t hazard = first_entry(stage, result, ACTL_ROLE_HAZARD);
    for (size_t i = 0; i < result->touch_count; i++) {
        const actl_touch *touch = &result->touches[i];
        const actl_role role = role_of(stage, touch->tag);
        if (role == ACTL_ROLE_TRIGGER) {
            actli_announce_touch(stage, slot, actli_shape_of_tag(stage, touch->tag),
                                 touch->entered ? ACTL_EVENT_TRIGGER_ENTER
                                                : ACTL_EVENT_TRIGGER_EXIT);
        } else if (role != ACTL_ROLE_NONE && touch->entered && actor->player &&
                   actor->dead_ticks == 0 && i < hazard) {
            collect(stage, slot, touch->tag);
        }
    }
    if (cause != NULL) {
        actli_kill(stage, slot, cause, true);
    }
}

unsigned actli_rules_predict(const actl_stage *stage, actli_trial *trial,
                             const actl_move_result *result) {
    launch_from_springs(stage, actli_stage_archetype_moveset(stage, (uint16_t)trial->archetype),
                        (actl_controller *)trial->controller, &trial->motion, result);
    unsigned outcome = cause_of_death(stage, &trial->motion.body, result) ? ACTLI_TRIAL_DIED : 0;
    if (first_entry(stage, result, ACTL_ROLE_GOAL) < first_entry(stage, result, ACTL_ROLE_HAZARD)) {
        outcome |= ACTLI_TRIAL_GOAL;
    }
    return outcome;
}
