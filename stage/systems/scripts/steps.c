// The steps and queries that a stage adds. They are registered as a game's own are.
#include "scripts.h"

#include <actionctl/objects.h>
#include <actionctl/rooms.h>
#include <actionctl/stage_combat.h>
#include <math.h>
#include <string.h>

static const float LOB_GRAVITY = 20;
static const char NO_ACTOR[] = "there is no such actor";
static const char NO_OBJECT[] = "the level has no such object";
static const char NO_ACTION[] = "the actor has no such action";

static actl_actor actor_argument(const actl_call *call, uint32_t index) {
    return actl_stage_find(actl_call_stage(call), actl_call_text(call, index));
}

/// For a step or query that goes on without its actor, who may be gone.
static void check_actor(const actl_call *call) {
    actl_call_check_name(call, ACTL_NAME_ACTOR, actl_call_text(call, 0));
}

static actl_vec2 point_argument(const actl_call *call, uint32_t index) {
    const float x = actl_call_number(call, index, 0);
    return (actl_vec2){x, actl_call_number(call, index + 1, 0)};
}

/// A point in the level, and not an offset or a velocity.
static actl_vec2 place_argument(const actl_call *call, uint32_t index) {
    actl_vec2 place = {0};
    actl_call_place(call, index, &place, &index);
    return place;
}

/// Warns of the argument at `index`, and fails.
static actl_step_status refuse(const actl_call *call, uint32_t index, const char *problem) {
    return actl_call_warn(call, actl_call_text(call, index), problem);
}

static actl_step_status done_or_warn(const actl_call *call, bool done, const char *problem) {
    return done ? ACTL_STEP_DONE : refuse(call, 0, problem);
}

static actl_step_status hold(const actl_call *call) {
    actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, actl_call_text(call, 0));
    const actl_button button = actl_button_find(actl_call_text(call, 1));
    if (slot < 0 || !button) {
        return slot < 0 ? refuse(call, 0, NO_ACTOR) : refuse(call, 1, "there is no such button");
    }
    if (!call->ticks) {
        call->locals[0] = actl_call_number(call, 2, 1);
    }
    if (call->ticks >= call->locals[0]) {
        return ACTL_STEP_DONE;
    }
    self->orders[slot].held |= call->skipping ? 0 : (uint16_t)button;
    return ACTL_STEP_RUNNING;
}

static actl_step_status fire(const actl_call *call, actl_projectile_desc *shot) {
    const float size = actl_call_number(call, 7, 0);
    shot->owner = actor_argument(call, 0);
    shot->kind = actl_call_text(call, 1);
    shot->extent = (actl_vec2){size, size};
    return done_or_warn(call,
                        shot->owner && actl_stage_fire(actl_call_stage(call), shot) == ACTL_OK,
                        "there is no such actor, or its projectile was refused");
}

static actl_step_status shoot(const actl_call *call) {
    actl_projectile_desc shot = {0};
    shot.position = place_argument(call, 2);
    shot.velocity = point_argument(call, 4);
    shot.gravity = actl_call_number(call, 6, 0);
    return fire(call, &shot);
}

static actl_step_status lob(const actl_call *call) {
    actl_projectile_desc shot = {.position = place_argument(call, 2), .gravity = LOB_GRAVITY};
    const actl_vec2 target = place_argument(call, 4);
    const float ticks =
        actl_call_number(call, 6, (float)actli_stage_tick_rate(actl_call_stage(call)));
    shot.velocity = actl_stage_lob(actl_call_stage(call), shot.position, target, shot.gravity,
                                   (int32_t)fminf(fmaxf(ticks, 1), ACTL_MAX_TICKS));
    return fire(call, &shot);
}

/// A projectile of a scene that was skipped would have landed by now.
static actl_step_status skip_shot(const actl_call *call) {
    check_actor(call);
    return ACTL_STEP_DONE;
}

