// A camera that eases after the player, looks ahead, and yields to a scenario.
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include "paint/canvas.h"

#include <actionctl/stage.h>

typedef struct camera {
    vec2 focus;            ///< Where it would be without a scenario.
    vec2 centre, previous; ///< After the last tick, and the one before.
    float lead;            ///< How far ahead of the player it looks.
    float floor;           ///< The height that it keeps to, which a mere jump does not change.
    float height;          ///< Of the view, in metres.
    float covered;         ///< The share of the picture, at its right, that an overlay hides.
    float shake;           ///< In metres, and dying away.
} camera;

/// Centres the camera on the player, with no easing.
void camera_snap(camera *camera, const actl_stage *stage);

/// Moves it with the coordinates, when the player crosses into the next room.
void camera_shift(camera *camera, vec2 shift);

void camera_tick(camera *camera, const actl_stage *stage);
void camera_zoom(camera *camera, float factor);

/// The part of the level that a picture of that size shows, `fraction` into the next tick.
bounds camera_view(const camera *camera, const actl_stage *stage, vec2 pixels, float fraction);

/// From metres to the pixels of a picture that shows `view`.
transform camera_transform(bounds view, vec2 pixels);

#endif
