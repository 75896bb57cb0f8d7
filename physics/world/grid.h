// A spatial hash of boxes, with a few levels of cell size so that a huge box stays cheap.
//
// A cell lists every box that a small query could touch if its lower left corner is in that cell.
// So the query around a character reads one cell, whose entries lie side by side.
#ifndef ACTLI_GRID_H
#define ACTLI_GRID_H

#include <actionctl/world.h>
#include <actli_base.h>

enum {
    ACTLI_GRID_LEVELS = 5,
    ACTLI_GRID_FINEST_SHIFT = 3, // Cells of 8 m,
    ACTLI_GRID_LEVEL_SHIFT = 4,  // and 16 times as wide on each further level.
    ACTLI_GRID_SMALL_METRES = 2,
    ACTLI_GRID_ORIGIN_METRES = 1 << 22, // Added to coordinates, which makes them all positive.
};

typedef struct actli_grid_entry {
    actl_bounds bounds;
    uint32_t item;
    uint32_t label; ///< What the grid's owner wants to know of the item without looking it up.
} actli_grid_entry;

typedef struct actli_grid_cell {
    uint64_t key; ///< Zero for an unused slot.
    uint32_t first;
    unsigned count : 27;
    unsigned room_bits : 5; ///< It owns (1 << room_bits) / 2 entries.
} actli_grid_cell;

/// Start it as all zero. Its entries are an arena's, and its owner releases `cells`.
typedef struct actli_grid {
    actli_grid_cell *cells;
    ACTLI_ARRAY(actli_grid_entry) entries;
    size_t cell_count, cell_capacity;
    uint32_t levels; ///< A bit for each level that has been used.
} actli_grid;

/// False, with nothing changed, if memory runs out.
bool actli_grid_insert(actli_grid *grid, actli_arena *arena, actli_grid_entry entry);

/// Removes an entry, or else gives it a new label. Its bounds and item are as they were inserted.
void actli_grid_update(actli_grid *grid, actli_grid_entry entry, bool remove);

/// Returns false to end the query.
typedef bool actli_grid_visit_fn(uint32_t item, void *context);

/// Visits each item that touches `bounds`, once.
void actli_grid_query(const actli_grid *grid, const actl_bounds *bounds, actli_grid_visit_fn *visit,
                      void *context);

static inline bool actli_bounds_touch(actl_bounds a, actl_bounds b) {
    return a.max.y >= b.min.y && a.min.y <= b.max.y && a.max.x >= b.min.x && a.min.x <= b.max.x;
}

static inline uint32_t actli_grid_line(double coordinate, uint32_t level) {
    return (uint32_t)(int32_t)(coordinate + ACTLI_GRID_ORIGIN_METRES) >>
           (ACTLI_GRID_FINEST_SHIFT + ACTLI_GRID_LEVEL_SHIFT * level);
}

/// The line of a small query that ends at `coordinate`.
static inline uint32_t actli_grid_line_before(float coordinate, uint32_t level) {
    return actli_grid_line((double)coordinate - ACTLI_GRID_SMALL_METRES, level);
}

static inline uint64_t actli_grid_key(uint32_t level, uint32_t x, uint32_t y) {
    return (uint64_t)(level + 1) << 48U | (uint64_t)y << 24U | x;
}

/// Where the search for `key` starts.
static inline size_t actli_grid_home(const actli_grid *grid, uint64_t key) {
    return (size_t)(actli_hash_word(0, key) >> 36U) & (grid->cell_capacity - 1);
}

/// The slot that holds `key`, or the unused one where it belongs.
static inline actli_grid_cell *actli_grid_slot(const actli_grid *grid, uint64_t key) {
    size_t at = actli_grid_home(grid, key);
    while (grid->cells[at].key != key && grid->cells[at].key != 0) {
        at = (at + 1) & (grid->cell_capacity - 1);
    }
    return &grid->cells[at];
}

/// The one cell that lists all that can touch `bounds`, or NULL if it takes a whole query.
static inline const actli_grid_cell *actli_grid_only_cell(const actli_grid *grid,
                                                          const actl_bounds *bounds) {
    uint32_t x = actli_grid_line(bounds->min.x, 0);
    uint32_t y = actli_grid_line(bounds->min.y, 0);
    bool one = grid->levels == 1 && actli_grid_line_before(bounds->max.x, 0) <= x &&
               actli_grid_line_before(bounds->max.y, 0) <= y;
    return one ? actli_grid_slot(grid, actli_grid_key(0, x, y)) : NULL;
}

#endif
