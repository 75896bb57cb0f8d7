// Rejects each request that has had its last try, with the most useful reason.
#include "controller/params.h"
#include "controller/tick.h"

#include <string.h>

static bool is_last_try(const actli_tick *tick, int32_t signal) {
    const int32_t tries = actli_requests(tick->moveset, tick->controller)[signal].tries;
    return tries > 0 && tries > actli_signal_buffer(tick, signal);
}

/// Of the actions that hear a request, the one that came nearest to entering gives the answer.
static int32_t weight_of(const actli_tick *tick, const actli_action *action,
                         actli_eligibility eligibility) {
    enum { DOES_NOT_APPLY = 1, APPLIES = 3, ELIGIBLE = 5 };
    if (eligibility == ACTLI_ELIGIBLE) {
        return ELIGIBLE;
    }
    const actl_moveset *moveset = tick->moveset;
    const uint64_t *facts = actli_facts(moveset, tick->controller);
    // An action that a full resource cannot pay for is one that this character does not have.
    bool affordable = true;
    for (int32_t i = 0; i < action->cost_count; i++) {
        affordable &=
            actli_maximum(moveset, facts, action->costs[i].resource) >= action->costs[i].first;
    }
    const bool applies = affordable && actli_holds(moveset, &action->when, facts);
    // A player who presses jump means the plain jump, so that one breaks a tie.
    const bool namesake = strcmp(action->name, moveset->signals.items[action->signal].name) == 0;
    return (applies ? APPLIES : DOES_NOT_APPLY) + namesake;
}

static actli_refusal refusal_of(const actli_tick *tick, const actli_action *action,
                                actli_eligibility eligibility, int32_t winner) {
    const actl_moveset *moveset = tick->moveset;
    const int32_t weight = weight_of(tick, action, eligibility);
    switch (eligibility) {
    case ACTLI_ELIGIBLE:
        return (actli_refusal){ACTL_REASON_OUTRANKED, weight, moveset->actions[winner].name};
    case ACTLI_DISABLED:
        return (actli_refusal){ACTL_REASON_DISABLED, weight, action->name};
    case ACTLI_ON_COOLDOWN:
        return (actli_refusal){ACTL_REASON_COOLDOWN, weight, action->name};
    case ACTLI_CANNOT_PAY:
        return (actli_refusal){
            ACTL_REASON_COST, weight,
            moveset->numbers.items[actli_unpaid_cost(tick, action, true)->resource].name};
    case ACTLI_CONDITION_FAILS:
        return (actli_refusal){ACTL_REASON_CONDITION, weight,
                               actli_failed_clause(tick, action->when_clauses)->text};
    default:
        return (actli_refusal){0};
    }
}

void actli_note_refusals(const actli_tick *tick, int32_t layer, int32_t winner,
                         actli_refusal *refusals) {
    const actl_moveset *moveset = tick->moveset;

    for (int32_t i = 0; i < moveset->layers[layer].count; i++) {
        const int32_t id = moveset->layers[layer].by_priority[i];
        const actli_action *action = &moveset->actions[id];
        if (action->signal != ACTLI_NONE && is_last_try(tick, action->signal)) {
            const actli_refusal refusal =
                refusal_of(tick, action, actli_check_eligibility(tick, id), winner);
            if (refusal.weight > refusals[action->signal].weight) {
                refusals[action->signal] = refusal;
            }
        }
    }
}

void actli_expire_requests(const actli_tick *tick, const actli_refusal *refusals) {
    actli_request *requests = actli_requests(tick->moveset, tick->controller);
    bool pending = false;
    for (int32_t i = 0; i < (int32_t)tick->moveset->signals.count; i++) {
        if (is_last_try(tick, i)) {
            if (tick->events) {
                // No listener hears a request that has outlived its buffer, which a change of
                // moveset can shorten.
                const actl_reason reason = refusals[i].reason;
                actli_reject(tick, i, reason ? reason : ACTL_REASON_RELOADED, refusals[i].detail);
            }
            requests[i].tries = 0;
            requests[i].payload = 0;
        } else if (requests[i].tries) {
            requests[i].tries++;
            pending = true;
        }
    }
    actli_flag(tick->controller, ACTLI_REQUEST_PENDING, pending);
}
