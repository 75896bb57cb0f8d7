// Lets a stage keep its level alive through a tick in which the game destroys it.
#ifndef LEVEL_LIFETIME_H
#define LEVEL_LIFETIME_H

#include <actionctl/level.h>

/// A level is freed when it has been destroyed, and released as often as it was retained. Both take
/// NULL, and may be called from any thread.
void actli_level_retain(const actl_level *level);
void actli_level_release(const actl_level *level);

#endif
