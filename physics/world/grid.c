#include "grid.h"

#include <string.h>

enum {
    FINEST_SHIFT = 2, // Cells of 4 m,
    LEVEL_SHIFT = 4,  // and 16 times as wide on each further level.
    MAX_CELLS_PER_ITEM = 1024,
    FIRST_CAPACITY = 64,
    ORIGIN_METRES = 1 << 22, // Added to coordinates, which makes them all positive.
};

typedef struct cell_range {
    uint32_t left, bottom, right, top;
} cell_range;

static uint32_t cell_of(float coordinate, uint32_t level) {
    return (uint32_t)(int32_t)((double)coordinate + ORIGIN_METRES) >>
           (FINEST_SHIFT + LEVEL_SHIFT * level);
}

static cell_range range_of(actl_bounds bounds, uint32_t level) {
    return (cell_range){cell_of(bounds.min.x, level), cell_of(bounds.min.y, level),
                        cell_of(bounds.max.x, level), cell_of(bounds.max.y, level)};
}

static uint64_t cells_in(cell_range range) {
    return (uint64_t)(range.right - range.left + 1) * (range.top - range.bottom + 1);
}

static uint32_t level_of(actl_bounds bounds) {
    uint32_t level = 0;
    while (level + 1 < ACTLI_GRID_LEVELS &&
           cells_in(range_of(bounds, level)) > MAX_CELLS_PER_ITEM) {
        level++;
    }
    return level;
}

static uint64_t key_of(uint32_t level, uint32_t x, uint32_t y) {
    return (uint64_t)(level + 1) << 48U | (uint64_t)y << 24U | x;
}

// The slot that holds `key`, or the unused one where it belongs.
static actli_grid_cell *slot_of(actli_grid_cell *cells, size_t capacity, uint64_t key) {
    size_t at = (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 36U) & (capacity - 1);
    while (cells[at].key != key && cells[at].key != 0) {
        at = (at + 1) & (capacity - 1);
    }
    return &cells[at];
}

static size_t capacity_for(size_t count) {
    size_t capacity = FIRST_CAPACITY;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity;
}

static bool reserve_cells(actli_grid *grid, size_t more) {
    size_t needed = 2 * (grid->cell_count + more);
    if (needed <= grid->cell_capacity) {
        return true;
    }
    size_t capacity = capacity_for(needed);
    actli_grid_cell *cells = actli_allocate(&grid->allocator, capacity, sizeof *cells);
    if (!cells) {
        return false;
    }
    grid->cell_count = 0;
    for (size_t i = 0; i < grid->cell_capacity; i++) {
        if (grid->cells[i].first) {
            *slot_of(cells, capacity, grid->cells[i].key) = grid->cells[i];
            grid->cell_count++;
        }
    }
    actli_release(&grid->allocator, grid->cells);
    grid->cells = cells;
    grid->cell_capacity = capacity;
    return true;
}

static bool reserve_entries(actli_grid *grid, size_t more) {
    size_t needed = grid->entry_count + more;
    if (needed <= grid->entry_capacity) {
        return true;
    }
    if (needed > INT32_MAX) {
        return false;
    }
    size_t capacity = capacity_for(needed);
    actli_grid_entry *entries = actli_allocate(&grid->allocator, capacity, sizeof *entries);
    if (!entries) {
        return false;
    }
    if (grid->entries) {
        memcpy(entries, grid->entries, grid->entry_count * sizeof *entries);
    }
    actli_release(&grid->allocator, grid->entries);
    grid->entries = entries;
    grid->entry_capacity = capacity;
    return true;
}

