// The calls that change the level's objects and tiles in play.
#include "runtime.h"

/// A removed object's record is named by the events of this many more ticks, such as the exit from
/// a trigger.
enum { LINGER_TICKS = 2 };

static uint32_t now(const actl_stage *stage) {
    return (uint32_t)actl_world_tick(stage->world);
}

static actl_result check_stage(const actl_stage *stage) {
    if (stage == NULL) {
        return ACTL_ERROR_ARGUMENT;
    }
    return stage->in_jobs ? ACTL_ERROR_BUSY : ACTL_OK;
}

static actl_result check_object(const actl_stage *stage, size_t object) {
    const actl_result result = check_stage(stage);
    if (result != ACTL_OK) {
        return result;
    }
    const actli_added_object *added = actli_added_at(stage, object);
    const bool exists = added != NULL ? !added->removed : object < stage->info->object_count;
    return exists ? ACTL_OK : ACTL_ERROR_NOT_FOUND;
}

/// Puts `count` items, which is 0 or 1, in place of `replaced` at the place `at` of a region.
static void splice(actli_region *region, size_t size, size_t at, size_t replaced, const void *item,
                   size_t count) {
    char *start = (char *)region->data + at * size;
    ACTLI_ASSERT(region->used + count * size <= region->capacity + replaced * size);
    memmove(start + count * size, start + replaced * size, region->used - (at + replaced) * size);
    memcpy(start, item, count * size);
    region->used = region->used + count * size - replaced * size;
}

bool actli_note_motion(actl_stage *stage, const actli_object_motion *motion, bool keep) {
    const bool had = actli_has_motion(stage, motion->object);
    splice(stage->objects.motions, sizeof *motion, actli_find_motion(stage, motion->object), had,
           motion, keep);
    return had;
}

static actl_result set_motion(actl_stage *stage, actli_object_motion motion) {
    const actli_object_motion old = actli_motion_of(stage, motion.object);
    const bool had = actli_note_motion(stage, &motion, true);
    const actl_result result = actli_sync_shapes(stage, NULL);
    if (result != ACTL_OK) {
        actli_note_motion(stage, &old, had);
        (void)actli_sync_shapes(stage, NULL);
    }
    return result;
}

// Adding and removing objects.

/// Checks a descriptor and turns it into a record. Returns what is wrong with it, or NULL.
static const char *read_object_desc(const actl_stage *stage, const actl_object_desc *desc,
                                    actli_added_object *added) {
    *added = (actli_added_object){.position = desc->position,
                                  .like = -1,
                                  .like_tile.shape = -1,
                                  .damage = desc->damage,
                                  .speed = desc->speed,
                                  .breakable = desc->breakable};
    const char *name = "";
    actl_role role = ACTL_ROLE_NONE;
    if (desc->like != NULL) {
        added->like = actli_level_object_index(stage, desc->like);
        if (added->like < 0) {
            return "`like` must be one of the level's own objects";
        }
        name = desc->like->name;
        role = desc->like->role;
    } else if (desc->like_tile != NULL) {
        added->like_tile = actli_next_tile(stage, NULL, *desc->like_tile, -1);
        if (added->like_tile.shape < 0) {
            return "no tile with a role is at `like_tile`";
        }
        role = actl_level_shape_at(stage->level, (size_t)added->like_tile.shape)->role;
    }
    name = desc->name != NULL ? desc->name : name;
    role = desc->role != ACTL_ROLE_NONE ? desc->role : role;
    if (strlen(name) >= sizeof added->name) {
        return "its name is longer than the limit of 47 bytes";
    }
    if ((unsigned)role >= ACTL_ROLE_CRATE) {
        return "its role cannot be crate or spawn; to bring in a crate, switch on one of the "
               "level's";
    }
    memcpy(added->name, name, strlen(name));
    added->role = (uint8_t)role;
    if (desc->extent.x != 0 || desc->extent.y != 0) {
        added->extent.x = desc->extent.x != 0 ? desc->extent.x : 1;
        added->extent.y = desc->extent.y != 0 ? desc->extent.y : 1;
    }
    return actli_added_object_is_valid(added) ? NULL : "a number is out of range";
}

/// The place for a new record: the one that was freed longest ago, once no event names it.
static actl_result find_free_record(const actl_stage *stage, size_t *at, actl_error *error) {
    const actli_region *region = stage->objects.added;
    const actli_added_object *all = region->data;
    const size_t count = ACTLI_USED(region, actli_added_object);
    size_t live = 0;
    *at = count;
    for (size_t i = 0; i < count; i++) {
        live += !all[i].removed;
        if (all[i].removed && (*at == count || all[i].removed_tick < all[*at].removed_tick)) {
            *at = i;
        }
    }
    if (live >= stage->objects.spare_objects) {
        return actli_fail(error, ACTL_ERROR_CAPACITY,
                          "the stage has room for %lu added objects; raise `spare_objects`",
                          (unsigned long)stage->objects.spare_objects);
    }
    if (*at < count && now(stage) - all[*at].removed_tick < LINGER_TICKS &&
        region->used < region->capacity) {
        *at = count;
    }
    return ACTL_OK;
}

