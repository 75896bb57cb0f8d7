// A stage has one planner for each archetype that navigates, built when it is first needed.
#include "agent.h"

enum { SEARCH_NODES = 16384, SEARCH_OPEN = 4096 };

static uint64_t hash_graph(const nav_graph *graph) {
    uint64_t hash = ACTLI_HASH_SEED ^ graph->places.count;
    for (size_t i = 0; i < graph->links.count; i++) {
        const nav_link *link = &graph->links.items[i];
        const uint32_t words[] = {(uint32_t)link->from, (uint32_t)link->to, link->cost};
        hash = actli_hash(hash, words, sizeof words);
    }
    return hash;
}

static bool build_graph(nav_planner *planner, const actl_world *world) {
    nav_graph *graph = &planner->graph;
    planner->simulator.world = world;
    graph->platforms =
        actli_nav_platforms(actl_stage_level(planner->simulator.stage), &planner->arena);
    if (!actli_nav_measure_abilities(&planner->simulator, &planner->arena, &graph->abilities)) {
        return false;
    }
    if (!graph->abilities.flies) {
        actli_nav_find_places(planner);
    }
    if (graph->places.count > 0 && !planner->arena.failed) {
        actli_nav_add_plain_links(planner);
        actli_nav_add_searched_links(planner);
    }
    graph->trial_ticks = planner->simulator.ticks;
    graph->hash = hash_graph(graph);
    planner->simulator.world = actl_stage_world(planner->simulator.stage);
    return true;
}

static bool build_planner(nav_planner *planner, actl_stage *stage, uint16_t archetype) {
    actli_arena *arena = &planner->arena;
    const nav_graph *graph = &planner->graph;
    planner->simulator = actli_nav_simulator(stage, archetype);
    planner->trial = actli_arena_allocate(arena, 1, planner->simulator.trial_size);
    if (!actli_nav_search_init(&planner->search, arena, &planner->simulator, &graph->abilities,
                               &graph->platforms, SEARCH_NODES, SEARCH_OPEN)) {
        return false;
    }
    actl_world *world = actli_trial_world(stage, NULL);
    const bool built = world && build_graph(planner, world);
    actl_world_destroy(world);
    const size_t places = graph->places.count;
    planner->nodes = actli_arena_allocate(arena, places, sizeof *planner->nodes);
    planner->plan_memory = actli_arena_allocate(arena, places, sizeof *planner->plan);
    const size_t cells = graph->abilities.flies ? NAV_FLIGHT_CELLS : 0;
    planner->cells = actli_arena_allocate(arena, cells, sizeof *planner->cells);
    planner->cell_table = actli_arena_allocate(arena, 2 * cells, sizeof *planner->cell_table);
    planner->open = nav_heap_create(arena, cells + 2 * places + graph->links.count + 1);
    planner->has_path = actli_arena_allocate(arena, graph->surfaces.count, 1);
    return built && !arena->failed;
}

bool actli_nav_free_planner(navigation *system, uint16_t archetype) {
    if (!system->planners[archetype]) {
        return false;
    }
    // A planner lives in its own arena.
    actli_arena arena = system->planners[archetype]->arena;
    actli_arena_release(&arena);
    system->planners[archetype] = NULL;
    return true;
}

nav_planner *actli_nav_planner(actl_stage *stage, uint16_t archetype, actl_error *error) {
    navigation *system = nav_system(stage);
    if (system->planners[archetype]) {
        return system->planners[archetype];
    }
    actli_arena arena = {.allocator = actli_stage_arena(stage)->allocator};
    nav_planner *planner = actli_arena_allocate(&arena, 1, sizeof *planner);
    if (planner) {
        planner->arena = arena;
        const bool built = build_planner(planner, stage, archetype);
        system->planners[archetype] = planner;
        if (built) {
            return planner;
        }
        actli_nav_free_planner(system, archetype);
    }
    actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for the route graph");
    return NULL;
}

bool actli_nav_attach_planner(nav_context *self) {
    self->planner =
        actli_nav_planner(self->stage, actli_stage_actors(self->stage)[self->slot].archetype, NULL);
    if (self->planner) {
        self->planner->simulator.threats = self->threats;
        self->planner->simulator.locked = self->locked;
    }
    return self->planner != NULL;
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
    const nav_planner *planner =
        actli_nav_planner(stage, actli_stage_actors(stage)[slot].archetype, error);
    if (planner && stats) {
        *stats = (actl_route_stats){.places = planner->graph.places.count,
                                    .moves = planner->graph.links.count,
                                    .trial_ticks = planner->graph.trial_ticks};
    }
    const actl_result result = planner ? ACTL_OK : ACTL_ERROR_MEMORY;
    actli_stage_release(stage);
    return result;
}
