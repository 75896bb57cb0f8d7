// The links that plain moves give from one surface: jumps that steer at another, and buttons that
// are just held at the end of a floor or at a ladder.
#include "graph.h"

enum {
    LINK_PENALTY_TICKS = 10,
    STEP_PENALTY_TICKS = 4,
    MAX_PERIOD_TICKS = 7200,
    TIMING_SAMPLES = 96,
    JUMPS_TRIED = 2,
    VERTICAL_STRIDE = 8, ///< In columns, between links through a one-way platform.
    TRY_COST = 4,        ///< In trial ticks, for choosing a move.
};

static const float near_jump = 5;       ///< Metres across or down, for NAV_NEAR_LINKS.
static const float deepest_jump = 16;   ///< Metres. A longer fall is found by walking off.
static const float platform_margin = 2; ///< A link this near to a platform's path waits for it.

static uint32_t joint_period(const nav_planner *planner, int32_t one, int32_t other) {
    const nav_platform *platforms = nav_platforms_of(planner).items;
    const uint32_t a = one < 0 ? 0 : platforms[one].period;
    const uint32_t b = other < 0 ? 0 : platforms[other].period;
    if (!a || !b) {
        return a + b;
    }
    uint64_t period = a;
    while (period % b && period < MAX_PERIOD_TICKS) {
        period += a;
    }
    return (uint32_t)period;
}

static bool has_link(const nav_draft *draft, int32_t from, int32_t to) {
    for (uint32_t i = 0; i < draft->link_count; i++) {
        if (draft->links[i].from == from && draft->links[i].to == to) {
            return true;
        }
    }
    return false;
}

bool actli_nav_try_link(nav_planner *planner, nav_draft *draft, int32_t from, uint32_t tick,
                        nav_move move, int32_t to) {
    const nav_place start = actli_nav_place(planner, from);
    uint32_t ticks = 0;
    if (draft->link_count == NAV_PART_LINKS ||
        draft->step_count + move.step_count > NAV_PART_STEPS ||
        !actli_nav_place_at_rest(&planner->link_finder, start, tick)) {
        return false;
    }
    const int32_t landing =
        actli_nav_simulate_move(&planner->link_finder, move, from, &ticks, NULL);
    if (landing < 0 || (to >= 0 && !actli_nav_same_floor(planner, to, landing))) {
        return false;
    }
    if (has_link(draft, from, landing)) {
        return true;
    }
    const nav_place end = actli_nav_place(planner, landing);
    uint32_t period = joint_period(planner, start.platform, end.platform);
    const uint32_t wait = period / 4;
    for (int i = 0; i < 2 && !period; i++) {
        const nav_platform *nearby = actli_nav_platform_near(
            nav_platforms_of(planner), i ? end.position : start.position, platform_margin);
        period = nearby ? nearby->period : 0;
    }
    move.steps =
        memcpy(draft->steps + draft->step_count, move.steps, move.step_count * sizeof *move.steps);
    draft->step_count += move.step_count;
    draft->links[draft->link_count++] =
        (nav_link){.move = move,
                   .from = from,
                   .to = landing,
                   .to_surface = end.surface,
                   .landing = actli_nav_sweep(planner, end.platform, nav_around(end.position, 0)),
                   .cost = ticks + wait + LINK_PENALTY_TICKS + STEP_PENALTY_TICKS * move.step_count,
                   .tick = tick,
                   .period = period};
    return true;
}

/// A surface, with whether its floor stops at each of its ends.
typedef struct ledge {
    nav_surface surface;
    bool edges[2];
} ledge;

/// One go at a draft. It takes the same steps as the last one, and looks up the tries that were
/// made then.
typedef struct link_work {
    nav_planner *planner;
    const nav_abilities *abilities;
    nav_draft *draft;
    uint32_t limit, tries;
    bool paused;
    // Two surfaces on one tick, with the pairs of places between which a jump has been tried.
    ledge from, to;
    uint32_t tick;
    int32_t tried[16][2];
    size_t tried_count;
    bool linked;
} link_work;

static ledge ledge_of(nav_planner *planner, nav_surface surface) {
    return (ledge){surface,
                   {actli_nav_beyond(planner, &surface, false) < 0,
                    actli_nav_beyond(planner, &surface, true) < 0}};
}

static bool try_move(link_work *work, int32_t from, nav_move move) {
    nav_draft *draft = work->draft;
    const uint32_t index = work->tries++;
    if (index == draft->tries && index < NAV_PART_TRIES) {
        nav_simulator *simulator = &work->planner->link_finder.simulator;
        work->paused = draft->cost > work->limit;
        if (!work->paused) {
            simulator->ticks = TRY_COST;
            draft->worked[draft->tries++] =
                actli_nav_try_link(work->planner, draft, from, work->tick, move, move.aim);
            draft->cost += (uint32_t)simulator->ticks;
        }
    }
    const bool worked = index < draft->tries && draft->worked[index];
    work->linked |= worked;
    return worked;
}

