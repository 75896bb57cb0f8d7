// The steps that act on scenes and queues, and the input lock.
#include "scenario/engine.h"

/// Starts the last argument, which is a step or a scenario's name.
static actl_step_status launch_last(const actl_call *call, actli_scene_start launch) {
    const actli_cell *node = actli_frame_of(call)->node;
    const actli_cell *what = actli_argument(node, launch.queue ? 1 : 0);
    const actl_term name = {.text = actli_is_step(what) ? NULL : actli_node_text(what)};
    if (name.text && !actli_find_scenario(call->script, name.text)) {
        return actl_call_warn(call, name.text, "the script has no such scenario");
    }
    launch.term = &name;
    launch.step = name.text ? NULL : what;
    actli_pool_block *scene = actli_start_scene(call->script, call->runner, &launch, NULL);
    if (!scene) {
        return actl_call_warn(call, name.text, "the pool is full, or the scenario needs arguments");
    }
    scene->actor = call->actor;
    scene->shift = launch.step ? actl_call_shift(call) : scene->shift; // A name gives today's text.
    actli_inherit_skip(call, scene);
    return ACTL_STEP_DONE;
}

static actl_step_status start(const actl_call *call) {
    return launch_last(call, (actli_scene_start){0});
}

static actl_step_status become(const actl_call *call) {
    return launch_last(call, (actli_scene_start){.replaces = actli_frame_of(call)->scene});
}

static actl_step_status enqueue(const actl_call *call) {
    return launch_last(call, (actli_scene_start){.queue = actl_call_text(call, 0)});
}

static actl_step_status preempt(const actl_call *call) {
    return launch_last(call,
                       (actli_scene_start){.queue = actl_call_text(call, 0), .preempt = true});
}

static actl_step_status for_each_named(const actl_call *call,
                                       actl_result (*change)(actl_runner *, uint32_t scene)) {
    const char *name = actl_call_text(call, 0);
    ACTLI_EACH_BLOCK(block, call->runner) {
        if (actli_is_live(block) && !strcmp(actli_scene_name(block), name)) {
            change(call->runner, block->id);
        }
    }
    return ACTL_STEP_DONE;
}

static actl_result pause_scene(actl_runner *runner, uint32_t scene) {
    return actl_runner_pause(runner, scene, true);
}

static actl_result resume_scene(actl_runner *runner, uint32_t scene) {
    return actl_runner_pause(runner, scene, false);
}

static actl_step_status stop_named(const actl_call *call) {
    return for_each_named(call, actl_runner_stop);
}

static actl_step_status pause_named(const actl_call *call) {
    return for_each_named(call, pause_scene);
}

static actl_step_status resume_named(const actl_call *call) {
    return for_each_named(call, resume_scene);
}

static actl_step_status skip_named(const actl_call *call) {
    return for_each_named(call, actl_runner_skip);
}

static float running(const actl_call *call) {
    return actl_runner_find(call->runner, actl_call_text(call, 0)) ? 1 : 0;
}

static void clear_queue(const actl_call *call) {
    actl_queue_clear(call->runner, actl_call_text(call, 0));
}

static actl_step_status pause_queue(const actl_call *call) {
    return actli_done_unless_full(
        call, actl_queue_pause(call->runner, actl_call_text(call, 0), true) != ACTL_ERROR_CAPACITY);
}

static void resume_queue(const actl_call *call) {
    actl_queue_pause(call->runner, actl_call_text(call, 0), false);
}

static float queued(const actl_call *call) {
    return (float)actl_queue_length(call->runner, actl_call_text(call, 0));
}

/// It also ends a skip that began before the scene got this far.
static void background(const actl_call *call) {
    actli_pool_block *scene = actli_frame_of(call)->scene;
    scene->marks |= ACTLI_MARK_BACKGROUND;
    scene->skipping = false;
}

static void set_lock(const actl_call *call, bool locks) {
    const actli_frame *scenario = actli_enclosing(call, ACTLI_TYPE_NAMED);
    if (scenario) {
        scenario->call.locals[ACTLI_NAMED_LOCKS] = locks;
    } else {
        actli_frame_of(call)->scene->locks = locks;
    }
}

static void lock_input(const actl_call *call) {
    set_lock(call, true);
}

static void unlock_input(const actl_call *call) {
    set_lock(call, false);
}

const actl_step_desc actli_scene_steps[] = {
    {.name = "start", .parameters = "t s", .update = start},
    {.name = "become", .parameters = "t s", .update = become},
    {.name = "stop", .parameters = "t", .update = stop_named},
    {.name = "pause", .parameters = "t", .update = pause_named},
    {.name = "resume", .parameters = "t", .update = resume_named},
    {.name = "skip", .parameters = "t", .update = skip_named},
    {.name = "running", .parameters = "t", .query = running},
    {.name = "enqueue", .parameters = "tt ts", .update = enqueue},
    {.name = "preempt", .parameters = "tt ts", .update = preempt},
    {.name = "clear_queue", .parameters = "t", .start = clear_queue},
    {.name = "pause_queue", .parameters = "t", .update = pause_queue},
    {.name = "resume_queue", .parameters = "t", .start = resume_queue},
    {.name = "queued", .parameters = "t", .query = queued},
    {.name = "background", .parameters = "", .start = background},
    {.name = "lock_input", .parameters = "", .start = lock_input},
    {.name = "unlock_input", .parameters = "", .start = unlock_input},
    {0},
};
