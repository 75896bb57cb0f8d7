// One tick's combat. Every actor and projectile becomes a fighter, and each blow between them is
// applied. All blows are found from the same positions, so their order changes nothing.
#include "combat_system.h"

#include <math.h>

/// After any hit, a touch does not hurt again for at least this long, and the one that was hit
/// hurts nobody by touch. Without the first, two bodies that overlap would hit on every tick;
/// without the second, the lunge of a combo would be punished. All three are at 60 ticks a second.
enum { CONTACT_GRACE_TICKS = 30, HARMLESS_TICKS = 20, STOMP_STOP_TICKS = 2 };

typedef struct combat_tick {
    actli_combat *combat;
    actl_stage *stage;
    uint32_t actor_count; ///< Of the fighters.
} combat_tick;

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

/// It never cuts short the grace of a respawn.
static void start_invulnerability(actli_combat *combat, const actl_stage *stage, uint32_t slot) {
    const int32_t ticks = actli_modified_combatant(stage, slot).invulnerable_ticks;
    const int32_t left = combat->states[slot].invulnerable_left;
    actli_set_invulnerable(combat, stage, slot, ticks > left ? ticks : left);
}

void actli_apply_hit(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                     const actl_blow *blow) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    actl_controller *controller = actli_stage_controller(stage, slot);
    actli_combat_state *state = &combat->states[slot];
    actl_hit(moveset, controller, blow->side, blow->knockback, blow->damage);
    actl_freeze(moveset, controller, blow->stop_ticks);
    start_invulnerability(combat, stage, slot);
    state->contact_grace = (uint16_t)actli_stage_ticks(stage, CONTACT_GRACE_TICKS);
    state->harmless_left = (uint16_t)actli_stage_ticks(stage, HARMLESS_TICKS);
}

static void apply_to_attacker(const combat_tick *now, uint32_t slot, const actl_blow *blow) {
    const actl_moveset *moveset = actli_stage_moveset(now->stage, slot);
    actl_controller *controller = actli_stage_controller(now->stage, slot);
    if (blow->kind == ACTL_BLOW_STOMP) {
        actl_launch(moveset, controller, actli_modified_combatant(now->stage, slot).stomp_speed);
    } else if (blow->kind == ACTL_BLOW_HITBOX) {
        actl_strike(moveset, controller);
    }
    actl_freeze(moveset, controller, blow->stop_ticks);
}

/// Gives the blow its hit-stop and, unless the target is invulnerable, its effect and its event.
static void apply_to_target(const combat_tick *now, actl_actor attacker, actl_blow *blow) {
    const actl_fighter *target = &now->combat->fighters[blow->target];
    uint32_t slot = now->combat->slots[blow->target];
    const int32_t least_stop = actli_modified_combatant(now->stage, slot).hit_stop_ticks;
    if (blow->stop_ticks < least_stop) {
        blow->stop_ticks = least_stop;
    }
    if (!target->invulnerable) {
        actli_damage_taken *taken = &now->combat->taken[blow->target];
        ACTLI_ASSERT(blow->target < now->actor_count);
        *taken = (actli_damage_taken){taken->damage + blow->damage, *blow, true};
        actl_blow knock = *blow;
        knock.damage = 0; // It comes off as one sum, in deal_damage.
        actli_apply_hit(now->combat, now->stage, slot, &knock);
        actl_event event = {.type = ACTL_EVENT_HIT,
                            .actor = target->id,
                            .other = attacker,
                            .value = blow->damage,
                            .vector = blow->point};
        actl_events_push(actli_stage_event_buffer(now->stage), &event);
    }
}

static void deal_damage(const combat_tick *now) {
    for (uint32_t i = 0; i < now->actor_count; i++) {
        actli_damage_taken *taken = &now->combat->taken[i];
        if (taken->any) {
            const uint32_t slot = now->combat->slots[i];
            actl_hit(actli_stage_moveset(now->stage, slot),
                     actli_stage_controller(now->stage, slot), taken->last.side,
                     taken->last.knockback, (float)fmin(taken->damage, ACTLI_MAX_AMOUNT));
            *taken = (actli_damage_taken){0};
        }
    }
}