static bool try_hold(link_work *work, int32_t from, uint16_t buttons) {
    const nav_step step = {buttons, NAV_MAX_MOVE_TICKS};
    return try_move(work, from, (nav_move){&step, 1, NAV_NONE});
}

static void link_holds(link_work *work) {
    const nav_surface *surface = &work->from.surface;
    const int32_t last = surface->first + surface->count - 1;
    work->tick = NAV_REST_TICKS;
    for (int32_t place = surface->first; place <= last; place++) {
        if (actli_nav_place(work->planner, place).ladder) {
            try_hold(work, place, ACTL_BUTTON_UP);
            try_hold(work, place, ACTL_BUTTON_DOWN);
        }
    }
    for (int right = 0; right < 2 && surface->platform < 0; right++) {
        const uint16_t side = right ? ACTL_BUTTON_RIGHT : ACTL_BUTTON_LEFT;
        const int32_t end = right ? last : surface->first;
        if (work->from.edges[right] && !try_hold(work, end, side)) {
            try_hold(work, end, side | ACTL_BUTTON_DOWN);
        }
    }
}

static actl_vec2 position_at(const link_work *work, int32_t place) {
    return actli_nav_position(work->planner, place, work->tick);
}

static int32_t place_at(const link_work *work, const ledge *on, float x) {
    return actli_nav_place_at(work->planner, &on->surface, x, work->tick);
}

static float end_of(const link_work *work, const ledge *of, bool right) {
    return actli_nav_carried(work->planner, of->surface.platform, of->surface.ends[right],
                             work->tick)
        .x;
}

static bool arc_reaches(const nav_jump *jump, float across, float up) {
    for (size_t i = 0; up <= jump->height && i < NAV_ARC_TICKS; i++) {
        if (jump->arc[i].x >= across && jump->arc[i].y >= up) {
            return true;
        }
    }
    return false;
}

/// Notes a pair of places, and returns whether it is new.
static bool is_untried(link_work *work, int32_t from, int32_t aim) {
    for (size_t i = 0; i < work->tried_count; i++) {
        if (work->tried[i][0] == from && work->tried[i][1] == aim) {
            return false;
        }
    }
    if (work->tried_count < ACTLI_COUNT(work->tried)) {
        work->tried[work->tried_count][0] = from;
        work->tried[work->tried_count++][1] = aim;
    }
    return true;
}

/// Tries the plainest jumps that could take it from about one x to about another.
static bool try_jumps(link_work *work, float from_x, float to_x) {
    const int32_t from = place_at(work, &work->from, from_x);
    const int32_t aim = place_at(work, &work->to, to_x);
    if (!is_untried(work, from, aim)) {
        return false;
    }
    const float across = position_at(work, aim).x - position_at(work, from).x;
    const float up = position_at(work, aim).y - position_at(work, from).y;
    const nav_surface *surface = &work->from.surface;
    const bool at_edge = across != 0 && work->from.edges[across > 0] &&
                         from == surface->first + (across > 0 ? surface->count - 1 : 0);
    if (up < 0 && !at_edge) {
        static const nav_step drop[] = {
            {ACTL_BUTTON_DOWN, 1}, {ACTL_BUTTON_DOWN | ACTL_BUTTON_JUMP, 1}, {0, 1}};
        if (actli_nav_place(work->planner, from).oneway &&
            try_move(work, from, (nav_move){drop, ACTLI_COUNT(drop), aim})) {
            return true;
        }
        if (up < -NAV_COLUMN_METRES && fabsf(across) < 1) {
            return false;
        }
    }
    for (uint32_t i = at_edge ? 0 : 1, tries = 0;
         i < work->abilities->jump_count && tries < JUMPS_TRIED; i++) {
        const nav_jump *way = &work->abilities->jumps[i];
        if (arc_reaches(way, fabsf(across) - 1.5F * NAV_COLUMN_METRES, up)) {
            if (try_move(work, from, (nav_move){way->steps, way->step_count, aim})) {
                return true;
            }
            tries += i > 0;
        }
    }
    return false;
}

/// Toward one side: onto the edge of the other floor, or else off the edge of this one.
static void link_edges(link_work *work, bool right) {
    const float side = right ? 1.0F : -1.0F;
    const float near_edge = end_of(work, &work->from, right);
    const float far_edge = end_of(work, &work->to, !right);
    const float landing = far_edge + side * NAV_COLUMN_METRES;
    const float gap = (far_edge - near_edge) * side;
    // Where its floor goes on toward the other, a later surface has the better take-off.
    const bool takes_off = work->from.edges[right] || gap <= 2.5F;
    if (work->to.edges[!right] && takes_off &&
        (far_edge - end_of(work, &work->from, !right)) * side > 0 &&
        (try_jumps(work, far_edge - side, landing) ||
         try_jumps(work, far_edge - 2.5F * side, landing) ||
         try_jumps(work, near_edge - side, landing))) {
        return;
    }
    if (work->from.edges[right] && (work->to.edges[!right] || gap <= 3) &&
        (end_of(work, &work->to, right) - near_edge) * side > 0 &&
        !try_jumps(work, near_edge, near_edge + side)) {
        try_jumps(work, near_edge, near_edge + 3 * side);
    }
}

