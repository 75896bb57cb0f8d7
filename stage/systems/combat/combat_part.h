// The state of the stage's combat, shared by the files of this folder.
#ifndef ACTLI_COMBAT_PART_H
#define ACTLI_COMBAT_PART_H

#include <actionctl/combat.h>
#include <actionctl/stage_combat.h>

#include "runtime/system.h"

/// Of damage or speed, so that sums stay finite.
#define ACTLI_MAX_AMOUNT 1e9F

/// An actor's share of the stage's state, with its settings before modifiers. It has no padding.
typedef struct actli_fight {
    uint32_t team;
    float contact_damage, stomp_damage, stomp_speed;
    uint16_t invulnerable_ticks, hit_stop_ticks;
    uint16_t invulnerable_left; ///< Ticks, not counting frozen ones. Likewise the next two.
    uint16_t contact_grace;     ///< Until a touch can hurt it again.
    uint16_t reeling;           ///< Until its own touch hurts again.
    uint8_t stompable;
    uint8_t hit_pending; ///< actl_stage_hit was called, and the event is still to come.
    float pending_damage;
    actl_combat_memory memory;
} actli_fight;

/// What the last tick's outputs said, for actl_stage_combat_info. Being state, it is restored.
typedef struct actli_guard {
    actl_bounds hitboxes[ACTL_MAX_HITBOXES];
    uint16_t hitbox_count;
    uint16_t invulnerable;
} actli_guard;

/// What ends a projectile on this tick.
typedef struct actli_impact {
    bool solid;     ///< Its path ends at one.
    float opponent; ///< The share of its path before the first; infinity if there is none.
} actli_impact;

/// A shot that an action asked for while controllers decided.
typedef struct actli_shot {
    actl_actor owner;
    float damage;
    actl_vec2 velocity;
} actli_shot;

/// One job's shots. No more than these could be in flight.
typedef struct actli_volley {
    actli_shot shots[ACTL_MAX_PROJECTILES];
    uint32_t count;
    actl_actor refused; ///< The owner of a shot for which there was no room, or 0.
} actli_volley;

/// The blows that one fighter has taken in this round.
typedef struct actli_wounds {
    double damage; ///< Wide enough that the order of the blows does not round it differently.
    actl_blow last;
    bool any;
} actli_wounds;

typedef struct actli_combat {
    actli_fight *fights; ///< By slot.
    actli_guard *guards; ///< By slot.
    actli_region *projectiles;
    float dt;
    bool modified[ACTLI_MAX_ARCHETYPES]; ///< By kind: modifiers change its settings in play.
    uint16_t kinds_known;                ///< How many of those are filled in.
    actli_volley *volleys;               ///< By job. They are empty between ticks.

    // Scratch memory for one round. Actors come first among the fighters, and then projectiles.
    actl_fighter *fighters;
    uint32_t *slots;      ///< Of each fighter that is an actor.
    bool *touchable;      ///< Likewise: contact could hurt it when the round began.
    actli_wounds *wounds; ///< Likewise.
    actl_hitbox *projectile_boxes;
    actli_impact *impacts; ///< Of each projectile.
    void *scratch;
    size_t scratch_size;
} actli_combat;

static inline actli_combat *actli_combat_of(const actl_stage *stage) {
    return actli_stage_system(stage, &actli_combat_system);
}

static inline actl_projectile *actli_projectiles(const actli_combat *combat) {
    return combat->projectiles->data;
}

static inline size_t actli_projectile_count(const actli_combat *combat) {
    return combat->projectiles->used / sizeof(actl_projectile);
}

static inline bool actli_is_amount(float value) {
    return value >= 0 && value <= ACTLI_MAX_AMOUNT;
}

/// Finds the actor of a public call, whose other arguments must be `valid`.
static inline actl_result actli_combat_slot(const actl_stage *stage, actl_actor actor, bool valid,
                                            uint32_t *slot) {
    if (!stage || !valid) {
        return ACTL_ERROR_ARGUMENT;
    }
    int32_t found = actli_stage_slot(stage, actor);
    *slot = (uint32_t)found;
    return found < 0 ? ACTL_ERROR_NOT_FOUND : ACTL_OK;
}

/// A parameter of an actor's moveset, with its modifiers applied.
float actli_combat_param(const actl_stage *stage, uint32_t slot, const char *name, float fallback);

/// For how many ticks an actor is invulnerable after a respawn.
uint16_t actli_respawn_grace(const actl_stage *stage, uint32_t slot);

bool actli_combat_settings_vary(const actl_moveset *moveset);

static inline actl_combatant actli_plain_combatant(const actli_fight *fight) {
    return (actl_combatant){
        .team = fight->team,
        .contact_damage = fight->contact_damage,
        .stomp_damage = fight->stomp_damage,
        .stomp_speed = fight->stomp_speed,
        .invulnerable_ticks = fight->invulnerable_ticks,
        .hit_stop_ticks = fight->hit_stop_ticks,
        .stompable = fight->stompable != 0,
    };
}

/// How an actor fights now, with its modifiers applied.
actl_combatant actli_modified_combatant(const actl_stage *stage, uint32_t slot);

/// Sets the ticks of invulnerability that an actor has left, and lets its moveset know.
void actli_set_invulnerable(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                            int32_t ticks);

/// One tick's combat: the part's `resolve`.
void actli_combat_round(void *self, actl_stage *stage);

/// Applies one hit to an actor's controller, and starts its invulnerability.
void actli_combat_wound(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                        const actl_blow *blow);

/// The part's `heard`: fires an action's shot, or keeps it until its owner has moved.
void actli_projectiles_hear(void *self, actl_stage *stage, const actl_event *event, uint32_t job);

/// Fires the shots that were kept.
void actli_projectiles_fire_shots(actli_combat *combat, actl_stage *stage);

/// Moves all projectiles, and writes a fighter for each.
void actli_projectiles_fly(actli_combat *combat, actl_stage *stage, actl_fighter *fighters);

/// The share of this tick's path that it flies before it overlaps a fighter; infinity for a miss.
float actli_projectile_meets(const actl_projectile *projectile, const actl_fighter *target);

/// Removes those that have hit or expired.
void actli_projectiles_sweep(actli_combat *combat, actl_stage *stage);

/// Whether its numbers are in range and its kind is a string.
bool actli_projectile_is_valid(const actl_projectile *projectile);

/// Fills in how an actor fights by today's files, and leaves its timers alone.
void actli_combat_settings(actli_fight *fight, const actl_stage *stage, uint32_t slot,
                           const actl_level_object *object);

actl_result actli_combat_archive(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error);

#endif
