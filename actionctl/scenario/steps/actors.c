// The steps that drive the game's objects through the host, and those that await its events.
#include "scenario/engine.h"

#include <math.h>

// A walk fails after STALL_SECONDS within STALL_METRES of one spot, or after WALK_SECONDS and one
// more for each metre of the way.
static const double STALL_SECONDS = 3;
static const double WALK_SECONDS = 10;
static const double STALL_METRES = 0.25;
static const float MIN_PACE = 0.05F;
static const char NO_PROPERTY[] = "the object has no such property";

static const actl_script_host *host_of(const actl_call *call) {
    return &call->script->host;
}

static actl_step_status unknown(const actl_call *call, const char *name) {
    return actl_call_warn(call, name, "the game has no such object, or it cannot do that");
}

static bool read_property(const actl_call *call, const char *object, const char *property,
                          float *value) {
    return host_of(call)->get && host_of(call)->get(call, object, property, value) &&
           isfinite(*value);
}

static bool read_position(const actl_call *call, const char *object, actl_vec2 *position) {
    return read_property(call, object, "x", &position->x) &&
           read_property(call, object, "y", &position->y);
}

static uint32_t find_actor(const actl_call *call, const char *name) {
    return host_of(call)->find ? host_of(call)->find(call, name) : 0;
}

static bool exists(const actl_call *call, const char *object) {
    float x;
    return find_actor(call, object) || read_property(call, object, "x", &x);
}

static bool find_position(const actl_call *call, const char *object, actl_vec2 *position) {
    const bool found = read_position(call, object, position);
    if (!found) {
        unknown(call, object);
    }
    return found;
}

bool actli_place_argument(const actl_call *call, uint32_t index, actl_vec2 *place, uint32_t *next) {
    const char *name = actl_call_text(call, index);
    *next = index + (name ? 1 : 2);
    if (name) {
        return find_position(call, name, place);
    }
    place->x = actl_call_number(call, index, 0);
    place->y = actl_call_number(call, index + 1, 0);
    return true;
}

static float property_or_zero(const actl_call *call, const char *property) {
    const char *object = actl_call_text(call, 0);
    float value;
    if (read_property(call, object, property, &value)) {
        return value;
    }
    actl_call_check_name(call, ACTL_NAME_OBJECT, object);
    return 0;
}

/// An object that is gone is no slip: scenes ask whether it is still alive.
static float get(const actl_call *call) {
    const char *object = actl_call_text(call, 0);
    const char *property = actl_call_text(call, 1);
    float value = 0;
    if (host_of(call)->get && host_of(call)->get(call, object, property, &value)) {
        return value;
    }
    if (exists(call, object)) {
        actl_call_warn(call, property, NO_PROPERTY);
    } else {
        actl_call_check_name(call, ACTL_NAME_OBJECT, object);
    }
    return 0;
}

static float get_x(const actl_call *call) {
    return property_or_zero(call, "x");
}

static float get_y(const actl_call *call) {
    return property_or_zero(call, "y");
}

static double length(double x, double y) {
    return sqrt(x * x + y * y);
}

/// An object that is gone is far from everything.
static float distance(const actl_call *call) {
    actl_vec2 from;
    actl_vec2 to;
    if (!read_position(call, actl_call_text(call, 0), &from) ||
        !read_position(call, actl_call_text(call, 1), &to)) {
        actl_call_check_name(call, ACTL_NAME_OBJECT, actl_call_text(call, 0));
        actl_call_check_name(call, ACTL_NAME_OBJECT, actl_call_text(call, 1));
        return 1e9F;
    }
    return (float)length((double)to.x - from.x, (double)to.y - from.y);
}

actl_step_status actli_warn_of_property(const actl_call *call, const char *object,
                                        const char *property) {
    float value;
    if (read_property(call, object, property, &value)) {
        return actl_call_warn(call, property, "this property cannot be set, or not to that value");
    }
    return exists(call, object) ? actl_call_warn(call, property, NO_PROPERTY)
                                : unknown(call, object);
}

static bool write_property(const actl_call *call, const char *object, const char *property,
                           float value) {
    return host_of(call)->set && host_of(call)->set(call, object, property, value);
}