/// Between the edges of two surfaces, and through one-way platforms.
static void link_pair(link_work *work) {
    work->tried_count = 0;
    link_edges(work, false);
    link_edges(work, true);
    const float left = fmaxf(end_of(work, &work->from, false), end_of(work, &work->to, false));
    const float right = fminf(end_of(work, &work->from, true), end_of(work, &work->to, true));
    const int columns = (int)floorf((right - left) / NAV_COLUMN_METRES);
    for (int column = columns % VERTICAL_STRIDE / 2; column >= 0 && column <= columns;
         column += VERTICAL_STRIDE) {
        const float x = left + (float)column * NAV_COLUMN_METRES;
        const int32_t from = place_at(work, &work->from, x);
        const int32_t to = place_at(work, &work->to, x);
        const int32_t upper = position_at(work, to).y > position_at(work, from).y ? to : from;
        if (actli_nav_place(work->planner, upper).oneway) {
            try_jumps(work, x, x);
        }
    }
}

/// How hard a jump between the two looks. Being right above or below a solid is no help.
static float separation(const link_work *work) {
    const float gap = fmaxf(end_of(work, &work->to, false) - end_of(work, &work->from, true),
                            end_of(work, &work->from, false) - end_of(work, &work->to, true));
    const actl_vec2 from =
        position_at(work, place_at(work, &work->from, end_of(work, &work->to, true)));
    const float up = position_at(work, place_at(work, &work->to, from.x)).y - from.y;
    return fmaxf(gap, 0) + (up > 0 ? 2 * up : -up / 2);
}

/// Tries when two surfaces are nearest in the period after `start`, and a little before.
static void link_when_nearest(link_work *work, uint32_t start, uint32_t period) {
    static const uint32_t leads[] = {20, 0, 45};
    uint32_t nearest = start;
    float least = INFINITY;
    for (uint64_t i = 0; i < TIMING_SAMPLES; i++) {
        work->tick = start + (uint32_t)(period * i / TIMING_SAMPLES);
        const float gap = separation(work);
        if (gap < least) {
            least = gap;
            nearest = work->tick;
        }
    }
    work->linked = false;
    for (size_t i = 0; i < ACTLI_COUNT(leads) && !work->linked; i++) {
        work->tick = nearest + (1 + 64 / period) * period - leads[i];
        link_pair(work);
    }
}

static bool waits(const link_work *work, const ledge *on) {
    const int32_t platform = on->surface.platform;
    return platform >= 0 && nav_platforms_of(work->planner).items[platform].shape->waits;
}

static void link_surfaces(link_work *work) {
    const uint32_t period =
        joint_period(work->planner, work->from.surface.platform, work->to.surface.platform);
    if (!period) {
        work->tick = NAV_REST_TICKS;
        link_pair(work);
        return;
    }
    link_when_nearest(work, 0, period);
    if (waits(work, &work->from) || waits(work, &work->to)) {
        link_when_nearest(work, NAV_LATE_TICK, period);
    }
}

actl_bounds actli_nav_link_range(nav_planner *planner, nav_part part) {
    const nav_abilities *abilities = actli_nav_abilities(planner, nav_facts_of(part));
    float length = 0;
    for (uint32_t i = 0; i < abilities->jump_count; i++) {
        length = fmaxf(length, abilities->jumps[i].length * 1.25F + 1);
    }
    const bool nearby = part.kind == NAV_NEAR_LINKS;
    const float across = nearby ? fminf(length, near_jump) : length;
    const actl_bounds from = actli_nav_surface(planner, part.from).bounds;
    return (actl_bounds){{from.min.x - across, from.min.y - (nearby ? near_jump : deepest_jump)},
                         {from.max.x + across, from.max.y + abilities->height}};
}

bool actli_nav_add_plain_links(nav_planner *planner, nav_draft *draft, uint32_t limit) {
    const nav_part part = draft->part;
    const bool nearby = part.kind == NAV_NEAR_LINKS;
    link_work work = {.planner = planner,
                      .abilities = actli_nav_abilities(planner, nav_facts_of(part)),
                      .draft = draft,
                      .limit = limit,
                      .from = ledge_of(planner, actli_nav_surface(planner, part.from))};
    if (nearby) {
        link_holds(&work);
    }
    const actl_bounds near_range =
        actli_nav_link_range(planner, (nav_part){part.traits, part.from, NAV_NEAR_LINKS});
    nav_scan scan = actli_nav_scan(planner, actli_nav_link_range(planner, part));
    for (nav_surface to; !work.paused && actli_nav_next_surface(planner, &scan, &to);) {
        if ((nearby || nav_box_gap(to.bounds, near_range) > 0) &&
            !actli_nav_same_floor(planner, part.from, to.first)) {
            work.to = ledge_of(planner, to);
            link_surfaces(&work);
        }
    }
    return !work.paused;
}
