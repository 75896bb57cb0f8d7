// walk_to on a stage: straight if that gets there, or else by a route; or at once, in a skip.
#include "scripts.h"

#include <actionctl/navigation.h>
#include <actionctl/world.h>
#include <math.h>

static const float DEFAULT_SPEED = 6;
static const float MAX_CAST_METRES = 256;
enum {
    MAX_SKIPPED_TICKS = 36000,
    MAX_TRIED_TICKS = 12000, ///< Once a tick's trials of walks have taken so many, no more begin.
};

static bool is_same(actl_vec2 a, actl_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool may_try_walk(const actli_scripting *self) {
    return self->tried_ticks < MAX_TRIED_TICKS;
}

static void place_at_goal(actli_scripting *self, uint32_t slot, actl_vec2 feet) {
    const actl_stage *stage = self->stage;
    // Or the respawn that is due would take it home again.
    actli_respawn_if_dead(self->stage, slot);
    const float way = feet.x - actli_stage_body(stage, slot)->position.x;
    actl_stage_teleport(self->stage, actli_stage_actors(stage)[slot].id, feet);
    if (fabsf(way) > ACTLI_ARRIVAL_METRES) {
        actl_face(actli_stage_moveset(stage, slot), actli_stage_controller(stage, slot),
                  way < 0 ? -1 : 1);
    }
    self->orders[slot].skipped.in_use = false;
}

/// Found by a trial, or else as if the way were straight and run at full speed.
static uint32_t ticks_to_walk(actli_scripting *self, uint32_t slot, actl_vec2 goal, float pace) {
    const actli_skipped_walk *skipped = &self->orders[slot].skipped;
    const int32_t tried =
        skipped->in_use || !may_try_walk(self) ? -1 : actli_script_try_walk(self, slot, goal, pace);
    if (tried >= 0) {
        return (uint32_t)tried;
    }
    const actl_moveset *moveset = actli_stage_moveset(self->stage, slot);
    const float speed = actl_get_param(moveset, actli_stage_controller(self->stage, slot),
                                       actl_find_param(moveset, "run_speed"), DEFAULT_SPEED);
    const double stride = (double)speed * pace / actli_stage_tick_rate(self->stage);
    const double dx = (double)goal.x - skipped->feet.x;
    const double dy = (double)goal.y - skipped->feet.y;
    const double ticks = stride > 0 ? (sqrt(dx * dx + dy * dy) - ACTLI_ARRIVAL_METRES) / stride : 0;
    return ticks > 0 ? (uint32_t)ceil(fmin(ticks, MAX_SKIPPED_TICKS)) : 0;
}

/// Whether this walk is the one that steers. Of two walks of one actor the later does, until it
/// ends.
static bool has_control(const actl_call *call, uint32_t slot, actl_vec2 goal) {
    const actli_script_actor *state = &actli_scripting_of(call)->actors[slot];
    actli_skipped_walk *skipped = &actli_scripting_of(call)->orders[slot].skipped;
    const actl_vec2 watched = state->walk ? state->goal : goal;
    const actl_vec2 leading = skipped->in_use ? skipped->goal : watched;
    if (is_same(leading, goal) || !call->ticks ||
        (skipped->has_rival && is_same(skipped->rival, goal))) {
        skipped->has_rival = false;
        return true;
    }
    skipped->rival = skipped->has_rival ? skipped->rival : goal;
    skipped->has_rival = true;
    return false;
}

/// Advances a skipped walk, so that the walk ends on the tick that it would have.
static actl_step_status skip_walk(const actl_call *call, uint32_t slot, actl_vec2 goal,
                                  float pace) {
    actli_scripting *self = actli_scripting_of(call);
    actli_skipped_walk *skipped = &self->orders[slot].skipped;
    const actl_body *body = actli_stage_body(self->stage, slot);
    if (!has_control(call, slot, goal)) {
        return ACTL_STEP_RUNNING;
    }
    if (!skipped->in_use || !is_same(skipped->goal, goal)) {
        skipped->feet = skipped->in_use ? skipped->feet : body->position;
        skipped->goal = goal;
        skipped->ticks_left = ticks_to_walk(self, slot, goal, pace);
        skipped->in_use = true;
    }
    if (!skipped->ticks_left) {
        place_at_goal(self, slot, actli_script_standing_place(self->stage, body->size, goal));
        return ACTL_STEP_DONE;
    }
    const float share = 1 / (float)skipped->ticks_left--;
    skipped->feet.x += (goal.x - skipped->feet.x) * share;
    skipped->feet.y += (goal.y - skipped->feet.y) * share;
    return ACTL_STEP_RUNNING;
}

actl_step_status actli_script_walk(const actl_call *call, const char *actor, actl_vec2 target,
                                   float pace) {
    actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, actor);
    if (slot < 0 ||
        !(fabsf(target.x) <= ACTL_MAX_COORDINATE && fabsf(target.y) <= ACTL_MAX_COORDINATE)) {
        return actl_call_warn(call, actor, "it is no actor, or the place is out of range");
    }
    const actli_script_actor *state = &self->actors[slot];
    actli_scene_orders *orders = &self->orders[slot];
    if (call->skipping) {
        return skip_walk(call, (uint32_t)slot, target, pace);
    }
    const bool routed = state->walk == ACTLI_WALK_ROUTED && is_same(state->goal, target);
    if (actli_script_has_arrived(self->stage, actli_stage_body(self->stage, (uint32_t)slot),
                                 target) ||
        (routed &&
         actli_nav_scene_route_status(self->stage, actli_stage_actors(self->stage)[slot].id) ==
             ACTL_ROUTE_ARRIVED)) {
        return ACTL_STEP_DONE;
    }
    orders->walks = true;
    orders->goal = target;
    orders->pace = pace;
    return ACTL_STEP_RUNNING;
}

