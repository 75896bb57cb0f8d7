// A runner's memory: blocks of 8-byte cells. A tree is its nodes in prefix order with their text
// and state inline, so any subtree is one run of cells that can be copied anywhere.
#ifndef ACTLI_POOL_H
#define ACTLI_POOL_H

#include <actionctl/runner.h>

#include "actli_base.h"

#include <string.h>

/// The types that code outside their own callbacks must know. Others follow in a script's table.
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
typedef enum actli_block_kind {
    ACTLI_BLOCK_FREE = 0,
    ACTLI_BLOCK_SCENE = 1,       ///< Its queue's name, or "", and a tree.
    ACTLI_BLOCK_REPLACEMENT = 2, ///< "" and a tree.
    ACTLI_BLOCK_VALUE = 3,       ///< This and the rest are variables: an owner and a name.
    ACTLI_BLOCK_OPTION = 4,      ///< 1 if it was shown, -1 if it was hidden.
    ACTLI_BLOCK_PAUSED_QUEUE = 5,
} actli_block_kind;

/// A text and one more node follow it.
typedef struct actli_block {
    uint64_t fingerprint; ///< A hash of what follows it, state aside.
    uint32_t span;
    uint32_t id;
    int32_t order; ///< In its queue, the lowest runs.
    float value;   ///< A variable's; for a scene, the camera's weight.
    actl_vec2 camera;
    uint8_t kind;
    uint8_t ending; ///< An actl_reason, once the scene only awaits its clean-up.
    bool paused;
    bool waiting; ///< Its queue is paused, or runs another packet.
    bool skipping;
    bool fresh; ///< It became able to run during this step, and sits the rest of it out.
    bool locks; ///< It locks input outside any named scenario.
    uint8_t marks;
} actli_block;

enum {
    ACTLI_MARK_BACKGROUND = 1,
    ACTLI_MARK_WARNED = 2,
    ACTLI_MARK_SKIPPED = 4, ///< During a step: it is skipped on this one.
    ACTLI_MARK_REACHED = 8, ///< During a load: a step leads to this replacement.
};
enum { ACTLI_BLOCK_CELLS = sizeof(actli_block) / sizeof(actli_cell) };

/// The cells follow it. There are twice `capacity` of them, because a block that ends keeps its
/// place, and its strings, until the next step.
struct actl_runner {
    uint64_t random;
    uint64_t layout; ///< Of the table of types that its nodes index.
    uint32_t capacity, used;
    uint32_t serial; ///< The last id given to a block, a line or a menu.
    bool busy;
    bool unsettled; ///< A scene may be owed its clean-up or its suspension.
    bool littered;  ///< There are free blocks, or variables that are zero.
    bool unused;
};

static inline bool actli_is_literal(const actli_cell *node) {
    return node->head.type <= ACTLI_TYPE_TEXT;
}

static inline bool actli_is_step(const actli_cell *node) {
    return node->head.body >= ACTLI_STEP_CELLS;
}

// As strchr does, these take a constant, and leave it to the caller to keep it so.

static inline actli_cell *actli_after(const actli_cell *node) {
    return (actli_cell *)node + node->head.span;
}

static inline actli_cell *actli_first(const actli_cell *node) {
    return actli_is_literal(node) ? actli_after(node) : (actli_cell *)node + node->head.body;
}

#define ACTLI_EACH_ARGUMENT(argument, node)                                                        \
    for (actli_cell * (argument) = actli_first(node); (argument) < actli_after(node);              \
         (argument) = actli_after(argument))

static inline double *actli_locals(const actli_cell *step) {
    return (double *)&step[ACTLI_STEP_CELLS].number;
}

static inline const char *actli_text(const actli_cell *text) {
    return (const char *)(text + 1);
}

static inline actli_cell *actli_cells(const actl_runner *runner) {
    return (actli_cell *)(runner + 1);
}

static inline const char *actli_label(const actli_block *block) {
    return actli_text((const actli_cell *)(block + 1));
}

static inline actli_cell *actli_root(const actli_block *block) {
    return actli_after((const actli_cell *)(block + 1));
}

static inline bool actli_is_live(const actli_block *block) {
    return block->kind == ACTLI_BLOCK_SCENE && !block->ending;
}

static inline bool actli_is_halted(const actli_block *scene) {
    return scene->ending || scene->paused || scene->waiting;
}

/// The block after `block`, or the first after NULL. NULL at the end, or without a runner.
static inline actli_block *actli_next_block(const actl_runner *runner, const actli_block *block) {
    if (!runner) {
        return NULL;
    }
    actli_cell *next = block ? (actli_cell *)block + block->span : actli_cells(runner);
    return next < actli_cells(runner) + runner->used ? (actli_block *)next : NULL;
}

#define ACTLI_EACH_BLOCK(block, runner)                                                            \
    for (actli_block * (block) = actli_next_block(runner, NULL); (block);                          \
         (block) = actli_next_block(runner, block))

static inline uint64_t actli_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29U);
}

static inline uint64_t actli_mix_number(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return actli_mix(hash, bits);
}

/// NULL past the last.
actli_cell *actli_argument(const actli_cell *node, uint32_t index);

/// Puts every step of a tree that has ended back as it was before it started.
void actli_rewind(actli_cell *node);

/// The live scene, or the replacement, with that id.
actli_block *actli_find_block(const actl_runner *runner, actli_block_kind kind, uint32_t id);

/// That of the named scenario at its root, or else its queue's, or "".
const char *actli_scene_name(const actli_block *scene);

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
actli_block *actli_close_block(actl_runner *runner, const actli_cell_writer *writer,
                               actli_block_kind kind);

void actli_free_block(actl_runner *runner, actli_block *block);

/// Closes the gaps that free blocks leave.
void actli_compact(actl_runner *runner);

float actli_get_variable(const actl_runner *runner, actli_block_kind kind, const char *owner,
                         const char *name);

/// False if the pool is full. A variable that is zero gives up its room on the next step.
bool actli_set_variable(actl_runner *runner, actli_block_kind kind, const char *owner,
                        const char *name, float value);

#endif
