#include "text/name_index.h"

#include <stdlib.h>
#include <string.h>

typedef struct actli_name_entry {
    const char *name;
    int32_t position;
} entry;

static int by_name_then_position(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : a->position - b->position;
}

actli_name_index actli_index_names(actli_arena *arena, const void *items, size_t count,
                                   size_t stride) {
    actli_name_index index = {.entries = actli_arena_allocate(arena, count + 1, sizeof(entry))};
    for (size_t i = 0; index.entries && i < count; i++) {
        const char *name = *(const char *const *)((const char *)items + i * stride);
        index.entries[index.count] = (entry){name, (int32_t)i};
        index.count += name != NULL;
    }
    if (index.entries) {
        qsort(index.entries, index.count, sizeof(entry), by_name_then_position);
    }
    return index;
}

int32_t actli_look_up_name(const actli_name_index *index, const char *name) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(index->entries[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool found = low < index->count && !strcmp(index->entries[low].name, name);
    return found ? index->entries[low].position : -1;
}
