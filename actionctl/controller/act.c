// The third step of a tick: runs the callbacks of each layer, and checks what they write.
#include "controller/act.h"

void actli_repair_output(const actli_tick *tick, int32_t layer, actl_output *out) {
    const actl_controller *controller = tick->controller;
    if (out->facing * out->facing != 1) {
        out->facing = (int8_t)(out->facing ? (out->facing > 0) - (out->facing < 0)
                                           : controller->state.facing);
    }
    if (!actli_finite_vector(out->velocity) || !actli_finite_vector(out->shift)) {
        out->velocity = out->shift = (actl_vec2){0, 0};
        actli_warn(tick, layer, "its velocity or shift is not finite");
    }
    if (!actli_output_is_valid(out)) {
        out->size = controller->size;
        actli_warn(tick, layer, "its size is not finite and above 0");
    }
}

static void add_hitbox(const actli_tick *tick, int32_t layer, actl_output *out, actl_hitbox box) {
    if (out->hitbox_count < ACTL_MAX_HITBOXES) {
        out->hitboxes[out->hitbox_count++] = box;
    } else {
        actli_warn(tick, layer, "a hitbox did not fit: callbacks may give at most 2");
    }
}

void actli_check_hitboxes(const actli_tick *tick, int32_t layer, actl_output *out) {
    if (out->hitbox_count > ACTL_MAX_HITBOXES) {
        out->hitbox_count = ACTL_MAX_HITBOXES;
        actli_warn(tick, layer, "its hitbox_count is more than 2");
    }
    for (uint8_t i = 0; i < out->hitbox_count; i++) {
        actl_hitbox *box = &out->hitboxes[i];
        box->swing = actli_swing(tick->controller, layer);
        if (!actli_all_finite(box, offsetof(actl_hitbox, stop_ticks) / sizeof(float))) {
            out->hitbox_count = 0;
            actli_warn(tick, layer, "its hitbox is not finite");
        }
    }
}

/// Runs an upper layer's callbacks on the output so far. Its velocity, shift and hitboxes start
/// empty and are added. Returns the part of its velocity that lasts only for this tick.
static actl_vec2 run_upper_layer(const actli_tick *step, int32_t layer, actli_choice *choice,
                                 actl_output *out) {
    const actl_output below = *out;
    const actli_tick *tick =
        &(actli_tick){step->moveset, step->controller, step->input, step->events, &below};
    out->velocity = out->shift = (actl_vec2){0, 0};
    out->hitbox_count = 0;
    const bool keeps_vy = choice && actli_run_transition(tick, layer, choice, out);
    const actl_vec2 impulse = out->velocity;
    if (tick->controller->runs[layer].action != ACTLI_NONE) {
        actli_update_action(tick, actli_running_on(tick, layer), choice ? choice->payload : 0,
                            keeps_vy, out);
    }

    const actl_output added = *out;
    out->velocity =
        (actl_vec2){below.velocity.x + added.velocity.x, below.velocity.y + added.velocity.y};
    out->shift = (actl_vec2){below.shift.x + added.shift.x, below.shift.y + added.shift.y};
    out->invulnerable |= below.invulnerable;
    out->hitbox_count = below.hitbox_count;
    memcpy(out->hitboxes, below.hitboxes, sizeof out->hitboxes);
    for (uint8_t i = 0; i < added.hitbox_count; i++) {
        add_hitbox(tick, layer, out, added.hitboxes[i]);
    }
    if (!actli_output_is_valid(out)) {
        actli_repair_output(tick, layer, out);
        return (actl_vec2){0, 0};
    }
    // What `enter` or `exit` gives comes only once, so the body keeps it, as it would a recoil.
    const float x = added.velocity.x == impulse.x ? 0 : added.velocity.x;
    const float y = added.velocity.y == impulse.y ? 0 : added.velocity.y;
    return (actl_vec2){x, y};
}

void actli_run_upper_layers(const actli_tick *tick, actli_choice *choices, actl_output *out) {
    actl_controller *controller = tick->controller;
    actl_vec2 overlay = {0, 0};
    for (int32_t layer = 1; layer < tick->moveset->layer_count; layer++) {
        const bool switches = choices && (choices[layer].switches || choices[layer].new_phase);
        if (switches || controller->runs[layer].action != ACTLI_NONE) {
            const actl_vec2 added =
                run_upper_layer(tick, layer, switches ? &choices[layer] : NULL, out);
            overlay = (actl_vec2){overlay.x + added.x, overlay.y + added.y};
        }
    }
    const bool any = (overlay.x != 0 || overlay.y != 0) && actli_finite_vector(overlay);
    *actli_overlay(tick->moveset, controller) =
        any ? (actli_layer_velocity){overlay, out->velocity} : (actli_layer_velocity){0};
}
