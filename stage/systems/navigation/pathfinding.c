// A* over places, and the place that a goal stands for.
#include "agent.h"

// In metres from a change to the level.
static const float change_margin = 3; ///< Within which places are checked.
static const float change_reach = 10; ///< Within which a place will do to search from.

/// Whether a change has buried a place, or taken its ground away.
static bool is_lost(const nav_planner *planner, const nav_place *place) {
    const nav_simulator *simulator = &planner->simulator;
    for (size_t i = 0; i < planner->change_count && place->platform < 0; i++) {
        if (nav_distance_to_box(planner->changes[i], place->position) < change_margin) {
            const actl_mover_desc *mover =
                actli_stage_archetype_mover(simulator->stage, simulator->archetype);
            const actl_vec2 size = {mover->width > 0 ? mover->width : 0.6F,
                                    mover->height > 0 ? mover->height : 1};
            actl_vec2 feet = place->position;
            return !actl_world_fits(simulator->world, feet, size) ||
                   !actli_nav_drop_to_ground(simulator->world, &feet, size.x, 0.1F);
        }
    }
    return false;
}

/// Opens a place, unless it has been reached as cheaply before.
static void relax(nav_planner *planner, float goal_x, int32_t place, nav_path_node how) {
    nav_path_node *node = &planner->nodes[place];
    if (node->round == planner->round && (node->closed || node->cost <= how.cost)) {
        return;
    }
    if (how.from >= 0 && is_lost(planner, &planner->graph.places.items[place])) {
        return;
    }
    *node = how;
    const nav_place *at = &planner->graph.places.items[place];
    const float left =
        at->platform >= 0 ? 0 : fabsf(at->position.x - goal_x) / planner->graph.abilities.speed;
    nav_heap_push(&planner->open, how.cost + (uint32_t)fminf(left, 1e9F), (uint32_t)place);
}

static bool is_banned(const nav_route *route, int32_t link) {
    for (size_t i = 0; i < route->ban_count; i++) {
        if (route->bans[i] == link) {
            return true;
        }
    }
    return false;
}

static void trace_back(nav_planner *planner, int32_t to) {
    planner->plan_cost = planner->nodes[to].cost;
    int32_t *end = planner->plan_memory + planner->graph.places.count;
    planner->plan = end;
    for (int32_t place = to; place >= 0; place = planner->nodes[place].from) {
        if (planner->nodes[place].link >= 0) {
            *--planner->plan = planner->nodes[place].link;
        }
    }
    planner->plan_count = (uint32_t)(end - planner->plan);
}

bool actli_nav_find_path(nav_planner *planner, const nav_route *route, int32_t from, int32_t to) {
    const nav_graph *graph = &planner->graph;
    ACTLI_ASSERT(from >= 0 && to >= 0);
    if (++planner->round == 0) {
        memset(planner->nodes, 0, graph->places.count * sizeof *planner->nodes);
        planner->round = 1;
    }
    const float goal_x = graph->places.items[to].position.x;
    const uint32_t stride = (uint32_t)ceilf(NAV_COLUMN_METRES / graph->abilities.speed);
    planner->open.count = 0;
    planner->change_count =
        actli_list_collision_changes(planner->simulator.stage, planner->changes, NAV_MAX_CHANGES);
    relax(planner, goal_x, from, (nav_path_node){planner->round, 0, NAV_NONE, NAV_NONE, false});
    while (planner->open.count) {
        const int32_t place = (int32_t)nav_heap_pop(&planner->open);
        nav_path_node *node = &planner->nodes[place];
        if (place == to) {
            trace_back(planner, to);
            return true;
        }
        if (node->closed) {
            continue;
        }
        node->closed = true;
        const nav_place *at = &graph->places.items[place];
        const nav_path_node walked = {planner->round, node->cost + stride, place, NAV_NONE, false};
        if (at->left >= 0) {
            relax(planner, goal_x, at->left, walked);
        }
        if (at->right >= 0) {
            relax(planner, goal_x, at->right, walked);
        }
        for (int32_t i = at->first_link; i >= 0; i = graph->links.items[i].next) {
            const nav_link *link = &graph->links.items[i];
            if (!is_banned(route, i)) {
                relax(planner, goal_x, link->to,
                      (nav_path_node){planner->round, node->cost + link->cost, place, i, false});
            }
        }
    }
    return false;
}

