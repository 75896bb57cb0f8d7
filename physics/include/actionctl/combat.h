// Who hits whom on one tick: hitboxes against hurtboxes, contact damage and stomps.
//
// It only finds hits, all from the same picture of the tick, so two characters can hit each other
// and their order changes nothing. The game applies them with actl_hit, actl_strike, actl_launch
// and actl_freeze; the stage does that for its actors. It needs no collision world.
//
// The caller owns all memory, and no pointer is kept. Calls that share no actl_combat_memory and no
// scratch memory may run on different threads.
#ifndef ACTIONCTL_COMBAT_H
#define ACTIONCTL_COMBAT_H

#include <actionctl/motion.h>
#include <actionctl/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How many hits one fighter remembers, so that a swing lands only once. A hit may be remembered by
/// its attacker or by its target.
enum { ACTL_COMBAT_MEMORY = 8 };

/// The swings that a fighter has taken and dealt. It is plain data, starts zeroed, and belongs in
/// snapshots and saves beside the controller.
typedef struct actl_combat_memory {
    uint32_t attackers[ACTL_COMBAT_MEMORY]; ///< Private. A save holds the arrays as they are.
    uint32_t marks[ACTL_COMBAT_MEMORY];     ///< Private.
    uint32_t spent[ACTL_MAX_HITBOXES];      ///< Private.
} actl_combat_memory;

/// A character, a projectile or a trap, after this tick's move.
typedef struct actl_fighter {
    /// Unique, and the same from tick to tick. Zero for what ends with its first hit, such as a
    /// projectile: nobody remembers that.
    uint32_t id;
    uint32_t team;               ///< Members of a team do not hurt each other. Zero is no team.
    actl_vec2 position;          ///< Its feet.
    actl_vec2 size;              ///< Of its hurtbox. Zero for none: it cannot be hit.
    actl_vec2 moved;             ///< On this tick. Stomps are told from bumps by this.
    const actl_hitbox *hitboxes; ///< As in its output.
    actl_combat_memory *memory;  ///< Needed if it has a hurtbox, and of use to any with an id.
    float contact_damage;        ///< To whoever touches its hurtbox, on every tick.
    float stomp_damage;          ///< Above zero, it stomps.
    uint8_t hitbox_count;
    bool invulnerable; ///< Nothing hits it, and a stomp on it does no damage.
    bool stompable;
    bool upside_down; ///< It stomps upward.
    /// From `position` to the middle of its hurtbox's bottom, for a hurtbox that is not its body.
    actl_vec2 hurtbox_offset;
    bool solid; ///< Others cannot enter its body, so being flush with it counts as touching.
    /// For crowds, in which neither fighter may have room to remember a hit. If this is set on the
    /// attacker, such a hit is reported on every tick with `unremembered` set, and the caller must
    /// drop the repeats. If not, the swing hits only on one tick.
    bool caller_remembers;
    uint32_t reserved[2];
} actl_fighter;

typedef enum actl_blow_kind {
    ACTL_BLOW_HITBOX = 1,
    ACTL_BLOW_CONTACT = 2,
    ACTL_BLOW_STOMP = 3,
    // The kinds from here on come only from a stage.
    ACTL_BLOW_PROJECTILE = 4,
    ACTL_BLOW_HAZARD = 5,
    ACTL_BLOW_COMMAND = 6, ///< An input file's `hit`.
} actl_blow_kind;

/// One hit.
typedef struct actl_blow {
    actl_blow_kind kind;
    uint32_t attacker, target; ///< Indexes into the fighters.
    int32_t side;              ///< The way that it knocks: -1 or 1, or 0 for dead centre.
    actl_vec2 point;           ///< The middle of the overlap.
    actl_vec2 knockback;       ///< The hitbox's; zero for other kinds.
    float damage;
    int32_t stop_ticks; ///< The hitbox's; zero for other kinds.
    uint16_t swing;     ///< The hitbox's; zero for other kinds.
    bool unremembered;  ///< See `caller_remembers`.
    uint32_t reserved[1];
} actl_blow;

/// Hears of one hit. It must not change the fighters or their memories.
typedef void actl_blow_fn(const actl_blow *blow, void *user);

/// Where the hitbox of a character with its feet there is.
ACTL_API actl_bounds actl_hitbox_bounds(const actl_hitbox *hitbox, actl_vec2 feet);

/// Bytes of scratch memory, aligned to 4, that resolving up to `count` fighters needs. Zero if
/// there are more than 16,777,216.
ACTL_API size_t actl_combat_scratch_size(size_t count);

/// Finds this tick's hits, reports each to `on_blow`, and updates the memories. Call it once a
/// tick. It allocates nothing, and its time grows with the fighters and their nearby opponents.
///
/// - A swing hits each target once, however long they overlap.
/// - A stomper whose feet come down on the upper part of stompable fighters stomps on them all,
///   and takes no contact damage from anyone that it then touches until they part.
/// - Boxes that only touch do not overlap.
ACTL_API actl_result actl_combat_resolve(const actl_fighter *fighters, size_t count, void *scratch,
                                         size_t scratch_size, actl_blow_fn *on_blow, void *user);

#ifdef __cplusplus
}
#endif

#endif
