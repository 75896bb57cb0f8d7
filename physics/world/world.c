// Making a world, and adding, replacing and removing its shapes.
#include "pose.h"

enum { MAX_SUBSTEPS = 256 };
static const float DEFAULT_GRAVITY = 30;
static const uint64_t GENERATION_STEP = UINT64_C(1) << 32U;

actl_world *actl_world_create(const actl_world_desc *desc, actl_error *error) {
    actl_world_desc d = {0};
    if (desc && actli_read_desc(&d, sizeof d, desc, error) != ACTL_OK) {
        return NULL;
    }
    d.backend = d.backend ? d.backend : actl_builtin_backend();
    if (d.tick_rate < 0 || d.tick_rate > ACTLI_MAX_TICK_RATE || d.substeps < 0 ||
        d.substeps > MAX_SUBSTEPS || !actli_in_range((actl_vec2){d.gravity, 0})) {
        actli_fail(error, ACTL_ERROR_ARGUMENT,
                   "a world takes up to %d ticks a second, %d substeps and a finite gravity",
                   ACTLI_MAX_TICK_RATE, MAX_SUBSTEPS);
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
    world->occupancy = actli_arena_allocate(&world->arena, 1, sizeof *world->occupancy);
    if (!world->occupancy) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a world");
        actl_world_destroy(world);
        return NULL;
    }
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

// The record at the head of the free list, which stays there until the caller takes it.
static actli_record *free_record(actl_world *world, bool with_detail) {
    if (!world->free_record) {
        actli_record *fresh =
            world->records.count < INT32_MAX ? ACTLI_PUSH(&world->arena, &world->records) : NULL;
        if (!fresh) {
            return NULL;
        }
        world->free_record = (uint32_t)world->records.count;
        fresh->id = ACTLI_ID_RECORD | (world->free_record - 1);
    }
    actli_record *place = &world->records.items[world->free_record - 1];
    if (with_detail && !place->detail) {
        place->detail = actli_arena_allocate(&world->arena, 1, sizeof *place->detail);
    }
    return with_detail && !place->detail ? NULL : place;
}

// Checks a descriptor, and fills a record and its detail for this world's back end.
static actl_result read_record(const actl_world *world, const actl_shape_desc *desc,
                               actli_record *record, actli_detail *detail, actl_error *error) {
    actl_shape_desc d;
    *detail = (actli_detail){0};
    if (actli_read_desc(&d, sizeof d, desc, error) != ACTL_OK ||
        actli_read_shape(&d, record, detail, error) != ACTL_OK) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (record->kind >= ACTL_SHAPE_CRATE && world->backend->add) {
        record->motion = ACTLI_SIMULATED;
    } else if (record->kind == ACTL_SHAPE_PROXY) {
        record->motion = ACTLI_ABSENT;
    } else if (record->kind == ACTL_SHAPE_CHARACTER) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "a dynamic character needs the Box2D back end");
    }
    return ACTL_OK;
}

// Gives a record the id of the place that it is to take, and stores its detail there.
static void adopt(const actli_record *place, actli_record *record, const actli_detail *detail) {
    record->id = place->id;
    record->tag = record->tag ? record->tag : record->id;
    record->detail = place->detail;
    if (record->detail) {
        *record->detail = *detail;
    }
}

static actl_shape_id add_record(actl_world *world, actli_record record, const actli_detail *detail,
                                actl_error *error) {
    if (!world) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the world is NULL");
        return 0;
    }
    actli_record *place =
        free_record(world, record.vertex_count || record.slot || record.tops_ladder ||
                               record.motion != ACTLI_FIXED);
    if (place) {
        adopt(place, &record, detail);
    }
    if (!place || !actli_index_record(world, &record)) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a shape");
        return 0;
    }
    if (actli_is_in_backend(world, &record) &&
        world->backend->add(world, &record, error) != ACTL_OK) {
        actli_unindex_record(world, &record);
        return 0;
    }
    world->free_record = (uint32_t)place->handle;
    *place = record;
    return record.id;
}

