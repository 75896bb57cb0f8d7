// What a controller's bytes hold. The fixed part is followed by the parts that actli_layout places.
#ifndef ACTLI_MEMORY_H
#define ACTLI_MEMORY_H

#include "controller/hints.h"
#include "moveset/compiled.h"

#include <actionctl/controller.h>

/// What runs on a layer.
typedef struct actli_run_state {
    int32_t frame, phase_frame;
    int16_t action; ///< ACTLI_NONE while the layer is empty.
    uint16_t swing; ///< Counts the actions that have entered, so that each attack hits once.
    uint8_t phase;
    uint8_t ending; ///< The actl_reason of an exit that has been decided, or 0.
    uint8_t churn;  ///< How many actions in a row have finished as they entered.
    bool ended;     ///< The tick has come on which `ending` takes effect, so its tags are gone.
} actli_run_state;

/// The requests for one signal: those made since the last step, and the one being tried.
typedef struct actli_request {
    float queued_payload, payload;
    uint16_t tries; ///< Ticks on which it is tried, this one included; 0 if there is none.
    uint8_t queued, cancelled;
} actli_request;

/// What the upper layers added to the last output's velocity, for that tick only.
typedef struct actli_layer_velocity {
    actl_vec2 added;
    actl_vec2 sent; ///< The output's whole velocity, unless nothing was added.
} actli_layer_velocity;

/// For how many ticks a button has been down.
typedef struct actli_timer {
    float count; ///< Since its last press, and 0 while it is up.
    float shown; ///< What `held_ticks` gives, which differs on the tick of a release.
} actli_timer;

/// `tries` of a request that is to be rejected as cancelled.
enum { ACTLI_TRIES_CANCELLED = UINT16_MAX };

/// A history is what `within` remembers of a condition. Its age is the number of ticks since the
/// condition held, which is 0 if it held on the last step, or else one of these.
enum {
    ACTLI_AGE_OLDEST = UINT16_MAX - 2,
    ACTLI_AGE_FORGOTTEN = UINT16_MAX - 1,
    ACTLI_AGE_NEVER = UINT16_MAX,
};

/// Bits of a controller's `flags`. Saves hold them, so their values are fixed.
enum {
    // What waits for the next step.
    ACTLI_GOT_HIT = 1U << 0U,
    ACTLI_GOT_STRIKE = 1U << 1U,
    ACTLI_GOT_IMPULSE = 1U << 2U,
    ACTLI_GOT_LAUNCH = 1U << 3U,
    ACTLI_GOT_REQUEST = 1U << 4U,
    ACTLI_GOT_TURN = 1U << 11U,
    ACTLI_FROM_OUTSIDE =
        ACTLI_GOT_HIT | ACTLI_GOT_STRIKE | ACTLI_GOT_IMPULSE | ACTLI_GOT_LAUNCH | ACTLI_GOT_TURN,

    ACTLI_REQUEST_PENDING = 1U << 5U,  ///< Some request is being tried.
    ACTLI_RETIRED_FLAG = 1U << 6U,     ///< Saves of version 1 may have it. It means nothing.
    ACTLI_FIXED_TARGET = 1U << 7U,     ///< The last intent had a target.
    ACTLI_WAS_JUMPING = 1U << 8U,      ///< The last output's `jumping`.
    ACTLI_WAS_INVULNERABLE = 1U << 9U, ///< The last output's `invulnerable`.
    ACTLI_ANY_WAITING = 1U << 10U,     ///< Some action may be marked as waiting.
    ACTLI_BY_STICK = 1U << 12U,        ///< The last intent used the stick.
    ACTLI_SAVED_FLAGS = (1U << 13U) - 1,

    // Only during a step.
    ACTLI_DESTROYING = 1U << 13U, ///< A callback has destroyed the controller.
    ACTLI_STOPPING = 1U << 14U,   ///< A callback has stopped it.
    ACTLI_BUSY = 1U << 15U,
    ACTLI_HAS_DEFERRED = ACTLI_DESTROYING | ACTLI_STOPPING,
};

