#include "scenario/save_format.h"

typedef struct loader {
    const actl_script *script;
    actl_runner *runner; ///< Apart from the caller's, until all is well.
    actli_reader reader;
    actli_arena arena;
    size_t terms_left; ///< That the save's size can account for.
    actl_error *error;
} loader;

static void read_term(loader *load, actl_term *term, uint32_t depth) {
    actli_reader *reader = &load->reader;
    const uint64_t kind = actli_read_uint(reader, 1);
    if (kind == TERM_NUMBER) {
        term->number = actli_read_float(reader);
        return;
    }
    *(kind == TERM_TEXT ? &term->text : &term->call) = actli_read_string(reader);
    const uint32_t count = kind == TERM_CALL ? (uint32_t)actli_read_uint(reader, 4) : 0;
    reader->failed |= kind > TERM_CALL || depth > ACTLI_MAX_TREE_DEPTH || count > load->terms_left;
    if (reader->failed || !count) {
        return;
    }
    load->terms_left -= count;
    actl_term *arguments = actli_arena_allocate(&load->arena, count, sizeof *arguments);
    for (; arguments && term->count < count && !reader->failed; term->count++) {
        read_term(load, &arguments[term->count], depth + 1);
    }
    term->arguments = arguments;
    reader->failed |= !arguments;
}

static void read_state(actli_reader *reader, actli_cell *node) {
    const uint64_t state = actli_read_uint(reader, 1);
    reader->failed |= state > ACTLI_NODE_ENDED;
    if (reader->failed || state == ACTLI_NODE_IDLE) {
        return;
    }
    node->head.state = (uint8_t)state;
    if (state == ACTLI_NODE_ENDED) {
        return;
    }
    const uint32_t cursor = (uint32_t)actli_read_uint(reader, 4);
    if (state == ACTLI_NODE_REPLACED) {
        node[1].progress.cursor = cursor;
        reader->failed |= node->head.type < ACTLI_FIXED_TYPES;
        return;
    }
    const actli_cell *current = cursor ? actli_argument(node, cursor - 1) : NULL;
    reader->failed |= cursor && (!current || !actli_is_step(current));
    actli_set_current(node, current);
    node[1].progress.ticks = (uint32_t)actli_read_uint(reader, 4);
    // A game's step may have gained or lost locals since.
    const uint64_t count = actli_read_uint(reader, 1);
    for (uint64_t i = ACTLI_STEP_CELLS; i < ACTLI_STEP_CELLS + count; i++) {
        const double value = actli_read_double(reader);
        if (i < node->head.body) {
            node[i].number = value;
        }
    }
    ACTLI_EACH_ARGUMENT(argument, node) {
        if (actli_is_step(argument)) {
            read_state(reader, argument);
        }
    }
}

static void read_header(actli_reader *reader, actli_block *block) {
    block->id = (uint32_t)actli_read_uint(reader, 4);
    const uint64_t order = actli_read_uint(reader, 4);
    block->value = actli_read_float(reader);
    block->camera = actli_read_vec2(reader);
    block->ending = (uint8_t)actli_read_uint(reader, 1);
    const uint64_t flags = actli_read_uint(reader, 1);
    const bool scene = block->kind == ACTLI_BLOCK_SCENE;
    reader->failed |= order > ACTLI_MAX_POOL_CELLS || block->ending > ACTL_REASON_CANCELLED ||
                      flags >= 2 * WARNED || (!scene && (flags || block->ending)) ||
                      (has_tree(block) && (!block->id || block->value < 0 || block->value > 1));
    block->order = reader->failed ? 0 : (int32_t)order;
    block->paused = flags & PAUSED;
    block->waiting = flags & WAITING;
    block->skipping = flags & SKIPPING;
    block->locks = flags & LOCKS;
    block->marks = (uint8_t)((flags & BACKGROUND ? ACTLI_MARK_BACKGROUND : 0) |
                             (flags & WARNED ? ACTLI_MARK_WARNED : 0));
}

static actl_result damaged(const loader *load) {
    return load->arena.failed
               ? actli_fail(load->error, ACTL_ERROR_MEMORY, "out of memory")
               : actli_fail(load->error, ACTL_ERROR_FORMAT, "the scenarios' save is damaged");
}

