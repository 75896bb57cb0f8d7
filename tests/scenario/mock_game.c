#include "mock_game.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const float STRIDE = 0.25F;
enum { MAX_EVENTS = 4096, ACTION_TICKS = 10 };

static mock_game *mock_of(const actl_call *call) {
    return call->user;
}

static walker *walker_named(const actl_call *call, const char *name) {
    const bool is_bob = !strcmp(name, "bob");
    walker *found = &mock_of(call)->world.walkers[is_bob];
    return (is_bob || !strcmp(name, "ann")) && !found->gone ? found : NULL;
}

static uint32_t find(const actl_call *call, const char *actor) {
    const walker *found = walker_named(call, actor);
    return found ? (uint32_t)(found - mock_of(call)->world.walkers) + 1 : 0;
}

static float *property_of(const actl_call *call, const char *object, const char *property) {
    walker *found = walker_named(call, object);
    if (found && !strcmp(property, "x")) {
        return &found->x;
    }
    if (found && !strcmp(property, "facing")) {
        return &found->facing;
    }
    return found && !strcmp(property, "glow") ? &found->glow : NULL;
}

static bool get(const actl_call *call, const char *object, const char *property, float *value) {
    const float *found = property_of(call, object, property);
    *value = found ? *found : 0;
    return found || (!strcmp(property, "y") && walker_named(call, object));
}

static bool set(const actl_call *call, const char *object, const char *property, float value) {
    float *found = property_of(call, object, property);
    if (found) {
        *found = value;
    }
    return found != NULL;
}

static bool place(const actl_call *call, const char *actor, actl_vec2 position) {
    return set(call, actor, "x", position.x);
}

static actl_step_status walk(const actl_call *call, const char *actor, actl_vec2 target,
                             float pace) {
    walker *found = walker_named(call, actor);
    if (found->x == target.x) {
        return ACTL_STEP_DONE;
    }
    const float stride = STRIDE * pace;
    found->x = fminf(fmaxf(target.x, found->x - stride), found->x + stride);
    found->x = fminf(found->x, found->wall);
    return ACTL_STEP_RUNNING;
}

static bool request(const actl_call *call, const char *actor, const char *signal, float payload) {
    (void)payload;
    mock_of(call)->requests++;
    return walker_named(call, actor) && !strcmp(signal, "bow");
}

static void cancel(const actl_call *call, const char *actor, const char *signal) {
    (void)actor;
    (void)signal;
    mock_of(call)->cancels++;
}

static uint32_t duration(const actl_call *call, const char *actor, const char *signal,
                         float payload) {
    (void)call;
    (void)actor;
    (void)signal;
    (void)payload;
    return ACTION_TICKS;
}

static void ended(const actl_call *call, const char *name) {
    (void)name;
    mock_game *play = mock_of(call);
    if (play->encore) {
        mock_start(play, play->encore);
        play->encore = NULL;
    }
}

/// Goes by way of an event, to keep its place among the others.
static void note(const actl_call *call, const char *mark) {
    actl_call_emit(call, &(actl_event){.type = ACTL_EVENT_STUCK,
                                       .name = actl_call_text(call, 0),
                                       .detail = mark,
                                       .reason = call->reason});
}

static void probe_start(const actl_call *call) {
    note(call, "(");
}

static void probe_suspend(const actl_call *call) {
    note(call, "~");
}

static void probe_cleanup(const actl_call *call) {
    note(call, ")");
}

/// After its ticks it gives the status in its third argument. It counts them in a local.
static actl_step_status count_down(const actl_call *call) {
    if (call->locals[0]++ < actl_call_number(call, 1, 0)) {
        return ACTL_STEP_RUNNING;
    }
    return (actl_step_status)actl_call_number(call, 2, ACTL_STEP_DONE);
}

static int *count_of(const actl_call *call) {
    return &mock_of(call)->world.running[(int)actl_call_number(call, 0, 0)];
}

