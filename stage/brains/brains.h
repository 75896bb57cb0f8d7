// What the stock atoms and methods know of the stage's brains.
#ifndef ACTLI_BRAINS_H
#define ACTLI_BRAINS_H

#include "runtime/part.h"

#include <actionctl/stage_brains.h>

/// The actor whose brain is running. It is the `data` of the stock bindings, and is not state.
typedef struct actli_thinker {
    actl_stage *stage;
    actl_actor actor; ///< Zero between brains.
    uint32_t slot;
} actli_thinker;

/// Whether a stock method of this name needs routes.
bool actli_method_navigates(const char *name);

#endif
