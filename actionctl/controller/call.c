// Running exit and enter callbacks and the upper layers, and checking what callbacks write.
#include "controller/call.h"

/// After this many actions in a row that finish as they enter, a warning says so.
enum { CHURN_WARNING = 60 };

void actli_report_event(const actli_tick *tick, actl_event event) {
    event.tick = tick->controller->tick;
    event.actor = tick->input->actor;
    actl_events_push(tick->events, &event);
}

static void warn(const actli_tick *tick, int32_t layer, const char *what) {
    const int32_t action = tick->controller->runs[layer].action;
    const char *name =
        action < 0 ? tick->moveset->layers[layer].name : tick->moveset->actions[action].name;
    actli_report_event(tick,
                       (actl_event){.type = ACTL_EVENT_WARNING, .name = name, .detail = what});
}

const float *actli_modify(const actli_tick *tick, const actli_binding *binding, float *buffer) {
    const uint64_t *facts = actli_facts(tick->moveset, tick->controller);
    const float *values = binding->values;
    for (size_t i = 0; i < binding->modifier_count; i++) {
        const actli_modifier *modifier = &binding->modifiers[i];
        if (actli_holds(tick->moveset, &modifier->when, facts)) {
            if (values != buffer) {
                values = memcpy(buffer, values, binding->count * sizeof *values);
            }
            buffer[modifier->slot] = buffer[modifier->slot] * modifier->scale + modifier->add;
        }
    }
    return values;
}

void actli_exit_action(const actli_tick *tick, actli_run_state *run, actl_reason reason,
                       const char *successor, actl_output *out) {
    const actli_action *action = &tick->moveset->actions[run->action];
    if (tick->events) {
        actli_report_event(tick, (actl_event){.type = ACTL_EVENT_EXIT,
                                              .reason = reason,
                                              .name = action->name,
                                              .detail = successor});
    }
    if (action->exit) {
        float params[ACTL_MAX_BEHAVIOUR_PARAMS];
        actli_call call;
        actli_prepare_call(&call, tick, action, run, params);
        call.context.reason = reason;
        action->exit(&tick->controller->state, out, &call.context);
        out->hitbox_count = 0;
    }
}

void actli_abandon(const actli_tick *tick, int32_t layer, actl_reason reason) {
    actli_run_state *run = &tick->controller->runs[layer];
    if (run->action == ACTLI_NONE) {
        return;
    }
    actli_run_state before = *run;
    *run = (actli_run_state){.action = ACTLI_NONE, .swing = run->swing};
    actl_output unused;
    actli_start_output(tick, &unused);
    actli_exit_action(tick, &before, reason, NULL, &unused);
    memset(actli_locals(tick->moveset, tick->controller, layer), 0,
           tick->moveset->layers[layer].local_count * sizeof(actl_local));
    actli_publish_tags(tick->moveset, tick->controller);
    actli_flag(tick->controller, ACTLI_SETTLED, false);
}

void actli_switch(const actli_tick *tick, int32_t layer, actli_choice *choice, actl_output *out) {
    const actl_moveset *moveset = tick->moveset;
    if (choice->before.action != ACTLI_NONE) {
        const char *successor = choice->winner < 0 ? NULL : moveset->actions[choice->winner].name;
        actli_exit_action(tick, &choice->before, choice->reason, successor, out);
    }
    if (moveset->layers[layer].local_count) {
        memset(actli_locals(moveset, tick->controller, layer), 0,
               moveset->layers[layer].local_count * sizeof(actl_local));
    }
    if (choice->winner < 0) {
        return;
    }
    const actli_action *action = &moveset->actions[choice->winner];
    actli_run_state *run = &tick->controller->runs[layer];
    if (tick->events) {
        const char *signal = action->signal < 0 || !choice->accepts
                                 ? NULL
                                 : moveset->signals.items[action->signal].name;
        actli_report_event(
            tick, (actl_event){.type = ACTL_EVENT_ENTER, .name = action->name, .detail = signal});
    }
    if (action->enter) {
        float params[ACTL_MAX_BEHAVIOUR_PARAMS];
        actli_call call;
        actli_prepare_call(&call, tick, action, run, params);
        call.context.payload = choice->payload;
        action->enter(&tick->controller->state, out, &call.context);
    }
    if (run->ending != ACTL_REASON_FINISHED) {
        run->churn = 0;
    } else if (run->churn < CHURN_WARNING && ++run->churn == CHURN_WARNING) {
        warn(tick, layer, "for 60 ticks in a row, an action has finished as it entered");
    }
}

