#include "pathfinding.h"

/// What to do with a node. An item of the open list is a node times STAGE_COUNT, plus one of these.
enum { ARRIVE, JUMP_NEAR, JUMP_FAR, LIST_TARGETS, SEARCH, STAGE_COUNT };

enum {
    // The detour, in ticks, that it takes rather than look for more links.
    FAR_PENALTY_TICKS = 60,
    SEARCH_PENALTY_TICKS = 600,
    OPENING_PENALTY_TICKS = 10,

    // The searches that may fail. They grow with the trip, and with what a wide search has reached.
    MAX_FAILED_SEARCHES = 16,
    METRES_A_FAILED_SEARCH = 8,
    SURFACES_A_FAILED_SEARCH = 8,
    FEW_SURFACES = 32, ///< Among which a wide search would try nothing new.

    MAX_PARTS =
        NAV_MAX_KNOWN_PARTS / 4 * 3, ///< So that all that one plan uses can be known at once.
    FAILED_SEARCHES_A_TARGET = 4,
    COSTLY_SEARCH = 1000, ///< A failure that costs less was ruled out at once, and does not count.
    SURFACE_WORK = 2,
    LIST_WORK = 12,
    OPENING_COLUMNS = 24,
};

/// The open lists. Only a search of NAV_WIDE uses more than the first. It shares its effort among
/// them, so that no number of far jumps and searches near the goal holds up a long way round.
enum { NEAR_QUEUE, FAR_QUEUE, SEARCH_QUEUE };
static const uint32_t queue_prices[NAV_PATH_QUEUES] = {1, 6, 3};

static const struct nav_path_rules {
    float cost_weight, estimate_weight;
    float search_range;  ///< In metres, from a surface to those that it searches for.
    uint32_t max_effort; ///< The cost of the parts that it may use, known or not.
    uint32_t max_work;
    bool known_only;
} rules_by_scope[] = {
    [NAV_NEARBY] = {1, 1.5F, 24, 250000, 3000, false},
    [NAV_WIDE] = {0.125F, 1, 12, NAV_MAX_KNOWN_COST / 4 * 3, 20000, false},
    [NAV_WIDE_KNOWN] = {1, 1, 0, 0, 20000, true},
    [NAV_NEARBY_KNOWN] = {1, 1.5F, 0, 0, 3000, true},
};

static const float search_gap_weight = 6;
static const float shortfall_weight = 3; ///< For what is left after a path that stops short.

// In metres.
static const float change_margin = 3; ///< From a change, within which places are checked.
static const float least_gain = 8;    ///< For a path that stops short of the goal.

int32_t actli_nav_ban_of(int32_t from, int32_t to) {
    return (int32_t)(actli_hash_word(ACTLI_HASH_SEED, (uint64_t)from << 32U | (uint32_t)to) >> 33U);
}

bool actli_nav_is_banned(const int32_t *bans, size_t count, int32_t ban) {
    for (size_t i = 0; i < count; i++) {
        if (bans[i] == ban) {
            return true;
        }
    }
    return false;
}

/// The mark of a place, or the unused one where it belongs. The limit on work keeps some unused.
static nav_path_mark *find_mark(nav_paths *paths, int32_t place) {
    for (uint32_t at = (uint32_t)(actli_hash_word(0, (uint32_t)place) >> 40U);; at++) {
        nav_path_mark *mark = &paths->marks[at % NAV_PATH_MARKS];
        if (mark->round != paths->round || mark->place == place) {
            return mark;
        }
    }
}

static nav_path_mark read_mark(nav_paths *paths, int32_t place) {
    const nav_path_mark *mark = find_mark(paths, place);
    return mark->round == paths->round ? *mark : (nav_path_mark){paths->round, place, 0, 0, 0, 0};
}

static nav_path_mark *make_mark(nav_paths *paths, int32_t place) {
    nav_path_mark *mark = find_mark(paths, place);
    *mark = read_mark(paths, place);
    return mark;
}

static bool is_near_change(const nav_paths *paths, actl_bounds box) {
    for (size_t i = 0; i < paths->change_count; i++) {
        if (nav_box_gap(paths->changes[i], box) < change_margin) {
            return true;
        }
    }
    return false;
}

