// One tick's combat: each blow between its fighters is applied. All blows are found from the same
// positions, so their order changes nothing.
#include "combat_system.h"

#include <math.h>

enum { STOMP_STOP_TICKS = 2 }; ///< At 60 ticks a second.

typedef struct combat_tick {
    actli_combat *combat;
    actl_stage *stage;
    uint32_t actor_count; ///< Of the fighters.
} combat_tick;

/// Gives a blow its hit-stop, and lets the target's guard and the systems see it. `heading` is the
/// side that it travels toward. Returns whether it is still a hit or a block.
static bool prepare_blow(const combat_tick *now, uint32_t target, int32_t heading,
                         actl_stage_blow *blow) {
    const uint32_t slot = now->combat->slots[target];
    const int32_t least_stop = actli_modified_combatant(now->stage, slot).hit_stop_ticks;
    blow->target = now->combat->fighters[target].id;
    blow->stop_ticks = blow->stop_ticks > least_stop ? blow->stop_ticks : least_stop;
    blow->blocked = actli_is_guarding(now->stage, slot, heading);
    return !now->combat->fighters[target].invulnerable && actli_filter_blow(now->stage, slot, blow);
}

static void land_blow(const combat_tick *now, uint32_t target, const actl_stage_blow *blow) {
    ACTLI_ASSERT(target < now->actor_count);
    if (!blow->blocked) {
        actli_damage_taken *taken = &now->combat->taken[target];
        *taken =
            (actli_damage_taken){taken->damage + blow->damage, blow->knockback, blow->side, true};
    }
    actl_stage_blow knock = *blow;
    knock.damage = 0; // It comes off as one sum, in deal_damage.
    actli_apply_blow(now->combat, now->stage, now->combat->slots[target], &knock);
    actli_announce_blow(now->stage, blow);
}

static void deal_damage(const combat_tick *now) {
    for (uint32_t i = 0; i < now->actor_count; i++) {
        actli_damage_taken *taken = &now->combat->taken[i];
        if (taken->any) {
            const uint32_t slot = now->combat->slots[i];
            actl_hit_unguarded(actli_stage_moveset(now->stage, slot),
                               actli_stage_controller(now->stage, slot), taken->side,
                               taken->knockback, (float)fmin(taken->damage, ACTLI_MAX_AMOUNT));
            *taken = (actli_damage_taken){0};
        }
    }
}

/// A carrier and what it carries never hurt each other.
static bool are_attached(const combat_tick *now, actl_actor attacker, uint32_t target) {
    const actli_actor *actors = actli_stage_actors(now->stage);
    const actli_actor *hit = &actors[now->combat->slots[target]];
    const int32_t slot = actli_stage_slot(now->stage, attacker);
    return slot >= 0 && (hit->carrier == attacker || actors[slot].carrier == hit->id);
}

static float time_of_hit(const combat_tick *now, const actl_projectile *projectile,
                         uint32_t target) {
    const float time = actli_time_of_impact(projectile, &now->combat->fighters[target]);
    return isfinite(time) && are_attached(now, projectile->owner, target) ? INFINITY : time;
}

// Blows between actors.

static bool is_allowed(const combat_tick *now, const actl_blow *found) {
    actli_combat *combat = now->combat;
    const actl_actor attacker = combat->fighters[found->attacker].id;
    if (are_attached(now, attacker, found->target)) {
        return false;
    }
    if (found->kind == ACTL_BLOW_HITBOX) {
        return actli_is_first_hit(combat, now->stage, attacker, found,
                                  combat->slots[found->target]);
    }
    return found->kind != ACTL_BLOW_CONTACT || combat->touchable[found->target];
}

/// The name of the action that a swing belongs to, or NULL.
static const char *action_of_swing(const actl_stage *stage, uint32_t slot, uint16_t swing) {
    const actl_moveset *moveset = actli_stage_moveset(stage, slot);
    return actl_get_active(moveset, actli_stage_controller(stage, slot), swing % ACTL_MAX_LAYERS)
        .name;
}

