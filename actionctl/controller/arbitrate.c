// The arbitration rule: on each layer, the candidate with the highest priority wins.
#include "controller/amounts.h"
#include "controller/params.h"
#include "controller/tick.h"

#include <string.h>

bool actli_is_used_up(const actl_moveset *moveset, const actl_controller *controller,
                      const actli_run_state *run, int32_t frames) {
    const actli_action *action = &moveset->actions[run->action];
    return run->frame + frames >= actli_ticks_now(moveset, controller, action->ticks) ||
           (run->phase + 1 == action->phase_count &&
            run->phase_frame + frames >=
                actli_ticks_now(moveset, controller, action->phases[run->phase].ticks));
}

static int32_t ticks_now(const actli_tick *tick, actli_ticks ticks) {
    return actli_ticks_now(tick->moveset, tick->controller, ticks);
}

void actli_advance_layer(const actli_tick *tick, int32_t layer) {
    actli_run_state *run = &tick->controller->runs[layer];
    if (run->action == ACTLI_NONE) {
        return;
    }
    const actli_action *action = &tick->moveset->actions[run->action];
    // The count stops after a year of one action, and does not wrap.
    const int32_t step = run->frame < INT32_MAX - 1;
    run->frame += step;
    run->phase_frame += step;
    if (run->ending || actli_is_used_up(tick->moveset, tick->controller, run, 0)) {
        run->ending = run->ending ? run->ending : ACTL_REASON_FINISHED;
        run->ended = true;
    } else if (run->phase_frame >= ticks_now(tick, action->phases[run->phase].ticks)) {
        run->phase++;
        run->phase_frame = 0;
        // Earlier layers see the new phase's tags only on the next tick.
        actli_flag(tick->controller, ACTLI_SETTLED, false);
    } else {
        return;
    }
    actli_publish_tags(tick->moveset, tick->controller);
}

static bool hears(const actli_tick *tick, const actli_action *action) {
    const actli_request *request = &actli_requests(tick->moveset, tick->controller)[action->signal];
    if (!request->tries) {
        return false;
    }
    // A request whose buffer a modifier has just cut short still gets its last try.
    const int32_t buffer = ticks_now(tick, action->buffer);
    return request->tries <= buffer + 1 ||
           (tick->moveset->signals.items[action->signal].buffer_varies &&
            buffer == actli_signal_buffer(tick, action->signal));
}

static bool can_pay(const actli_tick *tick, const actli_action *action, float amount) {
    return action->cost == ACTLI_NONE ||
           actli_numbers(tick->moveset, tick->controller)[action->cost] >= amount;
}

static bool holds(const actli_tick *tick, const actli_condition *condition) {
    return actli_holds(tick->moveset, condition, actli_facts(tick->moveset, tick->controller));
}

actli_obstacle actli_judge(const actli_tick *tick, int32_t id) {
    const actl_moveset *moveset = tick->moveset;
    const actl_controller *controller = tick->controller;
    const actli_action *action = &moveset->actions[id];
    if (action->signal != ACTLI_NONE && !hears(tick, action)) {
        return ACTLI_NOT_REQUESTED;
    }
    if (actli_marked(actli_disabled(moveset, controller), id)) {
        return ACTLI_DISABLED;
    }
    if (!holds(tick, &action->when)) {
        return ACTLI_CONDITION;
    }
    if (actli_marked(actli_waiting(moveset, controller), id)) {
        return ACTLI_WAITING;
    }
    // A cooldown starts at exit, so the running action would have to enter during its own.
    if (action->cooldown_slot != ACTLI_NONE &&
        (actli_cooldowns(moveset, controller)[action->cooldown_slot] ||
         (controller->runs[action->layer].action == id && ticks_now(tick, action->cooldown)))) {
        return ACTLI_COOLING;
    }
    return can_pay(tick, action, action->first_cost) ? ACTLI_CLEAR : ACTLI_UNPAID;
}

actl_reason actli_judge_running(const actli_tick *tick, int32_t layer) {
    const actli_run_state *run = &tick->controller->runs[layer];
    const actli_action *action = &tick->moveset->actions[run->action];
    if (run->ending) {
        return (actl_reason)run->ending;
    }
    if (actli_marked(actli_disabled(tick->moveset, tick->controller), run->action)) {
        return ACTL_REASON_DISABLED;
    }
    if (!can_pay(tick, action, action->tick_cost)) {
        return ACTL_REASON_COST;
    }
    return holds(tick, &action->keep_while) ? ACTL_REASON_NONE : ACTL_REASON_CONDITION;
}

/// The highest challenger above `floor`, or ACTLI_NONE.
static int32_t best_challenger(const actli_tick *tick, int32_t layer, int64_t floor) {
    const actl_moveset *moveset = tick->moveset;
    const actli_layer *ladder = &moveset->layers[layer];
    const uint64_t facts = actli_facts(moveset, tick->controller)[0];
    const int32_t running = tick->controller->runs[layer].action;
    for (int32_t i = 0; i < ladder->count; i++) {
        const int32_t id = ladder->ladder[i];
        const actli_action *action = &moveset->actions[id];
        if (action->priority <= floor) {
            break;
        }
        if ((facts & action->when.mask) == action->when.want &&
            (id != running || action->signal != ACTLI_NONE) &&
            actli_judge(tick, id) == ACTLI_CLEAR) {
            return id;
        }
    }
    return ACTLI_NONE;
}