actl_step_status actli_set_property(const actl_call *call, const char *object, const char *property,
                                    float value) {
    return write_property(call, object, property, value)
               ? ACTL_STEP_DONE
               : actli_warn_of_property(call, object, property);
}

static actl_step_status put(const actl_call *call) {
    return actli_set_property(call, actl_call_text(call, 0), actl_call_text(call, 1),
                              actl_call_number(call, 2, 0));
}

static actl_step_status face(const actl_call *call) {
    const char *actor = actl_call_text(call, 0);
    const char *other = actl_call_text(call, 1);
    actl_vec2 from = {0};
    actl_vec2 to = {actl_call_number(call, 1, 0), 0};
    if (other && (!find_position(call, actor, &from) || !find_position(call, other, &to))) {
        return ACTL_STEP_FAILED;
    }
    actl_call_check_name(call, ACTL_NAME_ACTOR, to.x == from.x ? actor : NULL);
    return to.x == from.x || write_property(call, actor, "facing", to.x < from.x ? -1 : 1)
               ? ACTL_STEP_DONE
               : unknown(call, actor);
}

static actl_step_status place(const actl_call *call) {
    const char *actor = actl_call_text(call, 0);
    actl_vec2 position;
    uint32_t next;
    if (!actli_place_argument(call, 1, &position, &next)) {
        return ACTL_STEP_FAILED;
    }
    return host_of(call)->place && host_of(call)->place(call, actor, position)
               ? ACTL_STEP_DONE
               : unknown(call, actor);
}

enum { TARGET_X, TARGET_Y, PACE, DEADLINE, SPOT_X, SPOT_Y, SPOT_TICK, WALK_LOCALS };

static bool begin_walk(const actl_call *call, actl_vec2 feet) {
    actl_vec2 target;
    uint32_t next;
    if (!actli_place_argument(call, 1, &target, &next)) {
        return false;
    }
    const float pace = actl_call_number(call, next, 1);
    double *locals = call->locals;
    locals[TARGET_X] = target.x;
    locals[TARGET_Y] = target.y;
    locals[PACE] = fminf(fmaxf(pace, MIN_PACE), 1);
    const double metres = length(locals[TARGET_X] - feet.x, locals[TARGET_Y] - feet.y);
    locals[DEADLINE] = call->script->tick_rate * (WALK_SECONDS + metres / locals[PACE]);
    return true;
}

static actl_step_status walk_to(const actl_call *call) {
    const char *actor = actl_call_text(call, 0);
    double *locals = call->locals;
    actl_vec2 feet;
    if (!host_of(call)->walk) {
        return unknown(call, actor);
    }
    if (!find_position(call, actor, &feet) || (!call->ticks && !begin_walk(call, feet))) {
        return ACTL_STEP_FAILED;
    }
    if (!call->ticks || length(feet.x - locals[SPOT_X], feet.y - locals[SPOT_Y]) > STALL_METRES) {
        locals[SPOT_X] = feet.x;
        locals[SPOT_Y] = feet.y;
        locals[SPOT_TICK] = call->ticks;
    }
    if (!call->skipping &&
        (call->ticks > locals[DEADLINE] ||
         call->ticks - locals[SPOT_TICK] >= STALL_SECONDS * call->script->tick_rate)) {
        return actl_call_warn(call, actor, "the walk timed out");
    }
    const actl_vec2 target = {(float)locals[TARGET_X], (float)locals[TARGET_Y]};
    return host_of(call)->walk(call, actor, target, (float)locals[PACE]);
}

