// What moves on with each tick: histories, cooldowns and the fact `hurt`. Each unsettles the
// controller on the tick before it changes a fact.
#ifndef ACTLI_TIMERS_H
#define ACTLI_TIMERS_H

#include "controller/memory.h"

/// Adds a tick to the age of a history whose condition does not hold.
ACTLI_INLINE void actli_grow_older(actl_controller *controller, const actli_history *history,
                                   uint16_t *age) {
    const uint32_t older = ++*age;
    if (older <= history->longest_window && history->window_ends >> older % 64U & 1U) {
        actli_unsettle(controller);
    }
}

/// Ages the histories on a tick with the facts of the one before, so what held then holds still.
ACTLI_INLINE void actli_age_histories(const actl_moveset *moveset, actl_controller *controller) {
    uint16_t *ages = actli_ages(moveset, controller);
    const size_t count = moveset->histories.count;
    for (size_t i = 0; i < count; i++) {
        if (ages[i] > 0 && ages[i] < ACTLI_AGE_OLDEST) {
            actli_grow_older(controller, &moveset->histories.items[i], &ages[i]);
        }
    }
}

/// Counts down what lasts for a number of ticks.
ACTLI_INLINE void actli_count_down(const actl_moveset *moveset, actl_controller *controller) {
    for (int32_t i = 0; i < moveset->cooldown_count; i++) {
        uint16_t *left = &actli_cooldowns(moveset, controller)[i];
        if (*left && --*left == 0) {
            actli_unsettle(controller);
        }
    }
    if (controller->hurt_ticks && --controller->hurt_ticks == 0) {
        actli_unsettle(controller);
    }
}

/// Samples the histories from this tick's facts, and counts down.
static inline void actli_advance_timers(const actl_moveset *moveset, actl_controller *controller) {
    const uint64_t *facts = actli_facts(moveset, controller);
    uint16_t *ages = actli_ages(moveset, controller);
    for (size_t i = 0; i < moveset->histories.count; i++) {
        const actli_history *history = &moveset->histories.items[i];
        if (!actli_holds(moveset, &history->condition, facts)) {
            if (ages[i] < ACTLI_AGE_OLDEST) {
                actli_grow_older(controller, history, &ages[i]);
            }
        } else if (ages[i] > 0) {
            ages[i] = 0;
            actli_unsettle(controller);
        }
    }
    actli_count_down(moveset, controller);
}

#endif
