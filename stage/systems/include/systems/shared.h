// What the stock systems offer to each other and to the playtester.
#ifndef ACTLI_SYSTEMS_SHARED_H
#define ACTLI_SYSTEMS_SHARED_H

#include <actionctl/navigation.h>

// From navigation. A scene takes an actor from the game by calling actli_nav_scene_goto or
// actli_nav_scene_halt on every tick, before navigation runs. The game's goal waits, and is taken
// up again when the calls stop.

/// Sends an actor to a place for a scene.
actl_result actli_nav_scene_goto(actl_stage *stage, actl_actor actor, actl_vec2 place);

/// Keeps navigation from changing an actor's intent on this tick.
void actli_nav_scene_halt(actl_stage *stage, actl_actor actor);

/// The status of the route that a scene gave an actor.
actl_route_status actli_nav_scene_route_status(const actl_stage *stage, actl_actor actor);

/// The x that a body must steer at to get to `x`. Against a conveyor belt, that lies beyond `x`.
float actli_nav_belt_aim(const actl_world *world, const actl_body *body, float x);

/// Whether a body is on a belt and within one tick's travel of `x`, which counts as arriving.
bool actli_nav_belt_passes(const actl_world *world, const actl_body *body, float x,
                           int32_t tick_rate);

// From combat.

/// The next living actor after `actor` whose touch hurts. Start from 0; it ends with 0.
actl_actor actli_next_harmful_actor(const actl_stage *stage, actl_actor actor);

// From scripts.

/// Whether a scene's `walk_to` steered an actor on the last tick. Its brain rests meanwhile.
bool actli_scene_walks_actor(const actl_stage *stage, actl_actor actor);

/// Lets an object of the current room start its scenario again, though `once` has spent it.
void actli_script_rearm_trigger(actl_stage *stage, size_t object);

#endif