actl_result actl_stage_add_object(actl_stage *stage, const actl_object_desc *desc, size_t *object,
                                  actl_error *error) {
    actl_result result = check_stage(stage);
    if (result != ACTL_OK) {
        return actli_fail(error, result, "the stage is NULL, or its actors are deciding");
    }
    actl_object_desc given;
    actli_added_object added;
    size_t at = 0;
    result = actli_read_desc(&given, sizeof given, desc, error);
    if (result != ACTL_OK) {
        return result;
    }
    const char *fault = read_object_desc(stage, &given, &added);
    if (fault != NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the object cannot be added: %s", fault);
    }
    result = find_free_record(stage, &at, error);
    if (result != ACTL_OK) {
        return result;
    }
    actli_region *region = stage->objects.added;
    const bool reused = at < ACTLI_USED(region, actli_added_object);
    const actli_added_object old = ((const actli_added_object *)region->data)[at];
    splice(region, sizeof added, at, reused, &added, 1);
    result = actli_sync_shapes(stage, error);
    if (result != ACTL_OK) {
        splice(region, sizeof added, at, 1, &old, reused);
        (void)actli_sync_shapes(stage, NULL);
        return result;
    }
    // A copy of something that travels sets out now.
    actli_object_motion motion = actli_motion_of(stage, stage->info->object_count + at);
    if (motion.mode == ACTLI_TRAVELLING) {
        motion.tick = now(stage);
        (void)set_motion(stage, motion);
    }
    if (object != NULL) {
        *object = motion.object;
    }
    return ACTL_OK;
}

actl_result actl_stage_enable_object(actl_stage *stage, size_t object, bool enabled) {
    const actl_result result = check_object(stage, object);
    if (result != ACTL_OK) {
        return result;
    }
    actli_added_object *added = actli_added_at(stage, object);
    if (added != NULL) {
        added->disabled = !enabled;
    } else {
        actli_note_toggle(stage, object, enabled);
    }
    return actli_sync_shapes(stage, NULL);
}

static void note_object_removal(actl_stage *stage, size_t object, uint32_t tick) {
    actli_added_object *added = actli_added_at(stage, object);
    if (added == NULL) {
        actli_note_toggle(stage, object, false);
        return;
    }
    added->disabled = added->removed = true;
    added->removed_tick = tick;
    actli_note_motion(stage, &(actli_object_motion){.object = (uint32_t)object}, false);
}

actl_result actl_stage_remove_object(actl_stage *stage, size_t object) {
    const actl_result result = check_object(stage, object);
    if (result != ACTL_OK) {
        return result;
    }
    note_object_removal(stage, object, now(stage));
    return actli_sync_shapes(stage, NULL);
}

// Moving objects.

/// Teleports an object if it is a rigid body, and says whether it is.
static bool move_crate(actl_stage *stage, const actl_level_object *object, actl_vec2 offset) {
    bool is_crate = false;
    for (size_t i = object->first_shape; i < object->first_shape + object->shape_count; i++) {
        const int32_t index = actli_crate_of_shape(stage, i);
        if (index >= 0) {
            actli_crate *crate = &stage->objects.crates[index];
            *crate = (actli_crate){{.offset = offset, .rotation = {1, 0}}, offset};
            (void)actl_world_set_pose(stage->world, stage->objects.mirror.ids[i].shape,
                                      &crate->pose);
            is_crate = true;
        }
    }
    return is_crate;
}

actl_result actl_stage_move_object(actl_stage *stage, size_t object, actl_vec2 position,
                                   int32_t ticks) {
    const actl_result result = check_object(stage, object);
    if (result != ACTL_OK || !actli_point_is_valid(position) || ticks < 0) {
        return result != ACTL_OK ? result : ACTL_ERROR_ARGUMENT;
    }
    const actl_level_object *found = actl_stage_object_at(stage, object);
    const actl_vec2 goal = actli_minus(position, found->position);
    if (move_crate(stage, found, goal)) {
        return ACTL_OK;
    }
    actli_object_motion motion = {(uint32_t)object, ACTLI_STOPPED, .offset = goal};
    if (ticks > 0) {
        const actli_object_motion old = actli_motion_of(stage, object);
        motion.mode = ACTLI_GLIDING;
        motion.offset = actli_offset_at(stage, &old, now(stage));
        motion.glide = actli_minus(goal, motion.offset);
        motion.glide_ticks = (uint32_t)ticks;
        motion.tick = now(stage);
    }
    return set_motion(stage, motion);
}

/// An object's motion once it is stopped where it is now.
static actli_object_motion stopped(const actl_stage *stage, size_t object) {
    actli_object_motion motion = actli_motion_of(stage, object);
    if (motion.mode == ACTLI_GLIDING) {
        return (actli_object_motion){motion.object, ACTLI_STOPPED,
                                     .offset = actli_offset_at(stage, &motion, now(stage))};
    }
    if (motion.mode == ACTLI_TRAVELLING) {
        motion.mode = ACTLI_STOPPED;
        motion.tick = now(stage) - motion.tick;
    }
    return motion;
}

