// The links that need a search: wall jumps, swims, springs, run-ups, and whatever else the moveset
// can do. A group is a set of surfaces that all lead to each other. Each group is searched from
// once, for ways to the surfaces that it cannot yet get to.
#include "graph.h"

enum {
    MAX_TARGETS = 24,
    PHASES = 8, ///< Times at which to start from a place beside a platform.
    GROUP_TICKS = 12000,
    TICKS_PER_PLACE = 600,
    TICKS_PER_FIND = 12000,
    SLICE_TICKS = 1000,
    FULL_SEARCH_PLACES = 3000, ///< A level with more gets no more time than that.
};

typedef struct link_search {
    nav_planner *planner;
    bool *known;   ///< By surface: the group can get there.
    bool *returns; ///< It can get to the group.
    bool *explored;
    int32_t *queue;
    int32_t *group;
    size_t group_count;
    const nav_surface *member;        ///< Any one of the group.
    int32_t targets[MAX_TARGETS + 1]; ///< The nearest surfaces that are not known.
    size_t target_count;
    uint64_t deadline;
} link_search;

static void visit(link_search *work, bool *marks, int32_t surface, size_t *count) {
    if (!marks[surface]) {
        marks[surface] = true;
        work->queue[(*count)++] = surface;
    }
}

static void mark_known(link_search *work, int32_t start) {
    const nav_graph *graph = &work->planner->graph;
    size_t count = 0;
    visit(work, work->known, start, &count);
    for (size_t next = 0; next < count; next++) {
        const nav_surface *surface = &graph->surfaces.items[work->queue[next]];
        for (uint32_t i = 0; i < surface->count; i++) {
            for (int32_t link = graph->places.items[graph->chain[surface->first + i]].first_link;
                 link >= 0; link = graph->links.items[link].next) {
                visit(work, work->known, nav_surface_of(graph, graph->links.items[link].to),
                      &count);
            }
        }
    }
}

static void find_group(link_search *work, int32_t start) {
    const nav_graph *graph = &work->planner->graph;
    memset(work->known, 0, graph->surfaces.count * sizeof *work->known);
    memset(work->returns, 0, graph->surfaces.count * sizeof *work->returns);
    mark_known(work, start);

    size_t count = 0;
    visit(work, work->returns, start, &count);
    work->group_count = 0;
    for (size_t next = 0; next < count; next++) {
        const int32_t surface = work->queue[next];
        if (work->known[surface] && !work->explored[surface]) {
            work->group[work->group_count++] = surface;
            work->explored[surface] = true;
        }
        for (int32_t link = graph->surfaces.items[surface].first_link_in; link >= 0;
             link = graph->links.items[link].next_in) {
            visit(work, work->returns, nav_surface_of(graph, graph->links.items[link].from),
                  &count);
        }
    }
}

static float box_gap(actl_bounds a, actl_bounds b) {
    return fmaxf(fmaxf(a.min.x - b.max.x, b.min.x - a.max.x), 0) +
           fmaxf(fmaxf(a.min.y - b.max.y, b.min.y - a.max.y), 0);
}

static void choose_targets(link_search *work) {
    const nav_graph *graph = &work->planner->graph;
    float gaps[MAX_TARGETS + 1];
    int32_t *targets = work->targets;
    size_t count = 0;
    for (size_t surface = 0; surface < graph->surfaces.count; surface++) {
        if (work->known[surface] ||
            !nav_may_connect(&graph->surfaces.items[surface], work->member)) {
            continue;
        }
        float gap = INFINITY;
        for (size_t i = 0; i < work->group_count; i++) {
            gap = fminf(gap, box_gap(graph->surfaces.items[surface].bounds,
                                     graph->surfaces.items[work->group[i]].bounds));
        }
        size_t at = count;
        for (; at > 0 && gaps[at - 1] > gap; at--) {
            gaps[at] = gaps[at - 1];
            targets[at] = targets[at - 1];
        }
        gaps[at] = gap;
        targets[at] = (int32_t)surface;
        count += count < MAX_TARGETS;
    }

    work->target_count = count;
}

static float heuristic(const nav_search *search, actl_vec2 feet) {
    const link_search *work = search->query.user;
    float least = 1000;
    for (size_t i = 0; i < work->target_count; i++) {
        const nav_surface *surface = &work->planner->graph.surfaces.items[work->targets[i]];
        const float gap = nav_distance_to_box(surface->bounds, feet);
        least = gap < least ? gap : least;
    }
    return least;
}

