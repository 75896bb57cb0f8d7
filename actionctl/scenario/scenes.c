// Starting and stopping scenes, and the command queues, which only decide which scenes may run.
#include "scenario/engine.h"

#include <math.h>
#include <string.h>

static bool is_in_queue(const actli_pool_block *block, const char *queue) {
    return actli_is_live(block) && !strcmp(actli_block_label(block), queue);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static bool is_queue_name(const char *queue) {
    return queue && *queue;
}

/// Lets the first packet of a queue run, unless the queue is paused, and makes the others wait.
static void order_queue(actl_runner *runner, const char *queue) {
    const actli_pool_block *first = NULL;
    ACTLI_EACH_BLOCK(block, runner) {
        if (is_in_queue(block, queue) && (!first || block->order < first->order)) {
            first = block;
        }
    }
    const bool paused = actli_get_variable(runner, ACTLI_BLOCK_PAUSED_QUEUE, "", queue) != 0;
    ACTLI_EACH_BLOCK(block, runner) {
        if (is_in_queue(block, queue)) {
            const bool waiting = paused || block != first;
            block->just_woken |= runner->busy && block->waiting && !waiting;
            block->waiting = waiting;
        }
    }
    runner->cleanup_due = true;
}

/// Gives a new packet the first or the last place, and keeps the places counting from zero.
static void join_queue(actl_runner *runner, actli_pool_block *packet, bool preempt) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (block != packet && is_in_queue(block, actli_block_label(packet))) {
            block->order += preempt;
            packet->order += !preempt;
        }
    }
}

static void leave_queue(actl_runner *runner, const actli_pool_block *packet) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (is_in_queue(block, actli_block_label(packet)) && block->order > packet->order) {
            block->order--;
        }
    }
}

void actli_stop_scene(actl_runner *runner, actli_pool_block *scene, actl_reason reason) {
    if (scene->ending) {
        return;
    }
    scene->ending = (uint8_t)reason;
    runner->cleanup_due = true;
    if (*actli_block_label(scene) && reason != ACTL_REASON_REPLACED) {
        leave_queue(runner, scene);
        order_queue(runner, actli_block_label(scene));
    }
}

actli_pool_block *actli_start_scene(const actl_script *script, actl_runner *runner,
                                    const actli_scene_start *launch, actl_error *error) {
    if (!script || !runner || runner->layout != script->layout) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "there is no runner that was made for this script");
        return NULL;
    }
    actli_pool_block *old = launch->replaces;
    const char *queue = old ? actli_block_label(old) : or_empty(launch->queue);
    actli_tree_compiler compiler = {.script = script,
                                    .out = actli_open_block(runner, queue, old ? old->span : 0),
                                    .error = error};
    if (launch->step) {
        actli_cell *copy = actli_put_cells(&compiler.out, launch->step->head.span);
        if (copy) {
            memcpy(copy, launch->step, launch->step->head.span * sizeof *copy);
        }
    } else if (actli_compile_step(&compiler, launch->term)) {
        return NULL;
    }
    actli_pool_block *scene = actli_close_block(runner, &compiler.out, ACTLI_BLOCK_SCENE);
    if (!scene) {
        actli_fail(error, ACTL_ERROR_CAPACITY, "the runner's pool is full");
        return NULL;
    }
    scene->id = old ? old->id : actli_next_id(runner);
    scene->just_woken = runner->busy;
    if (old) {
        scene->order = old->order;
        scene->actor = old->actor;
        actli_stop_scene(runner, old, ACTL_REASON_REPLACED);
    } else if (*queue) {
        join_queue(runner, scene, launch->preempt);
    }
    if (*queue) {
        order_queue(runner, queue);
    }
    return scene;
}

actli_cell *actli_packet_of(const actli_pool_block *scene) {
    actli_cell *node = actli_block_root(scene);
    while (node->head.type == ACTLI_TYPE_NAMED) {
        node = actli_argument(node, 1);
    }
    return node->head.type == ACTLI_TYPE_PACKET && *actli_block_label(scene) ? node : NULL;
}

bool actli_is_skippable(const actli_pool_block *scene) {
    return actli_is_live(scene) && !*actli_block_label(scene) && !scene->paused &&
           !(scene->marks & ACTLI_MARK_BACKGROUND);
}

uint32_t actl_runner_start(const actl_script *script, actl_runner *runner,
                           const actl_term *scenario, actl_error *error) {
    const actli_pool_block *scene =
        actli_start_scene(script, runner, &(actli_scene_start){.term = scenario}, error);
    return scene ? scene->id : 0;
}

actl_result actl_runner_replace(const actl_script *script, actl_runner *runner, uint32_t scene,
                                const actl_term *scenario, actl_error *error) {
    actl_error unwanted;
    error = error ? error : &unwanted;
    const actli_scene_start launch = {
        .term = scenario, .replaces = actli_find_block(runner, ACTLI_BLOCK_SCENE, scene)};
    if (!launch.replaces) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "no scene has the id %u", scene);
    }
    return actli_start_scene(script, runner, &launch, error) ? ACTL_OK : error->code;
}

actl_result actl_runner_stop(actl_runner *runner, uint32_t scene) {
    actli_pool_block *block = actli_find_block(runner, ACTLI_BLOCK_SCENE, scene);
    if (block) {
        actli_stop_scene(runner, block, ACTL_REASON_CANCELLED);
    }
    return block ? ACTL_OK : ACTL_ERROR_NOT_FOUND;
}

