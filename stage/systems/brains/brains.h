// What the files of the stage's brain system share.
#ifndef ACTLI_BRAINS_H
#define ACTLI_BRAINS_H

#include "runtime/system.h"
#include "systems/shared.h"

#include <actionctl/stage_brains.h>

enum { ACTLI_MAX_NOTED_NAMES = 64 };

typedef struct actli_brain_file {
    const char *name; ///< As the level or the game gave it, and so as saves have it.
    const char *path;
    actl_brain *brain;
    /// Identifies the file in state. It is made from the name, so that the order of loading has no
    /// effect on the stage's hash, and is never 0.
    uint32_t key;
    bool confined; ///< The level names it, so it must be in the level's folders.
    /// The atoms and methods that have been checked or reported, by the address of their names.
    const char *noted[ACTLI_MAX_NOTED_NAMES];
    size_t noted_count;
} actli_brain_file;

typedef struct actli_actor_brain {
    actl_agent agent;
    uint32_t file; ///< Its key, or 0 for no brain.
} actli_actor_brain;

/// The actor whose brain is running. It is the `data` of the stock bindings, and is not state.
typedef struct actli_thinker {
    actl_stage *stage;
    actl_actor actor; ///< Zero between brains.
    uint32_t slot;
    actli_brain_file *file;
} actli_thinker;

typedef struct actli_brains {
    actli_thinker thinker;
    ACTLI_ARRAY(actli_brain_file) files;
    actl_brain_binding *bindings;
    size_t binding_count;
    bool lazy_routes;
    actli_actor_brain *actors; ///< By slot.
} actli_brains;

extern const actli_system actli_brains_system;

/// NULL for a key of 0. Loading another file may move it.
actli_brain_file *actli_brain_with_key(const actli_brains *brains, uint32_t key);

/// The key of the brain that a level object names, or 0. `object` may be NULL.
uint32_t actli_object_brain(const actli_brains *brains, const actl_level_object *object);

/// Loads a file, unless that has been done, and gives its key.
actl_result actli_load_brain(actli_brains *brains, const char *name, bool confined, uint32_t *key,
                             actl_error *error);

/// Builds the actor's routes, if the brain with that key needs them.
actl_result actli_prepare_brain(const actli_brains *brains, uint32_t slot, uint32_t key,
                                actl_error *error);

/// The system's `archive`.
actl_result actli_archive_brains(void *self, actl_stage *stage, actli_archive *archive,
                                 actl_error *error);

/// Whether a stock method of this name needs routes.
bool actli_method_navigates(const char *name);

#endif
