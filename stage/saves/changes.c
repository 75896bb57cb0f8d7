// The sections of a save that hold the objects that were added or moved, and the missing tiles.
#include "format.h"

/// A tile is known by its layer's name and its cell, and by its place among that cell's shapes. One
/// that a patch has removed is read as none.
static void archive_tile(actli_archive *archive, actli_tile *tile) {
    const actl_stage *stage = ((const actli_save *)archive->context)->stage;
    const char *layer = "";
    uint32_t place = 0;
    if (!archive->reading) {
        const int32_t index = actl_level_shape_at(stage->level, (size_t)tile->shape)->layer;
        layer = actl_level_layer_at(stage->level, (size_t)index)->name;
        for (actli_tile other = actli_next_tile(stage, layer, tile->cell, -1);
             other.shape != tile->shape;
             other = actli_next_tile(stage, layer, tile->cell, other.shape)) {
            ACTLI_ASSERT(other.shape >= 0);
            place++;
        }
    }
    actl_vec2 cell = tile->cell;
    layer = actli_archive_string(archive, layer);
    actli_archive_place(archive, &cell);
    actli_archive_u32(archive, &place);
    if (archive->reading) {
        *tile = actli_next_tile(stage, layer, cell, -1);
        for (; place > 0 && tile->shape >= 0; place--) {
            *tile = actli_next_tile(stage, layer, cell, tile->shape);
        }
    }
}

static actl_result too_many(const actli_archive *archive, const char *what, const char *field) {
    return actli_fail(((const actli_save *)archive->context)->error, ACTL_ERROR_CAPACITY,
                      "the save has more %s than the stage has room for; raise `%s`", what, field);
}

actl_result actli_archive_holes(actli_archive *archive) {
    actl_stage *stage = ((const actli_save *)archive->context)->stage;
    actli_region *holes = stage->objects.holes;
    holes->used = archive->reading ? 0 : holes->used;
    for (size_t i = 0; actli_archive_more(archive, i < ACTLI_USED(holes, actli_tile)); i++) {
        actli_tile tile = archive->reading ? (actli_tile){0} : ((const actli_tile *)holes->data)[i];
        archive_tile(archive, &tile);
        if (archive->reading && tile.shape >= 0 &&
            actli_tile_pickup_of_shape(stage, (size_t)tile.shape) < 0 &&
            !actli_note_hole(stage, tile)) {
            return too_many(archive, "removed tiles", "spare_tiles");
        }
    }
    return ACTL_OK;
}

static void archive_added_object(actli_archive *archive, actli_added_object *added) {
    const char *name = actli_archive_string(archive, added->name);
    if (archive->reading && actli_archive_check(archive, strlen(name) < sizeof added->name)) {
        memcpy(added->name, name, strlen(name));
    }
    actli_archive_place(archive, &added->position);
    actli_archive_vec2(archive, &added->extent);
    const int32_t like = actli_archive_object(archive, added->like).index;
    const size_t level_objects = ((const actli_save *)archive->context)->stage->info->object_count;
    added->like = (size_t)like < level_objects ? like : -1;
    if (actli_archive_flag(archive, added->like_tile.shape >= 0)) {
        archive_tile(archive, &added->like_tile);
    }
    actli_archive_float(archive, &added->damage);
    actli_archive_float(archive, &added->speed);
    actli_archive_u32(archive, &added->removed_tick);
    actli_archive_u8(archive, &added->role);
    actli_archive_flags(archive, (bool *[]){&added->breakable, &added->disabled, &added->removed},
                        3, 1);
    actli_archive_check(archive, actli_added_object_is_valid(added));
}

actl_result actli_archive_added_objects(actli_archive *archive) {
    actl_stage *stage = ((const actli_save *)archive->context)->stage;
    actli_region *region = stage->objects.added;
    actli_added_object *all = region->data;
    region->used = archive->reading ? 0 : region->used;
    size_t live = 0;
    for (size_t i = 0; actli_archive_more(archive, i < ACTLI_USED(region, actli_added_object));
         i++) {
        actli_added_object added = {.like = -1, .like_tile.shape = -1};
        added = archive->reading ? added : all[i];
        const actli_archive_block block = actli_open_record(archive);
        archive_added_object(archive, &added);
        actli_close_record(archive, block);
        live += !added.removed;
        if (archive->reading && !archive->failed) {
            if (region->used == region->capacity || live > stage->objects.spare_objects) {
                return too_many(archive, "added objects", "spare_objects");
            }
            all[i] = added;
            region->used += sizeof added;
        }
    }
    if (archive->reading) {
        actli_update_views(stage);
    }
    return ACTL_OK;
}

/// Returns today's object, or a negative number. If a patch has moved the place of one that the
/// game had moved, it stays where the game put it.
static int32_t archive_motion(actli_archive *archive, actli_object_motion *motion) {
    const actli_save *save = archive->context;
    const actli_object_ref object = actli_archive_object(archive, (int32_t)motion->object);
    motion->mode = (uint32_t)actli_archive_uint(archive, motion->mode, 1, ACTLI_GLIDING);
    actli_archive_vec2(archive, &motion->offset);
    actli_archive_vec2(archive, &motion->glide);
    motion->glide_ticks = (uint32_t)actli_archive_uint(archive, motion->glide_ticks, 4, INT32_MAX);
    actli_archive_u32(archive, &motion->tick);
    actli_archive_check(archive, (motion->mode == ACTLI_GLIDING) == (motion->glide_ticks > 0) &&
                                     motion->tick <= save->stage->globals->tick);
    const actl_level_object *today = actl_stage_object_at(save->stage, (size_t)object.index);
    if (today == NULL || archive->failed) {
        return ACTLI_SAVED_GONE;
    }
    const bool was_moved =
        motion->mode == ACTLI_GLIDING || motion->offset.x != 0 || motion->offset.y != 0;
    if (was_moved && !actli_same_place(today->position, object.position)) {
        motion->offset = actli_plus(motion->offset, actli_minus(object.position, today->position));
    }
    // A rigid body has a pose instead, as when a save comes from another back end.
    return today->shape_count > 0 && actli_crate_of_shape(save->stage, today->first_shape) >= 0
               ? ACTLI_SAVED_GONE
               : object.index;
}

actl_result actli_archive_motions(actli_archive *archive) {
    actl_stage *stage = ((const actli_save *)archive->context)->stage;
    actli_region *region = stage->objects.motions;
    region->used = archive->reading ? 0 : region->used;
    for (size_t i = 0; actli_archive_more(archive, i < ACTLI_USED(region, actli_object_motion));
         i++) {
        actli_object_motion motion = {0};
        motion = archive->reading ? motion : ((const actli_object_motion *)region->data)[i];
        const actli_archive_block block = actli_open_record(archive);
        const int32_t object = archive_motion(archive, &motion);
        actli_close_record(archive, block);
        if (archive->reading && object >= 0) {
            motion.object = (uint32_t)object;
            actli_note_motion(stage, &motion, true);
        }
    }
    return ACTL_OK;
}
