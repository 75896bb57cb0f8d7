// A* over places, and the place that a goal stands for.
#include "systems/navigation/pilot.h"

typedef struct planner {
    nav_routes *routes;
    float goal_x;
} planner;

static void reach(const planner *work, int32_t place, nav_mark how) {
    nav_routes *routes = work->routes;
    nav_mark *mark = &routes->marks[place];
    if (mark->round == routes->round && (mark->closed || mark->cost <= how.cost)) {
        return;
    }
    *mark = how;
    const nav_place *at = &routes->graph.places.items[place];
    const float left =
        at->platform >= 0 ? 0 : fabsf(at->position.x - work->goal_x) / routes->graph.skills.pace;
    nav_heap_push(&routes->open, how.cost + (uint32_t)fminf(left, 1e9F), (uint32_t)place);
}

static bool is_banned(const navigator *nav, int32_t link) {
    for (size_t i = 0; i < nav->ban_count; i++) {
        if (nav->bans[i] == link) {
            return true;
        }
    }
    return false;
}

static void trace_back(nav_routes *routes, int32_t to) {
    routes->plan_cost = routes->marks[to].cost;
    routes->plan_count = 0;
    for (int32_t place = to; place >= 0; place = routes->marks[place].from) {
        routes->plan_count += routes->marks[place].link >= 0;
    }
    uint32_t left = routes->plan_count;
    for (int32_t place = to; left > 0; place = routes->marks[place].from) {
        if (routes->marks[place].link >= 0) {
            routes->plan[--left] = routes->marks[place].link;
        }
    }
}

bool actli_nav_plan(nav_routes *routes, const navigator *nav, int32_t from, int32_t to) {
    const nav_graph *graph = &routes->graph;
    if (++routes->round == 0) {
        memset(routes->marks, 0, graph->places.count * sizeof *routes->marks);
        routes->round = 1;
    }
    const planner work = {routes, graph->places.items[to].position.x};
    const uint32_t stride = (uint32_t)ceilf(NAV_COLUMN_METRES / graph->skills.pace);
    routes->open.count = 0;
    reach(&work, from, (nav_mark){routes->round, 0, NAV_NONE, NAV_NONE, false});
    while (routes->open.count) {
        const int32_t place = (int32_t)nav_heap_pop(&routes->open);
        nav_mark *mark = &routes->marks[place];
        if (place == to) {
            trace_back(routes, to);
            return true;
        }
        if (mark->closed) {
            continue;
        }
        mark->closed = true;
        const nav_place *at = &graph->places.items[place];
        const nav_mark walked = {routes->round, mark->cost + stride, place, NAV_NONE, false};
        if (at->left >= 0) {
            reach(&work, at->left, walked);
        }
        if (at->right >= 0) {
            reach(&work, at->right, walked);
        }
        for (int32_t i = at->first_link; i >= 0; i = graph->links.items[i].next) {
            const nav_link *link = &graph->links.items[i];
            if (!is_banned(nav, i)) {
                reach(&work, link->to,
                      (nav_mark){routes->round, mark->cost + link->cost, place, i, false});
            }
        }
    }
    return false;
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
            nav_gap(shapes[i].bounds, point) == 0) {
            return true;
        }
    }
    return false;
}

int32_t actli_nav_resolve(const pilot *self, actl_vec2 point, actl_vec2 *spot) {
    static const float depth = 250;
    const nav_graph *graph = &self->routes->graph;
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
    const actl_world *world = self->routes->lab.world;
    if (actli_nav_drop(world, spot, self->body->size.x, NAV_COLUMN_METRES / 2) ||
        holds_a_body(world, point) || !actli_nav_drop(world, spot, 0, depth)) {
        return place;
    }
    return nearest_place(graph, *spot);
}
