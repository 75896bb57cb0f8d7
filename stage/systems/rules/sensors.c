// What sensors do to the actors that touch them.
#include "rules.h"

#include <actionctl/stage_combat.h>

static const float default_fall_depth_metres = 20;

static bool enters(const actl_stage_touch *touch, actl_role role) {
    return touch->phase == ACTL_TOUCH_ENTER && touch->role == role;
}

static bool is_in_hazard(const actl_stage_touch *touch) {
    return touch->role == ACTL_ROLE_HAZARD && touch->phase != ACTL_TOUCH_EXIT;
}

/// A spring launches an actor that enters it, and one that lands without having left it.
static void launch_from_springs(const actl_system_context *context, const actl_stage_move *move) {
    const actl_level_shape *spring = NULL;
    for (size_t i = 0; i < move->touch_count; i++) {
        const actl_stage_touch *touch = &move->touches[i];
        const bool stands_in = touch->phase == ACTL_TOUCH_STAY && touch->role == ACTL_ROLE_SPRING &&
                               context->body->on_ground;
        if (enters(touch, ACTL_ROLE_SPRING) || (stands_in && spring == NULL)) {
            spring = touch->shape;
        }
    }
    if (spring != NULL) {
        (void)actl_launch(context->moveset, context->controller, spring->speed);
    }
}

/// NULL if the actor survives its move.
static const char *cause_of_death(const actl_system_context *context, const actl_stage_move *move,
                                  bool met_hazard) {
    if (move->crushed) {
        return "crush";
    }
    if (met_hazard) {
        return "hazard";
    }
    const actl_rules_desc *settings = context->user;
    const float depth = settings->fall_depth > 0 ? settings->fall_depth : default_fall_depth_metres;
    const actl_level_info *level = actl_level_get_info(actl_stage_level(context->stage));
    const float y = context->body->position.y;
    const bool fell_upward =
        y > level->max.y + depth && actl_get_fact(context->moveset, context->controller,
                                                  actl_find_fact(context->moveset, "upside_down"));
    return y < level->min.y - depth || fell_upward ? "fall" : NULL;
}

/// Returns false if the checkpoint is the one that the actor reached last.
static bool reach_checkpoint(const actl_system_context *context, const actl_stage_touch *touch) {
    const actl_level_shape *shape = touch->shape;
    actl_actor_info info;
    if (actl_stage_actor(context->stage, context->actor, &info) != ACTL_OK ||
        (touch->object != NULL && info.checkpoint == shape->object)) {
        return false;
    }
    const actl_vec2 bottom = {(shape->min.x + shape->max.x) / 2, shape->min.y};
    const actl_vec2 place = touch->object != NULL ? touch->object->position : bottom;
    actl_object_state state = {0};
    (void)actl_stage_object(context->stage, (size_t)shape->object, &state);
    const actl_vec2 now = {place.x + state.offset.x, place.y + state.offset.y};
    return actl_stage_set_home(context->stage, context->actor, now, shape->object) == ACTL_OK;
}

/// Takes a pickup, or reaches a checkpoint or a goal. Returns whether the touch was one of those.
static bool collect(const actl_system_context *context, const actl_stage_touch *touch) {
    if (enters(touch, ACTL_ROLE_PICKUP)) {
        return actl_stage_remove_shape(context->stage, touch->tag) == ACTL_OK;
    }
    if (enters(touch, ACTL_ROLE_CHECKPOINT)) {
        return reach_checkpoint(context, touch);
    }
    return enters(touch, ACTL_ROLE_GOAL);
}

void actli_rules_moved(const actl_system_context *context, const actl_stage_move *move) {
    launch_from_springs(context, move);
    const bool collects = context->player && context->dead_ticks == 0;
    bool met_hazard = false;
    for (size_t i = 0; i < move->touch_count; i++) {
        const actl_stage_touch *touch = &move->touches[i];
        const bool crosses_trigger =
            touch->role == ACTL_ROLE_TRIGGER && touch->phase != ACTL_TOUCH_STAY;
        met_hazard =
            met_hazard || (is_in_hazard(touch) &&
                           actl_stage_touch_hazard(context->stage, context->actor, touch->tag));
        if (crosses_trigger || (collects && !met_hazard && collect(context, touch))) {
            (void)actl_stage_announce_touch(context->stage, context->actor, touch);
        }
    }
    const char *cause = cause_of_death(context, move, met_hazard);
    if (cause != NULL) {
        (void)actl_stage_kill_in_place(context->stage, context->actor, cause);
    }
}

uint32_t actli_rules_predict(const actl_system_context *context, const actl_stage_move *move) {
    launch_from_springs(context, move);
    uint32_t outcome = 0;
    bool met_hazard = false;
    for (size_t i = 0; i < move->touch_count && !met_hazard; i++) {
        const actl_stage_touch *touch = &move->touches[i];
        if (enters(touch, ACTL_ROLE_HAZARD)) {
            met_hazard = touch->shape->damage == 0;
            outcome |= ACTL_PREDICT_DEATH | ACTL_PREDICT_HURT;
        } else if (enters(touch, ACTL_ROLE_GOAL)) {
            outcome |= ACTL_PREDICT_GOAL;
        }
    }
    const bool dies = cause_of_death(context, move, met_hazard) != NULL;
    return dies ? (outcome & ACTL_PREDICT_GOAL) | ACTL_PREDICT_DEATH : outcome;
}
