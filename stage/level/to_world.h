// How a level's shapes go into a collision world, for the stage to change them later.
#ifndef LEVEL_TO_WORLD_H
#define LEVEL_TO_WORLD_H

#include <actionctl/level.h>

/// A copy of a neighbouring room's shape, near this room's edge.
typedef struct actli_border_shape {
    actl_level_shape shape;
    size_t room, original; ///< The index of that room, and of the shape in it.
} actli_border_shape;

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
