// What the player sees: lines, events, tweens and the camera.
#include "scenario/engine.h"

#include <math.h>

static void begin_line(const actl_call *call) {
    const bool timed = actli_argument(actli_frame_of(call)->node, 2) != NULL;
    call->locals[ACTLI_SAY_LINE] = actli_next_id(call->runner);
    call->locals[ACTLI_SAY_TIMED] = timed;
    call->locals[ACTLI_SAY_TICKS] = actli_to_count(actl_call_number(call, 2, 0));
    const actl_event event = {
        .type = ACTL_EVENT_SAY, .name = actl_call_text(call, 0), .detail = actl_call_text(call, 1)};
    if (call->skipping) {
        actli_observe_own(call, &event);
    } else {
        actl_call_emit(call, &event);
    }
}

static actl_step_status say(const actl_call *call) {
    const bool over = call->locals[ACTLI_SAY_TIMED] != 0
                          ? call->ticks >= call->locals[ACTLI_SAY_TICKS]
                          : call->locals[ACTLI_SAY_CONFIRMED] != 0 || call->skipping;
    return over ? ACTL_STEP_DONE : ACTL_STEP_RUNNING;
}

static void emit(const actl_call *call) {
    actl_call_emit(call, &(actl_event){.type = ACTL_EVENT_EMIT,
                                       .name = actl_call_text(call, 0),
                                       .value = actl_call_number(call, 1, 0)});
}

/// How far along its curve a step of `ticks` is: exactly 1 at the end.
static double eased(const actl_call *call, double ticks, const char *easing) {
    return call->ticks >= ticks ? 1 : actli_ease(easing, call->ticks / ticks);
}

static const char *easing_argument(const actl_call *call, uint32_t index, const char *fallback) {
    return actl_call_text(call, index) ? actl_call_text(call, index) : fallback;
}

static float blend(double from, double to, double share) {
    const float value = (float)(from * (1 - share) + to * share);
    return isfinite(value) ? value : 0;
}

enum { TICKS, FROM, TO, TWEEN_LOCALS };

static actl_step_status tween(const actl_call *call) {
    const char *name = actl_call_text(call, 0);
    const char *property = actl_call_text(call, 1);
    const uint32_t first_number = property ? 2 : 1;
    double *locals = call->locals;
    if (!call->ticks) {
        float from = actl_runner_get(call->runner, NULL, name);
        if (property && !actli_get_property(call, name, property, &from)) {
            return actli_warn_of_property(call, name, property);
        }
        locals[FROM] = from;
        locals[TO] = actl_call_number(call, first_number, 0);
        locals[TICKS] = actli_to_count(actl_call_number(call, first_number + 1, 0));
    }
    const double share =
        eased(call, locals[TICKS], easing_argument(call, first_number + 2, "linear"));
    const float value = blend(locals[FROM], locals[TO], share);
    const actl_step_status status =
        property ? actli_set_property(call, name, property, value)
                 : actli_done_unless_full(call, !actl_runner_set(call->runner, NULL, name, value));
    return status == ACTL_STEP_DONE && call->ticks < locals[TICKS] ? ACTL_STEP_RUNNING : status;
}

enum { FROM_WEIGHT = TICKS + 1, FROM_X, FROM_Y, TO_X, TO_Y, CAMERA_LOCALS };

static void begin_camera(const actl_call *call, actl_vec2 to, uint32_t ticks_index) {
    const actli_pool_block *scene = actli_frame_of(call)->scene;
    const actl_vec2 from = scene->value > 0 ? scene->camera : to;
    call->locals[TICKS] = actli_to_count(actl_call_number(call, ticks_index, 0));
    call->locals[FROM_WEIGHT] = scene->value;
    call->locals[FROM_X] = from.x;
    call->locals[FROM_Y] = from.y;
    call->locals[TO_X] = to.x;
    call->locals[TO_Y] = to.y;
}

static actl_step_status move_camera(const actl_call *call, double weight, uint32_t easing_index) {
    actli_pool_block *scene = actli_frame_of(call)->scene;
    const double *locals = call->locals;
    const double share = eased(call, locals[TICKS], easing_argument(call, easing_index, "in_out"));
    const float blended = blend(locals[FROM_WEIGHT], weight, share);
    scene->value = blended > 0 ? fminf(blended, 1) : 0;
    scene->camera.x = blend(locals[FROM_X], locals[TO_X], share);
    scene->camera.y = blend(locals[FROM_Y], locals[TO_Y], share);
    return call->ticks < locals[TICKS] ? ACTL_STEP_RUNNING : ACTL_STEP_DONE;
}

static actl_step_status camera_to(const actl_call *call) {
    if (!call->ticks) {
        actl_vec2 to;
        uint32_t next;
        if (!actli_own_place(call, 0, &to, &next)) {
            return ACTL_STEP_FAILED;
        }
        begin_camera(call, to, next);
    }
    return move_camera(call, 1, actl_call_text(call, 0) ? 2 : 3);
}

static actl_step_status camera_back(const actl_call *call) {
    if (!call->ticks) {
        begin_camera(call, actli_frame_of(call)->scene->camera, 0);
    }
    return move_camera(call, 0, 1);
}

const actl_step_desc actli_presentation_steps[] = {
    {.name = "say",
     .parameters = "ttn?",
     .local_count = ACTLI_SAY_LOCALS,
     .start = begin_line,
     .update = say,
     .skip = say},
    {.name = "emit", .parameters = "tn?", .start = emit},
    {.name = "tween",
     .parameters = "tt?nnt?",
     .local_count = TWEEN_LOCALS,
     .update = tween,
     .skip = tween},
    {.name = "camera_to",
     .parameters = "nnnt? tnt?",
     .local_count = CAMERA_LOCALS,
     .update = camera_to,
     .skip = camera_to},
    {.name = "camera_back",
     .parameters = "nt?",
     .local_count = CAMERA_LOCALS,
     .update = camera_back,
     .skip = camera_back},
    {0},
};
