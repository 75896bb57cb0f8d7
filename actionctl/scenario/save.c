// A runner as a save, and as a hash of the same state.
//
// A save is: a tag, a version, the runner's counters, its blocks in order, and a checksum. A tree
// is written as the terms that would compile to it, naming each step, and then the state of each
// step. Loading compiles those terms again, so it can make no tree that a script could not.
#include "actli_archive.h"
#include "scenario/engine.h"

enum { SAVE_VERSION = 2 };
enum { TERM_NUMBER = 0, TERM_TEXT = 1, TERM_CALL = 2, MIN_TERM_BYTES = 5 };
/// A scene's flags in a save. The last two are its SAVED_MARKS, shifted up.
enum { PAUSED = 1, WAITING = 2, SKIPPING = 4, LOCKS = 8, BACKGROUND = 16, WARNED = 32 };
enum { SHIFTED = 64 }; ///< Beside those flags, for any tree: its `shift` follows them.
enum { SAVED_MARKS = ACTLI_MARK_BACKGROUND | ACTLI_MARK_WARNED };

static const char save_tag[8] = "ACTLSCN";

typedef struct saved_runner {
    actli_archive archive;
    const actl_script *script;
    actl_runner *runner; ///< For a read, it is apart from the caller's until all is well.
    actli_arena arena;   ///< For the terms that are read.
    size_t terms_left;   ///< That the save's size can account for.
    actl_error *error;
} saved_runner;

static bool has_tree(const actli_pool_block *block) {
    return block->kind == ACTLI_BLOCK_SCENE || block->kind == ACTLI_BLOCK_REPLACEMENT;
}

/// A node as a term, with the count of its arguments but not the arguments themselves.
static actl_term term_of(const actl_script *script, const actli_cell *node) {
    if (node->head.type == ACTLI_TYPE_NUMBER) {
        return (actl_term){.number = (float)node[1].number};
    }
    if (node->head.type == ACTLI_TYPE_TEXT) {
        return (actl_term){.text = actli_node_text(node)};
    }
    actl_term term = {.call = script->types[node->head.type].name};
    ACTLI_EACH_ARGUMENT(argument, node) {
        term.count++;
    }
    return term;
}

/// One term. Its arguments follow it.
static void archive_term(actli_archive *archive, actl_term *term) {
    uint64_t kind = term->text ? TERM_TEXT : TERM_NUMBER;
    kind = actli_archive_uint(archive, term->call ? TERM_CALL : kind, 1, TERM_CALL);
    if (kind == TERM_NUMBER) {
        actli_archive_float(archive, &term->number);
    } else if (kind == TERM_TEXT) {
        term->text = actli_archive_string(archive, term->text);
    } else {
        term->call = actli_archive_string(archive, term->call);
        term->count = (uint32_t)actli_archive_uint(archive, term->count, 4, UINT32_MAX);
    }
}

static void write_tree(saved_runner *saved, const actli_cell *root) {
    for (const actli_cell *node = root; node < actli_node_end(root);
         node = actli_first_argument(node)) {
        actl_term term = term_of(saved->script, node);
        archive_term(&saved->archive, &term);
    }
}

static void read_tree(saved_runner *saved, actl_term *term, uint32_t depth) {
    actli_archive *archive = &saved->archive;
    archive_term(archive, term);
    const bool possible = depth <= ACTLI_MAX_TREE_DEPTH && term->count <= saved->terms_left;
    if (!actli_archive_check(archive, possible) || !term->count) {
        return;
    }
    saved->terms_left -= term->count;
    actl_term *arguments = actli_arena_allocate(&saved->arena, term->count, sizeof *arguments);
    for (size_t i = 0; actli_archive_check(archive, arguments != NULL) && i < term->count; i++) {
        read_tree(saved, &arguments[i], depth + 1);
    }
    term->arguments = arguments;
}

/// The cursor goes as a count of arguments, since offsets depend on how many locals steps have.
static void archive_cursor(actli_archive *archive, actli_cell *node) {
    uint32_t number = 0;
    uint32_t count = 0;
    ACTLI_EACH_ARGUMENT(argument, node) {
        count++;
        number = argument == actli_current(node) ? count : number;
    }
    number = (uint32_t)actli_archive_uint(archive, number, 4, count);
    if (archive->reading) {
        const actli_cell *current = number ? actli_argument(node, number - 1) : NULL;
        actli_archive_check(archive, !current || actli_is_step(current));
        actli_set_current(node, current);
    }
}

static void archive_state(actli_archive *archive, actli_cell *node) {
    actli_archive_u8(archive, &node->head.state);
    const uint8_t state = node->head.state;
    if (!actli_archive_check(archive, state <= ACTLI_NODE_ENDED) || !actli_step_is_active(node)) {
        return;
    }
    if (state == ACTLI_NODE_REPLACED) {
        actli_archive_u32(archive, &node[1].progress.cursor);
        actli_archive_check(archive, node->head.type >= ACTLI_FIXED_TYPES);
        return;
    }
    archive_cursor(archive, node);
    actli_archive_u32(archive, &node[1].progress.ticks);
    // A game's step may have gained or lost locals since.
    const size_t own = (size_t)node->head.body - ACTLI_STEP_CELLS;
    const size_t count = (size_t)actli_archive_uint(archive, own, 1, UINT8_MAX);
    for (size_t i = 0; i < count; i++) {
        double dropped = 0;
        actli_archive_double(archive, i < own ? &node[ACTLI_STEP_CELLS + i].number : &dropped);
    }
    ACTLI_EACH_ARGUMENT(argument, node) {
        if (actli_is_step(argument)) {
            archive_state(archive, argument);
        }
    }
}

