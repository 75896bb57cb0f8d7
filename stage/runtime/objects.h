// The level's objects and tiles as they are in play. What play has changed is state, and the
// collision world is derived from it: a change writes the state, and then brings the world in line.
#ifndef ACTLI_OBJECTS_H
#define ACTLI_OBJECTS_H

#include <actionctl/objects.h>
#include <math.h>

#include "runtime/system.h"

enum { ACTLI_TOGGLES_A_WORD = 64 };

/// A hole cuts a box into at most four, or a ladder into two with their tops.
enum { ACTLI_FRAGMENTS_A_HOLE = 4 };

typedef struct actli_crate {
    actl_pose pose;
    actl_vec2 previous; ///< Its offset a tick earlier.
} actli_crate;

/// One of the shapes in one cell of a tile layer.
typedef struct actli_tile {
    int32_t shape;  ///< The level's shape, which may span many cells; or -1 for no tile.
    actl_vec2 cell; ///< The cell's middle.
} actli_tile;

/// An object that was added, as the game described it. It has no padding.
typedef struct actli_added_object {
    char name[ACTL_MAX_NAME_SIZE];
    actl_vec2 position, extent;
    int32_t like; ///< The level object that it copies, or -1.
    actli_tile like_tile;
    float damage, speed;
    uint32_t removed_tick;
    uint8_t role; ///< An actl_role.
    bool breakable, disabled, removed;
} actli_added_object;

/// An added object in the form of the level's own. It is derived from the state.
typedef struct actli_added_view {
    actl_level_object object;
    actl_level_shape shape;
    actl_vec2 points[ACTL_LEVEL_MAX_POINTS];
    actl_vec2 shift; ///< From what it copies.
} actli_added_view;

typedef enum actli_motion_mode {
    ACTLI_STOPPED,
    ACTLI_TRAVELLING, ///< There and back, as its properties say.
    ACTLI_GLIDING,    ///< To a place that the game gave, where it stays.
} actli_motion_mode;

/// How an object moves, once the game has started, stopped or moved it.
typedef struct actli_object_motion {
    uint32_t object;
    uint32_t mode;    ///< An actli_motion_mode.
    actl_vec2 offset; ///< From the object's own place to the start of its travel or glide.
    actl_vec2 glide;
    uint32_t glide_ticks;
    uint32_t tick; ///< When it set out; or while it is stopped, for how long it had travelled.
} actli_object_motion;

/// What is left of a box of tiles after some were removed, or the top of such a piece of ladder.
typedef struct actli_fragment {
    actl_bounds box;
    int32_t shape;
    bool is_top;
} actli_fragment;

/// Something in a neighbouring room, near the edge, for which the level's border has no fixed copy:
/// an object that moves or was moved or added, or what is left of a box of tiles.
typedef struct actli_border_piece {
    actl_shape_desc desc; ///< In the coordinates of the room in play. Its vertices are `points`.
    actl_vec2 points[ACTL_LEVEL_MAX_POINTS];
    bool is_top;   ///< It is the top of the ladder that `desc` describes.
    uint32_t room; ///< The one that it is in.
    size_t shape;  ///< Its index there.
} actli_border_piece;

/// What a collision world has been told of the state, so that a sync sends it only the difference.
typedef struct actli_world_mirror {
    actl_world *world;
    actl_world_ids *ids; ///< By level shape.

    actl_world_ids *added_ids; ///< By added object.
    actl_shape_id *fragment_ids;
    actl_shape_id first_piece_id; ///< Those of the other border pieces follow it.
    uint64_t *disabled;
    actli_added_object *added;
    actli_object_motion *motions;
    actli_tile *holes;
    actli_fragment *fragments;
    bool *cut; ///< By level shape: it has a hole, and fragments stand in for it.
    size_t added_count, motion_count, hole_count, fragment_count, piece_count;
} actli_world_mirror;

/// A toggle is a bit that switches shapes on or off. Each of the level's objects has one, and so
/// has each tile that is a pickup. Any other tile that is removed leaves a hole.
typedef struct actli_objects {
    // These are fixed. The lists hold indexes of the level's shapes, in order.
    ACTLI_ARRAY(uint32_t) tile_pickups; ///< The shapes of the toggles that follow the objects'.
    ACTLI_ARRAY(uint32_t) crate_shapes; ///< Empty unless the back end has rigid bodies.
    ACTLI_ARRAY(uint32_t) neighbours;   ///< The rooms that reach into the border.
    size_t toggle_count, toggle_words;
    uint64_t *disabled_at_start;
    size_t spare_objects, spare_tiles;
    bool has_breakables; ///< Among the level's own shapes and its border's.

    // These are state.
    uint64_t *disabled; ///< The toggles that are off.
    actli_crate *crates;
    actli_region *added;   ///< Of actli_added_object.
    actli_region *motions; ///< Of actli_object_motion, in the order of their objects.
    actli_region *holes;   ///< Of actli_tile, in the order in which they were made.

    // These are derived from the state.
    actli_added_view *views;
    actli_world_mirror mirror;
    actli_tile *hidden; ///< Scratch memory for drawing.
} actli_objects;

