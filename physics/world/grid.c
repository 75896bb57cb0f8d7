#include "grid.h"

#include <string.h>

enum { MAX_CELLS_PER_ITEM = 1024, MAX_ENTRIES = (1 << 27) - 1, FIRST_CAPACITY = 64 };

typedef struct cell_range {
    uint32_t left, bottom, right, top;
} cell_range;

static cell_range range_of_item(actl_bounds bounds, uint32_t level) {
    return (cell_range){actli_grid_line_before(bounds.min.x, level),
                        actli_grid_line_before(bounds.min.y, level),
                        actli_grid_line(bounds.max.x, level), actli_grid_line(bounds.max.y, level)};
}

static cell_range range_of_query(const actl_bounds *bounds, uint32_t level) {
    uint32_t left = actli_grid_line(bounds->min.x, level);
    uint32_t bottom = actli_grid_line(bounds->min.y, level);
    uint32_t right = actli_grid_line_before(bounds->max.x, level);
    uint32_t top = actli_grid_line_before(bounds->max.y, level);
    right = right > left ? right : left;
    return (cell_range){left, bottom, right, top > bottom ? top : bottom};
}

static uint64_t cells_in(cell_range range) {
    return (uint64_t)(range.right - range.left + 1) * (range.top - range.bottom + 1);
}

static uint32_t level_of(actl_bounds bounds) {
    uint32_t level = 0;
    while (level + 1 < ACTLI_GRID_LEVELS &&
           cells_in(range_of_item(bounds, level)) > MAX_CELLS_PER_ITEM) {
        level++;
    }
    return level;
}

static bool reserve_cells(actli_grid *grid, const actl_allocator *allocator, size_t more) {
    size_t needed = 2 * (grid->cell_count + more);
    if (needed <= grid->cell_capacity) {
        return true;
    }
    actli_grid grown = *grid;
    while (grown.cell_capacity < needed) {
        grown.cell_capacity = grown.cell_capacity ? 2 * grown.cell_capacity : FIRST_CAPACITY;
    }
    grown.cells = actli_allocate(allocator, grown.cell_capacity, sizeof *grown.cells);
    if (!grown.cells) {
        return false;
    }
    for (size_t i = 0; i < grid->cell_capacity; i++) {
        if (grid->cells[i].key) {
            *actli_grid_slot(&grown, grid->cells[i].key) = grid->cells[i];
        }
    }
    actli_release(allocator, grid->cells);
    *grid = grown;
    return true;
}

// A full cell moves to the end of the entries, with twice the room.
static bool make_room(actli_grid *grid, actli_arena *arena, uint64_t key) {
    actli_grid_cell *cell = actli_grid_slot(grid, key);
    uint32_t doubled = 1U << cell->room_bits;
    if (cell->count < doubled / 2) {
        return true;
    }
    size_t first = grid->entries.count;
    for (size_t i = first; i < first + doubled; i++) {
        const actli_grid_entry *room = i < MAX_ENTRIES ? ACTLI_PUSH(arena, &grid->entries) : NULL;
        if (!room) {
            return false;
        }
    }
    memcpy(&grid->entries.items[first], &grid->entries.items[cell->first],
           cell->count * sizeof(actli_grid_entry));
    grid->cell_count += cell->key == 0;
    cell->key = key;
    cell->first = (uint32_t)first;
    cell->room_bits++;
    return true;
}

// The cells of a range, row by row.
static uint64_t key_in(cell_range range, uint32_t level, uint32_t index) {
    uint32_t width = range.right - range.left + 1;
    return actli_grid_key(level, range.left + index % width, range.bottom + index / width);
}

bool actli_grid_insert(actli_grid *grid, actli_arena *arena, actli_grid_entry entry) {
    uint32_t level = level_of(entry.bounds);
    cell_range range = range_of_item(entry.bounds, level);
    uint32_t count = (uint32_t)cells_in(range);
    bool fits = reserve_cells(grid, &arena->allocator, count);
    for (uint32_t i = 0; fits && i < count; i++) {
        fits = make_room(grid, arena, key_in(range, level, i));
    }
    for (uint32_t i = 0; fits && i < count; i++) {
        actli_grid_cell *cell = actli_grid_slot(grid, key_in(range, level, i));
        grid->entries.items[cell->first + cell->count++] = entry;
        grid->levels |= 1U << level;
    }
    return fits;
}

void actli_grid_update(actli_grid *grid, actli_grid_entry entry, bool remove) {
    uint32_t level = level_of(entry.bounds);
    cell_range range = range_of_item(entry.bounds, level);
    for (uint32_t i = 0; i < cells_in(range); i++) {
        actli_grid_cell *cell = actli_grid_slot(grid, key_in(range, level, i));
        actli_grid_entry *old = &grid->entries.items[cell->first];
        while (old->item != entry.item) {
            old++;
        }
        ACTLI_ASSERT(old < &grid->entries.items[cell->first + cell->count]);
        *old = remove ? grid->entries.items[cell->first + --cell->count] : entry;
    }
}

typedef struct query {
    const actl_bounds *bounds;
    cell_range range;
    uint32_t level;
    actli_grid_visit_fn *visit;
    void *context;
} query;

static inline bool visit_cell(const actli_grid *grid, const query *q, const actli_grid_cell *cell,
                              uint32_t x, uint32_t y) {
    for (uint32_t i = 0; i < cell->count; i++) {
        const actli_grid_entry *entry = &grid->entries.items[cell->first + i];
        // An item that spans cells is reported from the first that the query shares with it.
        if (actli_bounds_touch(entry->bounds, *q->bounds) &&
            (x == q->range.left || x == actli_grid_line_before(entry->bounds.min.x, q->level)) &&
            (y == q->range.bottom || y == actli_grid_line_before(entry->bounds.min.y, q->level)) &&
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
        if (key == actli_grid_key(q->level, x, y) && x >= q->range.left && x <= q->range.right &&
            y >= q->range.bottom && y <= q->range.top &&
            !visit_cell(grid, q, &grid->cells[i], x, y)) {
            return false;
        }
    }
    return true;
}

static inline bool visit_range(const actli_grid *grid, const query *q) {
    for (uint32_t y = q->range.bottom; y <= q->range.top; y++) {
        for (uint32_t x = q->range.left; x <= q->range.right; x++) {
            if (!visit_cell(grid, q, actli_grid_slot(grid, actli_grid_key(q->level, x, y)), x, y)) {
                return false;
            }
        }
    }
    return true;
}

void actli_grid_query(const actli_grid *grid, const actl_bounds *bounds, actli_grid_visit_fn *visit,
                      void *context) {
    for (uint32_t level = 0; grid->levels >> level; level++) {
        if (grid->levels >> level & 1U) {
            query q = {bounds, range_of_query(bounds, level), level, visit, context};
            bool huge = cells_in(q.range) > grid->cell_capacity;
            if (!(huge ? visit_table(grid, &q) : visit_range(grid, &q))) {
                return;
            }
        }
    }
}
