// Arithmetic on resources and health without the rounding errors of floats.
#ifndef ACTLI_AMOUNTS_H
#define ACTLI_AMOUNTS_H

#include "controller/memory.h"

/// `amount + change`. Where both are short decimals, or such decimals a second, the result is the
/// float nearest to their true sum, so 180 payments of 0.55 take exactly 99.
float actli_add_amounts(const actl_moveset *moveset, float amount, float change);

/// Adds to a number, and keeps a resource between 0 and its maximum.
void actli_change_number(const actl_moveset *moveset, actl_controller *controller, int32_t number,
                         float change);

/// Takes damage off `health`, down to 0, if the moveset has it.
void actli_take_damage(const actl_moveset *moveset, actl_controller *controller, float damage);

#endif
