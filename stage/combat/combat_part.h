// The state of the stage's combat, shared by the files of this folder.
#ifndef ACTLI_COMBAT_PART_H
#define ACTLI_COMBAT_PART_H

#include <actionctl/combat.h>
#include <actionctl/stage_combat.h>

#include "runtime/part.h"

/// An actor's share of the stage's state. It has no padding.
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

typedef struct actli_combat {
    actli_fight *fights; ///< By slot.
    actli_guard *guards; ///< By slot.
    actli_region *projectiles;
    float dt;

    // Scratch memory for one round. Actors come first among the fighters, and then projectiles.
    actl_fighter *fighters;
    uint32_t *slots; ///< Of each fighter that is an actor.
    bool *touchable; ///< Likewise: contact could hurt it when the round began.
    actl_hitbox *projectile_boxes;
    actli_impact *impacts; ///< Of each projectile.
    void *scratch;
    size_t scratch_size;
} actli_combat;

static inline actli_combat *actli_combat_of(const actl_stage *stage) {
    return actli_stage_part(stage, &actli_combat_part);
}

static inline actl_projectile *actli_projectiles(const actli_combat *combat) {
    return combat->projectiles->data;
}

static inline size_t actli_projectile_count(const actli_combat *combat) {
    return combat->projectiles->used / sizeof(actl_projectile);
}

/// One tick's combat: the part's `resolve`.
void actli_combat_round(void *self, actl_stage *stage);

/// Applies one hit to an actor's controller, and starts its invulnerability.
void actli_combat_wound(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                        const actl_blow *blow);

/// Fires the shots that actions announced on this tick.
void actli_projectiles_fire_shots(actl_stage *stage);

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
void actli_combat_save(const void *self, const actl_stage *stage, actli_writer *writer);
actl_result actli_combat_load(void *self, actl_stage *stage, actli_reader *reader,
                              actl_error *error);

#endif
