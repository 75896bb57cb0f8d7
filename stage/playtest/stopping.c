#include "stopping.h"

enum { NUDGE_TICKS = 40, REST_TICKS = 20 };

// In metres.
static const float ground_reach = 0.25F;
static const float air_reach = 0.45F;
static const float nudge_reach = 2;

static bool stands_at(const actl_body *body, actl_vec2 point) {
    return body->on_ground && fabsf(body->velocity.x) < 0.01F &&
           fabsf(body->position.x - point.x) <= ground_reach &&
           fabsf(body->position.y - point.y) <= 0.7F;
}

/// Whether letting go of everything leaves a trial at a point.
static bool rests_at(explorer *self, const target *point, actli_trial *trial) {
    const actl_body *body = &trial->motion.body;
    const uint32_t time_scale = self->simulator.time_scale;
    if (!point->on_ground) {
        return nav_distance(body->position, point->bounds.min) <= air_reach;
    }
    // It must stay there too. A climb onto a ledge, for one, moves it on without any speed.
    for (uint32_t tick = 0, rested = 0; rested < REST_TICKS * time_scale; tick++) {
        const bool sliding = body->on_ground && fabsf(body->velocity.x) >= 0.01F;
        rested += !sliding;
        if (tick == COAST_TICKS * time_scale || (!sliding && !stands_at(body, point->bounds.min)) ||
            nav_simulate(&self->simulator, trial, 0, 0) & NAV_TRIAL_FAILED) {
            return false;
        }
    }
    return true;
}

bool actli_has_stopped_at(explorer *self, const target *point, actli_trial *trial) {
    return (!point->on_ground || stands_at(&trial->motion.body, point->bounds.min)) &&
           rests_at(self, point, trial);
}

bool actli_can_stop_at(explorer *self, const target *point, const actli_trial *from, bool may_nudge,
                       nav_step *nudge) {
    const actl_vec2 place = point->bounds.min;
    const float gap = nav_distance(from->motion.body.position, place);
    if (!point->on_ground || gap >= nudge_reach || !from->motion.body.on_ground) {
        return !point->on_ground && gap <= air_reach;
    }
    const actl_body *body = &nav_copy_trial(&self->simulator, self->spare, from)->motion.body;
    const float side = place.x > body->position.x ? 1 : -1;
    const bool level = fabsf(body->position.y - place.y) < 1;
    const uint32_t most_ticks = may_nudge && level ? NUDGE_TICKS * self->simulator.time_scale : 0;
    *nudge = (nav_step){side > 0 ? ACTL_BUTTON_RIGHT : ACTL_BUTTON_LEFT, 0};
    while (!rests_at(self, point, nav_copy_trial(&self->simulator, self->trial, self->spare))) {
        if (nudge->ticks++ == most_ticks ||
            nav_simulate(&self->simulator, self->spare, nudge->buttons, 0) & NAV_TRIAL_FAILED ||
            !body->on_ground || (float)body->on_wall == side ||
            (body->position.x - place.x) * side > ground_reach) {
            return false;
        }
    }
    return true;
}
