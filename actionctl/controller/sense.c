// The first step of a tick: derives the next ActionState from the last one, the intent, the body,
// and the hits and impulses that have arrived.
#include "controller/sense.h"

#include "controller/facts.h"
#include "controller/mirror.h"

/// The float just below 1, which a modifier cannot push the dead zone past.
static const float widest_dead_zone = 0x1.fffffep-1F;

/// What is left of `added` in a velocity that was `sent` and came back as `now`. A collision takes
/// from the added part first.
static float remaining_overlay(float added, float sent, float now) {
    return fminf(fmaxf(added + (now - sent), fminf(added, 0)), fmaxf(added, 0));
}

void actli_remove_overlay(const actli_layer_velocity *overlay, actl_body *body) {
    body->velocity.x -= remaining_overlay(overlay->added.x, overlay->sent.x, body->velocity.x);
    if (!body->on_ground) {
        body->velocity.y -= remaining_overlay(overlay->added.y, overlay->sent.y, body->velocity.y);
    }
}

static uint32_t stick_buttons(actl_vec2 stick) {
    const float half = 0.5F;
    return (uint32_t)((stick.x < -half) * ACTL_BUTTON_LEFT | (stick.x > half) * ACTL_BUTTON_RIGHT |
                      (stick.y < -half) * ACTL_BUTTON_DOWN | (stick.y > half) * ACTL_BUTTON_UP);
}

static void cancel_input(const actli_tick *tick) {
    actl_controller *controller = tick->controller;
    for (size_t i = 0; i < tick->moveset->signals.count; i++) {
        // A press during hit-stop is still queued, and is of an earlier tick as well.
        const actli_signal *signal = &tick->moveset->signals.items[i];
        const bool latched = (controller->pressed & signal->button) ||
                             (controller->released & signal->released_button);
        actli_reject_pending(tick, (int32_t)i, ACTL_REASON_LOCKED, latched);
    }
    controller->pressed = controller->released = 0;
}

static void request_by_buttons(const actli_tick *tick, uint32_t pressed, uint32_t released) {
    const actl_moveset *moveset = tick->moveset;
    for (int32_t i = 0; i < (int32_t)moveset->signals.count; i++) {
        const actli_signal *signal = &moveset->signals.items[i];
        if (((pressed & signal->button) || (released & signal->released_button)) &&
            actli_queue_request(moveset, tick->controller, i, 0) != ACTL_OK) {
            actli_reject(tick, i, ACTL_REASON_REPLACED, NULL);
        }
    }
}

static void reject_locked_presses(const actli_tick *tick, uint32_t pressed) {
    for (int32_t i = 0; i < (int32_t)tick->moveset->signals.count; i++) {
        if (pressed & tick->moveset->signals.items[i].button) {
            actli_reject(tick, i, ACTL_REASON_LOCKED, NULL);
        }
    }
}

/// Runs on frozen ticks too, so that no press or release is lost to hit-stop.
static void latch_buttons(const actli_tick *tick, const actl_intent *intent) {
    actl_controller *controller = tick->controller;
    const uint32_t held =
        intent->held | (actli_has_stick(intent) ? stick_buttons(intent->stick) : 0U);
    if (intent->cancel) {
        cancel_input(tick);
        controller->held = (uint16_t)held;
    }
    if (intent->locked_presses) {
        reject_locked_presses(tick, intent->locked_presses);
    }
    controller->locked = intent->locked;
    const uint32_t pressed = (held & ~(uint32_t)controller->held) | intent->pressed;
    const uint32_t released = (controller->held & ~held) | intent->released;
    if ((pressed & tick->moveset->signal_buttons) | (released & tick->moveset->release_buttons)) {
        request_by_buttons(tick, pressed, released);
    }
    controller->held = (uint16_t)held;
    controller->pressed |= (uint16_t)pressed;
    controller->released |= (uint16_t)released;
    controller->let_go = (uint16_t)((controller->let_go & ~pressed) | (released & ~held));
}

/// From 0 at the edge of the dead zone to 1 at the stick's end.
static float deflection(float value, float dead_zone) {
    const float amount = (fabsf(value) - dead_zone) / (1 - dead_zone);
    return amount < 1 ? amount : 1;
}

static void steer_by_stick(const actli_tick *tick, const actl_intent *intent) {
    actl_state *state = &tick->controller->state;
    const float wanted =
        actli_next_tick_param(tick->moveset, tick->controller, tick->moveset->dead_zone_param);
    const float dead_zone = fminf(fmaxf(wanted, 0), widest_dead_zone);
    const float across = deflection(intent->stick.x, dead_zone);
    const float upward = deflection(intent->stick.y, dead_zone);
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
    controller->hurt_ticks = (uint16_t)actli_whole_ticks(
        actli_next_tick_param(moveset, controller, moveset->hurt_ticks_param));
    controller->knockback = (actl_vec2){0, 0};
    controller->hit_side = 0;
}