static void apply_stomp(const combat_tick *now, const actl_blow *found, actl_stage_blow blow) {
    const uint32_t slot = now->combat->slots[found->attacker];
    const actl_event event = {.type = ACTL_EVENT_STOMP,
                              .actor = blow.attacker,
                              .other = now->combat->fighters[found->target].id,
                              .vector = blow.point};
    actl_events_push(actli_stage_event_buffer(now->stage), &event);
    blow.stop_ticks = actl_stage_scale_ticks(now->stage, STOMP_STOP_TICKS);
    if (prepare_blow(now, found->target, 0, &blow)) {
        land_blow(now, found->target, &blow);
    }
    // The stomper bounces also off one that it cannot hurt.
    const actl_moveset *moveset = actli_stage_moveset(now->stage, slot);
    actl_controller *controller = actli_stage_controller(now->stage, slot);
    actl_launch(moveset, controller, actli_modified_combatant(now->stage, slot).stomp_speed);
    actl_freeze(moveset, controller, blow.stop_ticks);
}

static void apply_actors_blow(const combat_tick *now, const actl_blow *found) {
    const actl_fighter *attacker = &now->combat->fighters[found->attacker];
    const uint32_t slot = now->combat->slots[found->attacker];
    actl_stage_blow blow = {.kind = found->kind,
                            .attacker = attacker->id,
                            .point = found->point,
                            .damage = found->damage,
                            .side = found->side,
                            .knockback = found->knockback,
                            .stop_ticks = found->stop_ticks};
    if (found->kind == ACTL_BLOW_STOMP) {
        apply_stomp(now, found, blow);
        return;
    }
    if (found->kind == ACTL_BLOW_HITBOX) {
        blow.action = action_of_swing(now->stage, slot, found->swing);
    }
    const int32_t heading =
        actli_side_of(now->combat->fighters[found->target].position.x - attacker->position.x);
    if (!prepare_blow(now, found->target, heading != 0 ? heading : found->side, &blow)) {
        return;
    }
    land_blow(now, found->target, &blow);
    const actl_moveset *moveset = actli_stage_moveset(now->stage, slot);
    actl_controller *controller = actli_stage_controller(now->stage, slot);
    if (found->kind == ACTL_BLOW_HITBOX) {
        actl_strike(moveset, controller);
    }
    actl_freeze(moveset, controller, blow.stop_ticks);
}

static void on_blow(const actl_blow *found, void *user) {
    const combat_tick *now = user;
    actli_combat *combat = now->combat;
    if (found->attacker >= now->actor_count) { // A projectile hits whoever turns out to be nearest.
        const size_t index = found->attacker - now->actor_count;
        float *nearest = &combat->impacts[index].opponent;
        *nearest =
            fminf(*nearest, time_of_hit(now, &actli_projectiles(combat)[index], found->target));
    } else if (is_allowed(now, found)) {
        apply_actors_blow(now, found);
    }
}

// Projectiles.

static void reflect(actl_projectile *projectile, const actl_fighter *by) {
    projectile->owner = by->id;
    projectile->team = by->team;
    projectile->velocity = (actl_vec2){-projectile->velocity.x, -projectile->velocity.y};
    projectile->knockback.x = -projectile->knockback.x;
    projectile->age = 0;
    memset(projectile->pierced, 0, sizeof projectile->pierced);
}

/// What came of the hits at one point of a projectile's path.
typedef struct projectile_hits {
    actl_vec2 point;
    float next;   ///< The share of the path at which it meets the next opponent, or infinity.
    bool stopped; ///< By a guard or a system.
    const actl_fighter *reflector;
} projectile_hits;

