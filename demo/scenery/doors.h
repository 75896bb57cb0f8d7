// Doors and keys, which maps mark by name rather than by role.
#ifndef DEMO_DOORS_H
#define DEMO_DOORS_H

#include "scenery/scene.h"

#include <actionctl/level.h>

/// Whether its name, class or `look` has the word "door" or "gate", as in "RedDoor2". It may be
/// NULL.
bool is_door(const actl_level_object *object);

/// Likewise, for the word "key".
bool is_key(const actl_level_object *object);

/// A door that bars the way. It is seen from the side, and has a lock.
void door_paint_locked(const scene *scene, bounds box);

/// A door in the back wall, which leads somewhere.
void door_paint_doorway(const scene *scene, bounds box);

void key_paint(const scene *scene, vec2 centre);

#endif
