// Builds a collision world of the level, and brings it in line with the state of the objects. The
// result depends only on that state, so a restored or loaded game goes on exactly as it would have.
#include "runtime.h"
#include "to_world.h"

/// One sync under way.
typedef struct world_sync {
    const actl_stage *stage;
    actli_world_mirror *mirror;
    actl_error error; ///< The first shape that the world refused.
} world_sync;

static void set_shape(world_sync *run, actl_shape_id id, const actl_shape_desc *desc) {
    actl_error error;
    if (actl_world_set_shape(run->mirror->world, id, desc, &error) != ACTL_OK &&
        run->error.code == ACTL_OK) {
        run->error = error;
    }
}

static void enable(const world_sync *run, actl_world_ids ids, bool on) {
    (void)actl_world_enable(run->mirror->world, ids.shape, on);
    (void)actl_world_enable(run->mirror->world, ids.top, on);
}

// Objects.

actl_shape_desc actli_describe_moved_shape(const actl_stage *stage, size_t index, uint64_t tag,
                                           const actli_object_motion *motion,
                                           actl_vec2 points[ACTL_LEVEL_MAX_POINTS]) {
    const actl_level_shape *shape = actl_stage_shape(stage, index + 1);
    const actl_vec2 offset =
        motion->mode == ACTLI_STOPPED ? actli_offset_at(stage, motion, 0) : motion->offset;
    actl_shape_desc desc = actli_describe_level_shape(stage->level, shape, tag);
    for (size_t i = 0; i < desc.vertex_count; i++) {
        points[i] = actli_plus(shape->points[i], offset);
    }
    desc.vertices = desc.vertex_count > 0 ? points : NULL;
    desc.box = (actl_bounds){actli_plus(shape->min, offset), actli_plus(shape->max, offset)};
    desc.travel = (actl_vec2){0, 0};
    if (motion->mode == ACTLI_TRAVELLING) {
        desc.travel = shape->travel;
        desc.travel_ticks = (int32_t)shape->travel_ticks;
        desc.pause_ticks = (int32_t)shape->pause_ticks;
    } else if (motion->mode == ACTLI_GLIDING) {
        desc.travel = motion->glide;
        desc.travel_ticks = (int32_t)motion->glide_ticks;
        desc.travel_once = true;
    }
    desc.start_tick = motion->tick;
    return desc;
}

/// Puts one of an object's shapes where `motion` says, with the top that a ladder has.
static void place_shape(world_sync *run, actl_world_ids ids, size_t index, uint64_t tag,
                        const actli_object_motion *motion) {
    actl_vec2 points[ACTL_LEVEL_MAX_POINTS];
    const actl_shape_desc desc = actli_describe_moved_shape(run->stage, index, tag, motion, points);
    set_shape(run, ids.shape, &desc);
    if (ids.top != 0) {
        const actl_shape_desc top = actli_describe_ladder_top(desc);
        set_shape(run, ids.top, desc.kind == ACTL_SHAPE_LADDER ? &top : NULL);
    }
}

static void place_added_object(world_sync *run, size_t index) {
    const size_t object = run->stage->info->object_count + index;
    const actli_added_object *added = actli_added_at(run->stage, object);
    const actl_world_ids ids = run->mirror->added_ids[index];
    if (added == NULL || added->disabled || added->role == ACTL_ROLE_NONE) {
        set_shape(run, ids.shape, NULL);
        set_shape(run, ids.top, NULL);
        return;
    }
    const actli_object_motion motion = actli_motion_of(run->stage, object);
    const size_t shape = run->stage->info->shape_count + index;
    place_shape(run, ids, shape, shape + 1, &motion);
}

static void switch_object(const world_sync *run, size_t object) {
    const actl_level_object *found = actl_level_object_at(run->stage->level, object);
    for (size_t i = found->first_shape; i < found->first_shape + found->shape_count; i++) {
        enable(run, run->mirror->ids[i], actli_toggle_is_on(run->stage, object));
    }
}

static void place_object(world_sync *run, size_t object) {
    const actl_stage *stage = run->stage;
    const actl_level_object *found = actl_level_object_at(stage->level, object);
    if (found == NULL) {
        place_added_object(run, object - stage->info->object_count);
        return;
    }
    const actli_object_motion motion = actli_motion_of(stage, object);
    for (size_t i = found->first_shape; i < found->first_shape + found->shape_count; i++) {
        place_shape(run, run->mirror->ids[i], i, actli_level_tag(stage->level, i), &motion);
    }
    switch_object(run, object);
}

