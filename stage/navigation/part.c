// Navigation as a part of the stage, and its public functions.
#include "navigation/pilot.h"

enum { SEARCH_NODES = 16384, SEARCH_OPEN = 4096 };

static navigation *part_of(const actl_stage *stage) {
    return actli_stage_part(stage, &actli_navigation_part);
}

static uint32_t count_of(const navigation *part) {
    return (uint32_t)(part->navigators->used / sizeof(navigator));
}

/// NULL if the actor has no goal.
static navigator *navigator_of(const navigation *part, int32_t slot) {
    navigator *all = part->navigators->data;
    return slot >= 0 && (uint32_t)slot < count_of(part) && all[slot].status ? &all[slot] : NULL;
}

navigator *actli_nav_claim(navigation *part, uint32_t slot) {
    navigator *all = part->navigators->data;
    for (uint32_t i = count_of(part); i <= slot; i++) {
        all[i] = (navigator){0};
        part->navigators->used += sizeof *all;
    }
    return &all[slot];
}

static void drop_goal(navigation *part, int32_t slot) {
    navigator *nav = navigator_of(part, slot);
    if (nav) {
        *nav = (navigator){0};
    }
    while (count_of(part) && !navigator_of(part, (int32_t)count_of(part) - 1)) {
        part->navigators->used -= sizeof *nav;
    }
}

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
    navigation *part = part_of(stage);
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

static actl_result create(void *self, actl_stage *stage, const actl_stage_desc *desc,
                          actl_error *error) {
    (void)desc;
    navigation *part = self;
    part->navigators = actli_stage_region(stage, actli_stage_capacity(stage) * sizeof(navigator));
    if (!part->navigators) {
        return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory");
    }
    part->navigators->used = 0;
    return ACTL_OK;
}

static void destroy(void *self, actl_stage *stage) {
    (void)stage;
    navigation *part = self;
    while (part->routes) {
        nav_routes *next = part->routes->next;
        free_routes(part->routes);
        part->routes = next;
    }
}

static void changed(void *self, actl_stage *stage, uint32_t slot, actli_change change) {
    (void)stage;
    navigator *nav = navigator_of(self, (int32_t)slot);
    if (change == ACTLI_REMOVED) {
        drop_goal(self, (int32_t)slot);
    } else if (nav && nav->status == ACTL_ROUTE_MOVING) {
        actli_nav_restart(nav);
        nav->deaths = (uint8_t)(nav->deaths + (change == ACTLI_DIED));
    }
}

static actl_result command(void *self, actl_stage *stage, uint32_t slot, const actl_command *line) {
    const actl_actor actor = actli_stage_actors(stage)[slot].id;
    if (line->type == ACTL_COMMAND_TARGET || line->type == ACTL_COMMAND_STOP) {
        drop_goal(self, (int32_t)slot);
    }
    if (line->type != ACTL_COMMAND_GOTO) {
        return ACTL_OK;
    }
    const actl_result result = actl_stage_prepare_routes(stage, actor, NULL, NULL);
    return result == ACTL_OK ? actl_stage_goto(stage, actor, line->point) : result;
}

static pilot pilot_of(actl_stage *stage, uint32_t slot, navigator *nav) {
    return (pilot){stage, NULL, nav, actli_stage_body(stage, slot), slot, actl_stage_tick(stage)};
}

static void think(void *self, actl_stage *stage) {
    const actli_actor *actors = actli_stage_actors(stage);
    for (uint32_t slot = 0; slot < count_of(self); slot++) {
        navigator *nav = navigator_of(self, (int32_t)slot);
        if (!nav || actors[slot].dead_ticks || actors[slot].unborn) {
            continue;
        }
        if (nav->leader && actli_stage_slot(stage, nav->leader) < 0) {
            drop_goal(self, (int32_t)slot);
        } else if (nav->leader || nav->status == ACTL_ROUTE_MOVING) {
            pilot driver = pilot_of(stage, slot, nav);
            actli_nav_drive(&driver, &actli_stage_intents(stage)[slot]);
        }
    }
}

static void moveset_changed(void *self, actl_stage *stage, uint16_t kind) {
    navigation *part = self;
    for (uint32_t slot = 0; slot < count_of(part); slot++) {
        navigator *nav = navigator_of(part, (int32_t)slot);
        if (nav && nav->status == ACTL_ROUTE_MOVING &&
            actli_stage_actors(stage)[slot].kind == kind) {
            actli_nav_restart(nav);
        }
    }
    for (nav_routes **link = &part->routes; *link; link = &(*link)->next) {
        nav_routes *stale = *link;
        if (stale->lab.kind == kind) {
            *link = stale->next;
            free_routes(stale);
            actli_nav_routes(stage, kind, NULL);
            return;
        }
    }
}

