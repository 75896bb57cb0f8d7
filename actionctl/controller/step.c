// One tick, from top to bottom, for one controller or for many.
#include "controller/act.h"
#include "controller/fast_path.h"
#include "controller/mirror.h"

ACTLI_INLINE actl_result check(const actli_tick *tick) {
    if (ACTLI_RARELY(!actli_layout_matches(tick->moveset, tick->controller) || !tick->input)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (ACTLI_RARELY(tick->controller->flags & ACTLI_BUSY)) {
        return ACTL_ERROR_BUSY;
    }
    const actl_body *body = tick->input->body;
    const actl_intent *intent = tick->input->intent;
    if (body && ACTLI_RARELY(!actli_finite_body(body))) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (intent && ACTLI_RARELY(!actli_finite_intent(intent))) {
        return ACTL_ERROR_ARGUMENT;
    }
    return ACTL_OK;
}

actl_result actli_check_step(const actli_tick *tick) {
    return check(tick);
}

/// A tick of hit-stop, on which no action runs.
static void output_frozen(const actli_tick *tick, actl_output *out) {
    actl_controller *controller = tick->controller;
    const actl_body *body = tick->input->body ? tick->input->body : &controller->state.body;
    *out = (actl_output){.velocity = body->velocity,
                         .size = controller->size,
                         .facing = controller->facing,
                         .cling = controller->cling,
                         .jumping = (controller->flags & ACTLI_WAS_JUMPING) != 0,
                         .invulnerable = (controller->flags & ACTLI_WAS_INVULNERABLE) != 0,
                         .frozen = true,
                         .tick_rate = tick->moveset->desc.tick_rate};
    out->upside_down = actli_is_upside_down(tick->moveset, actli_facts(tick->moveset, controller));
    if (out->upside_down && !tick->input->body) {
        actli_mirror_output(&controller->state, out);
    }
    actli_add_frame_data(tick, out);
    controller->freeze--;
    controller->tick++;
    actli_flag(controller, ACTLI_BUSY, false);
}

ACTLI_INLINE void finish(const actli_tick *tick, actl_output *out) {
    actl_controller *controller = tick->controller;
    const actl_state *state = &controller->state;
    if (ACTLI_RARELY(out->facing != state->facing) ||
        ACTLI_RARELY(out->jumping != state->jumping)) {
        actli_unsettle(controller);
    }
    const uint32_t replaced = ACTLI_BUSY | ACTLI_WAS_JUMPING | ACTLI_WAS_INVULNERABLE;
    controller->size = out->size;
    controller->facing = out->facing;
    controller->cling = out->cling;
    controller->flags =
        (uint16_t)((controller->flags & ~replaced) | (uint32_t)out->jumping * ACTLI_WAS_JUMPING |
                   (uint32_t)out->invulnerable * ACTLI_WAS_INVULNERABLE);
    if (ACTLI_RARELY(controller->flags & ACTLI_HAS_DEFERRED)) {
        actli_apply_deferred(tick, out);
    } else {
        controller->tick++;
    }
}

/// The whole of a tick. It is kept out of actl_step, whose fast path then has the registers.
ACTLI_NO_INLINE static void step_in_full(const actli_tick *tick, actl_output *out) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    actli_choice choices[ACTL_MAX_LAYERS];
    bool switches = false;
    if (controller->settled != actli_general_key(moveset) || !actli_take_general_fast_path(tick)) {
        // 1. Sense: the input becomes the ActionState, and that becomes facts.
        if (!actli_sense_tick(tick)) {
            output_frozen(tick, out);
            return;
        }
        // 2. Arbitrate: each layer picks its winner.
        switches = actli_arbitrate(tick, choices);
        actli_advance_timers(moveset, controller);
        actli_choose_fast_path(moveset, controller);
    }
    const bool upside_down = actli_is_upside_down(moveset, actli_facts(moveset, controller));

    // 3. Act: the winners' callbacks fill the output.
    actli_act(tick, actli_running_on(tick, 0), switches ? choices : NULL, moveset->layer_count,
              out);
    if (ACTLI_RARELY(upside_down)) {
        actli_mirror_output(&controller->state, out);
    }

    // 4. Finish: the controller keeps what the next tick needs of that output.
    finish(tick, out);
}

actl_result actl_step(const actl_moveset *moveset, actl_controller *controller,
                      const actl_input *input, actl_output *out, actl_events *events) {
    if (ACTLI_RARELY(!input) || ACTLI_RARELY(!out)) {
        return ACTL_ERROR_ARGUMENT;
    }
    const actli_tick tick = {moveset, controller, input, input->speculative ? NULL : events, NULL};
    const actl_result result = check(&tick);
    if (ACTLI_RARELY(result != ACTL_OK)) {
        return result;
    }
    // The fast path stands in for steps 1 and 2 when the winners cannot have changed.
    if (ACTLI_USUALLY(controller->settled == moveset->settled_key) &&
        ACTLI_USUALLY(input->intent) && ACTLI_USUALLY(input->body)) {
        const actli_running base = actli_running_on(&tick, 0);
        if (ACTLI_USUALLY(actli_take_fast_path(&tick, base, input->intent, input->body, true))) {
            actli_act(&tick, base, NULL, 1, out);
            finish(&tick, out);
            return ACTL_OK;
        }
    }
    step_in_full(&tick, out);
    return ACTL_OK;
}

// A plain loop: running the updates grouped by action, or prefetching, costs as much as it saves.
actl_result actl_step_many(const actl_moveset *moveset, actl_controller *first, size_t stride,
                           size_t count, const actl_input *inputs, actl_output *outputs,
                           actl_events *events) {
    if (!moveset || (count && (!first || !inputs || !outputs)) ||
        (count > 1 && (stride < moveset->layout.size || stride % 8))) {
        return ACTL_ERROR_ARGUMENT;
    }
    actl_result first_error = ACTL_OK;
    for (size_t i = 0; i < count; i++) {
        actl_controller *controller = (void *)((char *)first + i * stride);
        const actl_result result = actl_step(moveset, controller, &inputs[i], &outputs[i], events);
        first_error = first_error ? first_error : result;
    }
    return first_error;
}
