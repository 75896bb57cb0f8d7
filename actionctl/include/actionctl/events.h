// What happened on a tick. Sound, particles and animation consume events, and so a tick that is
// replayed or rolled back has no side effects.
#ifndef ACTIONCTL_EVENTS_H
#define ACTIONCTL_EVENTS_H

#include <actionctl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Later versions may add types: ignore those that you do not know.
typedef enum actl_event_type {
    ACTL_EVENT_ENTER = 1,  ///< `name`: the action. `detail`: the signal that it accepted, if any.
    ACTL_EVENT_EXIT = 2,   ///< `name`: the action; `reason`. `detail`: its successor, if any.
    ACTL_EVENT_REJECT = 3, ///< `name`: the signal; `reason`. `detail`: see actl_reason.
    ACTL_EVENT_EMIT = 4,   ///< `name`, `value` and `vector`, from an action or a scenario.
    ACTL_EVENT_LAND = 5,   ///< `value`: the speed of the fall.
    ACTL_EVENT_STUCK = 6,
    ACTL_EVENT_CRUSH = 7,
    ACTL_EVENT_DEATH = 8, ///< `name`: the cause.
    ACTL_EVENT_RESPAWN = 9,
    ACTL_EVENT_PICKUP = 10,        ///< `name`: the pickup.
    ACTL_EVENT_GOAL = 11,          ///< `name`: the goal.
    ACTL_EVENT_CHECKPOINT = 12,    ///< `name`: the checkpoint.
    ACTL_EVENT_TRIGGER_ENTER = 13, ///< `name`: the trigger.
    ACTL_EVENT_TRIGGER_EXIT = 14,  ///< `name`: the trigger.
    ACTL_EVENT_HIT = 15,          ///< `actor` was hit by `other`. `value`: damage. `vector`: where.
    ACTL_EVENT_STOMP = 16,        ///< `actor` landed on `other`. `vector`: where.
    ACTL_EVENT_SAY = 17,          ///< `name`: the speaker. `detail`: the text.
    ACTL_EVENT_GIVE = 18,         ///< `name`: who gets it. `detail`: the item.
    ACTL_EVENT_SCENARIO_END = 19, ///< `name`: the scenario; `reason`.
    /// A limit was reached, or a name is unknown. `name`: where, or that name. `detail`: what.
    ACTL_EVENT_WARNING = 20,
    /// A phase begins. `name`: the action. `detail`: the phase, if it has a name. `value`: its
    /// index.
    ACTL_EVENT_PHASE = 21,
    ACTL_EVENT_BLOCK = 22, ///< `actor` blocked a hit of `other`. `value`: damage. `vector`: where.
    ACTL_EVENT_BREAK = 23, ///< `actor` broke an object. `name`: the object. `vector`: where.
    ACTL_EVENT_ROOM = 24,  ///< `actor` crossed into another room. `name`: that room.
} actl_event_type;

/// Why an action or a scenario ended, or a request was rejected.
typedef enum actl_reason {
    ACTL_REASON_NONE = 0,
    ACTL_REASON_FINISHED = 1,    ///< Its ticks were used up, or it said so.
    ACTL_REASON_INTERRUPTED = 2, ///< Something of a higher priority took over.
    ACTL_REASON_CONDITION = 3,   ///< A condition failed. In a rejection, `detail` is the clause.
    ACTL_REASON_RESTARTED = 4,
    ACTL_REASON_COST = 5,      ///< In a rejection, `detail` is the resource.
    ACTL_REASON_COOLDOWN = 6,  ///< `detail` is the action.
    ACTL_REASON_OUTRANKED = 7, ///< `detail` is the action that won.
    ACTL_REASON_REPLACED = 8,  ///< A newer request for the same signal came.
    ACTL_REASON_DISABLED = 9,
    ACTL_REASON_LOCKED = 10, ///< Input was locked, or its device or focus was lost.
    ACTL_REASON_RESPAWN = 11,
    ACTL_REASON_DESTROYED = 12,
    ACTL_REASON_RELOADED = 13, ///< The new definition does not have it.
    ACTL_REASON_FAILED = 14,
    ACTL_REASON_SKIPPED = 15,
    ACTL_REASON_CANCELLED = 16,
    ACTL_REASON_PLACED = 17, ///< The character was teleported.
} actl_reason;

/// Strings are NULL where a type has none. They last until what made them steps again or is
/// destroyed.
typedef struct actl_event {
    actl_event_type type;
    actl_reason reason;
    uint32_t tick;
    uint32_t actor; ///< Zero for none.
    const char *name;
    const char *detail;
    uint32_t other; ///< A second actor, for the types that name one. See also actl_stage_events.
    float value;
    actl_vec2 vector;
    uint32_t scene;  ///< The running scenario that it comes from, or zero.
    uint32_t action; ///< For an action's ACTL_EVENT_EMIT, that action's id plus 1. Otherwise zero.
    uint32_t reserved[2];
} actl_event;

/// Hears an event as it happens, on the thread that made it. It must not push to the same buffer.
typedef void actl_listener_fn(const actl_event *event, void *user);

/// A buffer of the caller's. Steps append to it; the caller sets `count` back to zero.
typedef struct actl_events {
    actl_event *items;
    uint32_t capacity;
    uint32_t count;
    uint32_t dropped; ///< How many did not fit.
    /// If given, it hears every event, also one that does not fit. Use it for whatever the game
    /// must not miss.
    actl_listener_fn *listener;
    void *user; ///< For the listener.
} actl_events;

/// Appends an event, or counts it as dropped, and then tells the listener. `events` may be NULL.
ACTL_API void actl_events_push(actl_events *events, const actl_event *event);

/// The word that traces use for a type: "enter", "trigger_exit". Never NULL.
ACTL_API const char *actl_event_type_name(actl_event_type type);

/// The word that traces use for a reason: "finished", "outranked". Never NULL.
ACTL_API const char *actl_reason_name(actl_reason reason);

#ifdef __cplusplus
}
#endif

#endif
