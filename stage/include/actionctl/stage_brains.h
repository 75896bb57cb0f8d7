// Brains on a stage. An actor whose level object has the property `brain` runs that file, with the
// stock atoms and methods of docs/ai.md and the game's own. actl_stage_reload loads one again.
// The stage copies the bindings and owns the brains. It belongs to one thread at a time.
//
// A loaded actor has the brain that its level object names today, unless the game gave it another
// or took it away. That file is then read as the level's own files are, and if it is gone, the load
// warns. A stage leaves out the warnings that `actionctl check` gives for a brain.
#ifndef ACTIONCTL_STAGE_BRAINS_H
#define ACTIONCTL_STAGE_BRAINS_H

#include <actionctl/brain.h>
#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_stage_brain_desc {
    size_t size;
    /// The game's own atoms and methods. They come before the stock ones, and their `call->user` is
    /// the stage's `user`.
    const actl_brain_binding *bindings;
    size_t binding_count;
    /// Allocate the memory for a brain's routes on the tick that first needs it, and not when an
    /// actor is given the brain. It makes no difference to play.
    bool lazy_routes;
} actl_stage_brain_desc;

/// Gives an actor the brain of a file in the level's folder, or for NULL none, and stops the one
/// that it had. A file is loaded once, for all who use it. Not for use inside a callback.
ACTL_API actl_result actl_stage_set_brain(actl_stage *stage, actl_actor actor, const char *file,
                                          actl_error *error);

/// An actor's brain, or NULL. A reload makes a new one.
ACTL_API const actl_brain *actl_stage_brain(const actl_stage *stage, actl_actor actor);

/// The state that an actor's brain is in; NULL if it has none, or that has not started.
ACTL_API const char *actl_stage_brain_state(const actl_stage *stage, actl_actor actor);

/// The actor that the running atom or method is called for. Outside one, 0.
ACTL_API actl_actor actl_stage_thinker(const actl_stage *stage);

/// The intent of the actor that the running method is called for, to change. Outside one, NULL.
ACTL_API actl_intent *actl_stage_thinker_intent(actl_stage *stage);

/// The stock atoms and methods, to check a brain against. They run only on a stage.
ACTL_API const actl_brain_binding *actl_stage_brain_bindings(size_t *count);

#ifdef __cplusplus
}
#endif

#endif