actl_result actl_runner_pause(actl_runner *runner, uint32_t scene, bool paused) {
    actli_pool_block *block = actli_find_block(runner, ACTLI_BLOCK_SCENE, scene);
    if (block) {
        block->paused = paused;
        runner->cleanup_due = true;
    }
    return block ? ACTL_OK : ACTL_ERROR_NOT_FOUND;
}

actl_result actl_runner_skip(actl_runner *runner, uint32_t scene) {
    actl_result result = ACTL_ERROR_NOT_FOUND;
    ACTLI_EACH_BLOCK(block, runner) {
        if (scene ? actli_is_live(block) && block->id == scene : actli_is_skippable(block)) {
            block->skipping = true;
            block->paused = false;
            result = ACTL_OK;
        }
    }
    return result;
}

uint32_t actl_runner_find(const actl_runner *runner, const char *name) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (name && actli_is_live(block) && !strcmp(actli_scene_name(block), name)) {
            return block->id;
        }
    }
    return 0;
}

uint32_t actl_runner_scene_at(const actl_runner *runner, size_t index) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (actli_is_live(block) && index-- == 0) {
            return block->id;
        }
    }
    return 0;
}

const char *actl_runner_name(const actl_runner *runner, uint32_t scene) {
    const actli_pool_block *block = actli_find_block(runner, ACTLI_BLOCK_SCENE, scene);
    return block ? actli_scene_name(block) : NULL;
}

uint32_t actl_runner_actor(const actl_runner *runner, uint32_t scene) {
    const actli_pool_block *block = actli_find_block(runner, ACTLI_BLOCK_SCENE, scene);
    return block ? block->actor : 0;
}

actl_result actl_runner_set_actor(actl_runner *runner, uint32_t scene, uint32_t actor) {
    actli_pool_block *block = actli_find_block(runner, ACTLI_BLOCK_SCENE, scene);
    if (block) {
        block->actor = actor;
    }
    return block ? ACTL_OK : ACTL_ERROR_NOT_FOUND;
}

actl_result actl_runner_shift(actl_runner *runner, const actl_vec2 *shift) {
    if (!runner) {
        return ACTL_ERROR_ARGUMENT;
    }
    const actl_vec2 by = shift ? *shift : (actl_vec2){0};
    if (!isfinite(by.x) || !isfinite(by.y)) {
        return ACTL_ERROR_ARGUMENT;
    }
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == ACTLI_BLOCK_SCENE || block->kind == ACTLI_BLOCK_REPLACEMENT) {
            block->shift = shift ? actli_shift_point(block->shift, by) : by;
        }
    }
    return ACTL_OK;
}

uint32_t actl_queue_push(const actl_script *script, actl_runner *runner, const char *queue,
                         const actl_term *packet, bool preempt, actl_error *error) {
    if (!is_queue_name(queue)) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "a queue needs a name");
        return 0;
    }
    const actli_scene_start launch = {.term = packet, .queue = queue, .preempt = preempt};
    const actli_pool_block *scene = actli_start_scene(script, runner, &launch, error);
    return scene ? scene->id : 0;
}

actl_result actl_queue_clear(actl_runner *runner, const char *queue) {
    if (!runner || !is_queue_name(queue)) {
        return ACTL_ERROR_ARGUMENT;
    }
    ACTLI_EACH_BLOCK(block, runner) {
        if (is_in_queue(block, queue)) {
            block->ending = ACTL_REASON_CANCELLED;
            runner->cleanup_due = true;
        }
    }
    return ACTL_OK;
}

actl_result actl_queue_pause(actl_runner *runner, const char *queue, bool paused) {
    if (!runner || !is_queue_name(queue)) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!actli_set_variable(runner, ACTLI_BLOCK_PAUSED_QUEUE, "", queue, paused ? 1 : 0)) {
        return ACTL_ERROR_CAPACITY;
    }
    order_queue(runner, queue);
    return ACTL_OK;
}

uint32_t actl_queue_length(const actl_runner *runner, const char *queue) {
    uint32_t length = 0;
    ACTLI_EACH_BLOCK(block, runner) {
        length += is_queue_name(queue) && is_in_queue(block, queue);
    }
    return length;
}

float actl_runner_get(const actl_runner *runner, const char *owner, const char *name) {
    return name ? actli_get_variable(runner, ACTLI_BLOCK_VALUE, or_empty(owner), name) : 0;
}

actl_result actl_runner_set(actl_runner *runner, const char *owner, const char *name, float value) {
    if (!runner || !name || !isfinite(value)) {
        return ACTL_ERROR_ARGUMENT;
    }
    return actli_set_variable(runner, ACTLI_BLOCK_VALUE, or_empty(owner), name, value)
               ? ACTL_OK
               : ACTL_ERROR_CAPACITY;
}

const char *actl_runner_list(const actl_runner *runner, const char *owner, size_t index) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == ACTLI_BLOCK_VALUE && block->value != 0 &&
            !strcmp(actli_block_label(block), or_empty(owner)) && index-- == 0) {
            return actli_node_text(actli_block_root(block));
        }
    }
    return NULL;
}
