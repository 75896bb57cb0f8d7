// The steps and queries that a stage adds. They are registered as a game's own are.
#include "scripts.h"

#include <actionctl/stage_combat.h>
#include <math.h>
#include <string.h>

static const float LOB_GRAVITY = 20;
static const char NO_ACTOR[] = "there is no such actor";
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
    shot.position = point_argument(call, 2);
    shot.velocity = point_argument(call, 4);
    shot.gravity = actl_call_number(call, 6, 0);
    return fire(call, &shot);
}

static actl_step_status lob(const actl_call *call) {
    actl_projectile_desc shot = {.position = point_argument(call, 2), .gravity = LOB_GRAVITY};
    const actl_vec2 target = point_argument(call, 4);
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
        refuse(call, 1, "the level has no such object");
    }
    for (; object >= 0; object = actli_script_object(self->stage, name, object + 1)) {
        if (actli_script_overlaps(self->stage, (uint32_t)slot, (size_t)object)) {
            return 1;
        }
    }
    return 0;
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
};

const actl_step_desc *actl_stage_script_steps(size_t *count) {
    if (count) {
        *count = ACTLI_COUNT(steps);
    }
    return steps;
}
