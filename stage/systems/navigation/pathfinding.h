// Weighted A* over surfaces. It asks for each part of the graph as it comes to it: first the near
// jumps from a surface, then the far ones, and searched links only where nothing plainer will do.
// It keeps no state. One that stops for want of budget starts again on a later tick, and gets
// further because more is known. Where that would only repeat its steps, it goes on where it
// stopped.
//
// A trip that is too much for that is planned in two more steps. A greedy search pays for parts
// until some path is known, and from then on the agent takes the shortest path over known parts.
#ifndef ACTLI_NAVIGATION_PATHFINDING_H
#define ACTLI_NAVIGATION_PATHFINDING_H

#include "budget.h"

enum {
    NAV_MAX_CHANGES = 256,
    NAV_PATH_NODES = 32768,
    NAV_PATH_SURFACES = 4096,
    NAV_PATH_MARKS = 4 * NAV_PATH_SURFACES,
    NAV_PATH_QUEUES = 3,
};

/// How far a path search goes. The known ones do without other parts, and change no state.
typedef enum nav_path_scope {
    NAV_NEARBY,
    NAV_WIDE,
    NAV_WIDE_KNOWN,
    NAV_NEARBY_KNOWN,
} nav_path_scope;

/// A way to get to a place.
typedef struct nav_path_node {
    int32_t place, surface;
    int32_t parent;   ///< A node, or NAV_NONE.
    nav_link_id link; ///< Its `from` is NAV_NONE for a walk.
    uint32_t cost;
    int32_t low, high; ///< Once it is expanded: the places of its surface that it can walk to.
} nav_path_node;

/// What one path search knows of a surface, or of the piece of one that starts at a place.
typedef struct nav_path_mark {
    uint32_t round; ///< The search that it belongs to.
    int32_t place;
    bool expanded, reached, wholly_reached;
    uint8_t failed_searches;
} nav_path_mark;

/// How far a path search has come.
typedef struct nav_path_search {
    struct nav_paths *paths;
    const struct nav_path_query *query;
    nav_planner *planner;
    const struct nav_path_rules *rules;
    nav_heap open[NAV_PATH_QUEUES];
    uint32_t effort[NAV_PATH_QUEUES]; ///< The cost of the parts that each open list has used.
    actl_bounds goal;
    float ticks_a_metre;
    uint32_t part_count;
    int32_t failures_left;
    int32_t found; ///< The node that can walk to the goal, or NAV_NONE.
    bool pending;
} nav_path_search;

/// Scratch memory, with the result of the last path search.
typedef struct nav_paths {
    nav_path_node nodes[NAV_PATH_NODES];
    uint32_t node_count;
    uint64_t heaps[NAV_PATH_QUEUES][NAV_PATH_NODES];
    nav_path_mark marks[NAV_PATH_MARKS];
    uint32_t round;
    int32_t expanded[NAV_PATH_SURFACES]; ///< Nodes.
    uint32_t expanded_count;
    actl_bounds changes[NAV_MAX_CHANGES]; ///< Where the level differs from the graph.
    size_t change_count;
    nav_path_search search;
    uint64_t inputs; ///< A hash of all that the search depends on, unless it has `used_world`.
    bool used_world; ///< It has asked the stage's world, which may answer otherwise on the next
                     ///< tick.

    nav_link_id links[NAV_PATH_SURFACES];
    uint32_t link_count, cost;
    int32_t stop;     ///< Where the path ends: short of the goal, if that is too far for one plan.
    nav_part awaited; ///< For NAV_PATH_PENDING: the search that it waits for, or zero.
    uint32_t work;    ///< In trial ticks. The caller charges it.

    nav_flight_cell flight_cells[NAV_FLIGHT_CELLS];
    uint64_t flight_heap[NAV_FLIGHT_CELLS];
    uint16_t flight_table[2 * NAV_FLIGHT_CELLS]; ///< A hash table of 1 more than their indexes.
} nav_paths;

typedef struct nav_path_query {
    nav_planner *planner;
    nav_budget *budget;
    nav_path_scope scope;
    uint64_t facts;
    int32_t from, to;
    const int32_t *bans; ///< From actli_nav_ban_of.
    size_t ban_count;
} nav_path_query;

typedef enum nav_path_result {
    NAV_PATH_FOUND,
    NAV_PATH_NONE,
    NAV_PATH_PENDING,
    NAV_PATH_TOO_FAR, ///< For NAV_NEARBY: a wide search may yet find one.
} nav_path_result;

nav_path_result actli_nav_find_path(nav_paths *paths, const nav_path_query *query);

/// Whether the last path search got to a place.
bool actli_nav_was_reached(const nav_paths *paths, int32_t place);

/// The nearest fixed place to a box that the last path search got to. NAV_NONE if there is none
/// within `reach` metres.
int32_t actli_nav_nearest_reached(const nav_paths *paths, nav_planner *planner, actl_bounds box,
                                  float reach);

/// What stands for a link among a route's bans. It is never negative.
int32_t actli_nav_ban_of(int32_t from, int32_t to);

bool actli_nav_is_banned(const int32_t *bans, size_t count, int32_t ban);

#endif
