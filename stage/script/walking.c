// walk_to on a stage: by a route, or straight where there is none, or carried there by a skip.
#include "script/script_part.h"

#include <actionctl/navigation.h>
#include <actionctl/world.h>
#include <math.h>

static const float ARRIVAL_METRES = 0.005F;
static const float HEIGHT_TOLERANCE_METRES = 0.5F;
static const float LIFT_METRES = 0.25F; ///< A step in the search for room above a target.
static const float DROP_METRES = 8;     ///< The farthest that ground is looked for.
static const float LOOK_AHEAD_METRES = 0.5F;
static const float DEFAULT_SPEED = 6;
static const float MAX_CAST_METRES = 256;
enum { MAX_LIFTS = 32 };

static bool is_same(actl_vec2 a, actl_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool find_ground(const actl_stage *stage, actl_vec2 size, actl_vec2 *feet, float reach) {
    actl_cast cast;
    const bool found =
        actl_world_cast(actli_stage_world(stage), *feet, size, (actl_vec2){0, -reach}, true, &cast);
    feet->y -= found ? cast.fraction * reach : 0;
    return found;
}

/// Where a walk to `target` would end: on the ground there, also if the point is above or in it.
static actl_vec2 standing_place(const actl_stage *stage, actl_vec2 size, actl_vec2 target) {
    for (int lift = 0; lift <= MAX_LIFTS; lift++) {
        actl_vec2 feet = {target.x, target.y + (float)lift * LIFT_METRES};
        if (actl_world_fits(actli_stage_world(stage), feet, size)) {
            find_ground(stage, size, &feet, DROP_METRES);
            return fabsf(feet.y - target.y) < 4 * ARRIVAL_METRES ? target : feet;
        }
    }
    return target;
}

static void put_down(actli_scripting *self, uint32_t slot, actl_vec2 feet) {
    const actl_stage *stage = self->stage;
    const float way = feet.x - actli_stage_body(stage, slot)->position.x;
    actl_stage_teleport(self->stage, actli_stage_actors(stage)[slot].id, feet);
    if (fabsf(way) > ARRIVAL_METRES) {
        actl_face(actli_stage_moveset(stage, slot), actli_stage_controller(stage, slot),
                  way < 0 ? -1 : 1);
    }
    self->directions[slot].carried = false;
}

/// Moves a stand-in at the actor's speed, so that the walk ends about when it would have.
static actl_step_status carry(actli_scripting *self, uint32_t slot, actl_vec2 target, float pace) {
    actli_direction *direction = &self->directions[slot];
    const actl_body *body = actli_stage_body(self->stage, slot);
    const actl_vec2 at = direction->carried ? direction->carried_to : body->position;
    const actl_moveset *moveset = actli_stage_moveset(self->stage, slot);
    const double stride = (double)actl_moveset_param(moveset, "run_speed", DEFAULT_SPEED) * pace /
                          actl_moveset_describe(moveset)->tick_rate;
    const double dx = (double)target.x - at.x;
    const double dy = (double)target.y - at.y;
    const double left = sqrt(dx * dx + dy * dy);
    const double share = left > stride + ARRIVAL_METRES ? stride / left : 1;
    const actl_vec2 next = {(float)(at.x + dx * share), (float)(at.y + dy * share)};
    if (left <= ARRIVAL_METRES || !(stride > 0) || is_same(next, at)) {
        put_down(self, slot, standing_place(self->stage, body->size, target));
        return ACTL_STEP_DONE;
    }
    direction->carried = true;
    direction->carried_to = share < 1 ? next : target;
    return ACTL_STEP_RUNNING;
}

actl_step_status actli_script_walk(const actl_call *call, const char *actor, actl_vec2 target,
                                   float pace) {
    actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, actor);
    if (slot < 0 || !isfinite(target.x) || !isfinite(target.y)) {
        return ACTL_STEP_FAILED;
    }
    if (call->skipping) {
        return carry(self, (uint32_t)slot, target, pace);
    }
    const actli_script_actor *state = &self->actors[slot];
    const actl_body *body = actli_stage_body(self->stage, (uint32_t)slot);
    const bool routed = state->walking && !state->straight && is_same(state->goal, target);
    const bool there = fabsf(body->position.x - target.x) <= ARRIVAL_METRES &&
                       fabsf(body->position.y - target.y) <= HEIGHT_TOLERANCE_METRES &&
                       (body->on_ground || body->in_water);
    if (there ||
        (routed && actl_stage_route_status(self->stage, actli_stage_actors(self->stage)[slot].id) ==
                       ACTL_ROUTE_ARRIVED)) {
        return ACTL_STEP_DONE;
    }
    self->directions[slot].walks = true;
    self->directions[slot].goal = target;
    self->directions[slot].pace = pace;
    return ACTL_STEP_RUNNING;
}

