// The stage's budget for navigation, in trial ticks, and the parts of the graph that it has paid
// for.
//
// A plan may use a part only once the stage has paid its cost, out of one tick's budget or several.
// What has been paid is state, and the price is the same whether or not the part is cached. So the
// cache changes how long a tick takes, and never what happens in it.
//
// Each part is paid for once in a room. A rollback rebuilds nothing, and a load rebuilds what the
// save had paid for.
#ifndef ACTLI_NAVIGATION_BUDGET_H
#define ACTLI_NAVIGATION_BUDGET_H

#include "graph.h"

enum { NAV_MAX_KNOWN_PARTS = 4096 };

/// A part that is being paid for. It is zero if there is none, and has no padding.
typedef struct nav_job {
    nav_part part;
    uint32_t paid, active;
} nav_job;

/// Searched links take long, so they have a job of their own and hold up nothing else.
enum { NAV_PLAIN_JOB, NAV_SEARCH_JOB, NAV_JOB_COUNT };

typedef struct nav_budget {
    actl_stage *stage;
    actli_region *known; ///< The parts that are paid for, in order.
    nav_job *jobs;       ///< They are state too.
    int32_t left;        ///< On this tick. The last piece of work may take it below zero.
} nav_budget;

bool actli_nav_is_known(const nav_budget *budget, nav_part part);

/// Whether one part comes before another in `known`.
bool actli_nav_part_precedes(nav_part a, nav_part b);

/// Pays toward a part, as far as the budget goes. Returns whether it is known.
bool actli_nav_learn(nav_budget *budget, nav_planner *planner, nav_part part);

/// The same for all the cells that touch a box.
bool actli_nav_learn_area(nav_budget *budget, nav_planner *planner, actl_bounds box);

/// Pays up to `offer` toward an active job. Returns whether that finishes it.
bool actli_nav_fund(nav_budget *budget, nav_job *job, int32_t offer);

/// Forgets every part and job, as for another room.
void actli_nav_forget(nav_budget *budget);

#endif
