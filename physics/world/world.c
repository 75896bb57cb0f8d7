// Making a world, and adding, removing and moving its shapes.
#include "pose.h"

enum { MAX_TICKS_PER_SECOND = 10000, MAX_SUBSTEPS = 256 };
static const float DEFAULT_GRAVITY = 30;
static const uint64_t GENERATION_STEP = UINT64_C(1) << 32U;

actl_world *actl_world_create(const actl_world_desc *desc, actl_error *error) {
    actl_world_desc d = {0};
    if (desc && actli_read_desc(&d, sizeof d, desc, error) != ACTL_OK) {
        return NULL;
    }
    d.backend = d.backend ? d.backend : actl_builtin_backend();
    if (d.tick_rate < 0 || d.tick_rate > MAX_TICKS_PER_SECOND || d.substeps < 0 ||
        d.substeps > MAX_SUBSTEPS || !actli_in_range((actl_vec2){d.gravity, 0})) {
        actli_fail(error, ACTL_ERROR_ARGUMENT,
                   "a world takes up to %d ticks a second, %d substeps and a finite gravity",
                   MAX_TICKS_PER_SECOND, MAX_SUBSTEPS);
        return NULL;
    }
    actl_world *world = actli_allocate(&d.allocator, 1, sizeof *world);
    if (!world) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a world");
        return NULL;
    }
    int32_t rate = d.tick_rate ? d.tick_rate : ACTL_DEFAULT_TICK_RATE;
    *world = (actl_world){.backend = d.backend,
                          .gather = d.gather,
                          .user = d.user,
                          .arena = {.allocator = d.allocator},
                          .tick_seconds = 1.0 / rate,
                          .tick_rate = (float)rate,
                          .gravity = d.gravity != 0 ? d.gravity : DEFAULT_GRAVITY};
    if (d.backend->create && d.backend->create(world, &d, error) != ACTL_OK) {
        actl_world_destroy(world);
        return NULL;
    }
    return world;
}

void actl_world_destroy(actl_world *world) {
    if (!world) {
        return;
    }
    if (world->context) {
        world->backend->destroy(world);
    }
    actl_allocator allocator = world->arena.allocator;
    actli_release(&allocator, world->grid.cells);
    actli_arena_release(&world->arena);
    actli_release(&allocator, world);
}

static bool is_in_backend(const actl_world *world, const actli_record *record) {
    return world->backend->add && !actli_is_sensor(record->kind);
}

static bool is_in_grid(const actl_world *world, const actli_record *record) {
    return record->motion == ACTLI_TRAVELLING ||
           (record->motion == ACTLI_FIXED &&
            (actli_is_sensor(record->kind) || !world->backend->finds_fixed));
}

// A travelling shape's entry covers its whole way.
static actli_grid_entry entry_of(const actli_record *record) {
    actl_bounds bounds = record->bounds;
    if (record->motion == ACTLI_TRAVELLING) {
        actl_vec2 travel = record->detail->travel;
        *(travel.x < 0 ? &bounds.min.x : &bounds.max.x) += travel.x;
        *(travel.y < 0 ? &bounds.min.y : &bounds.max.y) += travel.y;
    }
    bool plain =
        record->motion == ACTLI_FIXED && !record->vertex_count && record->surface_speed == 0;
    uint32_t label = plain ? actli_floor_label(record->kind, record->material) : ACTLI_LABEL_OTHER;
    return (actli_grid_entry){bounds, (uint32_t)record->id,
                              record->enabled ? label : ACTLI_LABEL_DISABLED};
}

static actli_indexes *list_of(actl_world *world, const actli_record *record) {
    if (record->motion == ACTLI_MOVABLE) {
        return &world->movable;
    }
    return record->motion == ACTLI_TRAVELLING ? &world->travelling : NULL;
}

static bool index_record(actl_world *world, const actli_record *record) {
    actli_indexes *list = list_of(world, record);
    uint32_t *entry = list ? ACTLI_PUSH(&world->arena, list) : NULL;
    if (list && !entry) {
        return false;
    }
    bool indexed = !is_in_grid(world, record) ||
                   actli_grid_insert(&world->grid, &world->arena, entry_of(record));
    if (entry) {
        *entry = (uint32_t)record->id;
        list->count -= !indexed;
    }
    return indexed;
}

