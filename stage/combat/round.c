// One tick's combat: every actor and projectile becomes a fighter, and each blow is applied. What a
// blow does is only latched by the controllers, so the order of the blows changes nothing.
#include "combat_part.h"

#include <math.h>

/// After any hit, a touch does not hurt again for at least this long, and the one that was hit
/// hurts nobody by touch. Without the first, two bodies that overlap would hit on every tick;
/// without the second, the lunge of a combo would be punished.
enum { CONTACT_GRACE_TICKS = 30, REELING_TICKS = 20 };
enum { STOMP_STOP_TICKS = 2 };

typedef struct bout {
    actli_combat *combat;
    actl_stage *stage;
    uint32_t actor_count; ///< Of the fighters.
} bout;

void actli_combat_wound(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                        const actl_blow *blow) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    actl_controller *controller = actli_stage_controller(stage, slot);
    actli_fight *fight = &combat->fights[slot];
    actl_hit(moveset, controller, blow->side, blow->knockback, blow->damage);
    actl_freeze(moveset, controller, blow->stop_ticks);
    fight->invulnerable_left = fight->invulnerable_ticks;
    fight->contact_grace = CONTACT_GRACE_TICKS;
    fight->reeling = REELING_TICKS;
}

static void reward(const bout *now, uint32_t slot, const actl_blow *blow) {
    const actl_moveset *moveset = actli_stage_moveset(now->stage, slot);
    actl_controller *controller = actli_stage_controller(now->stage, slot);
    if (blow->kind == ACTL_BLOW_STOMP) {
        actl_launch(moveset, controller, now->combat->fights[slot].stomp_speed);
    } else if (blow->kind == ACTL_BLOW_HITBOX) {
        actl_strike(moveset, controller);
    }
    actl_freeze(moveset, controller, blow->stop_ticks);
}

/// Gives the blow its hit-stop and, unless the target is invulnerable, its effect and its event.
static void land(const bout *now, actl_actor attacker, actl_blow *blow) {
    const actl_fighter *target = &now->combat->fighters[blow->target];
    uint32_t slot = now->combat->slots[blow->target];
    if (blow->stop_ticks < now->combat->fights[slot].hit_stop_ticks) {
        blow->stop_ticks = now->combat->fights[slot].hit_stop_ticks;
    }
    if (!target->invulnerable) {
        actli_combat_wound(now->combat, now->stage, slot, blow);
        actl_event event = {.type = ACTL_EVENT_HIT,
                            .actor = target->id,
                            .other = attacker,
                            .value = blow->damage,
                            .vector = blow->point};
        actl_events_push(actli_stage_event_buffer(now->stage), &event);
    }
}

/// As actli_projectile_meets, for those that it can hurt. Its owner may have no team, or a new one.
static float meets(const actl_projectile *projectile, const actl_fighter *target) {
    bool spared = target->invulnerable || target->id == projectile->owner ||
                  (projectile->team != 0 && target->team == projectile->team);
    return spared ? INFINITY : actli_projectile_meets(projectile, target);
}

static void apply(const actl_blow *found, void *user) {
    const bout *now = user;
    actli_combat *combat = now->combat;
    const actl_fighter *target = &combat->fighters[found->target];
    if (found->attacker >= now->actor_count) { // Another may yet turn out to be nearer.
        size_t index = found->attacker - now->actor_count;
        float *nearest = &combat->impacts[index].opponent;
        *nearest = fminf(*nearest, meets(&actli_projectiles(combat)[index], target));
        return;
    }
    if (found->kind == ACTL_BLOW_CONTACT && !combat->touchable[found->target]) {
        return;
    }
    actl_actor attacker = combat->fighters[found->attacker].id;
    actl_blow blow = *found;
    if (blow.kind == ACTL_BLOW_STOMP) {
        blow.stop_ticks = STOMP_STOP_TICKS;
        actl_event event = {
            .type = ACTL_EVENT_STOMP, .actor = attacker, .other = target->id, .vector = blow.point};
        actl_events_push(actli_stage_event_buffer(now->stage), &event);
    }
    land(now, attacker, &blow);
    reward(now, combat->slots[blow.attacker], &blow);
}

/// Stops a projectile `share` of the way along its path. All that it meets just there are hit,
/// since to choose among them would be to go by their order.
static void land_projectile(const bout *now, actl_projectile *projectile, float share) {
    actl_vec2 from = projectile->previous;
    actl_vec2 moved = {projectile->position.x - from.x, projectile->position.y - from.y};
    actl_vec2 point = {from.x + moved.x * share, from.y + moved.y * share};
    float push = projectile->knockback.x != 0 ? projectile->knockback.x : moved.x;
    for (uint32_t i = 0; i < now->actor_count; i++) {
        const actl_fighter *target = &now->combat->fighters[i];
        if (meets(projectile, target) == share) {
            float side = push != 0 ? push : target->position.x - point.x;
            actl_blow blow = {.target = i,
                              .side = (side > 0) - (side < 0),
                              .point = point,
                              .knockback = projectile->knockback,
                              .damage = projectile->damage};
            land(now, projectile->owner, &blow);
        }
    }
    projectile->position = point;
}