/// A skip cut the walk short. The actor gets as far as that only if it could have walked there.
static void finish_carrying(actli_scripting *self, uint32_t slot) {
    const actl_body *body = actli_stage_body(self->stage, slot);
    actl_vec2 feet = {self->directions[slot].carried_to.x, body->position.y};
    const actl_vec2 raised = {body->position.x, body->position.y + 4 * ARRIVAL_METRES};
    const actl_vec2 way = {feet.x - raised.x, 0};
    actl_vec2 probe = {feet.x, raised.y};
    if (fabsf(way.x) < MAX_CAST_METRES &&
        !actl_world_cast(actli_stage_world(self->stage), raised, body->size, way, false, NULL) &&
        find_ground(self->stage, body->size, &probe, LIFT_METRES)) {
        put_down(self, slot, feet);
    }
}

/// Steering without a route does not take an actor over an edge that it cannot see the foot of.
static bool is_safe_ahead(const actl_stage *stage, uint32_t slot, actl_vec2 goal) {
    const actl_body *body = actli_stage_body(stage, slot);
    const float way = goal.x - body->position.x;
    const float ahead = fminf(fabsf(way), LOOK_AHEAD_METRES);
    actl_vec2 feet = {body->position.x + (way < 0 ? -ahead : ahead),
                      body->position.y + LIFT_METRES};
    return !body->on_ground || !actl_world_fits(actli_stage_world(stage), feet, body->size) ||
           find_ground(stage, body->size, &feet, DROP_METRES);
}

static void walk(actli_scripting *self, uint32_t slot) {
    const actli_direction *direction = &self->directions[slot];
    actli_script_actor *state = &self->actors[slot];
    const actl_actor id = actli_stage_actors(self->stage)[slot].id;
    const actl_route_status route = actl_stage_route_status(self->stage, id);
    const bool goes_on = state->walking && is_same(state->goal, direction->goal);
    state->straight = direction->pace < 1 ||
                      (goes_on && (state->straight || route == ACTL_ROUTE_NO_WAY)) ||
                      actl_stage_goto(self->stage, id, direction->goal) != ACTL_OK;
    state->walking = true;
    state->goal = direction->goal;

    actl_intent *intent = &actli_stage_intents(self->stage)[slot];
    *intent = (actl_intent){.cancel = intent->cancel};
    if (state->straight) {
        actl_stage_halt(self->stage, id);
        intent->has_target = is_safe_ahead(self->stage, slot, direction->goal);
        intent->target = direction->goal;
        intent->pace = direction->pace;
    }
}

void actli_script_direct(actli_scripting *self, uint32_t slot) {
    const actli_direction *direction = &self->directions[slot];
    actli_script_actor *state = &self->actors[slot];
    if (direction->carried) {
        finish_carrying(self, slot);
    }
    if (direction->walks) {
        walk(self, slot);
    } else if (state->walking) {
        actl_stage_halt(self->stage, actli_stage_actors(self->stage)[slot].id);
        state->walking = state->straight = false;
        state->goal = (actl_vec2){0};
    }
    actli_stage_intents(self->stage)[slot].held |= direction->held;
}

bool actli_script_is_walking(const actl_stage *stage, uint32_t slot) {
    const actli_scripting *self = actli_stage_part(stage, &actli_script_part);
    return self->runner && self->actors[slot].walking;
}
