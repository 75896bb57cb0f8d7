// The context that a callback or a predicate gets. It is set up inline, since every tick needs one.
#ifndef ACTLI_CONTEXT_H
#define ACTLI_CONTEXT_H

#include "controller/params.h"
#include "controller/tick.h"

/// Which of a behaviour's callbacks is running.
typedef enum actli_callback {
    ACTLI_ON_ENTER,
    ACTLI_ON_UPDATE,
    ACTLI_ON_EXIT,
    ACTLI_ON_PREDICATE
} actli_callback;

/// A public context, followed by what the functions of action.h need to act on it.
typedef struct actli_call {
    actl_context context;
    const actli_tick *tick;
    const actli_behaviour *behaviour;
    actli_run_state *run;
    actli_callback callback;
    float modified_params[ACTL_MAX_BEHAVIOUR_PARAMS]; ///< Room for those that modifiers change.
} actli_call;

/// A behaviour's callback of that kind, or NULL.
static inline actl_action_fn *actli_callback_of(const actli_behaviour *behaviour,
                                                actli_callback kind) {
    switch (kind) {
    case ACTLI_ON_ENTER:
        return behaviour->enter;
    case ACTLI_ON_UPDATE:
        return behaviour->update;
    case ACTLI_ON_EXIT:
        return behaviour->exit;
    default:
        return NULL;
    }
}

/// `behaviour` is the action's or one of its phases'.
ACTLI_INLINE void actli_prepare_call(actli_call *call, const actli_tick *tick,
                                     const actli_action *action, const actli_behaviour *behaviour,
                                     actli_run_state *run) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    actl_local *locals = (void *)((char *)controller + action->locals_offset);
    // Field by field, as gcc clears a compound literal before it fills it.
    actl_context *context = &call->context;
    context->params = actli_values(moveset, actli_facts(moveset, controller), &behaviour->params,
                                   call->modified_params);
    context->locals = locals + behaviour->first_local;
    context->user = tick->input->user;
    context->moveset = moveset;
    context->controller = controller;
    context->frame = run->frame;
    context->phase = run->phase;
    context->phase_frame = run->phase_frame;
    context->dt = moveset->dt;
    context->payload = 0;
    context->reason = ACTL_REASON_NONE;
    context->speculative = tick->input->speculative;
    context->actor = tick->input->actor;
    context->param_count = (int32_t)behaviour->params.count;
    // A behaviour counts its frames from its own `enter`.
    if (ACTLI_RARELY(action->has_phase_behaviours)) {
        const uint32_t start = (uint32_t)locals[action->start_frame_local].i;
        context->frame = behaviour == action->behaviour ? (int32_t)((uint32_t)run->frame - start)
                                                        : run->phase_frame;
    }
    call->tick = tick;
    call->behaviour = behaviour;
    call->run = run;
}

#endif
