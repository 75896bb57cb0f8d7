// Paths for an agent that flies. It has no graph: A* runs on a grid over the world as it is now,
// and the agent steers at the furthest cell of the path that it has a clear line to.
#include "agent.h"

#include <actionctl/objects.h>

enum { MAX_LEG_CELLS = 32 }; ///< Along a path, to the furthest cell that it may steer at.

// In metres.
static const float cell_metres = 0.5F;
static const float hazard_margin = 0.2F;
static const float least_gain = 0.25F; ///< For a path that does not get to the goal.
static const float level_margin = 4;   ///< How far outside the level it may fly.

static bool is_free(const nav_context *self, actl_vec2 feet) {
    const actl_world *world = actl_stage_world(self->stage);
    actl_body body = *self->body;
    body.position = feet;
    const actl_bounds box = nav_grow(nav_body_bounds(&body), hazard_margin);
    actl_shape shapes[32];
    self->system->budget.left--;
    const size_t count = actl_world_gather(world, box, shapes, ACTLI_COUNT(shapes));
    for (size_t i = 0; i < count && i < ACTLI_COUNT(shapes); i++) {
        const actl_level_shape *shape = actl_stage_shape(self->stage, shapes[i].tag);
        if (shapes[i].kind == ACTL_SHAPE_SENSOR && shape && shape->role == ACTL_ROLE_HAZARD &&
            nav_overlaps(box, shapes[i].bounds)) {
            return false;
        }
    }
    return count == 0 || actl_world_fits(world, feet, body.size);
}

static bool is_line_free(const nav_context *self, actl_vec2 to) {
    const actl_vec2 from = self->body->position;
    const uint32_t steps =
        (uint32_t)fminf(nav_distance(from, to) / (cell_metres / 2), NAV_FLIGHT_CELLS) + 1;
    for (uint32_t step = 1; step <= steps; step++) {
        const float share = (float)step / (float)steps;
        if (!is_free(self, (actl_vec2){from.x + (to.x - from.x) * share,
                                       from.y + (to.y - from.y) * share})) {
            return false;
        }
    }
    return true;
}

static actl_vec2 feet_of(const nav_flight_cell *cell) {
    return (actl_vec2){(float)cell->column * cell_metres, (float)cell->row * cell_metres};
}

/// Adds a cell unless it is known, and opens it if the agent fits there.
static void open_cell(const nav_context *self, nav_heap *open, uint32_t *count,
                      nav_flight_cell cell) {
    nav_paths *paths = self->system->paths;
    const uint32_t mask = 2 * NAV_FLIGHT_CELLS - 1;
    uint32_t at = (uint32_t)actli_hash_word(actli_hash_word(ACTLI_HASH_SEED, (uint32_t)cell.column),
                                            (uint32_t)cell.row) &
                  mask;
    for (; paths->flight_table[at]; at = (at + 1) & mask) {
        const nav_flight_cell *known = &paths->flight_cells[paths->flight_table[at] - 1];
        if (known->column == cell.column && known->row == cell.row) {
            return;
        }
    }
    if (*count == NAV_FLIGHT_CELLS) {
        return;
    }
    paths->flight_cells[*count] = cell;
    paths->flight_table[at] = (uint16_t)++ * count;
    const actl_level_info *level = actl_level_get_info(actl_stage_level(self->stage));
    const actl_vec2 feet = feet_of(&cell);
    if (nav_distance_to_box((actl_bounds){level->min, level->max}, feet) <= level_margin &&
        is_free(self, feet)) {
        // Weighting the estimate makes the search shorter, and the path only a little longer.
        const float estimate = 2 * nav_distance(feet, self->route->goal) / cell_metres;
        nav_heap_push(open, 8 * cell.cost + (uint32_t)(8 * estimate), *count - 1);
    }
}

/// The cell that is nearest to the goal among those that it can get to, or NAV_NONE.
static int32_t find_flight_path(const nav_context *self) {
    static const int32_t sides[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    nav_paths *paths = self->system->paths;
    const int32_t column = (int32_t)floorf(self->body->position.x / cell_metres);
    const int32_t row = (int32_t)floorf(self->body->position.y / cell_metres);
    uint32_t count = 0;
    memset(paths->flight_table, 0, 2 * NAV_FLIGHT_CELLS * sizeof *paths->flight_table);
    nav_heap open = {paths->flight_heap, 0, NAV_FLIGHT_CELLS};
    for (int32_t corner = 0; corner < 4; corner++) {
        open_cell(self, &open, &count,
                  (nav_flight_cell){column + corner % 2, row + corner / 2, NAV_NONE, 0});
    }
    int32_t nearest = NAV_NONE;
    float least = nav_distance(self->body->position, self->route->goal) - least_gain;
    while (open.count > 0 && (nearest < 0 || least > cell_metres * 0.75F)) {
        const int32_t index = (int32_t)nav_heap_pop(&open);
        const nav_flight_cell cell = paths->flight_cells[index];
        const float gap = nav_distance(feet_of(&cell), self->route->goal);
        nearest = gap < least ? index : nearest;
        least = fminf(least, gap);
        for (size_t i = 0; i < ACTLI_COUNT(sides); i++) {
            open_cell(self, &open, &count,
                      (nav_flight_cell){cell.column + sides[i][0], cell.row + sides[i][1], index,
                                        cell.cost + 1});
        }
    }
    return nearest;
}

bool actli_nav_choose_waypoint(nav_context *self) {
    nav_route *route = self->route;
    route->waypoint = route->goal;
    if (is_line_free(self, route->goal)) {
        return true;
    }
    const nav_flight_cell *cells = self->system->paths->flight_cells;
    int32_t index = find_flight_path(self);
    if (index < 0) {
        return false;
    }
    // The start of the path is the last resort.
    while (cells[index].cost > MAX_LEG_CELLS ||
           (cells[index].cost > 1 && !is_line_free(self, feet_of(&cells[index])))) {
        index = cells[index].from;
    }
    route->waypoint = feet_of(&cells[index]);
    return true;
}
