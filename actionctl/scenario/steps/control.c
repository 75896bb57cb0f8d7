// The steps that run other steps, and the waits.
#include "scenario/engine.h"

/// Runs the steps among the arguments in turn. TERMINATE is passed on.
static actl_step_status run_in_order(actli_frame *frame) {
    actli_cell *node = frame->node;
    actli_cell *step = actli_current(node) ? actli_current(node) : actli_first_argument(node);
    for (; step < actli_node_end(node); step = actli_node_end(step)) {
        if (actli_is_step(step)) {
            actli_set_current(node, step);
            const actl_step_status status = actli_run_step(frame, step);
            if (status != ACTL_STEP_DONE) {
                return status;
            }
        }
    }
    return ACTL_STEP_DONE;
}

static actl_step_status absorb_terminate(actl_step_status status) {
    return status == ACTL_STEP_TERMINATE ? ACTL_STEP_DONE : status;
}

static actl_step_status pass_through(const actl_call *call) {
    return run_in_order(actli_frame_of(call));
}

static actl_step_status sequence(const actl_call *call) {
    return absorb_terminate(pass_through(call));
}

static actl_step_status parallel(const actl_call *call) {
    actl_step_status result = ACTL_STEP_DONE;
    ACTLI_EACH_ARGUMENT(step, actli_frame_of(call)->node) {
        const actl_step_status status = actli_run_step(actli_frame_of(call), step);
        if (status == ACTL_STEP_RUNNING) {
            result = status;
        } else if (status != ACTL_STEP_DONE) {
            return absorb_terminate(status);
        }
    }
    return result;
}

static actl_step_status race(const actl_call *call) {
    actl_step_status result = ACTL_STEP_DONE;
    ACTLI_EACH_ARGUMENT(step, actli_frame_of(call)->node) {
        result = actli_run_step(actli_frame_of(call), step);
        if (result != ACTL_STEP_RUNNING) {
            break;
        }
    }
    return absorb_terminate(result);
}

static actl_step_status run_current(const actl_call *call) {
    actli_cell *step = actli_current(actli_frame_of(call)->node);
    return step ? actli_run_step(actli_frame_of(call), step) : ACTL_STEP_DONE;
}

static void choose_branch(const actl_call *call) {
    actli_cell *node = actli_frame_of(call)->node;
    actli_set_current(node, actli_argument(node, actl_call_number(call, 0, 0) != 0 ? 1 : 2));
}

/// Tells a skip that another step's effect could change this one's course.
static void listen(const actl_call *call) {
    actli_frame_of(call)->pass->listening |= !actli_frame_of(call)->endless;
}

static actl_step_status dynamic_if(const actl_call *call) {
    actli_frame *frame = actli_frame_of(call);
    actli_cell *before = actli_current(frame->node);
    choose_branch(call);
    if (before && before != actli_current(frame->node)) {
        actli_suspend_step(frame, before);
    }
    listen(call);
    return run_current(call);
}

static void choose_case(const actl_call *call) {
    actli_frame *frame = actli_frame_of(call);
    const float value = actl_call_number(call, 0, 0);
    ACTLI_EACH_ARGUMENT(branch, frame->node) {
        if (actli_is_step(branch) &&
            (branch->head.type != ACTLI_TYPE_CASE ||
             actli_query_value(frame, actli_first_argument(branch)) == value)) {
            actli_set_current(frame->node, branch);
            return;
        }
    }
}

enum { LOOP_ROUNDS_LEFT };

static void count_rounds(const actl_call *call) {
    call->locals[LOOP_ROUNDS_LEFT] = actli_to_count(actl_call_number(call, 0, 0));
}

static bool has_round_left(const actl_call *call) {
    if (actli_is_step(actli_first_argument(actli_frame_of(call)->node))) {
        return true;
    }
    return call->locals[LOOP_ROUNDS_LEFT]-- > 0;
}

static bool still_holds(const actl_call *call) {
    return actl_call_number(call, 0, 0) != 0;
}

/// A round is under way while the cursor is set.
static actl_step_status repeat(const actl_call *call, bool (*again)(const actl_call *call)) {
    actli_frame *frame = actli_frame_of(call);
    for (;;) {
        const bool began_now = !actli_current(frame->node);
        if (began_now && !again(call)) {
            return ACTL_STEP_DONE;
        }
        const actl_step_status status = run_in_order(frame);
        if (status != ACTL_STEP_DONE) {
            return absorb_terminate(status);
        }
        actli_set_current(frame->node, NULL);
        ACTLI_EACH_ARGUMENT(step, frame->node) {
            actli_rewind(step);
        }
        if (began_now && !actli_may_repeat(frame)) {
            frame->pass->advancing |= !frame->endless;
            return ACTL_STEP_RUNNING;
        }
    }
}

