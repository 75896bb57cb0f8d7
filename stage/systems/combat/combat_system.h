// The state of the stage's combat, shared by the files of this folder.
#ifndef ACTLI_COMBAT_SYSTEM_H
#define ACTLI_COMBAT_SYSTEM_H

#include <actionctl/objects.h>
#include <actionctl/stage_combat.h>

#include "runtime/system.h"
#include "systems/shared.h"

/// The largest damage or speed, which keeps their sums finite.
#define ACTLI_MAX_AMOUNT 1e9F

/// Beside 0 and 1, a value of `stompable`: by default, an actor is stompable while it is not solid.
enum { ACTLI_STOMPABLE_UNLESS_SOLID = 2 };

/// Events that are still to come, for blows that landed between ticks.
enum { ACTLI_HIT_PENDING = 1, ACTLI_BLOCK_PENDING = 2 };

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
    uint8_t pending;
    float pending_damage, pending_blocked;
    uint32_t bounced_swing; ///< 1 more than the live swing that has bounced off a hazard, or 0.
    uint16_t chosen;        ///< A bit for each setting that the game has set, in the order above.
    uint16_t invulnerable_by_action; ///< 1 if its last output said so.
    actl_combat_memory memory;
} actli_combat_state;

/// A hitbox or a phase's hurtbox of the last tick. These are state, so that actl_stage_combat_info
/// is right after a restore.
typedef struct actli_live_box {
    uint32_t slot;
    uint32_t is_hurtbox;
    actl_bounds bounds;
} actli_live_box;

/// What a projectile has met on this tick.
typedef struct actli_impact {
    bool solid;       ///< Its path ends at one.
    bool spent;       ///< It has hit an opponent, and flies no further.
    bool cleared;     ///< The game removed it while hits were being resolved.
    float opponent;   ///< The share of its path before the first; infinity if there is none.
    actl_vec2 normal; ///< Of the solid.
} actli_impact;

/// A shot that an action asked for while controllers decided.
typedef struct actli_shot {
    actl_actor owner;
    int32_t action; ///< Or -1.
    float damage;
    actl_vec2 velocity;
    uint32_t rank;
} actli_shot;

/// The shots of one job's actors.
typedef struct actli_shot_queue {
    actli_shot *shots;
    uint32_t count, capacity;
    actl_actor refused; ///< An actor that asked for too many, or 0.
} actli_shot_queue;

/// The blows that one fighter has taken on this tick.
typedef struct actli_damage_taken {
    double damage;       ///< Wide enough that the order of the blows does not round it differently.
    actl_vec2 knockback; ///< The last one's, as is `side`.
    int32_t side;
    bool any;
} actli_damage_taken;

/// The settings that modifiers can change.
typedef enum actli_setting {
    ACTLI_TEAM,
    ACTLI_CONTACT_DAMAGE,
    ACTLI_STOMP_DAMAGE,
    ACTLI_STOMP_SPEED,
    ACTLI_STOMPABLE,
    ACTLI_HIT_STOP_TICKS,
    ACTLI_INVULNERABLE_TICKS,
    ACTLI_SETTING_COUNT,
} actli_setting;

/// For each setting, the id of an archetype's parameter if modifiers change that, and otherwise -1.
typedef struct actli_modified_params {
    int32_t ids[ACTLI_SETTING_COUNT];
    bool any;
} actli_modified_params;

