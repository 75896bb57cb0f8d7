// Queries, and the built-in back end, which is nothing but the world's own grid.
#include "pose.h"

static inline bool is_hidden(const actli_query *query, const actli_record *record) {
    const actli_viewer *viewer = query->viewer;
    return !record->enabled || record->id == viewer->own_shape ||
           record->id == viewer->ignored_shape || (record->follows && !viewer->meets_characters);
}

static void add_posed_record(actli_query *query, const actli_record *record) {
    if (record->kind != ACTL_SHAPE_SOLID || !query->world->hides_moving_solids) {
        actl_pose pose = actli_pose_at(query->world, record, query->tick);
        if (record->tops_ladder && query->viewer->upside_down) {
            pose.offset.y -= record->detail->ladder_length;
        }
        actli_query_add_posed(query, record, &pose);
    }
}

ACTLI_ALWAYS_INLINE void add_record(actli_query *query, uint32_t index) {
    const actli_record *record = &query->world->records.items[index];
    if (is_hidden(query, record)) {
        return;
    }
    if (record->motion == ACTLI_FIXED && !record->tops_ladder) {
        actli_query_add_fixed(query, record);
    } else {
        add_posed_record(query, record);
    }
}

bool actli_gather_record(uint32_t index, void *context) {
    actli_query *query = context;
    add_record(query, index);
    return query->count <= query->capacity;
}

void actli_gather_from_grid(actli_query *query) {
    const actli_grid *grid = &query->world->grid;
    const actli_grid_cell *cell = actli_grid_only_cell(grid, &query->bounds);
    if (!cell) {
        actli_grid_query(grid, &query->bounds, actli_gather_record, query);
        return;
    }
    const actl_bounds bounds = query->bounds;
    const actli_grid_entry *entry = &grid->entries.items[cell->first];
    for (const actli_grid_entry *end = entry + cell->count; entry < end; entry++) {
        if (actli_bounds_touch(entry->bounds, bounds)) {
            add_record(query, entry->item);
        }
    }
}

void actli_gather_off_grid(actli_query *query) {
    const actl_world *world = query->world;
    bool occupied = actli_may_be_occupied(world->occupancy, &query->bounds);
    for (size_t i = 0; occupied && i < world->unindexed.count; i++) {
        if (actli_bounds_touch(world->unindexed.items[i].bounds, query->bounds)) {
            actli_gather_record(world->unindexed.items[i].item, query);
        }
    }
    if ((occupied || world->backend->finds_fixed) && world->backend->gather &&
        query->count <= query->capacity) {
        world->backend->gather(query);
    }
    if (world->gather && query->count <= query->capacity) {
        size_t room = query->capacity - query->count;
        size_t count =
            world->gather(query->bounds, query->shapes + query->count, room, world->user);
        query->count += count > room ? room + 1 : count;
    }
}

static actl_bounds mirrored(actl_bounds bounds) {
    return (actl_bounds){{bounds.min.x, -bounds.max.y}, {bounds.max.x, -bounds.min.y}};
}

static void mirror_shape(actl_shape *shape) {
    shape->bounds = mirrored(shape->bounds);
    shape->velocity.y = -shape->velocity.y;
    if (shape->vertex_count == 0 || shape->vertex_count > ACTL_MAX_VERTICES) {
        return;
    }
    const actl_shape upright = *shape;
    shape->centre.y = -upright.centre.y;
    shape->angular_velocity = -upright.angular_velocity;
    for (size_t i = 0; i < upright.vertex_count; i++) {
        // Backward, which keeps them anticlockwise.
        actl_vec2 vertex = upright.vertices[upright.vertex_count - 1 - i];
        shape->vertices[i] = (actl_vec2){vertex.x, -vertex.y};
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

size_t actli_gather(const actl_world *world, int64_t tick, const actli_viewer *viewer,
                    const actl_bounds *bounds, actl_shape *shapes, size_t capacity) {
    actli_query query = {world,   viewer, viewer->upside_down ? mirrored(*bounds) : *bounds,
                         tick,    shapes, 0,
                         capacity};
    actli_gather_from_grid(&query);
    actli_gather_off_grid(&query);
    for (size_t i = 0; viewer->upside_down && query.count <= capacity && i < query.count; i++) {
        mirror_shape(&shapes[i]);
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
    return actli_gather(world, world->tick, &world->viewer, &bounds, shapes ? shapes : &none,
                        capacity);
}