static void count_start(const actl_call *call) {
    ++*count_of(call);
    mock_of(call)->world.starts++;
    mock_of(call)->world.faults += call->locals[0] != 0 || call->locals[1] != 0;
    call->locals[1] = 1;
}

static actl_step_status count_update(const actl_call *call) {
    mock_of(call)->world.faults += call->locals[1] != 1;
    return count_down(call);
}

static void count_cleanup(const actl_call *call) {
    --*count_of(call);
    mock_of(call)->world.faults += call->locals[1] != 1 || call->reason == ACTL_REASON_NONE;
    call->locals[1] = 2;
}

/// morph(index, ticks, times) counts as `count` does, and then turns into another of itself.
static actl_step_status morph(const actl_call *call) {
    if ((float)call->ticks < actl_call_number(call, 1, 0)) {
        return ACTL_STEP_RUNNING;
    }
    const actl_term index = ACTL_NUMBER(actl_call_number(call, 0, 0));
    const actl_term ticks = ACTL_NUMBER(actl_call_number(call, 1, 0));
    const float times = actl_call_number(call, 2, 0);
    if (times > 0) {
        return actl_call_replace(call, &ACTL_CALL("morph", index, ticks, ACTL_NUMBER(times - 1)));
    }
    return actl_call_replace(call, &ACTL_CALL("sequence", ACTL_CALL("count", index, ticks),
                                              ACTL_CALL("emit", ACTL_TEXT("morphed"))));
}

static actl_step_status turn_into(const actl_call *call) {
    return actl_call_replace(call, &ACTL_TEXT(actl_call_text(call, 1)));
}

static void hook(const actl_call *call) {
    mock_of(call)->hook(call);
}

static float now(const actl_call *call) {
    return (float)mock_of(call)->world.tick;
}

static const actl_step_desc steps[] = {
    {.name = "probe",
     .parameters = "tn?n?",
     .local_count = 1,
     .start = probe_start,
     .update = count_down,
     .skip = count_down,
     .suspend = probe_suspend,
     .cleanup = probe_cleanup},
    {.name = "count",
     .parameters = "nnn?",
     .local_count = 2,
     .start = count_start,
     .update = count_update,
     .skip = count_update,
     .cleanup = count_cleanup},
    {.name = "morph",
     .parameters = "nnn",
     .local_count = 2,
     .start = count_start,
     .update = morph,
     .skip = morph,
     .cleanup = count_cleanup},
    {.name = "turn_into",
     .parameters = "tt",
     .start = probe_start,
     .update = turn_into,
     .cleanup = probe_cleanup},
    {.name = "hook", .start = hook},
    {.name = "now", .query = now},
};

actl_script_desc mock_desc(const char *text) {
    return (actl_script_desc){.size = sizeof(actl_script_desc),
                              .path = "play.actl",
                              .text = text,
                              .steps = steps,
                              .step_count = sizeof steps / sizeof *steps,
                              .host = {.find = find,
                                       .get = get,
                                       .set = set,
                                       .walk = walk,
                                       .place = place,
                                       .request = request,
                                       .cancel = cancel,
                                       .duration = duration,
                                       .ended = ended}};
}

/// A passing cr_assert is too slow for the property tests' inner loops.
static void require(bool holds, const actl_error *error) {
    if (!holds) {
        cr_assert_fail("%d:%d: %s\n%s", error->line, error->column, error->message, error->excerpt);
    }
}

mock_game *mock_open(const char *text, size_t capacity) {
    mock_game *play = calloc(1, sizeof *play);
    actl_script_desc desc = mock_desc(text);
    desc.capacity = capacity;
    actl_error error;
    play->script = actl_script_create(&desc, &error);
    require(play->script, &error);
    play->runner = actl_runner_create(play->script, 1, &error);
    require(play->runner, &error);
    for (int i = 0; i < MOCK_WALKERS; i++) {
        play->world.walkers[i] = (walker){.facing = 1, .wall = 1000};
    }
    return play;
}

