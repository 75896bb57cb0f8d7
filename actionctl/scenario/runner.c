// Creates a runner, and runs its tick: packets are dropped, skips run, and then the other scenes.
#include "scenario/engine.h"

size_t actl_runner_size(const actl_script *script) {
    return script ? sizeof(actl_runner) + 2 * (size_t)script->capacity * sizeof(actli_cell) : 0;
}

actl_runner *actl_runner_init(const actl_script *script, void *memory, uint64_t seed) {
    if (!script || !memory || (uintptr_t)memory % sizeof(actli_cell)) {
        return NULL;
    }
    actl_runner *runner = memory;
    *runner = (actl_runner){.random = seed, .layout = script->layout, .capacity = script->capacity};
    return runner;
}

actl_runner *actl_runner_create(const actl_script *script, uint64_t seed, actl_error *error) {
    if (!script) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the script is NULL");
        return NULL;
    }
    void *memory = actli_allocate(&script->arena.allocator, 1, actl_runner_size(script));
    if (!memory) {
        actli_fail_memory(error);
    }
    return actl_runner_init(script, memory, seed);
}

void actl_runner_destroy(const actl_script *script, actl_runner *runner) {
    if (script) {
        actli_release(&script->arena.allocator, runner);
    }
}

size_t actl_runner_used(const actl_runner *runner) {
    return runner ? sizeof *runner + runner->used * sizeof(actli_cell) : 0;
}

static actli_frame open_scene(const actli_frame *tick, actli_pool_block *scene) {
    actli_frame frame = *tick;
    frame.scene = scene;
    frame.shift = scene->shift;
    frame.call.scene = scene->id;
    frame.call.actor = scene->actor;
    frame.call.skipping = scene->skipping;
    return frame;
}

static void close_scene(const actli_frame *tick, actli_pool_block *scene) {
    actli_frame frame = open_scene(tick, scene);
    actli_end_step(&frame, actli_block_root(scene), ACTL_REASON_INTERRUPTED);
    actli_free_block(frame.call.runner, scene);
    const char *name = actli_scene_name(scene);
    frame.call.reason = (actl_reason)scene->ending;
    const char *queue = *actli_block_label(scene) ? actli_block_label(scene) : NULL;
    actl_call_emit(&frame.call, &(actl_event){.type = ACTL_EVENT_SCENARIO_END,
                                              .reason = frame.call.reason,
                                              .name = name,
                                              .detail = queue});
    if (frame.call.script->host.ended) {
        frame.call.script->host.ended(&frame.call, name);
    }
}

/// Runs the clean-ups and suspensions that are owed. They may stop or pause more scenes in turn.
static void run_cleanups(const actli_frame *tick) {
    actl_runner *runner = tick->call.runner;
    while (runner->cleanup_due) {
        runner->cleanup_due = false;
        ACTLI_EACH_BLOCK(block, runner) {
            if (block->kind == ACTLI_BLOCK_SCENE && block->ending) {
                close_scene(tick, block);
            } else if (block->kind == ACTLI_BLOCK_SCENE && actli_is_halted(block)) {
                actli_frame frame = open_scene(tick, block);
                actli_suspend_step(&frame, actli_block_root(block));
            }
        }
    }
}

/// A packet that waits its turn is dropped as surely as one that runs.
static void drop_unwanted_packets(const actli_frame *tick) {
    ACTLI_EACH_BLOCK(block, tick->call.runner) {
        actli_cell *packet = actli_is_live(block) ? actli_packet_of(block) : NULL;
        if (packet) {
            actli_frame frame = open_scene(tick, block);
            if (actli_query_value(&frame, actli_first_argument(packet)) == 0) {
                actli_stop_scene(frame.call.runner, block, ACTL_REASON_CONDITION);
            }
        }
    }
}

/// Runs a tick of a scene, and then the clean-ups that are due.
static void run_scene(const actli_frame *tick, actli_pool_block *scene) {
    actli_frame frame = open_scene(tick, scene);
    frame.pass->repeats = 0;
    const actl_step_status status = actli_run_step(&frame, actli_block_root(scene));
    if (status != ACTL_STEP_RUNNING) {
        const actl_reason success =
            frame.call.skipping && scene->skipping ? ACTL_REASON_SKIPPED : ACTL_REASON_FINISHED;
        actli_stop_scene(frame.call.runner, scene,
                         status == ACTL_STEP_FAILED ? ACTL_REASON_FAILED : success);
    }
    run_cleanups(tick);
}