static actl_result read_block(loader *load) {
    actl_runner *runner = load->runner;
    const uint64_t kind = actli_read_uint(&load->reader, 1);
    const char *label = actli_read_string(&load->reader);
    actl_term term = {0};
    read_term(load, &term, 0);
    const bool tree = kind == ACTLI_BLOCK_SCENE || kind == ACTLI_BLOCK_REPLACEMENT;
    if (load->reader.failed || !kind || kind > ACTLI_BLOCK_PAUSED_QUEUE || (!tree && !term.text)) {
        return damaged(load);
    }
    // Scenes that only await their clean-up may have the pool over its capacity.
    actli_tree_compiler compiler = {.script = load->script,
                                    .out = {.cells = actli_cells(runner) + runner->used,
                                            .limit = 2 * (size_t)runner->capacity - runner->used},
                                    .error = load->error,
                                    .saved = true};
    actli_put_cells(&compiler.out, ACTLI_BLOCK_CELLS);
    actli_put_text(&compiler.out, label);
    if (tree) {
        const actl_result result = actli_compile_step(&compiler, &term);
        if (result) {
            return result;
        }
    } else {
        actli_put_text(&compiler.out, term.text);
    }
    actli_block *block = actli_close_block(runner, &compiler.out, (actli_block_kind)kind);
    if (!block) {
        return actli_fail(load->error, ACTL_ERROR_CAPACITY, "the runner's pool is full");
    }
    read_header(&load->reader, block);
    if (tree) {
        read_state(&load->reader, actli_root(block));
    }
    return load->reader.failed ? damaged(load) : ACTL_OK;
}

/// Whether each replaced step leads to a replacement of its own, and not too deep.
static bool reach_replacements(actl_runner *runner, const actli_cell *node, uint32_t depth) {
    if (depth > ACTLI_MAX_TREE_DEPTH) {
        return false;
    }
    if (node->head.state == ACTLI_NODE_REPLACED) {
        actli_block *block =
            actli_find_block(runner, ACTLI_BLOCK_REPLACEMENT, node[1].progress.cursor);
        if (!block || block->marks || block->id > runner->serial) {
            return false;
        }
        block->marks = ACTLI_MARK_REACHED;
        return reach_replacements(runner, actli_root(block), depth + 1);
    }
    ACTLI_EACH_ARGUMENT(argument, node) {
        if (!reach_replacements(runner, argument, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool links_are_sound(actl_runner *runner) {
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == ACTLI_BLOCK_SCENE && !reach_replacements(runner, actli_root(block), 0)) {
            return false;
        }
    }
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == ACTLI_BLOCK_REPLACEMENT) {
            if (!block->marks) {
                return false;
            }
            block->marks = 0;
        }
    }
    return true;
}

static actl_result read_runner(loader *load) {
    load->runner->random = actli_read_uint(&load->reader, 8);
    load->runner->serial = (uint32_t)actli_read_uint(&load->reader, 4);
    load->runner->unsettled = true;
    load->runner->littered = true;
    while (!load->reader.failed && load->reader.at < load->reader.size) {
        const actl_result result = read_block(load);
        if (result) {
            return result;
        }
    }
    return !load->reader.failed && links_are_sound(load->runner) ? ACTL_OK : damaged(load);
}

static actl_result read_envelope(loader *load) {
    actli_reader *reader = &load->reader;
    const void *tag = actli_read_bytes(reader, sizeof save_tag);
    if (!tag || memcmp(tag, save_tag, sizeof save_tag) != 0) {
        return actli_fail(load->error, ACTL_ERROR_FORMAT, "this is not a save of scenarios");
    }
    const uint64_t version = actli_read_uint(reader, 4);
    if (reader->failed || reader->size - reader->at < CHECKSUM_BYTES) {
        return damaged(load);
    }
    if (version != SAVE_VERSION) {
        return actli_fail(load->error, ACTL_ERROR_UNSUPPORTED,
                          "the scenarios' save has version %u, and this library reads %d",
                          (unsigned)version, SAVE_VERSION);
    }
    reader->size -= CHECKSUM_BYTES;
    actli_reader tail = {.data = reader->data + reader->size, .size = CHECKSUM_BYTES};
    return actli_read_uint(&tail, CHECKSUM_BYTES) ==
                   actli_hash(ACTLI_HASH_SEED, reader->data, reader->size)
               ? ACTL_OK
               : damaged(load);
}

actl_result actl_runner_load(const actl_script *script, actl_runner *runner, const void *data,
                             size_t size, actl_error *error) {
    if (!script || !runner || !data || runner->layout != script->layout) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "a load needs data, and a runner that was made for this script");
    }
    if (runner->busy) {
        return actli_fail(error, ACTL_ERROR_BUSY, "a runner cannot be loaded from inside a step");
    }
    loader load = {.script = script,
                   .reader = {.data = data, .size = size},
                   .arena = {.allocator = script->arena.allocator},
                   .terms_left = size / MIN_TERM_BYTES,
                   .error = error};
    actl_result result = read_envelope(&load);
    if (result) {
        return result;
    }
    load.runner = actli_arena_allocate(
        &load.arena, 1, sizeof *runner + 2 * (size_t)runner->capacity * sizeof(actli_cell));
    if (!load.runner) {
        return damaged(&load);
    }
    *load.runner = (actl_runner){.layout = runner->layout, .capacity = runner->capacity};
    result = read_runner(&load);
    if (!result) {
        memcpy(runner, load.runner, actl_runner_used(load.runner));
    }
    actli_arena_release(&load.arena);
    return result;
}
