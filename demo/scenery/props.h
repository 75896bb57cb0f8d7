// The things of a level that have a role, each drawn to fill its box.
#ifndef DEMO_PROPS_H
#define DEMO_PROPS_H

#include "scenery/scene.h"

void prop_plank(const scene *scene, bounds box, bool moving);
void prop_log(const scene *scene, bounds box);
void prop_bricks(const scene *scene, bounds box);
void prop_ladder(const scene *scene, bounds box);
void prop_thorns(const scene *scene, bounds box);
void prop_water(const scene *scene, bounds box, bool has_surface);
void prop_spring(const scene *scene, bounds box);
void prop_ember(const scene *scene, vec2 centre);
void prop_checkpoint(const scene *scene, bounds box, bool lit);
void prop_beacon(const scene *scene, bounds box, bool lit);
void prop_barrel(const scene *scene, const vec2 *points, int count);
void prop_crate(const scene *scene, vec2 centre, vec2 size, float angle);

/// A "box" and a "banana" look like one; any other is a spark.
void prop_projectile(const scene *scene, const char *name, vec2 centre, vec2 size, vec2 velocity);

#endif
