// The inside of a wooden house.
#ifndef DEMO_INDOORS_H
#define DEMO_INDOORS_H

#include "scenery/scene.h"

/// The back wall, with its posts, windows and lamps.
void indoors_paint_wall(const scene *scene, bounds box);

/// A floor, a ceiling or a partition.
void indoors_paint_timber(const scene *scene, bounds box);

#endif
