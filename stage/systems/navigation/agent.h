// The navigation system's state. An agent is an actor that has a goal. Agents of one archetype
// share a planner, and all share one budget.
#ifndef ACTLI_NAVIGATION_AGENT_H
#define ACTLI_NAVIGATION_AGENT_H

#include "pathfinding.h"

enum {
    NAV_PLANNED_LINKS = 6,
    NAV_MAX_BANS = 8,
    NAV_LOCAL_STEPS = 24,
    NAV_LOCAL_NODES = 2048,
    NAV_LOCAL_RESOLUTIONS = 3,
    NAV_MAX_HARMFUL = 256,
    NAV_MAX_FAILURES = 16,
    NAV_MAX_BACK_OFFS = 4, ///< The times that a wait after failures doubles.
};

#define NAV_CLOSE_ENOUGH_METRES 0.6F ///< From a goal that it cannot get nearer to.

typedef enum nav_phase {
    NAV_UNPLANNED, ///< Nothing is worked out yet.
    NAV_STRAIGHT,  ///< A trial has shown that steering at the goal is enough.
    NAV_WALK,      ///< It walks to the start of its next link, or to the end.
    NAV_LINK,      ///< It plays links[0].
    NAV_LOCAL,     ///< It plays `steps`, which a local search has found.
    NAV_FINAL,     ///< It plays `steps`, and they end at the goal.
    NAV_PHASE_COUNT,
} nav_phase;

/// What an agent stands and waits for. The tasks after NAV_PLAN are local searches.
typedef enum nav_task {
    NAV_NO_TASK,
    NAV_TRY_STRAIGHT,
    NAV_PLAN,
    NAV_FIND_FOOTING,
    NAV_DETOUR,      ///< Along its own floor, toward `aim`.
    NAV_CROSS,       ///< To the floor of `aim`.
    NAV_OFF_GRAPH,   ///< To a place that no path leads to, and that is nearer to the goal.
    NAV_PAST_CHANGE, ///< To a place that no path leads to, by the change at `waypoint`.
    NAV_TO_POINT,    ///< To `waypoint`, which is on a ladder, in water or in a crawlway.
    NAV_GET_NEARER,  ///< To any ground that is nearer to `waypoint`. It uses no graph.
    NAV_TASK_COUNT,
} nav_task;

/// A local search gets one short try. Then it queues for the stage's one long search.
typedef enum nav_search_stage { NAV_FIRST_TRY, NAV_QUEUED, NAV_RUNNING } nav_search_stage;

/// One actor's goal and progress. It has no padding.
typedef struct nav_route {
    uint64_t facts; ///< Those that were not as they started, when it last planned.
    actl_vec2 goal;
    actl_actor leader;
    float distance;   ///< To keep from the leader.
    uint8_t status;   ///< An actl_route_status.
    uint8_t phase;    ///< A nav_phase.
    uint8_t task;     ///< A nav_task.
    uint8_t failures; ///< Of moves and plans, since it was last nearer to the goal than ever.
    uint8_t deaths;
    uint8_t retries; ///< How often in a row it has given up on this goal.
    uint8_t link_count, ban_count, step_count;
    uint8_t stalled_ticks;       ///< Without coming nearer to where it walks.
    uint8_t safe_ticks;          ///< Of its walk, that a trial has shown to be safe.
    uint8_t ignore_threat_ticks; ///< Left, after it has found no way around an opponent.
    uint8_t needs_plan;
    uint8_t hit_count;    ///< How often in a row it was hit at `hit_spot`, up to 2.
    uint8_t seeks_change; ///< `end` is beside a change, which may have opened a way.
    uint8_t flies;
    uint8_t search_stage; ///< A nav_search_stage.
    uint8_t resolution;   ///< Of its long search.
    uint16_t rest_ticks;  ///< Before it tries a goal again that has kept failing.
    actl_vec2 hit_spot;
    actl_vec2 waypoint;    ///< A change; a search's point; or for one that flies, where it steers.
    actl_vec2 anchor;      ///< Where it began its task, or last began its long search anew.
    uint32_t threat_count; ///< On the last tick.
    uint32_t waited_ticks; ///< At the start of a link, or since a follower gave up.
    uint32_t task_ticks;   ///< The ticks that a plan has waited, or the trial ticks of a search.
    uint32_t elapsed;      ///< Ticks of the move that it plays.
    uint32_t duration;     ///< Ticks that this move took in its trial.
    uint32_t best_cost;    ///< Of its cheapest plan so far.
    uint32_t world_hash;   ///< Of the changes to the level, when it last looked.
    float best_gap;        ///< The nearest that it has come to where it walks.
    float straight_x;      ///< Where it steers in NAV_STRAIGHT and NAV_FINAL.
    float ground_y;        ///< The goal's height, dropped to the ground if it is in the air.
    int32_t end;           ///< The place where its route ends, or NAV_NONE until that is known.
    int32_t stop;          ///< Where its links lead. If that is not `end`, it plans again there.
    int32_t last;          ///< The place where it last stood or means to land, or NAV_NONE.
    int32_t aim;           ///< The place that `steps` or a search steer at, or NAV_NONE.
    int32_t awaited[2];    ///< The surfaces of a searched link that its plan waits for, or zeros.
    uint32_t scope;        ///< The nav_path_scope of its next plan.
    nav_link_id links[NAV_PLANNED_LINKS];
    int32_t bans[NAV_MAX_BANS]; ///< Links that failed it. Below 0: changes that it has tried.
    nav_step steps[NAV_LOCAL_STEPS];
} nav_route;

