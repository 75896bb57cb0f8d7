// Trying moves between the places of the graph.
#include "graph.h"

enum { STALL_TICKS = 12, SETTLE_TICKS = 60, DRAW_TICKS = 4, MAX_STEER_TICKS = 300 };

float actli_nav_aim_x(nav_planner *planner, int32_t aim, const actl_body *body, uint32_t tick) {
    return aim < 0 ? body->position.x : actli_nav_position(planner, aim, tick).x;
}

/// Where a place is on the trial's tick.
static actl_vec2 position_now(const nav_tester *tester, nav_place place) {
    return actli_nav_carried(tester->planner, place.platform, place.position, tester->trial->tick);
}

bool actli_nav_place_at_rest(nav_tester *tester, nav_place place, uint32_t tick) {
    const nav_simulator *simulator = &tester->simulator;
    const uint32_t start = tick - NAV_REST_TICKS;
    tester->simulator.ticks++; // Placing takes as long as a tick.
    if (!actli_nav_place_trial(
            &tester->simulator, tester->trial,
            actli_nav_carried(tester->planner, place.platform, place.position, start), start)) {
        return false;
    }
    while (tester->trial->tick < tick) {
        if (!nav_survives_tick(tester, NAV_STEER, position_now(tester, place).x)) {
            return false;
        }
    }
    const actl_body *body = &tester->trial->motion.body;
    const float drift = fabsf(actli_nav_belt_speed(simulator->world, body)) * NAV_REST_TICKS /
                        (float)actli_stage_tick_rate(simulator->stage);
    const float slack = body->support_velocity.x != 0 ? 0.3F + drift : 0.03F;
    return body->on_ground && !body->cramped &&
           nav_distance(body->position, position_now(tester, place)) < slack;
}

bool actli_nav_can_stop(nav_tester *tester, int32_t place) {
    const nav_place aim = actli_nav_place(tester->planner, place);
    const actl_body *body = &tester->trial->motion.body;
    for (uint32_t tick = 0; tick < SETTLE_TICKS * tester->simulator.time_scale; tick++) {
        const float before = body->velocity.x;
        if (!nav_survives_tick(tester, NAV_STEER, position_now(tester, aim).x) ||
            !body->on_ground) {
            return false;
        }
        if (before * body->velocity.x <= 0 && tick > 0) {
            break;
        }
    }
    return actli_nav_same_floor(tester->planner, place,
                                actli_nav_locate(tester->planner, body, tester->trial->tick));
}

int32_t actli_nav_simulate_move(nav_tester *tester, nav_move move, int32_t from, uint32_t *ticks,
                                nav_line *line) {
    nav_planner *planner = tester->planner;
    const actl_body *body = &tester->trial->motion.body;
    const uint32_t time_scale = tester->simulator.time_scale;
    const nav_place aim = move.aim < 0 ? (nav_place){0} : actli_nav_place(planner, move.aim);
    uint32_t planned = 0;
    for (uint32_t i = 0; i < move.step_count; i++) {
        planned += move.steps[i].ticks;
    }
    bool left_ground = !body->on_ground;
    *ticks = 0;
    // A hold with no end to it may last longer than steering only on a ladder.
    const bool is_hold = planned >= NAV_MAX_MOVE_TICKS;
    uint32_t limit = (is_hold ? 0 : planned) + MAX_STEER_TICKS * time_scale;
    for (uint32_t still = 0; *ticks < limit;) {
        const actl_vec2 was = body->position;
        const uint16_t buttons = actli_nav_buttons(move.steps, move.step_count, (*ticks)++);
        if (!nav_survives_tick(tester, buttons,
                               move.aim < 0 ? was.x : position_now(tester, aim).x)) {
            break;
        }
        if (*ticks % (DRAW_TICKS * time_scale) == 0) {
            nav_draw(line, body->position);
        }
        const int32_t place = actli_nav_locate(planner, body, tester->trial->tick);
        if (place >= 0 && !actli_nav_same_floor(planner, from, place)) {
            nav_draw(line, body->position);
            return actli_nav_can_stop(tester, place) ? place : NAV_NONE;
        }
        from = place >= 0 ? place : from;
        limit += is_hold && body->on_ladder && limit < planned;
        // A search's path may stand still on purpose. A hold with no end to it may not.
        const bool open_ended = *ticks > planned || is_hold;
        const bool idle =
            body->on_ground ? body->velocity.x == 0 : nav_distance(was, body->position) < 1e-3F;
        still = open_ended && idle ? still + 1 : 0;
        if ((place >= 0 && left_ground) || still == STALL_TICKS * time_scale) {
            break;
        }
        left_ground = left_ground || !body->on_ground;
    }
    return NAV_NONE;
}
