// Turns a tick's events into squash, stretch, dust, sparks and shakes.
#ifndef DEMO_EFFECTS_H
#define DEMO_EFFECTS_H

#include "view/camera.h"
#include "view/characters.h"

/// Call it once after each tick that runs forward.
void effects_tick(characters *characters, camera *camera, const actl_stage *stage);

#endif
