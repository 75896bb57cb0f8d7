// Opponents that hurt on touch. A trial from an actor's true state takes those nearby for hazards
// that keep their course. The graph knows nothing of them.
#include "systems/combat/combat_part.h"
#include "systems/navigation/pilot.h"

enum { COURSE_TICKS = 60 }; ///< For which an opponent is expected to keep its speed.

// In metres.
static const float heed_distance = 14;
static const float berth = 0.3F;
static const float sore_width = 1;

void actli_nav_list_threats(navigation *part, const actl_stage *stage) {
    const actli_fight *fights = actli_combat_of(stage)->fights;
    const actli_actor *actors = actli_stage_actors(stage);
    const uint32_t count = actli_stage_slot_count(stage);
    part->harmful_count = 0;
    for (uint32_t slot = 0; slot < count && part->harmful_count < NAV_MAX_HARMFUL; slot++) {
        if (fights[slot].contact_damage > 0 && actors[slot].id && !actors[slot].dead_ticks) {
            part->harmful[part->harmful_count++] = slot;
        }
    }
}

static bool touches(const nav_threat *threat, const actl_body *body, float ticks) {
    return fabsf(threat->x + threat->pace * ticks - body->position.x) < threat->half_width &&
           body->position.y < threat->top && body->position.y + body->size.y > threat->bottom;
}

bool actli_nav_touches_threat(const nav_threats *threats, const actl_body *body, uint32_t tick) {
    for (uint32_t i = 0; i < threats->count; i++) {
        if (touches(&threats->items[i], body, fminf((float)(tick - threats->tick), COURSE_TICKS))) {
            return true;
        }
    }
    return false;
}

/// One that it is already close to gets a narrower berth, and one that it is on top of gets none.
static void add_threat(const pilot *self, nav_threats *threats, actl_vec2 feet, actl_vec2 size,
                       float pace) {
    const actl_body *body = self->body;
    nav_threat *threat = &threats->items[threats->count++];
    *threat = (nav_threat){.x = feet.x,
                           .pace = pace,
                           .half_width = (size.x + body->size.x) / 2 + berth,
                           .bottom = feet.y,
                           .top = feet.y + size.y + berth};
    if (touches(threat, body, 0)) {
        threat->half_width = fabsf(feet.x - body->position.x) - berth / 2;
        threats->count -= threat->half_width < berth;
    }
}

/// The same try would meet the same shot for ever, so a spot where it was hit twice counts too.
static void remember_hit(const pilot *self) {
    navigator *nav = self->nav;
    const actl_vec2 feet = self->body->position;
    if (actl_get_state(actli_stage_controller(self->stage, self->slot))->hit) {
        nav->sore = nav->sore && nav_distance(feet, nav->sore_spot) < sore_width ? 2 : 1;
        nav->sore_spot = feet;
        nav->cleared = 0;
    }
}

static void add_opponents(const pilot *self, navigation *part) {
    const actli_combat *combat = actli_combat_of(self->stage);
    const uint32_t team = combat->fights[self->slot].team;
    if (combat->guards[self->slot].invulnerable) {
        return;
    }
    for (uint32_t i = 0; i < part->harmful_count && part->threats.count < NAV_MAX_THREATS; i++) {
        const uint32_t slot = part->harmful[i];
        if ((team && combat->fights[slot].team == team) || slot == self->slot ||
            actli_stage_actors(self->stage)[slot].id == self->nav->leader) {
            continue;
        }
        const actl_body *body = actli_stage_body(self->stage, slot);
        if (nav_distance(body->position, self->body->position) < heed_distance) {
            const float rate =
                (float)actl_moveset_describe(actli_stage_moveset(self->stage, slot))->tick_rate;
            add_threat(self, &part->threats, body->position, body->size, body->velocity.x / rate);
        }
    }
}

void actli_nav_heed_threats(pilot *self, navigation *part) {
    navigator *nav = self->nav;
    part->threats.count = 0;
    part->threats.tick = self->tick;
    if (nav->status != ACTL_ROUTE_MOVING) {
        return;
    }
    remember_hit(self);
    if (nav->bold) {
        nav->bold--;
        return;
    }
    if (nav->sore == 2 && !nav->leader) {
        add_threat(self, &part->threats, nav->sore_spot,
                   (actl_vec2){sore_width, self->body->size.y}, 0);
    }
    if (part->harmful_count) {
        add_opponents(self, part);
    }
    // What it has tried so far knew nothing of a new one.
    if (part->threats.count > nav->heeded) {
        nav->cleared = 0;
        nav->phase = nav->phase == NAV_STRAIGHT ? NAV_FRESH : nav->phase;
    }
    nav->heeded = part->threats.count;
    self->threats = part->threats.count ? &part->threats : NULL;
}
