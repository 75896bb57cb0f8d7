// Event buffers, and the words that traces use for events.
#include "actli_base.h"

#include <actionctl/events.h>

void actl_events_push(actl_events *events, const actl_event *event) {
    if (!events || !event) {
        return;
    }
    if (events->items && events->count < events->capacity) {
        events->items[events->count++] = *event;
    } else {
        events->dropped++;
    }
    if (events->listener) {
        events->listener(event, events->user);
    }
}

const char *actl_event_type_name(actl_event_type type) {
    static const char *const names[] = {
        "unknown",      "enter", "exit",    "reject", "emit", "land",         "stuck",
        "crush",        "death", "respawn", "pickup", "goal", "checkpoint",   "trigger_enter",
        "trigger_exit", "hit",   "stomp",   "say",    "give", "scenario_end", "warning",
        "phase",        "block", "break",   "room"};
    return names[(size_t)type < ACTLI_COUNT(names) ? type : 0];
}

const char *actl_reason_name(actl_reason reason) {
    static const char *const names[] = {
        "none",      "finished",  "interrupted", "condition", "restarted", "cost",
        "cooldown",  "outranked", "replaced",    "disabled",  "locked",    "respawn",
        "destroyed", "reloaded",  "failed",      "skipped",   "cancelled", "placed"};
    return (size_t)reason < ACTLI_COUNT(names) ? names[reason] : "unknown";
}
