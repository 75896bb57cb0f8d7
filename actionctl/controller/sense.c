// What only some ticks have to take in: sticks, presses, lost focus, hits and impulses.
#include "controller/sense.h"

uint16_t actli_stick_buttons(actl_vec2 stick) {
    const float half = 0.5F;
    return (uint16_t)((stick.x < -half ? ACTL_BUTTON_LEFT : 0) |
                      (stick.x > half ? ACTL_BUTTON_RIGHT : 0) |
                      (stick.y < -half ? ACTL_BUTTON_DOWN : 0) |
                      (stick.y > half ? ACTL_BUTTON_UP : 0));
}

void actli_cancel_input(const actli_tick *tick) {
    actl_controller *controller = tick->controller;
    for (size_t i = 0; i < tick->moveset->signals.count; i++) {
        // A press during hit-stop is still queued, and is of an earlier tick as well.
        const bool latched = (controller->pressed & tick->moveset->signals.items[i].button) != 0;
        actli_reject_pending(tick, (int32_t)i, ACTL_REASON_LOCKED, latched);
    }
    controller->pressed = controller->released = 0;
}

void actli_request_presses(const actli_tick *tick, uint32_t pressed) {
    const actl_moveset *moveset = tick->moveset;
    for (int32_t i = 0; i < (int32_t)moveset->signals.count; i++) {
        if ((pressed & moveset->signals.items[i].button) &&
            actli_queue_request(moveset, tick->controller, i, 0) != ACTL_OK) {
            actli_reject(tick, i, ACTL_REASON_REPLACED, NULL);
        }
    }
}

/// From 0 at the edge of the dead zone to 1 at the stick's end.
static float lean(float value, float dead_zone) {
    const float amount = (fabsf(value) - dead_zone) / (1 - dead_zone);
    return amount < 1 ? amount : 1;
}

void actli_steer_by_stick(const actli_tick *tick, const actl_intent *intent) {
    actl_state *state = &tick->controller->state;
    const float across = lean(intent->stick.x, tick->moveset->dead_zone);
    const float upward = lean(intent->stick.y, tick->moveset->dead_zone);
    if (!(intent->held & (ACTL_BUTTON_LEFT | ACTL_BUTTON_RIGHT)) && across > 0) {
        state->move_x = intent->stick.x > 0 ? 1 : -1;
        state->pace *= across;
    }
    if (!(intent->held & (ACTL_BUTTON_UP | ACTL_BUTTON_DOWN)) && upward > 0) {
        state->move_y = intent->stick.y > 0 ? 1 : -1;
        state->pace *= state->move_x ? 1 : upward;
    }
}

static void take_hit(const actl_moveset *moveset, actl_controller *controller) {
    actl_state *state = &controller->state;
    state->hit = true;
    state->jumping = false;
    state->knockback = controller->knockback;
    state->hit_side = (int8_t)(controller->hit_side ? controller->hit_side : -state->facing);
    controller->hurt_ticks = (uint16_t)moveset->hurt_ticks;
    if (moveset->health != ACTLI_NONE) {
        float *health = &actli_numbers(moveset, controller)[moveset->health];
        *health = *health > controller->damage ? *health - controller->damage : 0;
    }
    controller->knockback = (actl_vec2){0, 0};
    controller->hit_side = 0;
    controller->damage = 0;
}

static void take_impulse(const actl_moveset *moveset, actl_controller *controller) {
    actl_state *state = &controller->state;
    actl_body *body = &state->body;
    const bool replaces = (controller->flags & ACTLI_GOT_LAUNCH) != 0;
    body->velocity.x += controller->impulse.x;
    body->velocity.y = (replaces ? 0 : body->velocity.y) + controller->impulse.y;
    if (controller->impulse.y > 0) {
        body->on_ground = body->on_oneway = body->above_ladder = false;
        const int32_t history = moveset->facts.items[ACTLI_ON_GROUND].history;
        if (history != ACTLI_NONE) {
            actli_ages(moveset, controller)[history] = ACTLI_AGE_FORGOTTEN;
        }
    }
    state->launched = true;
    state->jumping = false;
    controller->impulse = (actl_vec2){0, 0};
}

void actli_take_outside(const actli_tick *tick) {
    actl_controller *controller = tick->controller;
    if (controller->turn) {
        controller->state.facing = controller->turn;
        controller->turn = 0;
    }
    if (controller->flags & ACTLI_GOT_HIT) {
        take_hit(tick->moveset, controller);
    }
    if (controller->flags & (ACTLI_GOT_IMPULSE | ACTLI_GOT_LAUNCH)) {
        take_impulse(tick->moveset, controller);
    }
    controller->state.struck = (controller->flags & ACTLI_GOT_STRIKE) != 0;
    actli_flag(controller, ACTLI_FROM_OUTSIDE, false);
}