static void sync_toggles(const world_sync *run) {
    const actl_stage *stage = run->stage;
    const actli_objects *objects = &stage->objects;
    for (size_t word = 0; word < objects->toggle_words; word++) {
        uint64_t changed = run->mirror->disabled[word] ^ objects->disabled[word];
        run->mirror->disabled[word] = objects->disabled[word];
        for (size_t toggle = word * ACTLI_TOGGLES_A_WORD; changed != 0; toggle++, changed >>= 1) {
            if ((changed & 1) == 0) {
                continue;
            }
            if (toggle < stage->info->object_count) {
                switch_object(run, toggle);
            } else {
                const size_t pickup = toggle - stage->info->object_count;
                enable(run, run->mirror->ids[objects->tile_pickups.items[pickup]],
                       actli_toggle_is_on(stage, toggle));
            }
        }
    }
}

// The records that are compared below have no padding, and equal states have equal bytes.
// NOLINTBEGIN(bugprone-suspicious-memory-comparison)

static void sync_added_objects(world_sync *run) {
    actli_world_mirror *mirror = run->mirror;
    const actli_region *region = run->stage->objects.added;
    const actli_added_object *added = region->data;
    const size_t count = ACTLI_USED(region, actli_added_object);
    for (size_t i = 0; i < count || i < mirror->added_count; i++) {
        if (i >= count || i >= mirror->added_count ||
            memcmp(&added[i], &mirror->added[i], sizeof *added) != 0) {
            place_added_object(run, i);
        }
    }
    memcpy(mirror->added, added, region->used);
    mirror->added_count = count;
}

/// Walks the old and the new list side by side, as both are in the order of their objects.
static void sync_motions(world_sync *run) {
    actli_world_mirror *mirror = run->mirror;
    const actli_region *region = run->stage->objects.motions;
    const actli_object_motion *motions = region->data;
    const size_t count = ACTLI_USED(region, actli_object_motion);
    for (size_t i = 0, old = 0; i < count || old < mirror->motion_count;) {
        const uint32_t object = i < count ? motions[i].object : UINT32_MAX;
        const uint32_t old_object =
            old < mirror->motion_count ? mirror->motions[old].object : UINT32_MAX;
        if (object != old_object ||
            memcmp(&motions[i], &mirror->motions[old], sizeof *motions) != 0) {
            place_object(run, object < old_object ? object : old_object);
        }
        i += object <= old_object;
        old += old_object <= object;
    }
    memcpy(mirror->motions, motions, region->used);
    mirror->motion_count = count;
}

// NOLINTEND(bugprone-suspicious-memory-comparison)

// Holes. A box of tiles that has one is switched off, and fragments fill the rest of it.

static void place_fragment(world_sync *run, size_t index) {
    const actli_world_mirror *mirror = run->mirror;
    const actli_fragment *fragment = &mirror->fragments[index];
    if (index >= mirror->fragment_count) {
        set_shape(run, mirror->fragment_ids[index], NULL);
        return;
    }
    actl_shape_desc desc = actli_describe_level_shape(
        run->stage->level, actl_level_shape_at(run->stage->level, (size_t)fragment->shape),
        (uint64_t)fragment->shape + 1);
    desc.box = fragment->box;
    desc = fragment->is_top ? actli_describe_ladder_top(desc) : desc;
    set_shape(run, mirror->fragment_ids[index], &desc);
}

static void add_remains(world_sync *run, actli_fragment whole, actl_bounds cell) {
    actli_world_mirror *mirror = run->mirror;
    const actl_role role = actl_level_shape_at(run->stage->level, (size_t)whole.shape)->role;
    actli_fragment remains[ACTLI_FRAGMENTS_A_HOLE];
    const size_t count = actli_cut_fragment(role, whole, cell, remains);
    for (size_t i = 0; i < count; i++) {
        ACTLI_ASSERT(mirror->fragment_count <
                     ACTLI_FRAGMENTS_A_HOLE * run->stage->objects.spare_tiles);
        mirror->fragments[mirror->fragment_count++] = remains[i];
        place_fragment(run, mirror->fragment_count - 1);
    }
}

