// walk_to on a stage: straight if that gets there, or else by a route; or carried there by a skip.
#include "systems/scripts/script_part.h"

#include "systems/navigation/belts.h"
#include "systems/navigation/scenes.h"

#include <actionctl/world.h>
#include <math.h>

static const float ARRIVAL_METRES = 0.005F;
static const float HEIGHT_TOLERANCE_METRES = 0.5F;
static const float LIFT_METRES = 0.25F; ///< A step in the search for room above a target.
static const float DROP_METRES = 8;     ///< The farthest that ground is looked for.
static const float LOOK_AHEAD_METRES = 0.5F;
static const float DEFAULT_SPEED = 6;
static const float MAX_CAST_METRES = 256;
enum { MAX_LIFTS = 32, MAX_CARRY_TICKS = 36000 };

static bool is_same(actl_vec2 a, actl_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

bool actli_script_find_ground(const actl_stage *stage, actl_vec2 size, actl_vec2 *feet,
                              float reach) {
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
            actli_script_find_ground(stage, size, &feet, DROP_METRES);
            return fabsf(feet.y - target.y) < 4 * ARRIVAL_METRES ? target : feet;
        }
    }
    return target;
}

static void put_down(actli_scripting *self, uint32_t slot, actl_vec2 feet) {
    const actl_stage *stage = self->stage;
    // Or the respawn that is due would take it home again.
    actli_respawn_if_dead(self->stage, slot);
    const float way = feet.x - actli_stage_body(stage, slot)->position.x;
    actl_stage_teleport(self->stage, actli_stage_actors(stage)[slot].id, feet);
    if (fabsf(way) > ARRIVAL_METRES) {
        actl_face(actli_stage_moveset(stage, slot), actli_stage_controller(stage, slot),
                  way < 0 ? -1 : 1);
    }
    self->directions[slot].stand_in.in_use = false;
}

/// By a rehearsal, or else as if the way were straight and run at full speed.
static uint32_t ticks_to_walk(const actli_scripting *self, uint32_t slot, actl_vec2 goal,
                              float pace) {
    const actli_stand_in *stand_in = &self->directions[slot].stand_in;
    const int32_t rehearsed = stand_in->in_use ? -1 : actli_rehearse_walk(self, slot, goal, pace);
    if (rehearsed >= 0) {
        return (uint32_t)rehearsed;
    }
    const actl_moveset *moveset = actli_stage_moveset(self->stage, slot);
    const float speed = actl_get_param(moveset, actli_stage_controller(self->stage, slot),
                                       actl_find_param(moveset, "run_speed"), DEFAULT_SPEED);
    const double stride = (double)speed * pace / actli_stage_tick_rate(self->stage);
    const double dx = (double)goal.x - stand_in->feet.x;
    const double dy = (double)goal.y - stand_in->feet.y;
    const double ticks = stride > 0 ? (sqrt(dx * dx + dy * dy) - ARRIVAL_METRES) / stride : 0;
    return ticks > 0 ? (uint32_t)ceil(fmin(ticks, MAX_CARRY_TICKS)) : 0;
}

/// Of two walks of one actor, the later has its way, until it ends and so misses its turn.
static bool has_its_way(const actl_call *call, uint32_t slot, actl_vec2 goal) {
    const actli_script_actor *state = &actli_scripting_of(call)->actors[slot];
    actli_stand_in *stand_in = &actli_scripting_of(call)->directions[slot].stand_in;
    const actl_vec2 watched = state->walk ? state->goal : goal;
    const actl_vec2 leading = stand_in->in_use ? stand_in->goal : watched;
    if (is_same(leading, goal) || !call->ticks ||
        (stand_in->has_rival && is_same(stand_in->rival, goal))) {
        stand_in->has_rival = false;
        return true;
    }
    stand_in->rival = stand_in->has_rival ? stand_in->rival : goal;
    stand_in->has_rival = true;
    return false;
}

/// Moves the stand-in, so that the walk ends on the tick that it would have.
static actl_step_status carry(const actl_call *call, uint32_t slot, actl_vec2 goal, float pace) {
    actli_scripting *self = actli_scripting_of(call);
    actli_stand_in *stand_in = &self->directions[slot].stand_in;
    const actl_body *body = actli_stage_body(self->stage, slot);
    if (!has_its_way(call, slot, goal)) {
        return ACTL_STEP_RUNNING;
    }
    if (!stand_in->in_use || !is_same(stand_in->goal, goal)) {
        stand_in->feet = stand_in->in_use ? stand_in->feet : body->position;
        stand_in->goal = goal;
        stand_in->ticks_left = ticks_to_walk(self, slot, goal, pace);
        stand_in->in_use = true;
    }
    if (!stand_in->ticks_left) {
        put_down(self, slot, standing_place(self->stage, body->size, goal));
        return ACTL_STEP_DONE;
    }
    const float share = 1 / (float)stand_in->ticks_left--;
    stand_in->feet.x += (goal.x - stand_in->feet.x) * share;
    stand_in->feet.y += (goal.y - stand_in->feet.y) * share;
    return ACTL_STEP_RUNNING;
}

