// A binary heap of fixed capacity. Ties go to the lower item, so its order is the same
// everywhere.
#ifndef ACTLI_NAVIGATION_HEAP_H
#define ACTLI_NAVIGATION_HEAP_H

#include "actli_base.h"

typedef struct nav_heap {
    uint64_t *entries;
    uint32_t count, capacity;
} nav_heap;

static inline nav_heap nav_heap_create(actli_arena *arena, size_t capacity) {
    return (nav_heap){actli_arena_allocate(arena, capacity, sizeof(uint64_t)), 0,
                      (uint32_t)capacity};
}

static inline void nav_heap_push(nav_heap *heap, uint32_t cost, uint32_t item) {
    ACTLI_ASSERT(heap->count < heap->capacity);
    const uint64_t entry = (uint64_t)cost << 32U | item;
    uint32_t at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        heap->entries[at] = heap->entries[(at - 1) / 2];
    }
    heap->entries[at] = entry;
}

static inline uint32_t nav_heap_least_cost(const nav_heap *heap) {
    ACTLI_ASSERT(heap->count > 0);
    return (uint32_t)(heap->entries[0] >> 32U);
}

/// Removes the item of the lowest cost.
static inline uint32_t nav_heap_pop(nav_heap *heap) {
    ACTLI_ASSERT(heap->count > 0);
    const uint64_t first = heap->entries[0];
    const uint64_t last = heap->entries[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->entries[child + 1] < heap->entries[child];
        if (heap->entries[child] >= last) {
            break;
        }
        heap->entries[at] = heap->entries[child];
        at = child;
    }
    heap->entries[at] = last;
    return (uint32_t)first;
}

/// Removes some item of a high cost, to make room.
static inline uint32_t nav_heap_evict(nav_heap *heap) {
    return (uint32_t)heap->entries[--heap->count];
}

#endif
