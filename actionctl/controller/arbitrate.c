// The second step of a tick: on each layer, the candidate with the highest priority wins.
#include "controller/amounts.h"
#include "controller/facts.h"

#include <string.h>

bool actli_is_used_up(const actl_moveset *moveset, const actl_controller *controller,
                      const actli_run_state *run, int32_t frames) {
    const actli_action *action = &moveset->actions[run->action];
    return run->frame + frames >= actli_ticks_now(moveset, controller, &action->ticks) ||
           (run->phase + 1 == action->phase_count &&
            run->phase_frame + frames >=
                actli_ticks_now(moveset, controller, &action->phases[run->phase].ticks));
}

bool actli_advance_layer(const actli_tick *tick, int32_t layer) {
    actli_run_state *run = &tick->controller->runs[layer];
    if (run->action == ACTLI_NONE) {
        return false;
    }
    const actli_action *action = &tick->moveset->actions[run->action];
    // The count stops after a year of one action, and does not wrap.
    const int32_t step = run->frame < INT32_MAX - 1;
    run->frame += step;
    run->phase_frame += step;
    if (run->ending || actli_is_used_up(tick->moveset, tick->controller, run, 0)) {
        run->ending = run->ending ? run->ending : ACTL_REASON_FINISHED;
        run->ended = true;
    } else if (run->phase_frame >= actli_ticks_now(tick->moveset, tick->controller,
                                                   &action->phases[run->phase].ticks)) {
        ACTLI_ASSERT(run->phase + 1 < action->phase_count);
        run->phase++;
        run->phase_frame = 0;
        // Earlier layers see the new phase's tags only on the next tick.
        actli_unsettle(tick->controller);
    } else {
        return false;
    }
    actli_publish_tags(tick->moveset, tick->controller);
    return !run->ended;
}

/// The highest challenger above `floor`, or ACTLI_NONE.
static int32_t best_challenger(const actli_tick *tick, int32_t layer, int64_t floor) {
    const actl_moveset *moveset = tick->moveset;
    const actli_layer *own = &moveset->layers[layer];
    const uint64_t *facts = actli_facts(moveset, tick->controller);
    const actli_request *requests = actli_requests(moveset, tick->controller);
    const int32_t running = tick->controller->runs[layer].action;
    const bool listening = (tick->controller->flags & ACTLI_REQUEST_PENDING) != 0;
    for (const actli_challenger *next = listening ? own->challengers : own->passive_challengers;
         next->priority > floor; next++) {
        if (actli_holds(moveset, &next->when, facts) &&
            (next->signal == ACTLI_NONE ? next->action != running
                                        : requests[next->signal].tries > 0) &&
            actli_check_eligibility(tick, next->action) == ACTLI_ELIGIBLE) {
            return next->action;
        }
    }
    return ACTLI_NONE;
}

void actli_pick(const actli_tick *tick, int32_t layer, actli_choice *choice) {
    const actl_moveset *moveset = tick->moveset;
    const actli_run_state *run = &tick->controller->runs[layer];
    const actli_action *running = run->action < 0 ? NULL : &moveset->actions[run->action];
    const actl_reason failure = running ? actli_exit_reason(tick, layer) : ACTL_REASON_NONE;
    const bool defends = running && !failure;
    const int32_t challenger =
        best_challenger(tick, layer, defends ? running->phases[run->phase].priority : INT64_MIN);
    // It is filled in place. A copy would read it in wide pieces, which must wait for these writes.
    *choice = (actli_choice){.reason = failure};
    if (challenger != ACTLI_NONE) {
        const actl_reason lost =
            challenger == run->action ? ACTL_REASON_RESTARTED : ACTL_REASON_INTERRUPTED;
        choice->winner = challenger;
        choice->switches = true;
        choice->reason = failure ? failure : lost;
        choice->accepts = moveset->actions[challenger].signal != ACTLI_NONE;
    } else if (defends) {
        choice->winner = run->action;
        choice->switches = actli_test(tick, &running->restart);
        choice->reason = ACTL_REASON_RESTARTED;
    } else {
        // The base layer's lowest action comes here when it has ended, and then starts again.
        choice->winner = layer ? ACTLI_NONE : actli_fallback_action(moveset);
        choice->switches = running != NULL;
    }
}

