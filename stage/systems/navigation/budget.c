#include "agent.h"

/// What a search's job gets at once. Most pairs of surfaces that are sealed off cost less.
enum { FIRST_SEARCH_OFFER = 300 };

enum { MAX_KNOWN_BYTES = NAV_CACHE_BYTES / 4 * 3 };

bool actli_nav_part_precedes(nav_part a, nav_part b) {
    if (a.from != b.from) {
        return a.from < b.from;
    }
    return a.kind != b.kind ? a.kind < b.kind : a.traits < b.traits;
}

static size_t known_count(const nav_budget *budget) {
    return budget->known->used / sizeof(nav_part);
}

/// Where a part is among the known ones, or where it belongs.
static size_t index_of(const nav_budget *budget, nav_part part) {
    const nav_part *parts = budget->known->data;
    size_t low = 0;
    for (size_t high = known_count(budget); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (actli_nav_part_precedes(parts[middle], part)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool actli_nav_is_known(const nav_budget *budget, nav_part part) {
    const size_t index = index_of(budget, part);
    return index < known_count(budget) &&
           nav_same_part(((const nav_part *)budget->known->data)[index], part);
}

const nav_part *actli_nav_known_from(const nav_budget *budget, int32_t from, size_t *count) {
    const size_t first = index_of(budget, (nav_part){.from = from, .kind = INT32_MIN});
    *count = index_of(budget, (nav_part){.from = from, .kind = INT32_MAX}) - first;
    return (const nav_part *)budget->known->data + first;
}

void actli_nav_forget(nav_budget *budget) {
    budget->known->used = 0;
    budget->epoch++;
    *budget->ledger = (nav_ledger){0};
}

static bool has_wide_route(const navigation *system) {
    const nav_agent *agents = system->agents->data;
    for (uint32_t slot = 0; slot < nav_agent_count(system); slot++) {
        if (agents[slot].route.scope != NAV_NEARBY) {
            return true;
        }
    }
    return false;
}

static bool knows_too_much(const nav_budget *budget, const nav_planner *planner) {
    const uint32_t cost = budget->ledger->cost / planner->live.simulator.time_scale;
    return known_count(budget) == NAV_MAX_KNOWN_PARTS || budget->ledger->bytes > MAX_KNOWN_BYTES ||
           cost > NAV_MAX_KNOWN_COST ||
           (cost > NAV_USUAL_KNOWN_COST && !has_wide_route(nav_system(budget->stage)));
}

static void remember(nav_budget *budget, nav_planner *planner, nav_part part) {
    nav_ledger *ledger = budget->ledger;
    if (actli_nav_is_known(budget, part)) {
        return;
    }
    if (knows_too_much(budget, planner)) {
        budget->known->used = 0;
        budget->epoch++;
        ledger->cost = ledger->bytes = 0;
    }
    if (part.kind != NAV_ABILITIES) {
        const nav_entry *entry = actli_nav_part(planner, part);
        ledger->cost += entry->cost;
        ledger->bytes += entry->size;
    }
    nav_part *parts = budget->known->data;
    const size_t index = index_of(budget, part);
    memmove(parts + index + 1, parts + index, (known_count(budget) - index) * sizeof *parts);
    parts[index] = part;
    budget->known->used += sizeof *parts;
}

bool actli_nav_fund(nav_budget *budget, nav_job *job, int32_t offer) {
    ACTLI_ASSERT(job->active);
    nav_planner *planner =
        offer > 0 ? actli_nav_planner(budget->stage, nav_archetype_of(job->part), NULL) : NULL;
    if (!planner) {
        return false;
    }
    const uint32_t limit = job->paid + (uint32_t)offer;
    const uint32_t cost = actli_nav_build(planner, job->part, limit);
    if (cost > limit) {
        budget->left -= offer;
        job->paid = limit;
        return false;
    }
    budget->left -= cost > job->paid ? (int32_t)(cost - job->paid) : 0;
    remember(budget, planner, job->part);
    *job = (nav_job){0};
    return true;
}

/// A cell is built at one go. One that has no place is cheap, and is not remembered.
static bool learn_cell(nav_budget *budget, nav_planner *planner, nav_part part) {
    if (budget->left <= 0) {
        return false;
    }
    const nav_entry *cell = actli_nav_part(planner, part);
    if (cell->count) {
        budget->left -= (int32_t)cell->cost;
        remember(budget, planner, part);
    }
    return true;
}

bool actli_nav_learn_area(nav_budget *budget, nav_planner *planner, actl_bounds box) {
    nav_scan scan = actli_nav_scan(planner, box);
    for (int32_t cell; (cell = actli_nav_next_cell(planner, &scan)) >= 0;) {
        const nav_part part = nav_cell_part(planner, cell);
        if (!actli_nav_is_known(budget, part) && !learn_cell(budget, planner, part)) {
            return false;
        }
    }
    return true;
}

bool actli_nav_learn(nav_budget *budget, nav_planner *planner, nav_part part) {
    if (actli_nav_is_known(budget, part)) {
        return true;
    }
    if (part.kind == NAV_PLACES) {
        return learn_cell(budget, planner, part);
    }
    const bool searched = part.kind >= 0;
    nav_job *job = &budget->ledger->jobs[searched ? NAV_SEARCH_JOB : NAV_PLAIN_JOB];
    if (job->active && !nav_same_part(job->part, part) &&
        (searched || !actli_nav_fund(budget, job, budget->left))) {
        return false;
    }
    if (!job->active) {
        if (!searched && part.kind != NAV_ABILITIES &&
            !actli_nav_learn_area(budget, planner, actli_nav_link_range(planner, part))) {
            return false;
        }
        *job = (nav_job){.part = part, .active = 1};
    }
    const bool limited = searched && budget->left > FIRST_SEARCH_OFFER;
    return actli_nav_fund(budget, job, limited ? FIRST_SEARCH_OFFER : budget->left);
}

bool actli_nav_rebuild(nav_budget *budget) {
    const nav_part *parts = budget->known->data;
    uint32_t cost = 0;
    budget->epoch++;
    for (size_t i = 0; i < known_count(budget); i++) {
        nav_planner *planner = actli_nav_planner(budget->stage, nav_archetype_of(parts[i]), NULL);
        if (!planner) {
            return false;
        }
        // A planner keeps few sets of abilities, and measures them when links need them.
        if (parts[i].kind != NAV_ABILITIES &&
            cost / planner->live.simulator.time_scale <= NAV_MAX_KNOWN_COST) {
            cost += actli_nav_part(planner, parts[i])->cost;
        }
    }
    for (size_t i = 0; i < NAV_JOB_COUNT; i++) {
        const nav_job *job = &budget->ledger->jobs[i];
        if (job->active) {
            nav_planner *planner =
                actli_nav_planner(budget->stage, nav_archetype_of(job->part), NULL);
            if (!planner) {
                return false;
            }
            (void)actli_nav_build(planner, job->part, job->paid);
        }
    }
    return true;
}
