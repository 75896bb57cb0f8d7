// The route graph of one moveset in one level. Places to stand lie on a grid of columns. Those that
// a plain walk joins form a surface, and a link is a move from one surface to another.
#ifndef ACTLI_NAVIGATION_GRAPH_H
#define ACTLI_NAVIGATION_GRAPH_H

#include "search.h"

#define NAV_COLUMN_METRES 0.5F

enum { NAV_NONE = -1, NAV_MAX_LINK_STEPS = 96, NAV_MAX_MOVE_TICKS = 1800 };

typedef struct nav_place {
    actl_vec2 position; ///< On a platform: where it is before tick 0.
    int32_t platform;   ///< Or NAV_NONE.
    int32_t surface;
    int32_t left, right; ///< Its neighbours on the surface, or NAV_NONE.
    int32_t first_link;  ///< Of a list through `next`.
    bool oneway, ladder;
} nav_place;

typedef struct nav_surface {
    uint32_t first, count; ///< In the graph's `chain`, from left to right.
    actl_bounds bounds;    ///< Around its places, wherever they move.
    int32_t platform;
    uint32_t region;       ///< Of connected open air. 0 on a platform, which may leave its region.
    int32_t first_link_in; ///< Of the links that end on it, in a list through `next_in`.
} nav_surface;

/// Inputs, and the place that they steer at, if any do.
typedef struct nav_move {
    const nav_step *steps;
    uint32_t step_count;
    int32_t aim;
} nav_move;

typedef struct nav_link {
    nav_move move;
    int32_t from, to; ///< Places.
    int32_t next, next_in;
    uint32_t cost;   ///< In ticks, with a penalty for waits and for each change of buttons.
    uint32_t tick;   ///< When it was seen to work.
    uint32_t period; ///< Of the platforms that it depends on; 0 if there is none.
} nav_link;

typedef struct nav_graph {
    nav_abilities abilities;
    nav_platforms platforms;
    ACTLI_ARRAY(nav_place) places; ///< By platform, then column, then height.
    uint32_t static_count;         ///< Those first ones are on no platform.
    ACTLI_ARRAY(nav_surface) surfaces;
    int32_t *chain;
    ACTLI_ARRAY(nav_link) links;
    bool truncated; ///< The level was too large for a full search, so hard moves may be missing.
    uint64_t trial_ticks;
    uint64_t hash;
} nav_graph;

/// What A* knows of a place.
typedef struct nav_path_node {
    uint32_t round; ///< The run of A* that it belongs to.
    uint32_t cost;
    int32_t from, link; ///< How it was reached: `link` is NAV_NONE for a walk.
    bool closed;
} nav_path_node;

enum { NAV_MAX_CHANGES = 256, NAV_FLIGHT_CELLS = 8192 };

/// A point of the grid that flights are planned on.
typedef struct nav_flight_cell {
    int32_t column, row;
    int32_t from;  ///< The cell that it was reached from, or NAV_NONE.
    uint32_t cost; ///< In cells.
} nav_flight_cell;

/// An archetype's graph, with scratch memory that keeps nothing from one use to the next.
typedef struct nav_planner {
    actli_arena arena;
    nav_graph graph;
    nav_simulator simulator;
    actli_trial *trial; ///< The one that the calls below run.
    nav_search search;
    nav_path_node *nodes; ///< By place.
    uint32_t round;
    nav_heap open;
    int32_t *plan, *plan_memory; ///< The links of the last path that was found, and their room.
    uint32_t plan_count, plan_cost;
    int8_t *has_path; ///< By surface, for one local search: 1 for yes, -1 for no, 0 for unknown.
    actl_bounds changes[NAV_MAX_CHANGES]; ///< Where the level differs from the graph, for one path.
    size_t change_count;
    // For an archetype that flies, whose graph is empty.
    nav_flight_cell *cells;
    uint16_t *cell_table; ///< A hash table of 1 more than their indexes.
} nav_planner;

/// Adds the places and the surfaces.
void actli_nav_find_places(nav_planner *planner);

/// Adds the links that plain moves give.
void actli_nav_add_plain_links(nav_planner *planner);

/// Searches for links to the surfaces that are still out of reach.
void actli_nav_add_searched_links(nav_planner *planner);

/// Tries a move from rest, starting on `tick`, and keeps it as a link if it comes to `surface`, or
/// for NAV_NONE to any other.
bool actli_nav_try_link(nav_planner *planner, int32_t from, uint32_t tick, nav_move move,
                        int32_t surface);

/// Puts a fresh actor at rest on a place, just before `tick`, which is at least NAV_REST_TICKS.
/// False if it cannot stay there.
bool actli_nav_place_at_rest(nav_planner *planner, const nav_place *place, uint32_t tick);

enum { NAV_REST_TICKS = 3 };

actl_vec2 actli_nav_position(const nav_graph *graph, const nav_place *place, uint32_t tick);

/// The place that a body stands at, or NAV_NONE.
int32_t actli_nav_locate(const nav_graph *graph, const actl_body *body, uint32_t tick);

/// The place of a surface that is nearest to `x`.
int32_t actli_nav_place_at(const nav_graph *graph, const nav_surface *surface, float x,
                           uint32_t tick);

/// A polyline to draw. Points past its capacity are dropped.
typedef struct nav_line {
    actl_vec2 *points;
    size_t count, capacity;
} nav_line;

static inline void nav_draw(nav_line *line, actl_vec2 point) {
    if (line && line->count < line->capacity) {
        line->points[line->count++] = point;
    }
}

static inline int32_t nav_surface_of(const nav_graph *graph, int32_t place) {
    return place < 0 ? NAV_NONE : graph->places.items[place].surface;
}

static inline bool nav_may_connect(const nav_surface *a, const nav_surface *b) {
    return a->region == b->region || !a->region || !b->region;
}

/// Runs the planner's trial for one tick. False if it dies or is stuck.
static inline bool nav_survives_tick(nav_planner *planner, uint16_t buttons, float aim_x) {
    return !(nav_simulate(&planner->simulator, planner->trial, buttons, aim_x) & NAV_TRIAL_FAILED);
}

/// Where a move steers on a tick. With no aim, that is where the body is.
float actli_nav_aim_x(const nav_graph *graph, int32_t aim, const actl_body *body, uint32_t tick);

/// Plays a move until it stands on a surface other than `surface`, and returns that place. NAV_NONE
/// if it dies, stalls, comes back, or cannot stay where it lands. `ticks` has how far into the move
/// the trial is, and gets when it landed. `line` may be NULL.
int32_t actli_nav_simulate_move(nav_planner *planner, nav_move move, int32_t surface,
                                uint32_t *ticks, nav_line *line);

/// Whether a trial that has just come to a place can stop there.
bool actli_nav_can_stop(nav_planner *planner, int32_t place);

#endif
