// The sections of a save that hold what play has done to the level's objects.
#include "format.h"

/// Faster than any body that Box2D moves, in metres or radians a second.
static const float absurd_speed = 100000;

/// A crate that is this near to where it started, sideways and in the sine of its angle, has only
/// settled.
static const float settling_tolerance = 0.05F;

/// Steps through a list that fills a section. While writing, it moves `at` on to the next of
/// `count` items that `is_listed`. False at the end.
static bool next_entry(const actli_archive *archive, size_t *at, size_t count,
                       bool (*is_listed)(const actl_stage *stage, size_t item)) {
    const actli_save *save = archive->context;
    while (!archive->reading && *at < count && !is_listed(save->stage, *at)) {
        ++*at;
    }
    return actli_archive_more(archive, *at < count);
}

static bool is_switched(const actl_stage *stage, size_t object) {
    return actli_toggle_is_on(stage, object) != actli_object_starts_on(stage, object);
}

actl_result actli_archive_toggles(actli_archive *archive) {
    actl_stage *stage = ((actli_save *)archive->context)->stage;
    const size_t count = stage->info->object_count;
    for (size_t i = 0; archive->reading && i < stage->objects.toggle_count; i++) {
        actli_note_toggle(stage, i, i >= count || actli_object_starts_on(stage, i));
    }
    for (size_t i = 0; next_entry(archive, &i, count, is_switched); i++) {
        const int32_t object = actli_archive_object(archive, (int32_t)i).index;
        const bool on = actli_archive_flag(archive, (size_t)object < count &&
                                                        actli_toggle_is_on(stage, (size_t)object));
        if (archive->reading && (size_t)object < count) {
            actli_note_toggle(stage, (size_t)object, on);
        }
    }
    return ACTL_OK;
}

static bool has_spawned(const actl_stage *stage, size_t object) {
    return actli_is_actor_object(stage, object) && actli_has_spawned(stage->room, object);
}

/// It lists the living and the dead, so that a load can tell which ones a patch has added.
actl_result actli_archive_cast(actli_archive *archive) {
    const actli_save *save = archive->context;
    const size_t count = save->stage->info->object_count;
    for (size_t i = 0; archive->reading && i < count; i++) {
        actli_note_spawned(save->stage->room, i, false);
    }
    for (size_t i = 0; next_entry(archive, &i, count, has_spawned); i++) {
        const int32_t object = actli_archive_object(archive, (int32_t)i).index;
        if (archive->reading && (size_t)object < count) {
            save->room->known[object] = true;
            actli_note_spawned(save->stage->room, (size_t)object, true);
        }
    }
    return ACTL_OK;
}

/// Writes or reads the lower left corner of one of `shapes`.
static actl_vec2 archive_corner(actli_archive *archive, const uint32_t *shapes, size_t at) {
    const actl_stage *stage = ((actli_save *)archive->context)->stage;
    actl_vec2 corner = {0};
    if (!archive->reading) {
        corner = actl_level_shape_at(stage->level, shapes[at])->min;
    }
    actli_archive_place(archive, &corner);
    return corner;
}

/// Finds the shape that has that corner, searching round from `*at`. False if there is none.
static bool find_corner(const actl_stage *stage, const uint32_t *shapes, size_t count,
                        actl_vec2 corner, size_t *at) {
    for (size_t step = 0; step < count; step++) {
        const size_t index = (*at + step) % count;
        if (actli_same_place(actl_level_shape_at(stage->level, shapes[index])->min, corner)) {
            *at = index;
            return true;
        }
    }
    return false;
}

static bool is_taken(const actl_stage *stage, size_t tile_pickup) {
    return !actli_toggle_is_on(stage, stage->info->object_count + tile_pickup);
}

actl_result actli_archive_tile_pickups(actli_archive *archive) {
    actl_stage *stage = ((actli_save *)archive->context)->stage;
    const uint32_t *shapes = stage->objects.tile_pickups.items;
    const size_t count = stage->objects.tile_pickups.count;
    for (size_t i = 0; next_entry(archive, &i, count, is_taken); i++) {
        const actl_vec2 corner = archive_corner(archive, shapes, i);
        if (archive->reading && find_corner(stage, shapes, count, corner, &i)) {
            actli_note_toggle(stage, stage->info->object_count + i, false);
        }
    }
    return ACTL_OK;
}

