// A hash table from keys that are hashes already to indexes. It starts zeroed, and grows in an
// arena.
#ifndef ACTLI_PLAYTEST_INDEX_MAP_H
#define ACTLI_PLAYTEST_INDEX_MAP_H

#include "actli_base.h"

typedef struct index_entry {
    uint64_t key;
    int32_t index;
    bool used;
} index_entry;

typedef struct index_map {
    index_entry *entries;
    size_t count, capacity;
} index_map;

static inline index_entry *index_map_entry(const index_map *map, uint64_t key) {
    size_t at = (size_t)(key & (map->capacity - 1));
    while (map->entries[at].used && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

/// A key's index, or -1.
static inline int32_t index_map_find(const index_map *map, uint64_t key) {
    const index_entry *entry = map->capacity ? index_map_entry(map, key) : NULL;
    return entry && entry->used ? entry->index : -1;
}

/// Adds a key that is not there. False if there is no memory.
static inline bool index_map_add(index_map *map, actli_arena *arena, uint64_t key, int32_t index) {
    if (2 * map->count >= map->capacity) {
        index_map grown = {.count = map->count,
                           .capacity = map->capacity ? 2 * map->capacity : 256};
        grown.entries = actli_arena_allocate(arena, grown.capacity, sizeof *grown.entries);
        if (!grown.entries) {
            return false;
        }
        for (size_t i = 0; i < map->capacity; i++) {
            if (map->entries[i].used) {
                *index_map_entry(&grown, map->entries[i].key) = map->entries[i];
            }
        }
        *map = grown;
    }
    *index_map_entry(map, key) = (index_entry){key, index, true};
    map->count++;
    return true;
}

/// Adds a key to a map that is used as a set, and returns whether it is new.
static inline bool index_set_add(index_map *set, actli_arena *arena, uint64_t key) {
    return index_map_find(set, key) < 0 && index_map_add(set, arena, key, 0);
}

#endif