static void clear_projectiles(const actl_call *call) {
    actl_stage_clear_projectiles(actl_call_stage(call), 0);
}

static actl_step_status hit(const actl_call *call) {
    const actl_result result = actl_stage_hit(actl_call_stage(call), actor_argument(call, 0), 0,
                                              actl_call_number(call, 1, 1));
    return done_or_warn(call, result == ACTL_OK, "there is no such actor to hit");
}

static void kill_actor(const actl_call *call) {
    check_actor(call);
    actl_stage_kill(actl_call_stage(call), actor_argument(call, 0), "scenario");
}

static actl_step_status allow(const actl_call *call) {
    actl_actor_info info;
    if (actl_stage_actor(actl_call_stage(call), actor_argument(call, 0), &info)) {
        return refuse(call, 0, NO_ACTOR);
    }
    const int32_t action = actl_find_action(info.moveset, actl_call_text(call, 1));
    return actl_enable(info.moveset, info.controller, action, actl_call_number(call, 2, 1) != 0)
               ? refuse(call, 1, NO_ACTION)
               : ACTL_STEP_DONE;
}

static float doing(const actl_call *call) {
    actl_actor_info info;
    if (actl_stage_actor(actl_call_stage(call), actor_argument(call, 0), &info)) {
        check_actor(call);
        return 0;
    }
    if (actl_find_action(info.moveset, actl_call_text(call, 1)) < 0) {
        refuse(call, 1, NO_ACTION);
    }
    for (int32_t layer = 0; layer < ACTL_MAX_LAYERS; layer++) {
        const char *action = actl_get_active(info.moveset, info.controller, layer).name;
        if (action && !strcmp(action, actl_call_text(call, 1))) {
            return 1;
        }
    }
    return 0;
}

static float inside(const actl_call *call) {
    const actli_scripting *self = actli_scripting_of(call);
    const int32_t slot = actli_script_slot(self, actl_call_text(call, 0));
    const char *name = actl_call_text(call, 1);
    int32_t object = slot < 0 ? -1 : actli_script_object(self->stage, name, 0);
    if (slot < 0) {
        check_actor(call);
    } else if (object < 0) {
        refuse(call, 1, NO_OBJECT);
    }
    for (; object >= 0; object = actli_script_object(self->stage, name, object + 1)) {
        if (actli_script_overlaps(self->stage, (uint32_t)slot, (size_t)object)) {
            return 1;
        }
    }
    return 0;
}

// One actor changes.

static actl_step_status set_moveset(const actl_call *call) {
    const actl_actor actor = actor_argument(call, 0);
    if (!actor) {
        return refuse(call, 0, NO_ACTOR);
    }
    return actl_stage_set_moveset(actl_call_stage(call), actor, actl_call_text(call, 1), NULL)
               ? refuse(call, 1, "the stage has no such moveset")
               : ACTL_STEP_DONE;
}

static actl_step_status attach(const actl_call *call) {
    actl_actor_info carrier;
    if (actl_stage_actor(actl_call_stage(call), actor_argument(call, 1), &carrier)) {
        return refuse(call, 1, NO_ACTOR);
    }
    const float x = actl_call_number(call, 2, 0);
    const actl_vec2 offset = {x, actl_call_number(call, 3, carrier.body.size.y)};
    const actl_result result = actl_stage_attach(actl_call_stage(call), actor_argument(call, 0),
                                                 actor_argument(call, 1), offset, NULL);
    return done_or_warn(call, result == ACTL_OK,
                        "there is no such actor, or it cannot be attached to that one");
}

/// An actor that nobody carries is left as it is.
static actl_step_status detach(const actl_call *call) {
    check_actor(call);
    actl_stage_detach(actl_call_stage(call), actor_argument(call, 0), point_argument(call, 1));
    return ACTL_STEP_DONE;
}