bool actli_script_is_planning(const actl_call *call, const char *actor) {
    const actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, actor);
    return slot >= 0 &&
           (self->actors[slot].walk == ACTLI_WALK_UNTRIED ||
            actl_stage_is_planning(self->stage, actli_stage_actors(self->stage)[slot].id));
}

/// A skip cut the walk short. The actor gets as far as that only if it could have walked there.
static void finish_skipped_walk(actli_scripting *self, uint32_t slot) {
    const actl_body *body = actli_stage_body(self->stage, slot);
    actl_vec2 feet = {self->orders[slot].skipped.feet.x, body->position.y};
    const actl_vec2 raised = {body->position.x, body->position.y + 4 * ACTLI_ARRIVAL_METRES};
    const actl_vec2 way = {feet.x - raised.x, 0};
    actl_vec2 probe = {feet.x, raised.y};
    if (fabsf(way.x) < MAX_CAST_METRES &&
        !actl_world_cast(actli_stage_world(self->stage), raised, body->size, way, false, NULL) &&
        actli_script_find_ground(self->stage, body->size, &probe, ACTLI_LIFT_METRES)) {
        place_at_goal(self, slot, feet);
    }
}

static actli_walk_mode choose_walk(actli_scripting *self, uint32_t slot) {
    const actli_scene_orders *orders = &self->orders[slot];
    const actli_script_actor *state = &self->actors[slot];
    const actl_vec2 velocity = actli_stage_body(self->stage, slot)->velocity;
    const actli_walk_mode walk = is_same(state->goal, orders->goal) ? state->walk : ACTLI_WALK_NONE;
    if (walk == ACTLI_WALK_ROUTED &&
        actli_nav_scene_route_status(self->stage, actli_stage_actors(self->stage)[slot].id) ==
            ACTL_ROUTE_NO_WAY) {
        return ACTLI_WALK_NO_ROUTE;
    }
    // A straight walk that has come to a stop may have had a door shut in its face.
    const bool stopped = walk == ACTLI_WALK_STRAIGHT && is_same(velocity, (actl_vec2){0, 0});
    if (walk != ACTLI_WALK_NONE && walk != ACTLI_WALK_UNTRIED && !stopped) {
        return walk;
    }
    if (!may_try_walk(self)) {
        return ACTLI_WALK_UNTRIED;
    }
    return actli_script_try_walk(self, slot, orders->goal, orders->pace) < 0 ? ACTLI_WALK_ROUTED
                                                                             : ACTLI_WALK_STRAIGHT;
}

void actli_script_apply_orders(actli_scripting *self, uint32_t slot) {
    const actli_scene_orders *orders = &self->orders[slot];
    actli_script_actor *state = &self->actors[slot];
    actl_intent *intent = &actli_stage_intents(self->stage)[slot];
    if (orders->skipped.in_use) {
        finish_skipped_walk(self, slot);
    }
    if (orders->walks) {
        const actl_intent own = *intent;
        state->walk = (uint8_t)choose_walk(self, slot);
        state->goal = orders->goal;
        if (state->walk == ACTLI_WALK_ROUTED) {
            actli_nav_scene_goto(self->stage, actli_stage_actors(self->stage)[slot].id,
                                 orders->goal);
            *intent = (actl_intent){0};
        } else {
            actli_nav_scene_halt(self->stage, actli_stage_actors(self->stage)[slot].id);
            *intent = state->walk == ACTLI_WALK_UNTRIED
                          ? (actl_intent){0}
                          : actli_script_steer(self->stage, actli_stage_body(self->stage, slot),
                                               orders->goal, orders->pace);
        }
        intent->cancel = own.cancel;
        intent->locked = own.locked;
        intent->locked_presses = own.locked_presses;
    } else if (state->walk) {
        actli_nav_scene_halt(self->stage, actli_stage_actors(self->stage)[slot].id);
        state->walk = ACTLI_WALK_NONE;
        state->goal = (actl_vec2){0};
    }
    intent->held |= orders->held;
}

bool actli_scene_walks_actor(const actl_stage *stage, actl_actor actor) {
    const actli_scripting *self = actli_stage_system(stage, &actli_script_system);
    const int32_t slot = self->runner ? actli_stage_slot(stage, actor) : -1;
    return slot >= 0 && self->actors[slot].walk;
}
