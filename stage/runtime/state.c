// The memory of a stage's state, with its snapshots and its hash. State is kept in regions, which
// are blocks of bytes, and in columns, which have an entry for each actor's slot. Only what is in
// use is copied or hashed, so spare capacity costs no time.
#include <string.h>

#include "runtime.h"

/// A snapshot starts with this. Then come each region's used size and bytes, the columns, and the
/// controllers.
typedef struct snapshot_header {
    uint64_t layout;
    uint64_t size;
    uint64_t room;
    uint64_t archetype_count, controller_size; ///< Both grow when the game adds a moveset.
} snapshot_header;

actli_region *actli_stage_region(actl_stage *stage, size_t capacity) {
    actli_region *region = actli_arena_allocate(&stage->arena, 1, sizeof *region);
    void *data = actli_arena_allocate(&stage->arena, capacity, 1);
    actli_region **entry = ACTLI_PUSH(&stage->arena, &stage->regions);
    if (region == NULL || data == NULL || entry == NULL) {
        return NULL;
    }
    *region = (actli_region){.data = data, .capacity = capacity, .used = capacity};
    *entry = region;
    return region;
}

void *actli_stage_column(actl_stage *stage, size_t size) {
    uint8_t *data = actli_arena_allocate(&stage->arena, stage->capacity, size);
    actli_column *entry = data != NULL ? ACTLI_PUSH(&stage->arena, &stage->columns) : NULL;
    if (entry == NULL) {
        return NULL;
    }
    *entry = (actli_column){.data = data, .size = size};
    return data;
}

void actli_clear_slot(actl_stage *stage, uint32_t slot) {
    for (size_t i = 0; i < stage->columns.count; i++) {
        const actli_column *column = &stage->columns.items[i];
        memset(column->data + slot * column->size, 0, column->size);
    }
    memset(actli_controller_at(stage, slot), 0, stage->controllers.size);
}

static size_t used_size(const actli_region *region) {
    const size_t used = region->measure != NULL ? region->measure(region->data) : region->used;
    ACTLI_ASSERT(used <= region->capacity);
    return used;
}

static size_t slot_size(const actl_stage *stage) {
    size_t size = stage->controllers.size;
    for (size_t i = 0; i < stage->columns.count; i++) {
        size += stage->columns.items[i].size;
    }
    return size;
}

/// A hash of how the state is laid out. A snapshot fits only a stage with the same layout.
static uint64_t layout_of(const actl_stage *stage, size_t archetype_count) {
    uint64_t layout = actli_hash_word(stage->levels_hash, stage->capacity);
    layout = actli_hash_word(actli_hash_word(layout, stage->reloads),
                             slot_size(stage) - stage->controllers.size);
    for (size_t i = 0; i < archetype_count; i++) {
        layout = actli_hash_word(layout, stage->archetypes.items[i].controller_size);
    }
    for (size_t i = 0; i < stage->regions.count; i++) {
        layout = actli_hash_word(layout, stage->regions.items[i]->capacity);
    }
    return layout;
}

size_t actl_stage_snapshot_capacity(const actl_stage *stage) {
    if (stage == NULL) {
        return 0;
    }
    size_t size = sizeof(snapshot_header) + stage->capacity * slot_size(stage);
    for (size_t i = 0; i < stage->regions.count; i++) {
        size += sizeof(size_t) + stage->regions.items[i]->capacity;
    }
    return size;
}

static uint8_t *put(uint8_t *to, const void *from, size_t size) {
    memcpy(to, from, size);
    return to + size;
}

static const uint8_t *take(const uint8_t *from, void *to, size_t size) {
    memcpy(to, from, size);
    return from + size;
}

