// The navigation system's state. An agent is an actor that has a goal.  Agents of one
// archetype share a planner.
#ifndef ACTLI_NAVIGATION_AGENT_H
#define ACTLI_NAVIGATION_AGENT_H

#include "graph.h"

enum { NAV_PLANNED_LINKS = 6, NAV_MAX_BANS = 8, NAV_LOCAL_STEPS = 24, NAV_MAX_HARMFUL = 256 };

typedef enum nav_phase {
    NAV_UNPLANNED, ///< Nothing is worked out yet.
    NAV_STRAIGHT,  ///< A trial has shown that steering at the goal is enough.
    NAV_WALK,      ///< It walks to the start of its next link, or to the end.
    NAV_LINK,      ///< It plays links[0].
    NAV_LOCAL,     ///< It plays `steps`, which a local search has found.
    NAV_FINAL,     ///< It plays `steps`, and they end at the goal.
    NAV_PHASE_COUNT,
} nav_phase;

/// One actor's goal and progress. It has no padding.
typedef struct nav_route {
    actl_vec2 goal;
    actl_actor leader;
    float distance;   ///< To keep from the leader.
    uint8_t status;   ///< An actl_route_status.
    uint8_t phase;    ///< A nav_phase.
    uint8_t failures; ///< Of moves and plans, since it was last nearer to the goal than ever.
    uint8_t deaths;
    uint8_t link_count, ban_count, step_count;
    uint8_t stalled_ticks;       ///< Without coming nearer to where it walks.
    uint8_t safe_ticks;          ///< Of its walk, that a trial has shown to be safe.
    uint8_t ignore_threat_ticks; ///< Left, after it has found no way around an opponent.
    uint8_t needs_plan;
    uint8_t hit_count; ///< How often in a row it was hit at `hit_spot`, up to 2.
    actl_vec2 hit_spot;
    uint32_t threat_count; ///< On the last tick.
    uint32_t waited_ticks; ///< At the start of a link, or since a follower gave up.
    uint32_t elapsed;      ///< Ticks of the move that it plays.
    uint32_t duration;     ///< Ticks that this move took in its trial.
    uint32_t best_cost;    ///< Of its cheapest plan so far.
    float best_gap;        ///< The nearest that it has come to where it walks.
    float straight_x;      ///< Where it steers in NAV_STRAIGHT and NAV_FINAL.
    int32_t end;           ///< The place where its route ends, or NAV_NONE until that is known.
    int32_t last;          ///< The place where it last stood, or NAV_NONE.
    int32_t aim;           ///< The place that `steps` steer at, or NAV_NONE.
    uint32_t world_hash;   ///< Of the changes to the level, when it last looked.
    uint32_t seeks_change; ///< 1 while `end` is beside a change, which may have opened a way.
    actl_vec2 waypoint;    ///< That change; or for one that flies, where it steers.
    int32_t links[NAV_PLANNED_LINKS];
    int32_t
        bans[NAV_MAX_BANS]; ///< Links that did not work for it. Below 0: changes that it has tried.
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
} nav_agent;

typedef struct navigation {
    actli_region *agents;                        ///< By slot, up to the last that has a goal.
    nav_planner *planners[ACTLI_MAX_ARCHETYPES]; ///< NULL until one is needed.
    uint32_t harmful[NAV_MAX_HARMFUL]; ///< On this tick, the slots of those who hurt on touch.
    uint32_t harmful_count;
    nav_threats threats; ///< For the agent whose turn it is.
} navigation;

