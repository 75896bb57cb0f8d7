// The state of the level's objects, and the questions that can be asked of it.
#include "runtime.h"

enum { DEFAULT_SPARE_OBJECTS = 64, DEFAULT_SPARE_TILES = 256, MAX_SPARE = 65536 };

bool actli_object_starts_on(const actl_stage *stage, size_t object) {
    return actli_stage_truth(stage, actl_level_object_at(stage->level, object), "enabled", true);
}

/// Lists the shapes that have state of their own, and returns how many tiles are breakable.
static size_t list_shapes(actl_stage *stage, bool rigid) {
    actli_objects *objects = &stage->objects;
    size_t breakable_tiles = 0;
    for (uint32_t i = 0; i < stage->info->shape_count; i++) {
        const actl_level_shape *shape = actl_level_shape_at(stage->level, i);
        if (shape->role == ACTL_ROLE_PICKUP && shape->object < 0) {
            ACTLI_APPEND(&stage->arena, &objects->tile_pickups, i);
        } else if (shape->role == ACTL_ROLE_CRATE && rigid && shape->travel_ticks == 0) {
            ACTLI_APPEND(&stage->arena, &objects->crate_shapes, i);
        }
        objects->has_breakables |= shape->breakable;
        breakable_tiles += shape->breakable && shape->object < 0;
    }
    return breakable_tiles;
}

actl_result actli_create_objects(actl_stage *stage, const actl_stage_desc *desc,
                                 actl_error *error) {
    if (desc->spare_objects > MAX_SPARE || desc->spare_tiles > MAX_SPARE) {
        return actli_fail(error, ACTL_ERROR_CAPACITY,
                          "`spare_objects` and `spare_tiles` can be at most %d", MAX_SPARE);
    }
    actli_objects *objects = &stage->objects;
    actli_arena *arena = &stage->arena;
    objects->spare_objects = desc->spare_objects > 0 ? desc->spare_objects : DEFAULT_SPARE_OBJECTS;
    objects->spare_tiles = desc->spare_tiles > 0 ? desc->spare_tiles : DEFAULT_SPARE_TILES;
    const bool rigid = desc->physics != NULL && desc->physics != actl_builtin_backend();
    const size_t holes = objects->spare_tiles + list_shapes(stage, rigid);
    // A removed object keeps its record for a while, since events still name it.
    const size_t added = 2 * objects->spare_objects;
    const size_t object_count = stage->info->object_count;
    objects->toggle_count = object_count + objects->tile_pickups.count;
    objects->toggle_words =
        (objects->toggle_count + ACTLI_TOGGLES_A_WORD - 1) / ACTLI_TOGGLES_A_WORD;

    const actli_region *disabled =
        actli_stage_region(stage, objects->toggle_words * sizeof(uint64_t));
    const actli_region *crates =
        actli_stage_region(stage, objects->crate_shapes.count * sizeof(actli_crate));
    objects->added = actli_stage_region(stage, added * sizeof(actli_added_object));
    objects->motions =
        actli_stage_region(stage, (object_count + added) * sizeof(actli_object_motion));
    objects->holes = actli_stage_region(stage, holes * sizeof(actli_tile));
    objects->views = actli_arena_allocate(arena, added, sizeof *objects->views);
    objects->hidden = actli_arena_allocate(
        arena, holes + objects->tile_pickups.count + objects->crate_shapes.count,
        sizeof(actli_tile));
    if (arena->failed) {
        return actli_fail_memory(error);
    }
    objects->disabled = disabled->data;
    objects->crates = crates->data;
    objects->added->used = objects->motions->used = objects->holes->used = 0;
    for (size_t i = 0; i < object_count; i++) {
        actli_note_toggle(stage, i, actli_object_starts_on(stage, i));
    }
    for (size_t i = 0; i < objects->crate_shapes.count; i++) {
        objects->crates[i].pose.rotation.x = 1;
    }
    objects->disabled_at_start =
        actli_arena_copy(arena, objects->disabled, objects->toggle_words, sizeof(uint64_t));
    return arena->failed || !actli_create_border(stage) ? actli_fail_memory(error) : ACTL_OK;
}

bool actli_toggle_is_on(const actl_stage *stage, size_t toggle) {
    ACTLI_ASSERT(toggle < stage->objects.toggle_count);
    return (stage->objects.disabled[toggle / ACTLI_TOGGLES_A_WORD] >>
                toggle % ACTLI_TOGGLES_A_WORD &
            1) == 0;
}

