// A binary heap in the caller's memory. Ties go to the lower item, so its order is the same
// everywhere.
#ifndef ACTLI_NAVIGATION_HEAP_H
#define ACTLI_NAVIGATION_HEAP_H

#include <stdint.h>

typedef struct nav_heap {
    uint64_t *entries;
    uint32_t count;
} nav_heap;

/// The caller sees to it that there is room.
static inline void nav_heap_push(nav_heap *heap, uint32_t cost, uint32_t item) {
    const uint64_t entry = (uint64_t)cost << 32U | item;
    uint32_t at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        heap->entries[at] = heap->entries[(at - 1) / 2];
    }
    heap->entries[at] = entry;
}

/// The item of the lowest cost.
static inline uint32_t nav_heap_pop(nav_heap *heap) {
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

/// Some item of a high cost, to make room.
static inline uint32_t nav_heap_shed(nav_heap *heap) {
    return (uint32_t)heap->entries[--heap->count];
}

#endif
