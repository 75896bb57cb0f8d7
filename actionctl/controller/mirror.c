#include "controller/mirror.h"

#include "controller/facts.h"

/// Subtracting from zero never gives -0, which would show in traces.
static void negate(float *value) {
    *value = 0 - *value;
}

static void swap_up_and_down(uint16_t *buttons) {
    const uint32_t both = ACTL_BUTTON_UP | ACTL_BUTTON_DOWN;
    const uint32_t vertical = *buttons & both;
    if (vertical != 0 && vertical != both) {
        *buttons = (uint16_t)(*buttons ^ both);
    }
}

/// The body stays where it is, so that `y` is still the world's. The ledge is mirrored about it.
static void mirror_body(actl_body *body, float last_height) {
    const float height = body->size.y > 0 ? body->size.y : last_height;
    negate(&body->velocity.y);
    negate(&body->ground_normal.y);
    negate(&body->support_velocity.y);
    if (body->at_ledge) {
        body->ledge.y = body->position.y + (body->position.y + height - body->ledge.y);
    }
}

static float mirror_about(float y, float axis) {
    return axis - (y - axis);
}

/// The body's contacts are still those of the old way up, so its floor is now its ceiling.
static void turn_over(const actli_tick *tick, actl_body *body) {
    actl_controller *controller = tick->controller;
    body->on_ceiling = body->on_ground && !body->on_oneway;
    body->on_ground = body->on_oneway = body->above_ladder = false;
    body->at_ledge = 0;
    body->ground_normal = (actl_vec2){0, 0};
    actli_forget_history(tick->moveset, controller, ACTLI_ON_GROUND);
    actli_flag(controller, ACTLI_WAS_JUMPING, false);
    swap_up_and_down(&controller->held);
    swap_up_and_down(&controller->pressed);
    swap_up_and_down(&controller->released);
    swap_up_and_down(&controller->let_go);
    controller->state.move_y = (int8_t)-controller->state.move_y;
    if (tick->moveset->layer_count > 1) {
        negate(&actli_overlay(tick->moveset, controller)->added.y);
        negate(&actli_overlay(tick->moveset, controller)->sent.y);
    }
}

static void mirror_intent(actl_intent *intent, float y) {
    intent->target.y = mirror_about(intent->target.y, y);
    negate(&intent->stick.y);
    swap_up_and_down(&intent->held);
    swap_up_and_down(&intent->pressed);
    swap_up_and_down(&intent->released);
    swap_up_and_down(&intent->locked_presses);
}

/// Mirrors what this step is about to take in from earlier. A launch is away from its own ground.
static void mirror_pending(actl_controller *controller, float y) {
    controller->state.target.y = mirror_about(controller->state.target.y, y);
    negate(&controller->knockback.y);
    if (!(controller->flags & ACTLI_GOT_LAUNCH)) {
        negate(&controller->impulse.y);
    }
}

void actli_mirror_input(const actli_tick *tick, actli_mirrored_input *mirrored) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    actl_state *state = &controller->state;
    const bool was = actli_is_upside_down(moveset, actli_facts(moveset, controller));
    const bool is = controller->freeze
                        ? was
                        : actli_is_upside_down(moveset, actli_plain_facts(moveset, controller));

    // The last state is as the character saw it, and a new body is as the world does.
    const actl_body *given = tick->input->body;
    actl_body *body = given ? &mirrored->body : &state->body;
    mirrored->input = *tick->input;
    if (given) {
        mirrored->body = *given;
        mirrored->input.body = body;
    }
    if (given ? is : is != was) {
        mirror_body(body, controller->size.y);
    }
    if (is != was) {
        turn_over(tick, body);
    }
    if (is && tick->input->intent) {
        mirrored->intent = *tick->input->intent;
        mirrored->input.intent = &mirrored->intent;
        mirror_intent(&mirrored->intent, body->position.y);
    }
    if (was && !controller->freeze) {
        state->target.y = mirror_about(state->target.y, state->body.position.y);
    }
    if (is && !controller->freeze) {
        mirror_pending(controller, body->position.y);
    }
}

void actli_mirror_settled_input(const actli_tick *tick, actli_mirrored_input *mirrored) {
    *mirrored = (actli_mirrored_input){*tick->input, *tick->input->intent, *tick->input->body};
    mirrored->input.intent = &mirrored->intent;
    mirrored->input.body = &mirrored->body;
    mirror_body(&mirrored->body, tick->controller->size.y);
    mirror_intent(&mirrored->intent, mirrored->body.position.y);
}

void actli_mirror_output(const actl_state *state, actl_output *out) {
    // Boxes are placed from the bottom of the body, so the output must have the height to come.
    if (state->body.cramped && (out->hitbox_count || out->has_frame_data) &&
        out->size.y > state->body.size.y) {
        out->size.y = state->body.size.y;
    }
    out->upside_down = true;
    negate(&out->velocity.y);
    negate(&out->shift.y);
    for (uint8_t i = 0; i < out->hitbox_count; i++) {
        out->hitboxes[i].offset.y = out->size.y - out->hitboxes[i].offset.y;
        negate(&out->hitboxes[i].knockback.y);
    }
}
