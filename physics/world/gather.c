// Queries, and the built-in back end, which is nothing but the world's own grid.
#include "pose.h"

static bool visit_record(uint32_t index, void *context) {
    actli_query *query = context;
    const actli_record *record = &query->world->records.items[index];
    if (!record->enabled) {
        return true;
    }
    if (record->motion == ACTLI_FIXED) {
        actli_query_add_fixed(query, record);
    } else if (record->kind != ACTL_SHAPE_SOLID || !query->world->hides_moving_solids) {
        actl_pose pose = actli_pose_at(query->world, record, query->tick);
        actli_query_add_posed(query, record, &pose);
    }
    return query->count <= query->capacity;
}

// Movable shapes are in no grid. This spares most of them the work of being posed.
static bool may_touch(const actli_query *query, const actli_record *record) {
    const actl_pose *pose = &record->detail->pose;
    actl_bounds box = record->bounds;
    float span = box.max.x - box.min.x + box.max.y - box.min.y;
    float speed = fabsf(pose->velocity.x) + fabsf(pose->velocity.y) +
                  2 * span * fabsf(pose->angular_velocity);
    float pad = span + speed * (float)query->world->tick_seconds + 1;
    actl_bounds reach = {{box.min.x + pose->offset.x - pad, box.min.y + pose->offset.y - pad},
                         {box.max.x + pose->offset.x + pad, box.max.y + pose->offset.y + pad}};
    return actli_bounds_touch(reach, query->bounds);
}

static void gather_records(actli_query *query) {
    const actl_world *world = query->world;
    actli_grid_query(&world->grid, &query->bounds, visit_record, query);
    for (size_t i = 0; i < world->movable.count; i++) {
        if (may_touch(query, &world->records.items[world->movable.items[i]])) {
            visit_record(world->movable.items[i], query);
        }
    }
}

const actl_backend *actl_builtin_backend(void) {
    static const actl_backend backend = {.name = "builtin"};
    return &backend;
}

const actl_backend *actl_world_backend(const actl_world *world) {
    return world ? world->backend : NULL;
}

const char *actl_backend_name(const actl_backend *backend) {
    return (backend ? backend : actl_builtin_backend())->name;
}

actl_engine_version actl_backend_version(const actl_backend *backend) {
    return backend && backend->version ? backend->version() : (actl_engine_version){0};
}

size_t actli_gather(const actl_world *world, int64_t tick, const actl_bounds *bounds,
                    actl_shape *shapes, size_t capacity) {
    actli_query query = {world, *bounds, tick, shapes, 0, capacity};
    gather_records(&query);
    if (world->backend->gather && query.count <= capacity) {
        world->backend->gather(&query);
    }
    if (world->gather && query.count <= capacity) {
        size_t room = capacity - query.count;
        size_t count = world->gather(*bounds, shapes + query.count, room, world->user);
        query.count += count > room ? room + 1 : count;
    }
    return query.count;
}

static float within_reach(float coordinate) {
    const float reach = 3.0F * ACTL_MAX_COORDINATE;
    return fabsf(coordinate) > reach ? copysignf(reach, coordinate) : coordinate;
}

size_t actl_world_gather(const actl_world *world, actl_bounds bounds, actl_shape *shapes,
                         size_t capacity) {
    if (!world || !(bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y)) {
        return 0;
    }
    bounds = (actl_bounds){{within_reach(bounds.min.x), within_reach(bounds.min.y)},
                           {within_reach(bounds.max.x), within_reach(bounds.max.y)}};
    actl_shape none;
    capacity = shapes ? capacity : 0;
    return actli_gather(world, world->tick, &bounds, shapes ? shapes : &none, capacity);
}
