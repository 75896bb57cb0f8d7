// What a callback may do through its context.
#include "controller/context.h"

#include "controller/amounts.h"
#include "controller/facts.h"

#include <math.h>

/// Every context that the library hands out is the first member of a call.
static const actli_call *call_of(const actl_context *context) {
    return (const actli_call *)context;
}

static int32_t fact_in(const actl_context *context, int32_t slot) {
    const actli_action *action = context ? call_of(context)->action : NULL;
    return action && slot >= 0 && slot < action->fact_count ? action->facts[slot] : ACTLI_NONE;
}

static int32_t number_in(const actl_context *context, int32_t slot) {
    const actli_action *action = context ? call_of(context)->action : NULL;
    return action && slot >= 0 && slot < action->number_count ? action->numbers[slot] : ACTLI_NONE;
}

static actl_controller *controller_of(const actl_context *context) {
    return call_of(context)->tick->controller;
}

bool actl_fact(const actl_context *context, int32_t slot) {
    const int32_t fact = fact_in(context, slot);
    return fact >= 0 && actli_fact_holds(context->moveset, context->controller, fact);
}

float actl_number(const actl_context *context, int32_t slot) {
    const int32_t number = number_in(context, slot);
    return number >= 0 ? actli_numbers(context->moveset, context->controller)[number] : 0;
}

void actl_put_fact(actl_context *context, int32_t slot, bool value) {
    const int32_t fact = fact_in(context, slot);
    if (fact >= 0) {
        actl_set_fact(context->moveset, controller_of(context), fact, value);
    }
}

void actl_forget(actl_context *context, int32_t slot) {
    const int32_t fact = fact_in(context, slot);
    const int32_t history = fact >= 0 ? context->moveset->facts.items[fact].history : ACTLI_NONE;
    if (history >= 0) {
        actli_ages(context->moveset, controller_of(context))[history] = ACTLI_AGE_FORGOTTEN;
    }
}

void actl_spend(actl_context *context, int32_t slot, float amount) {
    const int32_t number = number_in(context, slot);
    if (number < 0) {
        return;
    }
    if (isfinite(actl_number(context, slot) - amount)) {
        actli_change_number(context->moveset, controller_of(context), number, -amount);
        actli_flag(controller_of(context), ACTLI_SETTLED, false);
    }
}

void actl_finish(actl_context *context) {
    if (context) {
        call_of(context)->run->ending = ACTL_REASON_FINISHED;
        actli_flag(controller_of(context), ACTLI_SETTLED, false);
    }
}

void actl_pause(actl_context *context, int32_t ticks) {
    if (context) {
        actl_freeze(context->moveset, controller_of(context),
                    ticks < ACTL_MAX_TICKS ? ticks : ACTL_MAX_TICKS);
    }
}

bool actl_signal(actl_context *context, const char *signal, float payload) {
    return context && actl_request(context->moveset, controller_of(context),
                                   actl_find_signal(context->moveset, signal), payload) == ACTL_OK;
}

void actl_emit(actl_context *context, const char *name, float value, actl_vec2 vector) {
    if (context && name) {
        actli_report_event(
            call_of(context)->tick,
            (actl_event){.type = ACTL_EVENT_EMIT, .name = name, .value = value, .vector = vector});
    }
}

float actl_steer(const actl_state *state, float speed, float dt) {
    if (!state || !state->move_x || !(dt > 0)) {
        return 0;
    }
    const float to_arrive = fabsf(state->target.x - state->body.position.x) / dt;
    const float wanted = speed * state->pace;
    return (float)state->move_x * (wanted < to_arrive ? wanted : to_arrive);
}
