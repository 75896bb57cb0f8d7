// The fast path. On most ticks a character has the buttons, contacts and facts of the one before,
// so the same actions win, and only its body and its timers move on.
//
// It tests only what an input can change. Whatever else can change a winner, such as a resource or
// the end of a `within`, calls actli_unsettle when it does.
//
// Every test is marked as usually passing. Without that, gcc takes what follows so many tests to be
// cold, and compiles it for size, with a slow string instruction for the copy of the body.
#ifndef ACTLI_FAST_PATH_H
#define ACTLI_FAST_PATH_H

#include "controller/facts.h"
#include "controller/sense.h"
#include "controller/timers.h"

// It is compiled twice. The plain form, which actl_step has inline, is for a character that is
// upright, has no action above the base layer, no timer but its histories and no general facts. The
// general form is for any.

/// What a controller keeps in `settled`, in place of the moveset's key, if it needs the general
/// form.
static inline uint32_t actli_general_key(const actl_moveset *moveset) {
    return moveset->settled_key ^ 2U;
}

/// Ends a tick's arbitration and timers: picks the form that a settled controller needs.
void actli_choose_fast_path(const actl_moveset *moveset, actl_controller *controller);

/// The general form, for a controller that has the general key.
bool actli_take_general_fast_path(const actli_tick *tick);

ACTLI_INLINE bool actli_same_intent(const actl_controller *controller, const actl_intent *intent) {
    const uint32_t pending = ACTLI_FROM_OUTSIDE | ACTLI_GOT_REQUEST | ACTLI_REQUEST_PENDING;
    const uint32_t flags = controller->flags & (pending | ACTLI_FIXED_TARGET | ACTLI_BY_STICK);
    return ACTLI_USUALLY(flags == (intent->has_target ? ACTLI_FIXED_TARGET : 0U)) &&
           ACTLI_USUALLY(!((intent->held ^ controller->held) | intent->pressed | intent->released |
                           intent->locked_presses)) &&
           ACTLI_USUALLY(!intent->cancel) && ACTLI_USUALLY(intent->locked == controller->locked) &&
           ACTLI_USUALLY(!actli_has_stick(intent));
}

ACTLI_INLINE bool actli_same_contacts(const actl_body *last, const actl_body *body) {
    const size_t first = offsetof(actl_body, material);
    return ACTLI_USUALLY(!memcmp((const char *)last + first, (const char *)body + first,
                                 offsetof(actl_body, reserved) - first));
}

/// Tests the facts that depend on the body or the target. It also writes both into the state. That
/// is harmless if it returns false, as sensing then writes them again.
ACTLI_INLINE bool actli_same_facts(const actl_moveset *moveset, actl_controller *controller,
                                   const actl_intent *intent, const actl_body *body, bool plain) {
    actl_state *state = &controller->state;
    actli_take_body(moveset, controller, body, !plain && moveset->layer_count > 1);
    state->pace = actli_pace(intent);
    if (ACTLI_RARELY(intent->has_target)) {
        state->target = intent->target;
        const actl_vec2 at = state->body.position;
        if (ACTLI_RARELY(actli_side_of_target(at.x, state->target.x) != state->move_x ||
                         actli_side_of_target(at.y, state->target.y) != state->move_y)) {
            return false;
        }
    } else {
        actli_lead_target(state);
    }
    const bool rises = state->body.velocity.y > 0;
    if (ACTLI_RARELY(state->jumping & !rises)) {
        return false;
    }
    const uint64_t *facts = actli_facts(moveset, controller);
    ACTLI_EACH_TEST(test, moveset, ACTLI_DRIFTING_FLOATS) {
        const uint64_t now = actli_all_bits_if(actli_float_passes(controller, test));
        if (ACTLI_RARELY((facts[test->word] ^ now) & test->bit)) {
            return false;
        }
    }
    if (moveset->compares_sides &&
        ACTLI_RARELY(actli_reversing(state) != actli_bit(facts, ACTLI_REVERSING))) {
        return false;
    }
    return plain || !moveset->has_general_facts || actli_same_general_facts(moveset, controller);
}

/// Whether a running action is neither about to end nor to begin a phase. A length that varies has
/// a latch, so the plain form meets only fixed ones.
ACTLI_INLINE bool actli_same_phase(const actli_tick *tick, actli_running now, bool plain) {
    const actli_ticks *whole = &now.action->ticks;
    const actli_ticks *part = &now.phase->ticks;
    ACTLI_ASSERT(!plain || (whole->param == ACTLI_NONE && part->param == ACTLI_NONE));
    const int32_t length =
        plain ? whole->fixed : actli_ticks_now(tick->moveset, tick->controller, whole);
    const int32_t phase_length =
        plain ? part->fixed : actli_ticks_now(tick->moveset, tick->controller, part);
    return ACTLI_USUALLY(now.run->frame + 1 < length) &&
           ACTLI_USUALLY(now.run->phase_frame + 1 < phase_length);
}

ACTLI_INLINE bool actli_same_upper_phases(const actli_tick *tick, int32_t layer_count) {
    for (int32_t layer = 1; layer < layer_count; layer++) {
        if (tick->controller->runs[layer].action != ACTLI_NONE &&
            !actli_same_phase(tick, actli_running_on(tick, layer), false)) {
            return false;
        }
    }
    return true;
}

/// Advances each layer's running action by a frame.
ACTLI_INLINE void actli_repeat_winners(actl_controller *controller, int32_t layer_count) {
    actli_flag(controller, ACTLI_BUSY, true);
    controller->state.tick = controller->tick;
    controller->state.pressed = controller->state.released = 0;
    for (int32_t layer = 0; layer < layer_count; layer++) {
        actli_run_state *run = &controller->runs[layer];
        if (layer == 0 || run->action != ACTLI_NONE) {
            run->frame++;
            run->phase_frame++;
        }
    }
}

/// For a settled controller: does the work of sensing, arbitration and the timers, if nothing has
/// changed that could change a winner. `intent` and `body` are the tick's, as the character sees
/// them, and `base` is what runs on the base layer.
ACTLI_INLINE bool actli_take_fast_path(const actli_tick *tick, actli_running base,
                                       const actl_intent *intent, const actl_body *body,
                                       bool plain) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    const int32_t layer_count = plain ? 1 : moveset->layer_count;
#ifdef ACTLI_DEBUG
    // Full arbitration of a copy must leave the same bytes.
    _Alignas(actl_controller) unsigned char copy[4096];
    const size_t size = moveset->layout.size;
    memcpy(copy, controller, size <= sizeof copy ? size : 0);
#endif
    if (!actli_same_intent(controller, intent) ||
        !actli_same_contacts(&controller->state.body, body) ||
        !actli_same_phase(tick, base, plain) || !actli_same_upper_phases(tick, layer_count) ||
        !actli_same_facts(moveset, controller, intent, body, plain)) {
        return false;
    }
    actli_repeat_winners(controller, layer_count);
    actli_age_histories(moveset, controller);
    if (!plain) {
        actli_count_down(moveset, controller);
    }
#ifdef ACTLI_DEBUG
    if (size <= sizeof copy) {
        const actli_tick full = {moveset, (actl_controller *)copy, tick->input, NULL, NULL};
        actli_choice choices[ACTL_MAX_LAYERS];
        const bool keeps_winners = actli_sense_tick(&full) && !actli_arbitrate(&full, choices);
        actli_advance_timers(moveset, full.controller);
        actli_choose_fast_path(moveset, full.controller);
        ACTLI_ASSERT(keeps_winners && !memcmp(copy, (const char *)controller, size));
    }
#endif
    return true;
}

#endif