/// A goto or a follow, as it was given.
typedef struct nav_order {
    actl_vec2 goal;
    actl_actor leader;
    float distance;
    uint32_t status; ///< An actl_route_status.
} nav_order;

/// Whether a scene has the actor, and whether it has said so on this tick.
typedef enum nav_scene { NAV_NO_SCENE, NAV_SCENE, NAV_SCENE_RENEWED } nav_scene;

/// All that is stored for an actor. It is zero for one that has no goal.
typedef struct nav_agent {
    nav_route route;
    nav_order postponed; ///< The game's, while a scene has the actor.
    uint32_t scene;      ///< A nav_scene.
    uint32_t unused;
} nav_agent;

/// The state that agents share. The slots are where each round of turns begins.
typedef struct nav_schedule {
    nav_ledger ledger;
    uint32_t move_slot, task_slot, search_slot;
    uint32_t unused;
} nav_schedule;

typedef struct navigation {
    actli_region *agents; ///< By slot, up to the last that has a goal.
    actli_region *nodes;  ///< Of the long search.
    nav_schedule *schedule;
    nav_budget budget;
    nav_cache cache;
    actli_arena arena;                           ///< Of the cache and `paths`.
    nav_paths *paths;                            ///< NULL until there is a planner.
    nav_planner *planners[ACTLI_MAX_ARCHETYPES]; ///< NULL until one is needed.
    uint32_t world_hash;                         ///< Of the changes to the level, on this tick.
    uint32_t harmful[NAV_MAX_HARMFUL]; ///< On this tick, the slots of those who hurt on touch.
    uint32_t harmful_count;
    nav_threats threats; ///< For the agent whose turn it is.
} navigation;

/// One agent's turn in one tick.
typedef struct nav_context {
    actl_stage *stage;
    navigation *system;
    nav_planner *planner; ///< NULL until it is needed.
    nav_route *route;
    const actl_body *body;
    actl_intent *intent;
    uint32_t slot, tick;
    const nav_threats *threats; ///< NULL for none.
    bool locked;                ///< A scene locks its input.
    bool denied;                ///< It needed a trial, and the budget was spent.
} nav_context;

extern const actli_system actli_navigation_system;

static inline navigation *nav_system(const actl_stage *stage) {
    return actli_stage_system(stage, &actli_navigation_system);
}

static inline uint32_t nav_agent_count(const navigation *system) {
    return (uint32_t)(system->agents->used / sizeof(nav_agent));
}

/// NULL if the actor has no goal.
static inline nav_agent *nav_find_agent(const navigation *system, int32_t slot) {
    nav_agent *all = system->agents->data;
    const bool stored = slot >= 0 && (uint32_t)slot < nav_agent_count(system);
    return stored && (all[slot].route.status || all[slot].postponed.status) ? &all[slot] : NULL;
}

/// The same by a handle from the game. `stage` may be NULL.
static inline nav_agent *nav_agent_of(const actl_stage *stage, actl_actor actor) {
    return stage ? nav_find_agent(nav_system(stage), actli_stage_slot(stage, actor)) : NULL;
}

static inline nav_context nav_context_of(navigation *system, uint32_t slot, nav_route *route) {
    actl_stage *stage = system->budget.stage;
    return (nav_context){.stage = stage,
                         .system = system,
                         .route = route,
                         .body = actli_stage_body(stage, slot),
                         .slot = slot,
                         .tick = actl_stage_tick(stage)};
}

/// Makes the planner's live trial a copy of the agent as it is now, and returns it.
static inline actli_trial *nav_fresh_trial(const nav_context *self) {
    actli_trial_copy(self->stage, self->slot, self->planner->live.trial);
    return self->planner->live.trial;
}

