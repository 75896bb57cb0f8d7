// The values that parameters, durations and maxima have on a tick, with modifiers applied.
#ifndef ACTLI_PARAMS_H
#define ACTLI_PARAMS_H

#include "controller/memory.h"

/// Applies the modifiers that hold under `facts` to a list of parameters. The result is in `buffer`
/// if any value changes.
const float *actli_modify(const actl_moveset *moveset, const uint64_t *facts,
                          const actli_param_values *binding, float *buffer);

ACTLI_INLINE const float *actli_values(const actl_moveset *moveset, const uint64_t *facts,
                                       const actli_param_values *binding, float *buffer) {
    if (ACTLI_RARELY(binding->varies)) {
        // On most ticks no modifier holds.
        bool changes = binding->derived_count > 0;
        for (size_t i = 0; !changes && i < binding->modifier_count; i++) {
            changes = actli_holds(moveset, binding->modifiers[i].when, facts);
        }
        if (changes) {
            return actli_modify(moveset, facts, binding, buffer);
        }
    }
    return binding->values;
}

float actli_param(const actl_moveset *moveset, const uint64_t *facts, int32_t param);

/// An action's own parameter, by its place in the action's descriptor.
float actli_own_param(const actl_moveset *moveset, const uint64_t *facts,
                      const actli_action *action, int32_t index);

/// The nearest whole number of ticks, from 0 to ACTL_MAX_TICKS.
int32_t actli_whole_ticks(float value);

ACTLI_INLINE int32_t actli_ticks_now(const actl_moveset *moveset, const actl_controller *controller,
                                     const actli_ticks *ticks) {
    if (ACTLI_RARELY(ticks->param != ACTLI_NONE)) {
        return actli_whole_ticks(
            actli_param(moveset, actli_facts(moveset, controller), ticks->param));
    }
    return ticks->fixed;
}

/// A resource's maximum, or a number's first value.
float actli_maximum(const actl_moveset *moveset, const uint64_t *facts, int32_t number);

#endif
