// How a level's shapes go into a collision world, for the stage to change them later.
#ifndef LEVEL_TO_WORLD_H
#define LEVEL_TO_WORLD_H

#include <actionctl/level.h>

/// The tag that the level's shape with that index has in a world.
uint32_t actli_level_tag(const actl_level *level, size_t index);

/// Describes `shape`, whose material is one of the level's, where it is at the start.
actl_shape_desc actli_describe_level_shape(const actl_level *level, const actl_level_shape *shape,
                                           uint64_t tag);

/// The one-way platform on top of a ladder, which moves with it.
actl_shape_desc actli_describe_ladder_top(actl_shape_desc ladder);

#endif
