// The steps that await events, `request` and `wait_for`, and the delivery of events to them.
#include "scenario/engine.h"

static actl_step_status refuse_request(const actl_call *call, const char *actor) {
    const actl_script_host *host = &call->script->host;
    float x;
    const bool known =
        host->find ? host->find(call, actor) != 0 : host->get && host->get(call, actor, "x", &x);
    return known && host->request
               ? actl_call_warn(call, actl_call_text(call, 1),
                                "the actor has no action that hears this signal, or it is dead")
               : actl_call_warn(call, actor, "there is no such actor, or it takes no requests");
}

enum { PROGRESS, ACTOR, ACTION, SKIP_TICKS_LEFT, REQUEST_LOCALS };
enum { UNSENT, PENDING, ACCEPTED, FINISHED, REFUSED };

static actl_step_status request(const actl_call *call) {
    const char *actor = actl_call_text(call, 0);
    double *locals = call->locals;
    locals[SKIP_TICKS_LEFT] = 0;
    if (locals[PROGRESS] == UNSENT) {
        locals[ACTOR] = actli_host_find(call, actor);
        if (!call->script->host.request ||
            !call->script->host.request(call, actor, actl_call_text(call, 1),
                                        actl_call_number(call, 2, 0))) {
            return refuse_request(call, actor);
        }
        locals[PROGRESS] = PENDING;
    }
    if (locals[PROGRESS] == FINISHED) {
        return ACTL_STEP_DONE;
    }
    return locals[PROGRESS] == REFUSED || actli_host_find(call, actor) != locals[ACTOR]
               ? ACTL_STEP_FAILED
               : ACTL_STEP_RUNNING;
}

/// An action needs the world to move, so a skip leaves it out, and only lets its time pass.
static actl_step_status skip_request(const actl_call *call) {
    double *locals = call->locals;
    if (locals[PROGRESS] == FINISHED || locals[PROGRESS] == REFUSED) {
        return locals[PROGRESS] == FINISHED ? ACTL_STEP_DONE : ACTL_STEP_FAILED;
    }
    if (!call->ticks) {
        actl_call_check_name(call, ACTL_NAME_ACTOR, actl_call_text(call, 0));
        actl_call_check_name(call, ACTL_NAME_SIGNAL, actl_call_text(call, 1));
    }
    if (locals[SKIP_TICKS_LEFT] > 0) {
        locals[SKIP_TICKS_LEFT]--;
    } else if (call->script->host.duration) {
        locals[SKIP_TICKS_LEFT] = call->script->host.duration(
            call, actl_call_text(call, 0), actl_call_text(call, 1), actl_call_number(call, 2, 0));
    }
    return locals[SKIP_TICKS_LEFT] > 0 ? ACTL_STEP_RUNNING : ACTL_STEP_DONE;
}

static void withdraw_request(const actl_call *call) {
    const double progress = call->locals[PROGRESS];
    if ((progress == PENDING || progress == ACCEPTED) && call->script->host.cancel) {
        call->script->host.cancel(call, actl_call_text(call, 0), actl_call_text(call, 1));
    }
}

/// A request that is still in its buffer is made again later. An action that has begun runs on.
static void suspend_request(const actl_call *call) {
    if (call->locals[PROGRESS] == PENDING) {
        withdraw_request(call);
        call->locals[PROGRESS] = UNSENT;
    }
}

/// Stands for an action's name in a local, which holds 53 bits.
static double name_code(const char *name) {
    return name ? (double)(actli_hash(ACTLI_HASH_SEED, name, strlen(name)) >> 11U) : 0;
}

static bool is_named(const char *name, const char *wanted) {
    return name && !strcmp(name, wanted);
}

static void follow_request(const actli_cell *step, const actl_event *event) {
    double *locals = actli_step_locals(step);
    const char *signal = actli_node_text(actli_argument(step, 1));
    if (event->actor != locals[ACTOR]) {
        return;
    }
    if (locals[PROGRESS] == PENDING && event->type == ACTL_EVENT_ENTER &&
        is_named(event->detail, signal)) {
        locals[PROGRESS] = ACCEPTED;
        locals[ACTION] = name_code(event->name);
    } else if (locals[PROGRESS] == PENDING && event->type == ACTL_EVENT_REJECT &&
               is_named(event->name, signal) && event->reason != ACTL_REASON_REPLACED) {
        locals[PROGRESS] = REFUSED;
    } else if (locals[PROGRESS] == ACCEPTED && event->type == ACTL_EVENT_EXIT &&
               name_code(event->name) == locals[ACTION]) {
        // An action that lasts while a condition holds has run its course when that fails.
        const bool whole =
            event->reason == ACTL_REASON_FINISHED || event->reason == ACTL_REASON_CONDITION;
        locals[PROGRESS] = whole ? FINISHED : REFUSED;
    }
}

enum { HEARD };

static actl_step_status wait_for(const actl_call *call) {
    return call->locals[HEARD] != 0 ? ACTL_STEP_DONE : ACTL_STEP_RUNNING;
}

