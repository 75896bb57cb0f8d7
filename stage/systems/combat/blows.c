// What one blow does: the target's guard and the game's systems see it first, and then it lands.
#include "combat_system.h"

#include <math.h>

/// After any hit, a touch does not hurt again for at least this long, and the one that was hit
/// hurts nobody by touch. Without the first, two bodies that overlap would hit on every tick;
/// without the second, the lunge of a combo would be punished. Both are at 60 ticks a second.
enum { CONTACT_GRACE_TICKS = 30, HARMLESS_TICKS = 20 };

void actli_set_invulnerable(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                            int32_t ticks) {
    combat->states[slot].invulnerable_left = (uint16_t)ticks;
    // A moveset that times its own invulnerability has these facts, to follow the stage instead.
    // What its action says holds until the tick after, so the action ends a tick before the timer.
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    actl_controller *controller = actli_stage_controller(stage, slot);
    (void)actl_set_fact(moveset, controller, actl_find_fact(moveset, "on_stage"), true);
    (void)actl_set_fact(moveset, controller, actl_find_fact(moveset, "stage_invulnerable"),
                        ticks > 1);
}

void actli_start_invulnerability(actli_combat *combat, const actl_stage *stage, uint32_t slot) {
    const int32_t ticks = actli_modified_combatant(stage, slot).invulnerable_ticks;
    const int32_t left = combat->states[slot].invulnerable_left;
    actli_set_invulnerable(combat, stage, slot, ticks > left ? ticks : left);
}

bool actli_is_guarding(const actl_stage *stage, uint32_t slot, int32_t heading) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    const actl_controller *controller = actli_stage_controller(stage, slot);
    if (heading != 0) {
        return actl_blocks_hit(moveset, controller, heading);
    }
    return actl_blocks_hit(moveset, controller, -1) && actl_blocks_hit(moveset, controller, 1);
}

/// NaN gives `least`.
static float clamp(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

bool actli_filter_blow(actl_stage *stage, uint32_t slot, actl_stage_blow *blow) {
    const actl_stage_blow given = *blow;
    const bool lands = actli_stage_filter_hit(stage, slot, blow);
    // A system may change what a blow does, within range, but not whose it is.
    blow->kind = given.kind;
    blow->attacker = given.attacker;
    blow->target = given.target;
    blow->side = actli_side_of((float)blow->side);
    blow->damage = clamp(blow->damage, 0, ACTLI_MAX_AMOUNT);
    blow->stop_ticks = (int32_t)clamp((float)blow->stop_ticks, 0, ACTL_MAX_TICKS);
    blow->knockback = actli_point_is_valid(blow->knockback) ? blow->knockback : given.knockback;
    return lands && !blow->reflected && actli_stage_actors(stage)[slot].id == given.target;
}

void actli_apply_blow(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                      const actl_stage_blow *blow) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    actl_controller *controller = actli_stage_controller(stage, slot);
    actli_combat_state *state = &combat->states[slot];
    actl_freeze(moveset, controller, blow->stop_ticks);
    if (!blow->blocked || blow->kind == ACTL_BLOW_CONTACT || blow->kind == ACTL_BLOW_HAZARD) {
        state->contact_grace = (uint16_t)actl_stage_scale_ticks(stage, CONTACT_GRACE_TICKS);
    }
    if (blow->blocked) {
        actl_block(moveset, controller);
        return;
    }
    actl_hit_unguarded(moveset, controller, blow->side, blow->knockback, blow->damage);
    actli_start_invulnerability(combat, stage, slot);
    state->harmless_left = (uint16_t)actl_stage_scale_ticks(stage, HARMLESS_TICKS);
}

void actli_announce_blow(actl_stage *stage, const actl_stage_blow *blow) {
    const actl_event event = {.type = blow->blocked ? ACTL_EVENT_BLOCK : ACTL_EVENT_HIT,
                              .actor = blow->target,
                              .other = blow->attacker,
                              .name = blow->hazard != NULL ? blow->hazard->name : NULL,
                              .value = blow->damage,
                              .vector = blow->point};
    actl_events_push(actli_stage_event_buffer(stage), &event);
}

/// A blow with no attacker, on the middle of an actor's body.
static actl_stage_blow blow_on(const actl_stage *stage, uint32_t slot, actl_blow_kind kind,
                               int32_t side, float damage) {
    return (actl_stage_blow){.kind = kind,
                             .target = actli_stage_actors(stage)[slot].id,
                             .point = actli_middle_of(actli_stage_body(stage, slot)),
                             .side = actli_side_of((float)side),
                             .damage = damage};
}