static float carrying(const actl_call *call) {
    const actl_actor carrier = actor_argument(call, 0);
    check_actor(call);
    actl_call_check_name(call, ACTL_NAME_ACTOR, actl_call_text(call, 1));
    const actl_actor load = actor_argument(call, 1);
    return carrier && actl_stage_carrier(actl_call_stage(call), load) == carrier ? 1 : 0;
}

// The level changes.

/// Adds the object at the place that starts at `index`, under the name that follows, if one does.
static actl_step_status add_at(const actl_call *call, actl_object_desc desc, uint32_t index) {
    if (!actl_call_place(call, index, &desc.position, &index)) {
        return ACTL_STEP_FAILED;
    }
    desc.name = actl_call_text(call, index);
    const actl_result result = actl_stage_add_object(actl_call_stage(call), &desc, NULL, NULL);
    if (result == ACTL_ERROR_CAPACITY) {
        return refuse(call, 0, "there is no room for another object; raise `spare_objects`");
    }
    return done_or_warn(call, result == ACTL_OK,
                        "it is not there or cannot be copied, or the place is out of range");
}

static actl_step_status add_object(const actl_call *call) {
    const actl_level_object *like =
        actl_level_object_find(actl_stage_level(actl_call_stage(call)), actl_call_text(call, 0));
    return like ? add_at(call, (actl_object_desc){.like = like}, 1) : refuse(call, 0, NO_OBJECT);
}

static actl_step_status copy_tile(const actl_call *call) {
    const actl_vec2 tile = place_argument(call, 0);
    return add_at(call, (actl_object_desc){.like_tile = &tile}, 2);
}

/// Changes every object of the name in the first argument. One that is gone is no mistake.
static actl_step_status change_objects(const actl_call *call,
                                       actl_result (*change)(actl_stage *stage, size_t object)) {
    actl_stage *stage = actl_call_stage(call);
    const char *name = actl_call_text(call, 0);
    int32_t object = actli_script_object(stage, name, 0);
    if (object < 0) {
        actl_call_check_name(call, ACTL_NAME_OBJECT, name);
    }
    for (; object >= 0; object = actli_script_object(stage, name, object + 1)) {
        if (change(stage, (size_t)object) == ACTL_ERROR_UNSUPPORTED) {
            return refuse(call, 0, "the object does not travel; give it `dx` or `dy`, and `ticks`");
        }
    }
    return ACTL_STEP_DONE;
}

static actl_step_status remove_object(const actl_call *call) {
    return change_objects(call, actl_stage_remove_object);
}

static actl_step_status start_object(const actl_call *call) {
    return change_objects(call, actl_stage_start_object);
}

static actl_step_status stop_object(const actl_call *call) {
    return change_objects(call, actl_stage_stop_object);
}

enum { GOAL_X, GOAL_Y, MOVE_TICKS, MOVE_LOCALS };

/// The world stands still during a skip, so a skipped move ends with a jump to its goal.
static actl_step_status move_object(const actl_call *call) {
    actl_stage *stage = actl_call_stage(call);
    double *locals = call->locals;
    const actl_vec2 shift = actl_call_shift(call);
    actl_vec2 goal = {(float)locals[GOAL_X] + shift.x, (float)locals[GOAL_Y] + shift.y};
    if (!call->ticks) {
        uint32_t next;
        if (!actl_call_place(call, 1, &goal, &next)) {
            return ACTL_STEP_FAILED;
        }
        locals[GOAL_X] = goal.x - shift.x;
        locals[GOAL_Y] = goal.y - shift.y;
        locals[MOVE_TICKS] =
            roundf(fminf(fmaxf(actl_call_number(call, next, 0), 0), ACTL_MAX_TICKS));
    }
    const bool over = call->ticks >= locals[MOVE_TICKS];
    if (!call->ticks || (over && call->skipping)) {
        const int32_t object = actli_script_object(stage, actl_call_text(call, 0), 0);
        if (object < 0) {
            return refuse(call, 0, NO_OBJECT);
        }
        if (actl_stage_move_object(stage, (size_t)object, goal,
                                   over ? 0 : (int32_t)locals[MOVE_TICKS])) {
            return refuse(call, 0, "the object cannot move, or the place is out of range");
        }
    }
    return over ? ACTL_STEP_DONE : ACTL_STEP_RUNNING;
}

