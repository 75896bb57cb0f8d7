// The steps that drive the game's objects through the host.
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

static float shift_of_property(const actl_call *call, const char *property) {
    const actl_vec2 shift = actl_call_shift(call);
    if (!strcmp(property, "x")) {
        return shift.x;
    }
    return !strcmp(property, "y") ? shift.y : 0;
}

bool actli_get_property(const actl_call *call, const char *object, const char *property,
                        float *value) {
    if (!host_of(call)->get || !host_of(call)->get(call, object, property, value)) {
        return false;
    }
    *value -= shift_of_property(call, property);
    return true;
}

static bool read_property(const actl_call *call, const char *object, const char *property,
                          float *value) {
    return actli_get_property(call, object, property, value) && isfinite(*value);
}

static bool read_position(const actl_call *call, const char *object, actl_vec2 *position) {
    return read_property(call, object, "x", &position->x) &&
           read_property(call, object, "y", &position->y);
}

static bool exists(const actl_call *call, const char *object) {
    float x;
    return actli_host_find(call, object) || read_property(call, object, "x", &x);
}

static bool find_position(const actl_call *call, const char *object, actl_vec2 *position) {
    const bool found = read_position(call, object, position);
    if (!found) {
        unknown(call, object);
    }
    return found;
}

bool actli_own_place(const actl_call *call, uint32_t index, actl_vec2 *place, uint32_t *next) {
    const char *name = actl_call_text(call, index);
    *next = index + (name ? 1 : 2);
    if (name) {
        return find_position(call, name, place);
    }
    place->x = actl_call_number(call, index, 0);
    place->y = actl_call_number(call, index + 1, 0);
    return true;
}

bool actl_call_place(const actl_call *call, uint32_t index, actl_vec2 *place, uint32_t *next) {
    if (!call || !place || !next || !actli_own_place(call, index, place, next)) {
        return false;
    }
    *place = actli_shift_point(*place, actl_call_shift(call));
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
    if (actli_get_property(call, object, property, &value)) {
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
    value = actli_shift_coordinate(value, shift_of_property(call, property));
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
    if (to.x == from.x) {
        actl_call_check_name(call, ACTL_NAME_ACTOR, actor);
        return ACTL_STEP_DONE;
    }
    const float side = to.x < from.x ? -1 : 1;
    return write_property(call, actor, "facing", side) ? ACTL_STEP_DONE : unknown(call, actor);
}

static actl_step_status place(const actl_call *call) {
    const char *actor = actl_call_text(call, 0);
    actl_vec2 position;
    uint32_t next;
    if (!actl_call_place(call, 1, &position, &next)) {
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
    if (!actli_own_place(call, 1, &target, &next)) {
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
    if (host_of(call)->is_planning && host_of(call)->is_planning(call, actor)) {
        locals[DEADLINE]++;
        locals[SPOT_TICK]++;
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
    return host_of(call)->walk(call, actor, actli_shift_point(target, actl_call_shift(call)),
                               (float)locals[PACE]);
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
    {.name = "get", .parameters = "tt", .query = get},
    {.name = "x", .parameters = "t", .query = get_x},
    {.name = "y", .parameters = "t", .query = get_y},
    {.name = "distance", .parameters = "tt", .query = distance},
    {0},
};
