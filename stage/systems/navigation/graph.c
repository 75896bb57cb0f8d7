// Asking the graph where things are. A question builds the cells that it looks at.
#include "graph.h"

enum { MAX_FLOOR_SURFACES = 16 }; ///< Between two places that count as not far apart.

/// How far across a body may be from its place, and how much height a metre of that may explain.
static const float locate_reach = 0.55F;
static const float locate_slope = 1.8F;
static const float locate_height = 1.05F;

static int32_t cell_id(int32_t column, int32_t row) {
    return (row * NAV_GRID_WIDTH + column) * NAV_CELL_PLACES;
}

static int32_t platform_cell(const nav_platform *platform, uint32_t segment) {
    return cell_id((int32_t)(platform->first_cell + segment), NAV_GRID_HEIGHT);
}

static const nav_entry *cell_of(nav_planner *planner, int32_t place) {
    ACTLI_ASSERT(place >= 0);
    return actli_nav_part(planner, nav_cell_part(planner, place));
}

nav_place actli_nav_place(nav_planner *planner, int32_t place) {
    const nav_entry *cell = cell_of(planner, place);
    const uint32_t index = (uint32_t)place % NAV_CELL_PLACES;
    return index < cell->count ? nav_places_of(cell)[index]
                               : (nav_place){.platform = NAV_NONE, .surface = NAV_NONE};
}

nav_surface actli_nav_surface(nav_planner *planner, int32_t place) {
    const nav_entry *cell = cell_of(planner, place);
    const uint32_t index = (uint32_t)place % NAV_CELL_PLACES;
    if (index >= cell->count) {
        // A save may name a place that a patch has taken away.
        return (nav_surface){
            .first = place, .count = 1, .platform = NAV_NONE, .beyond = {INFINITY, INFINITY}};
    }
    return nav_surfaces_of(cell)[nav_places_of(cell)[index].surface_index];
}

actl_bounds actli_nav_sweep(const nav_planner *planner, int32_t platform, actl_bounds box) {
    return platform < 0 ? box
                        : nav_sweep(box, nav_platforms_of(planner).items[platform].shape->travel);
}

actl_vec2 actli_nav_position(nav_planner *planner, int32_t place, uint32_t tick) {
    const nav_place found = actli_nav_place(planner, place);
    return actli_nav_carried(planner, found.platform, found.position, tick);
}

/// Counts from a surface's first place to the one that is nearest to `across` metres from that.
static int32_t columns_along(const nav_surface *surface, float across) {
    return (int32_t)nav_clamp(across / NAV_COLUMN_METRES + 0.5F, 0, (float)(surface->count - 1));
}

int32_t actli_nav_place_at(const nav_planner *planner, const nav_surface *surface, float x,
                           uint32_t tick) {
    const float left = actli_nav_carried(planner, surface->platform, surface->ends[0], tick).x;
    return surface->first + columns_along(surface, x - left);
}

nav_scan actli_nav_scan(const nav_planner *planner, actl_bounds box) {
    const nav_room *room = planner->cache->room;
    const int32_t left = nav_cell_column(box.min.x) - room->first_column;
    const int32_t right = nav_cell_column(box.max.x) - room->first_column;
    const int32_t bottom = nav_cell_row(box.min.y) - room->first_row;
    const int32_t top = nav_cell_row(box.max.y) - room->first_row;
    nav_scan scan = {.box = box,
                     .first_column = left > 0 ? left : 0,
                     .last_column = right < NAV_GRID_WIDTH ? right : NAV_GRID_WIDTH - 1,
                     .row = bottom > 0 ? bottom : 0,
                     .last_row = top < NAV_GRID_HEIGHT ? top : NAV_GRID_HEIGHT - 1,
                     .cell = NAV_NONE};
    scan.column = scan.first_column;
    return scan;
}

static int32_t next_fixed_cell(nav_scan *scan) {
    if (scan->column > scan->last_column) {
        scan->column = scan->first_column;
        scan->row++;
    }
    return scan->row <= scan->last_row && scan->column <= scan->last_column
               ? cell_id(scan->column++, scan->row)
               : NAV_NONE;
}

