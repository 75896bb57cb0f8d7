// Finds one of many names by binary search.
#ifndef ACTLI_NAME_INDEX_H
#define ACTLI_NAME_INDEX_H

#include "actli_base.h"

typedef struct actli_name_index {
    struct actli_name_entry *entries;
    size_t count;
} actli_name_index;

/// Indexes an array of `count` structs, each `stride` bytes long and beginning with a
/// `const char *` name. An item whose name is NULL is left out. Check the arena's `failed`.
actli_name_index actli_index_names(actli_arena *arena, const void *items, size_t count,
                                   size_t stride);

/// The position in the array of the first item with that name, or -1.
int32_t actli_look_up_name(const actli_name_index *index, const char *name);

#endif
