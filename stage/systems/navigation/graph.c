// Asking a graph where things are, and trying moves on it.
#include "graph.h"

enum { STALL_TICKS = 12, SETTLE_TICKS = 60, DRAW_TICKS = 4, MAX_STEER_TICKS = 300 };

/// How far across a body may be from its place, and how much height a metre of that may explain.
static const float locate_reach = 0.55F;
static const float locate_slope = 1.8F;

static actl_vec2 offset_of(const nav_graph *graph, int32_t platform, uint32_t tick) {
    return platform < 0 ? (actl_vec2){0, 0}
                        : actli_nav_platform_offset(&graph->platforms.items[platform], tick);
}

actl_vec2 actli_nav_position(const nav_graph *graph, const nav_place *place, uint32_t tick) {
    const actl_vec2 offset = offset_of(graph, place->platform, tick);
    return (actl_vec2){place->position.x + offset.x, place->position.y + offset.y};
}

static int32_t locate_among(const nav_graph *graph, uint32_t first, uint32_t count, actl_vec2 feet,
                            float slope) {
    const nav_place *places = graph->places.items;
    const uint32_t end = first + count;
    for (uint32_t high = end; first < high;) {
        const uint32_t middle = first + (high - first) / 2;
        if (places[middle].position.x < feet.x - locate_reach) {
            first = middle + 1;
        } else {
            high = middle;
        }
    }
    int32_t best = NAV_NONE;
    float least = INFINITY;
    for (uint32_t i = first; i < end && places[i].position.x <= feet.x + locate_reach; i++) {
        const float across = fabsf(places[i].position.x - feet.x);
        const float up = fabsf(places[i].position.y - feet.y);
        const float misfit = across + (up > 0.02F ? locate_reach + up : 0);
        if (up <= across * slope + 0.05F && misfit < least) {
            least = misfit;
            best = (int32_t)i;
        }
    }
    return best;
}

int32_t actli_nav_locate(const nav_graph *graph, const actl_body *body, uint32_t tick) {
    if (!body->on_ground || body->cramped) {
        return NAV_NONE;
    }
    const bool carried = body->support_velocity.x != 0 || body->support_velocity.y != 0;
    int32_t place = carried
                        ? NAV_NONE
                        : locate_among(graph, 0, graph->static_count, body->position, locate_slope);
    for (size_t i = 0; place < 0 && i < graph->platforms.count; i++) {
        const nav_platform *platform = &graph->platforms.items[i];
        const actl_vec2 offset = actli_nav_platform_offset(platform, tick);
        place = locate_among(graph, platform->first_place, platform->place_count,
                             (actl_vec2){body->position.x - offset.x, body->position.y - offset.y},
                             locate_slope);
    }
    // A belt carries too. But one who rides a lift past a floor is not on that floor.
    const float slope =
        body->support_velocity.y == 0 || body->ground_normal.x != 0 ? locate_slope : 0;
    return place < 0 && carried ? locate_among(graph, 0, graph->static_count, body->position, slope)
                                : place;
}

int32_t actli_nav_place_at(const nav_graph *graph, const nav_surface *surface, float x,
                           uint32_t tick) {
    const int32_t *chain = graph->chain + surface->first;
    const float left = actli_nav_position(graph, &graph->places.items[chain[0]], tick).x;
    const float column = (x - left) / NAV_COLUMN_METRES + 0.5F;
    return chain[(uint32_t)nav_clamp(column, 0, (float)(surface->count - 1))];
}

float actli_nav_aim_x(const nav_graph *graph, int32_t aim, const actl_body *body, uint32_t tick) {
    return aim < 0 ? body->position.x
                   : actli_nav_position(graph, &graph->places.items[aim], tick).x;
}

bool actli_nav_place_at_rest(nav_planner *planner, const nav_place *place, uint32_t tick) {
    const nav_graph *graph = &planner->graph;
    actli_trial *trial = planner->trial;
    const uint32_t start = tick - NAV_REST_TICKS;
    if (!actli_trial_place(planner->simulator.stage, planner->simulator.world,
                           planner->simulator.archetype, actli_nav_position(graph, place, start),
                           start, trial)) {
        return false;
    }
    while (trial->tick < tick) {
        if (!nav_survives_tick(planner, NAV_STEER,
                               actli_nav_position(graph, place, trial->tick).x)) {
            return false;
        }
    }
    const actl_body *body = &trial->motion.body;
    const actl_vec2 wanted = actli_nav_position(graph, place, tick);
    const float drift = fabsf(actli_nav_belt_speed(planner->simulator.world, body)) *
                        NAV_REST_TICKS / (float)actli_stage_tick_rate(planner->simulator.stage);
    const float slack = body->support_velocity.x != 0 ? 0.3F + drift : 0.03F;
    return body->on_ground && !body->cramped && nav_distance(body->position, wanted) < slack;
}

bool actli_nav_can_stop(nav_planner *planner, int32_t place) {
    const nav_graph *graph = &planner->graph;
    actli_trial *trial = planner->trial;
    const actl_body *body = &trial->motion.body;
    for (uint32_t tick = 0; tick < SETTLE_TICKS * planner->simulator.time_scale; tick++) {
        const float before = body->velocity.x;
        if (!nav_survives_tick(planner, NAV_STEER,
                               actli_nav_aim_x(graph, place, body, trial->tick)) ||
            !body->on_ground) {
            return false;
        }
        if (before * body->velocity.x <= 0 && tick > 0) {
            break;
        }
    }
    return nav_surface_of(graph, actli_nav_locate(graph, body, trial->tick)) ==
           nav_surface_of(graph, place);
}

int32_t actli_nav_simulate_move(nav_planner *planner, nav_move move, int32_t surface,
                                uint32_t *ticks, nav_line *line) {
    const nav_graph *graph = &planner->graph;
    actli_trial *trial = planner->trial;
    const actl_body *body = &trial->motion.body;
    uint32_t planned = 0;
    for (uint32_t i = 0; i < move.step_count; i++) {
        planned += move.steps[i].ticks;
    }
    bool left_ground = !body->on_ground;
    for (uint32_t still = 0; *ticks < planned + MAX_STEER_TICKS * planner->simulator.time_scale;) {
        const actl_vec2 was = body->position;
        const uint16_t buttons = actli_nav_buttons(move.steps, move.step_count, (*ticks)++);
        if (!nav_survives_tick(planner, buttons,
                               actli_nav_aim_x(graph, move.aim, body, trial->tick))) {
            break;
        }
        if (*ticks % (DRAW_TICKS * planner->simulator.time_scale) == 0) {
            nav_draw(line, body->position);
        }
        const int32_t place = actli_nav_locate(graph, body, trial->tick);
        if (place >= 0 && nav_surface_of(graph, place) != surface) {
            nav_draw(line, body->position);
            return actli_nav_can_stop(planner, place) ? place : NAV_NONE;
        }
        // A search's path may stand still on purpose. A hold with no end to it may not.
        const bool open_ended = *ticks > planned || planned >= NAV_MAX_MOVE_TICKS;
        const bool idle =
            body->on_ground ? body->velocity.x == 0 : nav_distance(was, body->position) < 1e-3F;
        still = open_ended && idle ? still + 1 : 0;
        if ((place >= 0 && left_ground) || still == STALL_TICKS * planner->simulator.time_scale) {
            break;
        }
        left_ground = left_ground || !body->on_ground;
    }
    return NAV_NONE;
}
