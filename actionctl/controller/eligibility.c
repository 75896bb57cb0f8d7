// Whether one action can enter or go on, without regard to priorities.
#include "controller/params.h"
#include "controller/tick.h"

static bool hears(const actli_tick *tick, const actli_action *action) {
    const actli_request *request = &actli_requests(tick->moveset, tick->controller)[action->signal];
    if (!request->tries) {
        return false;
    }
    // A request whose buffer a modifier has just cut short still gets its last try.
    const int32_t buffer = actli_ticks_now(tick->moveset, tick->controller, &action->buffer);
    return request->tries <= buffer + 1 ||
           (tick->moveset->signals.items[action->signal].buffer_varies &&
            buffer == actli_signal_buffer(tick, action->signal));
}

const actli_cost *actli_unpaid_cost(const actli_tick *tick, const actli_action *action,
                                    bool to_enter) {
    const float *amounts = actli_numbers(tick->moveset, tick->controller);
    for (int32_t i = 0; i < action->cost_count; i++) {
        const actli_cost *cost = &action->costs[i];
        if (amounts[cost->resource] < (to_enter ? cost->first : cost->per_tick)) {
            return cost;
        }
    }
    return NULL;
}

actli_eligibility actli_check_eligibility(const actli_tick *tick, int32_t id) {
    const actl_moveset *moveset = tick->moveset;
    const actl_controller *controller = tick->controller;
    const actli_action *action = &moveset->actions[id];
    if (action->signal != ACTLI_NONE && !hears(tick, action)) {
        return ACTLI_NOT_REQUESTED;
    }
    if (actli_action_bit(actli_disabled(moveset, controller), id)) {
        return ACTLI_DISABLED;
    }
    if (!actli_test(tick, &action->when)) {
        return ACTLI_CONDITION_FAILS;
    }
    if (actli_action_bit(actli_waiting(moveset, controller), id)) {
        return ACTLI_WAITING;
    }
    // A cooldown starts at exit, so the running action would have to enter during its own.
    if (action->cooldown_slot != ACTLI_NONE &&
        (actli_cooldowns(moveset, controller)[action->cooldown_slot] ||
         (controller->runs[action->layer].action == id &&
          actli_ticks_now(tick->moveset, tick->controller, &action->cooldown)))) {
        return ACTLI_ON_COOLDOWN;
    }
    return actli_unpaid_cost(tick, action, true) ? ACTLI_CANNOT_PAY : ACTLI_ELIGIBLE;
}

actl_reason actli_exit_reason(const actli_tick *tick, int32_t layer) {
    const actli_run_state *run = &tick->controller->runs[layer];
    const actli_action *action = &tick->moveset->actions[run->action];
    if (run->ending) {
        return (actl_reason)run->ending;
    }
    if (actli_action_bit(actli_disabled(tick->moveset, tick->controller), run->action)) {
        return ACTL_REASON_DISABLED;
    }
    if (actli_unpaid_cost(tick, action, false)) {
        return ACTL_REASON_COST;
    }
    return actli_test(tick, &action->keep_while) ? ACTL_REASON_NONE : ACTL_REASON_CONDITION;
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