static actl_step_status enable_tile(const actl_call *call, bool enabled) {
    const actl_result result = actl_stage_enable_tile(
        actl_call_stage(call), actl_call_text(call, 2), place_argument(call, 0), enabled);
    if (result == ACTL_ERROR_CAPACITY) {
        return actl_call_warn(call, NULL, "too many tiles are missing; raise `spare_tiles`");
    }
    return result ? actl_call_warn(call, actl_call_text(call, 2),
                                   "the level has no tile with a role there")
                  : ACTL_STEP_DONE;
}

static actl_step_status remove_tile(const actl_call *call) {
    return enable_tile(call, false);
}

static actl_step_status restore_tile(const actl_call *call) {
    return enable_tile(call, true);
}

/// The players cross at the end of the tick. It waits for that, so that the next step finds the new
/// room's objects. A skip stops here, as the world must move.
static actl_step_status enter_room(const actl_call *call) {
    actl_stage *stage = actl_call_stage(call);
    if (!call->ticks) {
        call->locals[0] = actl_stage_tick(stage);
        if (actl_stage_enter_room(stage, actl_call_text(call, 0), actl_call_text(call, 1), NULL)) {
            return refuse(call, 0, "there is no such room, or no such object in it");
        }
    }
    return call->locals[0] == actl_stage_tick(stage) ? ACTL_STEP_RUNNING : ACTL_STEP_DONE;
}

static const actl_step_desc steps[] = {
    {.name = "hold", .parameters = "ttn?", .local_count = 1, .update = hold, .skip = hold},
    {.name = "shoot", .parameters = "ttnnnnn?n?", .update = shoot, .skip = skip_shot},
    {.name = "lob", .parameters = "ttnnnnn?n?", .update = lob, .skip = skip_shot},
    {.name = "clear_projectiles", .start = clear_projectiles},
    {.name = "hit", .parameters = "tn?", .update = hit},
    {.name = "kill", .parameters = "t", .start = kill_actor},
    {.name = "allow", .parameters = "ttn?", .update = allow},
    {.name = "doing", .parameters = "tt", .query = doing},
    {.name = "inside", .parameters = "tt", .query = inside},
    {.name = "set_moveset", .parameters = "tt?", .update = set_moveset, .overridable = true},
    {.name = "attach", .parameters = "tt ttnn", .update = attach, .overridable = true},
    {.name = "detach", .parameters = "t tnn", .update = detach, .overridable = true},
    {.name = "add_object", .parameters = "tnnt? ttt?", .update = add_object, .overridable = true},
    {.name = "copy_tile", .parameters = "nnnnt? nntt?", .update = copy_tile, .overridable = true},
    {.name = "remove_object", .parameters = "t", .update = remove_object, .overridable = true},
    {.name = "start_object", .parameters = "t", .update = start_object, .overridable = true},
    {.name = "stop_object", .parameters = "t", .update = stop_object, .overridable = true},
    {.name = "remove_tile", .parameters = "nnt?", .update = remove_tile, .overridable = true},
    {.name = "restore_tile", .parameters = "nnt?", .update = restore_tile, .overridable = true},
    {.name = "move_object",
     .parameters = "tnnn? ttn?",
     .local_count = MOVE_LOCALS,
     .update = move_object,
     .skip = move_object,
     .overridable = true},
    {.name = "enter_room",
     .parameters = "tt?",
     .local_count = 1,
     .update = enter_room,
     .overridable = true},
    {.name = "carrying", .parameters = "tt", .query = carrying, .overridable = true},
};

const actl_step_desc *actl_stage_script_steps(size_t *count) {
    if (count) {
        *count = ACTLI_COUNT(steps);
    }
    return steps;
}
