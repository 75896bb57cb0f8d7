// A request's life: queued, tried for as long as its buffer lasts, and answered exactly once.
#include "controller/params.h"
#include "controller/tick.h"

#include <string.h>

actl_result actli_queue_request(const actl_moveset *moveset, actl_controller *controller,
                                int32_t signal, float payload) {
    actli_request *request = &actli_requests(moveset, controller)[signal];
    if (request->queued + request->cancelled >= UINT8_MAX) {
        return ACTL_ERROR_CAPACITY;
    }
    request->queued++;
    request->queued_payload = payload;
    controller->let_go &= (uint16_t)~moveset->signals.items[signal].button;
    actli_flag(controller, ACTLI_GOT_REQUEST, true);
    return ACTL_OK;
}

void actli_reject(const actli_tick *tick, int32_t signal, actl_reason reason, const char *detail) {
    actli_report_event(tick, (actl_event){.type = ACTL_EVENT_REJECT,
                                          .reason = reason,
                                          .name = tick->moveset->signals.items[signal].name,
                                          .detail = detail});
}

void actli_reject_pending(const actli_tick *tick, int32_t signal, actl_reason reason, bool queued) {
    actli_request *request = &actli_requests(tick->moveset, tick->controller)[signal];
    if (request->tries) {
        actli_reject(tick, signal,
                     request->tries == ACTLI_TRIES_CANCELLED ? ACTL_REASON_CANCELLED : reason,
                     NULL);
        request->tries = 0;
        request->payload = 0;
    }
    for (; request->cancelled; request->cancelled--) {
        actli_reject(tick, signal, ACTL_REASON_CANCELLED, NULL);
    }
    for (; queued && request->queued; request->queued--) {
        actli_reject(tick, signal, reason, NULL);
        request->queued_payload = 0;
    }
}

void actli_take_requests(const actli_tick *tick) {
    actli_request *requests = actli_requests(tick->moveset, tick->controller);
    for (int32_t i = 0; i < (int32_t)tick->moveset->signals.count; i++) {
        actli_request *request = &requests[i];
        const bool fresh = request->queued != 0;
        const float payload = request->queued_payload;
        if (fresh || request->cancelled || request->tries == ACTLI_TRIES_CANCELLED) {
            request->queued = (uint8_t)(request->queued - fresh);
            actli_reject_pending(tick, i, ACTL_REASON_REPLACED, true);
            *request = (actli_request){.payload = payload, .tries = fresh};
        }
    }
    actli_flag(tick->controller, ACTLI_GOT_REQUEST, false);
    actli_flag(tick->controller, ACTLI_LISTENING, true);
}

int32_t actli_signal_buffer(const actli_tick *tick, int32_t signal) {
    const actl_moveset *moveset = tick->moveset;
    if (!moveset->signals.items[signal].buffer_varies) {
        return moveset->signals.items[signal].buffer;
    }
    int32_t longest = 0;
    for (size_t i = 0; i < moveset->desc.action_count; i++) {
        if (moveset->actions[i].signal == signal) {
            const int32_t buffer =
                actli_ticks_now(moveset, tick->controller, moveset->actions[i].buffer);
            longest = buffer > longest ? buffer : longest;
        }
    }
    return longest;
}

static bool is_last_try(const actli_tick *tick, int32_t signal) {
    const int32_t tries = actli_requests(tick->moveset, tick->controller)[signal].tries;
    return tries > 0 && tries > actli_signal_buffer(tick, signal);
}

/// Of the actions that hear a request, the one that came nearest to entering gives the answer.
static int32_t weight_of(const actli_tick *tick, const actli_action *action,
                         actli_obstacle obstacle) {
    enum { DOES_NOT_APPLY = 1, APPLIES = 3, ELIGIBLE = 5 };
    if (obstacle == ACTLI_CLEAR) {
        return ELIGIBLE;
    }
    const actl_moveset *moveset = tick->moveset;
    const uint64_t *facts = actli_facts(moveset, tick->controller);
    // An action that a full resource cannot pay for is one that this character does not have.
    const bool affordable = action->cost == ACTLI_NONE ||
                            actli_maximum(moveset, facts, action->cost) >= action->first_cost;
    const bool applies = affordable && actli_holds(moveset, &action->when, facts);
    // A player who presses jump means the plain jump, so that one breaks a tie.
    const bool namesake = strcmp(action->name, moveset->signals.items[action->signal].name) == 0;
    return (applies ? APPLIES : DOES_NOT_APPLY) + namesake;
}

static actli_refusal refusal_of(const actli_tick *tick, const actli_action *action,
                                actli_obstacle obstacle, int32_t winner) {
    const actl_moveset *moveset = tick->moveset;
    const int32_t weight = weight_of(tick, action, obstacle);
    switch (obstacle) {
    case ACTLI_CLEAR:
        return (actli_refusal){ACTL_REASON_OUTRANKED, weight, moveset->actions[winner].name};
    case ACTLI_DISABLED:
        return (actli_refusal){ACTL_REASON_DISABLED, weight, action->name};
    case ACTLI_COOLING:
        return (actli_refusal){ACTL_REASON_COOLDOWN, weight, action->name};
    case ACTLI_UNPAID:
        return (actli_refusal){ACTL_REASON_COST, weight, moveset->numbers.items[action->cost].name};
    case ACTLI_CONDITION:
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
        const int32_t id = moveset->layers[layer].ladder[i];
        const actli_action *action = &moveset->actions[id];
        if (action->signal != ACTLI_NONE && is_last_try(tick, action->signal)) {
            const actli_refusal refusal = refusal_of(tick, action, actli_judge(tick, id), winner);
            if (refusal.weight > refusals[action->signal].weight) {
                refusals[action->signal] = refusal;
            }
        }
    }
}

void actli_expire_requests(const actli_tick *tick, const actli_refusal *refusals) {
    actli_request *requests = actli_requests(tick->moveset, tick->controller);
    bool listening = false;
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
            listening = true;
        }
    }
    actli_flag(tick->controller, ACTLI_LISTENING, listening);
}
