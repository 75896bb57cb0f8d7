// What the files of the stage's script system share.
#ifndef ACTLI_SCRIPTS_H
#define ACTLI_SCRIPTS_H

#include <actionctl/stage_script.h>

#include "runtime/system.h"
#include "systems/shared.h"

#include <stdatomic.h>

/// How an actor is being walked. Saves hold these numbers.
typedef enum actli_walk_mode {
    ACTLI_WALK_NONE = 0,
    ACTLI_WALK_STRAIGHT = 1, ///< A trial got there by steering at the goal.
    ACTLI_WALK_ROUTED = 2,
    ACTLI_WALK_NO_ROUTE = 3, ///< There is no route, so it gets as near as steering takes it.
    ACTLI_WALK_UNTRIED = 8,  ///< It waits for its trial. In a save, the bit for 4 is taken.
} actli_walk_mode;

/// What is remembered of an actor from one tick to the next.
typedef struct actli_script_actor {
    actl_vec2 goal;    ///< Of its walk.
    uint16_t held;     ///< A player's buttons on the last tick.
    uint16_t consumed; ///< The buttons that a scene took. They are ignored until released.
    uint8_t walk;      ///< An actli_walk_mode.
    bool locked;
    uint8_t unused[2];
} actli_script_actor;

/// Where an actor would be during a walk that is being skipped. Its body moves only at the end.
typedef struct actli_skipped_walk {
    actl_vec2 feet, goal;
    actl_vec2 rival; ///< The goal of another walk, which has had a turn since this one's last.
    uint32_t ticks_left;
    bool in_use, has_rival;
} actli_skipped_walk;

/// What the scenes ask of an actor on this tick. It is not state.
typedef struct actli_scene_orders {
    actl_vec2 goal;
    float pace;
    actli_skipped_walk skipped;
    uint16_t held;
    bool walks;
    bool confirmed; ///< Its confirm button did something.
} actli_scene_orders;

#define ACTLI_ARRIVAL_METRES 0.005F
#define ACTLI_LIFT_METRES 0.25F ///< A step in the search for room above a target.

enum { ACTLI_REMEMBERED_NAMES = 256, ACTLI_MAX_CAUSED_EVENTS = 1024 };

/// The script that some rooms name, and the game's, which extends it. Either may be missing.
typedef struct actli_script_pair {
    const char *level_path;
    actl_script *level, *game;
    const actl_error *fault; ///< Why they could not be loaded at first, or NULL.
} actli_script_pair;

typedef struct actli_script_room {
    actli_script_pair *scripts;  ///< NULL on a stage without scenarios.
    ACTLI_ARRAY(size_t) prompts; ///< The triggers that await the confirm button.
} actli_script_room;

typedef struct actli_scripting {
    actl_stage *stage;
    const char *game_path;
    actli_script_pair *pairs; ///< One for each file that rooms name.
    size_t pair_count;
    actli_script_room *rooms, *room;
    actl_script *script; ///< The one in use; NULL on a stage without scenarios.
    actl_script_desc desc;
    actli_region *region;
    actl_runner *runner;
    actli_script_actor *actors;
    actli_scene_orders *orders;
    actli_trial *trial;  ///< ACTLI_SCENE_TRIAL_BYTES of scratch memory.
    int32_t tried_ticks; ///< What this tick's trials of walks have taken. It is not state.
    /// Hashes of the names of the actors that were last removed, in a ring. It is not state.
    uint64_t removed[ACTLI_REMEMBERED_NAMES];
    size_t removed_count;
    // The rest lasts for a tick, and is for showing events to the scenes.
    bool stepping;         ///< The scenes are running, and can be shown nothing.
    actl_event *caused;    ///< The events that their steps cause, which they are shown afterwards.
    size_t caused_count;   ///< It goes on counting past ACTLI_MAX_CAUSED_EVENTS.
    uint64_t awaited;      ///< From actl_runner_awaited, for the jobs.
    atomic_flag observing; ///< A spin lock: a job is showing the runner an event.
} actli_scripting;

static inline actli_scripting *actli_scripting_of(const actl_call *call) {
    return call->context;
}

// loading.c