void actli_mend_output(const actli_tick *tick, int32_t layer, actl_output *out) {
    const actl_controller *controller = tick->controller;
    if (out->facing * out->facing != 1) {
        out->facing = (int8_t)(out->facing ? (out->facing > 0) - (out->facing < 0)
                                           : controller->state.facing);
    }
    if (!actli_finite_vector(out->velocity) || !actli_finite_vector(out->shift)) {
        out->velocity = out->shift = (actl_vec2){0, 0};
        warn(tick, layer, "its velocity or shift is not finite");
    }
    if (!actli_sound_output(out)) {
        out->size = controller->size;
        warn(tick, layer, "its size is not finite and above 0");
    }
}

static void add_hitbox(const actli_tick *tick, int32_t layer, actl_output *out, actl_hitbox box) {
    if (out->hitbox_count < ACTL_MAX_HITBOXES) {
        out->hitboxes[out->hitbox_count++] = box;
    } else {
        warn(tick, layer, "a hitbox did not fit: a character has at most 2");
    }
}

void actli_arm(const actli_tick *tick, int32_t layer, actl_output *out) {
    const actli_run_state *run = &tick->controller->runs[layer];
    const actl_hitbox *of_phase = tick->moveset->actions[run->action].phases[run->phase].hitbox;
    if (out->hitbox_count > ACTL_MAX_HITBOXES) {
        out->hitbox_count = ACTL_MAX_HITBOXES;
        warn(tick, layer, "its hitbox_count is more than 2");
    }
    if (of_phase) {
        actl_hitbox box = *of_phase;
        box.offset.x *= (float)out->facing;
        box.knockback.x *= (float)out->facing;
        add_hitbox(tick, layer, out, box);
    }
    for (uint8_t i = 0; i < out->hitbox_count; i++) {
        actl_hitbox *box = &out->hitboxes[i];
        box->swing = (uint16_t)(run->swing * ACTL_MAX_LAYERS + layer);
        if (!actli_all_finite(box, offsetof(actl_hitbox, stop_ticks) / sizeof(float))) {
            out->hitbox_count = 0;
            warn(tick, layer, "its hitbox is not finite");
        }
    }
}

void actli_run_upper_layers(const actli_tick *tick, actli_choice *choices, actl_output *out) {
    for (int32_t layer = 1; layer < tick->moveset->layer_count; layer++) {
        const bool switches = choices && choices[layer].switches;
        const bool runs = tick->controller->runs[layer].action != ACTLI_NONE;
        if (!switches && !runs) {
            continue;
        }
        actl_output added = *out;
        added.velocity = added.shift = (actl_vec2){0, 0};
        added.hitbox_count = 0;
        if (switches) {
            actli_switch(tick, layer, &choices[layer], &added);
        }
        if (runs) {
            actli_update_action(tick, layer, switches ? choices[layer].payload : 0, &added);
        }
        out->velocity.x += added.velocity.x;
        out->velocity.y += added.velocity.y;
        out->shift.x += added.shift.x;
        out->shift.y += added.shift.y;
        out->invulnerable |= added.invulnerable;
        out->holds_ladder |= added.holds_ladder;
        for (uint8_t i = 0; i < added.hitbox_count; i++) {
            add_hitbox(tick, layer, out, added.hitboxes[i]);
        }
        if (!actli_sound_output(out)) {
            actli_mend_output(tick, layer, out);
        }
    }
}
