// The third step of a tick: acting. What every tick runs of it is inline.
#ifndef ACTLI_ACT_H
#define ACTLI_ACT_H

#include "controller/context.h"
#include "controller/finite.h"
#include "controller/machine.h"

/// Reports the exit of `choice->before`, and runs its callbacks and blocks.
void actli_exit_action(const actli_tick *tick, actli_choice *choice, actl_output *out);

/// Runs what exits and what enters on a layer that switches or begins a phase. Returns whether an
/// `enter` block changed the vertical velocity.
bool actli_run_transition(const actli_tick *tick, int32_t layer, actli_choice *choice,
                          actl_output *out);

/// Runs the callbacks of the layers above the base, and adds what they do to the output.
void actli_run_upper_layers(const actli_tick *tick, actli_choice *choices, actl_output *out);

/// Replaces the invalid parts of an output, with a warning that names the layer's action.
void actli_repair_output(const actli_tick *tick, int32_t layer, actl_output *out);

/// Drops the invalid hitboxes that a callback wrote, and marks the rest with the layer's swing.
void actli_check_hitboxes(const actli_tick *tick, int32_t layer, actl_output *out);

/// Adds the boxes of the running phases to an output that all layers have written.
void actli_add_frame_data(const actli_tick *tick, actl_output *out);

/// The id of a layer's current swing, by which combat lets an attack hit each target once.
static inline uint16_t actli_swing(const actl_controller *controller, int32_t layer) {
    return (uint16_t)(controller->runs[layer].swing * ACTL_MAX_LAYERS + layer);
}

/// Writes the output that actions start from: the last velocity plus gravity, the standing size,
/// and no hitbox.
ACTLI_INLINE void actli_start_output(const actli_tick *tick, actl_output *out) {
    const actl_state *state = &tick->controller->state;
    float buffer[ACTLI_MOTION_PARAMS];
    const float *motion = actli_values(tick->moveset, actli_facts(tick->moveset, tick->controller),
                                       &tick->moveset->motion, buffer);
    const float fallen = state->body.velocity.y - motion[ACTLI_GRAVITY] * tick->moveset->dt;
    const float limit = -motion[ACTLI_MAX_FALL];
    // Each half is a few vector moves, where the whole compiles to a slow string instruction.
    memset(out, 0, sizeof *out / 2);
    memset((char *)out + sizeof *out / 2, 0, sizeof *out / 2);
    out->tick_rate = tick->moveset->desc.tick_rate;
    out->velocity = (actl_vec2){state->body.velocity.x, fallen > limit ? fallen : limit};
    memcpy(&out->size, &motion[ACTLI_WIDTH], sizeof out->size);
    out->facing = state->facing;
    out->jumping = state->jumping;
}

/// Runs the update of a layer's action, and checks what it wrote. Behaviours work out a fall from
/// the body's velocity, so `keeps_vy` saves that of an `enter` block from them.
ACTLI_INLINE void actli_update_action(const actli_tick *tick, actli_running now, float payload,
                                      bool keeps_vy, actl_output *out) {
    actli_run_state *run = now.run;
    const actli_action *action = now.action;
    const actli_phase *phase = now.phase;
    if (ACTLI_USUALLY(run->ending != ACTL_REASON_FINISHED)) {
        if (ACTLI_USUALLY(phase->behaviour->update)) {
            actli_call call;
            actli_prepare_call(&call, tick, action, phase->behaviour, run);
            call.callback = ACTLI_ON_UPDATE;
            call.context.payload = payload;
            const float vy = out->velocity.y;
            phase->behaviour->update(&tick->controller->state, out, &call.context);
            if (keeps_vy) {
                out->velocity.y = vy;
            }
        }
        if (ACTLI_RARELY(phase->has_update_block)) {
            const actli_block_run block = {tick, action, run, out, run->phase_frame, payload};
            actli_run_block(&block, action->blocks.update);
            actli_run_block(&block, phase->blocks.update);
        }
    }
    if (ACTLI_RARELY(!actli_output_is_valid(out))) {
        actli_repair_output(tick, action->layer, out);
    }
    if (ACTLI_RARELY(out->hitbox_count)) {
        actli_check_hitboxes(tick, action->layer, out);
    }
    if (ACTLI_RARELY(phase->has_boxes)) {
        out->has_frame_data = true;
    }
}

/// Whether an action runs on a layer above the base, or has just left one.
ACTLI_INLINE bool actli_has_upper_work(const actli_tick *tick, const actli_choice *choices) {
    for (int32_t layer = 1; layer < tick->moveset->layer_count; layer++) {
        if (tick->controller->runs[layer].action != ACTLI_NONE ||
            (choices && choices[layer].switches)) {
            return true;
        }
    }
    return false;
}

/// Fills the output from the first `layer_count` layers. `base` is what runs on the lowest, and
/// `choices` is NULL if no layer switches or begins a phase.
ACTLI_INLINE void actli_act(const actli_tick *tick, actli_running base, actli_choice *choices,
                            int32_t layer_count, actl_output *out) {
    actli_start_output(tick, out);
    bool keeps_vy = false;
    if (choices && (choices[0].switches || choices[0].new_phase)) {
        keeps_vy = actli_run_transition(tick, 0, &choices[0], out);
    }
    actli_update_action(tick, base, choices ? choices[0].payload : 0, keeps_vy, out);
    if (layer_count > 1) {
        if (actli_has_upper_work(tick, choices)) {
            actli_run_upper_layers(tick, choices, out);
        } else {
            *actli_overlay(tick->moveset, tick->controller) = (actli_layer_velocity){0};
        }
    }
    if (ACTLI_RARELY(out->has_frame_data)) {
        actli_add_frame_data(tick, out);
    }
}

#endif