// Hits that come between ticks. Their events wait in the state, so that a rollback keeps them.

static void apply_now_and_announce_later(actl_stage *stage, uint32_t slot,
                                         const actl_stage_blow *blow) {
    actli_combat *combat = actli_combat_of(stage);
    actli_combat_state *state = &combat->states[slot];
    actli_apply_blow(combat, stage, slot, blow);
    state->pending |= blow->blocked ? ACTLI_BLOCK_PENDING : ACTLI_HIT_PENDING;
    float *sum = blow->blocked ? &state->pending_blocked : &state->pending_damage;
    *sum += blow->damage;
}

void actli_announce_pending_blows(actl_stage *stage, uint32_t slot, actli_combat_state *state) {
    const actli_combat_state was = *state;
    state->pending = 0;
    state->pending_damage = state->pending_blocked = 0;
    actl_stage_blow blow = blow_on(stage, slot, ACTL_BLOW_COMMAND, 0, was.pending_damage);
    if ((was.pending & ACTLI_HIT_PENDING) != 0) {
        actli_announce_blow(stage, &blow);
    }
    if ((was.pending & ACTLI_BLOCK_PENDING) != 0) {
        blow.blocked = true;
        blow.damage = was.pending_blocked;
        actli_announce_blow(stage, &blow);
    }
}

actl_result actl_stage_hit(actl_stage *stage, actl_actor actor, int32_t side, float damage) {
    uint32_t slot = 0;
    const actl_result result = actli_combat_slot(stage, actor, actli_is_amount(damage), &slot);
    if (result == ACTL_OK && actli_stage_actors(stage)[slot].dead_ticks == 0) {
        const actl_stage_blow blow = blow_on(stage, slot, ACTL_BLOW_COMMAND, side, damage);
        apply_now_and_announce_later(stage, slot, &blow);
    }
    return result;
}

actl_result actli_take_hit_command(void *self, actl_stage *stage, uint32_t slot,
                                   const actl_command *command) {
    const actli_combat *combat = self;
    // The line is there to try a moveset, so the stage's own invulnerability does not stop it.
    if (command->type != ACTL_COMMAND_HIT || combat->states[slot].invulnerable_by_action != 0 ||
        actli_stage_actors(stage)[slot].dead_ticks != 0) {
        return ACTL_OK;
    }
    actl_stage_blow blow = blow_on(stage, slot, ACTL_BLOW_COMMAND, command->value, 1);
    blow.blocked = actl_blocks_hit(actli_stage_moveset(stage, slot),
                                   actli_stage_controller(stage, slot), blow.side);
    if (actli_filter_blow(stage, slot, &blow)) {
        apply_now_and_announce_later(stage, slot, &blow);
    }
    return ACTL_OK;
}

bool actl_stage_touch_hazard(actl_stage *stage, actl_actor actor, uint64_t tag) {
    const actl_level_shape *shape = actl_stage_shape(stage, tag);
    uint32_t slot = 0;
    if (actli_combat_slot(stage, actor, shape != NULL && shape->role == ACTL_ROLE_HAZARD, &slot) !=
            ACTL_OK ||
        actli_stage_actors(stage)[slot].dead_ticks != 0) {
        return false;
    }
    actli_combat *combat = actli_combat_of(stage);
    const actli_combat_state *state = &combat->states[slot];
    actl_stage_blow blow = blow_on(stage, slot, ACTL_BLOW_HAZARD, 0, fmaxf(shape->damage, 0));
    blow.hazard = shape->object >= 0 ? actl_stage_object_at(stage, (size_t)shape->object) : NULL;
    blow.lethal = shape->damage == 0;
    if (!blow.lethal) {
        if (state->invulnerable_left > 0 || state->contact_grace > 0 ||
            actli_stage_outputs(stage)[slot].invulnerable) {
            return false;
        }
        blow.blocked = actli_is_guarding(stage, slot, 0);
        blow.stop_ticks = actli_modified_combatant(stage, slot).hit_stop_ticks;
    }
    if (!actli_filter_blow(stage, slot, &blow)) {
        return false;
    }
    if (blow.lethal && !blow.blocked) {
        return true;
    }
    // A deadly hazard that a system has made mild must not hurt on every tick either.
    if (state->invulnerable_left == 0 && state->contact_grace == 0) {
        actli_apply_blow(combat, stage, slot, &blow);
        actli_announce_blow(stage, &blow);
    }
    return false;
}
