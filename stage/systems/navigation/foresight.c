// Trying a walk on a copy before making it. The graph knows the level as it began, and by now a
// trap may be armed, a floor gone or a platform on its way.
#include "systems/navigation/pilot.h"

enum {
    STRAIGHT_TICKS = 3600,
    STRAIGHT_STALL_TICKS = 30,
    LOOK_AHEAD_TICKS = 54,
    CLEARED_TICKS = 30, ///< Of those. The rest is room to stop.
    STUMBLE_TICKS = 8,  ///< In the air, after which a walk is a fall.
    DODGE_TICKS = 8,
    STACK_TRIAL_BYTES = 8192,
};

static const float crusher_margin = 3; ///< Metres from a platform's path.

bool actli_nav_go_straight(pilot *self, float x) {
    const uint16_t kind = actli_stage_actors(self->stage)[self->slot].kind;
    nav_lab lab = actli_nav_lab(self->stage, actl_stage_world(self->stage), kind);
    lab.threats = self->threats;
    lab.locked = self->locked;
    _Alignas(actli_trial) unsigned char memory[STACK_TRIAL_BYTES];
    if (lab.trial_size > sizeof memory) {
        return false;
    }
    actli_trial *trial = (actli_trial *)(void *)memory;
    actli_trial_copy(self->stage, self->slot, trial);
    const actl_body *body = &trial->motion.body;
    float least = INFINITY;
    for (uint32_t tick = 1, stalled = 0;
         tick <= STRAIGHT_TICKS * lab.scale && stalled < STRAIGHT_STALL_TICKS * lab.scale; tick++) {
        if (nav_try(&lab, trial, NAV_STEER, x) & NAV_LOST) {
            break;
        }
        const float gap = fabsf(body->position.x - x);
        if (body->on_ground && nav_is_at(&lab, body, x)) {
            const bool there = fabsf(body->position.y - self->nav->goal.y) <= 0.5F;
            if (there) {
                actli_nav_start_own(self, NAV_STRAIGHT, (nav_move){.aim = NAV_NONE}, tick);
                self->nav->straight_x = x;
            }
            return there;
        }
        stalled = gap < least || (!body->on_ground && body->velocity.y < -1) ? 0 : stalled + 1;
        least = fminf(least, gap);
    }
    return false;
}

static bool is_exposed(const pilot *self, actl_vec2 feet) {
    return actli_nav_platform_near(self->routes->graph.platforms, feet, crusher_margin) != NULL;
}

/// Whether it lives and keeps its footing for a while, as it walks to `offset` metres beside a
/// place and waits there.
static bool survives(pilot *self, int32_t place, float offset) {
    nav_routes *routes = self->routes;
    actli_trial *trial = routes->trial;
    const actl_body *body = &trial->motion.body;
    actli_trial_copy(self->stage, self->slot, trial);
    const uint32_t scale = routes->lab.scale;
    for (uint32_t tick = 0, airborne = 0; tick < LOOK_AHEAD_TICKS * scale; tick++) {
        const float x = actli_nav_aim(&routes->graph, place, body, trial->tick) + offset;
        if (body->on_ground && nav_is_at(&routes->lab, body, x) &&
            !is_exposed(self, body->position)) {
            break;
        }
        airborne = body->on_ground ? 0 : airborne + 1;
        if (nav_try(&routes->lab, trial, NAV_STEER, x) & NAV_LOST ||
            airborne == STUMBLE_TICKS * scale) {
            return false;
        }
    }
    return true;
}

bool actli_nav_way_is_clear(pilot *self, int32_t place, float x) {
    navigator *nav = self->nav;
    if (nav->cleared == 0 &&
        !survives(self, place,
                  x - actli_nav_aim(&self->routes->graph, place, self->body, self->tick))) {
        return false;
    }
    nav->cleared = (uint8_t)((nav->cleared ? nav->cleared : CLEARED_TICKS) - 1);
    return true;
}

bool actli_nav_dodge(pilot *self, int32_t place) {
    static const float offsets[] = {0, -1, 1, -2, 2, -4, 4};
    const nav_graph *graph = &self->routes->graph;
    const actl_vec2 feet = self->body->position;
    const float ahead = actli_nav_aim(graph, place, self->body, self->tick) - feet.x;
    const float reach = graph->skills.pace * (float)(LOOK_AHEAD_TICKS * self->routes->lab.scale);
    if (!is_exposed(self, feet) &&
        !is_exposed(self, (actl_vec2){feet.x + nav_clamp(ahead, -reach, reach), feet.y})) {
        return false;
    }
    const nav_surface *surface = &graph->surfaces.items[nav_surface_of(graph, self->nav->last)];
    for (size_t i = 0; i < ACTLI_COUNT(offsets); i++) {
        const int32_t refuge = actli_nav_place_at(graph, surface, feet.x + offsets[i], self->tick);
        if (survives(self, refuge, 0)) {
            actli_nav_start_own(self, NAV_OWN, (nav_move){.aim = refuge}, DODGE_TICKS);
            return true;
        }
    }
    return false;
}
