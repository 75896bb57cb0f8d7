// Following routes: what an actor stores, and the scratch memory that serves all actors of a kind.
#ifndef ACTLI_NAVIGATION_PILOT_H
#define ACTLI_NAVIGATION_PILOT_H

#include "systems/navigation/graph.h"

#include <actionctl/navigation.h>

enum { NAV_AHEAD = 6, NAV_BANS = 8, NAV_OWN_STEPS = 24, NAV_MAX_HARMFUL = 256 };

typedef enum nav_phase {
    NAV_FRESH,    ///< Nothing is worked out yet.
    NAV_STRAIGHT, ///< A trial has shown that steering at the goal is enough.
    NAV_WALK,     ///< To the start of its next link, or to the end.
    NAV_LINK,     ///< It plays links[0].
    NAV_OWN,      ///< It plays steps of its own.
    NAV_FINAL,    ///< Likewise, and they end at the goal.
    NAV_PHASES,
} nav_phase;

/// One actor's goal and progress. It has no padding.
typedef struct navigator {
    actl_vec2 goal;
    actl_actor leader;
    float distance; ///< To keep from the leader.
    uint8_t status; ///< An actl_route_status.
    uint8_t phase;
    uint8_t setbacks; ///< Since it was last nearer than ever.
    uint8_t deaths;
    uint8_t link_count, ban_count, step_count;
    uint8_t stalled; ///< Ticks without coming nearer to where it walks.
    uint8_t cleared; ///< Ticks of its walk that a trial has shown to be safe.
    uint8_t bold;    ///< Ticks for which it takes no heed of opponents.
    uint8_t stale;   ///< 1 if it is to plan again.
    uint8_t sore;    ///< How often in a row it was hit at `sore_spot`, up to 2.
    actl_vec2 sore_spot;
    uint32_t heeded;   ///< How many threats it had on the last tick.
    uint32_t waited;   ///< Ticks at the start of a link, or since a follower gave up.
    uint32_t elapsed;  ///< Of the move that it plays,
    uint32_t duration; ///< and how long that took in its trial.
    uint32_t best_cost;
    float best_gap;
    float straight_x; ///< Where it steers in NAV_STRAIGHT and NAV_FINAL.
    // Places. The first two are NAV_NONE until they are known.
    int32_t end;  ///< Where its route ends.
    int32_t last; ///< Where it last stood.
    int32_t aim;  ///< Of its own steps.
    int32_t links[NAV_AHEAD];
    int32_t bans[NAV_BANS]; ///< Links that did not work for it.
    nav_step steps[NAV_OWN_STEPS];
} navigator;

typedef struct nav_order {
    actl_vec2 goal;
    actl_actor leader;
    float distance;
    uint32_t status; ///< An actl_route_status.
} nav_order;

typedef enum nav_scene { NAV_NO_SCENE, NAV_SCENE, NAV_SCENE_RENEWED } nav_scene;

/// All that is stored for an actor. It is zero for one that has no goal.
typedef struct nav_traveller {
    navigator nav;
    nav_order postponed; ///< The game's, while a scene has the actor.
    uint32_t scene;      ///< A nav_scene.
} nav_traveller;

typedef struct nav_mark {
    uint32_t round; ///< The plan that it belongs to.
    uint32_t cost;
    int32_t from, link; ///< How it was reached: `link` is NAV_NONE for a walk.
    bool closed;
} nav_mark;

/// A kind's graph, with scratch memory that keeps nothing from one use to the next.
typedef struct nav_routes {
    struct nav_routes *next;
    actli_arena arena;
    nav_graph graph;
    nav_lab lab; ///< In the stage's own world.
    actli_trial *trial;
    nav_search search;
    nav_mark *marks;
    uint32_t round;
    nav_heap open;
    int32_t *plan; ///< The links of the last plan.
    uint32_t plan_count, plan_cost;
    int8_t *verdicts; ///< By surface, for one improvisation.
} nav_routes;

typedef struct navigation {
    actli_region *travellers; ///< By slot, up to the last that has a goal.
    nav_routes *routes;
    uint32_t harmful[NAV_MAX_HARMFUL]; ///< On this tick, the slots of those who hurt on touch.
    uint32_t harmful_count;
    nav_threats threats; ///< For the pilot whose turn it is.
    /// While actl_stage_reach plays: its actor, and whether that has died or touched a goal.
    actl_actor reacher;
    bool reacher_died, reacher_finished;
} navigation;

