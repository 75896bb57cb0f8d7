// The actors on the screen, with the dust and sparks that their events throw up.
#ifndef DEMO_CHARACTERS_H
#define DEMO_CHARACTERS_H

#include "figures/particles.h"
#include "figures/puppet.h"
#include "scenery/scene.h"

/// Actors beyond these are drawn as the crowd is.
enum { MAX_PUPPETS = 128 };

/// Starts zeroed.
typedef struct characters {
    puppet puppets[MAX_PUPPETS];
    size_t puppet_count;
    size_t actor_count;
    particles particles;
} characters;

/// Finds an actor's puppet, or returns NULL if it has none.
puppet *characters_find(characters *characters, actl_actor actor);

/// Follows the stage by one tick, forward or back.
void characters_tick(characters *characters, const actl_stage *stage, float seconds);

/// Drops the particles, and the puppets of actors that have stayed in the last room.
void characters_leave_room(characters *characters, const actl_stage *stage);

/// Actors, their blows and projectiles.
void characters_paint(characters *characters, const scene *scene, const actl_stage *stage,
                      float fraction);

/// Bodies, hurtboxes and hitboxes, as the stage has them.
void characters_paint_outlines(const scene *scene, const actl_stage *stage);

bounds actor_box(const actl_actor_info *info);

#endif