static void cut_hole(world_sync *run, actli_tile hole) {
    actli_world_mirror *mirror = run->mirror;
    const actl_level_shape *shape = actl_level_shape_at(run->stage->level, (size_t)hole.shape);
    const actl_world_ids ids = mirror->ids[hole.shape];
    const actl_bounds cell = actli_cell_bounds(run->stage, hole);
    actli_fragment whole = {{shape->min, shape->max}, hole.shape, ids.top != 0};
    bool found = !mirror->cut[hole.shape];
    mirror->cut[hole.shape] = true;
    enable(run, ids, false);
    if (!actli_can_be_cut(shape)) {
        return;
    }
    // The cell is in one fragment, which goes, and so does its top if it has one.
    whole.is_top &= found;
    for (size_t i = mirror->fragment_count; i-- > 0;) {
        const actli_fragment old = mirror->fragments[i];
        if (old.shape == hole.shape && actli_boxes_share_area(old.box, cell)) {
            whole.box = old.box;
            whole.is_top |= old.is_top;
            found = true;
            mirror->fragments[i] = mirror->fragments[--mirror->fragment_count];
            place_fragment(run, i);
            place_fragment(run, mirror->fragment_count);
        }
    }
    if (found) {
        add_remains(run, (actli_fragment){whole.box, whole.shape, false}, cell);
    }
    if (found && whole.is_top) {
        add_remains(run, whole, cell);
    }
}

static void sync_holes(world_sync *run) {
    actli_world_mirror *mirror = run->mirror;
    const actli_region *region = run->stage->objects.holes;
    const actli_tile *holes = region->data;
    const size_t count = ACTLI_USED(region, actli_tile);
    // Holes are cut in order, so if any has been filled, all are cut afresh.
    if (count < mirror->hole_count ||
        memcmp(holes, mirror->holes, mirror->hole_count * sizeof *holes) != 0) {
        while (mirror->hole_count > 0) {
            const int32_t shape = mirror->holes[--mirror->hole_count].shape;
            mirror->cut[shape] = false;
            enable(run, mirror->ids[shape], true);
        }
        while (mirror->fragment_count > 0) {
            place_fragment(run, --mirror->fragment_count);
        }
    }
    for (; mirror->hole_count < count; mirror->hole_count++) {
        mirror->holes[mirror->hole_count] = holes[mirror->hole_count];
        cut_hole(run, holes[mirror->hole_count]);
    }
}

actl_result actli_sync_shapes(actl_stage *stage, actl_error *error) {
    actli_update_views(stage);
    world_sync run = {.stage = stage, .mirror = &stage->objects.mirror};
    sync_toggles(&run);
    sync_added_objects(&run);
    sync_motions(&run);
    sync_holes(&run);
    if (run.error.code != ACTL_OK && error != NULL) {
        *error = run.error;
    }
    return run.error.code;
}

static actl_shape_id crate_id(const actl_stage *stage, size_t crate) {
    return stage->objects.mirror.ids[stage->objects.crate_shapes.items[crate]].shape;
}

void actli_read_crates(actl_stage *stage) {
    for (size_t i = 0; i < stage->objects.crate_shapes.count; i++) {
        actli_crate *crate = &stage->objects.crates[i];
        crate->previous = crate->pose.offset;
        (void)actl_world_get_pose(stage->world, crate_id(stage, i), &crate->pose);
    }
}

void actli_sync_world(actl_stage *stage) {
    actli_sync_border(stage);
    (void)actl_world_set_tick(stage->world, stage->globals->tick);
    (void)actli_sync_shapes(stage, NULL);
    for (size_t i = 0; i < stage->objects.crate_shapes.count; i++) {
        (void)actl_world_set_pose(stage->world, crate_id(stage, i), &stage->objects.crates[i].pose);
    }
    actli_sync_bodies(stage);
}

// Building.

static bool allocate_mirror(const actl_stage *stage, actli_arena *arena,
                            actli_world_mirror *mirror) {
    const actli_objects *objects = &stage->objects;
    const size_t shapes = stage->info->shape_count;
    const size_t added = ACTLI_CAPACITY(objects->added, actli_added_object);
    const size_t fragments = ACTLI_FRAGMENTS_A_HOLE * objects->spare_tiles;
    size_t border = 0;
    (void)actli_level_border(stage->level, &border);
    mirror->ids = actli_arena_allocate(arena, shapes + border, sizeof *mirror->ids);

    mirror->cut = actli_arena_allocate(arena, shapes, sizeof *mirror->cut);
    mirror->added_ids = actli_arena_allocate(arena, added, sizeof *mirror->added_ids);
    mirror->fragment_ids = actli_arena_allocate(arena, fragments, sizeof *mirror->fragment_ids);
    mirror->fragments = actli_arena_allocate(arena, fragments, sizeof *mirror->fragments);
    mirror->disabled = actli_arena_allocate(arena, objects->toggle_words, sizeof(uint64_t));
    mirror->added = actli_arena_allocate(arena, objects->added->capacity, 1);
    mirror->motions = actli_arena_allocate(arena, objects->motions->capacity, 1);
    mirror->holes = actli_arena_allocate(arena, objects->holes->capacity, 1);
    return !arena->failed;
}

