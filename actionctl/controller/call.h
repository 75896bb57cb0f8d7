// Setting up a callback's context and its output. It is in a header so that the step has it inline.
#ifndef ACTLI_CALL_H
#define ACTLI_CALL_H

#include "controller/finite.h"
#include "controller/params.h"
#include "controller/tick.h"

/// `action` may be NULL. `params` is room for ACTL_MAX_BEHAVIOUR_PARAMS that outlasts the call.
ACTLI_INLINE void actli_prepare_call(actli_call *call, const actli_tick *tick,
                                     const actli_action *action, actli_run_state *run,
                                     float *params) {
    const uint64_t *facts = actli_facts(tick->moveset, tick->controller);
    call->context = (actl_context){
        .params = action ? actli_values(tick->moveset, facts, &action->params, params) : NULL,
        .locals = actli_locals(tick->moveset, tick->controller, action ? action->layer : 0),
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

/// The last velocity plus gravity, with the standing body and no hitbox.
ACTLI_INLINE void actli_start_output(const actli_tick *tick, actl_output *out) {
    const actl_state *state = &tick->controller->state;
    float buffer[ACTLI_MOTION_PARAMS];
    const float *motion = actli_values(tick->moveset, actli_facts(tick->moveset, tick->controller),
                                       &tick->moveset->motion, buffer);
    const float fallen = state->body.velocity.y - motion[ACTLI_GRAVITY] * tick->moveset->dt;
    const float limit = -motion[ACTLI_MAX_FALL];
    // A copy is a few vector moves, where zeroing in place compiles to a slow string instruction.
    *out = tick->moveset->blank_output;
    out->velocity = (actl_vec2){state->body.velocity.x, fallen > limit ? fallen : limit};
    out->size = (actl_vec2){motion[ACTLI_WIDTH], motion[ACTLI_HEIGHT]};
    out->facing = state->facing;
    out->jumping = state->jumping;
}

/// Runs the update of a layer's action, which there must be, and completes what it wrote.
ACTLI_INLINE void actli_update_action(const actli_tick *tick, int32_t layer, float payload,
                                      actl_output *out) {
    actli_run_state *run = &tick->controller->runs[layer];
    const actli_action *action = &tick->moveset->actions[run->action];
    if (action->update && run->ending != ACTL_REASON_FINISHED) {
        float params[ACTL_MAX_BEHAVIOUR_PARAMS];
        actli_call call;
        actli_prepare_call(&call, tick, action, run, params);
        call.context.payload = payload;
        action->update(&tick->controller->state, out, &call.context);
    }
    if (ACTLI_RARELY(!actli_sound_output(out))) {
        actli_mend_output(tick, layer, out);
    }
    if (out->hitbox_count || action->phases[run->phase].hitbox) {
        actli_arm(tick, layer, out);
    }
}

#endif