actli_choice actli_pick(const actli_tick *tick, int32_t layer) {
    const actl_moveset *moveset = tick->moveset;
    const actli_run_state *run = &tick->controller->runs[layer];
    const actli_action *running = run->action < 0 ? NULL : &moveset->actions[run->action];
    const actl_reason failure = running ? actli_judge_running(tick, layer) : ACTL_REASON_NONE;
    const bool defends = running && !failure;
    const int32_t challenger =
        best_challenger(tick, layer, defends ? running->phases[run->phase].priority : INT64_MIN);
    if (challenger != ACTLI_NONE) {
        const actl_reason lost =
            challenger == run->action ? ACTL_REASON_RESTARTED : ACTL_REASON_INTERRUPTED;
        return (actli_choice){.winner = challenger,
                              .switches = true,
                              .reason = failure ? failure : lost,
                              .accepts = moveset->actions[challenger].signal != ACTLI_NONE};
    }
    if (defends) {
        return (actli_choice){.winner = run->action,
                              .switches = holds(tick, &running->restart),
                              .reason = ACTL_REASON_RESTARTED};
    }
    // The base layer's lowest action comes here when it has ended, and then starts again.
    return (actli_choice){.winner = layer ? ACTLI_NONE : actli_lowest(moveset),
                          .switches = running != NULL,
                          .reason = failure};
}

static void leave(const actli_tick *tick, const actli_run_state *run, const actli_choice *choice) {
    const actl_moveset *moveset = tick->moveset;
    const actli_action *action = &moveset->actions[run->action];
    if (action->cooldown_slot != ACTLI_NONE) {
        actli_cooldowns(moveset, tick->controller)[action->cooldown_slot] =
            (uint16_t)ticks_now(tick, action->cooldown);
    }
    const bool gave_way = choice->reason == ACTL_REASON_INTERRUPTED &&
                          action->phases[run->phase].priority < action->priority;
    if ((run->ending || gave_way) && action->signal == ACTLI_NONE &&
        run->action != actli_lowest(moveset) && holds(tick, &action->when)) {
        actli_mark(actli_waiting(moveset, tick->controller), run->action, true);
        actli_flag(tick->controller, ACTLI_SOME_WAIT, true);
    }
}

static void end_waits(const actli_tick *tick, int32_t layer) {
    const actli_layer *ladder = &tick->moveset->layers[layer];
    uint8_t *waiting = actli_waiting(tick->moveset, tick->controller);
    for (int32_t i = 0; i < ladder->count; i++) {
        const int32_t id = ladder->ladder[i];
        if (actli_marked(waiting, id) && !holds(tick, &tick->moveset->actions[id].when)) {
            actli_mark(waiting, id, false);
        }
    }
    bool any = false;
    for (size_t i = 0; i < (tick->moveset->desc.action_count + 7) / 8; i++) {
        any |= waiting[i] != 0;
    }
    actli_flag(tick->controller, ACTLI_SOME_WAIT, any);
}

void actli_commit(const actli_tick *tick, int32_t layer, actli_choice *choice) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    actli_run_state *run = &controller->runs[layer];
    if (controller->flags & ACTLI_SOME_WAIT) {
        end_waits(tick, layer);
    }
    if (choice->switches) {
        choice->before = *run;
        if (run->action != ACTLI_NONE) {
            leave(tick, run, choice);
        }
        *run = (actli_run_state){.action = (int16_t)choice->winner,
                                 .swing = (uint16_t)(run->swing + (choice->winner >= 0)),
                                 .churn = choice->winner >= 0 ? run->churn : 0};
        actli_publish_tags(moveset, controller);
    }
    if (choice->winner == ACTLI_NONE) {
        return;
    }
    const actli_action *action = &moveset->actions[choice->winner];
    if (choice->accepts) {
        actli_request *request = &actli_requests(moveset, controller)[action->signal];
        choice->payload = request->payload;
        request->payload = 0;
        request->tries = 0;
    }
    if (action->cost != ACTLI_NONE) {
        // `restart` goes on with a run that has paid its entry.
        const bool enters =
            choice->switches && (choice->accepts || choice->before.action != choice->winner);
        actli_change_number(moveset, controller, action->cost,
                            enters ? -action->first_cost : -action->tick_cost);
    }
}

const actli_clause *actli_failed_clause(const actli_tick *tick, actli_clauses clauses) {
    const uint64_t *facts = actli_facts(tick->moveset, tick->controller);
    for (size_t i = 0; i < clauses.count; i++) {
        if (!actli_program_holds(tick->moveset, clauses.items[i].entry, facts)) {
            return &clauses.items[i];
        }
    }
    return NULL;
}

/// Whether the next tick, given the same facts, is sure to change nothing on this layer.
static bool stays_settled(const actl_moveset *moveset, const actli_choice *choice) {
    const actli_action *winner = choice->winner < 0 ? NULL : &moveset->actions[choice->winner];
    if (!choice->switches) {
        return !winner || winner->tick_cost == 0;
    }
    const int32_t before = choice->before.action;
    return (before < 0 || moveset->actions[before].plain) && (!winner || winner->plain);
}

bool actli_arbitrate(const actli_tick *tick, actli_choice *choices) {
    const actl_moveset *moveset = tick->moveset;
    const bool listening = (tick->controller->flags & ACTLI_LISTENING) != 0;
    actli_refusal refusals[ACTL_MAX_ACTIONS];
    if (listening) {
        memset(refusals, 0, moveset->signals.count * sizeof *refusals);
    }
    bool settled = true;
    bool switches = false;
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        actli_advance_layer(tick, layer);
        actli_choice *choice = &choices[layer];
        *choice = actli_pick(tick, layer);
        if (listening && tick->events) {
            actli_note_refusals(tick, layer, choice->winner, refusals);
        }
        actli_commit(tick, layer, choice);
        switches |= choice->switches;
        settled &= stays_settled(moveset, choice);
    }
    if (listening) {
        actli_expire_requests(tick, refusals);
    }
    if (!settled) {
        actli_flag(tick->controller, ACTLI_SETTLED, false);
    }
    return switches;
}
