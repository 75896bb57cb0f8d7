// Agents in a save. Progress is by indexes into a graph, so it goes with that graph's hash: if
// a patch has changed the level or the graph, the actor keeps its goal and finds the way again.
#include "agent.h"

enum { SECTION_VERSION = 2, VERSION_1_STEER = 0x8000 };

static void archive_indexes(actli_archive *archive, int32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        actli_archive_i32(archive, &values[i]);
    }
}

static void archive_route(actli_archive *archive, nav_route *route) {
    float *const floats[] = {&route->distance, &route->best_gap, &route->straight_x,
                             &route->hit_spot.x, &route->hit_spot.y};
    uint8_t *const bytes[] = {&route->status,     &route->phase,
                              &route->failures,   &route->deaths,
                              &route->link_count, &route->ban_count,
                              &route->step_count, &route->stalled_ticks,
                              &route->safe_ticks, &route->ignore_threat_ticks,
                              &route->needs_plan, &route->hit_count};
    uint32_t *const words[] = {&route->threat_count, &route->waited_ticks, &route->elapsed,
                               &route->duration, &route->best_cost};
    actli_archive_place(archive, &route->goal);
    for (size_t i = 0; i < ACTLI_COUNT(floats); i++) {
        actli_archive_float(archive, floats[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(bytes); i++) {
        actli_archive_u8(archive, bytes[i]);
    }
    actli_archive_actor(archive, &route->leader);
    for (size_t i = 0; i < ACTLI_COUNT(words); i++) {
        actli_archive_u32(archive, words[i]);
    }
    archive_indexes(archive, &route->end, 1);
    archive_indexes(archive, &route->last, 1);
    archive_indexes(archive, &route->aim, 1);
    archive_indexes(archive, route->links, NAV_PLANNED_LINKS);
    archive_indexes(archive, route->bans, NAV_MAX_BANS);
    for (size_t i = 0; i < NAV_LOCAL_STEPS; i++) {
        actli_archive_u16(archive, &route->steps[i].buttons);
        actli_archive_u16(archive, &route->steps[i].ticks);
        if (archive->version == 1 && route->steps[i].buttons & VERSION_1_STEER) {
            route->steps[i].buttons ^= VERSION_1_STEER | NAV_STEER;
        }
    }
}

static bool uses_graph(const nav_route *route) {
    return route->status &&
           (route->phase >= NAV_WALK || route->end != NAV_NONE || route->last != NAV_NONE ||
            route->aim != NAV_NONE || route->link_count);
}

static bool is_valid_order(nav_order order) {
    return order.status <= ACTL_ROUTE_STUCK && (order.status || !order.leader) &&
           order.distance >= 0 && actli_point_is_valid(order.goal);
}

static bool is_valid(const nav_agent *agent) {
    const nav_route *route = &agent->route;
    return (route->status || agent->postponed.status) && agent->scene <= NAV_SCENE_RENEWED &&
           is_valid_order(agent->postponed) &&
           is_valid_order(
               (nav_order){route->goal, route->leader, route->distance, route->status}) &&
           fabsf(route->straight_x) <= ACTL_MAX_COORDINATE &&
           actli_point_is_valid(route->waypoint) && route->phase < NAV_PHASE_COUNT &&
           route->link_count <= NAV_PLANNED_LINKS && route->ban_count <= NAV_MAX_BANS &&
           route->step_count <= NAV_LOCAL_STEPS &&
           (route->phase != NAV_LINK || route->link_count > 0) && route->duration <= UINT16_MAX &&
           (route->status == ACTL_ROUTE_MOVING || route->phase == NAV_UNPLANNED);
}

static bool indexes_fit(const nav_route *route, const nav_graph *graph) {
    const int32_t places[] = {route->end, route->last, route->aim};
    bool fit = true;
    for (size_t i = 0; i < ACTLI_COUNT(places); i++) {
        fit = fit && places[i] >= NAV_NONE && places[i] < (int32_t)graph->places.count;
    }
    for (size_t i = 0; i < route->link_count; i++) {
        fit = fit && (size_t)route->links[i] < graph->links.count;
    }
    return fit;
}

static void archive_agent(actli_archive *archive, uint64_t *graph_hash, nav_agent *agent) {
    const actli_archive_block block = actli_open_record(archive);
    actli_archive_u64(archive, graph_hash);
    nav_order *order = &agent->postponed;
    archive_route(archive, &agent->route);
    agent->scene = (uint32_t)actli_archive_uint(archive, agent->scene, 1, UINT8_MAX);
    if (agent->scene) {
        actli_archive_place(archive, &order->goal);
        actli_archive_float(archive, &order->distance);
        actli_archive_actor(archive, &order->leader);
        order->status = (uint32_t)actli_archive_uint(archive, order->status, 1, UINT8_MAX);
    }
    if (archive->version >= 2) {
        actli_archive_u32(archive, &agent->route.world_hash);
        actli_archive_u32(archive, &agent->route.seeks_change);
        actli_archive_vec2(archive, &agent->route.waypoint);
    }
    actli_archive_check(archive, is_valid(agent));
    actli_close_record(archive, block);
}

static actl_result read_agent(navigation *system, actl_stage *stage, actli_archive *archive,
                              int32_t slot, actl_error *error) {
    uint64_t hash = 0;
    nav_agent agent = {0};
    nav_route *route = &agent.route;
    archive_agent(archive, &hash, &agent);
    if (!actli_archive_check(archive, slot != ACTLI_SAVED_NONE) || slot == ACTLI_SAVED_GONE) {
        return ACTL_OK;
    }
    bool outdated = actli_saved_level_changed(archive) && route->status == ACTL_ROUTE_MOVING;
    if (uses_graph(route) || route->leader) {
        const nav_planner *planner =
            actli_nav_planner(stage, actli_stage_actors(stage)[slot].archetype, error);
        if (!planner) {
            return ACTL_ERROR_MEMORY;
        }
        outdated = outdated || (hash && hash != planner->graph.hash) ||
                   !indexes_fit(route, &planner->graph);
    }
    if (outdated) {
        actli_nav_restart(route);
    }
    *actli_nav_add_agent(system, (uint32_t)slot) = agent;
    return ACTL_OK;
}

actl_result actli_nav_archive(void *self, actl_stage *stage, actli_archive *archive,
                              actl_error *error) {
    navigation *system = self;
    const uint32_t count = actli_saved_slot_count(archive);
    uint32_t slot = 0;
    actli_archive_version(archive, SECTION_VERSION);
    if (archive->reading) {
        system->agents->used = 0;
        actl_result result = ACTL_OK;
        while (result == ACTL_OK && actli_archive_index(archive, &slot, count)) {
            result = read_agent(system, stage, archive, actli_saved_slot(archive, slot), error);
        }
        return result;
    }
    for (; slot < count; slot++) {
        const nav_agent *stored = nav_find_agent(system, (int32_t)slot);
        if (stored) {
            nav_agent agent = *stored;
            // After a restore, the graph may be yet to be built. The hash is then 0, and fits any.
            const nav_planner *planner =
                system->planners[actli_stage_actors(stage)[slot].archetype];
            uint64_t hash = planner && uses_graph(&stored->route) ? planner->graph.hash : 0;
            actli_archive_index(archive, &slot, count);
            archive_agent(archive, &hash, &agent);
        }
    }
    actli_archive_index(archive, &slot, count); // Being past the last, it ends the list.
    return ACTL_OK;
}
