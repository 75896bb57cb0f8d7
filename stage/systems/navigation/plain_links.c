// The links that plain moves give: jumps that steer at a nearby surface, and buttons that are just
// held at the end of a surface or at a ladder.
#include "graph.h"

enum {
    LINK_PENALTY_TICKS = 10,
    STEP_PENALTY_TICKS = 4,
    MAX_PERIOD_TICKS = 7200,
    TIMING_SAMPLES = 96,
    JUMPS_TRIED = 2,
    VERTICAL_STRIDE = 8, ///< In columns, between links through a one-way platform.
};

static const float deepest_jump = 16;   ///< Metres. A longer fall is found by walking off.
static const float platform_margin = 2; ///< A link this near to a platform's path waits for it.

static uint32_t joint_period(uint32_t a, uint32_t b) {
    if (!a || !b) {
        return a + b;
    }
    uint64_t period = a;
    while (period % b && period < MAX_PERIOD_TICKS) {
        period += a;
    }
    return (uint32_t)period;
}

static uint32_t period_of(const nav_graph *graph, int32_t platform) {
    return platform < 0 ? 0 : graph->platforms.items[platform].period;
}

bool actli_nav_try_link(nav_planner *planner, int32_t from, uint32_t tick, nav_move move,
                        int32_t surface) {
    nav_graph *graph = &planner->graph;
    nav_place *start = &graph->places.items[from];
    uint32_t ticks = 0;
    if (!actli_nav_place_at_rest(planner, start, tick)) {
        return false;
    }
    const int32_t to = actli_nav_simulate_move(planner, move, start->surface, &ticks, NULL);
    if (to < 0 || (surface >= 0 && nav_surface_of(graph, to) != surface)) {
        return false;
    }
    const nav_place *end = &graph->places.items[to];
    uint32_t period =
        joint_period(period_of(graph, start->platform), period_of(graph, end->platform));
    const uint32_t wait = period / 4;
    for (int i = 0; i < 2 && !period; i++) {
        const nav_platform *near = actli_nav_platform_near(
            graph->platforms, i ? end->position : start->position, platform_margin);
        period = near ? near->period : 0;
    }
    move.steps = actli_arena_copy(&planner->arena, move.steps, move.step_count, sizeof *move.steps);
    int32_t *first_in = &graph->surfaces.items[end->surface].first_link_in;
    nav_link *link = ACTLI_PUSH(&planner->arena, &graph->links);
    if (link) {
        *link = (nav_link){.move = move,
                           .from = from,
                           .to = to,
                           .next = start->first_link,
                           .next_in = *first_in,
                           .cost = ticks + wait + LINK_PENALTY_TICKS +
                                   STEP_PENALTY_TICKS * move.step_count,
                           .tick = tick,
                           .period = period};
        start->first_link = *first_in = (int32_t)graph->links.count - 1;
    }
    return link != NULL;
}

static bool try_hold(nav_planner *planner, int32_t from, uint16_t buttons) {
    const nav_step step = {buttons, NAV_MAX_MOVE_TICKS};
    return actli_nav_try_link(planner, from, NAV_REST_TICKS, (nav_move){&step, 1, NAV_NONE},
                              NAV_NONE);
}

static void link_holds(nav_planner *planner, int32_t from) {
    const nav_place *place = &planner->graph.places.items[from];
    if (place->ladder) {
        try_hold(planner, from, ACTL_BUTTON_UP);
        try_hold(planner, from, ACTL_BUTTON_DOWN);
    }
    for (int right = 0; right < 2 && place->platform < 0; right++) {
        const uint16_t side = right ? ACTL_BUTTON_RIGHT : ACTL_BUTTON_LEFT;
        if ((right ? place->right : place->left) < 0 && !try_hold(planner, from, side)) {
            try_hold(planner, from, side | ACTL_BUTTON_DOWN);
        }
    }
}

