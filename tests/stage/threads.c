// A stage whose actors step on three threads must match one that uses none, event for event. This
// is a plain program, so that it also builds under ThreadSanitizer. Run it from the project's root.
#include <actionctl/save.h>
#include <actionctl/system.h>
#include <stdio.h>
#include <string.h>

#include "workers.h"

#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif

enum { CROWD = 600, TICKS = 50, THREADS = 3 };

static bool same_text(const char *a, const char *b) {
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

static bool same_events(const actl_events *a, const actl_events *b) {
    bool same = a->count == b->count && a->dropped == b->dropped;
    for (uint32_t i = 0; same && i < a->count; i++) {
        const actl_event *x = &a->items[i];
        const actl_event *y = &b->items[i];
        same = x->type == y->type && x->actor == y->actor && x->other == y->other &&
               x->reason == y->reason && x->value == y->value && same_text(x->name, y->name);
    }
    return same;
}

/// Makes some of the crowd solid, and attaches a few.
static void mingle(const actl_system_context *context) {
    if (context->index % 5 == 0) {
        (void)actl_stage_set_solidity(context->stage, context->actor,
                                      (actl_solidity)(context->index % 3));
    } else if (context->index % 41 == 0) {
        (void)actl_stage_attach(context->stage, context->actor, actl_stage_next(context->stage, 0),
                                (actl_vec2){0, 1}, NULL);
    }
}

/// The result depends on the order in which the jobs' events are heard.
static void turn_at_random(const actl_system_context *context, const actl_event *event) {
    if (event->type == ACTL_EVENT_ENTER && actl_stage_random(context->stage) % 2 == 0) {
        (void)actl_face(context->moveset, context->controller, -1);
    }
}

static bool agree(const actl_level *level, const actl_backend *physics) {
    workers team = {.count = THREADS};
    const actl_system_desc system = {.name = "mingle", .spawned = mingle, .heard = turn_at_random};
    actl_stage_desc desc = {
        .level = level,
        .physics = physics,
        .systems = &system,
        .system_count = 1,
        .crowd = CROWD,
        .user = &team,
    };
    actl_stage *alone = actl_stage_create(&desc, NULL);
    desc.run_jobs = run_on_workers;
    actl_stage *shared = actl_stage_create(&desc, NULL);
    bool same = alone != NULL && shared != NULL;
    unsigned long events = 0;
    while (same && actl_stage_tick(alone) < TICKS) {
        same = actl_stage_step(alone) == ACTL_OK && actl_stage_step(shared) == ACTL_OK &&
               actl_stage_hash(alone) == actl_stage_hash(shared) &&
               same_events(actl_stage_events(alone), actl_stage_events(shared));
        events += actl_stage_events(alone)->count;
    }
    printf("%s: %s after %u ticks, %lu events and %ld rounds of jobs\n", actl_backend_name(physics),
           same ? "the same" : "DIFFERENT", (unsigned)actl_stage_tick(alone), events, team.calls);
    actl_stage_destroy(alone);
    actl_stage_destroy(shared);
    return same && events > CROWD && team.calls == 2L * TICKS;
}

int main(void) {
    actl_error error;
    actl_level *level =
        actl_level_load(&(actl_level_desc){.path = "tests/stage/data/yard.tmx"}, &error);
    if (level == NULL) {
        (void)fprintf(stderr, "%s: %s\n", error.file, error.message);
        return EXIT_FAILURE;
    }
    bool good = agree(level, actl_builtin_backend());
#if ACTL_WITH_BOX2D
    good = agree(level, actl_box2d_backend()) && good;
#endif
    actl_level_destroy(level);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
