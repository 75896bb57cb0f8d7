// The life of a step: start, updates, suspension, replacement and one clean-up.
#include "scenario/engine.h"

#include <math.h>

static actli_frame enter(actli_frame *parent, actli_cell *node) {
    actli_frame frame = {.call = parent->call,
                         .pass = parent->pass,
                         .parent = parent,
                         .scene = parent->scene,
                         .node = node,
                         .shift = parent->shift,
                         .depth = parent->depth + 1,
                         .endless = parent->endless};
    frame.call.locals = actli_is_step(node) ? actli_step_locals(node) : NULL;
    frame.call.ticks = actli_is_step(node) ? node[1].progress.ticks : parent->call.ticks;
    frame.call.reason = ACTL_REASON_NONE;
    frame.call.skipping = parent->call.skipping && parent->scene->skipping;
    return frame;
}

/// The block that runs in place of a frame's node. The frame takes on its coordinates.
static actli_pool_block *enter_replacement(actli_frame *frame) {
    actli_pool_block *block = actli_replacement_of(frame->call.runner, frame->node);
    frame->shift = block->shift;
    return block;
}

static const actl_step_desc *type_of(const actli_frame *frame) {
    return &frame->call.script->types[frame->node->head.type];
}

/// Locals go into saves and hashes, where only finite numbers have one meaning everywhere.
static void zero_non_finite_locals(const actli_frame *frame) {
    for (int i = ACTLI_STEP_CELLS; i < frame->node->head.body; i++) {
        frame->node[i].number = isfinite(frame->node[i].number) ? frame->node[i].number : 0;
    }
}

void actli_end_step(actli_frame *parent, actli_cell *node, actl_reason reason) {
    if (!actli_step_is_active(node)) {
        return;
    }
    actli_frame frame = enter(parent, node);
    if (node->head.state == ACTLI_NODE_REPLACED) {
        actli_pool_block *block = enter_replacement(&frame);
        actli_end_step(&frame, actli_block_root(block), reason);
        actli_free_block(frame.call.runner, block);
    } else {
        ACTLI_EACH_ARGUMENT(argument, node) {
            actli_end_step(&frame, argument, ACTL_REASON_INTERRUPTED);
        }
        frame.call.reason = reason;
        if (type_of(&frame)->cleanup) {
            type_of(&frame)->cleanup(&frame.call);
        }
    }
    node->head.state = ACTLI_NODE_ENDED;
}

void actli_suspend_step(actli_frame *parent, actli_cell *node) {
    if (node->head.state != ACTLI_NODE_RUNNING && node->head.state != ACTLI_NODE_REPLACED) {
        return;
    }
    actli_frame frame = enter(parent, node);
    if (node->head.state == ACTLI_NODE_REPLACED) {
        actli_suspend_step(&frame, actli_block_root(enter_replacement(&frame)));
        return;
    }
    ACTLI_EACH_ARGUMENT(argument, node) {
        actli_suspend_step(&frame, argument);
    }
    node->head.state = ACTLI_NODE_SUSPENDED;
    if (type_of(&frame)->suspend) {
        type_of(&frame)->suspend(&frame.call);
        zero_non_finite_locals(&frame);
    }
}

static actl_step_status update(actli_frame *frame) {
    const actl_step_desc *type = type_of(frame);
    actli_cell *node = frame->node;
    const bool starting = node->head.state == ACTLI_NODE_IDLE;
    node->head.state = ACTLI_NODE_RUNNING;
    if (starting && type->start) {
        type->start(&frame->call);
    }
    const bool timed = frame->call.skipping && type->skip;
    actl_step_status (*callback)(const actl_call *) = timed ? type->skip : type->update;
    frame->updating = true;
    actl_step_status status = callback ? callback(&frame->call) : ACTL_STEP_DONE;
    node[1].progress.ticks += node[1].progress.ticks < UINT32_MAX;
    zero_non_finite_locals(frame);

    if (frame->replacement && status != ACTL_STEP_REPLACE) {
        actli_free_block(frame->call.runner, frame->replacement);
    }
    if ((unsigned)status > ACTL_STEP_REPLACE ||
        (status == ACTL_STEP_REPLACE && !frame->replacement)) {
        status = actl_call_warn(&frame->call, type->name, "the step gave a faulty status");
    }
    if (frame->call.skipping && !frame->parent->endless) {
        const bool running = status == ACTL_STEP_RUNNING;
        frame->pass->changed |= !running;
        frame->pass->advancing |= running && timed;
        frame->pass->listening |= running && !timed && !frame->delegated;
    }
    return status;
}

