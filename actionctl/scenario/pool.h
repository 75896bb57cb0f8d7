// A runner's memory: blocks of 8-byte cells. A tree is its nodes in prefix order with their text
// and state inline, so any subtree is one run of cells that can be copied anywhere.
#ifndef ACTLI_POOL_H
#define ACTLI_POOL_H

#include <actionctl/runner.h>

#include "actli_base.h"

#include <math.h>
#include <string.h>

/// The node types that have a fixed index in a script's `types`, because the engine looks for them.
enum {
    ACTLI_TYPE_NUMBER,
    ACTLI_TYPE_TEXT,
    ACTLI_TYPE_NAMED,
    ACTLI_TYPE_PACKET,
    ACTLI_TYPE_CASE,
    ACTLI_TYPE_DYNAMIC_IF,
    ACTLI_TYPE_SAY,
    ACTLI_TYPE_REQUEST,
    ACTLI_TYPE_WAIT_FOR,
    ACTLI_TYPE_DIALOGUE,
    ACTLI_TYPE_STATE,
    ACTLI_TYPE_OPTION,
    ACTLI_TYPE_HIDDEN_OPTION,
    ACTLI_FIXED_TYPES,
};

/// Saves hold these numbers.
typedef enum actli_node_state {
    ACTLI_NODE_IDLE = 0,
    ACTLI_NODE_RUNNING = 1,
    ACTLI_NODE_SUSPENDED = 2,
    ACTLI_NODE_REPLACED = 3, ///< Its `cursor` is the id of the block that runs in its place.
    ACTLI_NODE_ENDED = 4,
} actli_node_state;

/// A node is a head, and then: a number's value; a text's bytes; a query's arguments; or a step's
/// progress, locals and arguments.
typedef union actli_cell {
    struct {
        uint32_t span; ///< Cells in the whole subtree.
        uint16_t type;
        uint8_t body; ///< Cells before the first argument.
        uint8_t state;
    } head;
    struct {
        uint32_t ticks;
        uint32_t cursor; ///< The offset of the one argument that it is running, or zero.
    } progress;
    double number;
} actli_cell;

enum {
    ACTLI_STEP_CELLS = 2,
    /// A file's deepest nesting, with room for the calls that lead to it.
    ACTLI_MAX_TREE_DEPTH = ACTLI_MAX_DEPTH + 24,
    ACTLI_MAX_POOL_CELLS = 8 * 1024 * 1024,
};

/// Saves hold these numbers.
typedef enum actli_pool_block_kind {
    ACTLI_BLOCK_FREE = 0,
    ACTLI_BLOCK_SCENE = 1,       ///< Its queue's name, or "", and a tree.
    ACTLI_BLOCK_REPLACEMENT = 2, ///< "" and a tree.
    ACTLI_BLOCK_VALUE = 3,       ///< A flag or an item. This kind and those below are variables.
    ACTLI_BLOCK_OPTION = 4,      ///< 1 if it was shown, -1 if it was hidden.
    ACTLI_BLOCK_PAUSED_QUEUE = 5,
} actli_pool_block_kind;

/// A block's header. Two nodes follow it: its label, and its root (a scene's tree, or a variable's
/// name).
typedef struct actli_pool_block {
    uint64_t fingerprint; ///< A hash of what follows it, state aside.
    uint32_t span;
    uint32_t id;
    int32_t order; ///< In its queue, the lowest runs.
    float value;   ///< A variable's; for a scene, the camera's weight.
    actl_vec2 camera;
    actl_vec2 shift; ///< From a tree's own coordinates to the game's. See actl_runner_shift.
    uint32_t actor;  ///< The one that a scene runs for.
    uint32_t unused;
    uint8_t kind;
    uint8_t ending; ///< An actl_reason, once the scene only awaits its clean-up.
    bool paused;
    bool waiting; ///< Its queue is paused, or runs another packet.
    bool skipping;
    bool just_woken; ///< It became able to run during this step, and sits the rest of it out.
    bool locks;      ///< It locks input outside any named scenario.
    uint8_t marks;
} actli_pool_block;

enum {
    ACTLI_MARK_BACKGROUND = 1,
    ACTLI_MARK_WARNED = 2,
    ACTLI_MARK_SKIPPED = 4, ///< During a step: it is skipped on this one.
    ACTLI_MARK_REACHED = 8, ///< During a load: a step leads to this replacement.
};
enum { ACTLI_BLOCK_CELLS = sizeof(actli_pool_block) / sizeof(actli_cell) };

/// The pool's cells follow this header. There are twice `capacity` of them, because a block that
/// ends keeps its place, and its strings, until the next step.
struct actl_runner {
    uint64_t random;
    uint64_t layout; ///< Its script's `layout`.
    uint32_t capacity, used;
    uint32_t serial; ///< The last id given to a block, a line or a menu.
    bool busy;
    bool cleanup_due; ///< A scene may be owed its clean-up or its suspension.
    bool has_garbage; ///< There are free blocks, or variables that are zero.
    bool unused;
};

static inline bool actli_is_literal(const actli_cell *node) {
    return node->head.type <= ACTLI_TYPE_TEXT;
}

static inline bool actli_is_step(const actli_cell *node) {
    return node->head.body >= ACTLI_STEP_CELLS;
}

/// Whether a step has started and not ended.
static inline bool actli_step_is_active(const actli_cell *node) {
    return node->head.state != ACTLI_NODE_IDLE && node->head.state != ACTLI_NODE_ENDED;
}

// Like strchr, the accessors below take a const pointer and return a plain one.

