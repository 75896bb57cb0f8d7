// The fast path. On most ticks a character has the buttons, contacts and facts of
// the one before, so the same actions win, and only its body and its frame numbers move on.
#ifndef ACTLI_FAST_PATH_H
#define ACTLI_FAST_PATH_H

#include "controller/facts.h"
#include "controller/sense.h"

ACTLI_INLINE bool actli_same_intent(const actl_controller *controller, const actl_intent *intent) {
    const uint32_t steering = controller->flags & (ACTLI_FIXED_TARGET | ACTLI_BY_STICK);
    return !((intent->held ^ controller->held) | intent->pressed | intent->released |
             intent->locked_presses) &&
           !intent->cancel && intent->locked == controller->locked &&
           steering == (intent->has_target ? ACTLI_FIXED_TARGET : 0U) && !actli_has_stick(intent);
}

ACTLI_INLINE bool actli_same_contacts(const actl_body *last, const actl_body *body) {
    const size_t first = offsetof(actl_body, material);
    return !memcmp((const char *)last + first, (const char *)body + first,
                   offsetof(actl_body, reserved) - first);
}

/// Tests the facts that depend on the body, the target or time. It also writes the body and the
/// target into the state. That is harmless if it returns false, as sensing then writes them again.
ACTLI_INLINE bool actli_same_facts(const actl_moveset *moveset, actl_controller *controller,
                                   const actl_input *input) {
    actl_state *state = &controller->state;
    actli_take_body(moveset, controller, input->body);
    if (input->intent) {
        state->pace = actli_pace(input->intent);
    }
    if (controller->flags & ACTLI_FIXED_TARGET) {
        state->target = input->intent ? input->intent->target : state->target;
        const actl_vec2 at = state->body.position;
        if (actli_side_of_target(at.x, state->target.x) != state->move_x ||
            actli_side_of_target(at.y, state->target.y) != state->move_y) {
            return false;
        }
    } else {
        actli_aim(controller);
    }
    if (state->jumping && !(state->body.velocity.y > 0)) {
        return false;
    }
    const uint64_t *facts = actli_facts(moveset, controller);
    for (size_t i = 0; i < moveset->continuous_atom_count; i++) {
        const actli_atom *atom = &moveset->atoms.items[i];
        if (actli_atom_holds(moveset, controller, facts, atom) != actli_bit(facts, atom->bit)) {
            return false;
        }
    }
    for (size_t i = 0; i < moveset->latches.count; i++) {
        const actli_latch *latch = &moveset->latches.items[i];
        if (actli_holds(moveset, &latch->when, facts) != actli_bit(facts, latch->bit)) {
            return false;
        }
    }
    for (int32_t i = 0; i < (int32_t)moveset->desc.resource_count; i++) {
        if (actli_resource_changes(moveset, controller, i)) {
            return false;
        }
    }
    return !moveset->compares_sides || actli_reversing(state) == actli_bit(facts, ACTLI_REVERSING);
}

/// Whether no action is about to end or to begin a phase.
ACTLI_INLINE bool actli_same_phases(const actl_moveset *moveset,
                                    const actl_controller *controller) {
    int32_t layer = 0;
    do {
        const actli_run_state *run = &controller->runs[layer];
        if (run->action != ACTLI_NONE) {
            const actli_action *action = &moveset->actions[run->action];
            if (run->frame + 1 >= actli_ticks_now(moveset, controller, action->ticks) ||
                run->phase_frame + 1 >=
                    actli_ticks_now(moveset, controller, action->phases[run->phase].ticks)) {
                return false;
            }
        }
    } while (++layer < moveset->layer_count);
    return true;
}

ACTLI_INLINE bool actli_nothing_changed(const actl_moveset *moveset, actl_controller *controller,
                                        const actl_input *input) {
    const uint32_t pending = ACTLI_FROM_OUTSIDE | ACTLI_GOT_REQUEST | ACTLI_REQUEST_PENDING;
    return (controller->flags & (ACTLI_SETTLED | pending)) == ACTLI_SETTLED &&
           (!input->intent || actli_same_intent(controller, input->intent)) &&
           (!input->body || actli_same_contacts(&controller->state.body, input->body)) &&
           actli_same_phases(moveset, controller) && actli_same_facts(moveset, controller, input);
}

/// Advances each layer's running action by a frame.
ACTLI_INLINE void actli_repeat_winners(const actl_moveset *moveset, actl_controller *controller) {
    actli_flag(controller, ACTLI_BUSY, true);
    controller->state.tick = controller->tick;
    controller->state.pressed = controller->state.released = 0;
    int32_t layer = 0;
    do {
        actli_run_state *run = &controller->runs[layer];
        if (run->action != ACTLI_NONE) {
            run->frame++;
            run->phase_frame++;
        }
    } while (++layer < moveset->layer_count);
}

/// Does the work of sensing and arbitration, if nothing has changed that could change a winner.
ACTLI_INLINE bool actli_take_fast_path(const actli_tick *tick) {
#ifdef ACTLI_DEBUG
    // Full arbitration of a copy must leave the same bytes.
    _Alignas(actl_controller) unsigned char copy[4096];
    const size_t size = tick->moveset->layout.size;
    memcpy(copy, tick->controller, size <= sizeof copy ? size : 0);
#endif
    if (!actli_nothing_changed(tick->moveset, tick->controller, tick->input)) {
        return false;
    }
    actli_repeat_winners(tick->moveset, tick->controller);
#ifdef ACTLI_DEBUG
    if (size <= sizeof copy) {
        const actli_tick full = {tick->moveset, (actl_controller *)copy, tick->input, NULL, NULL};
        actli_choice choices[ACTL_MAX_LAYERS];
        const bool keeps_winners = actli_sense_tick(&full) && !actli_arbitrate(&full, choices);
        ACTLI_ASSERT(keeps_winners && !memcmp(copy, (const char *)tick->controller, size));
    }
#endif
    return true;
}

#endif
