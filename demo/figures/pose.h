// How a body is held during an action. A pose needs only what the controller publishes for
// animation: the active action, its phase and frame, and the velocity.
#ifndef DEMO_POSE_H
#define DEMO_POSE_H

#include "paint/geometry.h"

#include <actionctl/controller.h>

/// For a figure that is 1 high and faces right, with its feet at the origin. Of each pair, the
/// first limb is the near one. Angles are radians, counter-clockwise.
typedef struct pose {
    float hip;     ///< Its height.
    float lean;    ///< Of the back, forward from upright.
    vec2 feet[2];  ///< From the origin.
    vec2 hands[2]; ///< From the shoulder.
    float blade;   ///< How much of the blade is drawn, from 0 to 1.
    float blade_angle;
    float squint; ///< From 0, eyes open, to 1, shut.
    float spin;   ///< Of the whole figure, about its middle.
} pose;

/// The pose that an action names, or else the one of its own name. If neither is known, it is that
/// of standing, running, rising or falling. `stride` is the distance travelled, in body heights.
pose pose_of(const actl_active *active, const actl_body *body, float stride, float seconds);

/// Takes the arms from a named pose, as for an action on an upper layer. It ignores NULL, and a
/// name that it does not know.
void pose_take_arms(pose *pose, const char *name, const char *phase);

/// Goes `share` of the way to `wanted`. Spin is taken at once, since a flip ends a turn away.
void pose_approach(pose *now, const pose *wanted, float share);

#endif