static unsigned flags_of(const actli_pool_block *block) {
    return (unsigned)(block->paused * PAUSED + block->waiting * WAITING +
                      block->skipping * SKIPPING + block->locks * LOCKS +
                      (block->marks & SAVED_MARKS) * BACKGROUND);
}

static bool is_shifted(const actli_pool_block *block) {
    return block->shift.x != 0 || block->shift.y != 0;
}

static void archive_progress(actli_archive *archive, actli_pool_block *block) {
    actli_archive_u32(archive, &block->id);
    actli_archive_i32(archive, &block->order);
    actli_archive_float(archive, &block->value);
    actli_archive_vec2(archive, &block->camera);
    actli_archive_u8(archive, &block->ending);
    if (archive->version >= 2 && block->kind == ACTLI_BLOCK_SCENE) {
        actli_archive_u32(archive, &block->actor);
    }
    uint64_t flags = actli_archive_uint(
        archive, flags_of(block) | (is_shifted(block) ? SHIFTED : 0U), 1, 2 * SHIFTED - 1);
    if (flags >= SHIFTED && actli_archive_check(archive, has_tree(block))) {
        actli_archive_vec2(archive, &block->shift);
        flags -= SHIFTED;
    }
    actli_archive_check(archive, block->order >= 0 && block->order <= ACTLI_MAX_POOL_CELLS);
    actli_archive_check(archive, block->ending <= ACTL_REASON_CANCELLED);
    actli_archive_check(archive, block->kind == ACTLI_BLOCK_SCENE || (!flags && !block->ending));
    if (archive->reading) {
        block->paused = flags & PAUSED;
        block->waiting = flags & WAITING;
        block->skipping = flags & SKIPPING;
        block->locks = flags & LOCKS;
        block->marks = (uint8_t)(flags / BACKGROUND);
    }
    if (has_tree(block)) {
        actli_archive_check(archive, block->id && block->value >= 0 && block->value <= 1);
        archive_state(archive, actli_block_root(block));
    }
}

static actl_result damaged(const saved_runner *saved) {
    return saved->arena.failed
               ? actli_fail_memory(saved->error)
               : actli_fail(saved->error, ACTL_ERROR_FORMAT, "the scenarios' save is damaged");
}