/// Loads the scripts of every room and the game's, with the descriptor `self->desc`. A fault in one
/// that a room names is kept with it. Unless `required`, a stage on which no room names one gets
/// none.
actl_result actli_load_scripts(actli_scripting *self, bool required, actl_error *error);
actl_result actli_reload_scripts(actli_scripting *self, const char *path, actl_error *error);
void actli_destroy_scripts(actli_scripting *self);

/// Switches `room` and `script` to those of the stage's level.
void actli_use_room_script(actli_scripting *self);

/// The slot of the actor with that name, or -1.
int32_t actli_script_slot(const actli_scripting *self, const char *name);

/// Notes the name of an actor that is being removed, so that it is not reported as misspelt.
void actli_script_remember(actli_scripting *self, uint32_t slot);

extern const actli_system actli_script_system;
extern const actl_script_host actli_stage_host;

/// Loads the movesets that a script gives to actors, since a tick cannot. `error` is not NULL.
actl_result actli_script_load_movesets(actl_stage *stage, const actl_script *script,
                                       actl_error *error);

/// Whether a step of a script adds an object under that name.
bool actli_script_adds_object(const actl_script *script, const char *name);

// A trial simulates a walk or an action on a copy of the actor.

enum { ACTLI_SCENE_TRIAL_BYTES = 16 * 1024 };

/// The intent that takes a body straight at a goal, but not over an edge with no ground below.
actl_intent actli_script_steer(const actl_stage *stage, const actl_body *body, actl_vec2 goal,
                               float pace);

/// A goal in the air or in the ground stands for the place below or above it.
bool actli_script_has_arrived(const actl_stage *stage, const actl_body *body, actl_vec2 goal);

/// In how many ticks steering gets an actor there; -1 if it does not.
int32_t actli_script_try_walk(actli_scripting *self, uint32_t slot, actl_vec2 goal, float pace);

/// As the host's `duration`.
uint32_t actli_script_try_request(const actl_call *call, const char *actor, const char *signal,
                                  float payload);

/// Whether an action is an AdhocAction that listens to the signal.
bool actli_script_listens(const actl_action_desc *action, const char *signal);

/// Lowers `feet` to the ground, if there is some within `reach`.
bool actli_script_find_ground(const actl_stage *stage, actl_vec2 size, actl_vec2 *feet,
                              float reach);

/// Where a walk to `target` would end: on the ground there, also if the point is above or in it.
actl_vec2 actli_script_standing_place(const actl_stage *stage, actl_vec2 size, actl_vec2 target);

/// The host's `walk`.
actl_step_status actli_script_walk(const actl_call *call, const char *actor, actl_vec2 target,
                                   float pace);

/// The host's `is_planning`.
bool actli_script_is_planning(const actl_call *call, const char *actor);

/// Turns what the scenes ask of an actor on this tick into its intent or its route.
void actli_script_apply_orders(actli_scripting *self, uint32_t slot);

/// Before the scenes run: a player's confirm button ends a line or starts a conversation.
void actli_script_confirm(actli_scripting *self, uint32_t slot, bool locked);

/// After they have run: takes from a player's intent what the scenes have a claim to.
/// `talking` says that a line awaits the confirm button.
void actli_script_filter(actli_scripting *self, uint32_t slot, bool locked, bool talking);

/// Lists the triggers that await the confirm button, and reports those that can start nothing.
void actli_script_read_triggers(actli_scripting *self);

/// The trigger that a press of confirm by that actor would fire, or NULL.
const size_t *actli_script_prompt(const actli_scripting *self, uint32_t slot);

/// Starts a trigger's scenario for the actor in `slot`, unless that is running or the trigger is
/// spent.
void actli_script_fire(actli_scripting *self, size_t index, uint32_t slot);

/// The system's `touched`.
void actli_script_touched(void *part, actl_stage *stage, uint32_t slot, size_t object,
                          bool entered);

/// The system's `archive`.
actl_result actli_archive_script(void *part, actl_stage *stage, actli_archive *archive,
                                 actl_error *error);

/// Renames the spent triggers of a save of version 1, where one without a Tiled id went by its
/// index. False if the runner has no room.
bool actli_script_migrate_triggers(actli_scripting *self);

bool actli_script_overlaps(const actl_stage *stage, uint32_t slot, size_t object);

/// The index of the first object with that name, from `first` on; or -1.
int32_t actli_script_object(const actl_stage *stage, const char *name, int32_t first);

#endif