bool actli_grid_insert(actli_grid *grid, actl_bounds bounds, uint32_t item) {
    uint32_t level = level_of(bounds);
    cell_range range = range_of(bounds, level);
    size_t count = (size_t)cells_in(range);
    if (!reserve_cells(grid, count) || !reserve_entries(grid, count)) {
        return false;
    }
    grid->levels |= 1U << level;
    for (uint32_t y = range.bottom; y <= range.top; y++) {
        for (uint32_t x = range.left; x <= range.right; x++) {
            uint64_t key = key_of(level, x, y);
            actli_grid_cell *cell = slot_of(grid->cells, grid->cell_capacity, key);
            grid->cell_count += cell->key == 0;
            cell->key = key;
            uint32_t link = grid->free_entry;
            if (link) {
                grid->free_entry = grid->entries[link - 1].next;
            } else {
                link = (uint32_t)++grid->entry_count;
            }
            grid->entries[link - 1] = (actli_grid_entry){bounds, item, cell->first};
            cell->first = link;
        }
    }
    return true;
}

void actli_grid_remove(actli_grid *grid, actl_bounds bounds, uint32_t item) {
    uint32_t level = level_of(bounds);
    cell_range range = range_of(bounds, level);
    for (uint32_t y = range.bottom; y <= range.top; y++) {
        for (uint32_t x = range.left; x <= range.right; x++) {
            uint32_t *link = &slot_of(grid->cells, grid->cell_capacity, key_of(level, x, y))->first;
            while (grid->entries[*link - 1].item != item) {
                link = &grid->entries[*link - 1].next;
            }
            uint32_t removed = *link;
            *link = grid->entries[removed - 1].next;
            grid->entries[removed - 1].next = grid->free_entry;
            grid->free_entry = removed;
        }
    }
}

typedef struct query {
    actl_bounds bounds;
    cell_range range;
    uint32_t level;
    actli_grid_visit_fn *visit;
    void *context;
} query;

static inline bool visit_cell(const actli_grid *grid, const query *q, uint32_t link, uint32_t x,
                              uint32_t y) {
    for (; link; link = grid->entries[link - 1].next) {
        const actli_grid_entry *entry = &grid->entries[link - 1];
        // An item that spans cells is reported from the first that the query shares with it.
        if (actli_bounds_touch(entry->bounds, q->bounds) &&
            (x == q->range.left || x == cell_of(entry->bounds.min.x, q->level)) &&
            (y == q->range.bottom || y == cell_of(entry->bounds.min.y, q->level)) &&
            !q->visit(entry->item, q->context)) {
            return false;
        }
    }
    return true;
}

// For a query that spans more cells than exist.
static bool visit_table(const actli_grid *grid, const query *q) {
    const uint32_t mask = (1U << 24U) - 1;
    for (size_t i = 0; i < grid->cell_capacity; i++) {
        uint64_t key = grid->cells[i].key;
        uint32_t x = (uint32_t)key & mask;
        uint32_t y = (uint32_t)(key >> 24U) & mask;
        if (key == key_of(q->level, x, y) && x >= q->range.left && x <= q->range.right &&
            y >= q->range.bottom && y <= q->range.top &&
            !visit_cell(grid, q, grid->cells[i].first, x, y)) {
            return false;
        }
    }
    return true;
}

static inline bool visit_range(const actli_grid *grid, const query *q) {
    for (uint32_t y = q->range.bottom; y <= q->range.top; y++) {
        for (uint32_t x = q->range.left; x <= q->range.right; x++) {
            uint64_t key = key_of(q->level, x, y);
            if (!visit_cell(grid, q, slot_of(grid->cells, grid->cell_capacity, key)->first, x, y)) {
                return false;
            }
        }
    }
    return true;
}

void actli_grid_query(const actli_grid *grid, actl_bounds bounds, actli_grid_visit_fn *visit,
                      void *context) {
    for (uint32_t level = 0; grid->levels >> level; level++) {
        if (grid->levels >> level & 1U) {
            query q = {bounds, range_of(bounds, level), level, visit, context};
            bool huge = cells_in(q.range) > grid->cell_capacity;
            if (!(huge ? visit_table(grid, &q) : visit_range(grid, &q))) {
                return;
            }
        }
    }
}

void actli_grid_release(actli_grid *grid) {
    actli_release(&grid->allocator, grid->cells);
    actli_release(&grid->allocator, grid->entries);
}