bool actli_object_is_on(const actl_stage *stage, size_t object) {
    const actli_added_object *added = actli_added_at(stage, object);
    return added != NULL ? !added->disabled : actli_toggle_is_on(stage, object);
}

void actli_note_toggle(actl_stage *stage, size_t toggle, bool on) {
    ACTLI_ASSERT(toggle < stage->objects.toggle_count);
    const uint64_t bit = UINT64_C(1) << toggle % ACTLI_TOGGLES_A_WORD;
    uint64_t *word = &stage->objects.disabled[toggle / ACTLI_TOGGLES_A_WORD];
    *word = on ? *word & ~bit : *word | bit;
}

/// The place of the first item whose key is not below `key`. Each item starts with its key.
static size_t lower_bound(const void *items, size_t count, size_t size, size_t key) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * size) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int32_t find_shape(const uint32_t *shapes, size_t count, size_t shape) {
    const size_t at = lower_bound(shapes, count, sizeof *shapes, shape);
    return at < count && shapes[at] == shape ? (int32_t)at : -1;
}

int32_t actli_crate_of_shape(const actl_stage *stage, size_t shape) {
    return find_shape(stage->objects.crate_shapes.items, stage->objects.crate_shapes.count, shape);
}

int32_t actli_tile_pickup_of_shape(const actl_stage *stage, size_t shape) {
    return find_shape(stage->objects.tile_pickups.items, stage->objects.tile_pickups.count, shape);
}

actli_added_object *actli_added_at(const actl_stage *stage, size_t object) {
    const actli_region *added = stage->objects.added;
    const size_t index = object - stage->info->object_count;
    return index < ACTLI_USED(added, actli_added_object) ? (actli_added_object *)added->data + index
                                                         : NULL;
}

const actl_level_object *actl_stage_object_at(const actl_stage *stage, size_t object) {
    if (stage != NULL && actli_added_at(stage, object) != NULL) {
        return &stage->objects.views[object - stage->info->object_count].object;
    }
    return stage != NULL ? actl_level_object_at(stage->level, object) : NULL;
}

int32_t actli_level_object_index(const actl_stage *stage, const actl_level_object *object) {
    // The level keeps its objects in one array, though its header does not promise games that.
    const size_t index =
        ((uintptr_t)object - (uintptr_t)actl_level_object_at(stage->level, 0)) / sizeof *object;
    return object != NULL && actl_level_object_at(stage->level, index) == object ? (int32_t)index
                                                                                 : -1;
}

const actl_level_shape *actl_stage_shape(const actl_stage *stage, uint64_t tag) {
    if (stage == NULL) {
        return NULL;
    }
    if (tag - 1 < stage->info->shape_count) {
        return actl_level_shape_at(stage->level, (size_t)tag - 1);
    }
    const uint64_t added = tag - 1 - stage->info->shape_count;
    return added < ACTLI_USED(stage->objects.added, actli_added_object)
               ? &stage->objects.views[added].shape
               : NULL;
}

actl_result actl_stage_find_object(const actl_stage *stage, const char *name, size_t *object) {
    if (stage == NULL || name == NULL || object == NULL) {
        return ACTL_ERROR_ARGUMENT;
    }
    for (size_t i = 0; actl_stage_object_at(stage, i) != NULL; i++) {
        const actli_added_object *added = actli_added_at(stage, i);
        if (strcmp(actl_stage_object_at(stage, i)->name, name) == 0 && !(added && added->removed)) {
            *object = i;
            return ACTL_OK;
        }
    }
    return ACTL_ERROR_NOT_FOUND;
}

bool actli_stage_has_breakables(const actl_stage *stage) {
    return stage->objects.has_breakables || stage->objects.added->used > 0 ||
           stage->border_piece_count > 0;
}

// Added objects.

static actl_bounds box_at(actl_vec2 feet, actl_vec2 extent) {
    return (actl_bounds){{feet.x - extent.x / 2, feet.y},
                         {feet.x + extent.x / 2, feet.y + extent.y}};
}

static actl_bounds moved_box(actl_vec2 min, actl_vec2 max, actl_vec2 by) {
    return (actl_bounds){actli_plus(min, by), actli_plus(max, by)};
}

static void set_box(actli_added_view *view, actl_bounds box) {
    const actl_vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    memcpy(view->points, corners, sizeof corners);
    view->shape.point_count = ACTLI_COUNT(corners);
    view->shape.is_box = true;
    view->shape.min = box.min;
    view->shape.max = box.max;
}

