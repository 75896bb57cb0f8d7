// What a skip must work out so that it ends: which new scenes to skip too, and which loops can end.
#include "scenario/engine.h"

void actli_inherit_skip(const actl_call *call, actli_pool_block *started) {
    const actli_frame *frame = actli_frame_of(call);
    if (!call->skipping || frame->endless || *actli_block_label(started)) {
        return;
    }
    // Scenes that have ended keep their place until the next step. One that is older than this
    // scene and the same as the new one may be what led here.
    ACTLI_EACH_BLOCK(block, call->runner) {
        if (block <= frame->scene && (block->marks & ACTLI_MARK_SKIPPED) &&
            block->fingerprint == started->fingerprint) {
            return;
        }
    }
    started->skipping = true;
    started->marks |= ACTLI_MARK_SKIPPED;
}

/// `names` are separated by spaces.
static bool is_call_of(const actli_frame *frame, const actli_cell *node, const char *names) {
    return !actli_is_literal(node) &&
           actli_is_one_of(frame->call.script->types[node->head.type].name, names);
}

/// The text that names the flag or item which a node changes, or NULL.
static const actli_cell *name_written(const actli_frame *frame, const actli_cell *node) {
    if (is_call_of(frame, node, "set clear add tween")) {
        return actli_first_argument(node);
    }
    return is_call_of(frame, node, "give take") ? actli_argument(node, 1) : NULL;
}

static bool writes(const actli_frame *loop, const actli_cell *name) {
    const actli_cell *end = actli_node_end(loop->node);
    for (const actli_cell *node = loop->node; node < end; node = actli_first_argument(node)) {
        loop->pass->visits++;
        const actli_cell *written = name_written(loop, node);
        if (written && !strcmp(actli_node_text(written), actli_node_text(name))) {
            return true;
        }
    }
    return false;
}

bool actli_can_end_itself(actli_frame *loop) {
    const actli_cell *condition = actli_first_argument(loop->node);
    for (const actli_cell *node = condition;
         node < actli_node_end(condition) && loop->pass->visits <= ACTLI_MAX_SKIP_VISITS;
         node = actli_first_argument(node)) {
        if (is_call_of(loop, node, "random") ||
            (is_call_of(loop, node, "flag") && writes(loop, actli_first_argument(node))) ||
            (is_call_of(loop, node, "has") && writes(loop, actli_argument(node, 1)))) {
            return true;
        }
    }
    return false;
}