static bool reserve_slots(const actl_stage *stage, actli_world_mirror *mirror, actl_error *error) {
    bool reserved = true;
    for (size_t i = 0; reserved && i < ACTLI_CAPACITY(stage->objects.added, actli_added_object);
         i++) {
        mirror->added_ids[i].shape = actl_world_reserve(mirror->world, error);
        mirror->added_ids[i].top = actl_world_reserve(mirror->world, error);
        reserved = mirror->added_ids[i].shape != 0 && mirror->added_ids[i].top != 0;
    }
    for (size_t i = 0; reserved && i < ACTLI_FRAGMENTS_A_HOLE * stage->objects.spare_tiles; i++) {
        mirror->fragment_ids[i] = actl_world_reserve(mirror->world, error);
        reserved = mirror->fragment_ids[i] != 0;
    }
    const size_t pieces = stage->objects.neighbours.count > 0 ? stage->border_piece_capacity : 0;
    for (size_t i = 0; reserved && i < pieces; i++) {
        const actl_shape_id id = actl_world_reserve(mirror->world, error);
        mirror->first_piece_id = i == 0 ? id : mirror->first_piece_id;
        reserved = id != 0;
        ACTLI_ASSERT(!reserved || id == mirror->first_piece_id + i);
    }
    return reserved;
}

/// Gives `mirror` a new world of the level as it starts. Its arrays come from `arena`, unless it
/// has them from an earlier world.
static actl_result build_world(const actl_stage *stage, const actl_backend *backend,
                               actli_arena *arena, actli_world_mirror *mirror, actl_error *error) {
    if (mirror->holes == NULL && !allocate_mirror(stage, arena, mirror)) {
        return actli_fail_memory(error);
    }
    mirror->added_count = mirror->motion_count = mirror->hole_count = mirror->fragment_count = 0;
    mirror->piece_count = 0;
    memset(mirror->cut, 0, stage->info->shape_count * sizeof *mirror->cut);
    memcpy(mirror->disabled, stage->objects.disabled_at_start,
           stage->objects.toggle_words * sizeof *mirror->disabled);
    const actl_world_desc desc = {
        .backend = backend, .tick_rate = stage->tick_rate, .allocator = stage->arena.allocator};
    mirror->world = actl_world_create(&desc, error);
    if (mirror->world == NULL ||
        !actli_add_level(stage->level, mirror->world, mirror->ids, error) ||
        !reserve_slots(stage, mirror, error)) {
        actl_world_destroy(mirror->world);
        mirror->world = NULL;
        return error->code;
    }
    return ACTL_OK;
}

actl_result actli_create_world(actl_stage *stage, const actl_backend *backend, actl_error *error) {
    const actl_result result =
        build_world(stage, backend, &stage->arena, &stage->objects.mirror, error);
    stage->world = stage->objects.mirror.world;
    return result;
}

/// Has each shape that waits to be started set out on `tick`, unless it starts switched off.
static void start_waiting_shapes(world_sync *run, uint32_t tick) {
    const actl_level *level = run->stage->level;
    for (size_t i = 0; i < run->stage->info->shape_count; i++) {
        const actl_level_shape *shape = actl_level_shape_at(level, i);
        if (!shape->waits || shape->object < 0) {
            continue;
        }
        const size_t object = (size_t)shape->object;
        const uint64_t disabled = run->mirror->disabled[object / ACTLI_TOGGLES_A_WORD];
        if ((disabled >> object % ACTLI_TOGGLES_A_WORD & 1U) == 0) {
            const actli_object_motion motion = {(uint32_t)object, ACTLI_TRAVELLING, .tick = tick};
            place_shape(run, run->mirror->ids[i], i, actli_level_tag(level, i), &motion);
        }
    }
}

actl_world *actli_trial_world(actl_stage *stage, uint32_t late_tick, actl_error *error) {
    actl_error unwanted;
    actli_arena arena = {.allocator = stage->arena.allocator};
    actli_world_mirror mirror = {0};
    error = error != NULL ? error : &unwanted;
    if (build_world(stage, NULL, &arena, &mirror, error) == ACTL_OK) {
        world_sync run = {.stage = stage, .mirror = &mirror};
        start_waiting_shapes(&run, late_tick);
        if (run.error.code != ACTL_OK) {
            *error = run.error;
            actl_world_destroy(mirror.world);
            mirror.world = NULL;
        }
    }
    actli_arena_release(&arena);
    return mirror.world;
}
