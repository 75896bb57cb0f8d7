// What a hot reload needs of a controller's saved form.
#ifndef ACTLI_CONTROLLER_SAVE_H
#define ACTLI_CONTROLLER_SAVE_H

#include <actionctl/controller.h>

/// The most that actl_controller_save can need until the controller next enters an action.
size_t actli_controller_save_bound(const actl_moveset *moveset, const actl_controller *controller);

#endif