static void unindex_record(actl_world *world, const actli_record *record) {
    if (is_in_grid(world, record)) {
        actli_grid_update(&world->grid, entry_of(record), true);
    }
    actli_indexes *list = list_of(world, record);
    for (size_t i = 0; list && i < list->count; i++) {
        if (list->items[i] == (uint32_t)record->id) {
            list->items[i] = list->items[--list->count];
        }
    }
}

// The slot at the head of the free list, which stays there until the caller takes it.
static actli_record *free_slot(actl_world *world, bool with_detail) {
    if (!world->free_record) {
        actli_record *fresh =
            world->records.count < INT32_MAX ? ACTLI_PUSH(&world->arena, &world->records) : NULL;
        if (!fresh) {
            return NULL;
        }
        world->free_record = (uint32_t)world->records.count;
        fresh->id = ACTLI_ID_RECORD | (world->free_record - 1);
    }
    actli_record *slot = &world->records.items[world->free_record - 1];
    if (with_detail && !slot->detail) {
        slot->detail = actli_arena_allocate(&world->arena, 1, sizeof *slot->detail);
    }
    return with_detail && !slot->detail ? NULL : slot;
}

static actl_result settle_rigid_kind(const actl_world *world, actli_record *record,
                                     actl_error *error) {
    if (record->kind < ACTL_SHAPE_CRATE) {
        return ACTL_OK;
    }
    if (world->backend->add) {
        record->motion = ACTLI_SIMULATED;
    } else if (record->kind == ACTL_SHAPE_PROXY) {
        record->motion = ACTLI_ABSENT;
    } else if (record->kind == ACTL_SHAPE_CHARACTER) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "a dynamic character needs the Box2D back end");
    }
    return ACTL_OK;
}

actl_shape_id actl_world_add(actl_world *world, const actl_shape_desc *desc, actl_error *error) {
    if (!world) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the world is NULL");
        return 0;
    }
    actl_shape_desc d;
    actli_record record;
    actli_detail detail = {0};
    if (actli_read_desc(&d, sizeof d, desc, error) != ACTL_OK ||
        actli_read_shape(&d, &record, &detail, error) != ACTL_OK ||
        settle_rigid_kind(world, &record, error) != ACTL_OK) {
        return 0;
    }
    actli_record *slot = free_slot(world, record.vertex_count || record.motion != ACTLI_FIXED);
    if (slot) {
        record.id = slot->id;
        record.tag = record.tag ? record.tag : record.id;
        record.detail = slot->detail;
        if (record.detail) {
            *record.detail = detail;
        }
    }
    if (!slot || !index_record(world, &record)) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a shape");
        return 0;
    }
    if (is_in_backend(world, &record) && world->backend->add(world, &record, error) != ACTL_OK) {
        unindex_record(world, &record);
        return 0;
    }
    world->free_record = (uint32_t)slot->handle;
    *slot = record;
    return record.id;
}

actl_result actl_world_remove(actl_world *world, actl_shape_id shape) {
    actli_record *record = actli_find_record(world, shape);
    if (!record) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (is_in_backend(world, record)) {
        world->backend->remove(world, record);
    }
    unindex_record(world, record);
    record->alive = false;
    record->id = ACTLI_ID_RECORD | ((record->id + GENERATION_STEP) & (ACTLI_ID_RECORD - 1));
    record->handle = world->free_record;
    world->free_record = (uint32_t)shape + 1;
    return ACTL_OK;
}

actl_result actl_world_enable(actl_world *world, actl_shape_id shape, bool enabled) {
    actli_record *record = actli_find_record(world, shape);
    if (!record) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (record->enabled != enabled) {
        record->enabled = enabled;
        if (is_in_grid(world, record)) {
            actli_grid_update(&world->grid, entry_of(record), false);
        }
        if (is_in_backend(world, record)) {
            world->backend->enable(world, record);
        }
    }
    return ACTL_OK;
}
