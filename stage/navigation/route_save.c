// Navigators in a save. Progress is by indexes into a graph, so it goes with that graph's hash: if
// a patch has changed the graph, the actor keeps its goal and finds the way again.
#include "navigation/pilot.h"

enum { SECTION_VERSION = 1 };

/// Passes fields in one order for both directions.
typedef struct channel {
    actli_writer *writer;
    actli_reader *reader;
} channel;

static uint32_t pass(channel io, uint32_t value, size_t bytes) {
    if (io.writer) {
        actli_write_uint(io.writer, value, bytes);
        return value;
    }
    return (uint32_t)actli_read_uint(io.reader, bytes);
}

static void pass_float(channel io, float *value) {
    if (io.writer) {
        actli_write_float(io.writer, *value);
    } else {
        *value = actli_read_float(io.reader);
    }
}

static void pass_indexes(channel io, int32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = (int32_t)pass(io, (uint32_t)values[i], 4);
    }
}

static void pass_navigator(channel io, navigator *nav) {
    float *const floats[] = {&nav->goal.x,     &nav->goal.y,      &nav->distance,   &nav->best_gap,
                             &nav->straight_x, &nav->sore_spot.x, &nav->sore_spot.y};
    uint8_t *const bytes[] = {&nav->status,     &nav->phase,     &nav->setbacks,   &nav->deaths,
                              &nav->link_count, &nav->ban_count, &nav->step_count, &nav->stalled,
                              &nav->cleared,    &nav->bold,      &nav->stale,      &nav->sore};
    uint32_t *const words[] = {&nav->leader,  &nav->heeded,   &nav->waited,
                               &nav->elapsed, &nav->duration, &nav->best_cost};
    for (size_t i = 0; i < ACTLI_COUNT(floats); i++) {
        pass_float(io, floats[i]);
    }
    for (size_t i = 0; i < ACTLI_COUNT(bytes); i++) {
        *bytes[i] = (uint8_t)pass(io, *bytes[i], 1);
    }
    for (size_t i = 0; i < ACTLI_COUNT(words); i++) {
        *words[i] = pass(io, *words[i], 4);
    }
    pass_indexes(io, &nav->end, 1);
    pass_indexes(io, &nav->last, 1);
    pass_indexes(io, &nav->aim, 1);
    pass_indexes(io, nav->links, NAV_AHEAD);
    pass_indexes(io, nav->bans, NAV_BANS);
    for (size_t i = 0; i < NAV_OWN_STEPS; i++) {
        nav->steps[i].buttons = (uint16_t)pass(io, nav->steps[i].buttons, 2);
        nav->steps[i].ticks = (uint16_t)pass(io, nav->steps[i].ticks, 2);
    }
}

static void pass_traveller(channel io, nav_traveller *traveller) {
    nav_order *order = &traveller->postponed;
    pass_navigator(io, &traveller->nav);
    traveller->scene = pass(io, traveller->scene, 1);
    if (traveller->scene) {
        pass_float(io, &order->goal.x);
        pass_float(io, &order->goal.y);
        pass_float(io, &order->distance);
        order->leader = pass(io, order->leader, 4);
        order->status = pass(io, order->status, 1);
    }
}

static bool uses_graph(const navigator *nav) {
    return nav->status && (nav->phase >= NAV_WALK || nav->end != NAV_NONE ||
                           nav->last != NAV_NONE || nav->aim != NAV_NONE || nav->link_count);
}

void actli_nav_save(const void *self, const actl_stage *stage, actli_writer *writer) {
    const navigation *part = self;
    actli_write_uint(writer, SECTION_VERSION, 1);
    for (uint32_t slot = 0; slot < nav_count(part); slot++) {
        const nav_traveller *stored = nav_find(part, (int32_t)slot);
        if (!stored) {
            continue;
        }
        nav_traveller traveller = *stored;
        // After a restore, the graph may be yet to be built. The hash is then 0, and fits any.
        uint64_t hash = 0;
        for (const nav_routes *routes = part->routes; routes && uses_graph(&stored->nav);
             routes = routes->next) {
            hash = routes->lab.kind == actli_stage_actors(stage)[slot].kind ? routes->graph.hash
                                                                            : hash;
        }
        actli_write_uint(writer, slot + 1, 4);
        actli_write_uint(writer, hash, 8);
        pass_traveller((channel){.writer = writer}, &traveller);
    }
    actli_write_uint(writer, 0, 4);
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

actl_result actli_nav_load(void *self, actl_stage *stage, actli_reader *reader, actl_error *error) {
    navigation *part = self;
    part->travellers->used = 0;
    if (actli_read_uint(reader, 1) > SECTION_VERSION) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "the save's routes are of a newer version");
    }
    for (uint32_t number; (number = (uint32_t)actli_read_uint(reader, 4)) != 0;) {
        const uint64_t hash = actli_read_uint(reader, 8);
        nav_traveller traveller = {0};
        navigator *nav = &traveller.nav;
        pass_traveller((channel){.reader = reader}, &traveller);
        const actli_actor *actors = actli_stage_actors(stage);
        if (reader->failed || !is_sound(&traveller) || number > actli_stage_slot_count(stage) ||
            !actors[number - 1].id) {
            reader->failed = true;
            break;
        }
        if (uses_graph(nav) || nav->leader) {
            const nav_routes *routes = actli_nav_routes(stage, actors[number - 1].kind, error);
            if (!routes) {
                return ACTL_ERROR_MEMORY;
            }
            if ((hash && hash != routes->graph.hash) || !fits(nav, &routes->graph)) {
                actli_nav_restart(nav);
            }
        }
        *actli_nav_claim(part, number - 1) = traveller;
    }
    return reader->failed ? actli_fail(error, ACTL_ERROR_FORMAT, "the save's routes are damaged")
                          : ACTL_OK;
}
