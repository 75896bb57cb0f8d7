// Builds a graph. After the plain moves, each group of surfaces that all lead to each other is
// searched from once, for ways to the surfaces that it cannot yet get to: wall jumps, swims,
// springs, run-ups, and whatever else the moveset can do.
#include "systems/navigation/graph.h"

enum {
    MAX_TARGETS = 24,
    PHASES = 8, ///< Times at which to start from a place beside a platform.
    GROUP_TICKS = 12000,
    TICKS_PER_PLACE = 600,
    TICKS_PER_FIND = 12000,
    SLICE_TICKS = 1000,
    FULL_SEARCH_PLACES = 3000, ///< A level with more gets no more time than that.
};

typedef struct explorer {
    nav_builder *builder;
    bool *known;   ///< By surface: the group can get there.
    bool *returns; ///< It can get to the group.
    bool *explored;
    int32_t *queue;
    int32_t *first_in; ///< By surface: a link that ends there, in a list through `next_in`.
    ACTLI_ARRAY(int32_t) next_in;
    ACTLI_ARRAY(int32_t) group;
    const nav_surface *member;    ///< Any one of the group.
    int32_t targets[MAX_TARGETS]; ///< The nearest surfaces that are not known.
    size_t target_count;
    uint64_t deadline;
} explorer;

static void index_new_links(explorer *work) {
    const nav_graph *graph = work->builder->graph;
    while (work->next_in.count < graph->links.count) {
        const int32_t link = (int32_t)work->next_in.count;
        int32_t *next = ACTLI_PUSH(work->builder->arena, &work->next_in);
        if (!next) {
            return;
        }
        int32_t *first = &work->first_in[nav_surface_of(graph, graph->links.items[link].to)];
        *next = *first;
        *first = link;
    }
}

static void visit(explorer *work, bool *marks, int32_t surface, size_t *count) {
    if (!marks[surface]) {
        marks[surface] = true;
        work->queue[(*count)++] = surface;
    }
}

