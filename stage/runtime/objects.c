// The level's shapes in the collision world, and what changes about them: toggles and crates.
#include "runtime.h"

enum { WORD_BITS = 64, MAX_NEIGHBOURS = 16 };

/// Metres above a ladder at which to look for more of it.
static const float ladder_gap = 0.05F;

static actl_shape_kind shape_kind_of(actl_role role) {
    switch (role) {
    case ACTL_ROLE_SOLID:
        return ACTL_SHAPE_SOLID;
    case ACTL_ROLE_ONEWAY:
        return ACTL_SHAPE_ONEWAY;
    case ACTL_ROLE_LADDER:
        return ACTL_SHAPE_LADDER;
    case ACTL_ROLE_WATER:
        return ACTL_SHAPE_WATER;
    case ACTL_ROLE_CRATE:
        return ACTL_SHAPE_CRATE;
    default:
        return ACTL_SHAPE_SENSOR;
    }
}

/// The shapes of one object that share a role act as one, under the tag of the first of them.
static uint32_t tag_of(const actl_level *level, size_t index) {
    const actl_level_shape *shape = actl_level_shape_at(level, index);
    size_t first = index;
    if (shape->object >= 0) {
        first = actl_level_object_at(level, (size_t)shape->object)->first_shape;
    }
    while (actl_level_shape_at(level, first)->role != shape->role) {
        first++;
    }
    return (uint32_t)first + 1;
}

static actl_shape_desc describe_shape(const actl_level *level, size_t index) {
    const actl_level_shape *shape = actl_level_shape_at(level, index);
    return (actl_shape_desc){
        .size = sizeof(actl_shape_desc),
        .kind = shape_kind_of(shape->role),
        .box = {shape->min, shape->max},
        .vertices = shape->is_box ? NULL : shape->points,
        .vertex_count = shape->is_box ? 0 : (size_t)shape->point_count,
        .tag = tag_of(level, index),
        .material = actl_material(actl_level_material_name(level, shape->material)),
        .surface_speed = shape->conveyor,
        .travel = shape->travel,
        .travel_ticks = (int32_t)shape->travel_ticks,
    };
}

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

static bool add_shapes(const actl_stage *stage, actl_world *world, actli_piece *pieces,
                       actl_error *error) {
    for (size_t i = 0; i < stage->info->shape_count; i++) {
        const actl_shape_desc desc = describe_shape(stage->level, i);
        pieces[i].shape = actl_world_add(world, &desc, error);
        if (pieces[i].shape == 0) {
            const actl_error cause = *error;
            (void)actli_fail_at(error, cause.code, stage->info->path, 0, 0, "the %s at %d, %d: %s",
                                actl_role_name(actl_level_shape_at(stage->level, i)->role),
                                (int)desc.box.min.x, (int)desc.box.min.y, cause.message);
            return false;
        }
    }
    // The top of a ladder can be stood on.
    for (size_t i = 0; i < stage->info->shape_count; i++) {
        const actl_level_shape *shape = actl_level_shape_at(stage->level, i);
        if (shape->role != ACTL_ROLE_LADDER || !is_ladder_top(world, shape)) {
            continue;
        }
        const actl_shape_desc top = {
            .size = sizeof top,
            .kind = ACTL_SHAPE_ONEWAY,
            .box = {{shape->min.x, shape->max.y}, shape->max},
            .tag = tag_of(stage->level, i),
        };
        pieces[i].top = actl_world_add(world, &top, error);
        if (pieces[i].top == 0) {
            return false;
        }
    }
    return true;
}

static actl_world *build_world(const actl_stage *stage, const actl_backend *backend,
                               actli_piece *pieces, actl_error *error) {
    const actl_world_desc desc = {
        .size = sizeof desc,
        .backend = backend,
        .tick_rate = stage->tick_rate,
        .allocator = stage->arena.allocator,
    };
    actl_world *world = actl_world_create(&desc, error);
    if (world != NULL && !add_shapes(stage, world, pieces, error)) {
        actl_world_destroy(world);
        return NULL;
    }
    return world;
}

bool actli_object_starts_on(const actl_stage *stage, size_t object) {
    return actli_stage_truth(stage, actl_level_object_at(stage->level, object), "enabled", true);
}