static const char *optional_text(const actli_cell *step, uint32_t index) {
    const actli_cell *argument = actli_argument(step, index);
    return argument && *actli_node_text(argument) ? actli_node_text(argument) : NULL;
}

/// A wait for something that the game does not have would never end.
static void check_awaited(const actl_call *call) {
    static const struct {
        actl_event_type type;
        actl_name_kind kind;
    } subjects[] = {
        {ACTL_EVENT_ENTER, ACTL_NAME_ACTION},         {ACTL_EVENT_EXIT, ACTL_NAME_ACTION},
        {ACTL_EVENT_REJECT, ACTL_NAME_SIGNAL},        {ACTL_EVENT_PICKUP, ACTL_NAME_OBJECT},
        {ACTL_EVENT_GOAL, ACTL_NAME_OBJECT},          {ACTL_EVENT_CHECKPOINT, ACTL_NAME_OBJECT},
        {ACTL_EVENT_TRIGGER_ENTER, ACTL_NAME_OBJECT}, {ACTL_EVENT_TRIGGER_EXIT, ACTL_NAME_OBJECT},
        {ACTL_EVENT_GIVE, ACTL_NAME_OBJECT}};
    const actli_cell *step = actli_frame_of(call)->node;
    for (size_t i = 0; i < ACTLI_COUNT(subjects); i++) {
        if (is_named(actl_event_type_name(subjects[i].type), actl_call_text(call, 0))) {
            actl_call_check_name(call, subjects[i].kind, optional_text(step, 1));
        }
    }
    actl_call_check_name(call, ACTL_NAME_ACTOR, optional_text(step, 2));
}

static void hear(const actl_call *call, const actli_cell *step, const actl_event *event) {
    const char *name = optional_text(step, 1);
    const char *actor = optional_text(step, 2);
    if (is_named(actl_event_type_name(event->type), actli_node_text(actli_first_argument(step))) &&
        (!name || is_named(event->name, name)) &&
        (!actor || (event->actor && actli_host_find(call, actor) == event->actor))) {
        actli_step_locals(step)[HEARD] = 1;
    }
}

typedef struct event_batch {
    const actl_call *call;
    const actl_event *events;
    size_t count;
    bool own; ///< They come from a scene. If not, those of scenes are ignored, as they were offered
              ///< before.
} event_batch;

static void notify_step(actli_step_visitor *visitor, actli_cell *step) {
    const event_batch *batch = visitor->user;
    const bool follows = step->head.type == ACTLI_TYPE_REQUEST;
    const bool listens =
        step->head.type == ACTLI_TYPE_WAIT_FOR && step->head.state == ACTLI_NODE_RUNNING;
    for (size_t i = 0; (follows || listens) && i < batch->count; i++) {
        const actl_event *event = &batch->events[i];
        if (event->scene && !batch->own) {
            continue;
        }
        if (follows) {
            follow_request(step, event);
        } else {
            hear(batch->call, step, event);
        }
    }
}

static void notify_steps(event_batch batch) {
    actli_visit_steps(&(actli_step_visitor){
        .runner = batch.call->runner, .idle_branches = true, .visit = notify_step, .user = &batch});
}

void actli_observe(const actl_call *call, const actl_event *events, size_t count) {
    notify_steps((event_batch){call, events, count, false});
}

void actl_call_emit(const actl_call *call, const actl_event *event) {
    if (!call || !event) {
        return;
    }
    actl_event stamped = *event;
    stamped.tick = actli_frame_of(call)->pass->tick;
    stamped.scene = call->scene;
    actl_events_push(actli_frame_of(call)->pass->events, &stamped);
    actli_frame_of(call)->pass->emitted++;
    actli_observe_own(call, &stamped);
}

void actli_observe_own(const actl_call *call, const actl_event *event) {
    notify_steps((event_batch){call, event, 1, true});
}

static void note_awaited(actli_step_visitor *visitor, actli_cell *step) {
    uint64_t *types = visitor->user;
    if (step->head.type == ACTLI_TYPE_REQUEST) {
        *types |= 1U << ACTL_EVENT_ENTER | 1U << ACTL_EVENT_EXIT | 1U << ACTL_EVENT_REJECT;
    }
    for (unsigned type = 0; step->head.type == ACTLI_TYPE_WAIT_FOR && type < 64; type++) {
        if (is_named(actl_event_type_name((actl_event_type)type),
                     actli_node_text(actli_first_argument(step)))) {
            *types |= UINT64_C(1) << type;
            break;
        }
    }
}

uint64_t actl_runner_awaited(const actl_runner *runner) {
    uint64_t types = 0;
    actli_visit_steps(&(actli_step_visitor){
        .runner = runner, .idle_branches = true, .visit = note_awaited, .user = &types});
    return types;
}

const actl_step_desc actli_event_steps[] = {
    {.name = "request",
     .parameters = "ttn?",
     .local_count = REQUEST_LOCALS,
     .update = request,
     .skip = skip_request,
     .suspend = suspend_request,
     .cleanup = withdraw_request},
    {.name = "wait_for",
     .parameters = "tt?t?",
     .local_count = 1,
     .start = check_awaited,
     .update = wait_for},
    {0},
};
