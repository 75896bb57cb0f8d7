// Steering on a conveyor belt. A moveset slows down as it nears its target, so against a belt it
// would never get there; and on a belt nobody comes to rest.
#ifndef ACTLI_NAVIGATION_BELTS_H
#define ACTLI_NAVIGATION_BELTS_H

#include <actionctl/motion.h>
#include <actionctl/world.h>

/// The speed toward +x of the belt that a body stands on, or 0.
float actli_belt_speed(const actl_world *world, const actl_body *body);

/// The x to steer at, so as to get to `x`.
float actli_belt_aim(const actl_world *world, const actl_body *body, float x);

/// Whether a body is on a belt and within one tick's way of `x`, which counts as arriving.
bool actli_belt_passes(const actl_world *world, const actl_body *body, float x, int32_t tick_rate);

#endif
