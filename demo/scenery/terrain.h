// The ground, drawn from its collision shapes: earth, with turf wherever it meets the open air.
#ifndef DEMO_TERRAIN_H
#define DEMO_TERRAIN_H

#include "scenery/scene.h"

#include <actionctl/level.h>

/// `solids` are the shapes of ground near the view; `water` the pools, under which no grass grows.
void terrain_paint(const scene *scene, const actl_level *level,
                   const actl_level_shape *const *solids, size_t solid_count,
                   const actl_level_shape *const *water, size_t water_count);

#endif