/// Two surfaces on one tick, with the pairs of places between which a jump has been tried.
typedef struct surface_pair {
    nav_planner *planner;
    const nav_surface *from, *to;
    uint32_t tick;
    int32_t tried[16][2];
    size_t tried_count;
} surface_pair;

static actl_vec2 position_at(const surface_pair *pair, int32_t place) {
    const nav_graph *graph = &pair->planner->graph;
    return actli_nav_position(graph, &graph->places.items[place], pair->tick);
}

static float end_of(const surface_pair *pair, const nav_surface *surface, float side) {
    const uint32_t index = surface->first + (side > 0 ? surface->count - 1 : 0);
    return position_at(pair, pair->planner->graph.chain[index]).x;
}

static bool arc_reaches(const nav_jump *jump, float across, float up) {
    for (size_t i = 0; up <= jump->height && i < NAV_ARC_TICKS; i++) {
        if (jump->arc[i].x >= across && jump->arc[i].y >= up) {
            return true;
        }
    }
    return false;
}

/// Tries the plainest jumps that could take it from about one x to about another.
static bool try_jumps(surface_pair *pair, float from_x, float to_x) {
    const nav_graph *graph = &pair->planner->graph;
    const int32_t from = actli_nav_place_at(graph, pair->from, from_x, pair->tick);
    const int32_t aim = actli_nav_place_at(graph, pair->to, to_x, pair->tick);
    for (size_t i = 0; i < pair->tried_count; i++) {
        if (pair->tried[i][0] == from && pair->tried[i][1] == aim) {
            return false;
        }
    }
    if (pair->tried_count < ACTLI_COUNT(pair->tried)) {
        pair->tried[pair->tried_count][0] = from;
        pair->tried[pair->tried_count++][1] = aim;
    }
    const nav_place *start = &graph->places.items[from];
    const float across = position_at(pair, aim).x - position_at(pair, from).x;
    const float up = position_at(pair, aim).y - position_at(pair, from).y;
    const bool at_edge = (across > 0 ? start->right : start->left) < 0 && across != 0;
    const int32_t surface = nav_surface_of(graph, aim);
    if (up < 0 && !at_edge) {
        static const nav_step drop[] = {
            {ACTL_BUTTON_DOWN, 1}, {ACTL_BUTTON_DOWN | ACTL_BUTTON_JUMP, 1}, {0, 1}};
        if (start->oneway &&
            actli_nav_try_link(pair->planner, from, pair->tick,
                               (nav_move){drop, ACTLI_COUNT(drop), aim}, surface)) {
            return true;
        }
        if (up < -NAV_COLUMN_METRES && fabsf(across) < 1) {
            return false;
        }
    }
    for (uint32_t i = at_edge ? 0 : 1, tries = 0;
         i < graph->abilities.jump_count && tries < JUMPS_TRIED; i++) {
        const nav_jump *way = &graph->abilities.jumps[i];
        if (arc_reaches(way, fabsf(across) - 1.5F * NAV_COLUMN_METRES, up)) {
            if (actli_nav_try_link(pair->planner, from, pair->tick,
                                   (nav_move){way->steps, way->step_count, aim}, surface)) {
                return true;
            }
            tries += i > 0;
        }
    }
    return false;
}

