// A stage has one planner for each archetype that navigates. Making it allocates all that its
// routes will need, and builds none of them.
#include "agent.h"

enum { LINK_SEARCH_NODES = 8192, LINK_SEARCH_OPEN = 2048 };

static void list_facts(nav_planner *planner, const actl_moveset *moveset) {
    const actl_moveset_desc *moves = actl_moveset_describe(moveset);
    for (size_t i = 0; i < moves->fact_count && planner->fact_count < NAV_MAX_FACTS; i++) {
        const actl_fact_desc *fact = &moves->facts[i];
        if (!fact->tag && !fact->means && !fact->predicate &&
            strcmp(fact->name, "upside_down") != 0) {
            planner->initial_facts |= (uint64_t)fact->initial << planner->fact_count;
            planner->facts[planner->fact_count++] = actl_find_fact(moveset, fact->name);
        }
    }
}

uint64_t actli_nav_changed_facts(const nav_context *self) {
    const nav_planner *planner = self->planner;
    const actl_controller *controller = actli_stage_controller(self->stage, self->slot);
    uint64_t facts = 0;
    for (uint32_t i = 0; i < planner->fact_count; i++) {
        facts |=
            (uint64_t)actl_get_fact(planner->live.simulator.moveset, controller, planner->facts[i])
            << i;
    }
    return facts ^ planner->initial_facts;
}

static bool set_up_planner(nav_planner *planner, const actl_stage *stage) {
    actli_arena *arena = &planner->arena;
    nav_simulator simulator = actli_nav_simulator(stage, planner->archetype);
    list_facts(planner, simulator.moveset);
    simulator.facts = planner->facts;
    simulator.fact_count = planner->fact_count;
    nav_tester *const testers[] = {&planner->live, &planner->place_finder, &planner->link_finder};
    for (size_t i = 0; i < ACTLI_COUNT(testers); i++) {
        *testers[i] =
            (nav_tester){planner, simulator, actli_arena_allocate(arena, 1, simulator.trial_size)};
    }
    planner->at_rest = actli_arena_allocate(arena, 1, simulator.trial_size);
    if (!actli_nav_search_init(&planner->local_search, arena, &planner->live.simulator,
                               &planner->abilities, NULL, NAV_LOCAL_NODES, NAV_LOCAL_NODES) ||
        !actli_nav_search_init(&planner->link_search, arena, &planner->link_finder.simulator,
                               &planner->abilities, NULL, LINK_SEARCH_NODES, LINK_SEARCH_OPEN)) {
        return false;
    }
    simulator.world = planner->cache->test_world;
    while (!planner->abilities.complete) {
        actli_nav_measure_more(&simulator, planner->place_finder.trial, &planner->abilities);
    }
    return true;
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

/// Allocates what all planners share.
static bool allocate_shared(navigation *system, actl_stage *stage) {
    system->arena = (actli_arena){.allocator = actli_stage_arena(stage)->allocator};
    system->paths = actli_arena_allocate(&system->arena, 1, sizeof *system->paths);
    if (!actli_nav_allocate_cache(&system->cache, &system->arena, stage)) {
        actli_arena_release(&system->arena);
        system->paths = NULL;
    }
    if (system->paths) {
        // Otherwise the first path search would take a page fault for most marks that it makes.
        memset(system->paths->marks, 0, sizeof system->paths->marks);
    }
    return system->paths != NULL;
}

static bool make_planner(navigation *system, actl_stage *stage, uint16_t archetype) {
    actli_arena arena = {.allocator = actli_stage_arena(stage)->allocator};
    nav_planner *planner = actli_arena_allocate(&arena, 1, sizeof *planner);
    if (!planner) {
        return false;
    }
    planner->arena = arena;
    planner->cache = &system->cache;
    planner->archetype = archetype;
    const bool made = set_up_planner(planner, stage);
    system->planners[archetype] = planner;
    if (!made) {
        actli_nav_free_planner(system, archetype);
    }
    return made;
}

/// As actli_nav_planner, for a caller that has the system at hand.
static nav_planner *planner_of(navigation *system, actl_stage *stage, uint16_t archetype) {
    if ((!system->cache.room && !actli_nav_open_room(&system->cache, stage)) ||
        (!system->paths && !allocate_shared(system, stage)) ||
        (!system->planners[archetype] && !make_planner(system, stage, archetype))) {
        return NULL;
    }
    nav_planner *planner = system->planners[archetype];
    const nav_room *room = system->cache.room;
    planner->live.simulator.world = actl_stage_world(stage);
    planner->place_finder.simulator.world = planner->link_finder.simulator.world = room->world;
    planner->local_search.platforms = planner->link_search.platforms = &room->platforms;
    return planner;
}

nav_planner *actli_nav_planner(actl_stage *stage, uint16_t archetype, actl_error *error) {
    nav_planner *planner = planner_of(nav_system(stage), stage, archetype);
    if (!planner) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for the route graph");
    }
    return planner;
}

bool actli_nav_attach_planner(nav_context *self) {
    if (self->planner) {
        return true;
    }
    self->planner = planner_of(self->system, self->stage,
                               actli_stage_actors(self->stage)[self->slot].archetype);
    if (self->planner) {
        nav_simulator *simulator = &self->planner->live.simulator;
        simulator->threats = self->threats;
        simulator->locked = self->locked;
        simulator->ticks = 0;
    }
    return self->planner != NULL;
}

/// Builds all the places and plain links of the room, to count them.
static actl_route_stats survey_room(nav_planner *planner) {
    const actl_level_info *level = actl_level_get_info(planner->cache->room->level);
    nav_scan scan = actli_nav_scan(planner, nav_grow((actl_bounds){level->min, level->max}, 1));
    actl_route_stats stats = {0};
    nav_surface surface;
    while (!planner->abilities.flies && actli_nav_next_surface(planner, &scan, &surface)) {
        stats.places += (size_t)surface.count;
        if (surface.first % NAV_CELL_PLACES == 0) {
            stats.trial_ticks +=
                actli_nav_part(planner, nav_cell_part(planner, surface.first))->cost;
        }
        for (int distant = 0; distant < 2; distant++) {
            const nav_entry *links =
                actli_nav_part(planner, nav_part_of(planner, 0, surface.first,
                                                    distant ? NAV_FAR_LINKS : NAV_NEAR_LINKS));
            stats.moves += links->count;
            stats.trial_ticks += links->cost;
        }
    }
    return stats;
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
    nav_planner *planner =
        actli_nav_planner(stage, actli_stage_actors(stage)[slot].archetype, error);
    if (planner && stats) {
        *stats = survey_room(planner);
    }
    const actl_result result = planner ? ACTL_OK : ACTL_ERROR_MEMORY;
    actli_stage_release(stage);
    return result;
}
