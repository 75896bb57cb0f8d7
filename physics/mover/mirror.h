// Upside down, a character moves as an upright one does in a world that is mirrored about y = 0.
// Queries mirror the shapes, and these functions mirror what goes into a move and comes out of it.
#ifndef ACTLI_MOVER_MIRROR_H
#define ACTLI_MOVER_MIRROR_H

#include "world/records.h"

/// Subtracting from zero never gives -0, which would show in traces.
static inline actl_vec2 actli_flip_y(actl_vec2 v) {
    return (actl_vec2){v.x, 0 - v.y};
}

/// The output itself, or if it is upside down its mirror image in `copy`.
static inline const actl_output *actli_upright_output(const actl_output *output,
                                                      actl_output *copy) {
    if (!output->upside_down) {
        return output;
    }
    *copy = *output;
    copy->velocity = actli_flip_y(output->velocity);
    copy->shift = actli_flip_y(output->shift);
    return copy;
}

/// Mirrors a body of that height. Its position stays the middle of the bottom of its box.
static inline void actli_mirror_body(actl_body *body, float height) {
    body->position.y = 0 - (body->position.y + height);
    body->velocity = actli_flip_y(body->velocity);
    body->ground_normal = actli_flip_y(body->ground_normal);
    body->support_velocity = actli_flip_y(body->support_velocity);
    body->ledge = actli_flip_y(body->ledge);
}

/// Turns a footing over. It lets go of its support, and keeps that one's sideways speed.
static inline void actli_turn_footing_over(actli_footing *footing) {
    *footing =
        (actli_footing){.velocity = actli_flip_y(footing->velocity),
                        .platform_speed = footing->platform_speed + footing->support_velocity.x,
                        .facing = footing->facing,
                        .upside_down = !footing->upside_down};
}

#endif
