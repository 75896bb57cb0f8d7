// The stage's events. The game reads them from a buffer, which may drop some. Systems hear them
// all: the stock ones at once, and the game's from queues, at points where they may change the
// stage.
#include <string.h>

#include "runtime.h"

enum { QUEUED_EVENTS_A_JOB = 4096 };

/// The queue of the events that no job gives.
static actl_events *main_queue(const actl_stage *stage) {
    return &stage->queues[actli_job_count(stage->capacity)];
}

actl_result actli_create_event_queues(actl_stage *stage, actl_error *error) {
    if (stage->queues != NULL) {
        return ACTL_OK;
    }
    const uint32_t jobs = actli_job_count(stage->capacity);
    stage->queues = actli_arena_allocate(&stage->arena, jobs + 1, sizeof *stage->queues);
    for (uint32_t i = 0; stage->queues != NULL && i <= jobs; i++) {
        const uint32_t capacity = QUEUED_EVENTS_A_JOB + (i == jobs ? stage->event_capacity : 0);
        actl_event *items = actli_arena_allocate(&stage->arena, capacity, sizeof *items);
        stage->queues[i] = (actl_events){.items = items, .capacity = items != NULL ? capacity : 0};
    }
    return stage->arena.failed ? actli_fail_memory(error) : ACTL_OK;
}

bool actli_has_queued_events(const actl_stage *stage) {
    return stage->queues != NULL && main_queue(stage)->count > 0;
}

static void deliver_queue(actl_stage *stage, actl_events *queue) {
    // A hook may add to the queue meanwhile. Its capacity ends a chain that would never end.
    for (uint32_t i = 0; i < queue->count; i++) {
        actl_event *event = &queue->items[i];
        event->tick = stage->globals->tick;
        const int32_t slot = actli_stage_slot(stage, event->actor);
        ACTLI_EACH_HOOK(stage, system, heard) {
            const actl_system_context context =
                actli_hook_context(stage, system, slot >= 0 ? (uint32_t)slot : ACTLI_NO_SLOT);
            system->hooks.heard(&context, event);
        }
    }
    if (queue->dropped > 0) {
        actl_stage_warn(stage, 0,
                        "there were too many events at once for systems to hear them all");
    }
    queue->count = queue->dropped = 0;
}

void actli_deliver_events(actl_stage *stage) {
    ACTLI_ASSERT(stage->busy && !stage->in_jobs);
    for (actl_events *queue = stage->queues; queue != NULL && queue <= main_queue(stage); queue++) {
        deliver_queue(stage, queue);
    }
}

static void tell_systems(actl_stage *stage, const actl_event *event, uint32_t job) {
    ACTLI_EACH_SYSTEM(stage, system, heard) {
        system->desc->heard(system->self, stage, event, job);
    }
    if (stage->queues != NULL) {
        actl_events_push(job != ACTLI_NO_JOB ? &stage->queues[job] : main_queue(stage), event);
    }
}

static void hear(const actl_event *event, void *user) {
    actl_stage *stage = user;
    actli_stage_hold(stage);
    tell_systems(stage, event, ACTLI_NO_JOB);
    if (stage->observer != NULL) {
        stage->observer(event, stage->observer_user);
    }
    actli_stage_release(stage);
}

void actli_stage_observe(actl_stage *stage, actl_listener_fn *observer, void *user) {
    stage->observer = observer;
    stage->observer_user = user;
}

actl_result actl_stage_emit(actl_stage *stage, const actl_event *event) {
    if (stage == NULL || event == NULL) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (stage->in_jobs) {
        return ACTL_ERROR_BUSY;
    }
    actl_event copy = *event;
    copy.type = copy.type != 0 ? copy.type : ACTL_EVENT_EMIT;
    copy.name = copy.name != NULL ? copy.name : "";
    const bool was_busy = actli_begin_change(stage);
    actl_events_push(&stage->pending, &copy);
    actli_end_change(stage, was_busy);
    return ACTL_OK;
}

void actli_hear_in_job(const actl_event *event, void *user) {
    const actli_job *job = user;
    tell_systems(job->stage, event, (uint32_t)(job - job->stage->jobs));
}

/// The next tick's events go after those that the game can see.
static void place_pending_events(actl_stage *stage) {
    stage->pending.items = stage->published.items + stage->published.count;
    stage->pending.capacity = stage->event_capacity - stage->published.count;
    stage->pending.listener = hear;
    stage->pending.user = stage;
}

void actli_clear_events(actl_stage *stage, bool pending_too) {
    if (pending_too) {
        stage->pending = (actl_events){0};
    } else if (stage->pending.count > 0) {
        memmove(stage->published.items, stage->pending.items,
                stage->pending.count * sizeof(actl_event));
    }
    stage->published = (actl_events){.items = stage->published.items};
    place_pending_events(stage);
}

void actli_publish_events(actl_stage *stage) {
    for (uint32_t i = 0; i < stage->pending.count; i++) {
        stage->pending.items[i].tick = stage->globals->tick - 1;
    }
    stage->published = stage->pending;
    stage->published.listener = NULL;
    stage->published.user = NULL;
    stage->pending = (actl_events){0};
    place_pending_events(stage);
}

const actl_events *actl_stage_events(const actl_stage *stage) {
    return stage != NULL ? &stage->published : NULL;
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