static void take_impulse(const actl_moveset *moveset, actl_controller *controller) {
    actl_state *state = &controller->state;
    actl_body *body = &state->body;
    const bool replaces = (controller->flags & ACTLI_GOT_LAUNCH) != 0;
    body->velocity.x += controller->impulse.x;
    body->velocity.y = (replaces ? 0 : body->velocity.y) + controller->impulse.y;
    if (controller->impulse.y > 0) {
        body->on_ground = body->on_oneway = body->above_ladder = false;
        actli_forget_history(moveset, controller, ACTLI_ON_GROUND);
    }
    state->launched = true;
    state->jumping = false;
    controller->impulse = (actl_vec2){0, 0};
}

static void take_outside(const actli_tick *tick) {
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

_Static_assert(ACTL_BUTTON_LEFT == 1 && ACTL_BUTTON_RIGHT == 2 && ACTL_BUTTON_UP == 4 &&
                   ACTL_BUTTON_DOWN == 8,
               "the directions index the tables below");

static void take_intent(const actli_tick *tick, const actl_intent *intent) {
    static const int8_t across[4] = {0, -1, 1, 0};
    static const int8_t upward[4] = {0, 1, -1, 0};
    actl_controller *controller = tick->controller;
    actl_state *state = &controller->state;
    state->pace = actli_pace(intent);
    actli_flag(controller, ACTLI_BY_STICK, actli_has_stick(intent));
    if (intent->has_target) {
        actli_flag(controller, ACTLI_FIXED_TARGET, true);
        state->target = intent->target;
        return;
    }
    actli_flag(controller, ACTLI_FIXED_TARGET, false);
    state->move_x = across[intent->held & 3U];
    state->move_y = upward[intent->held >> 2U & 3U];
    if (actli_has_stick(intent)) {
        steer_by_stick(tick, intent);
    }
}

static void derive_state(const actli_tick *tick) {
    actl_controller *controller = tick->controller;
    actl_state *state = &controller->state;
    actli_take_body(tick->moveset, controller, tick->input->body, tick->moveset->layer_count > 1);
    if (tick->input->intent) {
        take_intent(tick, tick->input->intent);
    }
    if (controller->flags & ACTLI_FIXED_TARGET) {
        state->move_x = actli_side_of_target(state->body.position.x, state->target.x);
        state->move_y = actli_side_of_target(state->body.position.y, state->target.y);
    } else {
        actli_lead_target(state);
    }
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
    controller->blocked = controller->got_block;
    controller->got_block = false;
    if (ACTLI_RARELY(controller->flags & ACTLI_FROM_OUTSIDE)) {
        take_outside(tick);
    }
}

/// Advances the counts of `held_ticks`. Returns whether any is not 0, and so changes next tick.
static bool time_buttons(const actl_moveset *moveset, actl_controller *controller) {
    const actl_state *state = &controller->state;
    bool any = false;
    for (size_t i = 0; i < moveset->timers.count; i++) {
        const uint16_t mask = moveset->timers.items[i].mask;
        const bool held = (state->held & mask) != 0;
        actli_timer *timer = &actli_timers(moveset, controller)[i];
        if (state->released & mask) {
            // A tap within one tick was down for that tick.
            *timer = (actli_timer){.count = held, .shown = fmaxf(timer->count, 1)};
        } else {
            timer->count = timer->shown = held ? timer->count + 1 : 0;
        }
        any |= timer->shown != 0;
    }
    return any;
}

static bool sense(const actli_tick *tick) {
    actl_controller *controller = tick->controller;
    const actl_intent *intent = tick->input->intent;
    actli_flag(controller, ACTLI_BUSY, true);
    if (intent) {
        latch_buttons(tick, intent);
    }
    if (controller->freeze) {
        return false;
    }
    const uint32_t hits_and_impulses =
        controller->flags & ACTLI_FROM_OUTSIDE & ~(uint32_t)ACTLI_GOT_TURN;
    derive_state(tick);
    const bool timing = time_buttons(tick->moveset, controller);
    // A fact that lasts for one tick will have changed by the next, which must then arbitrate.
    const actl_state *state = &controller->state;
    const bool fleeting = hits_and_impulses || controller->blocked || timing ||
                          ((state->pressed | state->released) & tick->moveset->edge_buttons);
    // Without an intent, the way to move may be older than the buttons that hit-stop took in.
    const bool settles = intent && !fleeting && !tick->moveset->always_arbitrates;
    controller->settled = settles ? tick->moveset->settled_key : 0;
    if (controller->flags & ACTLI_GOT_REQUEST) {
        actli_take_requests(tick);
    }
    actli_compute_facts(tick);
    return true;
}

bool actli_sense_tick(const actli_tick *tick) {
    const actl_moveset *moveset = tick->moveset;
    if (!actli_is_upside_down(moveset, actli_facts(moveset, tick->controller)) &&
        !actli_is_upside_down(moveset, actli_plain_facts(moveset, tick->controller))) {
        return sense(tick);
    }
    actli_mirrored_input mirrored;
    actli_mirror_input(tick, &mirrored);
    actli_tick seen = *tick;
    seen.input = &mirrored.input;
    return sense(&seen);
}