static inline actl_vec2 actli_plus(actl_vec2 a, actl_vec2 b) {
    return (actl_vec2){a.x + b.x, a.y + b.y};
}

static inline actl_vec2 actli_minus(actl_vec2 a, actl_vec2 b) {
    return (actl_vec2){a.x - b.x, a.y - b.y};
}

/// The number of items of a type that a region holds, and the number that it has room for.
#define ACTLI_USED(region, type) ((region)->used / sizeof(type))
#define ACTLI_CAPACITY(region, type) ((region)->capacity / sizeof(type))

// objects.c

/// Claims the state for the objects of the stage's level. It needs no world.
actl_result actli_create_objects(actl_stage *stage, const actl_stage_desc *desc, actl_error *error);

bool actli_toggle_is_on(const actl_stage *stage, size_t toggle);

/// For one of the level's objects, or an added one.
bool actli_object_is_on(const actl_stage *stage, size_t object);

/// Sets a toggle in the state only. The world follows at the next sync.
void actli_note_toggle(actl_stage *stage, size_t toggle, bool on);

/// The place of a level shape in `crate_shapes` or `tile_pickups`, or -1.
int32_t actli_crate_of_shape(const actl_stage *stage, size_t shape);
int32_t actli_tile_pickup_of_shape(const actl_stage *stage, size_t shape);

/// The index of one of the level's own objects, or -1 for NULL or any other.
int32_t actli_level_object_index(const actl_stage *stage, const actl_level_object *object);

/// NULL for one of the level's objects, and past the end.
actli_added_object *actli_added_at(const actl_stage *stage, size_t object);

bool actli_added_object_is_valid(const actli_added_object *added);

/// False once a tile has been taken, broken or removed.
bool actli_tile_is_there(const actl_stage *stage, actli_tile tile);

/// Derives the `views` from the state.
void actli_update_views(actl_stage *stage);

/// The place in `motions` that an object's motion has, or would take.
size_t actli_find_motion(const actl_stage *stage, size_t object);

bool actli_has_motion(const actl_stage *stage, size_t object);

/// An object's motion: the one in the state, or else the one that it starts with.
actli_object_motion actli_motion_of(const actl_stage *stage, size_t object);

/// How far from its own place an object is after `tick` ticks, unless it is a rigid body.
actl_vec2 actli_offset_at(const actl_stage *stage, const actli_object_motion *motion,
                          uint32_t tick);

// tiles.c

/// The bounds of a tile's cell.
actl_bounds actli_cell_bounds(const actl_stage *stage, actli_tile tile);

/// The first tile at a point whose shape comes after `after`, which may be -1. `layer` is a layer's
/// name, or NULL for any.
actli_tile actli_next_tile(const actl_stage *stage, const char *layer, actl_vec2 point,
                           int32_t after);

/// The tile in whose cell the middle of a level shape lies.
actli_tile actli_tile_of_shape(const actl_stage *stage, size_t shape);

/// Whether a shape is a box that can lose a cell and keep the rest.
bool actli_can_be_cut(const actl_level_shape *shape);

/// The place of a tile in `holes`, or -1.
int32_t actli_find_hole(const actl_stage *stage, actli_tile tile);

/// Removes a tile in the state only. False means that too many are missing already.
bool actli_note_hole(actl_stage *stage, actli_tile tile);

/// Whether two boxes overlap by more than rounding.
bool actli_boxes_share_area(actl_bounds a, actl_bounds b);

/// Writes what is left of a fragment around a cell, and returns how many fragments that is.
size_t actli_cut_fragment(actl_role role, actli_fragment whole, actl_bounds cell,
                          actli_fragment remains[ACTLI_FRAGMENTS_A_HOLE]);

// changes.c

/// As actl_stage_remove_shape, in the state only. `tick` is the world's.
actl_result actli_note_removal(actl_stage *stage, uint64_t tag, uint32_t tick);

/// Replaces an object's motion in the state only; or without `keep`, drops it. Returns whether the
/// state had one.
bool actli_note_motion(actl_stage *stage, const actli_object_motion *motion, bool keep);

// border.c

/// Finds the bound room's neighbours. False means no memory.
bool actli_create_border(actl_stage *stage);

/// Derives the stage's border pieces from the neighbours' state, and brings its world in line.
void actli_sync_border(actl_stage *stage);

// world_sync.c

/// Describes a shape of an object where `motion` has it. Any vertices go in `points`.
actl_shape_desc actli_describe_moved_shape(const actl_stage *stage, size_t index, uint64_t tag,
                                           const actli_object_motion *motion,
                                           actl_vec2 points[ACTL_LEVEL_MAX_POINTS]);

/// Makes the stage's world, with the level's shapes as they start, for actli_sync_world to bring in
/// line with any state. The caller destroys any world that it replaces.
actl_result actli_create_world(actl_stage *stage, const actl_backend *backend, actl_error *error);

/// Brings the world's shapes in line with the state. It fails if the back end refuses one.
actl_result actli_sync_shapes(actl_stage *stage, actl_error *error);

/// Brings the whole world in line with the state, as after a restore.
void actli_sync_world(actl_stage *stage);

/// Copies the crates' poses from the world into the state.
void actli_read_crates(actl_stage *stage);

#endif
