// How a level's shapes go into a collision world, for the stage to change them later.
#ifndef LEVEL_TO_WORLD_H
#define LEVEL_TO_WORLD_H

#include <actionctl/level.h>

/// A copy of a neighbouring room's shape, near this room's edge.
typedef struct actli_border_shape {
    actl_level_shape shape;
    size_t room, original; ///< The index of that room, and of the shape in it.
} actli_border_shape;

/// In a world, the first border shape has this tag, and the others follow. No own shape's is as
/// high.
enum { ACTLI_FIRST_BORDER_TAG = 1 << 30 };

/// Whether shapes of a role are among those that a border copies.
bool actli_holds_bodies(actl_role role);

/// Whether the room with that index reaches into a level's border.
bool actli_is_neighbour(const actl_level *level, size_t room);

/// Turns a point of the room `from` into the coordinates of `level`, in the same plane.
actl_vec2 actli_point_from_room(const actl_level *level, const actl_level *from, actl_vec2 point);

/// Whether a box reaches into a level's border, and has its middle outside the level.
bool actli_is_in_border(const actl_level *level, actl_bounds bounds);

/// A level's border shapes, and how many there are.
const actli_border_shape *actli_level_border(const actl_level *level, size_t *count);

/// As actl_level_add_to_world. `ids` has room for the border's too, after the level's own.
bool actli_add_level(const actl_level *level, actl_world *world, actl_world_ids *ids,
                     actl_error *error);

/// The tag that the level's shape with that index has in a world.
uint32_t actli_level_tag(const actl_level *level, size_t index);

/// Describes `shape`, whose material is one of the level's, where it is at the start.
actl_shape_desc actli_describe_level_shape(const actl_level *level, const actl_level_shape *shape,
                                           uint64_t tag);

/// The one-way platform on top of a ladder, which moves with it.
actl_shape_desc actli_describe_ladder_top(actl_shape_desc ladder);

#endif