static void mark_known(explorer *work, int32_t start) {
    const nav_graph *graph = work->builder->graph;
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

static void find_group(explorer *work, int32_t start) {
    const nav_graph *graph = work->builder->graph;
    memset(work->known, 0, graph->surfaces.count * sizeof *work->known);
    memset(work->returns, 0, graph->surfaces.count * sizeof *work->returns);
    mark_known(work, start);
    index_new_links(work);
    size_t count = 0;
    visit(work, work->returns, start, &count);
    work->group.count = 0;
    for (size_t next = 0; next < count; next++) {
        const int32_t surface = work->queue[next];
        int32_t *member = work->known[surface] && !work->explored[surface]
                              ? ACTLI_PUSH(work->builder->arena, &work->group)
                              : NULL;
        if (member) {
            *member = surface;
            work->explored[surface] = true;
        }
        for (int32_t link = work->first_in[surface]; link >= 0; link = work->next_in.items[link]) {
            visit(work, work->returns, nav_surface_of(graph, graph->links.items[link].from),
                  &count);
        }
    }
}

static float box_gap(actl_bounds a, actl_bounds b) {
    return fmaxf(fmaxf(a.min.x - b.max.x, b.min.x - a.max.x), 0) +
           fmaxf(fmaxf(a.min.y - b.max.y, b.min.y - a.max.y), 0);
}

static void choose_targets(explorer *work) {
    const nav_graph *graph = work->builder->graph;
    float gaps[MAX_TARGETS + 1];
    int32_t targets[MAX_TARGETS + 1];

    size_t count = 0;
    for (size_t surface = 0; surface < graph->surfaces.count; surface++) {
        if (work->known[surface] || !nav_may_meet(&graph->surfaces.items[surface], work->member)) {
            continue;
        }
        float gap = INFINITY;
        for (size_t i = 0; i < work->group.count; i++) {
            gap = fminf(gap, box_gap(graph->surfaces.items[surface].bounds,
                                     graph->surfaces.items[work->group.items[i]].bounds));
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
    memcpy(work->targets, targets, count * sizeof *targets);
    work->target_count = count;
}

static float estimate(const nav_search *search, actl_vec2 feet) {
    const explorer *work = search->quest.user;
    float least = 1000;
    for (size_t i = 0; i < work->target_count; i++) {
        const nav_surface *surface = &work->builder->graph->surfaces.items[work->targets[i]];
        const float gap = nav_gap(surface->bounds, feet);
        least = gap < least ? gap : least;
    }
    return least;
}

static uint32_t root_tick(const nav_graph *graph, uint32_t root) {
    const nav_platform *platform =
        actli_nav_platform_near(graph->platforms, graph->places.items[root / PHASES].position, 4);
    return NAV_REST_TICKS + (platform ? platform->period / PHASES * (root % PHASES) : 0);
}

static nav_verdict judge(const nav_search *search, const actli_trial *trial, unsigned bits) {
    (void)bits;
    explorer *work = search->quest.user;
    const nav_graph *graph = work->builder->graph;
    const int32_t place = actli_nav_locate(graph, &trial->motion.body, trial->tick);
    const int32_t from = (int32_t)(search->current.root / PHASES);
    const int32_t surface = nav_surface_of(graph, place);
    if (place < 0 || (surface == nav_surface_of(graph, from) && !search->current.flown)) {
        return NAV_GO_ON;
    }
    if (work->known[surface]) {
        return NAV_DROP;
    }
    nav_step steps[NAV_MAX_LINK_STEPS];
    const nav_move move = {steps, actli_nav_search_path(search, steps), place};
    if (actli_nav_try_link(work->builder, from, root_tick(graph, search->current.root), move,
                           surface)) {
        mark_known(work, surface);
        choose_targets(work);
        work->deadline += (uint64_t)TICKS_PER_FIND * work->builder->lab.scale;
    }
    return work->target_count ? NAV_DROP : NAV_STOP;
}

static void add_roots(explorer *work, const nav_surface *surface) {
    nav_builder *builder = work->builder;
    const nav_graph *graph = builder->graph;
    for (uint32_t i = 0; i < surface->count; i++) {
        // The ends come first, so that they are not taken for their neighbours.
        const uint32_t along = i == 0 ? surface->count - 1 : i - 1;
        const uint32_t place = (uint32_t)graph->chain[surface->first + along];
        for (uint32_t root = place * PHASES; root < (place + 1) * PHASES; root++) {
            const uint32_t tick = root_tick(graph, root);
            if ((root % PHASES == 0 || tick != NAV_REST_TICKS) &&
                actli_nav_rest(&builder->lab, graph, &graph->places.items[place], tick,
                               builder->trial)) {
                actli_nav_search_add(builder->search, builder->trial, root);
            }
        }
    }
}

static void explore_group(explorer *work) {
    nav_builder *builder = work->builder;
    const nav_graph *graph = builder->graph;
    uint64_t ticks = GROUP_TICKS;
    for (size_t i = 0; i < work->group.count; i++) {
        ticks += (uint64_t)TICKS_PER_PLACE * graph->surfaces.items[work->group.items[i]].count;
    }
    ticks *= builder->lab.scale;
    work->deadline = builder->lab.ticks +
                     (graph->hurried ? ticks * FULL_SEARCH_PLACES / graph->places.count : ticks);
    choose_targets(work);
    for (uint32_t grain = 0; grain < 3 && work->target_count && builder->lab.ticks < work->deadline;
         grain++) {
        actli_nav_search_begin(builder->search, &(nav_quest){.lab = &builder->lab,
                                                             .skills = &graph->skills,
                                                             .platforms = graph->platforms,
                                                             .judge = judge,
                                                             .estimate = estimate,
                                                             .user = work,
                                                             .grain = grain,
                                                             .max_steps = NAV_MAX_LINK_STEPS,
                                                             .max_ticks = NAV_MAX_MOVE_TICKS - 1});
        for (size_t i = 0; i < work->group.count; i++) {
            add_roots(work, &graph->surfaces.items[work->group.items[i]]);
        }
        while (builder->lab.ticks < work->deadline &&
               actli_nav_search_run(builder->search, SLICE_TICKS)) {
        }
    }
}

void actli_nav_link_rest(nav_builder *builder) {
    const size_t count = builder->graph->surfaces.count;
    explorer work = {.builder = builder,
                     .known = actli_arena_allocate(builder->arena, count, sizeof(bool)),
                     .returns = actli_arena_allocate(builder->arena, count, sizeof(bool)),
                     .explored = actli_arena_allocate(builder->arena, count, sizeof(bool)),
                     .queue = actli_arena_allocate(builder->arena, count, sizeof(int32_t)),
                     .first_in = actli_arena_allocate(builder->arena, count, sizeof(int32_t))};
    for (size_t i = 0; i < count && !builder->arena->failed; i++) {
        work.first_in[i] = NAV_NONE;
    }
    for (size_t i = 0; i < count && !builder->arena->failed; i++) {
        if (!work.explored[i]) {
            work.member = &builder->graph->surfaces.items[i];
            find_group(&work, (int32_t)i);
            if (!builder->arena->failed) {
                explore_group(&work);
            }
        }
    }
}

static uint64_t hash_graph(const nav_graph *graph) {
    uint64_t hash = ACTLI_HASH_SEED ^ graph->places.count;
    for (size_t i = 0; i < graph->links.count; i++) {
        const nav_link *link = &graph->links.items[i];
        const uint64_t words[] = {(uint64_t)link->from, (uint64_t)link->to, link->cost};
        for (size_t j = 0; j < ACTLI_COUNT(words); j++) {
            hash = (hash ^ words[j]) * UINT64_C(0x100000001b3);
        }
    }
    return hash;
}

bool actli_nav_build(nav_builder *builder) {
    nav_graph *graph = builder->graph;
    graph->platforms = actli_nav_platforms(actl_stage_level(builder->lab.stage), builder->arena);
    if (!actli_nav_measure(&builder->lab, builder->arena, &graph->skills)) {
        return false;
    }
    actli_nav_find_places(builder);
    if (!builder->arena->failed) {
        graph->hurried = graph->places.count > FULL_SEARCH_PLACES;
        actli_nav_link_moves(builder);
        actli_nav_link_rest(builder);
    }
    graph->trial_ticks = builder->lab.ticks;
    graph->hash = hash_graph(graph);
    return !builder->arena->failed;
}