static void archive_crate_state(actli_archive *archive, actli_crate *crate) {
    actl_pose *pose = &crate->pose;
    actli_archive_vec2(archive, &pose->offset);
    actli_archive_vec2(archive, &pose->rotation);
    actli_archive_vec2(archive, &pose->velocity);
    actli_archive_float(archive, &pose->angular_velocity);
    actli_archive_vec2(archive, &crate->previous);
    const float length = pose->rotation.x * pose->rotation.x + pose->rotation.y * pose->rotation.y;
    const float speed =
        fabsf(pose->velocity.x) + fabsf(pose->velocity.y) + fabsf(pose->angular_velocity);
    actli_archive_check(archive, actli_point_is_valid(pose->offset) &&
                                     actli_point_is_valid(crate->previous) &&
                                     fabsf(length - 1) <= 0.001F && speed <= absurd_speed);
}

/// Finds the crate that is that piece of an object. False if there is none.
static bool find_piece(const actl_stage *stage, int32_t index, uint32_t piece, size_t *at) {
    const actl_level_object *object = actl_level_object_at(stage->level, (size_t)index);
    if (object == NULL || piece >= object->shape_count) {
        return false;
    }
    const int32_t crate = actli_crate_of_shape(stage, object->first_shape + piece);
    *at = crate >= 0 ? (size_t)crate : *at;
    return crate >= 0;
}

/// If a patch has moved its start, one that was pushed stays where it was pushed to.
static void restore_crate(const actl_stage *stage, size_t at, actli_crate crate, actl_vec2 corner) {
    const actl_vec2 start =
        actl_level_shape_at(stage->level, stage->objects.crate_shapes.items[at])->min;
    if (!actli_same_place(start, corner)) {
        if (fabsf(crate.pose.offset.x) < settling_tolerance &&
            fabsf(crate.pose.rotation.y) < settling_tolerance) {
            return;
        }
        const actl_vec2 back = {corner.x - start.x, corner.y - start.y};
        crate.pose.offset = actli_shifted(crate.pose.offset, back);
        crate.previous = actli_shifted(crate.previous, back);
    }
    stage->objects.crates[at] = crate;
}

static void archive_crate(actli_archive *archive, size_t *at) {
    const actli_save *save = archive->context;
    const actl_stage *stage = save->stage;
    const uint32_t *shapes = stage->objects.crate_shapes.items;
    actli_crate crate = {0};
    int32_t object = ACTLI_SAVED_NONE;
    uint32_t piece = 0;
    if (!archive->reading) {
        crate = stage->objects.crates[*at];
        object = actl_level_shape_at(stage->level, shapes[*at])->object;
    }
    if (object >= 0) {
        piece =
            shapes[*at] - (uint32_t)actl_level_object_at(stage->level, (size_t)object)->first_shape;
    }
    const actl_vec2 corner = archive_corner(archive, shapes, *at);
    archive_crate_state(archive, &crate);
    if (save->version >= 2) {
        object = actli_archive_object(archive, object).index;
        actli_archive_u32(archive, &piece);
    }
    if (!archive->reading) {
        return;
    }
    if (object == ACTLI_SAVED_NONE
            ? find_corner(stage, shapes, stage->objects.crate_shapes.count, corner, at)
            : find_piece(stage, object, piece, at)) {
        restore_crate(stage, *at, crate, corner);
    }
}

actl_result actli_archive_crates(actli_archive *archive) {
    actli_save *save = archive->context;
    const size_t count = save->stage->objects.crate_shapes.count;
    for (size_t i = 0; archive->reading && i < count; i++) {
        save->stage->objects.crates[i] = (actli_crate){.pose.rotation = {1, 0}};
    }
    size_t listed = 0;
    for (size_t i = 0; actli_archive_more(archive, i < count); i++, listed++) {
        const actli_archive_block block = actli_open_record(archive);
        archive_crate(archive, &i);
        actli_close_record(archive, block);
    }
    save->room->crates_reset = listed != count;
    return ACTL_OK;
}