/// As actli_time_of_impact, for those that it can hurt. Its owner may have no team, or a new one.
static float time_of_hit(const actl_projectile *projectile, const actl_fighter *target) {
    bool spared = target->invulnerable || target->id == projectile->owner ||
                  (projectile->team != 0 && target->team == projectile->team);
    return spared ? INFINITY : actli_time_of_impact(projectile, target);
}

static void apply(const actl_blow *found, void *user) {
    const combat_tick *now = user;
    actli_combat *combat = now->combat;
    const actl_fighter *target = &combat->fighters[found->target];
    if (found->attacker >= now->actor_count) { // Another may yet turn out to be nearer.
        size_t index = found->attacker - now->actor_count;
        float *nearest = &combat->impacts[index].opponent;
        *nearest = fminf(*nearest, time_of_hit(&actli_projectiles(combat)[index], target));
        return;
    }
    if (found->kind == ACTL_BLOW_CONTACT && !combat->touchable[found->target]) {
        return;
    }
    actl_actor attacker = combat->fighters[found->attacker].id;
    actl_blow blow = *found;
    if (blow.kind == ACTL_BLOW_STOMP) {
        blow.stop_ticks = actli_stage_ticks(now->stage, STOMP_STOP_TICKS);
        actl_event event = {
            .type = ACTL_EVENT_STOMP, .actor = attacker, .other = target->id, .vector = blow.point};
        actl_events_push(actli_stage_event_buffer(now->stage), &event);
    }
    apply_to_target(now, attacker, &blow);
    apply_to_attacker(now, combat->slots[blow.attacker], &blow);
}

/// Stops a projectile `share` of the way along its path. All that it meets just there are hit,
/// since to choose among them would be to go by their order.
static void stop_projectile(const combat_tick *now, actl_projectile *projectile, float share) {
    actl_vec2 from = projectile->previous;
    actl_vec2 moved = {projectile->position.x - from.x, projectile->position.y - from.y};
    actl_vec2 point = {from.x + moved.x * share, from.y + moved.y * share};
    float push = projectile->knockback.x != 0 ? projectile->knockback.x : moved.x;
    for (uint32_t i = 0; i < now->actor_count; i++) {
        const actl_fighter *target = &now->combat->fighters[i];
        if (time_of_hit(projectile, target) == share) {
            float side = push != 0 ? push : target->position.x - point.x;
            actl_blow blow = {.target = i,
                              .side = (side > 0) - (side < 0),
                              .point = point,
                              .knockback = projectile->knockback,
                              .damage = projectile->damage};
            apply_to_target(now, projectile->owner, &blow);
        }
    }
    projectile->position = point;
}

static void announce_direct_hit(actl_stage *stage, uint32_t slot, actli_combat_state *state) {
    const actl_body *body = actli_stage_body(stage, slot);
    actl_event event = {.type = ACTL_EVENT_HIT,
                        .actor = actli_stage_actors(stage)[slot].id,
                        .value = state->pending_damage,
                        .vector = {body->position.x, body->position.y + body->size.y / 2}};
    actl_events_push(actli_stage_event_buffer(stage), &event);
    state->hit_pending = 0;
    state->pending_damage = 0;
}

static void count_down(uint16_t *ticks) {
    *ticks = (uint16_t)(*ticks - (*ticks > 0));
}

static void keep_output(actli_combat_output *last, const actl_output *output,
                        const actl_stage *stage, uint32_t slot) {
    if (last->hitbox_count != 0) {
        *last = (actli_combat_output){0};
    }
    last->invulnerable = output->invulnerable;
    last->hitbox_count = output->hitbox_count;
    for (size_t i = 0; i < output->hitbox_count; i++) {
        last->hitboxes[i] =
            actl_hitbox_bounds(&output->hitboxes[i], actli_stage_body(stage, slot)->position);
    }
}