struct actl_controller {
    uint32_t layout; ///< The hash of the layout that it was made for.
    /// The moveset's `settled_key` if the next tick may take the fast path, or else 0. This is a
    /// cache: it is neither saved nor hashed, and clearing it changes no result.
    uint32_t settled;
    actl_state state;
    uint32_t tick;
    actl_vec2 size; ///< The last output's.
    actl_vec2 impulse, knockback;
    uint16_t flags;
    uint16_t freeze, hurt_ticks;
    uint16_t held, pressed, released, let_go; ///< As of the last step, frozen or not.
    int8_t facing, cling;
    int8_t hit_side;
    uint8_t stop_reason; ///< While ACTLI_STOPPING.
    int8_t turn;         ///< The side that actl_face asked for, or 0.
    bool locked;         ///< The last intent had `locked` set.
    bool got_block;      ///< A guard has stopped a hit since the last step.
    bool blocked;        ///< The fact `blocked`, as of the last step.
    uint16_t padding[3];
    actli_run_state runs[];
};

_Static_assert(sizeof(actl_controller) % 8 == 0, "the words of facts that follow need alignment");

/// Defines actli_NAME(moveset, controller), which points to that part of a controller: actli_facts,
/// actli_numbers and the others below.
#define ACTLI_PART(name, type)                                                                     \
    static inline type *actli_##name(const actl_moveset *moveset,                                  \
                                     const actl_controller *controller) {                          \
        return (void *)((const char *)controller + moveset->layout.name);                          \
    }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
ACTLI_PART(facts, uint64_t)       ///< All facts, as of the last step.
ACTLI_PART(plain_facts, uint64_t) ///< Those that the game and actions set, for the next step.
ACTLI_PART(requests, actli_request)
ACTLI_PART(overlay, actli_layer_velocity) ///< Only a moveset with upper layers has one.
ACTLI_PART(numbers, float)
ACTLI_PART(timers, actli_timer)
ACTLI_PART(ages, uint16_t)
ACTLI_PART(cooldowns, uint16_t)
ACTLI_PART(disabled, uint8_t) ///< A bit for each action.
ACTLI_PART(waiting, uint8_t)  ///< A bit for each action that is ACTLI_WAITING (tick.h).
ACTLI_PART(warned, uint8_t)   ///< A bit for each statement that has warned of its result.
// NOLINTEND(bugprone-macro-parentheses)

static inline actl_local *actli_layer_locals(const actl_moveset *moveset,
                                             const actl_controller *controller, int32_t layer) {
    return (void *)((const char *)controller + moveset->layers[layer].locals_offset);
}

static inline bool actli_action_bit(const uint8_t *marks, int32_t action) {
    return ((uint32_t)marks[(uint32_t)action / 8U] >> ((uint32_t)action % 8U) & 1U) != 0;
}

static inline void actli_set_action_bit(uint8_t *marks, int32_t action, bool value) {
    const uint32_t bit = 1U << ((uint32_t)action % 8U);
    uint8_t *byte = &marks[(uint32_t)action / 8U];
    *byte = (uint8_t)(value ? *byte | bit : *byte & ~bit);
}

/// Sets or clears bits of the controller's `flags`.
static inline void actli_flag(actl_controller *controller, uint32_t flags, bool value) {
    controller->flags = (uint16_t)((controller->flags & ~flags) | (value ? flags : 0));
}

/// Makes the next tick arbitrate in full.
static inline void actli_unsettle(actl_controller *controller) {
    controller->settled = 0;
}

/// Sets a plain fact, from the next tick on.
static inline void actli_put_plain_fact(const actl_moveset *moveset, actl_controller *controller,
                                        int32_t fact, bool value) {
    uint64_t *plain = actli_plain_facts(moveset, controller);
    if (actli_bit(plain, moveset->facts.items[fact].bit) != value) {
        actli_put_bit(plain, moveset->facts.items[fact].bit, value);
        actli_unsettle(controller);
    }
}

/// Makes `within` fail for a fact until it holds again.
static inline void actli_forget_history(const actl_moveset *moveset, actl_controller *controller,
                                        int32_t fact) {
    const int32_t history = moveset->facts.items[fact].history;
    if (history != ACTLI_NONE) {
        actli_ages(moveset, controller)[history] = ACTLI_AGE_FORGOTTEN;
        actli_unsettle(controller);
    }
}

/// Whether the controller was made for a moveset of this layout.
static inline bool actli_layout_matches(const actl_moveset *moveset,
                                        const actl_controller *controller) {
    return ACTLI_USUALLY(moveset) && ACTLI_USUALLY(controller) &&
           ACTLI_USUALLY(controller->layout == moveset->layout.hash);
}

#endif
