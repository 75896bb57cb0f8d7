// Turns a tick's events into sounds.
#ifndef DEMO_CUES_H
#define DEMO_CUES_H

#include "sound/speaker.h"

#include <actionctl/stage.h>

/// Call it once after each tick that runs forward. Sounds grow fainter with their distance from
/// `listener`, and those of a crowd are left out.
void cues_tick(speaker *speaker, const actl_stage *stage, actl_vec2 listener);

#endif