actl_result actl_stage_stop_object(actl_stage *stage, size_t object) {
    const actl_result result = check_object(stage, object);
    if (result != ACTL_OK || actli_motion_of(stage, object).mode == ACTLI_STOPPED) {
        return result;
    }
    return set_motion(stage, stopped(stage, object));
}

actl_result actl_stage_start_object(actl_stage *stage, size_t object) {
    const actl_result result = check_object(stage, object);
    if (result != ACTL_OK || actli_motion_of(stage, object).mode == ACTLI_TRAVELLING) {
        return result;
    }
    const actl_level_object *found = actl_stage_object_at(stage, object);
    if (found->shape_count == 0 ||
        actl_stage_shape(stage, found->first_shape + 1)->travel_ticks == 0) {
        return ACTL_ERROR_UNSUPPORTED;
    }
    actli_object_motion motion = stopped(stage, object);
    motion.mode = ACTLI_TRAVELLING;
    motion.tick = now(stage) - motion.tick;
    return set_motion(stage, motion);
}

// Tiles.

static void set_tile_pickup(actl_stage *stage, int32_t shape, bool enabled) {
    const int32_t pickup = actli_tile_pickup_of_shape(stage, (size_t)shape);
    if (pickup >= 0) {
        actli_note_toggle(stage, stage->info->object_count + (size_t)pickup, enabled);
    }
}

actl_result actl_stage_enable_tile(actl_stage *stage, const char *layer, actl_vec2 point,
                                   bool enabled) {
    const actl_result result = check_stage(stage);
    if (result != ACTL_OK || !actli_point_is_valid(point)) {
        return result != ACTL_OK ? result : ACTL_ERROR_ARGUMENT;
    }
    const actli_tile first = actli_next_tile(stage, layer, point, -1);
    if (first.shape < 0) {
        return ACTL_ERROR_NOT_FOUND;
    }
    // Only holes can run out, so they come first, and pickups follow once all of them fit.
    actli_region *holes = stage->objects.holes;
    const size_t used = holes->used;
    for (actli_tile tile = first; tile.shape >= 0;
         tile = actli_next_tile(stage, layer, point, tile.shape)) {
        const int32_t hole = actli_find_hole(stage, tile);
        if (enabled && hole >= 0) {
            splice(holes, sizeof tile, (size_t)hole, 1, &tile, 0);
        } else if (!enabled && actli_tile_pickup_of_shape(stage, (size_t)tile.shape) < 0 &&
                   !actli_note_hole(stage, tile)) {
            holes->used = used;
            return ACTL_ERROR_CAPACITY;
        }
    }
    for (actli_tile tile = first; tile.shape >= 0;
         tile = actli_next_tile(stage, layer, point, tile.shape)) {
        set_tile_pickup(stage, tile.shape, enabled);
    }
    return actli_sync_shapes(stage, NULL);
}

/// Removes a breakable tile with all its breakable shapes, which lie side by side in the level.
static void break_tile(actl_stage *stage, actli_tile tile) {
    const int32_t layer = actl_level_shape_at(stage->level, (size_t)tile.shape)->layer;
    for (int32_t step = -1; step <= 1; step += 2) {
        for (size_t i = (size_t)tile.shape; i < stage->info->shape_count; i += (size_t)step) {
            const actl_level_shape *shape = actl_level_shape_at(stage->level, i);
            const actli_tile piece = actli_tile_of_shape(stage, i);
            if (shape->layer != layer || piece.cell.x != tile.cell.x ||
                piece.cell.y != tile.cell.y) {
                break;
            }
            if (shape->breakable) {
                (void)actli_note_hole(stage, piece);
            }
        }
    }
}

actl_result actli_note_removal(actl_stage *stage, uint64_t tag, uint32_t tick) {
    const actl_level_shape *shape = actl_stage_shape(stage, tag);
    if (shape == NULL ||
        (shape->object >= 0 && !actli_object_is_on(stage, (size_t)shape->object))) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (shape->object >= 0) {
        note_object_removal(stage, (size_t)shape->object, tick);
        return ACTL_OK;
    }
    const actli_tile tile = actli_tile_of_shape(stage, (size_t)tag - 1);
    if (shape->role != ACTL_ROLE_PICKUP && !shape->breakable) {
        return ACTL_ERROR_ARGUMENT;
    }
    if (!actli_tile_is_there(stage, tile)) {
        return ACTL_ERROR_NOT_FOUND;
    }
    if (shape->breakable) {
        break_tile(stage, tile);
    }
    set_tile_pickup(stage, tile.shape, false);
    return ACTL_OK;
}

actl_result actl_stage_remove_shape(actl_stage *stage, uint64_t tag) {
    actl_result result = check_stage(stage);
    result = result == ACTL_OK ? actli_note_removal(stage, tag, now(stage)) : result;
    return result == ACTL_OK ? actli_sync_shapes(stage, NULL) : result;
}
