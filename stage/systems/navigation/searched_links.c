// The links that need a search: wall jumps, swims, springs, run-ups, and whatever else the moveset
// can do. One search leads from one surface toward one other.
#include "graph.h"

enum {
    PHASES = 8, ///< Times at which to start from a place beside a platform.
    SEARCH_TICKS = 12000,
    RESOLUTIONS = 3,
    AIR_CELLS_A_TICK = 32, ///< That a flood covers in the time of a trial tick.
};

// In metres.
static const float air_margin = 12;  ///< Around the two surfaces, within which air must join them.
static const float far_landing = 24; ///< Beyond which a landing on the way is worth keeping.

typedef struct link_search {
    nav_planner *planner;
    nav_draft *draft;
    nav_surface from, to;
} link_search;

static float heuristic(const nav_search *search, actl_vec2 feet) {
    return nav_distance_to_box(((const link_search *)search->query.user)->to.bounds, feet);
}

static int32_t root_place(const link_search *work, uint32_t root) {
    // The ends come first, so that they are not taken for their neighbours.
    const int32_t along = (int32_t)(root / PHASES);
    return work->from.first + (along == 0 ? work->from.count - 1 : along - 1);
}

static uint32_t root_tick(const link_search *work, uint32_t root) {
    const nav_platform *platform =
        actli_nav_platform_near(nav_platforms_of(work->planner),
                                actli_nav_place(work->planner, root_place(work, root)).position, 4);
    return NAV_REST_TICKS + (platform ? platform->period / PHASES * (root % PHASES) : 0);
}

static bool has_link_to(const link_search *work, int32_t place) {
    for (uint32_t i = 0; i < work->draft->link_count; i++) {
        if (actli_nav_same_floor(work->planner, work->draft->links[i].to, place)) {
            return true;
        }
    }
    return false;
}

static nav_verdict check(nav_search *search, const actli_trial *trial) {
    const link_search *work = search->query.user;
    nav_planner *planner = work->planner;
    const int32_t place = actli_nav_locate(planner, &trial->motion.body, trial->tick);
    if (place < 0) {
        return NAV_CONTINUE;
    }
    if (actli_nav_same_floor(planner, work->from.first, place)) {
        return search->current.left_ground ? NAV_PRUNE : NAV_CONTINUE;
    }
    const bool wanted = actli_nav_same_floor(planner, work->to.first, place);
    const bool distant =
        nav_distance_to_box(work->from.bounds, trial->motion.body.position) > far_landing;
    if (!wanted && (!distant || has_link_to(work, place))) {
        return NAV_PRUNE;
    }
    nav_step steps[NAV_MAX_PATH_STEPS];
    const nav_move move = {steps, actli_nav_search_path(search, steps), place};
    const uint32_t root = search->current.root;
    const bool works = actli_nav_try_link(planner, work->draft, root_place(work, root),
                                          root_tick(work, root), move, place);
    return works && wanted ? NAV_FOUND : NAV_PRUNE;
}

/// False if solids seal the two surfaces off from each other.
static bool air_joins(const link_search *work) {
    const nav_cache *cache = work->planner->cache;
    nav_simulator *simulator = &work->planner->link_finder.simulator;
    if (work->from.platform >= 0 || work->to.platform >= 0) {
        return true;
    }
    nav_air_grid air = {.marks = cache->air_marks, .queue = cache->air_queue};
    actli_nav_air_cover(&air, NAV_AIR_CELLS, simulator,
                        nav_grow(nav_union(work->from.bounds, work->to.bounds), air_margin),
                        cache->air_shapes, NAV_AIR_SHAPES);
    actli_nav_air_seed(&air, nav_around(nav_above_feet(work->from.ends[0]), 0), 1);
    actli_nav_air_flood(&air, 0);
    simulator->ticks += air.width * air.height / AIR_CELLS_A_TICK;
    return actli_nav_air_mark(&air, nav_above_feet(work->to.ends[0])) != 0;
}

static void add_root(const link_search *work, uint32_t root) {
    nav_planner *planner = work->planner;
    const uint32_t tick = root_tick(work, root);
    if ((root % PHASES == 0 || tick != NAV_REST_TICKS) &&
        actli_nav_place_at_rest(&planner->link_finder,
                                actli_nav_place(planner, root_place(work, root)), tick)) {
        actli_nav_search_add(&planner->link_search, planner->link_finder.trial, root);
    }
}

/// Does the next small piece of the work. False once there is no more.
static bool advance(link_search *work) {
    nav_draft *draft = work->draft;
    nav_search *search = &work->planner->link_search;
    if (!draft->searching) {
        if (draft->rounds == RESOLUTIONS ||
            (draft->rounds == 0 &&
             (actli_nav_same_floor(work->planner, work->from.first, work->to.first) ||
              !air_joins(work)))) {
            return false;
        }
        actli_nav_search_begin(search, &(nav_query){.check = check,
                                                    .heuristic = heuristic,
                                                    .user = work,
                                                    .resolution = draft->rounds++,
                                                    .max_steps = NAV_MAX_PATH_STEPS,
                                                    .max_ticks = NAV_MAX_MOVE_TICKS - 1});
        draft->roots = 0;
        draft->searching = true;
        return true;
    }
    search->query.user = work;
    if (draft->roots < (uint32_t)work->from.count * PHASES) {
        add_root(work, draft->roots++);
        return true;
    }
    draft->searching = actli_nav_search_run(search, 1);
    return !search->stopped;
}

bool actli_nav_add_searched_links(nav_planner *planner, nav_draft *draft, uint32_t limit) {
    nav_simulator *simulator = &planner->link_finder.simulator;
    link_search work = {planner, draft, actli_nav_surface(planner, draft->part.from),
                        actli_nav_surface(planner, draft->part.kind)};
    planner->link_search.abilities = actli_nav_abilities(planner, nav_facts_of(draft->part));
    bool more = true;
    while (more && draft->cost <= limit) {
        simulator->ticks = 0;
        more = advance(&work);
        draft->cost += (uint32_t)simulator->ticks;
        more = more && draft->cost < SEARCH_TICKS * simulator->time_scale;
    }
    planner->link_search.query.user = NULL;
    return !more;
}