/// Whether a body could stand there in the level as it is now.
static bool has_footing(const nav_path_search *search, actl_vec2 feet) {
    const nav_simulator *simulator = &search->planner->live.simulator;
    const actl_vec2 size = actli_nav_body_size(simulator);
    search->paths->work++;
    search->paths->used_world = true;
    return actl_world_fits(simulator->world, feet, size) &&
           actli_nav_drop_to_ground(simulator->world, &feet, size.x, 0.1F);
}

/// Whether a change has buried a place, or taken its ground away.
static bool is_lost(const nav_path_search *search, int32_t place) {
    const actl_vec2 feet = actli_nav_place(search->planner, place).position;
    return is_near_change(search->paths, nav_around(feet, 0)) && !has_footing(search, feet);
}

static uint32_t ticks_for(const nav_path_search *search, float metres) {
    return (uint32_t)nav_clamp(metres * search->ticks_a_metre, 0, 1e8F);
}

/// The place in the open list of something that takes `cost` ticks to get to.
static uint32_t priority_of(const nav_path_search *search, uint32_t cost, actl_bounds at) {
    return (uint32_t)(search->rules->cost_weight * (float)cost) +
           ticks_for(search, search->rules->estimate_weight * nav_box_gap(at, search->goal));
}

static uint32_t cost_at(const nav_path_search *search, const nav_path_node *node, int32_t place) {
    return node->cost + ticks_for(search, fabsf((float)(place - node->place)) * NAV_COLUMN_METRES);
}

static bool is_wide(const nav_path_search *search) {
    return search->query->scope == NAV_WIDE;
}

static size_t queue_of(const nav_path_search *search, uint32_t stage) {
    if (!is_wide(search) || stage <= JUMP_NEAR) {
        return NEAR_QUEUE;
    }
    return stage == JUMP_FAR ? FAR_QUEUE : SEARCH_QUEUE;
}

static void push(nav_path_search *search, uint32_t priority, int32_t node, uint32_t stage) {
    nav_heap *open = &search->open[queue_of(search, stage)];
    if (open->count < open->capacity) {
        nav_heap_push(open, priority, (uint32_t)node * STAGE_COUNT + stage);
    }
}

static void open_node(nav_path_search *search, nav_path_node node, uint32_t priority,
                      uint32_t stage) {
    nav_paths *paths = search->paths;
    // Searches leave room for the nodes that lead somewhere.
    if (paths->node_count < (stage == SEARCH ? NAV_PATH_NODES / 2 : NAV_PATH_NODES)) {
        paths->nodes[paths->node_count] = node;
        push(search, priority, (int32_t)paths->node_count++, stage);
    }
}

static void follow_link(nav_path_search *search, int32_t parent, const nav_link *link,
                        int32_t kind) {
    const nav_path_node *from = &search->paths->nodes[parent];
    if (link->from < from->low || link->from > from->high ||
        read_mark(search->paths, link->to_surface).wholly_reached ||
        !actli_nav_link_is_served(search->planner, link) ||
        actli_nav_is_banned(search->query->bans, search->query->ban_count,
                            actli_nav_ban_of(link->from, link->to))) {
        return;
    }
    const nav_path_node node = {.place = link->to,
                                .parent = parent,
                                .link = {link->from, link->to, kind},
                                .cost = cost_at(search, from, link->from) + link->cost};
    open_node(search, node, priority_of(search, node.cost, link->landing), ARRIVE);
}

/// Whether the search may use a part. If it has to wait for it, it is pending.
static bool may_use(nav_path_search *search, nav_part part) {
    const nav_path_query *query = search->query;
    if (search->rules->known_only) {
        return actli_nav_is_known(query->budget, part);
    }
    search->pending = !actli_nav_learn(query->budget, search->planner, part);
    search->paths->awaited = search->pending && part.kind >= 0 ? part : (nav_part){0};
    return !search->pending;
}