/// Runs what stands in for a step. When that is replaced in turn, the new one takes its place, so
/// a state machine of steps needs no more room as it goes.
static actl_step_status run_replacement(actli_frame *frame) {
    for (;;) {
        actli_pool_block *block = enter_replacement(frame);
        const actl_step_status status = actli_run_step(frame, actli_block_root(block));
        if (status != ACTL_STEP_REPLACE) {
            return status;
        }
        actli_free_block(frame->call.runner, block);
        frame->node[1].progress.cursor = frame->replacement->id;
        if (!actli_may_repeat(frame)) {
            return ACTL_STEP_RUNNING;
        }
    }
}

actl_step_status actli_run_step(actli_frame *parent, actli_cell *node) {
    ACTLI_ASSERT(actli_is_step(node));
    parent->delegated = true;
    if (node->head.state == ACTLI_NODE_ENDED) {
        return ACTL_STEP_DONE;
    }
    if (actli_is_halted(parent->scene)) {
        return ACTL_STEP_RUNNING;
    }
    parent->pass->visits++;
    actli_frame frame = enter(parent, node);
    actl_step_status status =
        node->head.state == ACTLI_NODE_REPLACED ? run_replacement(&frame) : update(&frame);
    if (status == ACTL_STEP_REPLACE) {
        actli_end_step(parent, node, ACTL_REASON_REPLACED);
        if (parent->node && parent->node->head.state == ACTLI_NODE_REPLACED) {
            parent->replacement = frame.replacement;
            return status;
        }
        node->head.state = ACTLI_NODE_REPLACED;
        node[1].progress.cursor = frame.replacement->id;
        status = actli_may_repeat(&frame) ? run_replacement(&frame) : ACTL_STEP_RUNNING;
    }
    if (status == ACTL_STEP_FAILED) {
        actli_report_failure(&frame);
        parent->explained = true;
    }
    if (status != ACTL_STEP_RUNNING) {
        actli_end_step(parent, node,
                       status == ACTL_STEP_FAILED ? ACTL_REASON_FAILED : ACTL_REASON_FINISHED);
    }
    return status;
}

float actli_query_value(actli_frame *parent, actli_cell *node) {
    if (node->head.type == ACTLI_TYPE_NUMBER) {
        return (float)node[1].number;
    }
    actli_frame frame = enter(parent, node);
    const float value = type_of(&frame)->query(&frame.call);
    return isfinite(value) ? value : 0;
}

actli_frame *actli_enclosing(const actl_call *call, uint16_t type) {
    for (actli_frame *frame = actli_frame_of(call)->parent; frame; frame = frame->parent) {
        if (frame->node && frame->node->head.type == type) {
            return frame;
        }
    }
    return NULL;
}

bool actli_may_repeat(actli_frame *frame) {
    if (frame->pass->repeats < ACTL_MAX_INSTANT_REPEATS) {
        frame->pass->repeats++;
        return true;
    }
    if (!(frame->scene->marks & ACTLI_MARK_WARNED)) {
        frame->scene->marks |= ACTLI_MARK_WARNED;
        actl_call_warn(&frame->call, NULL, "steps repeat without time passing; add a wait");
    }
    return false;
}

actl_step_status actli_done_unless_full(const actl_call *call, bool made) {
    return made ? ACTL_STEP_DONE : actl_call_warn(call, NULL, "the runner's pool is full");
}

static actli_cell *argument_of(const actl_call *call, uint32_t index) {
    return call && actli_frame_of(call)->node ? actli_argument(actli_frame_of(call)->node, index)
                                              : NULL;
}

float actl_call_number(const actl_call *call, uint32_t index, float fallback) {
    actli_cell *argument = argument_of(call, index);
    return argument && argument->head.type != ACTLI_TYPE_TEXT && !actli_is_step(argument)
               ? actli_query_value(actli_frame_of(call), argument)
               : fallback;
}

const char *actl_call_text(const actl_call *call, uint32_t index) {
    const actli_cell *argument = argument_of(call, index);
    return argument && argument->head.type == ACTLI_TYPE_TEXT ? actli_node_text(argument) : NULL;
}

actl_vec2 actl_call_shift(const actl_call *call) {
    return call ? actli_frame_of(call)->shift : (actl_vec2){0};
}

actl_step_status actl_call_replace(const actl_call *call, const actl_term *step) {
    actli_frame *frame = actli_frame_of(call);
    if (!frame || !frame->updating || frame->replacement) {
        return ACTL_STEP_FAILED;
    }
    actli_tree_compiler compiler = {.script = call->script,
                                    .out = actli_open_block(call->runner, "", 0),
                                    .depth = frame->depth};
    const actl_result result = actli_compile_step(&compiler, step);
    if (result) {
        return actl_call_warn(call, type_of(frame)->name,
                              result == ACTL_ERROR_CAPACITY ? "there is no room for its replacement"
                                                            : "its replacement is faulty");
    }
    frame->replacement = actli_close_block(call->runner, &compiler.out, ACTLI_BLOCK_REPLACEMENT);
    frame->replacement->id = actli_next_id(call->runner);
    return ACTL_STEP_REPLACE;
}