/// One agent's turn in one tick.
typedef struct nav_context {
    actl_stage *stage;
    nav_planner *planner; ///< NULL until it is needed.
    nav_route *route;
    const actl_body *body;
    uint32_t slot, tick;
    const nav_threats *threats; ///< NULL for none.
    bool locked;                ///< A scene locks its input.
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

static inline nav_context nav_context_of(actl_stage *stage, uint32_t slot, nav_route *route) {
    return (nav_context){.stage = stage,
                         .route = route,
                         .body = actli_stage_body(stage, slot),
                         .slot = slot,
                         .tick = actl_stage_tick(stage)};
}

/// Makes the planner's trial a copy of the agent as it is now, and returns it.
static inline actli_trial *nav_fresh_trial(const nav_context *self) {
    actli_trial_copy(self->stage, self->slot, self->planner->trial);
    return self->planner->trial;
}

// orders.c

/// Makes room for a slot's agent.
nav_agent *actli_nav_add_agent(navigation *system, uint32_t slot);

/// Gives back the room of the last slots, as far as they have no goal.
void actli_nav_trim_agents(navigation *system);

/// Gives an agent back to the game if no scene has asked for it on this tick.
void actli_nav_age_scene(nav_agent *agent);

// planners.c

/// An archetype's planner, which is built if need be. NULL if there is no memory.
nav_planner *actli_nav_planner(actl_stage *stage, uint16_t archetype, actl_error *error);

/// False if that archetype had none.
bool actli_nav_free_planner(navigation *system, uint16_t archetype);

/// Sets the context's planner, ready for that agent's trials. False if there is no memory.
bool actli_nav_attach_planner(nav_context *self);

// threats.c

/// Call it once a tick, before any agent's turn.
void actli_nav_list_harmful_actors(navigation *system, const actl_stage *stage);

/// Gives an agent the threats that concern it on this tick.
void actli_nav_gather_threats(nav_context *self, navigation *system);

// path_following.c

/// Keeps the goal, and forgets the way.
void actli_nav_restart(nav_route *route);

/// Moves an agent on by a tick. False if it leaves the intent alone.
bool actli_nav_follow_path(nav_context *self, actl_intent *intent);

/// The move that an agent plays, in the phases that have one.
nav_move actli_nav_current_move(const nav_context *self);

// pathfinding.c

/// Finds the cheapest path between two places, and leaves it in `planner`. False if there is none.
bool actli_nav_find_path(nav_planner *planner, const nav_route *route, int32_t from, int32_t to);

/// The place that stands for a point. `spot` gets the point, dropped to the ground if it is in air.
int32_t actli_nav_place_for_point(const nav_context *self, actl_vec2 point, actl_vec2 *spot);

/// After actli_nav_find_path has failed: makes the route end beside a change to the level that it
/// has not tried. False if there is none that it can get near.
bool actli_nav_head_for_change(nav_context *self);

// flight.c

/// Sets the waypoint of an agent that flies, on its way to its goal. False if it can get no nearer.
bool actli_nav_choose_waypoint(nav_context *self);

// local_search.c. A search starts from the agent's true state. If it finds a move, it starts the
// agent on that move and returns true.

/// Starts an agent on a move that is no link, and copies the move's steps.
void actli_nav_start_local_move(nav_context *self, nav_phase phase, nav_move move,
                                uint32_t duration);

/// Searches for footing from which the route's end can be reached, or else for any footing. Failing
/// both, the agent waits for a while: a stun wears off, and a fall ends in a respawn.
void actli_nav_recover(nav_context *self);

/// Searches for a way to any place that has a path to the goal, where the graph knows of none.
bool actli_nav_search_off_graph(nav_context *self);

/// Searches for a way to the surface of `place`, or nearer to `place` if it is on that surface.
bool actli_nav_detour(nav_context *self, int32_t place);

/// Searches for a way to a point that is no place: on a ladder, in water or in a crawlway.
bool actli_nav_search_to_point(nav_context *self, actl_vec2 spot);

/// Searches past the change at the route's waypoint, for a place that the last path search did not
/// get to.
bool actli_nav_search_past_change(nav_context *self);

/// Searches for any ground that is `gain` metres nearer to a point. It uses no graph.
bool actli_nav_search_nearer(nav_context *self, actl_vec2 point, float gain);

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
