#include "context.h"

actli_box2d_context *actli_open_box2d_context(actl_world *world, size_t size, actl_vec2 units,
                                              actl_error *error) {
    b2Version linked = b2GetVersion();
    if (linked.major != 3 || (linked.minor >= 2) != BOX2D_IS_3_2) {
        actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                   "actionctl was built for another release of Box2D than the linked %d.%d",
                   linked.major, linked.minor);
        return NULL;
    }
    actli_arena arena = {.allocator = world->arena.allocator};
    actli_box2d_context *box2d = actli_arena_allocate(&arena, 1, size);
    if (!box2d) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a world");
        return NULL;
    }
    box2d->arena = arena;
    box2d->units = units;
    box2d->metres = (actl_vec2){1 / units.x, 1 / units.y};
    box2d->reach = ACTLI_BOX2D_REACH_METRES * b2MinFloat(b2GetLengthUnitsPerMeter() / units.x, 1);
    box2d->filter = b2DefaultQueryFilter();
    world->context = box2d;
    return box2d;
}

void actli_close_box2d_context(actl_world *world) {
    const actli_box2d_context *box2d = world->context;
    actli_arena arena = box2d->arena;
    actli_arena_release(&arena);
}

actl_engine_version actli_box2d_version(void) {
    b2Version running = b2GetVersion();
    return (actl_engine_version){running.major, running.minor, running.revision};
}

actl_result actli_check_reach(const actl_world *world, const actli_record *record,
                              actl_error *error) {
    const actli_box2d_context *box2d = world->context;
    actl_vec2 travel = record->motion == ACTLI_TRAVELLING ? record->detail->travel : (actl_vec2){0};
    actl_bounds bounds = record->bounds;
    float x = b2MaxFloat(fabsf(bounds.min.x), fabsf(bounds.max.x)) + fabsf(travel.x);
    float y = b2MaxFloat(fabsf(bounds.min.y), fabsf(bounds.max.y)) + fabsf(travel.y);
    if (b2MaxFloat(x, y) > box2d->reach) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "Box2D takes shapes only within %d m of the origin", (int)box2d->reach);
    }
    return ACTL_OK;
}

bool actli_limit_to_reach(const actli_box2d_context *box2d, actl_vec2 *place) {
    float reach = box2d->reach;
    bool outside = fabsf(place->x) > reach || fabsf(place->y) > reach;
    place->x = b2ClampFloat(place->x, -reach, reach);
    place->y = b2ClampFloat(place->y, -reach, reach);
    return outside;
}

const actli_record *actli_record_of(const actl_world *world, b2ShapeId shape) {
    const actli_box2d_context *box2d = world->context;
    if ((size_t)shape.index1 >= box2d->records.count) {
        return NULL;
    }
    uint32_t index = box2d->records.items[shape.index1];
    const actli_record *record = index < world->records.count ? &world->records.items[index] : NULL;
    bool ours = record && (box2d->owned || record->handle == b2StoreShapeId(shape));
    return ours && record->alive ? record : NULL;
}

bool actli_grow_indexes(actli_box2d_context *box2d, actli_indexes *list, size_t index) {
    while (list->count <= index) {
        const uint32_t *added = ACTLI_PUSH(&box2d->arena, list);
        if (!added) {
            return false;
        }
    }
    return true;
}