/// Gives the view the surface and the outline of `shape`, moved by the view's shift.
static void copy_shape(actli_added_view *view, const actl_level_shape *shape) {
    view->shape = *shape;
    view->shape.min = actli_plus(shape->min, view->shift);
    view->shape.max = actli_plus(shape->max, view->shift);
    for (int32_t i = 0; i < shape->point_count; i++) {
        view->points[i] = actli_plus(shape->points[i], view->shift);
    }
}

/// Returns the bounds of the copy, which differ from its shape's if the original's do.
static actl_bounds copy_object(const actl_stage *stage, const actli_added_object *added,
                               actli_added_view *view) {
    const actl_level_object *like = actl_level_object_at(stage->level, (size_t)added->like);
    view->object = *like;
    view->shift = actli_minus(added->position, like->position);
    const actl_bounds bounds = moved_box(like->min, like->max, view->shift);
    if (like->shape_count > 0) {
        copy_shape(view, actl_level_shape_at(stage->level, like->first_shape));
    }
    if (like->shape_count != 1 && like->point_count > 1) {
        set_box(view, bounds);
    }
    return bounds;
}

static void copy_tile(const actl_stage *stage, const actli_added_object *added,
                      actli_added_view *view) {
    const actl_level_shape *like =
        actl_level_shape_at(stage->level, (size_t)added->like_tile.shape);
    const actl_bounds cell = actli_cell_bounds(stage, added->like_tile);
    view->object.layer = like->layer;
    view->shift = actli_minus(added->position, (actl_vec2){added->like_tile.cell.x, cell.min.y});
    copy_shape(view, like);
    if (actli_can_be_cut(like)) {
        const actl_vec2 min = {fmaxf(like->min.x, cell.min.x), fmaxf(like->min.y, cell.min.y)};
        const actl_vec2 max = {fminf(like->max.x, cell.max.x), fminf(like->max.y, cell.max.y)};
        set_box(view, moved_box(min, max, view->shift));
    }
}

static void update_view(actl_stage *stage, size_t index) {
    const actli_added_object *added =
        (const actli_added_object *)stage->objects.added->data + index;
    actli_added_view *view = &stage->objects.views[index];
    actl_level_object *object = &view->object;
    actl_level_shape *shape = &view->shape;
    const actl_role role = (actl_role)added->role;
    *view =
        (actli_added_view){.object = {.class_name = actl_role_name(role), .layer = -1, .file = ""}};

    // It starts as a tile's box, and takes what it copies over that, and then what the game gave.
    actl_bounds bounds = box_at(added->position, (actl_vec2){1, 1});
    set_box(view, bounds);
    if (added->like >= 0) {
        bounds = copy_object(stage, added, view);
    } else if (added->like_tile.shape >= 0) {
        copy_tile(stage, added, view);
    }
    if (added->extent.x > 0) {
        bounds = box_at(added->position, added->extent);
        set_box(view, bounds);
    }
    shape->damage = added->damage != 0 ? added->damage : shape->damage;
    if (role == ACTL_ROLE_SPRING && (added->speed != 0 || shape->role != role)) {
        shape->speed = added->speed != 0 ? added->speed : ACTL_DEFAULT_SPRING_SPEED;
    }
    shape->breakable |= added->breakable;
    shape->role = object->role = role;
    shape->object = (int32_t)(stage->info->object_count + index);
    shape->layer = object->layer;
    shape->points = object->points = view->points;

    object->name = added->name;
    object->id = 0;
    object->editor_id = "";
    object->position = added->position;
    object->min = bounds.min;
    object->max = bounds.max;
    object->point_count = (size_t)shape->point_count;
    object->closed = object->visible = true;
    object->first_shape = stage->info->shape_count + index;
    object->shape_count = role != ACTL_ROLE_NONE;
}

void actli_update_views(actl_stage *stage) {
    for (size_t i = 0; i < ACTLI_USED(stage->objects.added, actli_added_object); i++) {
        update_view(stage, i);
    }
}

// Motion.

size_t actli_find_motion(const actl_stage *stage, size_t object) {
    const actli_region *motions = stage->objects.motions;
    return lower_bound(motions->data, ACTLI_USED(motions, actli_object_motion),
                       sizeof(actli_object_motion), object);
}