size_t actl_stage_snapshot(const actl_stage *stage, void *buffer, size_t capacity) {
    if (stage == NULL || stage->busy) {
        return 0;
    }
    const size_t slots = stage->globals->slot_count;
    size_t size = sizeof(snapshot_header) + slots * slot_size(stage);
    for (size_t i = 0; i < stage->regions.count; i++) {
        size += sizeof(size_t) + used_size(stage->regions.items[i]);
    }
    if (buffer == NULL || size > capacity) {
        return size;
    }
    const snapshot_header header = {
        .layout = layout_of(stage, stage->archetypes.count),
        .size = size,
        .room = stage->globals->room,
        .archetype_count = stage->archetypes.count,
        .controller_size = stage->controllers.size,
    };
    uint8_t *at = put(buffer, &header, sizeof header);
    for (size_t i = 0; i < stage->regions.count; i++) {
        const actli_region *region = stage->regions.items[i];
        const size_t used = used_size(region);
        at = put(at, &used, sizeof used);
        at = put(at, region->data, used);
    }
    for (size_t i = 0; i < stage->columns.count; i++) {
        at = put(at, stage->columns.items[i].data, slots * stage->columns.items[i].size);
    }
    (void)put(at, stage->controllers.data, slots * stage->controllers.size);
    return size;
}

void actli_restore_state(actl_stage *stage, const void *snapshot) {
    snapshot_header header;
    const uint8_t *at = take(snapshot, &header, sizeof header);
    for (size_t i = 0; i < stage->regions.count; i++) {
        actli_region *region = stage->regions.items[i];
        at = take(at, &region->used, sizeof region->used);
        at = take(at, region->data, region->used);
    }
    const size_t slots = stage->globals->slot_count;
    for (size_t i = 0; i < stage->columns.count; i++) {
        at = take(at, stage->columns.items[i].data, slots * stage->columns.items[i].size);
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        uint8_t *controller = (uint8_t *)actli_controller_at(stage, slot);
        const size_t size = (size_t)header.controller_size;
        at = take(at, controller, size);
        memset(controller + size, 0, stage->controllers.size - size);
    }
    actli_show_room(stage);
}

actl_result actl_stage_restore(actl_stage *stage, const void *snapshot, size_t size) {
    const actl_result ready = actli_stage_ready(stage, NULL);
    if (ready != ACTL_OK) {
        return ready;
    }
    snapshot_header header;
    if (snapshot == NULL || size < sizeof header) {
        return ACTL_ERROR_ARGUMENT;
    }
    memcpy(&header, snapshot, sizeof header);
    if (header.archetype_count > stage->archetypes.count ||
        header.controller_size > stage->controllers.size ||
        header.layout != layout_of(stage, (size_t)header.archetype_count) || header.size > size) {
        return ACTL_ERROR_FORMAT;
    }
    actl_error failure;
    if (actli_prepare_room(stage, (uint32_t)header.room, &failure) != ACTL_OK) {
        return failure.code;
    }
    actli_restore_state(stage, snapshot);
    actli_sync_world(stage);
    actli_clear_events(stage, true);
    // A system may run the game's behaviours, and one of them may destroy the stage.
    actli_stage_hold(stage);
    ACTLI_EACH_SYSTEM(stage, system, restored) {
        system->desc->restored(system->self, stage);
    }
    actli_stage_release(stage);
    return ACTL_OK;
}

uint64_t actl_stage_hash(const actl_stage *stage) {
    if (stage == NULL) {
        return 0;
    }
    uint64_t hash = ACTLI_HASH_SEED;
    for (size_t i = 0; i < stage->regions.count; i++) {
        const actli_region *region = stage->regions.items[i];
        if (!region->has_own_hash) {
            hash = actli_hash_block(hash, region->data, used_size(region));
        }
    }
    ACTLI_EACH_SYSTEM(stage, system, hash) {
        hash = system->desc->hash(system->self, stage, hash);
    }
    const uint32_t slots = stage->globals->slot_count;
    for (size_t i = 0; i < stage->columns.count; i++) {
        const actli_column *column = &stage->columns.items[i];
        if (!column->has_own_hash) {
            hash = actli_hash_block(hash, column->data, slots * column->size);
        }
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (stage->actors[slot].id != 0) {
            const actl_moveset *moveset = actli_archetype_at(stage, slot)->moveset;
            hash = actli_hash_word(hash,
                                   actl_controller_hash(moveset, actli_controller_at(stage, slot)));
        }
    }
    return hash;
}