int32_t actli_nav_next_cell(const nav_planner *planner, nav_scan *scan) {
    const nav_platforms platforms = nav_platforms_of(planner);
    const int32_t cell = next_fixed_cell(scan);
    for (; cell < 0 && scan->platform < platforms.count; scan->platform++, scan->segment = 0) {
        const nav_platform *platform = &platforms.items[scan->platform];
        if (scan->segment < platform->cell_count &&
            nav_overlaps(nav_grow(platform->swept, 1), scan->box)) {
            return platform_cell(platform, scan->segment++);
        }
    }
    return cell;
}

bool actli_nav_next_surface(nav_planner *planner, nav_scan *scan, nav_surface *surface) {
    do {
        const nav_entry *cell = scan->cell < 0 ? NULL : cell_of(planner, scan->cell);
        while (cell && scan->surface < cell->surface_count) {
            *surface = nav_surfaces_of(cell)[scan->surface++];
            if (nav_box_gap(surface->bounds, scan->box) == 0) {
                return true;
            }
        }
        scan->cell = actli_nav_next_cell(planner, scan);
        scan->surface = 0;
    } while (scan->cell >= 0);
    return false;
}

/// The place of a cell whose surface carries on from one end of `surface`, or NAV_NONE.
static int32_t continuation_in(nav_planner *planner, int32_t id, const nav_surface *surface,
                               bool right) {
    const nav_entry *cell = cell_of(planner, id);
    const actl_vec2 end = surface->ends[right];
    const float x = end.x + (right ? NAV_COLUMN_METRES : -NAV_COLUMN_METRES);
    for (uint32_t i = 0; i < cell->surface_count; i++) {
        const nav_surface *next = &nav_surfaces_of(cell)[i];
        if (next->platform == surface->platform && next->ends[!right].x == x &&
            nav_same_footing(next->ends[!right].y, surface->beyond[right]) &&
            nav_same_footing(next->beyond[!right], end.y)) {
            return right ? next->first : next->first + next->count - 1;
        }
    }
    return NAV_NONE;
}

int32_t actli_nav_beyond(nav_planner *planner, const nav_surface *surface, bool right) {
    if (isinf(surface->beyond[right])) {
        return NAV_NONE;
    }
    int32_t place = NAV_NONE;
    if (surface->platform >= 0) {
        const nav_platform *platform = &nav_platforms_of(planner).items[surface->platform];
        for (uint32_t i = 0; i < platform->cell_count && place < 0; i++) {
            place = continuation_in(planner, platform_cell(platform, i), surface, right);
        }
        return place;
    }
    const float x = surface->ends[right].x + (right ? NAV_COLUMN_METRES : -NAV_COLUMN_METRES);
    const float y = surface->beyond[right];
    nav_scan scan = actli_nav_scan(
        planner, (actl_bounds){{x, y - NAV_FOOTING_METRES}, {x, y + NAV_FOOTING_METRES}});
    for (int32_t cell; place < 0 && (cell = next_fixed_cell(&scan)) >= 0;) {
        place = continuation_in(planner, cell, surface, right);
    }
    return place;
}

bool actli_nav_same_floor(nav_planner *planner, int32_t a, int32_t b) {
    if (a < 0 || b < 0 || a == b) {
        return a >= 0 && b >= 0;
    }
    const nav_place goal = actli_nav_place(planner, b);
    nav_surface surface = actli_nav_surface(planner, a);
    const bool right = goal.position.x > surface.ends[1].x;
    for (int i = 0; i < MAX_FLOOR_SURFACES && surface.first != goal.surface; i++) {
        const bool further =
            right ? goal.position.x > surface.ends[1].x : goal.position.x < surface.ends[0].x;
        const int32_t next = further ? actli_nav_beyond(planner, &surface, right) : NAV_NONE;
        if (next < 0) {
            return false;
        }
        surface = actli_nav_surface(planner, next);
    }
    return surface.first == goal.surface;
}

