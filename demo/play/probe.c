#include "play/probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void keep_copy(const actl_moveset *moveset, const actl_controller *controller,
                      const actl_input *input, void *user) {
    probe *probe = user;
    const size_t size = actl_controller_size(moveset);
    probe->moveset = NULL;
    if (size > probe->capacity) {
        actl_controller *larger = realloc(probe->controller, size);
        if (!larger) {
            return;
        }
        probe->controller = larger;
        probe->capacity = size;
    }
    memcpy(probe->controller, controller, size);
    probe->moveset = moveset;
    probe->input = *input;
    if (input->intent) {
        probe->intent = *input->intent;
        probe->input.intent = &probe->intent;
    }
    if (input->body) {
        probe->body = *input->body;
        probe->input.body = &probe->body;
    }
}

void probe_forget(probe *probe) {
    actl_explanation_destroy(probe->last);
    probe->last = NULL;
}

void probe_refresh(probe *probe, const actl_stage *stage) {
    actl_actor_info info;
    probe_forget(probe);
    probe->moveset = NULL;
    if (actl_stage_actor(stage, probe->actor, &info) == ACTL_OK) {
        keep_copy(info.moveset, info.controller, &(actl_input){.body = &info.body}, probe);
    }
}

void probe_follow(probe *probe, actl_stage *stage, actl_actor actor) {
    actl_actor_info info;
    const bool exists = actl_stage_actor(stage, actor, &info) == ACTL_OK;
    probe_forget(probe);
    *probe = (struct probe){.actor = exists ? actor : actl_stage_find(stage, "player"),
                            .controller = probe->controller,
                            .capacity = probe->capacity};
    actl_stage_inspect(stage, probe->actor, keep_copy, probe);
    probe_refresh(probe, stage);
}

actl_explanation *probe_explain(const probe *probe) {
    return probe->moveset ? actl_explain(probe->moveset, probe->controller, &probe->input, NULL)
                          : NULL;
}

static bool note_rejection(probe *probe, const actl_events *events) {
    bool rejected = false;
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        if (event->type == ACTL_EVENT_REJECT && event->actor == probe->actor) {
            snprintf(probe->rejection, sizeof probe->rejection, "%s at tick %u, %s%s%s",
                     event->name, event->tick, actl_reason_name(event->reason),
                     event->detail ? ": " : "", event->detail ? event->detail : "");
            rejected = true;
        }
    }
    return rejected;
}

// Explaining each tick in the light of the last also finds a press that came too early.
static void note_near_miss(probe *probe) {
    actl_explanation *explanation =
        probe->moveset
            ? actl_explain_next(probe->last, probe->moveset, probe->controller, &probe->input, NULL)
            : NULL;
    probe_forget(probe);
    probe->last = explanation;
    for (size_t i = 0; explanation && i < explanation->count; i++) {
        if (*explanation->verdicts[i].near_miss) {
            snprintf(probe->near_miss, sizeof probe->near_miss, "%s",
                     explanation->verdicts[i].near_miss);
            break;
        }
    }
}

void probe_tick(probe *probe, actl_stage *stage, bool open) {
    actl_actor_info info;
    if (actl_stage_actor(stage, probe->actor, &info) != ACTL_OK) {
        probe_follow(probe, stage, 0);
        return;
    }
    const uint32_t tick = actl_stage_tick(stage);
    probe->timeline[tick % TIMELINE_TICKS] = (timeline_tick){
        .tick_after = tick,
        .action = actl_get_active(info.moveset, info.controller, 0).action,
        .held = actl_get_state(info.controller)->held,
        .rejected = note_rejection(probe, actl_stage_events(stage)),
    };
    if (open) {
        note_near_miss(probe);
    } else {
        probe_forget(probe);
    }
}

const timeline_tick *probe_past(const probe *probe, const actl_stage *stage, uint32_t age) {
    const uint32_t now = actl_stage_tick(stage);
    if (age >= now) {
        return NULL;
    }
    const timeline_tick *past = &probe->timeline[(now - age) % TIMELINE_TICKS];
    return past->tick_after == now - age ? past : NULL;
}

void probe_release(probe *probe) {
    probe_forget(probe);
    free(probe->controller);
    memset(probe, 0, sizeof *probe);
}
