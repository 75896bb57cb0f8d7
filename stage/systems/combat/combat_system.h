// The state of the stage's combat, shared by the files of this folder.
#ifndef ACTLI_COMBAT_SYSTEM_H
#define ACTLI_COMBAT_SYSTEM_H

#include <actionctl/combat.h>
#include <actionctl/stage_combat.h>

#include "runtime/system.h"

/// The largest damage or speed, which keeps their sums finite.
#define ACTLI_MAX_AMOUNT 1e9F

/// One actor's combat state: its settings before modifiers, and its timers. It has no padding.
typedef struct actli_combat_state {
    uint32_t team;
    float contact_damage, stomp_damage, stomp_speed;
    uint16_t invulnerable_ticks, hit_stop_ticks;
    // These three count down in ticks, and stand still during hit-stop.
    uint16_t invulnerable_left;
    uint16_t contact_grace; ///< Until a touch can hurt it again.
    uint16_t harmless_left; ///< Until its own touch hurts again.
    uint8_t stompable;
    uint8_t hit_pending; ///< actl_stage_hit was called, and the event is still to come.
    float pending_damage;
    actl_combat_memory memory;
} actli_combat_state;

/// What an actor's actions put out on the last tick. It is state, so that actl_stage_combat_info
/// is right after a restore.
typedef struct actli_combat_output {
    actl_bounds hitboxes[ACTL_MAX_HITBOXES];
    uint16_t hitbox_count;
    uint16_t invulnerable;
} actli_combat_output;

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

/// The shots of one job's actors. It has room for as many as can be in flight.
typedef struct actli_shot_queue {
    actli_shot shots[ACTL_MAX_PROJECTILES];
    uint32_t count;
    actl_actor refused; ///< The owner of a shot for which there was no room, or 0.
} actli_shot_queue;

/// The blows that one fighter has taken on this tick.
typedef struct actli_damage_taken {
    double damage; ///< Wide enough that the order of the blows does not round it differently.
    actl_blow last;
    bool any;
} actli_damage_taken;

typedef struct actli_combat {
    actli_combat_state *states;   ///< By slot.
    actli_combat_output *outputs; ///< By slot.
    actli_region *projectiles;
    float dt;
    bool modified[ACTLI_MAX_ARCHETYPES]; ///< Whether modifiers change an archetype's settings.
    uint16_t modified_count;             ///< How many of those are filled in.
    actli_shot_queue *shot_queues;       ///< By job. They are empty between ticks.

    // Scratch memory for one tick. Actors come first among the fighters, and then projectiles.
    actl_fighter *fighters;
    uint32_t *slots;           ///< Of each fighter that is an actor.
    bool *touchable;           ///< By fighter: contact could hurt it when the tick began.
    actli_damage_taken *taken; ///< By fighter.
    actl_hitbox *projectile_boxes;
    actli_impact *impacts; ///< Of each projectile.
    void *scratch;
    size_t scratch_size;
} actli_combat;

extern const actli_system actli_combat_system;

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

/// Notes which archetypes have modifiers on their settings, for any that are new.
void actli_find_modified_archetypes(actli_combat *combat, const actl_stage *stage);

/// How an actor fights now, with its modifiers applied.
actl_combatant actli_modified_combatant(const actl_stage *stage, uint32_t slot);

/// Sets the ticks of invulnerability that an actor has left, and lets its moveset know.
void actli_set_invulnerable(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                            int32_t ticks);

/// One tick's combat: the system's `resolve`.
void actli_resolve_combat(void *self, actl_stage *stage);

/// Applies one hit to an actor's controller, and starts its invulnerability.
void actli_apply_hit(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                     const actl_blow *blow);

/// The system's `heard`: fires an action's shot, or keeps it until its owner has moved.
void actli_queue_shot(void *self, actl_stage *stage, const actl_event *event, uint32_t job);

/// Fires the shots that were kept.
void actli_fire_queued_shots(actli_combat *combat, actl_stage *stage);

/// Moves all projectiles, and writes a fighter for each.
void actli_move_projectiles(actli_combat *combat, actl_stage *stage, actl_fighter *fighters);

/// The share of this tick's path that it flies before it overlaps a fighter; infinity for a miss.
float actli_time_of_impact(const actl_projectile *projectile, const actl_fighter *target);

/// Removes those that have hit or expired.
void actli_remove_spent_projectiles(actli_combat *combat, actl_stage *stage);

/// Whether its numbers are in range and its kind is a string.
bool actli_projectile_is_valid(const actl_projectile *projectile);

/// Fills in how an actor fights by today's files, and leaves its timers alone.
void actli_read_combat_settings(actli_combat_state *state, const actl_stage *stage, uint32_t slot,
                                const actl_level_object *object);

actl_result actli_combat_archive(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error);

#endif
