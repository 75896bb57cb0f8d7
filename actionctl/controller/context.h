// The context that a callback or a predicate gets. It is set up inline, since every tick needs one.
#ifndef ACTLI_CONTEXT_H
#define ACTLI_CONTEXT_H

#include "controller/params.h"
#include "controller/tick.h"

/// A public context, followed by what the functions of action.h need to act on it.
typedef struct actli_call {
    actl_context context;
    const actli_tick *tick;
    const actli_action *action; ///< NULL in the predicate of a named fact.
    actli_run_state *run;
} actli_call;

/// `action` may be NULL. `params` is room for ACTL_MAX_BEHAVIOUR_PARAMS that outlasts the call.
ACTLI_INLINE void actli_prepare_call(actli_call *call, const actli_tick *tick,
                                     const actli_action *action, actli_run_state *run,
                                     float *params) {
    const uint64_t *facts = actli_facts(tick->moveset, tick->controller);
    const int32_t layer = action ? action->layer : 0;
    call->context = (actl_context){
        .params = action ? actli_values(tick->moveset, facts, &action->params, params) : NULL,
        .locals = actli_layer_locals(tick->moveset, tick->controller, layer),
        .user = tick->input->user,
        .moveset = tick->moveset,
        .controller = tick->controller,
        .frame = run->frame,
        .phase = run->phase,
        .phase_frame = run->phase_frame,
        .dt = tick->moveset->dt,
        .speculative = tick->input->speculative};
    call->tick = tick;
    call->action = action;
    call->run = run;
}

#endif
