// Scenery with no role, which a map asks for by an object's class, such as tree or door.
#ifndef DEMO_DECOR_H
#define DEMO_DECOR_H

#include "scenery/scene.h"

#include <actionctl/level.h>

/// Draws nothing for an object of another class, or far from the view.
void decor_paint(const scene *scene, const actl_level_object *object);

#endif
