// Finds where an actor can stand, by putting it on top of every shape, and which of those places
// a walk joins, by walking.
#include "air_grid.h"
#include "graph.h"

#include <stdlib.h>

/// How far a body must overlap a shape to be tried on it, and how near two heights count as one.
static const float least_overlap = 0.04F;
static const float same_height = 0.02F;

/// The highest point of a convex shape between two values of x.
static float top_between(const actl_level_shape *shape, float left, float right) {
    float top = shape->min.y;
    for (int32_t i = 0; i < shape->point_count; i++) {
        const actl_vec2 a = shape->points[i];
        const actl_vec2 b = shape->points[(i + 1) % shape->point_count];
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
static uint32_t test_tick(const nav_graph *graph, int32_t platform) {
    return NAV_REST_TICKS + (platform < 0 ? 0 : graph->platforms.items[platform].period / 4);
}

static void cover_shape(nav_planner *planner, const actl_level_shape *shape, int32_t platform) {
    nav_graph *graph = &planner->graph;
    const actl_mover_desc *mover =
        actli_stage_archetype_mover(planner->simulator.stage, planner->simulator.archetype);
    const float half = (mover->width > 0 ? mover->width : 0.6F) / 2;
    const float reach = fmaxf(half - least_overlap, 0);
    const int32_t last = (int32_t)floorf((shape->max.x + reach) / NAV_COLUMN_METRES);
    for (int32_t column = (int32_t)ceilf((shape->min.x - reach) / NAV_COLUMN_METRES);
         column <= last && !planner->arena.failed; column++) {
        const float x = (float)column * NAV_COLUMN_METRES;
        nav_place place = {.position = {x, top_between(shape, x - half, x + half)},
                           .platform = platform,
                           .surface = NAV_NONE,
                           .left = NAV_NONE,
                           .right = NAV_NONE,
                           .first_link = NAV_NONE};
        const bool buried =
            platform < 0 && !graph->platforms.count &&
            !actl_world_fits(planner->simulator.world, place.position, (actl_vec2){half, half});
        if (buried || !actli_nav_place_at_rest(planner, &place, test_tick(graph, platform))) {
            continue;
        }
        const actl_body *body = &planner->trial->motion.body;
        place.oneway = body->on_oneway;
        place.ladder = (body->on_ladder || body->above_ladder) &&
                       fabsf(body->ladder_x - x) <= NAV_COLUMN_METRES / 2;
        nav_place *slot = ACTLI_PUSH(&planner->arena, &graph->places);
        if (slot) {
            *slot = place;
        }
    }
}

static int compare_places(const void *left, const void *right) {
    const actl_vec2 a = ((const nav_place *)left)->position;
    const actl_vec2 b = ((const nav_place *)right)->position;
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

/// Sorts the places from `first` on, and drops those that two shapes both gave.
static uint32_t sort_places(nav_graph *graph, size_t first) {
    if (graph->places.count == first) {
        return 0;
    }
    nav_place *places = graph->places.items;
    qsort(places + first, graph->places.count - first, sizeof *places, compare_places);
    size_t last = first;
    for (size_t i = first + 1; i < graph->places.count; i++) {
        if (nav_distance(places[i].position, places[last].position) > same_height) {
            places[++last] = places[i];
        }
    }
    graph->places.count = last + 1;
    return (uint32_t)(graph->places.count - first);
}

/// The place in the next column that it gets to without leaving the ground, or NAV_NONE.
static int32_t walk(nav_planner *planner, const nav_place *from, float side) {
    const nav_graph *graph = &planner->graph;
    actli_trial *trial = planner->trial;
    const actl_body *body = &trial->motion.body;
    if (!actli_nav_place_at_rest(planner, from, test_tick(graph, from->platform))) {
        return NAV_NONE;
    }
    // Against a belt it first loses ground, and then gains it slowly.
    const bool against_belt = actli_nav_belt_speed(planner->simulator.world, body) * side < 0;
    const float patience = (30 * (float)planner->simulator.time_scale +
                            4 * NAV_COLUMN_METRES / graph->abilities.speed) *
                           (against_belt ? 8.0F : 1.0F);
    for (int tick = 0; (float)tick < patience; tick++) {
        const float x = actli_nav_position(graph, from, trial->tick).x + side * NAV_COLUMN_METRES;
        if ((x - body->position.x) * side < 0.15F) {
            const int32_t place = actli_nav_locate(graph, body, trial->tick);
            const nav_place *to = place < 0 ? from : &graph->places.items[place];
            const bool next = to->platform == from->platform &&
                              to->position.x == from->position.x + side * NAV_COLUMN_METRES;
            return next ? place : NAV_NONE;
        }
        if (!nav_survives_tick(planner, NAV_STEER, x) || !body->on_ground ||
            (tick > 2 && (float)body->on_wall == side && body->velocity.x == 0)) {
            break;
        }
    }
    return NAV_NONE;
}

static void add_surface(nav_planner *planner, int32_t first, uint32_t *chained) {
    nav_graph *graph = &planner->graph;
    nav_surface *surface = ACTLI_PUSH(&planner->arena, &graph->surfaces);
    if (!surface) {
        return;
    }
    const nav_place *start = &graph->places.items[first];
    *surface = (nav_surface){*chained,        0, {start->position, start->position},
                             start->platform, 0, NAV_NONE};
    actl_bounds *bounds = &surface->bounds;
    for (int32_t i = first; i >= 0; i = graph->places.items[i].right) {
        nav_place *place = &graph->places.items[i];
        place->surface = (int32_t)graph->surfaces.count - 1;
        graph->chain[(*chained)++] = i;
        surface->count++;
        bounds->min.y = fminf(bounds->min.y, place->position.y);
        bounds->max = (actl_vec2){place->position.x, fmaxf(bounds->max.y, place->position.y)};
    }
    if (surface->platform >= 0) {
        const actl_vec2 travel = graph->platforms.items[surface->platform].shape->travel;
        bounds->min.x += fminf(travel.x, 0);
        bounds->min.y += fminf(travel.y, 0);
        bounds->max.x += fmaxf(travel.x, 0);
        bounds->max.y += fmaxf(travel.y, 0);
    }
}

static void find_regions(nav_planner *planner) {
    nav_graph *graph = &planner->graph;
    actli_arena scratch = {.allocator = planner->arena.allocator};
    nav_air_grid air;
    planner->arena.failed |= !actli_nav_air_init(&air, &scratch, planner->simulator.stage, false);
    for (uint32_t i = 0; i < graph->surfaces.count && !planner->arena.failed; i++) {
        nav_surface *surface = &graph->surfaces.items[i];
        if (surface->platform < 0) {
            ACTLI_ASSERT(graph->chain != NULL);
            const actl_vec2 at =
                nav_above_feet(graph->places.items[graph->chain[surface->first]].position);
            actli_nav_air_seed(&air, (actl_bounds){at, at}, i + 1);
            actli_nav_air_flood(&air, 0);
            surface->region = actli_nav_air_mark(&air, at);
        }
    }
    actli_arena_release(&scratch);
}

static void cover_shapes(nav_planner *planner) {
    nav_graph *graph = &planner->graph;
    const actl_level *level = actl_stage_level(planner->simulator.stage);
    const actl_level_shape *shape;
    for (size_t i = 0, moving = 0; (shape = actl_level_shape_at(level, i)) != NULL; i++) {
        if (moving < graph->platforms.count && graph->platforms.items[moving].shape == shape) {
            moving++;
        } else if (shape->role == ACTL_ROLE_SOLID || shape->role == ACTL_ROLE_ONEWAY ||
                   shape->role == ACTL_ROLE_CRATE || shape->role == ACTL_ROLE_LADDER) {
            cover_shape(planner, shape, NAV_NONE);
        }
    }
    graph->static_count = sort_places(graph, 0);
    for (size_t i = 0; i < graph->platforms.count; i++) {
        nav_platform *platform = &graph->platforms.items[i];
        platform->first_place = (uint32_t)graph->places.count;
        cover_shape(planner, platform->shape, (int32_t)i);
        platform->place_count = sort_places(graph, platform->first_place);
    }
}

void actli_nav_find_places(nav_planner *planner) {
    nav_graph *graph = &planner->graph;
    cover_shapes(planner);

    // Join the neighbours between which it can walk both ways.
    const int32_t count = (int32_t)graph->places.count;
    graph->chain = actli_arena_allocate(&planner->arena, graph->places.count, sizeof *graph->chain);
    for (int32_t i = 0; i < count && graph->chain; i++) {
        nav_place *place = &graph->places.items[i];
        const int32_t right = walk(planner, place, 1);
        if (right >= 0 && walk(planner, &graph->places.items[right], -1) == i) {
            place->right = right;
            graph->places.items[right].left = i;
        }
    }

    // Each run of joined places is a surface.
    uint32_t chained = 0;
    for (int32_t i = 0; i < count && graph->chain; i++) {
        if (graph->places.items[i].left < 0) {
            add_surface(planner, i, &chained);
        }
    }
    find_regions(planner);
}
