#include "controller/params.h"

#include <float.h>
#include <math.h>
#include <string.h>

static size_t derived_row(const actl_moveset *moveset, const uint64_t *facts) {
    size_t row = 0;
    for (size_t i = 0; i < moveset->derive_inputs.count; i++) {
        row |= (size_t)actli_holds(moveset, moveset->derive_inputs.when[i], facts) << i;
    }
    return row;
}

const float *actli_modify(const actl_moveset *moveset, const uint64_t *facts,
                          const actli_param_values *binding, float *buffer) {
    const float *values = binding->values;
    const size_t row = binding->derived_count ? derived_row(moveset, facts) : 0;
    if (row) {
        values = memcpy(buffer, values, binding->count * sizeof *values);
        for (size_t i = 0; i < binding->derived_count; i++) {
            buffer[binding->derived[i].slot] = binding->derived[i].values[row];
        }
    }
    for (size_t i = 0; i < binding->modifier_count; i++) {
        const actli_modifier *modifier = &binding->modifiers[i];
        if (actli_holds(moveset, modifier->when, facts)) {
            if (values != buffer) {
                values = memcpy(buffer, values, binding->count * sizeof *values);
            }
            // Scaling may overflow, and no reader expects infinity.
            const float value = buffer[modifier->slot] * modifier->scale + modifier->add;
            buffer[modifier->slot] = isfinite(value) ? value : copysignf(FLT_MAX, value);
        }
    }
    return values;
}

float actli_param(const actl_moveset *moveset, const uint64_t *facts, int32_t param) {
    float buffer;
    return *actli_values(moveset, facts, &moveset->params[param], &buffer);
}

float actli_own_param(const actl_moveset *moveset, const uint64_t *facts,
                      const actli_action *action, int32_t index) {
    float buffer;
    return *actli_values(moveset, facts, &action->own_params[index], &buffer);
}

int32_t actli_whole_ticks(float value) {
    return (int32_t)roundf(fminf(fmaxf(value, 0), ACTL_MAX_TICKS));
}

float actli_maximum(const actl_moveset *moveset, const uint64_t *facts, int32_t number) {
    const actli_number *entry = &moveset->numbers.items[number];
    if (entry->max_param == ACTLI_NONE) {
        return entry->initial;
    }
    const float max = actli_param(moveset, facts, entry->max_param);
    return max > 0 ? max : 0;
}