/// Follows one part's links from a node. Returns the cost of a part that has none, or else 0.
static uint32_t follow_links(nav_path_search *search, int32_t index, int32_t kind, uint32_t stage) {
    const nav_part part = nav_part_of(search->planner, search->query->facts,
                                      search->paths->nodes[index].surface, kind);
    if (!may_use(search, part)) {
        return 0;
    }
    const nav_entry *entry = actli_nav_part(search->planner, part);
    if (!search->rules->known_only) {
        search->effort[queue_of(search, stage)] += entry->cost;
        search->part_count++;
    }
    search->paths->work += entry->count / 8U;
    for (uint32_t i = 0; i < entry->count; i++) {
        follow_link(search, index, &nav_links_of(entry)[i], kind);
    }
    return entry->count ? 0 : entry->cost;
}

/// Walks on from the end of a floor, where a door may have opened or a bridge been laid.
static void follow_opening(nav_path_search *search, int32_t index, int32_t end, float side) {
    actl_body body = {.position = actli_nav_place(search->planner, end).position,
                      .on_ground = true};
    if (!is_near_change(search->paths, nav_around(body.position, 0))) {
        return;
    }
    for (int columns = 1; columns <= OPENING_COLUMNS; columns++) {
        body.position.x += side * NAV_COLUMN_METRES;
        if (!has_footing(search, body.position)) {
            return;
        }
        const int32_t place = actli_nav_locate(search->planner, &body, 0);
        if (place >= 0 && !actli_nav_same_floor(search->planner, end, place)) {
            const nav_link link = {.from = end,
                                   .to = place,
                                   .to_surface = actli_nav_place(search->planner, place).surface,
                                   .landing = nav_around(body.position, 0),
                                   .cost = ticks_for(search, (float)columns * NAV_COLUMN_METRES) +
                                           OPENING_PENALTY_TICKS};
            follow_link(search, index, &link, NAV_OPENING);
            return;
        }
    }
}

static void walk_past_end(nav_path_search *search, int32_t index, const nav_surface *surface,
                          bool right) {
    const int32_t end = right ? surface->first + surface->count - 1 : surface->first;
    const nav_path_node *from = &search->paths->nodes[index];
    if (end != (right ? from->high : from->low)) {
        return;
    }
    const int32_t next = actli_nav_beyond(search->planner, surface, right);
    if (next >= 0) {
        const nav_path_node node = {.place = next,
                                    .parent = index,
                                    .link = {.from = NAV_NONE},
                                    .cost = cost_at(search, from, end) +
                                            ticks_for(search, NAV_COLUMN_METRES)};
        const actl_bounds at = actli_nav_sweep(search->planner, surface->platform,
                                               nav_around(surface->ends[right], 0));
        open_node(search, node, priority_of(search, node.cost, at), ARRIVE);
    } else if (surface->platform < 0) {
        follow_opening(search, index, end, right ? 1.0F : -1.0F);
    }
}

/// Sets how far a node can walk on its surface. False if its own place is lost.
static bool find_range(const nav_path_search *search, nav_path_node *node,
                       const nav_surface *surface) {
    const int32_t last = surface->first + surface->count - 1;
    if (surface->platform >= 0 || !is_near_change(search->paths, surface->bounds)) {
        node->low = surface->first;
        node->high = last;
        return true;
    }
    node->low = node->high = node->place;
    while (node->low > surface->first && !is_lost(search, node->low - 1)) {
        node->low--;
    }
    while (node->high < last && !is_lost(search, node->high + 1)) {
        node->high++;
    }
    return node->parent < 0 || !is_lost(search, node->place);
}

/// The place that a node can walk to which is nearest to a box.
static int32_t nearest_place(nav_planner *planner, const nav_path_node *node, actl_bounds box) {
    const nav_surface surface = actli_nav_surface(planner, node->place);
    const float own = actli_nav_place(planner, node->place).position.x;
    const int32_t place =
        actli_nav_place_at(planner, &surface, nav_clamp(own, box.min.x, box.max.x), 0);
    const int32_t raised = place < node->low ? node->low : place;
    return raised > node->high ? node->high : raised;
}

static actl_bounds bounds_of(nav_planner *planner, int32_t place) {
    const nav_place found = actli_nav_place(planner, place);
    return actli_nav_sweep(planner, found.platform, nav_around(found.position, 0));
}