static void announce_direct_hit(actl_stage *stage, uint32_t slot, actli_fight *fight) {
    const actl_body *body = actli_stage_body(stage, slot);
    actl_event event = {.type = ACTL_EVENT_HIT,
                        .actor = actli_stage_actors(stage)[slot].id,
                        .value = fight->pending_damage,
                        .vector = {body->position.x, body->position.y + body->size.y / 2}};
    actl_events_push(actli_stage_event_buffer(stage), &event);
    fight->hit_pending = 0;
    fight->pending_damage = 0;
}

static void count_down(uint16_t *ticks) {
    *ticks = (uint16_t)(*ticks - (*ticks > 0));
}

static void note_guard(actli_guard *guard, const actl_output *output, const actl_stage *stage,
                       uint32_t slot) {
    if (guard->hitbox_count != 0) {
        *guard = (actli_guard){0};
    }
    guard->invulnerable = output->invulnerable;
    guard->hitbox_count = output->hitbox_count;
    for (size_t i = 0; i < output->hitbox_count; i++) {
        guard->hitboxes[i] =
            actl_hitbox_bounds(&output->hitboxes[i], actli_stage_body(stage, slot)->position);
    }
}

/// Whether nobody could be hit and no swing is remembered, as in a crowd of team-mates.
static bool is_peaceful(const actli_combat *combat, const actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    uint32_t slot_count = actli_stage_slot_count(stage);
    uint32_t team = combat->fights[0].team;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        const actli_fight *fight = &combat->fights[slot];
        if ((fight->team != team || fight->memory.attackers[0] != 0) && actors[slot].id != 0) {
            return false;
        }
    }
    return team != 0 && actli_projectile_count(combat) == 0;
}

static actl_fighter fighter_of(const actli_actor *actor, const actl_body *body,
                               const actl_output *output, actli_fight *fight) {
    return (actl_fighter){
        .id = actor->id,
        .team = fight->team,
        .position = body->position,
        .size = body->size,
        .moved = {body->position.x - actor->previous.x, body->position.y - actor->previous.y},
        .hitboxes = output->hitboxes,
        .hitbox_count = output->hitbox_count,
        .memory = &fight->memory,
        .contact_damage = fight->reeling == 0 ? fight->contact_damage : 0,
        .stomp_damage = fight->stomp_damage,
        .invulnerable = output->invulnerable || fight->invulnerable_left > 0,
        .stompable = fight->stompable != 0,
    };
}

/// Runs each living actor's timers and, unless all is peaceful, makes a fighter of it. Returns how
/// many fighters there are.
static uint32_t enlist(actli_combat *combat, actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    const actl_output *outputs = actli_stage_outputs(stage);
    uint32_t slot_count = actli_stage_slot_count(stage);
    bool peaceful = is_peaceful(combat, stage);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        const actli_actor *actor = &actors[slot];
        actli_fight *fight = &combat->fights[slot];
        if (fight->hit_pending != 0) {
            announce_direct_hit(stage, slot, fight);
        }
        if (actor->id == 0 || actor->dead_ticks != 0 || actor->dying || actor->unborn ||
            actor->leaving) {
            continue;
        }
        const actl_output *output = &outputs[slot];
        note_guard(&combat->guards[slot], output, stage, slot);
        if (!peaceful) {
            combat->slots[count] = slot;
            combat->touchable[count] = fight->contact_grace == 0;
            combat->fighters[count++] =
                fighter_of(actor, actli_stage_body(stage, slot), output, fight);
        }
        if (!output->frozen) {
            count_down(&fight->invulnerable_left);
            count_down(&fight->contact_grace);
            count_down(&fight->reeling);
        }
    }
    return count;
}

void actli_combat_round(void *self, actl_stage *stage) {
    actli_combat *combat = self;
    actli_projectiles_fire_shots(stage);
    bout now = {combat, stage, enlist(combat, stage)};
    actli_projectiles_fly(combat, stage, combat->fighters + now.actor_count);
    actl_result result =
        actl_combat_resolve(combat->fighters, now.actor_count + actli_projectile_count(combat),
                            combat->scratch, combat->scratch_size, apply, &now);
    if (result != ACTL_OK) {
        actl_events_push(actli_stage_event_buffer(stage),
                         &(actl_event){.type = ACTL_EVENT_WARNING,
                                       .name = "combat",
                                       .detail = "a hitbox is not finite, so nothing was hit"});
    }
    for (size_t i = 0; i < actli_projectile_count(combat); i++) {
        if (isfinite(combat->impacts[i].opponent)) {
            land_projectile(&now, &actli_projectiles(combat)[i], combat->impacts[i].opponent);
        }
    }
    actli_projectiles_sweep(combat, stage);
}
