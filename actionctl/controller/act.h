// The third step of a tick: acting. What every tick runs of it is inline.
#ifndef ACTLI_ACT_H
#define ACTLI_ACT_H

#include "controller/context.h"
#include "controller/finite.h"

/// Reports an action's exit, and runs its callback. `run` is what the layer held.
void actli_exit_action(const actli_tick *tick, actli_run_state *run, actl_reason reason,
                       const char *successor, actl_output *out);

/// Runs the exit and enter callbacks of a layer that switches.
void actli_switch(const actli_tick *tick, int32_t layer, actli_choice *choice, actl_output *out);

/// Runs the callbacks of the layers above the base, and adds what they do to the output.
void actli_run_upper_layers(const actli_tick *tick, actli_choice *choices, actl_output *out);

/// Replaces the invalid parts of an output, with a warning that names the layer's action.
void actli_repair_output(const actli_tick *tick, int32_t layer, actl_output *out);

/// Adds the phase's hitbox, and marks the hitboxes with the action's swing.
void actli_add_hitboxes(const actli_tick *tick, int32_t layer, actl_output *out);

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
    if (ACTLI_RARELY(!actli_output_is_valid(out))) {
        actli_repair_output(tick, layer, out);
    }
    if (out->hitbox_count || action->phases[run->phase].hitbox) {
        actli_add_hitboxes(tick, layer, out);
    }
}

/// Fills the output. `choices` is NULL if no layer switches.
ACTLI_INLINE void actli_act(const actli_tick *tick, actli_choice *choices, actl_output *out) {
    actli_start_output(tick, out);
    if (choices && choices[0].switches) {
        actli_switch(tick, 0, &choices[0], out);
    }
    actli_update_action(tick, 0, choices ? choices[0].payload : 0, out);
    if (tick->moveset->layer_count > 1) {
        actli_run_upper_layers(tick, choices, out);
    }
}

#endif
