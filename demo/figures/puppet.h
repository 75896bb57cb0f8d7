// One character on the screen. A puppet only follows its actor, so it is in no save or snapshot.
#ifndef DEMO_PUPPET_H
#define DEMO_PUPPET_H

#include "figures/looks.h"
#include "figures/pose.h"

#include <actionctl/stage.h>

typedef struct puppet {
    actl_actor actor;
    const look *look;
    pose pose;
    float height, facing;
    float stride;
    float stretch, stretch_speed; ///< A spring: above zero it is tall and thin.
    float flash;                  ///< From 1, just hit, down to 0.
    vec2 wind;                    ///< The velocity, smoothed, for what trails behind.
    bool blinking;                ///< It is invulnerable after a hit.
    bool was_hit;
    bool upside_down;
    float body_height; ///< As it is now, which may be less than `height`.
    bool carrying;     ///< It holds another actor over its head.
    colour tint;       ///< Its colours are mixed toward this one, by its alpha.
    float shield;      ///< From 0 to 1, as the fact `guarding` comes and goes.
    bool stays;        ///< Beaten, it sits where it fell, after its actor is gone.
    vec2 feet;         ///< Where it last stood.
} puppet;

puppet puppet_make(actl_actor actor, const actl_actor_info *info);

/// Animates it by one tick.
void puppet_tick(puppet *puppet, const actl_actor_info *info, float seconds);

/// Animates one whose actor is gone.
void puppet_rest(puppet *puppet, float seconds);

void puppet_paint(canvas *canvas, const puppet *puppet, vec2 feet, float seconds);

#endif
