// Deriving the next ActionState from the last one, the intent and the body. It is in a header so
// that the step has it inline.
#ifndef ACTLI_SENSE_H
#define ACTLI_SENSE_H

#include "controller/tick.h"

#include <math.h>

/// How far ahead keys and sticks put the target, in metres: too far for any move to brake for it.
#define ACTLI_TARGET_LEAD 1024.0F

/// The rare parts, in sense.c.
uint16_t actli_stick_buttons(actl_vec2 stick);
void actli_cancel_input(const actli_tick *tick);
void actli_request_presses(const actli_tick *tick, uint32_t pressed);
void actli_steer_by_stick(const actli_tick *tick, const actl_intent *intent);
void actli_take_outside(const actli_tick *tick);

static inline bool actli_has_stick(const actl_intent *intent) {
    return intent->stick.x != 0 || intent->stick.y != 0;
}

/// Runs on frozen ticks too, so that no press or release is lost to hit-stop.
static inline void actli_latch_buttons(const actli_tick *tick, const actl_intent *intent) {
    actl_controller *controller = tick->controller;
    const uint32_t all = (1U << ACTL_BUTTON_COUNT) - 1;
    uint32_t held = intent->held & all;
    if (actli_has_stick(intent)) {
        held |= actli_stick_buttons(intent->stick);
    }
    if (intent->cancel) {
        actli_cancel_input(tick);
        controller->held = (uint16_t)held;
    }
    const uint32_t pressed = (held & ~(uint32_t)controller->held) | (intent->pressed & all);
    const uint32_t released = (controller->held & ~held) | (intent->released & all);
    if (pressed & tick->moveset->signal_buttons) {
        actli_request_presses(tick, pressed);
    }
    controller->held = (uint16_t)held;
    controller->pressed |= (uint16_t)pressed;
    controller->released |= (uint16_t)released;
    controller->let_go = (uint16_t)((controller->let_go & ~pressed) | (released & ~held));
}

static inline int8_t actli_axis(uint32_t held, uint32_t less, uint32_t more) {
    return (int8_t)(((held & more) != 0) - ((held & less) != 0));
}

/// The way to a target, which counts as met within 2 mm, or within rounding far from the origin.
static inline int8_t actli_way(float from, float to) {
    const float rounding = fabsf(from) * 0x1p-22F;
    const float slack = rounding > 0.002F ? rounding : 0.002F;
    return (int8_t)((to - from > slack) - (from - to > slack));
}

static inline void actli_take_intent(const actli_tick *tick, const actl_intent *intent) {
    actl_controller *controller = tick->controller;
    actl_state *state = &controller->state;
    actli_flag(controller, ACTLI_FIXED_TARGET, intent->has_target);
    state->pace = intent->pace > 0 && intent->pace < 1 ? intent->pace : 1;
    state->move_x = actli_axis(intent->held, ACTL_BUTTON_LEFT, ACTL_BUTTON_RIGHT);
    state->move_y = actli_axis(intent->held, ACTL_BUTTON_DOWN, ACTL_BUTTON_UP);
    if (intent->has_target) {
        state->target = intent->target;
    } else if (actli_has_stick(intent)) {
        actli_steer_by_stick(tick, intent);
    }
}

static inline void actli_aim(actl_controller *controller) {
    actl_state *state = &controller->state;
    const actl_vec2 at = state->body.position;
    if (controller->flags & ACTLI_FIXED_TARGET) {
        state->move_x = actli_way(at.x, state->target.x);
        state->move_y = actli_way(at.y, state->target.y);
    } else {
        state->target = (actl_vec2){at.x + (float)state->move_x * ACTLI_TARGET_LEAD,
                                    at.y + (float)state->move_y * ACTLI_TARGET_LEAD};
    }
}

static inline void actli_derive_state(const actli_tick *tick) {
    actl_controller *controller = tick->controller;
    actl_state *state = &controller->state;
    const actl_body *body = tick->input->body;
    if (body) {
        state->body = *body;
    }
    if (!(state->body.size.y > 0)) {
        state->body.size = controller->size;
    }
    if (tick->input->intent) {
        actli_take_intent(tick, tick->input->intent);
    }
    actli_aim(controller);
    state->tick = controller->tick;
    state->held = controller->held;
    state->pressed = controller->pressed;
    state->released = controller->released;
    state->let_go = controller->let_go;
    controller->pressed = controller->released = 0;
    state->facing = controller->facing;
    state->jumping = ((controller->flags & ACTLI_WAS_JUMPING) != 0) & !state->body.on_ground &
                     (state->body.velocity.y > 0);
    state->hit = state->launched = state->struck = false;
    if (controller->flags & ACTLI_FROM_OUTSIDE) {
        actli_take_outside(tick);
    }
}

#endif