/// One actor, for one tick.
typedef struct pilot {
    actl_stage *stage;
    nav_routes *routes; ///< NULL until they are needed.
    navigator *nav;
    const actl_body *body;
    uint32_t slot, tick;
    const nav_threats *threats; ///< NULL for none.
    bool locked;                ///< A scene locks its input.
} pilot;

static inline navigation *nav_part(const actl_stage *stage) {
    return actli_stage_system(stage, &actli_navigation_system);
}

static inline uint32_t nav_count(const navigation *part) {
    return (uint32_t)(part->travellers->used / sizeof(nav_traveller));
}

/// NULL if the actor has no goal.
static inline nav_traveller *nav_find(const navigation *part, int32_t slot) {
    nav_traveller *all = part->travellers->data;
    const bool stored = slot >= 0 && (uint32_t)slot < nav_count(part);
    return stored && (all[slot].nav.status || all[slot].postponed.status) ? &all[slot] : NULL;
}

static inline pilot nav_pilot(actl_stage *stage, uint32_t slot, navigator *nav) {
    return (pilot){.stage = stage,
                   .nav = nav,
                   .body = actli_stage_body(stage, slot),
                   .slot = slot,
                   .tick = actl_stage_tick(stage)};
}

/// Makes room for a slot's traveller.
nav_traveller *actli_nav_claim(navigation *part, uint32_t slot);

/// Gives back the room of the last slots, as far as they have no goal.
void actli_nav_trim(navigation *part);

/// Once a tick, after the scenes: gives a traveller back to the game if none has asked for it.
void actli_nav_age_scene(nav_traveller *traveller);

/// False if that kind had none.
bool actli_nav_forget_routes(navigation *part, uint16_t kind);

/// Builds them if need be. NULL if there is no memory.
nav_routes *actli_nav_routes(actl_stage *stage, uint16_t kind, actl_error *error);

/// Finds the routes for a pilot's trials. False if there is no memory.
bool actli_nav_board(pilot *self);

/// Once a tick, before any pilot.
void actli_nav_list_threats(navigation *part, const actl_stage *stage);

/// Gives a pilot those that concern it on this tick.
void actli_nav_heed_threats(pilot *self, navigation *part);

/// Keeps the goal, and forgets the way.
void actli_nav_restart(navigator *nav);

/// Moves on by a tick. False if it leaves the intent alone.
bool actli_nav_drive(pilot *self, actl_intent *intent);

/// The move that it plays, in the phases that have one.
nav_move actli_nav_current_move(const pilot *self);

/// Finds the cheapest way, and leaves it in `routes`. False if there is none.
bool actli_nav_plan(nav_routes *routes, const navigator *nav, int32_t from, int32_t to);

/// The place that stands for a point. `spot` gets the point, dropped to the ground if it is in air.
int32_t actli_nav_resolve(const pilot *self, actl_vec2 point, actl_vec2 *spot);

/// Starts the navigator on steps of its own, which it copies.
void actli_nav_start_own(pilot *self, nav_phase phase, nav_move move, uint32_t duration);

/// Each of these tries things from the actor's true state. If one works, it starts the navigator
/// on it and returns true.

/// Steering straight at `x`, to stop level with the goal. It needs no routes.
bool actli_nav_go_straight(pilot *self, float x);

/// Any footing from which the route's end can be reached, or failing that any at all. Failing that
/// too, it waits for a while: a stun wears off, and a fall ends in a respawn.
void actli_nav_recover(pilot *self);

/// A way to some place that has a route, where the graph knows of none.
bool actli_nav_break_out(pilot *self);

/// A way to the surface of `place`, and nearer to it if that is the surface that it is on.
bool actli_nav_detour(pilot *self, int32_t place);

/// A way to a point that is no place: on a ladder, in water, in a crawlway.
bool actli_nav_go_final(pilot *self, actl_vec2 spot);

/// Waiting or backing off for a moment, while a platform crosses its way to `place`.
bool actli_nav_dodge(pilot *self, int32_t place);

/// Once a tick: whether a walk to `x`, at or beside `place`, is safe. It tries a stretch ahead from
/// time to time.
bool actli_nav_way_is_clear(pilot *self, int32_t place, float x);

actl_result actli_nav_archive(void *self, actl_stage *stage, actli_archive *archive,
                              actl_error *error);

#endif