/// The cell after a node's whole subtree.
static inline actli_cell *actli_node_end(const actli_cell *node) {
    return (actli_cell *)node + node->head.span;
}

/// A node's first argument. If it has none, this is the node's end.
static inline actli_cell *actli_first_argument(const actli_cell *node) {
    return actli_is_literal(node) ? actli_node_end(node) : (actli_cell *)node + node->head.body;
}

#define ACTLI_EACH_ARGUMENT(argument, node)                                                        \
    for (actli_cell * (argument) = actli_first_argument(node); (argument) < actli_node_end(node);  \
         (argument) = actli_node_end(argument))

static inline double *actli_step_locals(const actli_cell *step) {
    return (double *)&step[ACTLI_STEP_CELLS].number;
}

static inline const char *actli_node_text(const actli_cell *text) {
    return (const char *)(text + 1);
}

static inline actli_cell *actli_pool_cells(const actl_runner *runner) {
    return (actli_cell *)(runner + 1);
}

/// The name of a scene's queue, or of a variable's owner; or "".
static inline const char *actli_block_label(const actli_pool_block *block) {
    return actli_node_text((const actli_cell *)(block + 1));
}

static inline actli_cell *actli_block_root(const actli_pool_block *block) {
    return actli_node_end((const actli_cell *)(block + 1));
}

static inline bool actli_is_live(const actli_pool_block *block) {
    return block->kind == ACTLI_BLOCK_SCENE && !block->ending;
}

static inline bool actli_is_halted(const actli_pool_block *scene) {
    return scene->ending || scene->paused || scene->waiting;
}

/// The block after `block`, or the first after NULL. NULL at the end, or without a runner.
static inline actli_pool_block *actli_next_block(const actl_runner *runner,
                                                 const actli_pool_block *block) {
    if (!runner) {
        return NULL;
    }
    actli_cell *next = block ? (actli_cell *)block + block->span : actli_pool_cells(runner);
    return next < actli_pool_cells(runner) + runner->used ? (actli_pool_block *)next : NULL;
}

#define ACTLI_EACH_BLOCK(block, runner)                                                            \
    for (actli_pool_block * (block) = actli_next_block(runner, NULL); (block);                     \
         (block) = actli_next_block(runner, block))

/// A node's argument by index; NULL past the last.
actli_cell *actli_argument(const actli_cell *node, uint32_t index);

/// Puts every step of a tree that has ended back as it was before it started.
void actli_rewind(actli_cell *node);

/// The argument that a step is running, or NULL.
static inline actli_cell *actli_current(const actli_cell *step) {
    return step[1].progress.cursor ? (actli_cell *)step + step[1].progress.cursor : NULL;
}

static inline void actli_set_current(actli_cell *step, const actli_cell *argument) {
    ACTLI_ASSERT(!argument || (argument > step && argument < actli_node_end(step)));
    step[1].progress.cursor = argument ? (uint32_t)(argument - step) : 0;
}

/// Rounds a local or an argument to a count or an id, from 0 to UINT32_MAX.
static inline uint32_t actli_to_count(double value) {
    return (uint32_t)(fmin(fmax(value, 0), UINT32_MAX) + 0.5);
}

/// Visits the steps that have started and not ended, in live scenes.
typedef struct actli_step_visitor {
    const actl_runner *runner;
    bool idle_branches; ///< Also those that a dynamic_if has put aside.
    void (*visit)(struct actli_step_visitor *visitor, actli_cell *step);
    void *user;
    actli_pool_block *scene; ///< The one being visited.
} actli_step_visitor;

void actli_visit_steps(actli_step_visitor *visitor);

/// The live scene, or the replacement, with that id.
actli_pool_block *actli_find_block(const actl_runner *runner, actli_pool_block_kind kind,
                                   uint32_t id);

/// The block that runs in the place of a replaced step.
static inline actli_pool_block *actli_replacement_of(const actl_runner *runner,
                                                     const actli_cell *step) {
    return actli_find_block(runner, ACTLI_BLOCK_REPLACEMENT, step[1].progress.cursor);
}

/// A scene's name: that of the scenario at its root, or else its queue's, or "".
const char *actli_scene_name(const actli_pool_block *scene);

uint32_t actli_next_id(actl_runner *runner);

/// Appends cells. Without `cells` it only counts them.
typedef struct actli_cell_writer {
    actli_cell *cells;
    size_t count, limit;
    bool full;
} actli_cell_writer;

/// Zeroed cells; NULL if they do not fit or are only counted.
actli_cell *actli_put_cells(actli_cell_writer *writer, size_t count);
void actli_put_text(actli_cell_writer *writer, const char *text);

/// Begins a block past the last one. `credit` is the cells of a scene that it will replace.
actli_cell_writer actli_open_block(actl_runner *runner, const char *label, size_t credit);

/// Adds that block to the pool. NULL if it did not fit.
actli_pool_block *actli_close_block(actl_runner *runner, const actli_cell_writer *writer,
                                    actli_pool_block_kind kind);

void actli_free_block(actl_runner *runner, actli_pool_block *block);

/// Closes the gaps that free blocks leave.
void actli_compact_pool(actl_runner *runner);

float actli_get_variable(const actl_runner *runner, actli_pool_block_kind kind, const char *owner,
                         const char *name);

/// False if the pool is full. A variable that is zero gives up its room on the next step.
bool actli_set_variable(actl_runner *runner, actli_pool_block_kind kind, const char *owner,
                        const char *name, float value);

#endif