/// The shape whose travel is the object's, or NULL.
static const actl_level_shape *first_shape_of(const actl_stage *stage, size_t object) {
    const actl_level_object *found = actl_stage_object_at(stage, object);
    return found->shape_count > 0 ? actl_stage_shape(stage, found->first_shape + 1) : NULL;
}

bool actli_has_motion(const actl_stage *stage, size_t object) {
    const actli_object_motion *motions = stage->objects.motions->data;
    const size_t at = actli_find_motion(stage, object);
    return at < ACTLI_USED(stage->objects.motions, actli_object_motion) &&
           motions[at].object == object;
}

actli_object_motion actli_motion_of(const actl_stage *stage, size_t object) {
    if (actli_has_motion(stage, object)) {
        return ((const actli_object_motion *)
                    stage->objects.motions->data)[actli_find_motion(stage, object)];
    }
    const actl_level_shape *shape = first_shape_of(stage, object);
    const bool travels = shape != NULL && shape->travel_ticks > 0 && !shape->waits;
    return (actli_object_motion){(uint32_t)object,
                                 .mode = travels ? ACTLI_TRAVELLING : ACTLI_STOPPED};
}

/// How much of the way out a shape is after travelling for `ticks`, from 0 to 1.
static double share_of_travel(const actl_level_shape *shape, uint32_t ticks) {
    const uint32_t leg = shape->travel_ticks + shape->pause_ticks;
    const double share = fmin((double)(ticks % leg) / shape->travel_ticks, 1);
    return ticks / leg % 2 == 0 ? share : 1 - share;
}

actl_vec2 actli_offset_at(const actl_stage *stage, const actli_object_motion *motion,
                          uint32_t tick) {
    const uint32_t since_start = tick > motion->tick ? tick - motion->tick : 0;
    const uint32_t ticks = motion->mode == ACTLI_STOPPED ? motion->tick : since_start;
    const actl_level_shape *shape = first_shape_of(stage, motion->object);
    actl_vec2 way = {0, 0};
    double share = 0;
    if (motion->mode == ACTLI_GLIDING) {
        way = motion->glide;
        share = fmin((double)ticks / motion->glide_ticks, 1);
    } else if (shape != NULL && shape->travel_ticks > 0) {
        way = shape->travel;
        share = share_of_travel(shape, ticks);
    }
    return actli_plus(motion->offset, (actl_vec2){(float)(way.x * share), (float)(way.y * share)});
}

actl_result actl_stage_object(const actl_stage *stage, size_t object, actl_object_state *state) {
    if (stage == NULL || state == NULL) {
        return ACTL_ERROR_ARGUMENT;
    }
    const actl_level_object *found = actl_stage_object_at(stage, object);
    if (found == NULL) {
        return ACTL_ERROR_NOT_FOUND;
    }
    const actli_added_object *added = actli_added_at(stage, object);
    const actli_object_motion motion = actli_motion_of(stage, object);
    const uint32_t now = (uint32_t)actl_world_tick(stage->world);
    *state = (actl_object_state){
        .offset = actli_offset_at(stage, &motion, now),
        .previous_offset = actli_offset_at(stage, &motion, now > 0 ? now - 1 : 0),
        .rotation = {1, 0},
        .enabled = actli_object_is_on(stage, object),
        .removed = added != NULL && added->removed,
    };
    const int32_t crate =
        found->shape_count > 0 ? actli_crate_of_shape(stage, found->first_shape) : -1;
    if (crate >= 0) {
        state->offset = stage->objects.crates[crate].pose.offset;
        state->previous_offset = stage->objects.crates[crate].previous;
        state->rotation = stage->objects.crates[crate].pose.rotation;
    }
    return ACTL_OK;
}

bool actli_added_object_is_valid(const actli_added_object *added) {
    const bool has_extent = added->extent.x > 0 && added->extent.y > 0;
    return actli_point_is_valid(added->position) && actli_point_is_valid(added->extent) &&
           (has_extent || (added->extent.x == 0 && added->extent.y == 0)) &&
           actli_point_is_valid((actl_vec2){added->damage, added->speed}) &&
           added->role < ACTL_ROLE_CRATE && (added->disabled || !added->removed);
}

bool actli_tile_is_there(const actl_stage *stage, actli_tile tile) {
    const int32_t pickup = actli_tile_pickup_of_shape(stage, (size_t)tile.shape);
    return pickup >= 0 ? actli_toggle_is_on(stage, stage->info->object_count + (size_t)pickup)
                       : actli_find_hole(stage, tile) < 0;
}