/// A span of time at 60 ticks a second, in the stage's ticks.
static inline uint32_t nav_ticks(const nav_context *self, uint32_t ticks) {
    return ticks * self->planner->live.simulator.time_scale;
}

/// The scope in which the known parts give a route's path again.
static inline nav_path_scope nav_known_scope(const nav_route *route) {
    return route->scope == NAV_NEARBY ? NAV_NEARBY_KNOWN : NAV_WIDE_KNOWN;
}

/// A wait that doubles with each failure.
static inline uint32_t nav_back_off(uint32_t ticks, uint32_t failures) {
    return ticks << (failures < NAV_MAX_BACK_OFFS ? failures : NAV_MAX_BACK_OFFS);
}

// orders.c

/// Makes room for a slot's agent.
nav_agent *actli_nav_add_agent(navigation *system, uint32_t slot);

/// Gives back the room of the last slots, as far as they have no goal.
void actli_nav_trim_agents(navigation *system);

/// Gives an agent back to the game if no scene has asked for it on this tick.
void actli_nav_age_scene(nav_agent *agent);

// planners.c

/// An archetype's planner, which is made if need be. NULL if there is no memory.
nav_planner *actli_nav_planner(actl_stage *stage, uint16_t archetype, actl_error *error);

/// False if that archetype had none.
bool actli_nav_free_planner(navigation *system, uint16_t archetype);

/// Sets the context's planner, ready for that agent's trials. False if there is no memory.
bool actli_nav_attach_planner(nav_context *self);

/// A bit for each of the planner's facts that is not as it started.
uint64_t actli_nav_changed_facts(const nav_context *self);

// turns.c

/// Gives every agent its turn, and shares out the tick's budget.
void actli_nav_take_turns(navigation *system);

// threats.c

/// Call it once a tick, before any agent's turn.
void actli_nav_list_harmful_actors(navigation *system, const actl_stage *stage);

/// Notes where an agent is hit. Call it once a tick.
void actli_nav_note_hits(const nav_context *self);

/// Gives an agent the threats that concern it on this tick.
void actli_nav_gather_threats(nav_context *self, navigation *system);

// path_following.c. An agent's turn ends with an intent, a task, or the end of its route.

/// Keeps the goal, and forgets the way.
void actli_nav_restart(nav_route *route);

void actli_nav_end_route(nav_context *self, actl_route_status status);

/// Starts to watch its progress toward another place.
void actli_nav_start_leg(nav_route *route);

/// Counts a setback. The plan that follows forgives it, if the goal is then nearer than ever.
void actli_nav_note_failure(nav_route *route);

/// Gives the agent a task, or with NAV_NO_TASK ends the one that it has.
void actli_nav_set_task(const nav_context *self, nav_task task);

/// Begins an agent's tick.
void actli_nav_follow_path(nav_context *self);

/// Goes on with the tick of an agent whose task has just ended.
void actli_nav_advance(nav_context *self);

/// Gives it the intent to stay where it is.
void actli_nav_hold(const nav_context *self);

/// The move that an agent plays, in the phases that have one.
nav_move actli_nav_current_move(const nav_context *self);

// planning.c

/// Works on an agent's task, as far as the budget goes.
void actli_nav_work(nav_context *self);

/// Looks for a path from a place to the route's end, and charges the budget for the work.
nav_path_result actli_nav_path_from(const nav_context *self, int32_t from, nav_path_scope scope);

// flight.c

/// Sets the waypoint of an agent that flies, on its way to its goal. False if it can get no nearer.
bool actli_nav_choose_waypoint(nav_context *self);

// local_search.c

typedef enum nav_outcome { NAV_SUCCEEDED, NAV_FAILED, NAV_UNFINISHED } nav_outcome;

/// Starts an agent on a move that is no link, and copies the move's steps.
void actli_nav_start_local_move(nav_context *self, nav_phase phase, nav_move move,
                                uint32_t duration);

/// Works on the search that is the agent's task, from its true state. If that finds a move, it
/// starts the agent on it.
nav_outcome actli_nav_search_locally(nav_context *self);

// look_ahead.c

/// Starts the agent steering straight at `x`, if that stops it level with its goal. It needs no
/// planner.
bool actli_nav_go_straight(nav_context *self, float x);

/// Starts the agent waiting or backing off, if a platform crosses its way to `place`.
bool actli_nav_dodge(nav_context *self, int32_t place);

/// Whether a walk to `x`, at or beside `place`, is safe. Call it once on each tick of the walk.
bool actli_nav_way_is_clear(nav_context *self, int32_t place, float x);

// save.c

actl_result actli_nav_archive(void *self, actl_stage *stage, actli_archive *archive,
                              actl_error *error);

#endif
