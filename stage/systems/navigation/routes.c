// The graphs of a stage: one for each kind of actor that navigates, built when it is first needed.
#include "systems/navigation/pilot.h"

enum { SEARCH_NODES = 16384, SEARCH_OPEN = 4096 };

static bool build_routes(nav_routes *routes, actl_stage *stage, uint16_t kind) {
    actli_arena *arena = &routes->arena;
    const nav_graph *graph = &routes->graph;
    routes->lab = actli_nav_lab(stage, actl_stage_world(stage), kind);
    routes->trial = actli_arena_allocate(arena, 1, routes->lab.trial_size);
    if (!actli_nav_search_init(&routes->search, arena, &routes->lab, SEARCH_NODES, SEARCH_OPEN)) {
        return false;
    }
    actl_world *world = actli_trial_world(stage, NULL);
    const bool built =
        world && actli_nav_build(&(nav_builder){.graph = &routes->graph,
                                                .arena = arena,
                                                .lab = actli_nav_lab(stage, world, kind),
                                                .trial = routes->trial,
                                                .search = &routes->search});
    actl_world_destroy(world);
    const size_t places = graph->places.count;
    routes->marks = actli_arena_allocate(arena, places, sizeof *routes->marks);
    routes->plan = actli_arena_allocate(arena, places, sizeof *routes->plan);
    routes->open.entries =
        actli_arena_allocate(arena, 2 * places + graph->links.count + 1, sizeof(uint64_t));
    routes->verdicts = actli_arena_allocate(arena, graph->surfaces.count, 1);
    return built && !arena->failed;
}

static void free_routes(nav_routes *routes) {
    const actl_allocator allocator = routes->arena.allocator;
    actli_arena_release(&routes->arena);
    actli_release(&allocator, routes);
}

nav_routes *actli_nav_routes(actl_stage *stage, uint16_t kind, actl_error *error) {
    navigation *part = nav_part(stage);
    for (nav_routes *routes = part->routes; routes; routes = routes->next) {
        if (routes->lab.kind == kind) {
            return routes;
        }
    }
    const actl_allocator *allocator = &actli_stage_arena(stage)->allocator;
    nav_routes *routes = actli_allocate(allocator, 1, sizeof *routes);
    if (routes) {
        *routes = (nav_routes){.next = part->routes, .arena = {.allocator = *allocator}};
        if (build_routes(routes, stage, kind)) {
            return part->routes = routes;
        }
        free_routes(routes);
    }
    actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for the route graph");
    return NULL;
}

bool actli_nav_board(pilot *self) {
    self->routes =
        actli_nav_routes(self->stage, actli_stage_actors(self->stage)[self->slot].kind, NULL);
    if (self->routes) {
        self->routes->lab.threats = self->threats;
        self->routes->lab.locked = self->locked;
    }
    return self->routes != NULL;
}

bool actli_nav_forget_routes(navigation *part, uint16_t kind) {
    for (nav_routes **link = &part->routes; *link; link = &(*link)->next) {
        nav_routes *stale = *link;
        if (stale->lab.kind == kind) {
            *link = stale->next;
            free_routes(stale);
            return true;
        }
    }
    return false;
}

actl_result actl_stage_prepare_routes(actl_stage *stage, actl_actor actor, actl_route_stats *stats,
                                      actl_error *error) {
    if (!stage) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the stage is NULL");
    }
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "there is no such actor");
    }
    actli_stage_hold(stage);
    const nav_routes *routes = actli_nav_routes(stage, actli_stage_actors(stage)[slot].kind, error);
    if (routes && stats) {
        *stats = (actl_route_stats){.places = routes->graph.places.count,
                                    .moves = routes->graph.links.count,
                                    .trial_ticks = routes->graph.trial_ticks};
    }
    const actl_result result = routes ? ACTL_OK : ACTL_ERROR_MEMORY;
    actli_stage_release(stage);
    return result;
}