/// Starts the cooldown of an action that exits. A passive one that has ended or given way must then
/// wait for its `when` to be false, or it would enter again at once.
static void leave(const actli_tick *tick, const actli_run_state *run, const actli_choice *choice) {
    const actl_moveset *moveset = tick->moveset;
    const actli_action *action = &moveset->actions[run->action];
    if (action->cooldown_slot != ACTLI_NONE) {
        actli_cooldowns(moveset, tick->controller)[action->cooldown_slot] =
            (uint16_t)actli_ticks_now(tick->moveset, tick->controller, &action->cooldown);
    }
    const bool gave_way = choice->reason == ACTL_REASON_INTERRUPTED &&
                          action->phases[run->phase].priority < action->priority;
    if ((run->ending || gave_way) && action->signal == ACTLI_NONE &&
        run->action != actli_fallback_action(moveset) && actli_test(tick, &action->when)) {
        actli_set_action_bit(actli_waiting(moveset, tick->controller), run->action, true);
        actli_flag(tick->controller, ACTLI_ANY_WAITING, true);
    }
}

static void end_waits(const actli_tick *tick, int32_t layer) {
    const actli_layer *own = &tick->moveset->layers[layer];
    uint8_t *waiting = actli_waiting(tick->moveset, tick->controller);
    for (int32_t i = 0; i < own->count; i++) {
        const int32_t id = own->by_priority[i];
        if (actli_action_bit(waiting, id) && !actli_test(tick, &tick->moveset->actions[id].when)) {
            actli_set_action_bit(waiting, id, false);
        }
    }
    bool any = false;
    for (size_t i = 0; i < (tick->moveset->desc.action_count + 7) / 8; i++) {
        any |= waiting[i] != 0;
    }
    actli_flag(tick->controller, ACTLI_ANY_WAITING, any);
}

void actli_commit(const actli_tick *tick, int32_t layer, actli_choice *choice) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    actli_run_state *run = &controller->runs[layer];
    if (controller->flags & ACTLI_ANY_WAITING) {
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
    ACTLI_ASSERT(action->layer == layer && run->action == choice->winner);
    if (choice->accepts) {
        actli_request *request = &actli_requests(moveset, controller)[action->signal];
        choice->payload = request->payload;
        request->payload = 0;
        request->tries = 0;
    }
    // `restart` goes on with a run that has paid its entry.
    const bool enters =
        choice->switches && (choice->accepts || choice->before.action != choice->winner);
    for (int32_t i = 0; i < action->cost_count; i++) {
        const actli_cost *cost = &action->costs[i];
        actli_change_number(moveset, controller, cost->resource,
                            enters ? -cost->first : -cost->per_tick);
    }
}

/// Whether the next tick, given the same facts, is sure to change nothing on this layer.
static bool stays_settled(const actl_moveset *moveset, const actli_choice *choice) {
    const actli_action *winner = choice->winner < 0 ? NULL : &moveset->actions[choice->winner];
    if (!choice->switches) {
        return !winner || !winner->pays_each_tick;
    }
    const int32_t before = choice->before.action;
    return (before < 0 || moveset->actions[before].settles_on_exit) &&
           (!winner || winner->settles_on_entry);
}

ACTLI_FLATTEN bool actli_arbitrate(const actli_tick *tick, actli_choice *choices) {
    const actl_moveset *moveset = tick->moveset;
    const bool pending = (tick->controller->flags & ACTLI_REQUEST_PENDING) != 0;
    actli_refusal refusals[ACTL_MAX_ACTIONS];
    const bool gives_reasons = pending && tick->events;
    if (gives_reasons) {
        memset(refusals, 0, moveset->signals.count * sizeof *refusals);
    }
    bool settled = true;
    bool switches = false;
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        const bool new_phase = actli_advance_layer(tick, layer);
        actli_choice *choice = &choices[layer];
        actli_pick(tick, layer, choice);
        choice->new_phase = new_phase;
        if (gives_reasons) {
            actli_note_refusals(tick, layer, choice->winner, refusals);
        }
        actli_commit(tick, layer, choice);
        switches |= choice->switches || new_phase;
        settled &= stays_settled(moveset, choice);
    }
    if (pending) {
        actli_expire_requests(tick, refusals);
    }
    ACTLI_ASSERT(tick->controller->runs[0].action != ACTLI_NONE);
    if (!settled) {
        actli_unsettle(tick->controller);
    }
    return switches;
}
