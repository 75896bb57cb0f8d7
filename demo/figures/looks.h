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
    bool is_thing; ///< It has no body: its head is all of it.
    /// Facing right, with the head's centre at the origin, in body heights.
    void (*paint_head)(canvas *canvas, float squint, float seconds);
    /// With the hip at the origin. `swing` raises it. May be NULL.
    void (*paint_tail)(canvas *canvas, float swing);
    /// A costume's headgear, placed as the head is. NULL for any other look.
    void (*paint_hat)(canvas *canvas);
} look;

/// "fox", "robot", "owl", "beetle", "imp", "toadstool", "monkey", "scarecrow" or "pot"; the fox
/// for any other name.
const look *look_find(const char *name);

/// The fox, dressed as the example character "plumber", "robot" or "knight"; NULL for any other.
const look *look_of_costume(const char *name);

#endif
