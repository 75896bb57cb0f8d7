// The stage's events. The game reads them from a buffer, which may drop some. Systems hear them
// all: the stock ones at once, and the game's from queues, at points where they may change the
// stage.
#include <string.h>

#include "runtime.h"

enum {
    FIRST_QUEUE_CAPACITY = 4096,
    /// Hooks may answer the events that they hear with this many more, and with
    /// ANSWERS_AN_EVENT for each of those. A chain that is longer is taken to be endless.
    SPARE_ANSWERS = 16384,
    ANSWERS_AN_EVENT = 16,
};

/// The queue of the events that no job gives.
static actl_events *main_queue(const actl_stage *stage) {
    return &stage->queues[actli_job_count(stage->capacity)];
}

/// The old items stay in the arena, as a hook may be reading one of them.
static void resize_queue(actl_stage *stage, actl_events *queue, uint32_t capacity) {
    actl_event *items = actli_arena_allocate(&stage->arena, capacity, sizeof *items);
    if (items == NULL) {
        return;
    }
    for (uint32_t i = 0; i < queue->count; i++) {
        items[i] = queue->items[i];
    }
    queue->items = items;
    queue->capacity = capacity;
}

actl_result actli_create_event_queues(actl_stage *stage, actl_error *error) {
    if (stage->queues != NULL) {
        return ACTL_OK;
    }
    atomic_flag_clear(&stage->growing_queue);
    const uint32_t jobs = actli_job_count(stage->capacity);
    stage->queues = actli_arena_allocate(&stage->arena, jobs + 1, sizeof *stage->queues);
    for (uint32_t i = 0; stage->queues != NULL && i <= jobs; i++) {
        resize_queue(stage, &stage->queues[i],
                     FIRST_QUEUE_CAPACITY + (i == jobs ? stage->event_capacity : 0));
    }
    return stage->arena.failed ? actli_fail_memory(error) : ACTL_OK;
}

static void enqueue(actl_stage *stage, actl_events *queue, const actl_event *event) {
    if (queue->count == queue->capacity && queue->dropped == 0 && queue->capacity <= INT32_MAX) {
        while (atomic_flag_test_and_set(&stage->growing_queue)) {
        }
        // A lack of memory here is reported with the lost events, and fails no later call.
        const bool had_failed = stage->arena.failed;
        resize_queue(stage, queue, 2 * queue->capacity);
        stage->arena.failed = had_failed;
        atomic_flag_clear(&stage->growing_queue);
    }
    actl_events_push(queue, event);
}

bool actli_has_queued_events(const actl_stage *stage) {
    return stage->queues != NULL && main_queue(stage)->count > 0;
}

/// A hook may add to the queue meanwhile. It delivers at most `budget` events, and returns how many
/// more it could have.
static uint64_t deliver_queue(actl_stage *stage, actl_events *queue, uint64_t budget) {
    uint32_t heard = 0;
    for (; heard < queue->count && heard < budget; heard++) {
        actl_event *event = &queue->items[heard];
        event->tick = stage->globals->tick;
        const int32_t slot = actli_stage_slot(stage, event->actor);
        ACTLI_EACH_HOOK(stage, system, heard) {
            const actl_system_context context =
                actli_hook_context(stage, system, slot >= 0 ? (uint32_t)slot : ACTLI_NO_SLOT);
            system->hooks.heard(&context, event);
        }
    }
    if (heard < queue->count) {
        actl_stage_warn(stage, 0, "systems answer events with events without end, and are stopped");
    }
    if (queue->dropped > 0) {
        actl_stage_warn(stage, 0, "there is no memory for systems to hear all events");
    }
    queue->count = queue->dropped = 0;
    return budget - heard;
}

void actli_deliver_events(actl_stage *stage) {
    ACTLI_ASSERT(stage->busy && !stage->in_jobs);
    if (stage->queues == NULL) {
        return;
    }
    uint64_t budget = SPARE_ANSWERS;
    for (const actl_events *queue = stage->queues; queue <= main_queue(stage); queue++) {
        budget += (uint64_t)queue->count * (1 + ANSWERS_AN_EVENT);
    }
    for (actl_events *queue = stage->queues; queue <= main_queue(stage); queue++) {
        budget = deliver_queue(stage, queue, budget);
    }
}

static void tell_systems(actl_stage *stage, const actl_event *event, uint32_t job) {
    ACTLI_EACH_SYSTEM(stage, system, heard) {
        system->desc->heard(system->self, stage, event, job);
    }
    if (stage->queues != NULL) {
        enqueue(stage, job != ACTLI_NO_JOB ? &stage->queues[job] : main_queue(stage), event);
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