bool actli_script_has_arrived(const actl_stage *stage, const actl_body *body, actl_vec2 goal) {
    const actl_vec2 feet = body->position;
    const bool abreast =
        fabsf(feet.x - goal.x) <= ARRIVAL_METRES ||
        actli_belt_passes(actli_stage_world(stage), body, goal.x, actli_stage_tick_rate(stage));
    return abreast && (body->on_ground || body->in_water) &&
           (fabsf(feet.y - goal.y) <= HEIGHT_TOLERANCE_METRES ||
            fabsf(feet.y - standing_place(stage, body->size, goal).y) <= HEIGHT_TOLERANCE_METRES);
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
    actli_direction *direction = &self->directions[slot];
    if (call->skipping) {
        return carry(call, (uint32_t)slot, target, pace);
    }
    const bool routed = state->walk == ACTLI_WALK_ROUTED && is_same(state->goal, target);
    if (actli_script_has_arrived(self->stage, actli_stage_body(self->stage, (uint32_t)slot),
                                 target) ||
        (routed && actli_scene_route_status(self->stage, (uint32_t)slot) == ACTL_ROUTE_ARRIVED)) {
        return ACTL_STEP_DONE;
    }
    direction->walks = true;
    direction->goal = target;
    direction->pace = pace;
    return ACTL_STEP_RUNNING;
}

/// A skip cut the walk short. The actor gets as far as that only if it could have walked there.
static void finish_carrying(actli_scripting *self, uint32_t slot) {
    const actl_body *body = actli_stage_body(self->stage, slot);
    actl_vec2 feet = {self->directions[slot].stand_in.feet.x, body->position.y};
    const actl_vec2 raised = {body->position.x, body->position.y + 4 * ARRIVAL_METRES};
    const actl_vec2 way = {feet.x - raised.x, 0};
    actl_vec2 probe = {feet.x, raised.y};
    if (fabsf(way.x) < MAX_CAST_METRES &&
        !actl_world_cast(actli_stage_world(self->stage), raised, body->size, way, false, NULL) &&
        actli_script_find_ground(self->stage, body->size, &probe, LIFT_METRES)) {
        put_down(self, slot, feet);
    }
}

actl_intent actli_script_steer(const actl_stage *stage, const actl_body *body, actl_vec2 goal,
                               float pace) {
    const float way = goal.x - body->position.x;
    const float ahead = fminf(fabsf(way), LOOK_AHEAD_METRES);
    actl_vec2 feet = {body->position.x + (way < 0 ? -ahead : ahead),
                      body->position.y + LIFT_METRES};
    const bool safe = !body->on_ground ||
                      !actl_world_fits(actli_stage_world(stage), feet, body->size) ||
                      actli_script_find_ground(stage, body->size, &feet, DROP_METRES);
    return (actl_intent){.has_target = safe,
                         .target = {actli_belt_aim(actli_stage_world(stage), body, goal.x), goal.y},
                         .pace = pace};
}

static actli_walk choose_walk(const actli_scripting *self, uint32_t slot) {
    const actli_direction *direction = &self->directions[slot];
    const actli_script_actor *state = &self->actors[slot];
    const actl_vec2 velocity = actli_stage_body(self->stage, slot)->velocity;
    const actli_walk walk = is_same(state->goal, direction->goal) ? state->walk : ACTLI_WALK_NONE;
    if (walk == ACTLI_WALK_ROUTED &&
        actli_scene_route_status(self->stage, slot) == ACTL_ROUTE_NO_WAY) {
        return ACTLI_WALK_HOPEFUL;
    }
    // A straight walk that has come to a stop may have had a door shut in its face.
    if (walk == ACTLI_WALK_NONE ||
        (walk == ACTLI_WALK_STRAIGHT && is_same(velocity, (actl_vec2){0, 0}))) {
        return actli_rehearse_walk(self, slot, direction->goal, direction->pace) < 0
                   ? ACTLI_WALK_ROUTED
                   : ACTLI_WALK_STRAIGHT;
    }
    return walk;
}

void actli_script_direct(actli_scripting *self, uint32_t slot) {
    const actli_direction *direction = &self->directions[slot];
    actli_script_actor *state = &self->actors[slot];
    actl_intent *intent = &actli_stage_intents(self->stage)[slot];
    if (direction->stand_in.in_use) {
        finish_carrying(self, slot);
    }
    if (direction->walks) {
        const actl_intent own = *intent;
        state->walk = (uint8_t)choose_walk(self, slot);
        state->goal = direction->goal;
        if (state->walk == ACTLI_WALK_ROUTED) {
            actli_scene_goto(self->stage, slot, direction->goal);
            *intent = (actl_intent){0};
        } else {
            actli_scene_halt(self->stage, slot);
            *intent = actli_script_steer(self->stage, actli_stage_body(self->stage, slot),
                                         direction->goal, direction->pace);
        }
        intent->cancel = own.cancel;
        intent->locked = own.locked;
        intent->locked_presses = own.locked_presses;
    } else if (state->walk) {
        actli_scene_halt(self->stage, slot);
        state->walk = ACTLI_WALK_NONE;
        state->goal = (actl_vec2){0};
    }
    intent->held |= direction->held;
}

bool actli_script_is_walking(const actl_stage *stage, uint32_t slot) {
    const actli_scripting *self = actli_stage_system(stage, &actli_script_system);
    return self->runner && self->actors[slot].walk;
}
