// Working out a tick's fact bits from its ActionState. It is in a header so that the step has it
// inline.
#ifndef ACTLI_FACTS_H
#define ACTLI_FACTS_H

#include "controller/tick.h"

#include <string.h>

/// The rest, in facts.c.
uint64_t actli_side_facts(const actl_state *state);
bool actli_rare_atom_holds(const actl_controller *controller, const actli_atom *atom);
void actli_run_predicates(const actli_tick *tick);

/// Whether a fact of any kind holds on this tick.
bool actli_fact_holds(const actl_moveset *moveset, const actl_controller *controller, int32_t id);

/// Returns whether any resource changed.
bool actli_refill(const actl_moveset *moveset, actl_controller *controller);

/// The low bit of each of the eight bytes at `bytes`, the first byte's lowest.
static inline uint64_t actli_low_bits(const void *bytes) {
    const uint8_t *byte = bytes;
    const uint64_t word = (uint64_t)byte[0] | (uint64_t)byte[1] << 8U | (uint64_t)byte[2] << 16U |
                          (uint64_t)byte[3] << 24U | (uint64_t)byte[4] << 32U |
                          (uint64_t)byte[5] << 40U | (uint64_t)byte[6] << 48U |
                          (uint64_t)byte[7] << 56U;
    return (word & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56U;
}

_Static_assert(offsetof(actl_body, in_water) - offsetof(actl_body, on_ground) == ACTLI_IN_WATER,
               "the body's first eight flags lie in the order of their bits");

static inline uint64_t actli_built_in_facts(const actl_moveset *moveset,
                                            const actl_controller *controller) {
    const actl_state *state = &controller->state;
    const uint64_t facts =
        actli_low_bits((const char *)&state->body + offsetof(actl_body, on_ground)) |
        (uint64_t)state->body.on_ladder << ACTLI_ON_LADDER |
        (uint64_t)state->body.above_ladder << ACTLI_ABOVE_LADDER |
        (uint64_t)(state->move_x != 0) << ACTLI_HAS_TARGET |
        (uint64_t)(controller->hurt_ticks != 0) << ACTLI_HURT |
        (uint64_t)state->jumping << ACTLI_JUMPING | (uint64_t)state->hit << ACTLI_HIT |
        (uint64_t)state->launched << ACTLI_LAUNCHED | (uint64_t)state->struck << ACTLI_STRUCK |
        (uint64_t)state->held << ACTLI_FIRST_HELD;
    return moveset->compares_sides ? facts | actli_side_facts(state) : facts;
}

static inline float actli_stored_operand(const actl_controller *controller,
                                         const actli_operand *operand) {
    float value;
    memcpy(&value, (const char *)controller + operand->offset - 1, sizeof value);
    return value;
}

static inline bool actli_atom_holds(const actl_moveset *moveset, const actl_controller *controller,
                                    const actli_atom *atom) {
    if (atom->kind == ACTLI_ATOM_ABOVE) {
        return actli_stored_operand(controller, &atom->left) > atom->right.value;
    }
    if (atom->kind == ACTLI_ATOM_RECENT) {
        return (float)actli_ages(moveset, controller)[atom->index] < atom->right.value;
    }
    return actli_rare_atom_holds(controller, atom);
}

static inline void actli_test_atoms(const actl_moveset *moveset, const actl_controller *controller,
                                    uint64_t *facts) {
    for (size_t i = 0; i < moveset->atoms.count; i++) {
        const actli_atom *atom = &moveset->atoms.items[i];
        actli_put_bit(facts, atom->bit, actli_atom_holds(moveset, controller, atom));
    }
}

/// Returns whether the first word of facts differs from the last tick's. The tags stay as they
/// were.
static inline bool actli_work_out_facts(const actli_tick *tick) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    uint64_t *facts = actli_facts(moveset, controller);
    const uint64_t *plain = actli_plain(moveset, controller);
    const uint64_t before = facts[0];
    facts[0] =
        actli_built_in_facts(moveset, controller) | plain[0] | (before & moveset->tag_bits[0]);
    for (int32_t i = 1; i < moveset->fact_words; i++) {
        facts[i] = plain[i] | (facts[i] & moveset->tag_bits[i]);
    }
    actli_test_atoms(moveset, controller, facts);
    if (moveset->predicates.count) {
        actli_run_predicates(tick);
    }
    if (moveset->refills && actli_refill(moveset, controller) && moveset->compares_resources) {
        actli_test_atoms(moveset, controller, facts);
    }
    return facts[0] != before;
}

/// Samples the histories, and counts down what lasts for a number of ticks.
static inline void actli_age(const actl_moveset *moveset, actl_controller *controller) {
    const uint64_t *facts = actli_facts(moveset, controller);
    uint16_t *ages = actli_ages(moveset, controller);
    for (size_t i = 0; i < moveset->histories.count; i++) {
        const uint16_t older = (uint16_t)(ages[i] + (ages[i] < ACTLI_AGE_OLDEST));
        ages[i] = actli_holds(moveset, &moveset->histories.items[i].condition, facts) ? 0 : older;
    }
    uint16_t *cooldowns = actli_cooldowns(moveset, controller);
    for (int32_t i = 0; i < moveset->cooldown_count; i++) {
        cooldowns[i] = (uint16_t)(cooldowns[i] - (cooldowns[i] != 0));
    }
    controller->hurt_ticks = (uint16_t)(controller->hurt_ticks - (controller->hurt_ticks != 0));
}

#endif