actl_shape_id actl_world_add(actl_world *world, const actl_shape_desc *desc, actl_error *error) {
    actli_record record = {0};
    actli_detail detail;
    if (world && read_record(world, desc, &record, &detail, error) != ACTL_OK) {
        return 0;
    }
    return add_record(world, record, &detail, error);
}

static const actli_record EMPTY_SLOT = {
    .alive = true, .slot = true, .unindexed = true, .empty = true};

actl_shape_id actl_world_reserve(actl_world *world, actl_error *error) {
    return add_record(world, EMPTY_SLOT, &(actli_detail){0}, error);
}

// The index and the back end take the new record in the room that the old one leaves.
static actl_result replace(actl_world *world, actli_record *slot, actli_record record,
                           const actli_detail *detail, actl_error *error) {
    if (world->backend->add) {
        world->backend->remove(world, slot);
    }
    actli_unindex_record(world, slot);
    record.slot = record.unindexed = true;
    adopt(slot, &record, detail);
    actl_result result = world->backend->add ? world->backend->add(world, &record, error) : ACTL_OK;
    *slot = record;
    (void)actli_index_record(world, slot);
    return result;
}

actl_result actl_world_set_shape(actl_world *world, actl_shape_id slot, const actl_shape_desc *desc,
                                 actl_error *error) {
    actli_record *old = actli_find_record(world, slot);
    if (!old || !old->slot) {
        return actli_fail(error, ACTL_ERROR_NOT_FOUND, "the id is not that of a slot");
    }
    if (!desc) {
        return old->empty ? ACTL_OK : replace(world, old, EMPTY_SLOT, &(actli_detail){0}, error);
    }
    actli_record record;
    actli_detail detail;
    actl_result result = read_record(world, desc, &record, &detail, error);
    if (result != ACTL_OK) {
        return result;
    }
    if (record.kind > ACTL_SHAPE_CRATE) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "a slot takes no proxy or character");
    }
    record.detail = &detail;
    result = world->backend->check ? world->backend->check(world, &record, error) : ACTL_OK;
    return result == ACTL_OK ? replace(world, old, record, &detail, error) : result;
}

actl_result actl_world_follow(actl_world *world, actl_shape_id slot, actl_shape_kind kind,
                              actl_vec2 from, const actl_body *body) {
    actli_record *record = actli_find_record(world, slot);
    if (!record || !record->slot) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if ((uint32_t)kind > ACTL_SHAPE_ONEWAY || !body || !actli_in_range(from) ||
        !actli_in_range(body->position) || !actli_in_range(body->size) || body->size.x <= 0 ||
        body->size.y <= 0) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!record->follows) {
        const actli_record own = {.motion = ACTLI_MOVABLE, .alive = true, .follows = true};
        (void)replace(world, record, own, &(actli_detail){0}, NULL);
    }
    float half = body->size.x / 2;
    record->bounds = (actl_bounds){{from.x - half, from.y}, {from.x + half, from.y + body->size.y}};
    record->kind = (uint8_t)kind;
    record->enabled = true;
    record->detail->pose =
        (actl_pose){.rotation = {1, 0},
                    .velocity = {(body->position.x - from.x) * world->tick_rate,
                                 (body->position.y - from.y) * world->tick_rate}};
    actli_reindex_record(world, record);
    return ACTL_OK;
}

actl_result actl_world_remove(actl_world *world, actl_shape_id shape) {
    actli_record *record = actli_find_record(world, shape);
    if (!record) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (actli_is_in_backend(world, record)) {
        world->backend->remove(world, record);
    }
    actli_unindex_record(world, record);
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
    if (record->enabled != enabled && !record->empty) {
        record->enabled = enabled;
        actli_reindex_record(world, record);
        if (actli_is_in_backend(world, record)) {
            world->backend->enable(world, record);
        }
    }
    return ACTL_OK;
}
