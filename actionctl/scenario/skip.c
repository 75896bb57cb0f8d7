// A skip runs scenes through tick after tick, together, while the world stands still. So their
// effects come in the order that watching gives.
#include "scenario/engine.h"

/// How many steps one skip may run before it gives up.
enum { MAX_SKIP_VISITS = 16 * 1024 * 1024 };

static bool is_being_skipped(const actli_block *block) {
    return actli_is_live(block) && (block->marks & ACTLI_MARK_SKIPPED) && block->skipping &&
           !actli_is_halted(block);
}

/// Returns the last scene that ran, or NULL.
static actli_block *run_round(const actli_frame *tick) {
    actli_pass *pass = tick->pass;
    actli_block *last = NULL;
    pass->advancing = pass->changed = pass->listening = false;
    ACTLI_EACH_BLOCK(block, tick->call.runner) {
        pass->visits++;
        if (!is_being_skipped(block)) {
            continue;
        }
        if (block->fresh) {
            block->fresh = false;
            pass->advancing = true;
        } else {
            actli_run_scene(tick, block);
        }
        last = block;
    }
    return last;
}

/// A scene that is still to be skipped, but is not marked, is skipped on the next step.
static void put_off(actl_runner *runner) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (is_being_skipped(block)) {
            block->marks &= (uint8_t)~ACTLI_MARK_SKIPPED;
        }
    }
}

void actli_run_skips(const actli_frame *tick) {
    bool any = false;
    ACTLI_EACH_BLOCK(block, tick->call.runner) {
        if (actli_is_live(block) && block->skipping) {
            block->marks |= ACTLI_MARK_SKIPPED;
            any = true;
        }
    }
    const actli_pass *pass = tick->pass;
    while (any) {
        actli_frame frame = *tick;
        frame.scene = run_round(tick);
        any = frame.scene && (pass->advancing || (pass->changed && pass->listening));
        if (any && pass->emitted > ACTL_MAX_SKIP_EVENTS) {
            put_off(tick->call.runner);
            return;
        }
        if (any && pass->visits > MAX_SKIP_VISITS) {
            frame.call.scene = frame.scene->id;
            actl_call_warn(&frame.call, NULL, "the scene is too long to skip at once");
            return;
        }
    }
}

void actli_pass_on_skip(const actl_call *call, actli_block *started) {
    const actli_frame *frame = actli_frame_of(call);
    if (!call->skipping || frame->endless || *actli_label(started)) {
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

static bool is_call_of(const actli_frame *frame, const actli_cell *node, const char *name) {
    return !actli_is_literal(node) &&
           !strcmp(frame->call.script->types[node->head.type].name, name);
}

/// The text that names the flag or item which a node changes, or NULL.
static const actli_cell *name_written(const actli_frame *frame, const actli_cell *node) {
    static const char *const flag_steps[] = {"set", "clear", "add", "tween"};
    for (size_t i = 0; i < ACTLI_COUNT(flag_steps); i++) {
        if (is_call_of(frame, node, flag_steps[i])) {
            return actli_first(node);
        }
    }
    return is_call_of(frame, node, "give") || is_call_of(frame, node, "take")
               ? actli_argument(node, 1)
               : NULL;
}

static bool writes(const actli_frame *loop, const actli_cell *name) {
    const actli_cell *end = actli_after(loop->node);
    for (const actli_cell *node = loop->node; node < end; node = actli_first(node)) {
        loop->pass->visits++;
        const actli_cell *written = name_written(loop, node);
        if (written && !strcmp(actli_text(written), actli_text(name))) {
            return true;
        }
    }
    return false;
}

bool actli_can_end_itself(actli_frame *loop) {
    const actli_cell *condition = actli_first(loop->node);
    for (const actli_cell *node = condition;
         node < actli_after(condition) && loop->pass->visits <= MAX_SKIP_VISITS;
         node = actli_first(node)) {
        if (is_call_of(loop, node, "random") ||
            (is_call_of(loop, node, "flag") && writes(loop, actli_first(node))) ||
            (is_call_of(loop, node, "has") && writes(loop, actli_argument(node, 1)))) {
            return true;
        }
    }
    return false;
}
