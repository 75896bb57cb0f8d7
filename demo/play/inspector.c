#include "play/inspector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void copy_controller(const actl_moveset *moveset, const actl_controller *controller,
                            const actl_input *input, void *user) {
    inspector *inspector = user;
    const size_t size = actl_controller_size(moveset);
    inspector->moveset = NULL;
    if (size > inspector->capacity) {
        actl_controller *larger = realloc(inspector->controller, size);
        if (!larger) {
            return;
        }
        inspector->controller = larger;
        inspector->capacity = size;
    }
    memcpy(inspector->controller, controller, size);
    inspector->moveset = moveset;
    inspector->input = *input;
    if (input->intent) {
        inspector->intent = *input->intent;
        inspector->input.intent = &inspector->intent;
    }
    if (input->body) {
        inspector->body = *input->body;
        inspector->input.body = &inspector->body;
    }
}

void inspector_forget(inspector *inspector) {
    actl_explanation_destroy(inspector->last);
    inspector->last = NULL;
}

void inspector_refresh(inspector *inspector, const actl_stage *stage) {
    actl_actor_info info;
    inspector_forget(inspector);
    inspector->moveset = NULL;
    if (actl_stage_actor(stage, inspector->actor, &info) == ACTL_OK) {
        copy_controller(info.moveset, info.controller, &(actl_input){.body = &info.body},
                        inspector);
    }
}

void inspector_follow(inspector *inspector, actl_stage *stage, actl_actor actor) {
    actl_actor_info info;
    const bool exists = actl_stage_actor(stage, actor, &info) == ACTL_OK;
    inspector_forget(inspector);
    *inspector = (struct inspector){.actor = exists ? actor : actl_stage_find(stage, "player"),
                                    .controller = inspector->controller,
                                    .capacity = inspector->capacity};
    actl_stage_inspect(stage, inspector->actor, copy_controller, inspector);
    inspector_refresh(inspector, stage);
    inspector->timeline_moveset = inspector->moveset;
}

actl_explanation *inspector_explain(const inspector *inspector) {
    return inspector->moveset
               ? actl_explain(inspector->moveset, inspector->controller, &inspector->input, NULL)
               : NULL;
}

static bool note_rejection(inspector *inspector, const actl_events *events) {
    bool rejected = false;
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        if (event->type == ACTL_EVENT_REJECT && event->actor == inspector->actor) {
            snprintf(inspector->rejection, sizeof inspector->rejection,
                     event->detail ? "%s at tick %u, %s: %s" : "%s at tick %u, %s", event->name,
                     event->tick, actl_reason_name(event->reason), event->detail);
            rejected = true;
        }
    }
    return rejected;
}

// Explaining each tick in the light of the last also finds a press that came too early.
static void note_near_miss(inspector *inspector) {
    actl_explanation *explanation =
        inspector->moveset ? actl_explain_next(inspector->last, inspector->moveset,
                                               inspector->controller, &inspector->input, NULL)
                           : NULL;
    inspector_forget(inspector);
    inspector->last = explanation;
    for (size_t i = 0; explanation && i < explanation->count; i++) {
        if (*explanation->verdicts[i].near_miss) {
            snprintf(inspector->near_miss, sizeof inspector->near_miss, "%s",
                     explanation->verdicts[i].near_miss);
            break;
        }
    }
}

void inspector_tick(inspector *inspector, actl_stage *stage, bool open) {
    actl_actor_info info;
    if (actl_stage_actor(stage, inspector->actor, &info) != ACTL_OK) {
        inspector_follow(inspector, stage, 0);
        return;
    }
    if (info.moveset != inspector->timeline_moveset) {
        // The ids of one moveset's actions mean nothing in another.
        inspector->timeline_moveset = info.moveset;
        memset(inspector->timeline, 0, sizeof inspector->timeline);
        inspector_refresh(inspector, stage);
    }
    const uint32_t tick = actl_stage_tick(stage);
    inspector->timeline[tick % TIMELINE_TICKS] = (timeline_tick){
        .tick_after = tick,
        .action = actl_get_active(info.moveset, info.controller, 0).action,
        .held = actl_get_state(info.controller)->held,
        .rejected = note_rejection(inspector, actl_stage_events(stage)),
    };
    if (open) {
        note_near_miss(inspector);
    } else {
        inspector_forget(inspector);
    }
}

const timeline_tick *inspector_past(const inspector *inspector, const actl_stage *stage,
                                    uint32_t age) {
    const uint32_t now = actl_stage_tick(stage);
    if (age >= now) {
        return NULL;
    }
    if (inspector->moveset != inspector->timeline_moveset) {
        return NULL;
    }
    const timeline_tick *past = &inspector->timeline[(now - age) % TIMELINE_TICKS];
    return past->tick_after == now - age ? past : NULL;
}

void inspector_release(inspector *inspector) {
    inspector_forget(inspector);
    free(inspector->controller);
    memset(inspector, 0, sizeof *inspector);
}