/// Onto each end of the other surface, off each end of this one, and through one-way platforms.
static void link_pair(surface_pair *pair) {
    const nav_graph *graph = &pair->planner->graph;
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1.0F : -1.0F;
        const float near_edge = end_of(pair, pair->from, side);
        const float far_edge = end_of(pair, pair->to, -side);
        const float landing = far_edge + side * NAV_COLUMN_METRES;
        if ((far_edge - end_of(pair, pair->from, -side)) * side > 0 &&
            (try_jumps(pair, far_edge - side, landing) ||
             try_jumps(pair, far_edge - 2.5F * side, landing) ||
             try_jumps(pair, near_edge - side, landing))) {
            continue;
        }
        if ((end_of(pair, pair->to, side) - near_edge) * side > 0 &&
            !try_jumps(pair, near_edge, near_edge + side)) {
            try_jumps(pair, near_edge, near_edge + 3 * side);
        }
    }
    const float left = fmaxf(end_of(pair, pair->from, -1), end_of(pair, pair->to, -1));
    const float right = fminf(end_of(pair, pair->from, 1), end_of(pair, pair->to, 1));
    const int columns = (int)floorf((right - left) / NAV_COLUMN_METRES);
    for (int column = columns % VERTICAL_STRIDE / 2; column >= 0 && column <= columns;
         column += VERTICAL_STRIDE) {
        const float x = left + (float)column * NAV_COLUMN_METRES;
        const int32_t from = actli_nav_place_at(graph, pair->from, x, pair->tick);
        const int32_t to = actli_nav_place_at(graph, pair->to, x, pair->tick);
        if (graph->places.items[position_at(pair, to).y > position_at(pair, from).y ? to : from]
                .oneway) {
            try_jumps(pair, x, x);
        }
    }
}

/// How hard a jump between the two looks. Being right above or below a solid is no help.
static float separation(const surface_pair *pair) {
    const nav_graph *graph = &pair->planner->graph;
    const float gap = fmaxf(end_of(pair, pair->to, -1) - end_of(pair, pair->from, 1),
                            end_of(pair, pair->from, -1) - end_of(pair, pair->to, 1));
    const int32_t from =
        actli_nav_place_at(graph, pair->from, end_of(pair, pair->to, 1), pair->tick);
    const int32_t to = actli_nav_place_at(graph, pair->to, position_at(pair, from).x, pair->tick);
    const float up = position_at(pair, to).y - position_at(pair, from).y;
    return fmaxf(gap, 0) + (up > 0 ? 2 * up : -up / 2);
}

/// Where one of them moves, it tries when they are nearest, and a little before.
static void link_surfaces(nav_planner *planner, const nav_surface *from, const nav_surface *to) {
    static const uint32_t leads[] = {20, 0, 45};
    const nav_graph *graph = &planner->graph;
    const uint32_t period =
        joint_period(period_of(graph, from->platform), period_of(graph, to->platform));
    surface_pair pair = {.planner = planner, .from = from, .to = to, .tick = NAV_REST_TICKS};
    if (!period) {
        link_pair(&pair);
        return;
    }
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint64_t i = 0; i < TIMING_SAMPLES; i++) {
        pair.tick = (uint32_t)(period * i / TIMING_SAMPLES);
        if (separation(&pair) < least) {
            least = separation(&pair);
            nearest = pair.tick;
        }
    }
    const size_t before = graph->links.count;
    for (size_t i = 0; i < ACTLI_COUNT(leads) && graph->links.count == before; i++) {
        pair.tick = nearest + (1 + 64 / period) * period - leads[i];
        pair.tried_count = 0;
        link_pair(&pair);
    }
}

void actli_nav_add_plain_links(nav_planner *planner) {
    const nav_graph *graph = &planner->graph;
    for (size_t i = 0; i < graph->places.count; i++) {
        link_holds(planner, (int32_t)i);
    }
    float length = 0;
    for (uint32_t i = 0; i < graph->abilities.jump_count; i++) {
        length = fmaxf(length, graph->abilities.jumps[i].length * 1.25F + 1);
    }
    const nav_surface *surfaces = graph->surfaces.items;
    for (size_t i = 0; i < graph->surfaces.count; i++) {
        const actl_bounds from = surfaces[i].bounds;
        for (size_t j = 0; j < graph->surfaces.count && !planner->arena.failed; j++) {
            const actl_bounds to = surfaces[j].bounds;
            if (i != j && nav_may_connect(&surfaces[i], &surfaces[j]) &&
                to.min.x < from.max.x + length && to.max.x > from.min.x - length &&
                to.min.y <= from.max.y + graph->abilities.height &&
                to.max.y > from.min.y - deepest_jump) {
                link_surfaces(planner, &surfaces[i], &surfaces[j]);
            }
        }
    }
}
