// The creatures of the game. All share one skeleton, and differ in build, colour, head and tail.
#ifndef DEMO_LOOKS_H
#define DEMO_LOOKS_H

#include "paint/canvas.h"

typedef struct look {
    const char *name;
    colour coat, limbs, belly;
    colour accent; ///< For its name in a dialogue, and its sparks.
    float girth, limb_radius, arm_length;
    bool scarf;
    /// Facing right, with the head's centre at the origin, in body heights.
    void (*paint_head)(canvas *canvas, float squint, float seconds);
    /// With the hip at the origin. `swing` raises it. May be NULL.
    void (*paint_tail)(canvas *canvas, float swing);
} look;

/// "fox", "robot", "owl", "beetle", "imp", "toadstool" or "monkey"; the fox for any other name.
const look *look_find(const char *name);

#endif
