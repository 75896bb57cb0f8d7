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

ACTLI_INLINE bool actli_reversing(const actl_state *state) {
    return state->body.velocity.x * (float)state->move_x < 0;
}

/// For the fast path: whether the general atoms, the latches and the resources, whose maxima those
/// may change, are as they were.
bool actli_same_general_facts(const actl_moveset *moveset, const actl_controller *controller);

// NOLINTBEGIN(bugprone-macro-parentheses): `test` is a declarator.
#define ACTLI_EACH_TEST(test, moveset, group)                                                      \
    for (const actli_field_test *test = (moveset)->tests[group],                                   \
                                *test##s_end = (moveset)->tests[(group) + 1];                      \
         test != test##s_end; test++)
// NOLINTEND(bugprone-macro-parentheses)

ACTLI_INLINE uint64_t actli_all_bits_if(bool condition) {
    return 0 - (uint64_t)condition;
}

/// Tests the float that lies at `field`.
ACTLI_INLINE bool actli_is_above_limit(const void *field, const actli_field_test *test) {
    uint32_t bits;
    memcpy(&bits, field, sizeof bits);
    bits = (bits & test->keep) ^ test->flip;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value > test->limit;
}

ACTLI_INLINE bool actli_float_passes(const actl_controller *controller,
                                     const actli_field_test *test) {
    return actli_is_above_limit((const char *)controller + test->offset, test);
}

#endif