/// Puts off a stage of a node. A search for the shortest known path puts off nothing.
static uint32_t penalty(const nav_path_search *search, uint32_t ticks) {
    return search->query->scope == NAV_WIDE_KNOWN
               ? 0
               : ticks * search->planner->live.simulator.time_scale;
}

static void arrive(nav_path_search *search, int32_t index) {
    nav_paths *paths = search->paths;
    nav_path_node *node = &paths->nodes[index];
    if (!may_use(search, nav_cell_part(search->planner, node->place))) {
        return;
    }
    const nav_surface surface = actli_nav_surface(search->planner, node->place);
    if (read_mark(paths, surface.first).wholly_reached || !find_range(search, node, &surface) ||
        read_mark(paths, node->low).expanded) {
        return;
    }
    node->surface = surface.first;
    make_mark(paths, node->low)->expanded = true;
    nav_path_mark *mark = make_mark(paths, surface.first);
    mark->reached = true;
    mark->wholly_reached = node->high - node->low + 1 == surface.count;
    paths->expanded[paths->expanded_count++] = index;
    paths->work += SURFACE_WORK;
    if (search->query->to >= node->low && search->query->to <= node->high) {
        search->found = index;
        return;
    }
    walk_past_end(search, index, &surface, false);
    walk_past_end(search, index, &surface, true);
    const int32_t best = nearest_place(search->planner, node, search->goal);
    const uint32_t priority =
        priority_of(search, cost_at(search, node, best), bounds_of(search->planner, best));
    // The added metre lets a walk onto the next surface go first.
    push(search, priority + ticks_for(search, 1), index, JUMP_NEAR);
    push(search, priority + penalty(search, FAR_PENALTY_TICKS), index, JUMP_FAR);
    push(search, priority + penalty(search, SEARCH_PENALTY_TICKS), index, LIST_TARGETS);
}

static void add_target(nav_path_search *search, int32_t index, actl_bounds from,
                       const nav_surface *target) {
    if (read_mark(search->paths, target->first).reached) {
        return;
    }
    const uint32_t priority =
        priority_of(search, search->paths->nodes[index].cost, target->bounds) +
        penalty(search, SEARCH_PENALTY_TICKS) +
        ticks_for(search, search_gap_weight * nav_box_gap(from, target->bounds));
    open_node(search, (nav_path_node){.place = target->first, .parent = index}, priority, SEARCH);
}

static void follow_known_searches(nav_path_search *search, int32_t index) {
    const nav_part own =
        nav_part_of(search->planner, search->query->facts, search->paths->nodes[index].surface, 0);
    size_t count = 0;
    const nav_part *parts = actli_nav_known_from(search->query->budget, own.from, &count);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].traits == own.traits && parts[i].kind >= 0) {
            search->paths->work++;
            follow_links(search, index, parts[i].kind, SEARCH);
        }
    }
}

/// Opens a search for each surface nearby that has not been reached, and for the goal's.
static void list_targets(nav_path_search *search, int32_t index) {
    const nav_path_query *query = search->query;
    const actl_bounds from =
        actli_nav_surface(search->planner, search->paths->nodes[index].place).bounds;
    const actl_bounds range = nav_grow(from, search->rules->search_range);
    search->pending = !actli_nav_learn_area(query->budget, search->planner, range);
    if (search->pending) {
        return;
    }
    search->paths->work += LIST_WORK;
    nav_scan scan = actli_nav_scan(search->planner, range);
    nav_surface target;
    while (actli_nav_next_surface(search->planner, &scan, &target)) {
        add_target(search, index, from, &target);
    }
    target = actli_nav_surface(search->planner, query->to);
    if (nav_box_gap(target.bounds, range) > 0) {
        add_target(search, index, from, &target);
    }
}

static void search_for_target(nav_path_search *search, const nav_path_node *pair) {
    const nav_path_mark mark = read_mark(search->paths, pair->place);
    if (mark.reached || mark.failed_searches == FAILED_SEARCHES_A_TARGET) {
        return;
    }
    if (follow_links(search, pair->parent, pair->place, SEARCH) >= COSTLY_SEARCH) {
        make_mark(search->paths, pair->place)->failed_searches++;
        search->failures_left--;
    }
    search->paths->work += !search->pending;
}