mock_game *mock_play(const char *step) {
    const size_t size = strlen(step) + 32;
    char *text = malloc(size);
    (void)snprintf(text, size, "scenario main = %s", step);
    mock_game *play = mock_open(text, 0);
    free(text);
    play->main = mock_start(play, "main");
    return play;
}

uint32_t mock_start(mock_game *play, const char *scenario) {
    actl_error error;
    const uint32_t scene =
        actl_runner_start(play->script, play->runner, &ACTL_TEXT(scenario), &error);
    require(scene, &error);
    return scene;
}

__attribute__((format(printf, 2, 3))) static void write_entry(mock_game *play, const char *format,
                                                              ...) {
    enum { MAX_ENTRY = 200 };
    if (play->logged > MOCK_LOG_SIZE - 2 * MAX_ENTRY) {
        return;
    }
    if (play->logged) {
        play->log[play->logged++] = ' ';
    }
    if (!play->without_ticks) {
        (void)snprintf(play->log + play->logged, MAX_ENTRY, "%u:", play->world.tick);
        play->logged += strlen(play->log + play->logged);
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(play->log + play->logged, MAX_ENTRY, format, arguments);
    va_end(arguments);
    play->logged += strlen(play->log + play->logged);
}

static void log_event(mock_game *play, const actl_event *event) {
    const char *reason = event->reason ? actl_reason_name(event->reason) : "";
    switch (event->type) {
    case ACTL_EVENT_GIVE:
        write_entry(play, "+%s", event->detail);
        break;
    case ACTL_EVENT_SAY:
        if (!play->without_ticks) {
            write_entry(play, "'%s'", event->detail);
        }
        break;
    case ACTL_EVENT_WARNING:
        write_entry(play, "!%s", event->name);
        play->last_warning = event->detail;
        break;
    case ACTL_EVENT_SCENARIO_END:
        write_entry(play, "%s=%s", event->name,
                    play->without_ticks && event->reason == ACTL_REASON_SKIPPED ? "finished"
                                                                                : reason);
        break;
    default:
        write_entry(play, "%s%s%s", event->name, event->detail ? event->detail : "", reason);
    }
}

void mock_step(mock_game *play) {
    static actl_event items[MAX_EVENTS];
    actl_events events = {.items = items, .capacity = MAX_EVENTS};
    if (actl_runner_step(play->script, play->runner, play->world.tick, play, &events) ||
        actl_runner_observe(play->script, play->runner, items, events.count, play)) {
        cr_assert_fail("the runner would not step");
    }
    for (uint32_t i = 0; i < events.count; i++) {
        log_event(play, &items[i]);
    }
    play->world.tick++;
}

void mock_run_to(mock_game *play, uint32_t tick) {
    while (play->world.tick < tick) {
        mock_step(play);
    }
}

void mock_close(mock_game *play) {
    actl_runner_destroy(play->script, play->runner);
    actl_script_destroy(play->script);
    free(play);
}

actl_scene_view mock_view(const mock_game *play) {
    actl_scene_view view;
    actl_runner_view(play->runner, &view);
    return view;
}

uint8_t *mock_save(const mock_game *play, size_t *size) {
    *size = actl_runner_save(play->script, play->runner, NULL, 0);
    uint8_t *save = malloc(*size);
    if (actl_runner_save(play->script, play->runner, save, *size) != *size) {
        cr_assert_fail("a save changed its size");
    }
    return save;
}

void expect_played(const char *step, int skip_at, const char *expected) {
    mock_game *play = mock_play(step);
    if (skip_at >= 0) {
        mock_run_to(play, (uint32_t)skip_at);
        actl_runner_skip(play->runner, 0);
    }
    mock_run_to(play, 300);
    cr_expect(!strcmp(play->log, expected), "%s\nlogged \"%s\"\n   not \"%s\"", step, play->log,
              expected);
    mock_close(play);
}
