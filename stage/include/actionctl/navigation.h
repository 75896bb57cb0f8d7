// Navigation: name a place, and an actor gets there with the moves that it really has.
//
// Routes come from a graph that is built by trying moves on a copy of the actor, and only where a
// route needs it. All of a stage's actors share one budget of such trials a tick, so an actor may
// stand for some ticks while its route is planned. Snapshots and saves hold all progress exactly.
// While an actor navigates, its intent is navigation's, and the game's is ignored. While a scene
// walks the actor or locks its input, the game's goal waits.
//
// The memory for a moveset's routes is allocated once: by actl_stage_prepare_routes, by a goto or
// follow that is called between ticks, or when an actor gets a brain that navigates. If none of
// those has happened, the first tick that needs a route allocates it: one with a goto or follow
// from a callback, or with a scene's walk that is not straight. The stage owns that memory, and
// belongs to one thread at a time.
//
// Saves and rollback rely on trials that repeat exactly. So a C predicate or `predict` hook that
// affects movement must answer a trial from its arguments alone.
//
// These limits hold:
// - The graph covers 65 km across and 4 km up or down from the spawn, and knows a moveset's first
//   52 plain facts. After a crate has moved or a number has changed, an actor with no path searches
//   nearby. A route tries up to 8 changes to the level, and a lift that is stopped on its way is
//   one. To and from a lift that starts at rest, moves that need a search, such as wall jumps, are
//   found only at its starting place.
// - One plan may use 4,096 stretches of floor, 9 million simulated ticks and 16 failed searches, or
//   more of those on a long trip. The actor then goes as near as it has come, and plans again.
// - One plan for flight covers 2,000 square metres, and is made within one tick.
// - Routes avoid the first 256 opponents that hurt on touch, and 8 of them within 14 m.
#ifndef ACTIONCTL_NAVIGATION_H
#define ACTIONCTL_NAVIGATION_H

#include <actionctl/replay.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum actl_route_status {
    ACTL_ROUTE_NONE = 0, ///< It has no goal.
    ACTL_ROUTE_MOVING = 1,
    ACTL_ROUTE_ARRIVED = 2,
    ACTL_ROUTE_NO_WAY = 3, ///< No route was found. That does not prove that there is none.
    ACTL_ROUTE_STUCK = 4,  ///< There was a route, but it kept failing.
} actl_route_status;

/// The name of a route's status: "none", "moving", "arrived", "no_way" or "stuck".
ACTL_API const char *actl_route_status_name(actl_route_status status);

/// Sends an actor to a place. If the place is in the air or in a wall, the actor goes to the
/// nearest place to stand, preferring the ground below it. The game's intent counts again once the
/// actor has arrived or failed.
ACTL_API actl_result actl_stage_goto(actl_stage *stage, actl_actor actor, actl_vec2 place);

/// Keeps an actor within `distance` of another, until it is halted or the other is gone. Its status
/// goes on changing: it sets off again after it has arrived, and tries again a second after a
/// failure. That wait doubles, up to 8 seconds, while nothing changes.
ACTL_API actl_result actl_stage_follow(actl_stage *stage, actl_actor actor, actl_actor leader,
                                       float distance);

/// Drops an actor's goal, if it has one.
ACTL_API actl_result actl_stage_halt(actl_stage *stage, actl_actor actor);

/// How an actor's route stands. ACTL_ROUTE_NONE for an unknown actor.
ACTL_API actl_route_status actl_stage_route_status(const actl_stage *stage, actl_actor actor);

/// Whether an actor waits for its route to be planned. Its status is then ACTL_ROUTE_MOVING.
ACTL_API bool actl_stage_is_planning(const actl_stage *stage, actl_actor actor);

/// The actor that an actor follows, or 0.
ACTL_API actl_actor actl_stage_leader(const actl_stage *stage, actl_actor actor);

/// The way ahead of an actor, from its feet, as a line to draw. Writes at most `capacity` points,
/// and returns how many it wrote. It changes nothing that a snapshot holds.
ACTL_API size_t actl_stage_route(actl_stage *stage, actl_actor actor, actl_vec2 *points,
                                 size_t capacity);

typedef struct actl_route_stats {
    size_t places, moves; ///< The room's places to stand, and the plain moves between them.
    uint64_t trial_ticks; ///< How many were simulated to find them.
    uint32_t reserved[4];
} actl_route_stats;

/// Allocates the memory for the routes of an actor's moveset, so that no tick has to. When it is
/// called makes no difference to play. `stats` may be NULL. Filling it in is slower, as that
/// surveys the whole room.
ACTL_API actl_result actl_stage_prepare_routes(actl_stage *stage, actl_actor actor,
                                               actl_route_stats *stats, actl_error *error);

// Searching for a way through a level. See docs/playtesting.md.

/// Switches off some of an actor's actions, as actl_enable does. `actions` has their names, with
/// commas or spaces between them. After an error, none has been switched off.
ACTL_API actl_result actl_stage_forbid(actl_stage *stage, actl_actor actor, const char *actions,
                                       actl_error *error);

/// How a search for a way through the level stands.
typedef struct actl_reach_result {
    bool found;
    uint32_t ticks;      ///< How long the way takes, if found.
    actl_vec2 nearest;   ///< The nearest that the actor came to the goal, in the goal's room.
    float distance;      ///< From there to the goal. It is infinite if it never got to that room.
    bool exhausted;      ///< It tried everything that it could before the budget ran out.
    uint16_t first_held; ///< The buttons that were down when it began.
    uint64_t trial_ticks;
    uint32_t reserved[4];
} actl_reach_result;

/// Called many times a second. Return false to give up.
typedef bool actl_reach_progress_fn(const actl_reach_result *so_far, void *user);

enum { ACTL_DEFAULT_REACH_BUDGET = 20000000 }; ///< In trial ticks.

typedef struct actl_reach_desc {
    size_t size;
    actl_actor actor;
    bool has_place; ///< Go to `place`, instead of to any of the level's goals.
    actl_vec2 place;
    uint16_t *held;           ///< If given, it gets the buttons to hold on each tick of the way.
    size_t capacity;          ///< Of `held`, and so the most ticks that a way may take.
    uint64_t max_trial_ticks; ///< The budget. Zero means ACTL_DEFAULT_REACH_BUDGET.
    actl_reach_progress_fn *progress;
    void *user;          ///< For `progress` and `listener`.
    const char *object;  ///< Go to any object of this name, instead of to a goal.
    const char *without; ///< Actions that the way must not use, as for actl_stage_forbid.
    /// If given, it gets the way as commands. Unlike `held`, these can make choices in dialogues.
    actl_replay *replay;
    actl_listener_fn *listener; ///< If given, it hears the events of the way that was found.
} actl_reach_desc;

/// Looks for button presses that take an actor from where it is to the goal. What it finds has been
/// played on the stage itself, with its other actors and its scripts; the stage is then put back as
/// it was. Finding nothing is no error, and does not prove that there is no way. It allocates
/// about 100 MB while it runs.
ACTL_API actl_result actl_stage_reach(actl_stage *stage, const actl_reach_desc *desc,
                                      actl_reach_result *result, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
