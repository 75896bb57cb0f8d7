// Puts a level's shapes into a collision world.
#include "to_world.h"

#include "rooms/rooms.h"

enum { MAX_NEIGHBOURS = 16 };

/// Metres above a ladder at which to look for more of it.
static const float ladder_gap = 0.05F;

static actl_shape_kind kind_of(const actl_level_shape *shape) {
    switch (shape->role) {
    case ACTL_ROLE_SOLID:
        return ACTL_SHAPE_SOLID;
    case ACTL_ROLE_ONEWAY:
        return ACTL_SHAPE_ONEWAY;
    case ACTL_ROLE_LADDER:
        return ACTL_SHAPE_LADDER;
    case ACTL_ROLE_WATER:
        return ACTL_SHAPE_WATER;
    case ACTL_ROLE_CRATE: // One that follows a path cannot also be a dynamic body.
        return shape->travel_ticks > 0 ? ACTL_SHAPE_SOLID : ACTL_SHAPE_CRATE;
    default:
        return ACTL_SHAPE_SENSOR;
    }
}

uint32_t actli_level_tag(const actl_level *level, size_t index) {
    const actl_level_shape *shape = &level->shapes[index];
    size_t first = shape->object >= 0 ? level->objects[shape->object].first_shape : index;
    while (level->shapes[first].role != shape->role) {
        first++;
    }
    return (uint32_t)first + 1;
}

actl_shape_desc actli_describe_level_shape(const actl_level *level, const actl_level_shape *shape,
                                           uint64_t tag) {
    actl_shape_desc desc = {
        .kind = kind_of(shape),
        .box = {shape->min, shape->max},
        .tag = tag,
        .material = actl_material(actl_level_material_name(level, shape->material)),
        .surface_speed = shape->conveyor,
        .replaceable = shape->object >= 0,
    };

    if (!shape->is_box) {
        desc.vertices = shape->points;
        desc.vertex_count = (size_t)shape->point_count;
    }
    if (!shape->waits) {
        desc.travel = shape->travel;
        desc.travel_ticks = (int32_t)shape->travel_ticks;
        desc.pause_ticks = (int32_t)shape->pause_ticks;
    }
    return desc;
}

actl_shape_desc actli_describe_ladder_top(actl_shape_desc ladder) {
    ladder.kind = ACTL_SHAPE_ONEWAY;
    ladder.ladder_length = ladder.box.max.y - ladder.box.min.y;
    ladder.box.min.y = ladder.box.max.y;
    ladder.vertices = NULL;
    ladder.vertex_count = 0;
    return ladder;
}

/// Whether no other ladder carries on from the top of this one.
static bool is_ladder_top(const actl_world *world, const actl_level_shape *ladder) {
    const actl_vec2 above = {(ladder->min.x + ladder->max.x) / 2, ladder->max.y + ladder_gap};
    actl_shape found[MAX_NEIGHBOURS];
    const size_t count =
        actl_world_gather(world, (actl_bounds){above, above}, found, MAX_NEIGHBOURS);
    for (size_t i = 0; i < count && i < MAX_NEIGHBOURS; i++) {
        const actl_bounds box = found[i].bounds;
        if (found[i].kind == ACTL_SHAPE_LADDER && box.min.x <= above.x && above.x <= box.max.x &&
            box.min.y <= above.y && above.y <= box.max.y) {
            return false;
        }
    }
    return true;
}

/// The level's own shapes come first, and then those of its border.
static const actl_level_shape *shape_at(const actl_level *level, size_t index) {
    const size_t own = level->info.shape_count;
    return index < own ? &level->shapes[index] : &level->border.items[index - own].shape;
}

static actl_shape_id add_shape(const actl_level *level, actl_world *world, size_t index, bool top,
                               actl_error *error) {
    const actl_level_shape *shape = shape_at(level, index);
    const size_t own = level->info.shape_count;
    const uint64_t tag =
        index < own ? actli_level_tag(level, index) : ACTLI_FIRST_BORDER_TAG + (index - own);
    actl_shape_desc desc = actli_describe_level_shape(level, shape, tag);
    desc = top ? actli_describe_ladder_top(desc) : desc;
    actl_error cause;
    const actl_shape_id id = actl_world_add(world, &desc, &cause);
    if (id == 0) {
        actli_fail_at(error, cause.code, level->info.path, 0, 0, "the %s at %d, %d: %s",
                      actl_role_name(shape->role), (int)shape->min.x, (int)shape->min.y,
                      cause.message);
    }
    return id;
}

const actli_border_shape *actli_level_border(const actl_level *level, size_t *count) {
    *count = level->border.count;
    return level->border.items;
}

static bool starts_off(const actl_level *level, size_t index) {
    if (index >= level->info.shape_count) {
        const actli_border_shape *copy = &level->border.items[index - level->info.shape_count];
        level = actl_level_room_at(level, copy->room);
        index = copy->original;
    }
    const int32_t object = level->shapes[index].object;
    return object >= 0 && actl_level_number(level->objects[object].properties, "enabled", 1) == 0;
}

bool actli_add_level(const actl_level *level, actl_world *world, actl_world_ids *ids,
                     actl_error *error) {
    const size_t count = level->info.shape_count;
    for (size_t i = 0; i < count + level->border.count; i++) {
        actl_world_ids *added = &ids[i];
        *added = (actl_world_ids){.shape = add_shape(level, world, i, false, error)};
        if (added->shape == 0) {
            return false;
        }
    }
    // Tops come last, since finding them needs every ladder.
    for (size_t i = 0; i < count + level->border.count; i++) {
        actl_world_ids *added = &ids[i];
        if (shape_at(level, i)->role == ACTL_ROLE_LADDER &&
            is_ladder_top(world, shape_at(level, i))) {
            added->top = add_shape(level, world, i, true, error);
            if (added->top == 0) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < count + level->border.count; i++) {
        if (starts_off(level, i)) {
            (void)actl_world_enable(world, ids[i].shape, false);
            (void)actl_world_enable(world, ids[i].top, false);
        }
    }
    return true;
}

actl_result actl_level_add_to_world(const actl_level *level, actl_world *world, actl_world_ids *ids,
                                    actl_error *error) {
    if (!level || !world) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "a level and a world are needed");
    }
    const actl_allocator *allocator = &level->set->arena.allocator;
    const size_t count = level->info.shape_count;
    actl_world_ids *own = actli_allocate(allocator, count + level->border.count, sizeof *own);
    if (!own) {
        return actli_fail_memory(error);
    }
    actl_error failure = {0};
    if (!actli_add_level(level, world, own, &failure) && error) {
        *error = failure;
    }
    if (ids) {
        memcpy(ids, own, count * sizeof *own);
    }
    actli_release(allocator, own);
    return failure.code;
}
