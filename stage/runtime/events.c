// The stage's events. The game reads them from a buffer, which may drop some; systems hear them
// all.
#include <string.h>

#include "runtime.h"

static void tell_systems(actl_stage *stage, const actl_event *event, uint32_t job) {
    ACTLI_EACH_SYSTEM(stage, system, heard) {
        system->desc->heard(system->self, stage, event, job);
    }
}

static void hear(const actl_event *event, void *stage) {
    tell_systems(stage, event, ACTLI_NO_JOB);
}

void actli_hear_in_job(const actl_event *event, void *user) {
    const actli_job *job = user;
    tell_systems(job->stage, event, (uint32_t)(job - job->stage->jobs));
}

/// The next tick's events go after those that the game can see.
static void place_pending_events(actl_stage *stage) {
    stage->pending.items = stage->shown.items + stage->shown.count;
    stage->pending.capacity = stage->event_capacity - stage->shown.count;
    stage->pending.listener = hear;
    stage->pending.user = stage;
}

void actli_clear_events(actl_stage *stage, bool pending_too) {
    if (pending_too) {
        stage->pending = (actl_events){0};
    } else if (stage->pending.count > 0) {
        memmove(stage->shown.items, stage->pending.items,
                stage->pending.count * sizeof(actl_event));
    }
    stage->shown = (actl_events){.items = stage->shown.items};
    place_pending_events(stage);
}

void actli_publish_events(actl_stage *stage) {
    for (uint32_t i = 0; i < stage->pending.count; i++) {
        stage->pending.items[i].tick = stage->globals->tick;
    }
    stage->shown = stage->pending;
    stage->shown.listener = NULL;
    stage->shown.user = NULL;
    stage->pending = (actl_events){0};
    place_pending_events(stage);
}

const actl_events *actl_stage_events(const actl_stage *stage) {
    return stage != NULL ? &stage->shown : NULL;
}

actl_events *actli_stage_event_buffer(actl_stage *stage) {
    return &stage->pending;
}

void actli_report_warning_event(const actl_stage *stage, const actl_event *event) {
    const int32_t slot = actli_stage_slot(stage, event->actor);
    const actli_file_place source = {
        .file = slot >= 0 ? actli_archetype_at(stage, (uint32_t)slot)->path : NULL};
    actli_stage_warn(stage, source, event->actor, "%s: %s", event->name, event->detail);
}

void actli_stage_warn_of_limit(actl_stage *stage, actl_actor actor, const char *name,
                               const char *problem) {
    const actl_event event = {
        .type = ACTL_EVENT_WARNING, .actor = actor, .name = name, .detail = problem};
    actl_events_push(&stage->pending, &event);
    actli_report_warning_event(stage, &event);
}

void actli_emit_at_actor(actl_stage *stage, uint32_t slot, actl_event event) {
    event.actor = stage->actors[slot].id;
    event.vector = stage->motions[slot].body.position;
    actl_events_push(&stage->pending, &event);
}
