// Navigators in a save. Progress is by indexes into a graph, so it goes with that graph's hash: if
// a patch has changed the level or the graph, the actor keeps its goal and finds the way again.
#include "saves/section.h"
#include "systems/navigation/pilot.h"

enum { SECTION_VERSION = 2 };

static void archive_indexes(actli_archive *archive, int32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        actli_archive_i32(archive, &values[i]);
    }
}

static void archive_navigator(actli_archive *archive, navigator *nav) {
    float *const floats[] = {&nav->distance, &nav->best_gap, &nav->straight_x, &nav->sore_spot.x,
                             &nav->sore_spot.y};
    uint8_t *const bytes[] = {&nav->status,     &nav->phase,     &nav->setbacks,   &nav->deaths,
                              &nav->link_count, &nav->ban_count, &nav->step_count, &nav->stalled,
                              &nav->cleared,    &nav->bold,      &nav->stale,      &nav->sore};
    uint32_t *const words[] = {&nav->heeded, &nav->waited, &nav->elapsed, &nav->duration,
                               &nav->best_cost};
    actli_archive_place(archive, &nav->goal);
    for (size_t i = 0; i < ACTLI_COUNT(floats); i++) {
        actli_archive_float(archive, floats[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(bytes); i++) {
        actli_archive_u8(archive, bytes[i]);
    }
    actli_archive_actor(archive, &nav->leader);
    for (size_t i = 0; i < ACTLI_COUNT(words); i++) {
        actli_archive_u32(archive, words[i]);
    }
    archive_indexes(archive, &nav->end, 1);
    archive_indexes(archive, &nav->last, 1);
    archive_indexes(archive, &nav->aim, 1);
    archive_indexes(archive, nav->links, NAV_AHEAD);
    archive_indexes(archive, nav->bans, NAV_BANS);
    for (size_t i = 0; i < NAV_OWN_STEPS; i++) {
        actli_archive_u16(archive, &nav->steps[i].buttons);
        actli_archive_u16(archive, &nav->steps[i].ticks);
    }
}

static void archive_traveller(actli_archive *archive, nav_traveller *traveller) {
    nav_order *order = &traveller->postponed;
    archive_navigator(archive, &traveller->nav);
    traveller->scene = (uint32_t)actli_archive_uint(archive, traveller->scene, 1, UINT8_MAX);
    if (traveller->scene) {
        actli_archive_place(archive, &order->goal);
        actli_archive_float(archive, &order->distance);
        actli_archive_actor(archive, &order->leader);
        order->status = (uint32_t)actli_archive_uint(archive, order->status, 1, UINT8_MAX);
    }
}

static bool uses_graph(const navigator *nav) {
    return nav->status && (nav->phase >= NAV_WALK || nav->end != NAV_NONE ||
                           nav->last != NAV_NONE || nav->aim != NAV_NONE || nav->link_count);
}

static bool is_sound_order(nav_order order) {
    return order.status <= ACTL_ROUTE_STUCK && (order.status || !order.leader) &&
           order.distance >= 0 && fabsf(order.goal.x) <= ACTL_MAX_COORDINATE &&
           fabsf(order.goal.y) <= ACTL_MAX_COORDINATE;
}

static bool is_sound(const nav_traveller *traveller) {
    const navigator *nav = &traveller->nav;
    bool sound = (nav->status || traveller->postponed.status) &&
                 traveller->scene <= NAV_SCENE_RENEWED && is_sound_order(traveller->postponed) &&
                 is_sound_order((nav_order){nav->goal, nav->leader, nav->distance, nav->status}) &&
                 fabsf(nav->straight_x) <= ACTL_MAX_COORDINATE && nav->phase < NAV_PHASES &&
                 nav->link_count <= NAV_AHEAD && nav->ban_count <= NAV_BANS &&
                 nav->step_count <= NAV_OWN_STEPS &&
                 (nav->phase != NAV_LINK || nav->link_count > 0) && nav->duration <= UINT16_MAX &&
                 (nav->status == ACTL_ROUTE_MOVING || nav->phase == NAV_FRESH);
    for (size_t i = 0; i < NAV_OWN_STEPS; i++) {
        sound = sound && (nav->steps[i].buttons & ~(unsigned)NAV_STEER) >> ACTL_BUTTON_COUNT == 0;
    }
    return sound;
}

static bool fits(const navigator *nav, const nav_graph *graph) {
    const int32_t places[] = {nav->end, nav->last, nav->aim};
    bool fit = true;
    for (size_t i = 0; i < ACTLI_COUNT(places); i++) {
        fit = fit && places[i] >= NAV_NONE && places[i] < (int32_t)graph->places.count;
    }
    for (size_t i = 0; i < nav->link_count; i++) {
        fit = fit && (size_t)nav->links[i] < graph->links.count;
    }
    return fit;
}

static void archive_record(actli_archive *archive, uint64_t *graph, nav_traveller *traveller) {
    const actli_archive_block block = actli_open_record(archive);
    actli_archive_u64(archive, graph);
    archive_traveller(archive, traveller);
    actli_archive_check(archive, is_sound(traveller));
    actli_close_record(archive, block);
}

/// After a restore, the graph may be yet to be built. The hash is then 0, and fits any.
static uint64_t graph_hash(const navigation *part, uint16_t kind) {
    for (const nav_routes *routes = part->routes; routes; routes = routes->next) {
        if (routes->lab.kind == kind) {
            return routes->graph.hash;
        }
    }
    return 0;
}

static actl_result read_traveller(navigation *part, actl_stage *stage, actli_archive *archive,
                                  int32_t slot, actl_error *error) {
    uint64_t hash = 0;
    nav_traveller traveller = {0};
    navigator *nav = &traveller.nav;
    archive_record(archive, &hash, &traveller);
    if (!actli_archive_check(archive, slot != ACTLI_SAVED_NONE) || slot == ACTLI_SAVED_GONE) {
        return ACTL_OK;
    }
    bool outdated = actli_saved_level_changed(archive) && nav->status == ACTL_ROUTE_MOVING;
    if (uses_graph(nav) || nav->leader) {
        const nav_routes *routes =
            actli_nav_routes(stage, actli_stage_actors(stage)[slot].kind, error);
        if (!routes) {
            return ACTL_ERROR_MEMORY;
        }
        outdated = outdated || (hash && hash != routes->graph.hash) || !fits(nav, &routes->graph);
    }
    if (outdated) {
        actli_nav_restart(nav);
    }
    *actli_nav_claim(part, (uint32_t)slot) = traveller;
    return ACTL_OK;
}

actl_result actli_nav_archive(void *self, actl_stage *stage, actli_archive *archive,
                              actl_error *error) {
    navigation *part = self;
    const uint32_t count = actli_saved_slot_count(archive);
    uint32_t slot = 0;
    actli_archive_version(archive, SECTION_VERSION);
    if (archive->reading) {
        part->travellers->used = 0;
        actl_result result = ACTL_OK;
        while (result == ACTL_OK && actli_archive_index(archive, &slot, count)) {
            result = read_traveller(part, stage, archive, actli_saved_slot(archive, slot), error);
        }
        return result;
    }
    for (; slot < count; slot++) {
        const nav_traveller *stored = nav_find(part, (int32_t)slot);
        if (stored) {
            nav_traveller traveller = *stored;
            const uint16_t kind = actli_stage_actors(stage)[slot].kind;
            uint64_t hash = uses_graph(&stored->nav) ? graph_hash(part, kind) : 0;
            actli_archive_index(archive, &slot, count);
            archive_record(archive, &hash, &traveller);
        }
    }
    actli_archive_index(archive, &slot, count); // Being past the last, it ends the list.
    return ACTL_OK;
}
