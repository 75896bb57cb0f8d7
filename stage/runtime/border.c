// What a room's world has of its neighbours, as play has left them. The level's border has a fixed
// copy of each shape that stands near the edge. A copy is switched off once its original has
// changed, and pieces stand in for what is left of it, and for objects that move or were added.
#include "runtime.h"
#include "to_world.h"

bool actli_create_border(actl_stage *stage) {
    actli_objects *objects = &stage->objects;
    for (uint32_t room = 0; room < stage->room_count; room++) {
        if (actli_is_neighbour(stage->level, room)) {
            (void)ACTLI_APPEND(&stage->arena, &objects->neighbours, room);
        }
    }
    size_t count = 0;
    const actli_border_shape *copies = actli_level_border(stage->level, &count);
    for (size_t i = 0; i < count; i++) {
        objects->has_breakables |= copies[i].shape.breakable;
    }
    if (objects->neighbours.count > 0 && stage->border_pieces == NULL) {
        // An object may be a ladder, with its top.
        stage->border_piece_capacity =
            ACTLI_FRAGMENTS_A_HOLE * objects->spare_tiles + 2 * objects->spare_objects;
        stage->border_pieces = actli_arena_allocate(&stage->arena, stage->border_piece_capacity,
                                                    sizeof *stage->border_pieces);
    }
    return !stage->arena.failed;
}

// Deriving the pieces. A neighbour is bound meanwhile, and `home` is the room in play.

static void add_piece(actl_stage *stage, const actli_border_piece *piece) {
    if (stage->border_piece_count < stage->border_piece_capacity) {
        stage->border_pieces[stage->border_piece_count++] = *piece;
    } else {
        actl_stage_warn(stage, 0,
                        "too much has changed just beyond this room's edges for all of it to be "
                        "met from here: raise `spare_tiles`");
    }
}

/// Cuts a hole of the bound room out of the pieces from `first` on, which are all of its shape.
static void cut_pieces(actl_stage *stage, const actl_level *home, size_t first, actli_tile hole) {
    const actl_role role = actl_level_shape_at(stage->level, (size_t)hole.shape)->role;
    const actl_bounds there = actli_cell_bounds(stage, hole);
    const actl_bounds cell = {actli_point_from_room(home, stage->level, there.min),
                              actli_point_from_room(home, stage->level, there.max)};
    for (size_t i = stage->border_piece_count; i-- > first;) {
        actli_border_piece piece = stage->border_pieces[i];
        if (!actli_boxes_share_area(piece.desc.box, cell)) {
            continue;
        }
        stage->border_pieces[i] = stage->border_pieces[--stage->border_piece_count];
        actli_fragment remains[ACTLI_FRAGMENTS_A_HOLE];
        const actli_fragment whole = {piece.desc.box, hole.shape, piece.is_top};
        for (size_t left = actli_cut_fragment(role, whole, cell, remains); left-- > 0;) {
            piece.desc.box = remains[left].box;
            piece.is_top = remains[left].is_top;
            add_piece(stage, &piece);
        }
    }
}

/// Adds what is left of a copy, if its original is a box of tiles with holes.
static void add_remains(actl_stage *stage, const actl_level *home, const actli_border_shape *copy,
                        bool has_top) {
    const actli_tile *holes = stage->objects.holes->data;
    const size_t first = stage->border_piece_count;
    bool is_cut = false;
    for (size_t i = 0; i < ACTLI_USED(stage->objects.holes, actli_tile); i++) {
        if ((size_t)holes[i].shape != copy->original || !actli_can_be_cut(&copy->shape)) {
            continue;
        }
        if (!is_cut) {
            actli_border_piece whole = {.desc = actli_describe_level_shape(home, &copy->shape, 0),
                                        .room = (uint32_t)copy->room,
                                        .shape = copy->original};
            add_piece(stage, &whole);
            whole.is_top = true;
            if (has_top) {
                add_piece(stage, &whole);
            }
            is_cut = true;
        }
        cut_pieces(stage, home, first, holes[i]);
    }
}

static bool is_in_border_at(const actl_level *home, actl_bounds box, actl_vec2 offset) {
    return actli_is_in_border(
        home, (actl_bounds){actli_plus(box.min, offset), actli_plus(box.max, offset)});
}

/// Adds a shape of an object, if that is in the border at either end of its way.
static void add_moved_shape(actl_stage *stage, const actl_level *home, size_t shape,
                            const actli_object_motion *motion) {
    actli_border_piece piece = {.room = actli_bound_room(stage), .shape = shape};
    actl_shape_desc *desc = &piece.desc;
    *desc = actli_describe_moved_shape(stage, shape, 0, motion, piece.points);
    desc->box = (actl_bounds){actli_point_from_room(home, stage->level, desc->box.min),
                              actli_point_from_room(home, stage->level, desc->box.max)};
    for (size_t i = 0; i < desc->vertex_count; i++) {
        piece.points[i] = actli_point_from_room(home, stage->level, piece.points[i]);
    }
    const actl_vec2 tile = actl_level_get_info(home)->tile_pixels;
    desc->travel.x *= stage->info->tile_pixels.x / tile.x;
    desc->travel.y *= stage->info->tile_pixels.y / tile.y;
    if (!is_in_border_at(home, desc->box, (actl_vec2){0}) &&
        !is_in_border_at(home, desc->box, desc->travel)) {
        return;
    }
    add_piece(stage, &piece);
    piece.is_top = true;
    if (desc->kind == ACTL_SHAPE_LADDER) {
        add_piece(stage, &piece);
    }
}

