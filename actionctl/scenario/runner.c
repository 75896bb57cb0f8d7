// A runner's life, and its tick.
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
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory");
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

static actli_frame open_scene(const actli_frame *tick, actli_block *scene) {
    actli_frame frame = *tick;
    frame.scene = scene;
    frame.call.scene = scene->id;
    frame.call.skipping = scene->skipping;
    return frame;
}

static void close_scene(const actli_frame *tick, actli_block *scene) {
    actli_frame frame = open_scene(tick, scene);
    actli_end_step(&frame, actli_root(scene), ACTL_REASON_INTERRUPTED);
    actli_free_block(frame.call.runner, scene);
    const char *name = actli_scene_name(scene);
    frame.call.reason = (actl_reason)scene->ending;
    actl_call_emit(
        &frame.call,
        &(actl_event){.type = ACTL_EVENT_SCENARIO_END, .reason = frame.call.reason, .name = name});
    if (frame.call.script->host.ended) {
        frame.call.script->host.ended(&frame.call, name);
    }
}

/// Runs the clean-ups and suspensions that are owed. They may stop or pause more scenes in turn.
static void settle(const actli_frame *tick) {
    actl_runner *runner = tick->call.runner;
    while (runner->unsettled) {
        runner->unsettled = false;
        ACTLI_EACH_BLOCK(block, runner) {
            if (block->kind == ACTLI_BLOCK_SCENE && block->ending) {
                close_scene(tick, block);
            } else if (block->kind == ACTLI_BLOCK_SCENE && actli_is_halted(block)) {
                actli_frame frame = open_scene(tick, block);
                actli_suspend_step(&frame, actli_root(block));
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
            if (actli_evaluate(&frame, actli_first(packet)) == 0) {
                actli_stop_scene(frame.call.runner, block, ACTL_REASON_CONDITION);
            }
        }
    }
}

void actli_run_scene(const actli_frame *tick, actli_block *scene) {
    actli_frame frame = open_scene(tick, scene);
    frame.pass->repeats = 0;
    const actl_step_status status = actli_run_step(&frame, actli_root(scene));
    if (status != ACTL_STEP_RUNNING) {
        const actl_reason success =
            frame.call.skipping && scene->skipping ? ACTL_REASON_SKIPPED : ACTL_REASON_FINISHED;
        actli_stop_scene(frame.call.runner, scene,
                         status == ACTL_STEP_FAILED ? ACTL_REASON_FAILED : success);
    }
    settle(tick);
}

static actl_result check_runner(const actl_script *script, const actl_runner *runner) {
    if (!script || !runner || runner->layout != script->layout) {
        return ACTL_ERROR_ARGUMENT;
    }
    return runner->busy ? ACTL_ERROR_BUSY : ACTL_OK;
}

static actli_frame open_tick(const actl_script *script, actl_runner *runner, actli_pass *pass,
                             void *user) {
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
    actli_compact(runner);
    actli_pass pass = {.events = events, .tick = tick};
    const actli_frame frame = open_tick(script, runner, &pass, user);
    runner->busy = true;
    drop_unwanted_packets(&frame);
    settle(&frame);

    ACTLI_EACH_BLOCK(block, runner) {
        block->fresh = false;
    }
    actli_run_skips(&frame);
    ACTLI_EACH_BLOCK(block, runner) {
        if (actli_is_live(block) && !block->fresh && !(block->marks & ACTLI_MARK_SKIPPED) &&
            !block->skipping && !actli_is_halted(block)) {
            actli_run_scene(&frame, block);
        }
    }
    ACTLI_EACH_BLOCK(block, runner) {
        block->skipping = block->skipping && !(block->marks & ACTLI_MARK_SKIPPED);
        block->marks &= (uint8_t)~ACTLI_MARK_SKIPPED;
        block->fresh = false;
    }
    runner->busy = false;
    return ACTL_OK;
}

actl_result actl_runner_observe(const actl_script *script, actl_runner *runner,
                                const actl_event *events, size_t count, void *user) {
    const actl_result result =
        count && !events ? ACTL_ERROR_ARGUMENT : check_runner(script, runner);
    if (!result && count) {
        actli_pass pass = {0};
        const actli_frame frame = open_tick(script, runner, &pass, user);
        runner->busy = true;
        actli_observe(&frame.call, events, count);
        runner->busy = false;
    }
    return result;
}
