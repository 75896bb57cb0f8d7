// The stage as a host of scenarios.
#ifndef ACTLI_SCRIPT_PART_H
#define ACTLI_SCRIPT_PART_H

#include <actionctl/stage_script.h>

#include "runtime/part.h"

/// What is remembered of an actor from one tick to the next.
typedef struct actli_script_actor {
    actl_vec2 goal;     ///< Of its walk.
    uint16_t held;      ///< A player's buttons on the last tick.
    uint16_t swallowed; ///< Those that a scene took, which count for nothing until they are let go.
    bool walking;
    bool straight; ///< Its walk steers without a route.
    bool locked;
    bool unused;
} actli_script_actor;

/// What the scenes ask of an actor on this tick. It is not state.
typedef struct actli_direction {
    actl_vec2 goal;
    float pace;
    actl_vec2 carried_to; ///< Where a skip has brought it so far.
    uint16_t held;
    bool walks, carried;
    bool confirmed; ///< Its confirm button did something.
} actli_direction;

typedef struct actli_scripting {
    actl_stage *stage;
    /// The level's file and the game's, which extends it. Either may be missing.
    const char *paths[2];
    actl_script *scripts[2];
    actl_script *script; ///< The one in use; NULL on a stage without scenarios.
    actl_script_desc desc;
    actli_region *region;
    actl_runner *runner;
    actli_script_actor *actors;
    actli_direction *directions;
    ACTLI_ARRAY(size_t) prompts; ///< The triggers that await the confirm button.
} actli_scripting;

static inline actli_scripting *actli_scripting_of(const actl_call *call) {
    return call->context;
}

/// The slot of the actor with that name, or -1.
int32_t actli_script_slot(const actli_scripting *self, const char *name);

extern const actl_script_host actli_stage_host;
extern const actl_step_desc actli_stage_steps[];
extern const size_t actli_stage_step_count;

actl_step_status actli_script_walk(const actl_call *call, const char *actor, actl_vec2 target,
                                   float pace);

/// Turns this tick's direction of an actor into its intent or its route.
void actli_script_direct(actli_scripting *self, uint32_t slot);

/// Before the scenes run: a player's confirm button ends a line or starts a conversation.
void actli_script_confirm(actli_scripting *self, uint32_t slot, bool locked);

/// After they have run: takes from a player's intent what the scenes have a claim to.
void actli_script_filter(actli_scripting *self, uint32_t slot, bool locked);

/// Starts a trigger's scenario, unless that is running or the trigger is spent.
void actli_script_fire(actli_scripting *self, size_t object);

bool actli_script_overlaps(const actl_stage *stage, uint32_t slot, size_t object);

/// The index of the first level object with that name, from `first` on; or -1.
int32_t actli_script_object(const actl_stage *stage, const char *name, int32_t first);

/// Whether a scene walked this actor on the last tick, so that its brain should leave it be.
bool actli_script_is_walking(const actl_stage *stage, uint32_t slot);

#endif
