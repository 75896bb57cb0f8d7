// Scenarios on a stage. docs/scenarios.md lists the steps and the level properties that it adds.
//
// The stage steps its runner, locks its players' input, and passes on the confirm button,
// ACTL_COMMAND_SKIP and ACTL_COMMAND_CHOOSE. A game reads the runner to draw: actl_runner_view for
// the line, options and camera, and actl_runner_get and actl_runner_list for flags and items.
// The script and the runner belong to the stage, and so to its thread.
//
// These steps and queries need a stage: hold, allow, hit, kill, shoot, lob, clear_projectiles,
// set_moveset, attach, detach, add_object, copy_tile, remove_object, remove_tile, restore_tile,
// move_object, start_object, stop_object, enter_room, doing, inside and carrying. The files that
// set_moveset names are loaded with the script.
//
// Steps such as `hit` may cause 1,024 events in a tick. Past that there is a warning, and
// `wait_for` misses the rest. A save knows a trigger that fires once by its editor's id.
#ifndef ACTIONCTL_STAGE_SCRIPT_H
#define ACTIONCTL_STAGE_SCRIPT_H

#include <actionctl/runner.h>
#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

/// With one of these, a stage has a runner even if it has no script file.
typedef struct actl_stage_script_desc {
    size_t size;
    const actl_step_desc *steps; ///< Their `call->user` is the stage's `user`.
    size_t step_count;
    size_t capacity; ///< As in actl_script_desc.
} actl_stage_script_desc;

/// The stage's script, or NULL if it has no scenarios. A reload makes a new one.
ACTL_API const actl_script *actl_stage_script(const actl_stage *stage);

/// The stage's runner, for the functions of runner.h but those that step, observe or load. It is
/// NULL on a stage without scenarios, which those functions take as an empty runner or refuse.
ACTL_API actl_runner *actl_stage_runner(const actl_stage *stage);

/// The stage that a step of the game's is running on.
ACTL_API actl_stage *actl_call_stage(const actl_call *call);

/// The trigger whose scenario the confirm button would start now, for a prompt; or NULL.
ACTL_API const actl_level_object *actl_stage_prompt(const actl_stage *stage, actl_actor actor);

/// The steps and queries that a stage adds, to check a script against. They run only on a stage.
ACTL_API const actl_step_desc *actl_stage_script_steps(size_t *count);

/// The name of a built-in property that the query `get` can read, by index; NULL past the last.
/// `of_actor` chooses between the properties of actors and those of level objects.
ACTL_API const char *actl_stage_script_property(bool of_actor, size_t index);

/// Checks a script as actl_script_create does with `check_only`, but knowing the stage's steps.
/// `desc` gives the text, where to report and the allocator.
ACTL_API actl_result actl_stage_check_script(const actl_script_desc *desc, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
