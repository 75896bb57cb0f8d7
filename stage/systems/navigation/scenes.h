// How a scene takes an actor from the game. It makes one of the first two calls on each tick that
// it has the actor. Meanwhile the game's goal waits, and it is taken up again when the calls stop.
#ifndef ACTLI_NAVIGATION_SCENES_H
#define ACTLI_NAVIGATION_SCENES_H

#include <actionctl/navigation.h>

actl_result actli_scene_goto(actl_stage *stage, uint32_t slot, actl_vec2 place);

/// Navigation leaves the actor's intent alone.
void actli_scene_halt(actl_stage *stage, uint32_t slot);

/// Of the scene's own route.
actl_route_status actli_scene_route_status(const actl_stage *stage, uint32_t slot);

#endif