/// Reads a block's terms, and compiles them into a new block of the runner.
static actl_result compile_block(saved_runner *saved, actli_pool_block_kind kind, const char *label,
                                 actli_pool_block **block) {
    actl_runner *runner = saved->runner;
    actl_term term = {0};
    read_tree(saved, &term, 0);
    const bool tree = kind == ACTLI_BLOCK_SCENE || kind == ACTLI_BLOCK_REPLACEMENT;
    if (saved->archive.failed || kind == ACTLI_BLOCK_FREE || (!tree && !term.text)) {
        return damaged(saved);
    }
    // Scenes that only await their clean-up may have the pool over its capacity.
    actli_tree_compiler compiler = {.script = saved->script,
                                    .out = {.cells = actli_pool_cells(runner) + runner->used,
                                            .limit = 2 * (size_t)runner->capacity - runner->used},
                                    .error = saved->error,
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
    *block = actli_close_block(runner, &compiler.out, kind);
    return *block ? ACTL_OK
                  : actli_fail(saved->error, ACTL_ERROR_CAPACITY, "the runner's pool is full");
}

/// `block` is NULL for a read, which adds one to the runner.
static actl_result archive_block(saved_runner *saved, actli_pool_block *block) {
    actli_archive *archive = &saved->archive;
    const uint64_t kind =
        actli_archive_uint(archive, block ? block->kind : 0, 1, ACTLI_BLOCK_PAUSED_QUEUE);
    const char *label = actli_archive_string(archive, block ? actli_block_label(block) : NULL);
    actl_result result = ACTL_OK;
    if (block) {
        write_tree(saved, actli_block_root(block));
    } else {
        result = compile_block(saved, (actli_pool_block_kind)kind, label, &block);
    }
    if (block) {
        archive_progress(archive, block);
    }
    return result;
}

static actl_result archive_runner(saved_runner *saved) {
    actli_archive *archive = &saved->archive;
    const void *tag = actli_archive_bytes(archive, save_tag, sizeof save_tag);
    if (!tag || memcmp(tag, save_tag, sizeof save_tag) != 0) {
        return actli_fail(saved->error, ACTL_ERROR_FORMAT, "this is not a save of scenarios");
    }
    archive->version = (uint32_t)actli_archive_uint(archive, SAVE_VERSION, 4, UINT32_MAX);
    archive->too_new = archive->version > SAVE_VERSION;
    if (!actli_archive_check(archive, archive->version > 0 && !archive->too_new)) {
        return actli_archive_result(archive, "the scenarios' save", saved->error);
    }
    if (archive->reading) {
        actli_archive_checksum(archive);
    }
    actli_archive_u64(archive, &saved->runner->random);
    actli_archive_u32(archive, &saved->runner->serial);
    actl_result result = ACTL_OK;
    if (archive->reading) {
        while (result == ACTL_OK && actli_archive_left(archive) > 0) {
            result = archive_block(saved, NULL);
        }
        return result;
    }
    ACTLI_EACH_BLOCK(block, saved->runner) {
        if (block->kind != ACTLI_BLOCK_FREE) {
            result = archive_block(saved, block);
        }
    }
    actli_archive_checksum(archive);
    return result;
}

size_t actl_runner_save(const actl_script *script, const actl_runner *runner, void *buffer,
                        size_t capacity) {
    if (!script || !runner || runner->layout != script->layout || runner->busy) {
        return 0;
    }
    saved_runner saved = {.archive = actli_archive_writer(buffer, capacity),
                          .script = script,
                          .runner = (actl_runner *)runner};
    archive_runner(&saved);
    return saved.archive.at;
}

/// Whether each replaced step leads to a replacement of its own, and not too deep.
static bool reach_replacements(actl_runner *runner, const actli_cell *node, uint32_t depth) {
    if (depth > ACTLI_MAX_TREE_DEPTH) {
        return false;
    }
    if (node->head.state == ACTLI_NODE_REPLACED) {
        actli_pool_block *block = actli_replacement_of(runner, node);
        if (!block || block->marks || block->id > runner->serial) {
            return false;
        }
        block->marks = ACTLI_MARK_REACHED;
        return reach_replacements(runner, actli_block_root(block), depth + 1);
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
        if (block->kind == ACTLI_BLOCK_SCENE &&
            !reach_replacements(runner, actli_block_root(block), 0)) {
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

actl_result actl_runner_load(const actl_script *script, actl_runner *runner, const void *data,
                             size_t size, actl_error *error) {
    if (!script || !runner || !data || runner->layout != script->layout) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "a load needs data, and a runner that was made for this script");
    }
    if (runner->busy) {
        return actli_fail(error, ACTL_ERROR_BUSY, "a runner cannot be loaded from inside a step");
    }
    saved_runner saved = {.archive = actli_archive_reader(data, size),
                          .script = script,
                          .arena = {.allocator = script->arena.allocator},
                          .terms_left = size / MIN_TERM_BYTES,
                          .error = error};
    saved.runner = actli_arena_allocate(
        &saved.arena, 1, sizeof *runner + 2 * (size_t)runner->capacity * sizeof(actli_cell));
    if (!saved.runner) {
        return damaged(&saved);
    }
    *saved.runner = (actl_runner){.layout = runner->layout,
                                  .capacity = runner->capacity,
                                  .cleanup_due = true,
                                  .has_garbage = true};
    actl_result result = archive_runner(&saved);
    if (!result && (saved.archive.failed || !links_are_sound(saved.runner))) {
        result = damaged(&saved);
    }
    if (!result) {
        memcpy(runner, saved.runner, actl_runner_used(saved.runner));
    }
    actli_arena_release(&saved.arena);
    return result;
}

/// Covers the steps that have started, and not their text: that is in a scene's `fingerprint`.
static uint64_t hash_state(uint64_t hash, const actli_cell *node) {
    hash = actli_hash_word(hash, node->head.state);
    if (!actli_step_is_active(node)) {
        return hash;
    }
    hash = actli_hash_word(hash, node[1].progress.cursor);
    if (node->head.state == ACTLI_NODE_REPLACED) {
        return hash;
    }
    hash = actli_hash_word(hash, node[1].progress.ticks);
    for (int i = ACTLI_STEP_CELLS; i < node->head.body; i++) {
        hash = actli_hash_double(hash, node[i].number);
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
    uint64_t hash =
        actli_hash_word(actli_hash_word(ACTLI_HASH_SEED, runner->random), runner->serial);
    ACTLI_EACH_BLOCK(block, runner) {
        if (block->kind == ACTLI_BLOCK_FREE) {
            continue;
        }
        hash = actli_hash_word(actli_hash_word(hash, block->fingerprint),
                               (uint64_t)block->id << 32U | (uint32_t)block->order);
        hash = actli_hash_word(hash, flags_of(block) << 16U | (unsigned)block->ending << 8U |
                                         block->kind);
        hash = actli_hash_double(
            actli_hash_double(actli_hash_double(hash, block->value), block->camera.x),
            block->camera.y);
        hash = block->actor ? actli_hash_word(hash, block->actor) : hash;
        if (is_shifted(block)) {
            hash = actli_hash_double(actli_hash_double(hash, block->shift.x), block->shift.y);
        }
        hash = has_tree(block) ? hash_state(hash, actli_block_root(block)) : hash;
    }
    return hash;
}