static actl_step_status loop(const actl_call *call) {
    actli_frame *frame = actli_frame_of(call);
    frame->endless |= actli_is_step(actli_first_argument(frame->node));
    return repeat(call, has_round_left);
}

enum { ROUNDS_SKIPPED };
enum { MAX_ROUNDS_SKIPPED = 1000 };

static bool begin_round(const actl_call *call) {
    call->locals[ROUNDS_SKIPPED] += call->skipping;
    return still_holds(call);
}

/// To a skip it is endless while its condition holds, unless it can make that fail by itself.
static actl_step_status loop_while(const actl_call *call) {
    actli_frame *frame = actli_frame_of(call);
    if (!call->skipping) {
        call->locals[ROUNDS_SKIPPED] = 0;
    }
    if (!call->skipping || frame->endless ||
        (call->locals[ROUNDS_SKIPPED] < MAX_ROUNDS_SKIPPED && actli_can_end_itself(frame))) {
        return repeat(call, begin_round);
    }
    listen(call);
    frame->endless = still_holds(call);
    const actl_step_status status = repeat(call, begin_round);
    frame->pass->advancing |= status == ACTL_STEP_RUNNING && frame->endless && !still_holds(call);
    return status;
}

enum { DURATION };

static void take_duration(const actl_call *call) {
    call->locals[DURATION] = actli_to_count(actl_call_number(call, 0, 0));
}

static actl_step_status wait(const actl_call *call) {
    return call->ticks >= call->locals[DURATION] ? ACTL_STEP_DONE : ACTL_STEP_RUNNING;
}

static actl_step_status wait_until(const actl_call *call) {
    return still_holds(call) ? ACTL_STEP_DONE : ACTL_STEP_RUNNING;
}

static actl_step_status timeout(const actl_call *call) {
    const actl_step_status status = pass_through(call);
    return status == ACTL_STEP_RUNNING && wait(call) == ACTL_STEP_DONE ? ACTL_STEP_FAILED : status;
}

static actl_step_status attempt(const actl_call *call) {
    actli_cell *node = actli_frame_of(call)->node;
    actli_cell *first = actli_first_argument(node);
    if (!actli_current(node)) {
        const actl_step_status status = actli_run_step(actli_frame_of(call), first);
        if (status != ACTL_STEP_FAILED) {
            return status;
        }
        actli_set_current(node, actli_argument(node, 1));
    }
    return run_current(call);
}

static actl_step_status packet(const actl_call *call) {
    actli_frame *frame = actli_frame_of(call);
    if (still_holds(call)) {
        listen(call);
        return sequence(call);
    }
    if (actli_packet_of(frame->scene) == frame->node) {
        actli_stop_scene(call->runner, frame->scene, ACTL_REASON_CONDITION);
    }
    return ACTL_STEP_FAILED;
}

static actl_step_status terminate(const actl_call *call) {
    (void)call;
    return ACTL_STEP_TERMINATE;
}

static actl_step_status fail(const actl_call *call) {
    (void)call;
    return ACTL_STEP_FAILED;
}

const actl_step_desc actli_control_steps[] = {
    {.name = "sequence", .parameters = "s*", .update = sequence},
    {.name = "parallel", .parameters = "s*", .update = parallel},
    {.name = "race", .parameters = "s*", .update = race},
    {.name = "if", .parameters = "nss?", .start = choose_branch, .update = run_current},
    {.name = "dynamic_if", .parameters = "nss?", .update = dynamic_if},
    {.name = "switch", .parameters = "nc*s?", .start = choose_case, .update = run_current},
    {.name = "case", .parameters = "ns", .update = pass_through},
    {.name = "loop",
     .parameters = "n?ss*",
     .local_count = 1,
     .start = count_rounds,
     .update = loop},
    {.name = "while", .parameters = "nss*", .local_count = 1, .update = loop_while},
    {.name = "wait",
     .parameters = "n",
     .local_count = 1,
     .start = take_duration,
     .update = wait,
     .skip = wait},
    {.name = "wait_until", .parameters = "n", .update = wait_until},
    {.name = "timeout",
     .parameters = "ns",
     .local_count = 1,
     .start = take_duration,
     .update = timeout,
     .skip = timeout},
    {.name = "try", .parameters = "ss?", .update = attempt},
    {.name = "named", .parameters = "ts", .local_count = 1, .update = pass_through},
    {.name = "packet", .parameters = "ns*", .update = packet},
    {.name = "terminate", .parameters = "", .update = terminate},
    {.name = "fail", .parameters = "", .update = fail},
    {0},
};
