// Combat on a stage: teams, hits, health and projectiles. docs/combat.md gives the rules.
//
// Health is the moveset's resource or number `health`. An actor without one is knocked about, and
// never dies of it.
//
// The stage owns all of combat's state, which is in its snapshots and saves. These calls keep no
// pointer that they are given, and belong to the thread that has the stage.
#ifndef ACTIONCTL_STAGE_COMBAT_H
#define ACTIONCTL_STAGE_COMBAT_H

#include <actionctl/combat.h>
#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ACTL_TEAM_PLAYERS = 1, ///< By default, that of players and of the crowd.
    ACTL_TEAM_ENEMIES = 2, ///< By default, that of every other actor.
    ACTL_MAX_PROJECTILES = 1024,
    ACTL_MAX_SHOTS = 32,                ///< That one actor's actions can fire on one tick.
    ACTL_MAX_PROJECTILE_KIND_SIZE = 24, ///< In bytes, with its NUL.
};

/// How an actor fights. Each field starts as its level object's property of that name, or else its
/// moveset's parameter, or else the default given here.
typedef struct actl_combatant {
    uint32_t team;              ///< Members of a team do not hurt each other. Zero is no team.
    float contact_damage;       ///< To an opponent that touches it. By default 0.
    float stomp_damage;         ///< Zero: it cannot stomp. By default 1 for a player, else 0.
    float stomp_speed;          ///< Of the bounce off a stomp. By default 10.
    int32_t invulnerable_ticks; ///< After a hit. By default 60 for a player, else 0.
    int32_t hit_stop_ticks;     ///< The least that a hit freezes it for. By default 0.
    bool stompable;             ///< By default, unless it is a player or solid.
    uint32_t reserved[5];
} actl_combatant;

/// Reads how an actor fights, with its modifiers applied.
ACTL_API actl_result actl_stage_get_combatant(const actl_stage *stage, actl_actor actor,
                                              actl_combatant *combatant);

/// Changes how an actor fights. Every field counts, and zero is zero, so start from
/// actl_stage_get_combatant. Modifiers apply on top of a field that is changed. A negative
/// number is refused.
ACTL_API actl_result actl_stage_set_combatant(actl_stage *stage, actl_actor actor,
                                              const actl_combatant *combatant);

/// An actor's health and hitboxes after the last tick.
typedef struct actl_combat_info {
    float health, max_health; ///< Both 0 if it has no health.
    bool invulnerable;        ///< Because of a recent hit, or because an action makes it so.
    uint8_t hitbox_count;
    bool invulnerable_by_action;                  ///< An action makes it invulnerable.
    actl_bounds hitboxes[ACTL_MAX_LIVE_HITBOXES]; ///< Live on that tick, in the world.
    actl_bounds hurtbox; ///< Its body, unless a phase has given it another.
    uint32_t reserved[6];
} actl_combat_info;

/// Reads an actor's health, invulnerability and live hitboxes, for a HUD or a debug view.
ACTL_API actl_result actl_stage_combat_info(const actl_stage *stage, actl_actor actor,
                                            actl_combat_info *info);

/// Hits an actor. Invulnerability, guards and the systems' `filter_hit` do not stop the hit. Its
/// ACTL_EVENT_HIT comes when hits are next resolved. `side` is the way that it knocks, or 0 for
/// backward. The dead take no hits.
ACTL_API actl_result actl_stage_hit(actl_stage *stage, actl_actor actor, int32_t side,
                                    float damage);

typedef struct actl_projectile_desc {
    size_t size;
    const char *kind;   ///< For the game to draw it by. By default "shot".
    actl_actor owner;   ///< Gives it a team, and is named in its events. Zero: it hits anyone.
    actl_vec2 position; ///< Of its middle.
    actl_vec2 velocity;
    actl_vec2 extent;    ///< Its width and height. By default 0.3 each.
    actl_vec2 knockback; ///< The velocity that it gives. Zero leaves that to the target's moveset.
    float gravity;       ///< Downward, in m/s^2.
    float damage;        ///< By default 1. Negative means none.
    int32_t ticks;       ///< How long it may fly. By default 300.
    bool through_walls;
    int32_t pierce; ///< How many opponents it hits and flies on through.
    /// The action that fired it, for systems to tell shots apart. A long name is cut to fit.
    const char *action;
} actl_projectile_desc;

/// Adds a projectile, without allocating. It ends at the first opponent or solid that it meets,
/// with an ACTL_EVENT_EMIT named "impact" whose `vector` is the place; or, silently, of old age.
ACTL_API actl_result actl_stage_fire(actl_stage *stage, const actl_projectile_desc *desc);

/// The velocity that takes a projectile from one point to another in `ticks`, under `gravity`.
ACTL_API actl_vec2 actl_stage_lob(const actl_stage *stage, actl_vec2 from, actl_vec2 to,
                                  float gravity, int32_t ticks);

/// Removes the projectiles of `owner`, or all of them if it is 0.
ACTL_API void actl_stage_clear_projectiles(actl_stage *stage, actl_actor owner);

typedef struct actl_projectile {
    char kind[ACTL_MAX_PROJECTILE_KIND_SIZE];
    actl_actor owner; ///< It may be gone by now.
    uint32_t team;
    actl_vec2 position;
    actl_vec2 previous; ///< A tick earlier, to draw between ticks.
    actl_vec2 velocity, extent, knockback;
    float gravity, damage;
    int32_t age, ticks;
    int32_t pierce;        ///< How many more opponents it can fly through.
    actl_actor pierced[4]; ///< The last ones that it flew through, latest first.
    char action[ACTL_MAX_PROJECTILE_KIND_SIZE]; ///< The name of the action that fired it, or "".
    bool through_walls;
    uint8_t reserved[3];
} actl_projectile;

/// One of the projectiles in flight, oldest first; NULL past the end. It lasts until the stage
/// changes.
ACTL_API const actl_projectile *actl_stage_projectile_at(const actl_stage *stage, size_t index);

/// A blow that is about to land, as a system's `filter_hit` sees it. The hook returns false to stop
/// it: the target then feels nothing, no event comes, and a projectile ends.
typedef struct actl_stage_blow {
    // These describe the blow, and are only to be read.
    actl_blow_kind kind;
    actl_actor attacker; ///< Zero for none. A projectile's owner may be gone.
    actl_actor target;
    const char *action; ///< The attacker's action, for a swing or an action's shot; otherwise NULL.
    const actl_projectile *projectile; ///< NULL unless it comes from a projectile.
    const actl_level_object *hazard;   ///< NULL unless it comes from a hazard that is an object.
    actl_vec2 point;

    // The hook may change these.
    float damage;
    int32_t side;        ///< The way that it knocks: -1, 1, or 0 for backward.
    actl_vec2 knockback; ///< The velocity that it gives. Zero leaves that to the target's moveset.
    int32_t stop_ticks;
    bool blocked;   ///< The target's guard takes it, so it gives a `block` event and does no harm.
    bool lethal;    ///< It is a hazard with no `damage`, which kills. Clear this to make it a hit.
    bool reflected; ///< Set this to send a projectile back as the target's, without a hit.
    uint32_t reserved[4];
} actl_stage_blow;

/// Applies the hazard with this tag to an actor that touches it. A game that replaces the stock
/// rules calls it on each tick of the touch. It shows the blow to the systems' `filter_hit`, and
/// deals the hazard's `damage` unless the actor is invulnerable. It returns true if the hazard
/// kills, which the caller must then do.
ACTL_API bool actl_stage_touch_hazard(actl_stage *stage, actl_actor actor, uint64_t tag);

#ifdef __cplusplus
}
#endif

#endif
