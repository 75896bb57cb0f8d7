// Allocation through the caller's allocator, arenas and growable arrays.
#include "actli_base.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 16 * 1024 };

struct actli_chunk {
    struct actli_chunk *next;
    size_t used, capacity;
    max_align_t data[];
};

void *actli_allocate(const actl_allocator *allocator, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    const size_t bytes = count && size ? count * size : 1;
    if (!allocator || !allocator->allocate) {
        return calloc(1, bytes);
    }
    void *block = allocator->allocate(bytes, allocator->user);
    return block ? memset(block, 0, bytes) : NULL;
}

void actli_release(const actl_allocator *allocator, void *block) {
    if (!allocator || !allocator->allocate) {
        free(block);
    } else if (block && allocator->release) {
        allocator->release(block, allocator->user);
    }
}

static struct actli_chunk *add_chunk(actli_arena *arena, size_t bytes) {
    const bool large = bytes > CHUNK_BYTES / 4;
    const size_t capacity = large ? bytes : CHUNK_BYTES;
    struct actli_chunk *chunk = actli_allocate(&arena->allocator, 1, sizeof *chunk + capacity);
    if (chunk) {
        // A large block goes behind the open chunk, which keeps its room.
        struct actli_chunk **link = large && arena->chunks ? &arena->chunks->next : &arena->chunks;
        chunk->capacity = capacity;
        chunk->next = *link;
        *link = chunk;
    }
    return chunk;
}

void *actli_arena_allocate(actli_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 4 / size) {
        arena->failed = true;
        return NULL;
    }
    const size_t align = _Alignof(max_align_t);
    const size_t bytes = (count * size + align - 1) / align * align;
    struct actli_chunk *chunk = arena->chunks;
    if (!chunk || bytes > chunk->capacity - chunk->used) {
        chunk = add_chunk(arena, bytes);
    }
    if (!chunk) {
        arena->failed = true;
        return NULL;
    }
    chunk->used += bytes;
    return (char *)chunk->data + chunk->used - bytes;
}

void *actli_arena_copy(actli_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = actli_arena_allocate(arena, count, size);
    return copy && items ? memcpy(copy, items, count * size) : copy;
}

char *actli_arena_string(actli_arena *arena, const char *text, size_t length) {
    char *copy = actli_arena_allocate(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

char *actli_arena_text(actli_arena *arena, const char *text) {
    return text ? actli_arena_string(arena, text, strlen(text)) : NULL;
}

void actli_arena_release(actli_arena *arena) {
    // The arena may live in one of its own chunks.
    const actl_allocator allocator = arena->allocator;
    struct actli_chunk *chunk = arena->chunks;
    arena->chunks = NULL;
    while (chunk) {
        struct actli_chunk *next = chunk->next;
        actli_release(&allocator, chunk);
        chunk = next;
    }
}

bool actli_grow(actli_arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    char *block;
    memcpy(&block, items, sizeof block);
    if (count < *capacity) {
        memset(block + count * size, 0, size);
        return true;
    }
    const size_t wanted = count < 4 ? 8 : count * 2;
    char *grown = actli_arena_allocate(arena, wanted, size);
    if (!grown) {
        return false;
    }
    if (count) {
        memcpy(grown, block, count * size);
    }
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
