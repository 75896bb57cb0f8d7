#include "binding.h"

actli_binding *actli_open_binding(actl_world *world, size_t size, actl_vec2 units,
                                  actl_error *error) {
    b2Version linked = b2GetVersion();
    if (linked.major != 3 || (linked.minor >= 2) != BOX2D_IS_3_2) {
        actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                   "actionctl was built for another release of Box2D than the linked %d.%d",
                   linked.major, linked.minor);
        return NULL;
    }
    actli_arena arena = {.allocator = world->arena.allocator};
    actli_binding *binding = actli_arena_allocate(&arena, 1, size);
    if (!binding) {
        actli_fail(error, ACTL_ERROR_MEMORY, "out of memory for a world");
        return NULL;
    }
    binding->arena = arena;
    binding->units = units;
    binding->metres = (actl_vec2){1 / units.x, 1 / units.y};
    binding->reach = ACTLI_BOX2D_REACH_METRES * b2MinFloat(b2GetLengthUnitsPerMeter() / units.x, 1);
    binding->filter = b2DefaultQueryFilter();
    world->context = binding;
    return binding;
}

void actli_close_binding(actl_world *world) {
    const actli_binding *binding = world->context;
    actli_arena arena = binding->arena;
    actli_arena_release(&arena);
}

actl_engine_version actli_box2d_version(void) {
    b2Version running = b2GetVersion();
    return (actl_engine_version){running.major, running.minor, running.revision};
}

actl_result actli_check_reach(const actli_binding *binding, const actli_record *record,
                              actl_error *error) {
    actl_vec2 travel = record->motion == ACTLI_TRAVELLING ? record->detail->travel : (actl_vec2){0};
    actl_bounds bounds = record->bounds;
    float x = b2MaxFloat(fabsf(bounds.min.x), fabsf(bounds.max.x)) + fabsf(travel.x);
    float y = b2MaxFloat(fabsf(bounds.min.y), fabsf(bounds.max.y)) + fabsf(travel.y);
    if (b2MaxFloat(x, y) > binding->reach) {
        return actli_fail(error, ACTL_ERROR_UNSUPPORTED,
                          "Box2D takes shapes only within %d m of the origin", (int)binding->reach);
    }
    return ACTL_OK;
}

bool actli_limit_to_reach(const actli_binding *binding, actl_vec2 *place) {
    float reach = binding->reach;
    bool outside = fabsf(place->x) > reach || fabsf(place->y) > reach;
    place->x = b2ClampFloat(place->x, -reach, reach);
    place->y = b2ClampFloat(place->y, -reach, reach);
    return outside;
}

const actli_record *actli_record_of(const actl_world *world, b2ShapeId shape) {
    const actli_binding *binding = world->context;
    if ((size_t)shape.index1 >= binding->records.count) {
        return NULL;
    }
    uint32_t index = binding->records.items[shape.index1];
    const actli_record *record = index < world->records.count ? &world->records.items[index] : NULL;
    bool ours = record && (binding->owned || record->handle == b2StoreShapeId(shape));
    return ours && record->alive ? record : NULL;
}

bool actli_reach_index(actli_binding *binding, actli_indexes *list, size_t index) {
    while (list->count <= index) {
        const uint32_t *added = ACTLI_PUSH(&binding->arena, list);
        if (!added) {
            return false;
        }
    }
    return true;
}
