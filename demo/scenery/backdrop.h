// The sky and the hills behind every drawn level, and the fireflies before it.
#ifndef DEMO_BACKDROP_H
#define DEMO_BACKDROP_H

#include "scenery/scene.h"

/// `altitude` is how far up the level the view is, from 0 to 1.
void backdrop_paint(const scene *scene, float altitude);

void fireflies_paint(const scene *scene);

#endif