static bool may_search(const nav_path_search *search) {
    const uint32_t earned =
        is_wide(search) ? search->paths->expanded_count / SURFACES_A_FAILED_SEARCH : 0;
    return search->failures_left + (int32_t)earned > 0;
}

/// The open list that has had least of its share, or NULL if there is nothing left to do.
static nav_heap *choose_queue(nav_path_search *search) {
    nav_heap *chosen = NULL;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < NAV_PATH_QUEUES; i++) {
        const uint32_t spent = search->effort[i] * queue_prices[i];
        if (search->open[i].count && spent < least && (i != SEARCH_QUEUE || may_search(search))) {
            least = spent;
            chosen = &search->open[i];
        }
    }
    return chosen;
}

/// A step that has to wait changes nothing, and goes back on the open list.
static void take_next(nav_path_search *search, nav_heap *open) {
    const uint32_t priority = nav_heap_least_cost(open);
    const uint32_t item = nav_heap_pop(open);
    const uint32_t stage = item % STAGE_COUNT;
    const int32_t index = (int32_t)(item / STAGE_COUNT);
    if (stage == ARRIVE) {
        arrive(search, index);
    } else if (stage == JUMP_NEAR || stage == JUMP_FAR) {
        follow_links(search, index, stage == JUMP_NEAR ? NAV_NEAR_LINKS : NAV_FAR_LINKS, stage);
    } else if (search->rules->known_only) {
        follow_known_searches(search, index);
    } else if (may_search(search) && stage == LIST_TARGETS) {
        list_targets(search, index);
    } else if (may_search(search)) {
        search_for_target(search, &search->paths->nodes[index]);
    }
    if (search->pending) {
        nav_heap_push(open, priority, item);
    }
}

static bool is_at_limit(const nav_path_search *search) {
    const uint32_t effort =
        search->effort[NEAR_QUEUE] + search->effort[FAR_QUEUE] + search->effort[SEARCH_QUEUE];
    return effort > search->rules->max_effort * search->planner->live.simulator.time_scale ||
           search->paths->work > search->rules->max_work ||
           search->part_count + search->paths->expanded_count > MAX_PARTS ||
           search->paths->expanded_count == NAV_PATH_SURFACES;
}

static void trace_back(const nav_path_search *search, int32_t last, int32_t stop) {
    nav_paths *paths = search->paths;
    paths->stop = stop;
    paths->cost = cost_at(search, &paths->nodes[last], stop) +
                  ticks_for(search, shortfall_weight * nav_box_gap(bounds_of(search->planner, stop),
                                                                   search->goal));
    uint32_t first = NAV_PATH_SURFACES;
    for (int32_t index = last; index >= 0; index = paths->nodes[index].parent) {
        if (paths->nodes[index].link.from >= 0) {
            paths->links[--first] = paths->nodes[index].link;
        }
    }
    paths->link_count = NAV_PATH_SURFACES - first;
    memmove(paths->links, paths->links + first, paths->link_count * sizeof *paths->links);
}

/// The expanded node whose surface has a place, or NAV_NONE.
static int32_t node_that_reaches(const nav_paths *paths, int32_t place) {
    for (uint32_t i = 0; i < paths->expanded_count; i++) {
        const nav_path_node *node = &paths->nodes[paths->expanded[i]];
        if (place >= node->low && place <= node->high) {
            return paths->expanded[i];
        }
    }
    return NAV_NONE;
}

bool actli_nav_was_reached(const nav_paths *paths, int32_t place) {
    return node_that_reaches(paths, place) >= 0;
}

int32_t actli_nav_nearest_reached(const nav_paths *paths, nav_planner *planner, actl_bounds box,
                                  float reach) {
    int32_t nearest = NAV_NONE;
    for (uint32_t i = 0; i < paths->expanded_count; i++) {
        const nav_path_node *node = &paths->nodes[paths->expanded[i]];
        const nav_surface surface = actli_nav_surface(planner, node->place);
        if (surface.platform >= 0 || !nav_overlaps(surface.bounds, nav_grow(box, reach))) {
            continue;
        }
        const int32_t place = nearest_place(planner, node, box);
        const float gap = nav_distance_to_box(box, actli_nav_place(planner, place).position);
        if (gap < reach) {
            reach = gap;
            nearest = place;
        }
    }
    return nearest;
}

