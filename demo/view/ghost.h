// After a reload, a ghost plays the player's last few seconds with the new values, beside the
// trail that the player really left.
#ifndef DEMO_GHOST_H
#define DEMO_GHOST_H

#include "figures/puppet.h"
#include "play/clip.h"
#include "scenery/scene.h"

/// Starts zeroed.
typedef struct ghost {
    trail_point old_trail[MAX_CLIP_TICKS], new_trail[MAX_CLIP_TICKS];
    puppet figures[MAX_CLIP_TICKS]; ///< One for each point of the new trail.
    size_t old_length, new_length;
    float seconds; ///< Of wall time since it appeared, so that it also plays in a pause.
} ghost;

/// Plays a closed clip on the stage, which it leaves as it was. An empty clip gives no ghost.
void ghost_start(ghost *ghost, const clip *clip, actl_stage *stage);

bool ghost_is_shown(const ghost *ghost);

/// Draws what lies in `room`.
void ghost_paint(const ghost *ghost, const scene *scene, const actl_level *room);

#endif
