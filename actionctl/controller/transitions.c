// Exiting and entering actions and phases: their events, callbacks and blocks, in that order.
#include "controller/act.h"

/// After this many actions in a row that finish as they enter, a warning says so.
enum { INSTANT_FINISH_WARNING = 60 };

ACTLI_INLINE void call_back(const actli_block_run *now, const actli_behaviour *behaviour,
                            actli_callback kind, actl_reason reason) {
    actl_action_fn *callback = actli_callback_of(behaviour, kind);
    if (!callback) {
        return;
    }
    actli_call call;
    actli_prepare_call(&call, now->tick, now->action, behaviour, now->run);
    call.callback = kind;
    call.context.payload = now->payload;
    call.context.reason = reason;
    if (behaviour != now->action->behaviour) {
        call.context.frame = call.context.phase_frame = now->phase_frame;
    }
    callback(&now->tick->controller->state, now->out, &call.context);
    if (kind == ACTLI_ON_EXIT) {
        now->out->hitbox_count = 0;
    }
}

/// The phase that is to exit. Arbitration may already have moved the run on to the next one.
static const actli_phase *phase_to_exit(actli_block_run *now, bool moved_on) {
    const actli_phase *phase = &now->action->phases[now->run->phase - moved_on];
    now->phase_frame =
        moved_on ? actli_ticks_now(now->tick->moveset, now->tick->controller, &phase->ticks)
                 : now->run->phase_frame;
    return phase;
}

void actli_exit_action(const actli_tick *tick, actli_choice *choice, actl_output *out) {
    const actl_moveset *moveset = tick->moveset;
    const actli_action *action = &moveset->actions[choice->before.action];
    if (tick->events) {
        const char *successor = choice->winner < 0 ? NULL : moveset->actions[choice->winner].name;
        actli_report_event(tick, (actl_event){.type = ACTL_EVENT_EXIT,
                                              .reason = choice->reason,
                                              .name = action->name,
                                              .detail = successor});
    }
    actli_block_run now = {.tick = tick, .action = action, .run = &choice->before, .out = out};
    const actli_phase *phase = phase_to_exit(&now, choice->new_phase);
    if (phase - action->phases >= action->first_own_phase) {
        call_back(&now, action->behaviour, ACTLI_ON_EXIT, choice->reason);
    }
    if (phase->behaviour != action->behaviour) {
        call_back(&now, phase->behaviour, ACTLI_ON_EXIT, choice->reason);
    }
    actli_run_block(&now, action->blocks.exit);
    actli_run_block(&now, phase->blocks.exit);
}

/// Reports the running phase, and enters the behaviour that begins with it, if one does.
static void begin_phase(const actli_block_run *now) {
    const actli_tick *tick = now->tick;
    const actli_action *action = now->action;
    const actli_phase *phase = &action->phases[now->run->phase];
    actl_local *locals = actli_layer_locals(tick->moveset, tick->controller, action->layer);
    if (tick->events && action->reports_phases) {
        actli_report_event(tick, (actl_event){.type = ACTL_EVENT_PHASE,
                                              .name = action->name,
                                              .detail = phase->name,
                                              .value = now->run->phase});
    }
    if (phase->behaviour != action->behaviour) {
        memset(locals + phase->behaviour->first_local, 0,
               (size_t)phase->behaviour->local_count * sizeof *locals);
    } else if (now->run->phase != action->first_own_phase) {
        return;
    } else if (action->has_phase_behaviours) {
        locals[action->start_frame_local].i = now->run->frame;
    }
    call_back(now, phase->behaviour, ACTLI_ON_ENTER, ACTL_REASON_NONE);
}

static bool change_phase(const actli_tick *tick, actli_run_state *run, actl_output *out) {
    const actli_action *action = &tick->moveset->actions[run->action];
    actli_block_run now = {.tick = tick, .action = action, .run = run, .out = out};
    const actli_phase *old = phase_to_exit(&now, true);
    if (old->behaviour != action->behaviour) {
        call_back(&now, old->behaviour, ACTLI_ON_EXIT, ACTL_REASON_FINISHED);
    }
    actli_run_block(&now, old->blocks.exit);

    const actli_phase *phase = &action->phases[run->phase];
    now.phase_frame = 0;
    run->swing = (uint16_t)(run->swing + phase->new_swing);
    begin_phase(&now);
    const float vy = out->velocity.y;
    actli_run_block(&now, phase->blocks.enter);
    return out->velocity.y != vy;
}

static bool enter_action(const actli_tick *tick, int32_t layer, const actli_choice *choice,
                         actl_output *out) {
    const actl_moveset *moveset = tick->moveset;
    const actli_action *action = &moveset->actions[choice->winner];
    actli_run_state *run = &tick->controller->runs[layer];
    if (tick->events) {
        const char *signal = choice->accepts ? moveset->signals.items[action->signal].name : NULL;
        actli_report_event(
            tick, (actl_event){.type = ACTL_EVENT_ENTER, .name = action->name, .detail = signal});
    }
    const actli_block_run now = {tick, action, run, out, 0, choice->payload};
    begin_phase(&now);
    const float vy = out->velocity.y;
    actli_run_block(&now, action->blocks.enter);
    actli_run_block(&now, action->phases[0].blocks.enter);
    if (run->ending != ACTL_REASON_FINISHED) {
        run->churn = 0;
    } else if (run->churn < INSTANT_FINISH_WARNING && ++run->churn == INSTANT_FINISH_WARNING) {
        actli_warn(tick, layer, "for 60 ticks in a row, an action has finished as it entered");
    }
    return out->velocity.y != vy;
}

ACTLI_FLATTEN bool actli_run_transition(const actli_tick *tick, int32_t layer, actli_choice *choice,
                                        actl_output *out) {
    const actl_moveset *moveset = tick->moveset;
    if (!choice->switches) {
        return change_phase(tick, &tick->controller->runs[layer], out);
    }
    if (choice->before.action != ACTLI_NONE) {
        actli_exit_action(tick, choice, out);
    }
    if (moveset->layers[layer].local_count) {
        memset(actli_layer_locals(moveset, tick->controller, layer), 0,
               moveset->layers[layer].local_count * sizeof(actl_local));
    }
    return choice->winner != ACTLI_NONE && enter_action(tick, layer, choice, out);
}