static void enable_shapes(actl_world *world, const actli_piece *pieces, size_t count, bool on) {
    for (size_t i = 0; i < count; i++) {
        (void)actl_world_enable(world, pieces[i].shape, on);
        if (pieces[i].top != 0) {
            (void)actl_world_enable(world, pieces[i].top, on);
        }
    }
}

actl_world *actli_trial_world(actl_stage *stage, actl_error *error) {
    actl_error failure = {0};
    const actl_allocator *allocator = &stage->arena.allocator;
    actli_piece *pieces = actli_allocate(allocator, stage->info->shape_count, sizeof *pieces);
    if (pieces == NULL) {
        (void)actli_fail_memory(error);
        return NULL;
    }
    actl_world *world = build_world(stage, NULL, pieces, error != NULL ? error : &failure);
    for (size_t i = 0; world != NULL && i < stage->info->object_count; i++) {
        const actl_level_object *object = actl_level_object_at(stage->level, i);
        if (object->shape_count > 0 && !actli_object_starts_on(stage, i)) {
            enable_shapes(world, pieces + object->first_shape, object->shape_count, false);
        }
    }
    actli_release(allocator, pieces);
    return world;
}

static bool index_shapes(actl_stage *stage, bool rigid) {
    actli_objects *objects = &stage->objects;
    objects->toggle_count = stage->info->object_count;
    for (size_t i = 0; i < stage->info->shape_count; i++) {
        const actl_level_shape *shape = actl_level_shape_at(stage->level, i);
        actli_piece *piece = &objects->pieces[i];
        piece->toggle = shape->object;
        piece->crate = -1;
        uint32_t *entry = NULL;
        if (shape->role == ACTL_ROLE_PICKUP && shape->object < 0) {
            piece->toggle = (int32_t)objects->toggle_count++;
            entry = ACTLI_PUSH(&stage->arena, &objects->tile_pickups);
        } else if (shape->role == ACTL_ROLE_CRATE && rigid) {
            piece->crate = (int32_t)objects->crate_shapes.count;
            entry = ACTLI_PUSH(&stage->arena, &objects->crate_shapes);
        } else if (shape->role == ACTL_ROLE_TRIGGER && tag_of(stage->level, i) == i + 1) {
            entry = ACTLI_PUSH(&stage->arena, &objects->triggers);
        }
        if (entry != NULL) {
            *entry = (uint32_t)i;
        }
    }
    objects->toggle_words = (objects->toggle_count + WORD_BITS - 1) / WORD_BITS;
    const size_t toggle_bytes = objects->toggle_words * sizeof(uint64_t);
    const actli_region *disabled = actli_stage_region(stage, toggle_bytes);
    const actli_region *crates =
        actli_stage_region(stage, objects->crate_shapes.count * sizeof(actli_crate));
    objects->applied = actli_arena_allocate(&stage->arena, toggle_bytes, 1);
    if (stage->arena.failed || disabled == NULL || crates == NULL) {
        return false;
    }
    objects->disabled = disabled->data;
    objects->crates = crates->data;
    return true;
}

actl_result actli_create_objects(actl_stage *stage, const actl_backend *backend,
                                 actl_error *error) {
    const bool rigid = backend != NULL && backend != actl_builtin_backend();
    actli_objects *objects = &stage->objects;
    objects->pieces =
        actli_arena_allocate(&stage->arena, stage->info->shape_count, sizeof *objects->pieces);
    if (objects->pieces == NULL || !index_shapes(stage, rigid)) {
        return actli_fail_memory(error);
    }
    stage->world = build_world(stage, backend, objects->pieces, error);
    if (stage->world == NULL) {
        return error->code;
    }
    for (size_t i = 0; i < stage->info->object_count; i++) {
        actli_set_toggle(stage, i, actli_object_starts_on(stage, i));
    }
    actli_read_crates(stage);
    return ACTL_OK;
}

bool actli_toggle_is_on(const actl_stage *stage, size_t toggle) {
    return (stage->objects.disabled[toggle / WORD_BITS] >> toggle % WORD_BITS & 1) == 0;
}