/// Whether it is sure that nobody can be hit and no swing is remembered, as among team-mates.
static bool is_one_team(const actli_combat *combat, const actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    uint32_t slot_count = actli_stage_slot_count(stage);
    const uint32_t team = combat->states[0].team;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (actors[slot].id != 0 &&
            (combat->modified[actors[slot].archetype] || combat->states[slot].team != team ||
             combat->states[slot].memory.attackers[0] != 0)) {
            return false;
        }
    }
    return team != 0 && actli_projectile_count(combat) == 0;
}

static actl_fighter fighter_of(const actli_actor *actor, const actl_body *body,
                               const actl_output *output, actli_combat_state *state,
                               actl_combatant settings) {
    return (actl_fighter){
        .id = actor->id,
        .team = settings.team,
        .position = body->position,
        .size = body->size,
        .moved = {body->position.x - actor->previous.x, body->position.y - actor->previous.y},
        .hitboxes = output->hitboxes,
        .hitbox_count = output->hitbox_count,
        .memory = &state->memory,
        .contact_damage = state->harmless_left == 0 ? settings.contact_damage : 0,
        .stomp_damage = settings.stomp_damage,
        .invulnerable = output->invulnerable || state->invulnerable_left > 0,
        .stompable = settings.stompable,
    };
}

/// Runs each living actor's timers and, unless nobody can be hit, makes a fighter of it. Returns
/// how many fighters there are.
static uint32_t gather_fighters(actli_combat *combat, actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    const actl_output *outputs = actli_stage_outputs(stage);
    uint32_t slot_count = actli_stage_slot_count(stage);
    bool one_team = is_one_team(combat, stage);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        const actli_actor *actor = &actors[slot];
        actli_combat_state *state = &combat->states[slot];
        if (state->hit_pending != 0) {
            announce_direct_hit(stage, slot, state);
        }
        if (actor->id == 0 || actor->dead_ticks != 0 || actor->dying || actor->just_spawned ||
            actor->leaving) {
            continue;
        }
        const actl_output *output = &outputs[slot];
        keep_output(&combat->outputs[slot], output, stage, slot);
        // The game may also have hit its controller directly.
        if (!output->frozen && actl_get_state(actli_stage_controller(stage, slot))->hit) {
            start_invulnerability(combat, stage, slot);
        }
        if (!one_team) {
            combat->slots[count] = slot;
            combat->touchable[count] = state->contact_grace == 0;
            combat->fighters[count++] = fighter_of(actor, actli_stage_body(stage, slot), output,
                                                   state, actli_modified_combatant(stage, slot));
        }
        if (!output->frozen) {
            count_down(&state->invulnerable_left);
            if (state->invulnerable_left == 1) {
                actli_set_invulnerable(combat, stage, slot, 1);
            }
            count_down(&state->contact_grace);
            count_down(&state->harmless_left);
        }
    }
    return count;
}

void actli_resolve_combat(void *self, actl_stage *stage) {
    actli_combat *combat = self;
    actli_find_modified_archetypes(combat, stage);
    actli_fire_queued_shots(combat, stage);
    combat_tick now = {combat, stage, gather_fighters(combat, stage)};
    actli_move_projectiles(combat, stage, combat->fighters + now.actor_count);
    actl_result result =
        actl_combat_resolve(combat->fighters, now.actor_count + actli_projectile_count(combat),
                            combat->scratch, combat->scratch_size, apply, &now);
    if (result != ACTL_OK) {
        actli_stage_warn_of_limit(stage, 0, "combat", "a hitbox is not finite, so nothing was hit");
    }
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        if (isfinite(combat->impacts[i].opponent)) {
            stop_projectile(&now, &actli_projectiles(combat)[i], combat->impacts[i].opponent);
        }
    }
    deal_damage(&now);
    actli_remove_spent_projectiles(combat, stage);
}
