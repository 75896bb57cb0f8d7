// A tick's fact bits. What the short way through a tick needs of them is inline.
#ifndef ACTLI_FACTS_H
#define ACTLI_FACTS_H

#include "controller/tick.h"

#include <string.h>

/// Works out all facts but the tags, which stay as they were, and refills resources.
void actli_work_out_facts(const actli_tick *tick);

/// Whether a fact of any kind holds on this tick.
bool actli_fact_holds(const actl_moveset *moveset, const actl_controller *controller, int32_t id);

bool actli_rare_atom_holds(const actl_controller *controller, const actli_atom *atom);

ACTLI_INLINE bool actli_reversing(const actl_state *state) {
    return state->body.velocity.x * (float)state->move_x < 0;
}

ACTLI_INLINE float actli_stored_operand(const actl_controller *controller,
                                        const actli_operand *operand) {
    float value;
    memcpy(&value, (const char *)controller + operand->offset - 1, sizeof value);
    return value;
}

ACTLI_INLINE bool actli_atom_holds(const actl_moveset *moveset, const actl_controller *controller,
                                   const actli_atom *atom) {
    if (atom->kind == ACTLI_ATOM_ABOVE) {
        return actli_stored_operand(controller, &atom->left) > atom->right.value;
    }
    if (atom->kind == ACTLI_ATOM_RECENT) {
        return (float)actli_ages(moveset, controller)[atom->index] < atom->right.value;
    }
    return actli_rare_atom_holds(controller, atom);
}

/// More than the maximum is left when a character changes to a set with a lower one.
ACTLI_INLINE bool actli_refills(const actl_moveset *moveset, const actl_controller *controller,
                                size_t id) {
    const actli_number *resource = &moveset->numbers.items[id];
    return actli_numbers(moveset, controller)[id] != resource->initial && resource->refills &&
           actli_holds(moveset, &resource->refill, actli_facts(moveset, controller));
}

/// Samples the histories, and counts down what lasts for a number of ticks.
ACTLI_INLINE void actli_age(const actl_moveset *moveset, actl_controller *controller) {
    const uint64_t *facts = actli_facts(moveset, controller);
    uint16_t *ages = actli_ages(moveset, controller);
    for (size_t i = 0; i < moveset->histories.count; i++) {
        const uint16_t older = (uint16_t)(ages[i] + (ages[i] < ACTLI_AGE_OLDEST));
        ages[i] = actli_holds(moveset, &moveset->histories.items[i].condition, facts) ? 0 : older;
    }
    uint16_t *cooldowns = actli_cooldowns(moveset, controller);
    for (int32_t i = 0; i < moveset->cooldown_count; i++) {
        if (cooldowns[i] && --cooldowns[i] == 0) {
            actli_flag(controller, ACTLI_SETTLED, false);
        }
    }
    if (controller->hurt_ticks && --controller->hurt_ticks == 0) {
        actli_flag(controller, ACTLI_SETTLED, false);
    }
}

#endif
