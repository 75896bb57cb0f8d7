// The stage's budget for navigation, in trial ticks, and the parts of the graph that it has paid
// for.
//
// A plan may use a part only once the stage has paid its cost, out of one tick's budget or several.
// What has been paid is state, and the price is the same whether or not the part is cached. So the
// cache changes how long a tick takes, and never what happens in it.
//
// Each part is paid for once in a room, until so much is paid for that the stage forgets it all. A
// load or a restore builds those of its parts that are not cached, so that no tick has to.
#ifndef ACTLI_NAVIGATION_BUDGET_H
#define ACTLI_NAVIGATION_BUDGET_H

#include "graph.h"

enum {
    NAV_MAX_KNOWN_PARTS = 16384,
    // In trial ticks. They bound the time that a load takes.
    NAV_USUAL_KNOWN_COST = 3000000,
    NAV_MAX_KNOWN_COST = 12000000, ///< While an agent is on a trip that needs a wide search.
};

/// A part that is being paid for. It is zero if there is none, and has no padding.
typedef struct nav_job {
    nav_part part;
    uint32_t paid, active;
} nav_job;

/// Searched links take long, so they have a job of their own and hold up nothing else.
enum { NAV_PLAIN_JOB, NAV_SEARCH_JOB, NAV_JOB_COUNT };

/// The state that goes with the list of known parts. It has no padding.
typedef struct nav_ledger {
    nav_job jobs[NAV_JOB_COUNT];
    uint32_t cost, bytes; ///< Of all the known parts.
} nav_ledger;

typedef struct nav_budget {
    actl_stage *stage;
    actli_region *known; ///< The parts that are paid for, in order.
    nav_ledger *ledger;
    uint32_t epoch; ///< It changes whenever a part may have ceased to be known. It is no state.
    int32_t left;   ///< On this tick. The last piece of work may take it below zero.
} nav_budget;

bool actli_nav_is_known(const nav_budget *budget, nav_part part);

/// The known parts, of any archetype, that are from one cell or surface.
const nav_part *actli_nav_known_from(const nav_budget *budget, int32_t from, size_t *count);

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

/// Builds what is paid for and is not cached. False if there is no memory.
bool actli_nav_rebuild(nav_budget *budget);

#endif
