// One tick, from top to bottom, for one controller or for many.
#include "controller/call.h"
#include "controller/calm.h"

/// How many controllers actl_step_many decides for before it runs their updates.
enum { BATCH = 128 };

ACTLI_INLINE actl_result check(const actli_tick *tick) {
    if (!actli_fits(tick->moveset, tick->controller) || !tick->input) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (tick->controller->flags & ACTLI_BUSY) {
        return ACTL_ERROR_BUSY;
    }
    const actl_body *body = tick->input->body;
    const actl_intent *intent = tick->input->intent;
    if (body && !actli_finite_body(body)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (intent && !actli_all_finite(intent, offsetof(actl_intent, held) / sizeof(float))) {
        return ACTL_ERROR_ARGUMENT;
    }
    return ACTL_OK;
}

actl_result actli_check_step(const actli_tick *tick) {
    return check(tick);
}

static void hold_still(const actli_tick *tick, actl_output *out) {
    actl_controller *controller = tick->controller;
    const actl_body *body = tick->input->body ? tick->input->body : &controller->state.body;
    *out = (actl_output){.velocity = body->velocity,
                         .size = controller->size,
                         .facing = controller->facing,
                         .cling = controller->cling,
                         .jumping = (controller->flags & ACTLI_WAS_JUMPING) != 0,
                         .invulnerable = (controller->flags & ACTLI_WAS_INVULNERABLE) != 0,
                         .frozen = true};
    controller->freeze--;
    controller->tick++;
    actli_flag(controller, ACTLI_BUSY, false);
}

/// Everything up to the base layer's update. False if the controller is frozen, and so is done.
/// `choices[0].payload` is always filled, and the other choices if `switches` is set.
ACTLI_INLINE bool decide(const actli_tick *tick, actli_choice *choices, bool *switches,
                         actl_output *out) {
    actl_controller *controller = tick->controller;
    choices[0].payload = 0;
    *switches = false;
    if (actli_go_calmly(tick->moveset, controller, tick->input)) {
        actli_flag(controller, ACTLI_BUSY, true);
    } else if (actli_begin_tick(tick)) {
        *switches = actli_arbitrate(tick, choices);
    } else {
        hold_still(tick, out);
        return false;
    }
    actli_age(tick->moveset, controller);
    actli_start_output(tick, out);
    if (*switches && choices[0].switches) {
        actli_switch(tick, 0, &choices[0], out);
    }
    return true;
}

ACTLI_INLINE void finish(const actli_tick *tick, actl_output *out) {
    actl_controller *controller = tick->controller;
    const actl_state *state = &controller->state;
    const bool stirs = out->facing != state->facing || out->jumping != state->jumping;
    const uint32_t replaced = ACTLI_BUSY | ACTLI_WAS_JUMPING | ACTLI_WAS_INVULNERABLE;
    controller->size = out->size;
    controller->facing = out->facing;
    controller->cling = out->cling;
    controller->flags =
        (uint16_t)((controller->flags & ~(stirs ? replaced | ACTLI_SETTLED : replaced)) |
                   (uint32_t)out->jumping * ACTLI_WAS_JUMPING |
                   (uint32_t)out->invulnerable * ACTLI_WAS_INVULNERABLE);
    if (ACTLI_RARELY(controller->flags & ACTLI_HAS_WISH)) {
        actli_honour_last_wishes(tick, out);
    } else {
        controller->tick++;
    }
}

ACTLI_INLINE actli_tick make_tick(const actl_moveset *moveset, actl_controller *controller,
                                  const actl_input *input, actl_events *events) {
    return (actli_tick){moveset, controller, input, input && input->speculative ? NULL : events};
}

actl_result actl_step(const actl_moveset *moveset, actl_controller *controller,
                      const actl_input *input, actl_output *out, actl_events *events) {
    const actli_tick tick = make_tick(moveset, controller, input, events);
    const actl_result result = out ? check(&tick) : ACTL_ERROR_ARGUMENT;
    actli_choice choices[ACTL_MAX_LAYERS];
    bool switches;
    if (result == ACTL_OK && decide(&tick, choices, &switches, out)) {
        actli_update_action(&tick, 0, choices[0].payload, out);
        if (moveset->layer_count > 1) {
            actli_run_upper_layers(&tick, switches ? choices : NULL, out);
        }
        finish(&tick, out);
    }
    return result;
}

/// Controllers that have decided, in lists by their action. Running the updates of one action
/// together lets the processor predict the calls.
typedef struct batch {
    int16_t first[ACTL_MAX_ACTIONS], next[BATCH];
    float payloads[BATCH];
    uint32_t event_ends[BATCH]; ///< Where each controller's events end in the buffer.
} batch;

/// Moves the events from `from` on back among those of controller `index`.
static void file_events(batch *waiting, size_t index, size_t count, actl_events *events,
                        uint32_t from) {
    for (uint32_t i = from; i < events->count; i++) {
        const actl_event event = events->items[i];
        actl_event *place = &events->items[waiting->event_ends[index]];
        memmove(place + 1, place, (i - waiting->event_ends[index]) * sizeof *place);
        *place = event;
        for (size_t later = index; later < count; later++) {
            waiting->event_ends[later]++;
        }
    }
}

enum { PREFETCH_AHEAD = 4, CACHE_LINE = 64 };

ACTLI_INLINE void prefetch(const void *start, size_t size) {
#if defined(__GNUC__)
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset, 1);
    }
