// Writes a runner as a save, or as a hash of the same state.
#include "scenario/save_format.h"

static void write_terms(actli_writer *writer, const actl_script *script, const actli_cell *root) {
    for (const actli_cell *node = root; node < actli_after(root); node = actli_first(node)) {
        if (node->head.type == ACTLI_TYPE_NUMBER) {
            actli_write_uint(writer, TERM_NUMBER, 1);
            actli_write_float(writer, (float)node[1].number);
        } else if (node->head.type == ACTLI_TYPE_TEXT) {
            actli_write_uint(writer, TERM_TEXT, 1);
            actli_write_string(writer, actli_text(node));
        } else {
            uint32_t count = 0;
            ACTLI_EACH_ARGUMENT(argument, node) {
                count++;
            }
            actli_write_uint(writer, TERM_CALL, 1);
            actli_write_string(writer, script->types[node->head.type].name);
            actli_write_uint(writer, count, 4);
        }
    }
}

/// The cursor as a count of arguments, since offsets depend on how many locals steps have.
static uint32_t portable_cursor(const actli_cell *node) {
    uint32_t index = 0;
    ACTLI_EACH_ARGUMENT(argument, node) {
        index++;
        if (argument == actli_current(node)) {
            return index;
        }
    }
    return 0;
}

static void write_state(actli_writer *writer, const actli_cell *node) {
    actli_write_uint(writer, node->head.state, 1);
    if (node->head.state == ACTLI_NODE_REPLACED) {
        actli_write_uint(writer, node[1].progress.cursor, 4);
    } else if (node->head.state != ACTLI_NODE_IDLE && node->head.state != ACTLI_NODE_ENDED) {
        actli_write_uint(writer, portable_cursor(node), 4);
        actli_write_uint(writer, node[1].progress.ticks, 4);
        actli_write_uint(writer, (uint64_t)node->head.body - ACTLI_STEP_CELLS, 1);
        for (int i = ACTLI_STEP_CELLS; i < node->head.body; i++) {
            actli_write_double(writer, node[i].number);
        }
        ACTLI_EACH_ARGUMENT(argument, node) {
            if (actli_is_step(argument)) {
                write_state(writer, argument);
            }
        }
    }
}

static unsigned flags_of(const actli_block *block) {
    return (block->paused ? PAUSED : 0U) | (block->waiting ? WAITING : 0U) |
           (block->skipping ? SKIPPING : 0U) | (block->locks ? LOCKS : 0U) |
           (block->marks & ACTLI_MARK_BACKGROUND ? BACKGROUND : 0U) |
           (block->marks & ACTLI_MARK_WARNED ? WARNED : 0U);
}

static void write_header(actli_writer *writer, const actli_block *block) {
    actli_write_uint(writer, block->id, 4);
    actli_write_uint(writer, (uint32_t)block->order, 4);
    actli_write_float(writer, block->value);
    actli_write_vec2(writer, block->camera);
    actli_write_uint(writer, block->ending, 1);
    actli_write_uint(writer, flags_of(block), 1);
}

size_t actl_runner_save(const actl_script *script, const actl_runner *runner, void *buffer,
                        size_t capacity) {
    if (!script || !runner || runner->layout != script->layout || runner->busy) {
        return 0;
    }
    actli_writer writer = {.data = buffer, .capacity = buffer ? capacity : 0};
    actli_write_bytes(&writer, save_tag, sizeof save_tag);
    actli_write_uint(&writer, SAVE_VERSION, 4);
    actli_write_uint(&writer, runner->random, 8);
    actli_write_uint(&writer, runner->serial, 4);
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == ACTLI_BLOCK_FREE) {
            continue;
        }
        actli_write_uint(&writer, block->kind, 1);
        actli_write_string(&writer, actli_label(block));
        write_terms(&writer, script, actli_root(block));
        write_header(&writer, block);
        if (has_tree(block)) {
            write_state(&writer, actli_root(block));
        }
    }
    const bool fits = writer.data && writer.size <= writer.capacity;
    actli_write_uint(&writer, fits ? actli_hash(ACTLI_HASH_SEED, writer.data, writer.size) : 0,
                     CHECKSUM_BYTES);
    return writer.size;
}

/// Covers the steps that have started, and not their text: that is in a scene's `fingerprint`.
static uint64_t hash_state(uint64_t hash, const actli_cell *node) {
    hash = actli_mix(hash, node->head.state);
    if (node->head.state == ACTLI_NODE_IDLE || node->head.state == ACTLI_NODE_ENDED) {
        return hash;
    }
    hash = actli_mix(hash, node[1].progress.cursor);
    if (node->head.state == ACTLI_NODE_REPLACED) {
        return hash;
    }
    hash = actli_mix(hash, node[1].progress.ticks);
    for (int i = ACTLI_STEP_CELLS; i < node->head.body; i++) {
        hash = actli_mix_number(hash, node[i].number);
    }
    ACTLI_EACH_ARGUMENT(argument, node) {
        hash = actli_is_step(argument) ? hash_state(hash, argument) : hash;
    }
    return hash;
}

uint64_t actl_runner_hash(const actl_runner *runner) {
    if (!runner) {
        return 0;
    }
    uint64_t hash = actli_mix(actli_mix(ACTLI_HASH_SEED, runner->random), runner->serial);
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == ACTLI_BLOCK_FREE) {
            continue;
        }
        hash = actli_mix(actli_mix(hash, block->fingerprint),
                         (uint64_t)block->id << 32U | (uint32_t)block->order);
        hash =
            actli_mix(hash, flags_of(block) << 16U | (unsigned)block->ending << 8U | block->kind);
        hash = actli_mix_number(
            actli_mix_number(actli_mix_number(hash, block->value), block->camera.x),
            block->camera.y);
        hash = has_tree(block) ? hash_state(hash, actli_root(block)) : hash;
    }
    return hash;
}