static actl_step_status refuse_request(const actl_call *call, const char *actor) {
    const bool known = host_of(call)->find ? find_actor(call, actor) != 0 : exists(call, actor);
    return known && host_of(call)->request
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
        locals[ACTOR] = find_actor(call, actor);
        if (!host_of(call)->request || !host_of(call)->request(call, actor, actl_call_text(call, 1),
                                                               actl_call_number(call, 2, 0))) {
            return refuse_request(call, actor);
        }
        locals[PROGRESS] = PENDING;
    }
    if (locals[PROGRESS] == FINISHED) {
        return ACTL_STEP_DONE;
    }
    return locals[PROGRESS] == REFUSED || find_actor(call, actor) != locals[ACTOR]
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
    } else if (host_of(call)->duration) {
        locals[SKIP_TICKS_LEFT] = host_of(call)->duration(
            call, actl_call_text(call, 0), actl_call_text(call, 1), actl_call_number(call, 2, 0));
    }
    return locals[SKIP_TICKS_LEFT] > 0 ? ACTL_STEP_RUNNING : ACTL_STEP_DONE;
}

static void withdraw_request(const actl_call *call) {
    const double progress = call->locals[PROGRESS];
    if ((progress == PENDING || progress == ACCEPTED) && host_of(call)->cancel) {
        host_of(call)->cancel(call, actl_call_text(call, 0), actl_call_text(call, 1));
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
    double *locals = actli_locals(step);
    const char *signal = actli_text(actli_argument(step, 1));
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
    return argument && *actli_text(argument) ? actli_text(argument) : NULL;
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
    if (is_named(actl_event_type_name(event->type), actli_text(actli_first(step))) &&
        (!name || is_named(event->name, name)) &&
        (!actor || (event->actor && find_actor(call, actor) == event->actor))) {
        actli_locals(step)[HEARD] = 1;
    }
}

typedef struct news {
    const actl_call *call;
    const actl_event *events;
    size_t count;
    bool own; ///< Otherwise those that scenes emitted are passed over, having been heard.
} news;

static void tell_step(actli_visitor *visitor, actli_cell *step) {
    const news *told = visitor->user;
    const bool follows = step->head.type == ACTLI_TYPE_REQUEST;
    const bool listens =
        step->head.type == ACTLI_TYPE_WAIT_FOR && step->head.state == ACTLI_NODE_RUNNING;
    for (size_t i = 0; (follows || listens) && i < told->count; i++) {
        const actl_event *event = &told->events[i];
        if (event->scene && !told->own) {
            continue;
        }
        if (follows) {
            follow_request(step, event);
        } else {
            hear(told->call, step, event);
        }
    }
}

static void tell_steps(news told) {
    actli_visit_steps(&(actli_visitor){
        .runner = told.call->runner, .idle_branches = true, .visit = tell_step, .user = &told});
}

void actli_observe(const actl_call *call, const actl_event *events, size_t count) {
    tell_steps((news){call, events, count, false});
}

void actli_announce(const actl_call *call, const actl_event *event) {
    tell_steps((news){call, event, 1, true});
}

static void note_awaited(actli_visitor *visitor, actli_cell *step) {
    uint64_t *types = visitor->user;
    if (step->head.type == ACTLI_TYPE_REQUEST) {
        *types |= 1U << ACTL_EVENT_ENTER | 1U << ACTL_EVENT_EXIT | 1U << ACTL_EVENT_REJECT;
    }
    for (unsigned type = 0; step->head.type == ACTLI_TYPE_WAIT_FOR && type < 64; type++) {
        if (is_named(actl_event_type_name((actl_event_type)type), actli_text(actli_first(step)))) {
            *types |= UINT64_C(1) << type;
            break;
        }
    }
}

uint64_t actl_runner_awaited(const actl_runner *runner) {
    uint64_t types = 0;
    actli_visit_steps(&(actli_visitor){
        .runner = runner, .idle_branches = true, .visit = note_awaited, .user = &types});
    return types;
}

const actl_step_desc actli_actor_steps[] = {
    {.name = "walk_to",
     .parameters = "tnnn? ttn?",
     .local_count = WALK_LOCALS,
     .update = walk_to,
     .skip = walk_to},
    {.name = "face", .parameters = "tn tt", .update = face},
    {.name = "place", .parameters = "tnn tt", .update = place},
    {.name = "put", .parameters = "ttn", .update = put},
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
    {.name = "get", .parameters = "tt", .query = get},
    {.name = "x", .parameters = "t", .query = get_x},
    {.name = "y", .parameters = "t", .query = get_y},
    {.name = "distance", .parameters = "tt", .query = distance},
    {0},
};
