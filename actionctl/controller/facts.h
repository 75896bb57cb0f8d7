// A tick's fact bits. What the fast path needs of them is inline.
#ifndef ACTLI_FACTS_H
#define ACTLI_FACTS_H

#include "controller/params.h"
#include "controller/tick.h"

#include <string.h>

/// Works out all facts but the tags, which stay as they were, and refills resources.
void actli_compute_facts(const actli_tick *tick);

/// Works out the facts between steps, from the controller as it is now. Predicates keep their last
/// answers. `facts` may be the controller's own.
void actli_preview_facts(const actl_moveset *moveset, const actl_controller *controller,
                         uint64_t *facts);

/// Updates the last step's contacts, plain facts and comparisons to what a copy of a controller
/// now holds. Histories, tags and modifiers stay as they were.
void actli_refresh_facts(const actl_moveset *moveset, actl_controller *controller);

/// A parameter's value under the facts that actli_preview_facts gives.
float actli_next_tick_param(const actl_moveset *moveset, const actl_controller *controller,
                            int32_t param);

/// Sets the tags among the facts to those of the running actions.
void actli_publish_tags(const actl_moveset *moveset, actl_controller *controller);

/// Whether a fact of any kind holds on this tick.
bool actli_fact_holds(const actl_moveset *moveset, const actl_controller *controller, int32_t id);

/// The value of one side of a comparison. `facts` say which modifiers hold.
float actli_operand_value(const actl_moveset *moveset, const actl_controller *controller,
                          const uint64_t *facts, const actli_operand *operand);

/// The length of a `within`, in ticks.
int32_t actli_window(const actl_moveset *moveset, const uint64_t *facts, const actli_atom *atom);

/// Tests an atom of any kind. actli_atom_holds handles the two commonest kinds inline.
bool actli_general_atom_holds(const actl_moveset *moveset, const actl_controller *controller,
                              const uint64_t *facts, const actli_atom *atom);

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
                                   const uint64_t *facts, const actli_atom *atom) {
    if (atom->kind == ACTLI_ATOM_STORED_GREATER) {
        return actli_stored_operand(controller, &atom->left) > atom->right.value;
    }
    if (atom->kind == ACTLI_ATOM_RECENT && atom->right.kind != ACTLI_MODIFIED_PARAM) {
        return (float)actli_ages(moveset, controller)[atom->index] < atom->right.value;
    }
    return actli_general_atom_holds(moveset, controller, facts, atom);
}

/// Whether a resource is to be refilled, or cut down to a maximum that a modifier or another
/// parameter set has lowered.
ACTLI_INLINE bool actli_resource_changes(const actl_moveset *moveset,
                                         const actl_controller *controller, int32_t id) {
    const actli_number *resource = &moveset->numbers.items[id];
    const uint64_t *facts = actli_facts(moveset, controller);
    const float amount = actli_numbers(moveset, controller)[id];
    const float max = ACTLI_RARELY(resource->max_param != ACTLI_NONE)
                          ? actli_maximum(moveset, facts, id)
                          : resource->initial;
    return amount != max &&
           (amount > max || (resource->refills && actli_holds(moveset, &resource->refill, facts)));
}

/// Samples the histories, and counts down what lasts for a number of ticks.
ACTLI_INLINE void actli_advance_timers(const actl_moveset *moveset, actl_controller *controller) {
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