typedef struct actli_combat {
    actli_combat_state *states; ///< By slot.
    actli_region *projectiles, *live_boxes, *crowded_swings;
    bool resolving; ///< Projectiles must keep their places in the list.
    float dt;
    actli_modified_params modified[ACTLI_MAX_ARCHETYPES]; ///< By archetype.
    uint16_t modified_count;                              ///< How many of those are filled in.
    actli_shot_queue *shot_queues;                        ///< By job. They are empty between ticks.
    uint8_t *shots_asked;                                 ///< By slot, likewise.

    // Scratch memory for one tick. Actors come first among the fighters, and then projectiles.
    actl_fighter *fighters;
    uint32_t *slots;           ///< Of each fighter that is an actor.
    bool *touchable;           ///< By fighter: contact could hurt it when the tick began.
    actli_damage_taken *taken; ///< By fighter.
    actl_frame_data *frames;   ///< By fighter, where its output has frame data.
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

static inline int32_t actli_side_of(float x) {
    return (x > 0) - (x < 0);
}

static inline actl_vec2 actli_middle_of(const actl_body *body) {
    return (actl_vec2){body->position.x, body->position.y + body->size.y / 2};
}

static inline void actli_add_live_box(actli_combat *combat, actli_live_box box) {
    ACTLI_ASSERT(combat->live_boxes->used < combat->live_boxes->capacity);
    memcpy((char *)combat->live_boxes->data + combat->live_boxes->used, &box, sizeof box);
    combat->live_boxes->used += sizeof box;
}

// settings.c

/// Fills in how an actor fights by today's files, and leaves its timers alone.
void actli_read_combat_settings(actli_combat_state *state, const actl_stage *stage, uint32_t slot,
                                const actl_level_object *object);

/// Reads them again for a new moveset. The team stays, and so do the settings marked in `chosen`.
void actli_reread_combat_settings(actli_combat_state *state, const actl_stage *stage,
                                  uint32_t slot);

/// How an actor fights now, with its modifiers applied.
actl_combatant actli_modified_combatant(const actl_stage *stage, uint32_t slot);

/// Notes which archetypes have modifiers on their settings, for any that are new.
void actli_find_modified_archetypes(actli_combat *combat, const actl_stage *stage);

/// A parameter of an actor's moveset, with its modifiers applied.
float actli_combat_param(const actl_stage *stage, uint32_t slot, const char *name, float fallback);

/// For how many ticks an actor is invulnerable after a respawn.
uint16_t actli_respawn_grace(const actl_stage *stage, uint32_t slot);

// blows.c

/// Sets the ticks of invulnerability that an actor has left, and lets its moveset know.
void actli_set_invulnerable(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                            int32_t ticks);

/// Starts the invulnerability that follows a hit. It never cuts short that of a respawn.
void actli_start_invulnerability(actli_combat *combat, const actl_stage *stage, uint32_t slot);

/// Whether an actor's guard takes a blow that travels toward the side `heading`. With 0 the blow
/// comes from above or below, and only a guard of all sides takes it.
bool actli_is_guarding(const actl_stage *stage, uint32_t slot, int32_t heading);

/// Lets the systems change a blow on the actor in `slot`. False if one has stopped or reflected it.
bool actli_filter_blow(actl_stage *stage, uint32_t slot, actl_stage_blow *blow);

/// Applies a hit or a block to the target's controller and timers.
void actli_apply_blow(actli_combat *combat, const actl_stage *stage, uint32_t slot,
                      const actl_stage_blow *blow);
void actli_announce_blow(actl_stage *stage, const actl_stage_blow *blow);
void actli_announce_pending_blows(actl_stage *stage, uint32_t slot, actli_combat_state *state);

/// The system's `command`, for an input file's `hit`.
actl_result actli_take_hit_command(void *self, actl_stage *stage, uint32_t slot,
                                   const actl_command *command);

// crowded_swings.c

actli_region *actli_create_crowded_swings(actl_stage *stage);
void actli_age_crowded_swings(actli_combat *combat, const actl_stage *stage);

/// For a slot whose actor is removed or respawns.
void actli_forget_crowded_target(actli_combat *combat, const actl_stage *stage, uint32_t slot);

/// Whether the swing of a blow has yet to hit its target. It then counts as having done so.
bool actli_is_first_hit(actli_combat *combat, actl_stage *stage, actl_actor attacker,
                        const actl_blow *blow, uint32_t target_slot);
void actli_archive_crowded_swings(actli_archive *archive, actli_combat *combat,
                                  const actl_stage *stage);

// level_hits.c

/// Breaks everything breakable that a box overlaps.
void actli_break_in_box(actl_stage *stage, actl_actor attacker, actl_bounds box);

/// Gives an actor `struck`, once a swing, when a hitbox of its that bounces overlaps a hazard.
void actli_bounce_off_hazards(actli_combat *combat, actl_stage *stage, uint32_t slot,
                              const actl_fighter *fighter);

// shots.c

/// The system's `heard`: fires an action's shot, or keeps it until its owner has moved.
void actli_queue_shot(void *self, actl_stage *stage, const actl_event *event, uint32_t job);
void actli_fire_queued_shots(actli_combat *combat, actl_stage *stage);

// projectiles.c

/// Moves all projectiles, and writes `projectile_boxes`.
void actli_move_projectiles(actli_combat *combat, actl_stage *stage);

/// The share of this tick's path that a projectile flies before it hits a fighter; infinity if it
/// misses or spares it.
float actli_time_of_impact(const actl_projectile *projectile, const actl_fighter *target);

/// Gives the impacts of the first `count` projectiles, and removes those that have ended.
void actli_end_projectiles(actli_combat *combat, actl_stage *stage, size_t count);

/// Whether its numbers are in range and its texts are strings.
bool actli_projectile_is_valid(const actl_projectile *projectile);

// fighters.c

/// Runs each living actor's timers, and writes `fighters`: first the actors that may deal or take a
/// blow on this tick, and then the projectiles, which have moved. Returns how many are actors.
uint32_t actli_gather_fighters(actli_combat *combat, actl_stage *stage);

// resolve.c

/// One tick's combat: the system's `resolve`.
void actli_resolve_combat(void *self, actl_stage *stage);

// save.c

actl_result actli_combat_archive(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error);

#endif