/// The nearest place to a box that the last path search got to, or NAV_NONE if none is near.
static int32_t nearest_reached_place(const nav_planner *planner, actl_bounds box) {
    int32_t nearest = NAV_NONE;
    float least = change_reach;
    for (uint32_t i = 0; i < planner->graph.static_count; i++) {
        const float gap = planner->nodes[i].round == planner->round
                              ? nav_distance_to_box(box, planner->graph.places.items[i].position)
                              : INFINITY;
        nearest = gap < least ? (int32_t)i : nearest;
        least = fminf(least, gap);
    }
    return nearest;
}

/// What stands for a change, as it is tried from one place, among a route's bans.
static int32_t ban_of(actl_bounds change, int32_t place) {
    const uint64_t hash = actli_hash_double(
        actli_hash_double(ACTLI_HASH_SEED + (uint32_t)place, change.min.x), change.min.y);
    return -1 - (int32_t)(hash >> 34U);
}

bool actli_nav_head_for_change(nav_context *self) {
    const nav_planner *planner = self->planner;
    nav_route *route = self->route;
    const actl_bounds *best = NULL;
    for (size_t i = 0; i < planner->change_count && route->ban_count < NAV_MAX_BANS; i++) {
        const actl_bounds *change = &planner->changes[i];
        const bool nearer = !best || nav_distance_to_box(*change, route->goal) <
                                         nav_distance_to_box(*best, route->goal);
        const int32_t place = nearer ? nearest_reached_place(planner, *change) : NAV_NONE;
        if (place >= 0 && !is_banned(route, ban_of(*change, place))) {
            best = change;
        }
    }
    if (!best) {
        return false;
    }
    route->end = nearest_reached_place(planner, *best);
    route->bans[route->ban_count++] = ban_of(*best, route->end);
    const float level = planner->graph.places.items[route->end].position.y;
    route->waypoint =
        (actl_vec2){(best->min.x + best->max.x) / 2, nav_clamp(level, best->min.y, best->max.y)};
    route->seeks_change = route->needs_plan = 1;
    route->best_cost = UINT32_MAX;
    return true;
}

/// Height counts for more, so that a crawlway's mouth is nearer than its roof.
static int32_t nearest_place(const nav_graph *graph, actl_vec2 point) {
    int32_t nearest = NAV_NONE;
    float least = INFINITY;
    for (size_t i = 0; i < graph->surfaces.count; i++) {
        const nav_surface *surface = &graph->surfaces.items[i];
        if (surface->platform >= 0 || surface->bounds.min.x - point.x >= least) {
            continue;
        }
        const int32_t place = actli_nav_place_at(graph, surface, point.x, 0);
        const actl_vec2 at = graph->places.items[place].position;
        const float gap = fabsf(at.x - point.x) + 4 * fabsf(at.y - point.y);
        if (gap < least) {
            least = gap;
            nearest = place;
        }
    }
    return nearest;
}

static bool holds_a_body(const actl_world *world, actl_vec2 point) {
    actl_shape shapes[16];
    const size_t count =
        actl_world_gather(world, (actl_bounds){point, point}, shapes, ACTLI_COUNT(shapes));
    for (size_t i = 0; i < count && i < ACTLI_COUNT(shapes); i++) {
        if ((shapes[i].kind == ACTL_SHAPE_LADDER || shapes[i].kind == ACTL_SHAPE_WATER) &&
            nav_distance_to_box(shapes[i].bounds, point) == 0) {
            return true;
        }
    }
    return false;
}

int32_t actli_nav_place_for_point(const nav_context *self, actl_vec2 point, actl_vec2 *spot) {
    static const float depth = 250;
    const nav_graph *graph = &self->planner->graph;
    const int32_t place = nearest_place(graph, point);
    *spot = point;
    if (place < 0) {
        return place;
    }
    const actl_vec2 at = graph->places.items[place].position;
    if (fabsf(at.x - point.x) <= NAV_COLUMN_METRES && fabsf(at.y - point.y) <= NAV_COLUMN_METRES) {
        spot->y = at.y;
        return place;
    }
    // A ledge may be too narrow to have a place, and yet hold the body.
    const actl_world *world = self->planner->simulator.world;
    if (actli_nav_drop_to_ground(world, spot, self->body->size.x, NAV_COLUMN_METRES / 2) ||
        holds_a_body(world, point) || !actli_nav_drop_to_ground(world, spot, 0, depth)) {
        return place;
    }
    return nearest_place(graph, *spot);
}
