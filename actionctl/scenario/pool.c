// Adds, finds and frees the blocks of a runner, and walks their trees.
#include "scenario/pool.h"

#include <string.h>

_Static_assert(sizeof(actli_cell) == 8 && sizeof(actli_pool_block) == 56 &&
                   sizeof(actl_runner) == 32,
               "the pool must have no padding, as snapshots are compared by their bytes");

actli_cell *actli_argument(const actli_cell *node, uint32_t index) {
    ACTLI_EACH_ARGUMENT(argument, node) {
        if (index-- == 0) {
            return argument;
        }
    }
    return NULL;
}

void actli_rewind(actli_cell *node) {
    const actli_cell *end = actli_node_end(node);
    while (node < end) {
        if (actli_is_step(node) && node->head.state != ACTLI_NODE_IDLE) {
            node->head.state = ACTLI_NODE_IDLE;
            memset(node + 1, 0, (node->head.body - 1U) * sizeof *node);
            node = actli_first_argument(node);
        } else {
            node = actli_node_end(node);
        }
    }
}

actli_pool_block *actli_find_block(const actl_runner *runner, actli_pool_block_kind kind,
                                   uint32_t id) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->id == id && block->kind == kind && !block->ending) {
            return block;
        }
    }
    return NULL;
}

const char *actli_scene_name(const actli_pool_block *scene) {
    const actli_cell *root = actli_block_root(scene);
    return root->head.type == ACTLI_TYPE_NAMED ? actli_node_text(actli_first_argument(root))
                                               : actli_block_label(scene);
}

uint32_t actli_next_id(actl_runner *runner) {
    runner->serial += runner->serial == UINT32_MAX ? 2 : 1;
    return runner->serial;
}

actli_cell *actli_put_cells(actli_cell_writer *writer, size_t count) {
    if (writer->full || count > writer->limit - writer->count) {
        writer->full = true;
        return NULL;
    }
    writer->count += count;
    if (!writer->cells) {
        return NULL;
    }
    return memset(writer->cells + writer->count - count, 0, count * sizeof(actli_cell));
}

void actli_put_text(actli_cell_writer *writer, const char *text) {
    const size_t length = strlen(text);
    const size_t span = 2 + length / sizeof(actli_cell);
    actli_cell *node = actli_put_cells(writer, span);
    if (node) {
        node->head.span = (uint32_t)span;
        node->head.type = ACTLI_TYPE_TEXT;
        memcpy(node + 1, text, length + 1);
    }
}

actli_cell_writer actli_open_block(actl_runner *runner, const char *label, size_t credit) {
    size_t live = 0;
    ACTLI_EACH_BLOCK(block, runner) {
        live += block->kind != ACTLI_BLOCK_FREE && !block->ending ? block->span : 0;
    }
    const size_t allowed = live - credit < runner->capacity ? runner->capacity - live + credit : 0;
    const size_t left = 2 * (size_t)runner->capacity - runner->used;
    actli_cell_writer writer = {.cells = actli_pool_cells(runner) + runner->used,
                                .limit = allowed < left ? allowed : left};
    actli_put_cells(&writer, ACTLI_BLOCK_CELLS);
    actli_put_text(&writer, label);
    return writer;
}

static uint64_t fingerprint(const actli_cell *node, const actli_cell *end) {
    uint64_t hash = ACTLI_HASH_SEED;
    for (; node < end; node = actli_first_argument(node)) {
        hash = actli_hash_word(hash, (uint64_t)node->head.span << 16U | node->head.type);
        if (node->head.type == ACTLI_TYPE_NUMBER) {
            hash = actli_hash_double(hash, node[1].number);
        } else if (node->head.type == ACTLI_TYPE_TEXT) {
            hash = actli_hash(hash, actli_node_text(node), strlen(actli_node_text(node)));
        }
    }
    return hash;
}

actli_pool_block *actli_close_block(actl_runner *runner, const actli_cell_writer *writer,
                                    actli_pool_block_kind kind) {
    if (writer->full) {
        return NULL;
    }
    actli_pool_block *block = (actli_pool_block *)writer->cells;
    block->span = (uint32_t)writer->count;
    block->kind = (uint8_t)kind;
    block->fingerprint =
        fingerprint(writer->cells + ACTLI_BLOCK_CELLS, writer->cells + block->span);
    runner->used += block->span;
    ACTLI_ASSERT(runner->used <= 2 * (size_t)runner->capacity);
    return block;
}

void actli_free_block(actl_runner *runner, actli_pool_block *block) {
    block->kind = ACTLI_BLOCK_FREE;
    runner->has_garbage = true;
}

void actli_compact_pool(actl_runner *runner) {
    if (!runner->has_garbage) {
        return;
    }
    actli_cell *cells = actli_pool_cells(runner);
    uint32_t kept = 0;
    for (uint32_t at = 0; at < runner->used;) {
        const actli_pool_block *block = (const actli_pool_block *)(cells + at);
        const uint32_t span = block->span;
        if (block->kind >= ACTLI_BLOCK_VALUE ? block->value != 0
                                             : block->kind != ACTLI_BLOCK_FREE) {
            memmove(cells + kept, cells + at, span * sizeof *cells);
            kept += span;
        }
        at += span;
    }
    runner->used = kept;
    runner->has_garbage = false;
}

static actli_pool_block *find_variable(const actl_runner *runner, actli_pool_block_kind kind,
                                       const char *owner, const char *name) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == kind && !strcmp(actli_node_text(actli_block_root(block)), name) &&
            !strcmp(actli_block_label(block), owner)) {
            return block;
        }
    }
    return NULL;
}

float actli_get_variable(const actl_runner *runner, actli_pool_block_kind kind, const char *owner,
                         const char *name) {
    const actli_pool_block *block = find_variable(runner, kind, owner, name);
    return block ? block->value : 0;
}

bool actli_set_variable(actl_runner *runner, actli_pool_block_kind kind, const char *owner,
                        const char *name, float value) {
    actli_pool_block *block = find_variable(runner, kind, owner, name);
    if (value == 0) {
        if (block) {
            block->value = 0;
            runner->has_garbage = true;
        }
        return true;
    }
    if (!block) {
        actli_cell_writer writer = actli_open_block(runner, owner, 0);
        actli_put_text(&writer, name);
        block = actli_close_block(runner, &writer, kind);
    }
    if (block) {
        block->value = value;
    }
    return block != NULL;
}

static void visit_step(actli_step_visitor *visitor, actli_cell *node) {
    if (!actli_step_is_active(node)) {
        return;
    }
    if (node->head.state == ACTLI_NODE_REPLACED) {
        visit_step(visitor, actli_block_root(actli_replacement_of(visitor->runner, node)));
        return;
    }
    visitor->visit(visitor, node);
    actli_cell *current = actli_current(node);
    if (current && !(visitor->idle_branches && node->head.type == ACTLI_TYPE_DYNAMIC_IF)) {
        visit_step(visitor, current);
        return;
    }
    ACTLI_EACH_ARGUMENT(argument, node) {
        visit_step(visitor, argument);
    }
}

void actli_visit_steps(actli_step_visitor *visitor) {
    ACTLI_EACH_BLOCK(block, visitor->runner) {
        if (actli_is_live(block)) {
            visitor->scene = block;
            visit_step(visitor, actli_block_root(block));
        }
    }
}
