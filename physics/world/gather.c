// Queries, and the built-in back end, which is nothing but the world's own grid.
#include "pose.h"

static bool visit_record(uint32_t index, void *context) {
    actli_found *found = context;
    const actli_record *record = &found->world->records.items[index];
    if (!record->enabled) {
        return true;
    }
    if (record->motion == ACTLI_FIXED) {
        actli_offer_fixed(found, record);
    } else if (record->kind != ACTL_SHAPE_SOLID || !found->world->hides_moving_solids) {
        actl_pose pose = actli_pose_at(found->world, record, found->tick);
        actli_offer_posed(found, record, &pose);
    }
    return found->count <= found->capacity;
}

// Movable shapes are in no grid. This spares most of them the work of being posed.
static bool may_touch(const actli_found *found, const actli_record *record) {
    const actl_pose *pose = &record->detail->pose;
    actl_bounds box = record->bounds;
    float span = box.max.x - box.min.x + box.max.y - box.min.y;
    float speed = fabsf(pose->velocity.x) + fabsf(pose->velocity.y) +
                  2 * span * fabsf(pose->angular_velocity);
    float pad = span + speed * (float)found->world->tick_seconds + 1;
    actl_bounds reach = {{box.min.x + pose->offset.x - pad, box.min.y + pose->offset.y - pad},
                         {box.max.x + pose->offset.x + pad, box.max.y + pose->offset.y + pad}};
    return actli_bounds_touch(reach, found->bounds);
}

static void gather_records(actli_found *found) {
    const actl_world *world = found->world;
    actli_grid_query(&world->grid, &found->bounds, visit_record, found);
    for (size_t i = 0; i < world->movable.count; i++) {
        if (may_touch(found, &world->records.items[world->movable.items[i]])) {
            visit_record(world->movable.items[i], found);
        }
    }
}

const actl_backend *actl_builtin_backend(void) {
    static const actl_backend backend = {.size = sizeof backend, .name = "builtin"};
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
    actli_found found = {world, *bounds, tick, shapes, 0, capacity};
    gather_records(&found);
    if (world->backend->gather && found.count <= capacity) {
        world->backend->gather(&found);
    }
    if (world->gather && found.count <= capacity) {
        size_t room = capacity - found.count;
        size_t count = world->gather(*bounds, shapes + found.count, room, world->user);
        found.count += count > room ? room + 1 : count;
    }
    return found.count;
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
    return actli_gather(world, world->tick, &bounds, shapes ? shapes : &none,
                        shapes ? capacity : 0);
}
