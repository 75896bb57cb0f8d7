// What a callback may do through its context.
#include "controller/context.h"

#include "controller/amounts.h"
#include "controller/facts.h"
#include "controller/machine.h"

#include <math.h>

/// Every context that the library hands out is the first member of a call.
static const actli_call *call_of(const actl_context *context) {
    return (const actli_call *)context;
}

static int32_t fact_in(const actl_context *context, int32_t slot) {
    const actli_behaviour *own = context ? call_of(context)->behaviour : NULL;
    return own && slot >= 0 && slot < own->fact_count ? own->facts[slot] : ACTLI_NONE;
}

static int32_t number_in(const actl_context *context, int32_t slot) {
    const actli_behaviour *own = context ? call_of(context)->behaviour : NULL;
    return own && slot >= 0 && slot < own->number_count ? own->numbers[slot] : ACTLI_NONE;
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
    if (fact >= 0) {
        actli_forget_history(context->moveset, controller_of(context), fact);
    }
}

void actl_spend(actl_context *context, int32_t slot, float amount) {
    const int32_t number = number_in(context, slot);
    if (number < 0) {
        return;
    }
    if (isfinite(actl_number(context, slot) - amount)) {
        actli_change_number(context->moveset, controller_of(context), number, -amount);
        actli_unsettle(controller_of(context));
    }
}

void actl_finish(actl_context *context) {
    if (context) {
        call_of(context)->run->ending = ACTL_REASON_FINISHED;
        actli_unsettle(controller_of(context));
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
        actli_report_event(call_of(context)->tick,
                           (actl_event){.type = ACTL_EVENT_EMIT,
                                        .name = name,
                                        .value = value,
                                        .vector = vector,
                                        .action = (uint32_t)(call_of(context)->run->action + 1)});
    }
}

void actl_run_base(const actl_state *state, actl_output *out, actl_context *context) {
    const actli_behaviour *own = state && out && context ? call_of(context)->behaviour : NULL;
    actl_action_fn *callback =
        own && own->base ? actli_callback_of(own->base, call_of(context)->callback) : NULL;
    if (!callback) {
        return;
    }
    const actli_call *outer = call_of(context);
    actli_call call = {*context, outer->tick, own->base, outer->run, outer->callback, {0}};
    call.context.params =
        actli_values(context->moveset, actli_facts(context->moveset, context->controller),
                     &own->base->params, call.modified_params);
    call.context.param_count = (int32_t)own->base->params.count;
    call.context.locals += own->base->first_local - own->first_local;
    callback(state, out, &call.context);
}

float actl_steer(const actl_state *state, float speed, float dt) {
    return state && dt > 0 ? actli_steer(state, speed, dt) : 0;
}
