// The queue of requests. Each is tried for as long as its buffer lasts, and answered exactly once.
#include "controller/params.h"
#include "controller/tick.h"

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
    actli_flag(tick->controller, ACTLI_REQUEST_PENDING, true);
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
                actli_ticks_now(moveset, tick->controller, &moveset->actions[i].buffer);
            longest = buffer > longest ? buffer : longest;
        }
    }
    return longest;
}