/// Hits all that `path`, a copy of the projectile, meets `share` of the way along, since to choose
/// among them would be to go by their order.
static projectile_hits hit_at(const combat_tick *now, const actl_projectile *path, float share,
                              actl_projectile *projectile) {
    const actl_vec2 moved = {path->position.x - path->previous.x,
                             path->position.y - path->previous.y};
    const float push = path->knockback.x != 0 ? path->knockback.x : moved.x;
    projectile_hits hits = {
        {path->previous.x + moved.x * share, path->previous.y + moved.y * share}, .next = INFINITY};
    for (uint32_t i = 0; i < now->actor_count; i++) {
        const actl_fighter *target = &now->combat->fighters[i];
        const float time = time_of_hit(now, path, i);
        hits.next = time > share ? fminf(hits.next, time) : hits.next;
        if (time != share) {
            continue;
        }
        actl_stage_blow blow = {.kind = ACTL_BLOW_PROJECTILE,
                                .attacker = path->owner,
                                .action = path->action[0] != '\0' ? path->action : NULL,
                                .projectile = path,
                                .point = hits.point,
                                .damage = path->damage,
                                .knockback = path->knockback};
        blow.side = actli_side_of(push != 0 ? push : target->position.x - hits.point.x);
        const bool lands = prepare_blow(now, i, actli_side_of(moved.x), &blow);
        if (lands || (blow.reflected && blow.blocked)) {
            land_blow(now, i, &blow);
        }
        hits.stopped |= !lands || blow.blocked;
        hits.reflector = blow.reflected ? target : hits.reflector;
        memmove(projectile->pierced + 1, projectile->pierced,
                sizeof projectile->pierced - sizeof *projectile->pierced);
        projectile->pierced[0] = target->id;
        projectile->pierce--;
    }
    return hits;
}

static void apply_projectile(const combat_tick *now, actl_projectile *projectile,
                             actli_impact *impact) {
    const actl_projectile path = *projectile;
    for (float share = impact->opponent; isfinite(share) && !impact->cleared;) {
        const projectile_hits hits = hit_at(now, &path, share, projectile);
        if (hits.reflector != NULL) {
            reflect(projectile, hits.reflector);
            projectile->pierce = path.pierce;
            projectile->position = hits.point;
            impact->solid = false;
            return;
        }
        if (hits.stopped || projectile->pierce < 0) {
            projectile->position = hits.point;
            impact->spent = true;
            return;
        }
        share = hits.next;
    }
}

static void hit_the_level(const combat_tick *now) {
    for (uint32_t i = 0; i < now->actor_count; i++) {
        const actl_fighter *fighter = &now->combat->fighters[i];
        const uint32_t slot = now->combat->slots[i];
        if (!actli_stage_outputs(now->stage)[slot].frozen) {
            actli_bounce_off_hazards(now->combat, now->stage, slot, fighter);
        }
        for (size_t box = 0; box < fighter->hitbox_count; box++) {
            actli_break_in_box(now->stage, fighter->id,
                               actl_hitbox_bounds(&fighter->hitboxes[box], fighter->position));
        }
    }
}

void actli_resolve_combat(void *self, actl_stage *stage) {
    actli_combat *combat = self;
    actli_find_modified_archetypes(combat, stage);
    actli_age_crowded_swings(combat, stage);
    actli_fire_queued_shots(combat, stage);

    // A projectile that a system fires from here on first moves on the next tick.
    const size_t projectiles = actli_projectile_count(combat);
    combat->resolving = true;
    actli_move_projectiles(combat, stage);
    combat_tick now = {combat, stage, actli_gather_fighters(combat, stage)};
    if (actl_combat_resolve(combat->fighters, now.actor_count + projectiles, combat->scratch,
                            combat->scratch_size, on_blow, &now) != ACTL_OK) {
        actli_stage_warn_of_limit(stage, 0, "combat", "a hitbox is not finite, so nothing was hit");
    }
    for (size_t i = 0; i < projectiles; i++) {
        apply_projectile(&now, &actli_projectiles(combat)[i], &combat->impacts[i]);
    }
    deal_damage(&now);

    // The level changes last, so that all blows have met the same one.
    hit_the_level(&now);
    actli_end_projectiles(combat, stage, projectiles);
    combat->resolving = false;
}