bool actli_nav_find_link(nav_planner *planner, uint64_t facts, nav_link_id id, nav_link *link) {
    const int32_t surface = actli_nav_place(planner, id.from).surface;
    if (surface < 0 || id.kind == NAV_OPENING) {
        *link = (nav_link){
            .move = {.aim = id.to}, .from = id.from, .to = id.to, .tick = NAV_REST_TICKS};
        return surface >= 0;
    }
    const nav_entry *entry = actli_nav_part(planner, nav_part_of(planner, facts, surface, id.kind));
    const nav_step *steps = (const void *)(nav_links_of(entry) + entry->count);
    for (uint32_t i = 0; i < entry->count; i++, steps += link->move.step_count) {
        *link = nav_links_of(entry)[i];
        if (link->from == id.from && link->to == id.to) {
            // Playing the move may build cells, and so move the entry.
            ACTLI_ASSERT(link->move.step_count <= ACTLI_COUNT(planner->found_steps));
            link->move.steps =
                memcpy(planner->found_steps, steps, link->move.step_count * sizeof *steps);
            return true;
        }
    }
    return false;
}

/// The place that fits some feet best, among those that have been looked at.
typedef struct best_fit {
    actl_vec2 feet;
    float slope, misfit;
    int32_t place;
} best_fit;

static void fit_in_cell(nav_planner *planner, int32_t id, best_fit *best) {
    const nav_entry *cell = cell_of(planner, id);
    for (uint32_t i = 0; i < cell->surface_count; i++) {
        const nav_surface *surface = &nav_surfaces_of(cell)[i];
        const float along = best->feet.x - surface->ends[0].x;
        const int32_t last = surface->first + columns_along(surface, along + locate_reach);
        for (int32_t place = surface->first + columns_along(surface, along - locate_reach);
             place <= last; place++) {
            const actl_vec2 at = nav_places_of(cell)[place - id].position;
            const float across = fabsf(at.x - best->feet.x);
            const float up = fabsf(at.y - best->feet.y);
            const float misfit = across + (up > 0.02F ? locate_reach + up : 0);
            if (across <= locate_reach && up <= across * best->slope + 0.05F &&
                misfit < best->misfit) {
                best->misfit = misfit;
                best->place = place;
            }
        }
    }
}

static int32_t locate_fixed(nav_planner *planner, actl_vec2 feet, float slope) {
    best_fit best = {feet, slope, INFINITY, NAV_NONE};
    // Most bodies stand level with the nearest column, and no other place can fit them better.
    for (int wide = 0; wide < 2 && best.misfit > NAV_COLUMN_METRES / 2; wide++) {
        nav_scan scan = actli_nav_scan(planner, nav_around(feet, wide ? locate_height : 0));
        for (int32_t cell; (cell = next_fixed_cell(&scan)) >= 0;) {
            fit_in_cell(planner, cell, &best);
        }
    }
    return best.place;
}

static int32_t locate_on_platform(nav_planner *planner, actl_vec2 feet, uint32_t tick) {
    const nav_platforms platforms = nav_platforms_of(planner);
    best_fit best = {feet, locate_slope, INFINITY, NAV_NONE};
    for (size_t i = 0; best.place < 0 && i < platforms.count; i++) {
        const nav_platform *platform = &platforms.items[i];
        if (!nav_overlaps(platform->swept, nav_around(feet, 3)) ||
            actli_nav_is_astray(planner, (int32_t)i)) {
            continue;
        }
        const actl_vec2 offset = actli_nav_carried(planner, (int32_t)i, (actl_vec2){0, 0}, tick);
        best.feet = (actl_vec2){feet.x - offset.x, feet.y - offset.y};
        for (uint32_t segment = 0; segment < platform->cell_count; segment++) {
            fit_in_cell(planner, platform_cell(platform, segment), &best);
        }
    }
    return best.place;
}

int32_t actli_nav_locate(nav_planner *planner, const actl_body *body, uint32_t tick) {
    if (!body->on_ground || body->cramped) {
        return NAV_NONE;
    }
    const bool carried = body->support_velocity.x != 0 || body->support_velocity.y != 0;
    int32_t place = carried ? NAV_NONE : locate_fixed(planner, body->position, locate_slope);
    place = place < 0 ? locate_on_platform(planner, body->position, tick) : place;
    // A belt carries too. But one who rides a lift past a floor is not on that floor.
    const float slope =
        body->support_velocity.y == 0 || body->ground_normal.x != 0 ? locate_slope : 0;
    return place < 0 && carried ? locate_fixed(planner, body->position, slope) : place;
}
