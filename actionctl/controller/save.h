// What a hot reload needs of a controller's saved form.
#ifndef ACTLI_CONTROLLER_SAVE_H
#define ACTLI_CONTROLLER_SAVE_H

#include <actionctl/controller.h>

/// The most that actl_controller_save can need until the controller next enters an action.
size_t actli_controller_save_bound(const actl_moveset *moveset, const actl_controller *controller);

/// The action of `moveset` that continues a run of the one with these names, or ACTLI_NONE.
int32_t actli_find_successor(const actl_moveset *moveset, const char *action, const char *layer,
                             const char *behaviour);

/// actl_controller_load, but on an error the memory holds no controller.
actl_result actli_read_controller(const actl_moveset *moveset, void *memory, const void *data,
                                  size_t size, actl_error *error);

#endif