/// A search that has run into a limit leads as near to the goal as it has come.
static nav_path_result stop_short(const nav_path_search *search) {
    const actl_vec2 start = actli_nav_place(search->planner, search->query->from).position;
    const int32_t stop =
        actli_nav_nearest_reached(search->paths, search->planner, search->goal,
                                  nav_distance_to_box(search->goal, start) - least_gain);
    if (stop < 0) {
        return NAV_PATH_NONE;
    }
    trace_back(search, node_that_reaches(search->paths, stop), stop);
    return NAV_PATH_FOUND;
}

static uint64_t hash_inputs(const nav_paths *paths, const nav_path_query *query) {
    const uint64_t words[] = {
        query->planner->archetype, query->budget->epoch, query->scope,    query->facts,
        (uint64_t)query->from,     (uint64_t)query->to,  query->ban_count};
    uint64_t hash = actli_hash_block(ACTLI_HASH_SEED, words, sizeof words);
    hash = actli_nav_hash_platforms(query->planner, hash);
    hash = actli_hash_block(hash, query->bans, query->ban_count * sizeof *query->bans);
    return actli_hash_block(hash, paths->changes, paths->change_count * sizeof *paths->changes);
}

static void begin_search(nav_paths *paths, const nav_path_query *query) {
    nav_planner *planner = query->planner;
    if (++paths->round == 0) {
        memset(paths->marks, 0, sizeof paths->marks);
        paths->round = 1;
    }
    paths->node_count = paths->expanded_count = paths->work = 0;
    paths->used_world = false;
    const actl_bounds goal = bounds_of(planner, query->to);
    const int32_t metres = (int32_t)nav_box_gap(bounds_of(planner, query->from), goal);
    nav_path_search *search = &paths->search;
    *search =
        (nav_path_search){.paths = paths,
                          .query = query,
                          .planner = planner,
                          .rules = &rules_by_scope[query->scope],
                          .goal = goal,
                          .ticks_a_metre = 1 / planner->abilities.speed,
                          .failures_left = MAX_FAILED_SEARCHES + metres / METRES_A_FAILED_SEARCH,
                          .found = NAV_NONE};
    for (size_t i = 0; i < NAV_PATH_QUEUES; i++) {
        search->open[i] = (nav_heap){paths->heaps[i], 0, NAV_PATH_NODES};
    }
    open_node(search,
              (nav_path_node){.place = query->from, .parent = NAV_NONE, .link = {.from = NAV_NONE}},
              0, ARRIVE);
}

static nav_path_result run_search(nav_path_search *search) {
    const nav_path_query *query = search->query;
    for (nav_heap *open; (open = choose_queue(search)) != NULL;) {
        if (is_at_limit(search)) {
            return query->scope == NAV_NEARBY ? NAV_PATH_TOO_FAR : stop_short(search);
        }
        take_next(search, open);
        if (search->pending) {
            return NAV_PATH_PENDING;
        }
        if (search->found >= 0) {
            trace_back(search, search->found, query->to);
            return NAV_PATH_FOUND;
        }
    }
    const bool gave_up = !may_search(search) && search->paths->expanded_count > FEW_SURFACES;
    return query->scope == NAV_NEARBY && gave_up ? NAV_PATH_TOO_FAR : NAV_PATH_NONE;
}

nav_path_result actli_nav_find_path(nav_paths *paths, const nav_path_query *query) {
    ACTLI_ASSERT(query->from >= 0 && query->to >= 0);
    nav_path_search *search = &paths->search;
    paths->awaited = (nav_part){0};
    paths->change_count =
        actli_list_collision_changes(query->budget->stage, paths->changes, NAV_MAX_CHANGES);

    // With the same inputs and some budget, a new search would come to just where the last stopped.
    const uint64_t inputs = hash_inputs(paths, query);
    if (!search->pending || inputs != paths->inputs || paths->used_world ||
        query->budget->left <= 0) {
        begin_search(paths, query);
    }
    paths->inputs = inputs;
    search->pending = false;
    search->query = query;
    const nav_path_result result = run_search(search);
    search->query = NULL;
    return result;
}
