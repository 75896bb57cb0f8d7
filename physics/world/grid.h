// A spatial hash of boxes, with a few levels of cell size so that a huge box stays cheap.
#ifndef ACTLI_GRID_H
#define ACTLI_GRID_H

#include <actionctl/world.h>
#include <actli_base.h>

enum { ACTLI_GRID_LEVELS = 5 };

typedef struct actli_grid_entry {
    actl_bounds bounds;
    uint32_t item;
    uint32_t next; ///< An index plus one, in its cell or in the free list.
} actli_grid_entry;

typedef struct actli_grid_cell {
    uint64_t key; ///< Zero for an unused slot.
    uint32_t first;
} actli_grid_cell;

/// Start it as all zero but for the allocator.
typedef struct actli_grid {
    actl_allocator allocator;
    actli_grid_cell *cells;
    actli_grid_entry *entries;
    size_t cell_count, cell_capacity, entry_count, entry_capacity;
    uint32_t free_entry;
    uint32_t levels; ///< A bit for each level that has been used.
} actli_grid;

/// False, with nothing changed, if memory runs out.
bool actli_grid_insert(actli_grid *grid, actl_bounds bounds, uint32_t item);

/// `bounds` is as it was inserted.
void actli_grid_remove(actli_grid *grid, actl_bounds bounds, uint32_t item);

/// Returns false to end the query.
typedef bool actli_grid_visit_fn(uint32_t item, void *context);

/// Visits each item that touches `bounds`, once.
void actli_grid_query(const actli_grid *grid, actl_bounds bounds, actli_grid_visit_fn *visit,
                      void *context);

void actli_grid_release(actli_grid *grid);

static inline bool actli_bounds_touch(actl_bounds a, actl_bounds b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

#endif
