// What a hot reload needs of a controller's saved form.
#ifndef ACTLI_CONTROLLER_SAVE_H
#define ACTLI_CONTROLLER_SAVE_H

#include "controller/memory.h"

/// What runs on a layer, by names. Any but `layer` may be NULL.
typedef struct actli_run_names {
    const char *layer, *action, *phase, *behaviour;
} actli_run_names;

actli_run_names actli_name_run(const actl_moveset *moveset, const actli_run_state *run,
                               int32_t layer);

/// Gives a run of another moveset its action and phase in this one. If that action is gone, or has
/// another layer or behaviour, it empties the run and returns false.
bool actli_continue_run(const actl_moveset *moveset, actli_run_names names, actli_run_state *run);

/// actl_controller_load, but on an error the memory holds no controller.
actl_result actli_read_controller(const actl_moveset *moveset, void *memory, const void *data,
                                  size_t size, actl_error *error);

#endif