static uint32_t root_tick(const nav_graph *graph, uint32_t root) {
    const nav_platform *platform =
        actli_nav_platform_near(graph->platforms, graph->places.items[root / PHASES].position, 4);
    return NAV_REST_TICKS + (platform ? platform->period / PHASES * (root % PHASES) : 0);
}

static nav_verdict check(nav_search *search, const actli_trial *trial) {
    link_search *work = search->query.user;
    const nav_graph *graph = &work->planner->graph;
    const int32_t place = actli_nav_locate(graph, &trial->motion.body, trial->tick);
    const int32_t from = (int32_t)(search->current.root / PHASES);
    const int32_t surface = nav_surface_of(graph, place);
    if (place < 0 || (surface == nav_surface_of(graph, from) && !search->current.left_ground)) {
        return NAV_CONTINUE;
    }
    if (work->known[surface]) {
        return NAV_PRUNE;
    }
    nav_step steps[NAV_MAX_LINK_STEPS];
    const nav_move move = {steps, actli_nav_search_path(search, steps), place};
    if (actli_nav_try_link(work->planner, from, root_tick(graph, search->current.root), move,
                           surface)) {
        mark_known(work, surface);
        choose_targets(work);
        work->deadline += (uint64_t)TICKS_PER_FIND * work->planner->simulator.time_scale;
    }
    return work->target_count ? NAV_PRUNE : NAV_FOUND;
}

static void add_roots(link_search *work, const nav_surface *surface) {
    nav_planner *planner = work->planner;
    const nav_graph *graph = &planner->graph;
    for (uint32_t i = 0; i < surface->count; i++) {
        // The ends come first, so that they are not taken for their neighbours.
        const uint32_t along = i == 0 ? surface->count - 1 : i - 1;
        const uint32_t place = (uint32_t)graph->chain[surface->first + along];
        for (uint32_t root = place * PHASES; root < (place + 1) * PHASES; root++) {
            const uint32_t tick = root_tick(graph, root);
            if ((root % PHASES == 0 || tick != NAV_REST_TICKS) &&
                actli_nav_place_at_rest(planner, &graph->places.items[place], tick)) {
                actli_nav_search_add(&planner->search, planner->trial, root);
            }
        }
    }
}

static void explore_group(link_search *work) {
    nav_planner *planner = work->planner;
    const nav_graph *graph = &planner->graph;
    uint64_t ticks = GROUP_TICKS;
    for (size_t i = 0; i < work->group_count; i++) {
        ticks += (uint64_t)TICKS_PER_PLACE * graph->surfaces.items[work->group[i]].count;
    }
    ticks *= planner->simulator.time_scale;
    work->deadline = planner->simulator.ticks +
                     (graph->truncated ? ticks * FULL_SEARCH_PLACES / graph->places.count : ticks);
    choose_targets(work);
    nav_query query = {.check = check,
                       .heuristic = heuristic,
                       .user = work,
                       .max_steps = NAV_MAX_LINK_STEPS,
                       .max_ticks = NAV_MAX_MOVE_TICKS - 1};
    for (uint32_t resolution = 0;
         resolution < 3 && work->target_count && planner->simulator.ticks < work->deadline;
         resolution++) {
        query.resolution = resolution;
        actli_nav_search_begin(&planner->search, &query);
        for (size_t i = 0; i < work->group_count; i++) {
            add_roots(work, &graph->surfaces.items[work->group[i]]);
        }
        while (planner->simulator.ticks < work->deadline &&
               actli_nav_search_run(&planner->search, SLICE_TICKS)) {
        }
    }
}

void actli_nav_add_searched_links(nav_planner *planner) {
    const size_t count = planner->graph.surfaces.count;
    link_search work = {.planner = planner,
                        .known = actli_arena_allocate(&planner->arena, count, sizeof(bool)),
                        .returns = actli_arena_allocate(&planner->arena, count, sizeof(bool)),
                        .explored = actli_arena_allocate(&planner->arena, count, sizeof(bool)),
                        .queue = actli_arena_allocate(&planner->arena, count, sizeof(int32_t)),
                        .group = actli_arena_allocate(&planner->arena, count, sizeof(int32_t))};
    planner->graph.truncated = planner->graph.places.count > FULL_SEARCH_PLACES;
    for (size_t i = 0; i < count && !planner->arena.failed; i++) {
        if (!work.explored[i]) {
            work.member = &planner->graph.surfaces.items[i];
            find_group(&work, (int32_t)i);
            explore_group(&work);
        }
    }
}