static void add_moved_objects(actl_stage *stage, const actl_level *home) {
    actli_update_views(stage);
    const actl_level_object *object = NULL;
    for (size_t i = 0; (object = actl_stage_object_at(stage, i)) != NULL; i++) {
        const bool has_moved = i >= stage->info->object_count || actli_has_motion(stage, i);
        for (size_t at = object->first_shape; at < object->first_shape + object->shape_count;
             at++) {
            const actl_level_shape *shape = actl_stage_shape(stage, at + 1);
            if ((has_moved || shape->travel_ticks > 0) && actli_holds_bodies(shape->role) &&
                actli_object_is_on(stage, i)) {
                const actli_object_motion motion = actli_motion_of(stage, i);
                add_moved_shape(stage, home, at, &motion);
            }
        }
    }
}

/// Whether play has switched off, moved or cut a shape of a room that is not bound.
static bool has_changed(const actli_room *room, size_t shape) {
    const actli_objects *objects = &room->objects;
    const int32_t object = actl_level_shape_at(room->level, shape)->object;
    if (object < 0) {
        const actli_tile *holes = objects->holes->data;
        bool cut = false;
        for (size_t i = 0; i < ACTLI_USED(objects->holes, actli_tile); i++) {
            cut |= (size_t)holes[i].shape == shape;
        }
        return cut;
    }
    const actli_object_motion *motions = objects->motions->data;
    bool changed =
        (objects->disabled[object / ACTLI_TOGGLES_A_WORD] >> object % ACTLI_TOGGLES_A_WORD & 1) !=
        0;
    for (size_t i = 0; i < ACTLI_USED(objects->motions, actli_object_motion); i++) {
        changed |= motions[i].object == (uint32_t)object;
    }
    return changed;
}

/// Brings the world in line with the border pieces.
static void update_world(actl_stage *stage) {
    actli_world_mirror *mirror = &stage->objects.mirror;
    size_t copy_count = 0;
    const actli_border_shape *copies = actli_level_border(stage->level, &copy_count);
    const actl_world_ids *ids = mirror->ids + stage->info->shape_count;
    for (size_t i = 0; i < copy_count; i++) {
        const bool on = !has_changed(&stage->rooms[copies[i].room], copies[i].original);
        (void)actl_world_enable(mirror->world, ids[i].shape, on);
        (void)actl_world_enable(mirror->world, ids[i].top, on);
    }
    for (size_t i = 0; i < stage->border_piece_count; i++) {
        const actli_border_piece *piece = &stage->border_pieces[i];
        actl_shape_desc desc = piece->desc;
        desc.vertices = desc.vertex_count > 0 ? piece->points : NULL;
        desc.tag = ACTLI_FIRST_BORDER_TAG + copy_count + i;
        desc = piece->is_top ? actli_describe_ladder_top(desc) : desc;
        if (actl_world_set_shape(mirror->world, mirror->first_piece_id + i, &desc, NULL)) {
            (void)actl_world_set_shape(mirror->world, mirror->first_piece_id + i, NULL, NULL);
        }
    }
    for (size_t i = stage->border_piece_count; i < mirror->piece_count; i++) {
        (void)actl_world_set_shape(mirror->world, mirror->first_piece_id + i, NULL, NULL);
    }
    mirror->piece_count = stage->border_piece_count;
}

void actli_sync_border(actl_stage *stage) {
    const actl_level *home = stage->level;
    const uint32_t home_index = actli_bound_room(stage);
    const uint32_t *neighbours = stage->objects.neighbours.items;
    const actl_world_ids *ids = stage->objects.mirror.ids + stage->info->shape_count;
    size_t copy_count = 0;
    const actli_border_shape *copies = actli_level_border(home, &copy_count);
    stage->border_piece_count = 0;
    for (size_t i = 0, count = stage->objects.neighbours.count; i < count; i++) {
        actli_bind_room(stage, neighbours[i]);
        add_moved_objects(stage, home);
        for (size_t copy = 0; stage->objects.holes->used > 0 && copy < copy_count; copy++) {
            if (copies[copy].room == neighbours[i]) {
                add_remains(stage, home, &copies[copy], ids[copy].top != 0);
            }
        }
    }
    actli_bind_room(stage, home_index);
    update_world(stage);
}

// Breaking through the edge.

bool actli_find_border_origin(const actl_stage *stage, uint64_t tag, actli_border_origin *origin) {
    size_t copy_count = 0;
    const actli_border_shape *copies = actli_level_border(stage->level, &copy_count);
    const uint64_t index = tag - ACTLI_FIRST_BORDER_TAG;
    if (index < copy_count) {
        *origin = (actli_border_origin){(uint32_t)copies[index].room, copies[index].original};
    } else if (index - copy_count < stage->border_piece_count) {
        const actli_border_piece *piece = &stage->border_pieces[index - copy_count];
        *origin = (actli_border_origin){piece->room, piece->shape};
    } else {
        return false;
    }
    return true;
}

const char *actli_break_beyond_edge(actl_stage *stage, actli_border_origin origin) {
    const uint32_t home = actli_bound_room(stage);
    const uint32_t tick = (uint32_t)actl_world_tick(stage->world);
    const char *name = NULL;
    actli_bind_room(stage, origin.room);
    const actl_level_shape *shape = actl_stage_shape(stage, origin.shape + 1);
    if (shape->breakable && actli_note_removal(stage, origin.shape + 1, tick) == ACTL_OK) {
        name = shape->object >= 0 ? actli_object_at(stage, shape->object)->name : "";
        stage->room->memory->broken_into = true;
    }
    actli_bind_room(stage, home);
    if (name != NULL) {
        actli_sync_border(stage);
    }
    return name;
}
