// Opponents that hurt on touch. A trial from an actor's true state takes those nearby for hazards
// that keep their course. The graph knows nothing of them.
#include "agent.h"

#include <actionctl/stage_combat.h>

enum { COURSE_TICKS = 60 }; ///< For which an opponent is expected to keep its speed.

// In metres.
static const float notice_distance = 14;
static const float clearance = 0.3F;
static const float hit_spot_width = 1;

static actl_combatant combatant_at(const actl_stage *stage, uint32_t slot) {
    actl_combatant combatant = {0};
    actl_stage_get_combatant(stage, actli_stage_actors(stage)[slot].id, &combatant);
    return combatant;
}

void actli_nav_list_harmful_actors(navigation *system, const actl_stage *stage) {
    system->harmful_count = 0;
    for (actl_actor actor = actli_next_harmful_actor(stage, 0);
         actor && system->harmful_count < NAV_MAX_HARMFUL;
         actor = actli_next_harmful_actor(stage, actor)) {
        system->harmful[system->harmful_count++] = (uint32_t)actli_stage_slot(stage, actor);
    }
}

static bool touches(const nav_threat *threat, const actl_body *body, float ticks) {
    return fabsf(threat->x + threat->speed * ticks - body->position.x) < threat->half_width &&
           body->position.y < threat->top && body->position.y + body->size.y > threat->bottom;
}

bool actli_nav_touches_threat(const nav_threats *threats, const actli_trial *trial) {
    const float ticks = fminf((float)(trial->tick - threats->tick), COURSE_TICKS);
    for (uint32_t i = 0; i < threats->count; i++) {
        if (touches(&threats->items[i], &trial->motion.body, ticks)) {
            return true;
        }
    }
    return false;
}

/// One that it is already close to gets less clearance, and one that it is on top of gets none.
static void add_threat(const nav_context *self, nav_threats *threats, actl_vec2 feet,
                       actl_vec2 size, float speed) {
    const actl_body *body = self->body;
    nav_threat *threat = &threats->items[threats->count++];
    *threat = (nav_threat){.x = feet.x,
                           .speed = speed,
                           .half_width = (size.x + body->size.x) / 2 + clearance,
                           .bottom = feet.y,
                           .top = feet.y + size.y + clearance};
    if (touches(threat, body, 0)) {
        threat->half_width = fabsf(feet.x - body->position.x) - clearance / 2;
        threats->count -= threat->half_width < clearance;
    }
}

/// The same try would meet the same shot for ever, so a spot where it was hit twice counts too.
void actli_nav_note_hits(const nav_context *self) {
    nav_route *route = self->route;
    if (route->status != ACTL_ROUTE_MOVING) {
        return;
    }
    if (route->ignore_threat_ticks) {
        route->ignore_threat_ticks--;
    }
    const actl_vec2 feet = self->body->position;
    if (actl_get_state(actli_stage_controller(self->stage, self->slot))->hit) {
        route->hit_count =
            route->hit_count && nav_distance(feet, route->hit_spot) < hit_spot_width ? 2 : 1;
        route->hit_spot = feet;
        route->safe_ticks = 0;
    }
}

static void add_opponents(const nav_context *self, navigation *system) {
    const actli_actor *actors = actli_stage_actors(self->stage);
    actl_combat_info info = {0};
    actl_stage_combat_info(self->stage, actors[self->slot].id, &info);
    const uint32_t team = combatant_at(self->stage, self->slot).team;
    for (uint32_t i = 0; i < system->harmful_count && system->threats.count < NAV_MAX_THREATS &&
                         !info.invulnerable_by_action;
         i++) {
        const uint32_t slot = system->harmful[i];
        const actl_body *body = actli_stage_body(self->stage, slot);
        if (slot != self->slot && actors[slot].id != self->route->leader &&
            nav_distance(body->position, self->body->position) < notice_distance &&
            (!team || combatant_at(self->stage, slot).team != team)) {
            add_threat(self, &system->threats, body->position, body->size,
                       body->velocity.x / (float)actli_stage_tick_rate(self->stage));
        }
    }
}

void actli_nav_gather_threats(nav_context *self, navigation *system) {
    nav_route *route = self->route;
    system->threats.count = 0;
    system->threats.tick = self->tick;
    if (route->status != ACTL_ROUTE_MOVING) {
        return;
    }
    if (route->ignore_threat_ticks) {
        return;
    }
    if (route->hit_count == 2 && !route->leader) {
        add_threat(self, &system->threats, route->hit_spot,
                   (actl_vec2){hit_spot_width, self->body->size.y}, 0);
    }
    if (system->harmful_count) {
        add_opponents(self, system);
    }
    // What it has tried so far knew nothing of a new one.
    if (system->threats.count > route->threat_count) {
        route->safe_ticks = 0;
        route->phase = route->phase == NAV_STRAIGHT ? NAV_UNPLANNED : route->phase;
    }
    route->threat_count = system->threats.count;
    self->threats = system->threats.count ? &system->threats : NULL;
}
