// What the painters of the world are told about one frame. They draw in metres, with y up.
#ifndef DEMO_SCENE_H
#define DEMO_SCENE_H

#include "paint/canvas.h"
#include "paint/palette.h"

typedef struct scene {
    canvas *canvas;
    bounds view;
    float seconds;  ///< Of game time, so that scenery pauses and rewinds with the game.
    float daylight; ///< From 0 at dusk to 1 once the beacon burns.
} scene;

#endif
