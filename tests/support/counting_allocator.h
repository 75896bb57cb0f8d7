// An allocator that counts its calls, and can fail one of them.
#ifndef TESTS_COUNTING_ALLOCATOR_H
#define TESTS_COUNTING_ALLOCATOR_H

#include <actionctl/base.h>
#include <stdlib.h>

typedef struct allocation_count {
    long calls;
    long live;
    long fail_at; ///< The call that fails, counted from 1. Zero for none.
} allocation_count;

static inline void *counted_allocate(size_t size, void *user) {
    allocation_count *count = user;
    void *block = ++count->calls == count->fail_at ? NULL : malloc(size);
    count->live += block != NULL;
    return block;
}

static inline void counted_release(void *block, void *user) {
    ((allocation_count *)user)->live--;
    free(block);
}

static inline actl_allocator counting_allocator(allocation_count *count) {
    return (actl_allocator){counted_allocate, counted_release, count};
}

#endif