const actli_part actli_navigation_part = {.name = "navigation",
                                          .size = sizeof(navigation),
                                          .create = create,
                                          .destroy = destroy,
                                          .changed = changed,
                                          .command = command,
                                          .think = think,
                                          .save = actli_nav_save,
                                          .load = actli_nav_load,
                                          .moveset_changed = moveset_changed};

const char *actl_route_status_name(actl_route_status status) {
    static const char names[][8] = {"none", "moving", "arrived", "no_way", "stuck"};
    return names[(size_t)status < ACTLI_COUNT(names) ? status : ACTL_ROUTE_NONE];
}

static actl_result set_goal(actl_stage *stage, actl_actor actor, navigator wanted) {
    const int32_t slot = actli_stage_slot(stage, actor);
    if (slot < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    navigator *nav = actli_nav_claim(part_of(stage), (uint32_t)slot);
    const bool moving = nav->status == ACTL_ROUTE_MOVING;
    if (wanted.leader && nav->leader == wanted.leader) {
        nav->distance = wanted.distance;
    } else if (moving && (nav->phase == NAV_LINK || nav->phase == NAV_OWN) &&
               (nav->leader || wanted.leader || nav_distance(nav->goal, wanted.goal) > 0)) {
        // A change of mind in the middle of a leap would be a fall: it lands first.
        nav->goal = wanted.goal;
        nav->leader = wanted.leader;
        nav->distance = wanted.distance;
        nav->link_count = nav->phase == NAV_LINK;
        nav->setbacks = nav->deaths = 0;
        nav->best_cost = UINT32_MAX;
        nav->end = NAV_NONE;
    } else if (!moving || nav->leader || wanted.leader ||
               nav_distance(nav->goal, wanted.goal) > 0) {
        *nav = wanted;
        actli_nav_restart(nav);
    }
    return ACTL_OK;
}

actl_result actl_stage_goto(actl_stage *stage, actl_actor actor, actl_vec2 place) {
    if (!stage ||
        !(fabsf(place.x) <= ACTL_MAX_COORDINATE && fabsf(place.y) <= ACTL_MAX_COORDINATE)) {
        return ACTL_ERROR_ARGUMENT;
    }
    return set_goal(stage, actor, (navigator){.goal = place});
}

actl_result actl_stage_follow(actl_stage *stage, actl_actor actor, actl_actor leader,
                              float distance) {
    if (!stage || actor == leader || !(distance >= 0 && distance <= ACTL_MAX_COORDINATE)) {
        return ACTL_ERROR_ARGUMENT;
    }
    return actli_stage_slot(stage, leader) < 0
               ? ACTL_ERROR_NOT_FOUND
               : set_goal(stage, actor, (navigator){.leader = leader, .distance = distance});
}

actl_result actl_stage_halt(actl_stage *stage, actl_actor actor) {
    if (!stage) {
        return ACTL_ERROR_ARGUMENT;
    }
    const int32_t slot = actli_stage_slot(stage, actor);
    drop_goal(part_of(stage), slot);
    return slot < 0 ? ACTL_ERROR_NOT_FOUND : ACTL_OK;
}

actl_route_status actl_stage_route_status(const actl_stage *stage, actl_actor actor) {
    const navigator *nav =
        stage ? navigator_of(part_of(stage), actli_stage_slot(stage, actor)) : NULL;
    return nav ? (actl_route_status)nav->status : ACTL_ROUTE_NONE;
}

actl_actor actl_stage_leader(const actl_stage *stage, actl_actor actor) {
    const navigator *nav =
        stage ? navigator_of(part_of(stage), actli_stage_slot(stage, actor)) : NULL;
    return nav ? nav->leader : 0;
}

size_t actl_stage_route(actl_stage *stage, actl_actor actor, actl_vec2 *points, size_t capacity) {
    const int32_t slot = stage && points ? actli_stage_slot(stage, actor) : -1;
    navigator *nav = slot < 0 ? NULL : navigator_of(part_of(stage), slot);
    nav_line line = {.capacity = capacity};
    line.points = points;
    if (nav && nav->status == ACTL_ROUTE_MOVING) {
        pilot driver = pilot_of(stage, (uint32_t)slot, nav);
        actli_nav_draw_route(&driver, &line);
    }
    return line.count;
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
    const nav_routes *routes = actli_nav_routes(stage, actli_stage_actors(stage)[slot].kind, error);
    if (routes && stats) {
        *stats = (actl_route_stats){.places = routes->graph.places.count,
                                    .moves = routes->graph.links.count,
                                    .trial_ticks = routes->graph.trial_ticks};
    }
    return routes ? ACTL_OK : ACTL_ERROR_MEMORY;
}
