// Doors and keys, which maps mark by name rather than by role.
#ifndef DEMO_DOORS_H
#define DEMO_DOORS_H

#include "scenery/scene.h"

#include <actionctl/level.h>

/// Whether the object's name, class or `look` has the word "door" or "gate", as in "RedDoor2".
/// Without an object, the name or `look` of a layer of tiles decides. Either may be NULL.
bool is_door(const actl_level_object *object, const actl_level_layer *tiles);

/// Likewise, for the word "key".
bool is_key(const actl_level_object *object, const actl_level_layer *tiles);

/// A door that bars the way. It is seen from the side, and has a lock.
void door_paint_locked(const scene *scene, bounds box);

/// A door in the back wall, which leads somewhere.
void door_paint_doorway(const scene *scene, bounds box);

void key_paint(const scene *scene, vec2 centre);

#endif