#else
    (void)start;
    (void)size;
#endif
}

static actl_result step_batch(const actl_moveset *moveset, char *first, size_t stride, size_t count,
                              const actl_input *inputs, actl_output *outputs, actl_events *events) {
    actl_result first_error = ACTL_OK;
    batch waiting;
    memset(waiting.first, -1, moveset->desc.action_count * sizeof *waiting.first);
    for (size_t i = 0; i < count; i++) {
        const actli_tick tick =
            make_tick(moveset, (void *)(first + i * stride), &inputs[i], events);
        if (i + PREFETCH_AHEAD < count) {
            prefetch(first + (i + PREFETCH_AHEAD) * stride, sizeof(actl_controller) + CACHE_LINE);
            prefetch(&outputs[i + PREFETCH_AHEAD], sizeof *outputs);
        }
        const actl_result result = check(&tick);
        actli_choice choices[1];
        bool switches;
        if (result != ACTL_OK) {
            first_error = first_error ? first_error : result;
        } else if (decide(&tick, choices, &switches, &outputs[i])) {
            int16_t *list = &waiting.first[tick.controller->runs[0].action];
            waiting.next[i] = *list;
            *list = (int16_t)i;
            waiting.payloads[i] = choices[0].payload;
        }
        waiting.event_ends[i] = events ? events->count : 0;
    }
    for (size_t action = 0; action < moveset->desc.action_count; action++) {
        for (int16_t at = waiting.first[action]; at >= 0; at = waiting.next[at]) {
            const size_t i = (size_t)at;
            const actli_tick tick =
                make_tick(moveset, (void *)(first + i * stride), &inputs[i], events);
            const uint32_t before = events ? events->count : 0;
            actli_update_action(&tick, 0, waiting.payloads[i], &outputs[i]);
            finish(&tick, &outputs[i]);
            if (events && events->count != before) {
                file_events(&waiting, i, count, events, before);
            }
        }
    }
    return first_error;
}

actl_result actl_step_many(const actl_moveset *moveset, actl_controller *first, size_t stride,
                           size_t count, const actl_input *inputs, actl_output *outputs,
                           actl_events *events) {
    if (!moveset || (count && (!first || !inputs || !outputs)) ||
        (count > 1 && (stride < moveset->layout.size || stride % 8))) {
        return ACTL_ERROR_ARGUMENT;
    }
    actl_result first_error = ACTL_OK;
    const size_t size = moveset->layer_count == 1 ? BATCH : 1;
    for (size_t i = 0; i < count; i += size) {
        char *controller = (char *)first + i * stride;
        const actl_result result =
            size == 1 ? actl_step(moveset, (void *)controller, &inputs[i], &outputs[i], events)
                      : step_batch(moveset, controller, stride, count - i < size ? count - i : size,
                                   &inputs[i], &outputs[i], events);
        first_error = first_error ? first_error : result;
    }
    return first_error;
}