static bool is_being_skipped(const actli_pool_block *block) {
    return actli_is_live(block) && (block->marks & ACTLI_MARK_SKIPPED) && block->skipping &&
           !actli_is_halted(block);
}

/// Returns the last scene that ran, or NULL.
static actli_pool_block *run_round(const actli_frame *tick) {
    actli_runner_pass *pass = tick->pass;
    actli_pool_block *last = NULL;
    pass->advancing = pass->changed = pass->listening = false;
    ACTLI_EACH_BLOCK(block, tick->call.runner) {
        pass->visits++;
        if (!is_being_skipped(block)) {
            continue;
        }
        if (block->just_woken) {
            block->just_woken = false;
            pass->advancing = true;
        } else {
            run_scene(tick, block);
        }
        last = block;
    }
    return last;
}

/// A scene that is still to be skipped, but is not marked, is skipped on the next step.
static void defer_skips(actl_runner *runner) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (is_being_skipped(block)) {
            block->marks &= (uint8_t)~ACTLI_MARK_SKIPPED;
        }
    }
}

/// Runs the scenes that were told to skip through tick after tick, together, while the world stands
/// still. So their effects come in the order that watching gives.
static void run_skips(const actli_frame *tick) {
    bool any = false;
    ACTLI_EACH_BLOCK(block, tick->call.runner) {
        if (actli_is_live(block) && block->skipping) {
            block->marks |= ACTLI_MARK_SKIPPED;
            any = true;
        }
    }
    const actli_runner_pass *pass = tick->pass;
    while (any) {
        actli_frame frame = *tick;
        frame.scene = run_round(tick);
        any = frame.scene && (pass->advancing || (pass->changed && pass->listening));
        if (any && pass->emitted > ACTL_MAX_SKIP_EVENTS) {
            defer_skips(tick->call.runner);
            return;
        }
        if (any && pass->visits > ACTLI_MAX_SKIP_VISITS) {
            frame.call.scene = frame.scene->id;
            actl_call_warn(&frame.call, NULL, "the scene is too long to skip at once");
            return;
        }
    }
}

static actl_result check_runner(const actl_script *script, const actl_runner *runner) {
    if (!script || !runner || runner->layout != script->layout) {
        return ACTL_ERROR_ARGUMENT;
    }
    return runner->busy ? ACTL_ERROR_BUSY : ACTL_OK;
}

static actli_frame open_tick(const actl_script *script, actl_runner *runner,
                             actli_runner_pass *pass, void *user) {
    return (actli_frame){
        .call = {.script = script, .runner = runner, .user = user, .context = script->host.context},
        .pass = pass};
}

actl_result actl_runner_step(const actl_script *script, actl_runner *runner, uint32_t tick,
                             void *user, actl_events *events) {
    const actl_result result = check_runner(script, runner);
    if (result || !runner->used) {
        return result;
    }
    actli_compact_pool(runner);
    actli_runner_pass pass = {.events = events, .tick = tick};
    const actli_frame frame = open_tick(script, runner, &pass, user);
    runner->busy = true;
    drop_unwanted_packets(&frame);
    run_cleanups(&frame);

    ACTLI_EACH_BLOCK(block, runner) {
        block->just_woken = false;
    }
    run_skips(&frame);
    ACTLI_EACH_BLOCK(block, runner) {
        if (actli_is_live(block) && !block->just_woken && !(block->marks & ACTLI_MARK_SKIPPED) &&
            !block->skipping && !actli_is_halted(block)) {
            run_scene(&frame, block);
        }
    }
    ACTLI_EACH_BLOCK(block, runner) {
        block->skipping = block->skipping && !(block->marks & ACTLI_MARK_SKIPPED);
        block->marks &= (uint8_t)~ACTLI_MARK_SKIPPED;
        block->just_woken = false;
    }
    runner->busy = false;
    return ACTL_OK;
}

actl_result actl_runner_observe(const actl_script *script, actl_runner *runner,
                                const actl_event *events, size_t count, void *user) {
    const actl_result result =
        count && !events ? ACTL_ERROR_ARGUMENT : check_runner(script, runner);
    if (!result && count) {
        actli_runner_pass pass = {0};
        const actli_frame frame = open_tick(script, runner, &pass, user);
        runner->busy = true;
        actli_observe(&frame.call, events, count);
        runner->busy = false;
    }
    return result;
}