static void apply_toggle(actl_stage *stage, size_t toggle) {
    actli_objects *objects = &stage->objects;
    const size_t word = toggle / WORD_BITS;
    const uint64_t bit = UINT64_C(1) << toggle % WORD_BITS;
    if (((objects->applied[word] ^ objects->disabled[word]) & bit) == 0) {
        return;
    }
    objects->applied[word] ^= bit;
    const bool on = actli_toggle_is_on(stage, toggle);
    const actl_level_object *object = actl_level_object_at(stage->level, toggle);
    if (object == NULL) {
        const uint32_t shape = objects->tile_pickups.items[toggle - stage->info->object_count];
        enable_shapes(stage->world, objects->pieces + shape, 1, on);
    } else if (object->shape_count > 0) {
        enable_shapes(stage->world, objects->pieces + object->first_shape, object->shape_count, on);
    }
}

void actli_note_toggle(actl_stage *stage, size_t toggle, bool on) {
    const uint64_t bit = UINT64_C(1) << toggle % WORD_BITS;
    uint64_t *word = &stage->objects.disabled[toggle / WORD_BITS];
    *word = on ? *word & ~bit : *word | bit;
}

void actli_set_toggle(actl_stage *stage, size_t toggle, bool on) {
    actli_note_toggle(stage, toggle, on);
    apply_toggle(stage, toggle);
}

static actl_shape_id crate_shape(const actl_stage *stage, size_t crate) {
    return stage->objects.pieces[stage->objects.crate_shapes.items[crate]].shape;
}

void actli_read_crates(actl_stage *stage) {
    for (size_t i = 0; i < stage->objects.crate_shapes.count; i++) {
        actli_crate *crate = &stage->objects.crates[i];
        crate->previous = crate->pose.offset;
        (void)actl_world_get_pose(stage->world, crate_shape(stage, i), &crate->pose);
    }
}

void actli_sync_world(actl_stage *stage) {
    const actli_objects *objects = &stage->objects;
    (void)actl_world_set_tick(stage->world, stage->globals->tick);
    for (size_t word = 0; word < objects->toggle_words; word++) {
        for (size_t toggle = word * WORD_BITS; objects->applied[word] != objects->disabled[word];
             toggle++) {
            apply_toggle(stage, toggle);
        }
    }
    for (size_t i = 0; i < objects->crate_shapes.count; i++) {
        (void)actl_world_set_pose(stage->world, crate_shape(stage, i), &objects->crates[i].pose);
    }
    actli_sync_bodies(stage);
}

actl_result actl_stage_object(const actl_stage *stage, size_t object, actl_object_state *state) {
    if (stage == NULL || state == NULL) {
        return ACTL_ERROR_ARGUMENT;
    }
    const actl_level_object *found = actl_level_object_at(stage->level, object);
    if (found == NULL) {
        return ACTL_ERROR_NOT_FOUND;
    }
    *state = (actl_object_state){.rotation = {1, 0}, .enabled = actli_toggle_is_on(stage, object)};
    if (found->shape_count == 0) {
        return ACTL_OK;
    }
    const actli_piece *piece = &stage->objects.pieces[found->first_shape];
    actl_pose pose = {0};
    if (piece->crate >= 0) {
        pose = stage->objects.crates[piece->crate].pose;
        state->previous_offset = stage->objects.crates[piece->crate].previous;
    } else if (actl_world_get_pose(stage->world, piece->shape, &pose) == ACTL_OK &&
               stage->globals->tick > 0) {
        const float seconds = 1.0F / (float)stage->tick_rate;
        state->previous_offset = (actl_vec2){pose.offset.x - pose.velocity.x * seconds,
                                             pose.offset.y - pose.velocity.y * seconds};
    }
    state->offset = pose.offset;
    if (pose.rotation.x != 0 || pose.rotation.y != 0) {
        state->rotation = pose.rotation;
    }
    return ACTL_OK;
}

actl_result actl_stage_enable_object(actl_stage *stage, size_t object, bool enabled) {
    if (stage == NULL) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (object >= stage->info->object_count) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (stage->in_jobs) {
        return ACTL_ERROR_BUSY;
    }
    actli_set_toggle(stage, object, enabled);
    return ACTL_OK;
}

const actl_level_shape *actli_shape_of_tag(const actl_stage *stage, uint64_t tag) {
    return tag - 1 < stage->info->shape_count ? actl_level_shape_at(stage->level, (size_t)tag - 1)
                                              : NULL;
}

bool actli_take_pickup(actl_stage *stage, uint64_t tag) {
    const size_t toggle = (size_t)stage->objects.pieces[tag - 1].toggle;
    const bool was_on = actli_toggle_is_on(stage, toggle);
    actli_set_toggle(stage, toggle, false);
    return was_on;
}
