// Finds where an actor can stand in one cell, by putting it on top of every shape, and which of
// those places a walk joins, by walking.
#include "graph.h"

enum {
    COLUMN_SHAPES = 48,
    KINDS_OF_GROUND = 16,
    OVERHANG_COLUMNS = 4, ///< Before a platform's left end.
    COLUMN_COST = 1,      ///< In trial ticks, for looking at a column's shapes.
};

/// How far a body must overlap a shape to be tried on it, and how near two heights count as one.
static const float least_overlap = 0.04F;
static const float same_height = 0.02F;

/// A place that is not yet on a surface.
typedef struct candidate {
    nav_place place;
    float beyond[2]; ///< As for a surface.
    bool taken;
} candidate;

typedef struct cell_work {
    nav_tester *tester;
    actl_vec2 size; ///< Of the body.
    int32_t platform;
    candidate found[NAV_CELL_PLACES]; ///< By column, then height.
    uint32_t count;
    /// The surroundings, by surroundings_of, in which a trial has walked both ways.
    uint64_t walked[KINDS_OF_GROUND];
    uint32_t walked_count;
} cell_work;

/// The highest point of a convex polygon between two values of x.
static float top_between(const actl_vec2 *points, int32_t count, float left, float right) {
    float top = -INFINITY;
    for (int32_t i = 0; i < count; i++) {
        const actl_vec2 a = points[i];
        const actl_vec2 b = points[(i + 1) % count];
        if (a.x >= left && a.x <= right) {
            top = fmaxf(top, a.y);
        }
        for (int side = 0; side < 2; side++) {
            const float x = side ? right : left;
            if ((a.x < x) != (b.x < x)) {
                top = fmaxf(top, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
            }
        }
    }
    return top;
}

/// A platform is tried half way along, where it is least likely to touch the ground.
static uint32_t test_tick(const cell_work *work) {
    const nav_platforms platforms = nav_platforms_of(work->tester->planner);
    return NAV_REST_TICKS + (work->platform < 0 ? 0 : platforms.items[work->platform].period / 4);
}

/// How high it comes to the next column without leaving the ground, or INFINITY.
static float walk(const cell_work *work, nav_place from, float side) {
    nav_tester *tester = work->tester;
    const actl_body *body = &tester->trial->motion.body;
    nav_copy_trial(&tester->simulator, tester->trial, tester->planner->at_rest);
    // Against a belt it first loses ground, and then gains it slowly.
    const bool against_belt = actli_nav_belt_speed(tester->simulator.world, body) * side < 0;
    const float patience = (30 * (float)tester->simulator.time_scale +
                            4 * NAV_COLUMN_METRES / tester->planner->abilities.speed) *
                           (against_belt ? 8.0F : 1.0F);
    for (int tick = 0; (float)tick < patience; tick++) {
        const actl_vec2 start =
            actli_nav_carried(tester->planner, from.platform, from.position, tester->trial->tick);
        const float x = start.x + side * NAV_COLUMN_METRES;
        if ((x - body->position.x) * side < 0.15F) {
            return from.position.y + (body->position.y - start.y);
        }
        if (!nav_survives_tick(tester, NAV_STEER, x) || !body->on_ground ||
            (tick > 2 && (float)body->on_wall == side && body->velocity.x == 0)) {
            break;
        }
    }
    return INFINITY;
}

static bool has_walked_in(const cell_work *work, uint64_t surroundings) {
    for (uint32_t i = 0; i < work->walked_count; i++) {
        if (work->walked[i] == surroundings) {
            return true;
        }
    }
    return false;
}

/// Keeps a place if it can stand there. One trial does for all the places that have the same
/// `surroundings`, unless those are 0.
static void try_place(cell_work *work, actl_vec2 feet, uint64_t surroundings, bool oneway) {
    const actl_vec2 last =
        work->count ? work->found[work->count - 1].place.position : (actl_vec2){INFINITY, 0};
    if (work->count == NAV_CELL_PLACES || nav_distance(last, feet) <= same_height) {
        return;
    }
    candidate next = {.place = {.position = feet, .platform = work->platform},
                      .beyond = {feet.y, feet.y}};
    if (has_walked_in(work, surroundings)) {
        next.place.oneway = oneway;
        work->found[work->count++] = next;
        return;
    }
    if (!actli_nav_place_at_rest(work->tester, next.place, test_tick(work))) {
        return;
    }
    const actl_body *body = &work->tester->trial->motion.body;
    next.place.oneway = body->on_oneway;
    next.place.ladder = (body->on_ladder || body->above_ladder) &&
                        fabsf(body->ladder_x - feet.x) <= NAV_COLUMN_METRES / 2;
    nav_copy_trial(&work->tester->simulator, work->tester->planner->at_rest, work->tester->trial);
    next.beyond[0] = walk(work, next.place, -1);
    next.beyond[1] = walk(work, next.place, 1);
    if (surroundings && !isinf(next.beyond[0]) && !isinf(next.beyond[1]) &&
        work->walked_count < KINDS_OF_GROUND) {
        work->walked[work->walked_count++] = surroundings;
    }
    work->found[work->count++] = next;
}

static bool carries(const cell_work *work, actl_vec2 min, actl_vec2 max, float x) {
    const float reach = fmaxf(work->size.x / 2 - least_overlap, 0);
    return x >= min.x - reach && x <= max.x + reach;
}

/// The room that a body needs to walk from a place to its neighbours.
static actl_bounds walking_room(const cell_work *work, actl_vec2 feet) {
    const float reach = work->size.x / 2 + NAV_COLUMN_METRES;
    return (actl_bounds){{feet.x - reach, feet.y + same_height},
                         {feet.x + reach, feet.y + work->size.y + same_height}};
}

/// A hash of the shapes around a place, if a step to either side would find them just the same: a
/// flat floor, and perhaps water or a ceiling. Otherwise 0.
static uint64_t surroundings_of(const cell_work *work, const actl_shape *shapes, size_t count,
                                actl_vec2 feet) {
    const actl_bounds room = nav_grow(walking_room(work, feet), 2 * same_height);
    uint64_t hash = actli_hash_double(ACTLI_HASH_SEED, feet.y);
    for (const actl_shape *shape = shapes; shape < shapes + count; shape++) {
        const actl_level_shape *source =
            actli_nav_level_shape(work->tester->simulator.stage, shape);
        if (!nav_overlaps(shape->bounds, room) || (source && source->role == ACTL_ROLE_PICKUP)) {
            continue;
        }
        if (shape->vertex_count || shape->surface_speed != 0 || shape->kind == ACTL_SHAPE_LADDER ||
            shape->bounds.min.x > room.min.x || shape->bounds.max.x < room.max.x) {
            return 0;
        }
        hash += actli_hash_word(ACTLI_HASH_SEED, shape->id);
    }
    return hash;
}

/// Where a body at `x` would stand on a shape that does not move, or INFINITY.
static float fixed_top(const cell_work *work, const actl_shape *shape, float x) {
    const actl_level_shape *source = actli_nav_level_shape(work->tester->simulator.stage, shape);
    const bool floor = shape->kind == ACTL_SHAPE_SOLID || shape->kind == ACTL_SHAPE_ONEWAY ||
                       shape->kind == ACTL_SHAPE_CRATE;
    if (!floor || !source || nav_is_moving(source) ||
        !carries(work, shape->bounds.min, shape->bounds.max, x)) {
        return INFINITY;
    }
    const float half = work->size.x / 2;
    return shape->vertex_count
               ? top_between(shape->vertices, shape->vertex_count, x - half, x + half)
               : shape->bounds.max.y;
}

/// Tries the tops in one column of a row of cells, from the lowest up.
static void cover_column(cell_work *work, float x, int32_t row) {
    const actl_world *world = work->tester->simulator.world;
    actl_bounds box = walking_room(work, (actl_vec2){x, (float)row * NAV_CELL_HEIGHT_METRES});
    box.min.y -= NAV_COLUMN_METRES;
    box.max.y += NAV_CELL_HEIGHT_METRES;
    actl_shape shapes[COLUMN_SHAPES];
    float tops[COLUMN_SHAPES];
    const size_t total = actl_world_gather(world, box, shapes, COLUMN_SHAPES);
    const size_t count = total < COLUMN_SHAPES ? total : COLUMN_SHAPES;
    work->tester->simulator.ticks += COLUMN_COST;
    for (size_t i = 0; i < count; i++) {
        tops[i] = fixed_top(work, &shapes[i], x);
    }
    for (float below = -INFINITY;;) {
        size_t lowest = 0;
        actl_vec2 feet = {x, INFINITY};
        for (size_t i = 0; i < count; i++) {
            if (tops[i] > below && tops[i] < feet.y) {
                lowest = i;
                feet.y = tops[i];
            }
        }
        if (isinf(feet.y)) {
            return;
        }
        below = feet.y;
        if (nav_cell_row(feet.y) != row) {
            continue;
        }
        const actl_vec2 core = {work->size.x / 2, work->size.x / 2};
        if (actli_nav_platform_near(nav_platforms_of(work->tester->planner), feet, 1) ||
            actl_world_fits(world, feet, core)) {
            try_place(work, feet, total == count ? surroundings_of(work, shapes, count, feet) : 0,
                      shapes[lowest].kind == ACTL_SHAPE_ONEWAY);
        }
    }
}

static void cover_fixed_cell(cell_work *work, int32_t column, int32_t row) {
    const float left = (float)column * NAV_CELL_COLUMNS * NAV_COLUMN_METRES;
    const float bottom = (float)row * NAV_CELL_HEIGHT_METRES;
    const actl_bounds box = {{left - work->size.x, bottom - NAV_COLUMN_METRES},
                             {left + NAV_CELL_COLUMNS * NAV_COLUMN_METRES + work->size.x,
                              bottom + NAV_CELL_HEIGHT_METRES}};
    const bool empty = actl_world_gather(work->tester->simulator.world, box, NULL, 0) == 0;
    for (int i = 0; i < NAV_CELL_COLUMNS && !empty; i++) {
        cover_column(work, left + (float)i * NAV_COLUMN_METRES, row);
    }
}

static void cover_platform_cell(cell_work *work, uint32_t cell) {
    const nav_platforms platforms = nav_platforms_of(work->tester->planner);
    for (size_t index = 0; index < platforms.count; index++) {
        const nav_platform *platform = &platforms.items[index];
        const actl_level_shape *shape = platform->shape;
        if (cell - platform->first_cell >= platform->cell_count) {
            continue;
        }
        work->platform = (int32_t)index;
        const float first = floorf(shape->min.x / NAV_COLUMN_METRES) - OVERHANG_COLUMNS +
                            (float)((cell - platform->first_cell) * NAV_CELL_COLUMNS);
        for (int i = 0; i < NAV_CELL_COLUMNS; i++) {
            const float x = (first + (float)i) * NAV_COLUMN_METRES;
            const float half = work->size.x / 2;
            if (carries(work, shape->min, shape->max, x)) {
                const float top =
                    top_between(shape->points, shape->point_count, x - half, x + half);
                const actl_vec2 feet = {x, top};
                const actl_bounds room = walking_room(work, feet);
                const bool inside = shape->is_box && shape->conveyor == 0 &&
                                    room.min.x >= shape->min.x && room.max.x <= shape->max.x;
                try_place(work, feet, inside, shape->role == ACTL_ROLE_ONEWAY);
            }
        }
    }
}

/// The neighbour on the right, if it can walk there and back; or NULL.
static candidate *joined_neighbour(cell_work *work, candidate *from) {
    const actl_vec2 at = from->place.position;
    for (candidate *next = from + 1; next < work->found + work->count; next++) {
        if (!next->taken && next->place.position.x == at.x + NAV_COLUMN_METRES &&
            nav_same_footing(next->place.position.y, from->beyond[1]) &&
            nav_same_footing(next->beyond[0], at.y)) {
            return next;
        }
    }
    return NULL;
}

/// Makes a surface of the run of joined places that begins with `start`.
static nav_surface take_surface(cell_work *work, candidate *start, nav_entry *entry,
                                nav_place *places) {
    const actl_vec2 left = start->place.position;
    nav_surface surface = {.first = entry->part.from + entry->count,
                           .platform = work->platform,
                           .bounds = {left, left},
                           .ends = {left},
                           .beyond = {start->beyond[0]}};
    for (candidate *next = start; next; next = joined_neighbour(work, next)) {
        const actl_vec2 at = next->place.position;
        next->taken = true;
        next->place.surface = surface.first;
        next->place.surface_index = (uint8_t)entry->surface_count;
        places[entry->count++] = next->place;
        surface.count++;
        surface.ends[1] = at;
        surface.beyond[1] = next->beyond[1];
        surface.bounds = nav_union(surface.bounds, (actl_bounds){at, at});
    }
    surface.bounds = actli_nav_sweep(work->tester->planner, work->platform, surface.bounds);
    return surface;
}

void actli_nav_find_places(nav_planner *planner, nav_entry *entry, nav_place *places,
                           nav_surface *surfaces) {
    nav_tester *tester = &planner->place_finder;
    const nav_room *room = planner->cache->room;
    const int32_t column = entry->part.from / NAV_CELL_PLACES % NAV_GRID_WIDTH;
    const int32_t row = entry->part.from / NAV_CELL_PLACES / NAV_GRID_WIDTH;
    cell_work work = {
        .tester = tester, .size = actli_nav_body_size(&tester->simulator), .platform = NAV_NONE};
    tester->simulator.ticks = 0;
    if (row == NAV_GRID_HEIGHT) {
        cover_platform_cell(&work, (uint32_t)column);
    } else {
        cover_fixed_cell(&work, room->first_column + column, room->first_row + row);
    }
    for (uint32_t i = 0; i < work.count; i++) {
        if (!work.found[i].taken) {
            const nav_surface surface = take_surface(&work, &work.found[i], entry, places);
            surfaces[entry->surface_count++] = surface;
        }
    }
    entry->cost = (uint32_t)tester->simulator.ticks;
}
