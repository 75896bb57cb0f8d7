// Look-ahead: a walk is simulated before it is made. The graph knows the level as it began, and by
// now a trap may be armed, a floor gone or a platform on its way.
#include "agent.h"

enum {
    STRAIGHT_TICKS = 480, ///< A longer walk goes by the graph.
    STRAIGHT_STALL_TICKS = 30,
    LOOK_AHEAD_TICKS = 54,
    SAFE_TICKS = 30,   ///< Of those. The rest is room to stop.
    STUMBLE_TICKS = 8, ///< In the air, after which a walk is a fall.
    DODGE_TICKS = 8,
    STACK_TRIAL_BYTES = 8192,
};

static const float crusher_margin = 3; ///< Metres from a platform's path.

bool actli_nav_go_straight(nav_context *self, float x) {
    const uint16_t archetype = actli_stage_actors(self->stage)[self->slot].archetype;
    nav_simulator simulator = actli_nav_simulator(self->stage, archetype);
    simulator.threats = self->threats;
    simulator.locked = self->locked;
    _Alignas(actli_trial) unsigned char memory[STACK_TRIAL_BYTES];
    if (simulator.trial_size > sizeof memory) {
        return false;
    }
    actli_trial *trial = (actli_trial *)(void *)memory;
    actli_trial_copy(self->stage, self->slot, trial);
    const actl_body *body = &trial->motion.body;
    float least = INFINITY;
    for (uint32_t tick = 1, stalled_ticks = 0;
         tick <= STRAIGHT_TICKS * simulator.time_scale &&
         stalled_ticks < STRAIGHT_STALL_TICKS * simulator.time_scale;
         tick++) {
        self->system->budget.left--;
        if (nav_simulate(&simulator, trial, NAV_STEER, x) & NAV_TRIAL_FAILED) {
            break;
        }
        const float gap = fabsf(body->position.x - x);
        if (body->on_ground && nav_is_at(&simulator, body, x)) {
            const bool there = fabsf(body->position.y - self->route->goal.y) <= 0.5F;
            if (there) {
                actli_nav_start_local_move(self, NAV_STRAIGHT, (nav_move){.aim = NAV_NONE}, tick);
                self->route->straight_x = x;
            }
            return there;
        }
        stalled_ticks =
            gap < least || (!body->on_ground && body->velocity.y < -1) ? 0 : stalled_ticks + 1;
        least = fminf(least, gap);
    }
    return false;
}

static bool is_near_platform(const nav_context *self, actl_vec2 feet) {
    return actli_nav_platform_near(nav_platforms_of(self->planner), feet, crusher_margin) != NULL;
}

/// Whether it lives and keeps its footing for a while, as it walks to `offset` metres beside a
/// place and waits there.
static bool survives(nav_context *self, int32_t place, float offset) {
    nav_planner *planner = self->planner;
    actli_trial *trial = nav_fresh_trial(self);
    const actl_body *body = &trial->motion.body;
    const uint32_t time_scale = planner->live.simulator.time_scale;
    for (uint32_t tick = 0, airborne = 0; tick < LOOK_AHEAD_TICKS * time_scale; tick++) {
        const float x = actli_nav_aim_x(planner, place, body, trial->tick) + offset;
        if (body->on_ground && nav_is_at(&planner->live.simulator, body, x) &&
            !is_near_platform(self, body->position)) {
            break;
        }
        airborne = body->on_ground ? 0 : airborne + 1;
        if (!nav_survives_tick(&planner->live, NAV_STEER, x) ||
            airborne == STUMBLE_TICKS * time_scale) {
            return false;
        }
    }
    return true;
}

bool actli_nav_way_is_clear(nav_context *self, int32_t place, float x) {
    nav_route *route = self->route;
    if (route->safe_ticks == 0 &&
        !survives(self, place, x - actli_nav_aim_x(self->planner, place, self->body, self->tick))) {
        return false;
    }
    route->safe_ticks = (uint8_t)((route->safe_ticks ? route->safe_ticks : SAFE_TICKS) - 1);
    return true;
}

bool actli_nav_dodge(nav_context *self, int32_t place) {
    static const float offsets[] = {0, -1, 1, -2, 2, -4, 4};
    nav_planner *planner = self->planner;
    const actl_vec2 feet = self->body->position;
    const float ahead = actli_nav_aim_x(planner, place, self->body, self->tick) - feet.x;
    const float reach = planner->abilities.speed * (float)nav_ticks(self, LOOK_AHEAD_TICKS);
    if (!is_near_platform(self, feet) &&
        !is_near_platform(self, (actl_vec2){feet.x + nav_clamp(ahead, -reach, reach), feet.y})) {
        return false;
    }
    const nav_surface surface = actli_nav_surface(planner, self->route->last);
    for (size_t i = 0; i < ACTLI_COUNT(offsets); i++) {
        int32_t refuge = actli_nav_place_at(planner, &surface, feet.x + offsets[i], self->tick);
        // Its floor may go on past its surface.
        const actl_body there = {.position = {feet.x + offsets[i], feet.y}, .on_ground = true};
        const int32_t further = actli_nav_locate(planner, &there, self->tick);
        refuge = actli_nav_same_floor(planner, refuge, further) ? further : refuge;
        if (survives(self, refuge, 0)) {
            actli_nav_start_local_move(self, NAV_LOCAL, (nav_move){.aim = refuge}, DODGE_TICKS);
            return true;
        }
    }
    return false;
}
