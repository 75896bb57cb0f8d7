// Working out the facts from the ActionState: flags, comparisons, predicates, tags and refills.
#include "controller/facts.h"
#include "controller/amounts.h"
#include "controller/context.h"
#include "controller/machine.h"

#include <math.h>

ACTLI_INLINE uint64_t side_facts(const actl_state *state) {
    const actl_body *body = &state->body;
    const int wall = body->on_wall ? body->on_wall : body->near_wall;
    return (uint64_t)(wall * state->move_x > 0) << ACTLI_TOWARD_WALL |
           (uint64_t)(body->at_ledge * state->move_x > 0) << ACTLI_TOWARD_LEDGE |
           (uint64_t)(wall * state->facing > 0) << ACTLI_FACING_WALL |
           (uint64_t)(body->at_ledge * state->facing > 0) << ACTLI_FACING_LEDGE |
           (uint64_t)actli_reversing(state) << ACTLI_REVERSING;
}

/// The low bit of each of the eight bytes at `bytes`, the first byte's lowest.
ACTLI_INLINE uint64_t low_bits(const void *bytes) {
    const uint8_t *byte = bytes;
    const uint64_t word = (uint64_t)byte[0] | (uint64_t)byte[1] << 8U | (uint64_t)byte[2] << 16U |
                          (uint64_t)byte[3] << 24U | (uint64_t)byte[4] << 32U |
                          (uint64_t)byte[5] << 40U | (uint64_t)byte[6] << 48U |
                          (uint64_t)byte[7] << 56U;
    return (word & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56U;
}

_Static_assert(offsetof(actl_body, on_ground) - offsetof(actl_body, material) == 2 &&
                   offsetof(actl_body, at_ledge) - offsetof(actl_body, on_ground) == ACTLI_AT_LEDGE,
               "the body's first six flags follow its material, in the order of their bits");

// The state has just been written. A read that spanned two writes would have to wait for both, so
// only the eight aligned bytes that begin with the material are read at once.
ACTLI_INLINE uint64_t built_in_facts(const actl_moveset *moveset,
                                     const actl_controller *controller) {
    const actl_state *state = &controller->state;
    const actl_body *body = &state->body;
    const uint64_t facts =
        low_bits((const char *)body + offsetof(actl_body, material)) >> 2U |
        (uint64_t)body->cramped << ACTLI_CRAMPED | (uint64_t)body->in_water << ACTLI_IN_WATER |
        (uint64_t)body->on_ladder << ACTLI_ON_LADDER |
        (uint64_t)body->above_ladder << ACTLI_ABOVE_LADDER |
        (uint64_t)(state->move_x != 0) << ACTLI_HAS_TARGET |
        (uint64_t)(controller->hurt_ticks != 0) << ACTLI_HURT |
        (uint64_t)state->jumping << ACTLI_JUMPING | (uint64_t)state->hit << ACTLI_HIT |
        (uint64_t)state->launched << ACTLI_LAUNCHED | (uint64_t)state->struck << ACTLI_STRUCK |
        (uint64_t)state->held << ACTLI_FIRST_HELD;
    return moveset->compares_sides ? facts | side_facts(state) : facts;
}

ACTLI_INLINE float value_of(const actl_moveset *moveset, const actl_controller *controller,
                            const uint64_t *facts, const actli_operand *operand) {
    switch (operand->kind) {
    case ACTLI_CONSTANT:
    case ACTLI_PARAM:
        return operand->value;
    case ACTLI_MODIFIED_PARAM:
        return actli_param(moveset, facts, operand->index);
    case ACTLI_NUMBER:
        return actli_numbers(moveset, controller)[operand->index];
    case ACTLI_EXPRESSION:
        return actli_evaluate(moveset, controller, facts,
                              moveset->expressions.items[operand->index].entry);
    default:
        return actli_built_in_value(&controller->state, operand->kind);
    }
}

float actli_operand_value(const actl_moveset *moveset, const actl_controller *controller,
                          const uint64_t *facts, const actli_operand *operand) {
    return value_of(moveset, controller, facts, operand);
}

static bool has_button(uint32_t buttons, int32_t index) {
    return (buttons >> (uint32_t)index & 1U) != 0;
}

int32_t actli_window(const actl_moveset *moveset, const uint64_t *facts, const actli_atom *atom) {
    if (atom->right.kind == ACTLI_MODIFIED_PARAM) {
        return actli_whole_ticks(actli_param(moveset, facts, atom->right.index));
    }
    return (int32_t)atom->right.value;
}

/// Tests an atom of any kind, from its unlowered form.
static bool atom_holds(const actl_moveset *moveset, const actl_controller *controller,
                       const uint64_t *facts, const actli_atom *atom) {
    const actl_state *state = &controller->state;
    switch (atom->kind) {
    case ACTLI_ATOM_GREATER:
        return value_of(moveset, controller, facts, &atom->left) >
               value_of(moveset, controller, facts, &atom->right);
    case ACTLI_ATOM_EQUAL:
        return value_of(moveset, controller, facts, &atom->left) ==
               value_of(moveset, controller, facts, &atom->right);
    case ACTLI_ATOM_RECENT:
        return actli_ages(moveset, controller)[atom->index] < actli_window(moveset, facts, atom);
    case ACTLI_ATOM_PRESSED:
        return has_button(state->pressed, atom->index);
    case ACTLI_ATOM_RELEASED:
        return has_button(state->released, atom->index);
    case ACTLI_ATOM_LET_GO:
        return has_button(state->let_go, atom->index);
    default:
        return state->body.material == atom->index;
    }
}

/// Runs either the actions' predicates or the named ones.
static void run_predicates(const actli_tick *tick, bool of_actions) {
    const actl_moveset *moveset = tick->moveset;
    uint64_t *facts = actli_facts(moveset, tick->controller);
    for (size_t i = 0; i < moveset->predicates.count; i++) {
        const actli_predicate *predicate = &moveset->predicates.items[i];
        if ((predicate->action >= 0) != of_actions) {
            continue;
        }
        static const actli_behaviour no_behaviour = {0};
        static const actli_action no_action = {.behaviour = &no_behaviour};
        const actli_action *action = of_actions ? &moveset->actions[predicate->action] : &no_action;
        actli_run_state no_run = {.action = ACTLI_NONE};
        actl_local no_locals[ACTL_MAX_LOCALS] = {0};
        actli_call call;
        actli_prepare_call(&call, tick, action, action->behaviour, &no_run);
        call.callback = ACTLI_ON_PREDICATE;
        call.context.frame = 0;
        call.context.locals = no_locals;
        actli_put_bit(facts, predicate->bit,
                      predicate->holds(&tick->controller->state, &call.context));
    }
}

/// Whether a resource is to be refilled, or cut down to a maximum that a modifier or another
/// parameter set has lowered.
ACTLI_INLINE bool resource_changes(const actl_moveset *moveset, const actl_controller *controller,
                                   int32_t id) {
    const actli_number *resource = &moveset->numbers.items[id];
    const uint64_t *facts = actli_facts(moveset, controller);
    const float amount = actli_numbers(moveset, controller)[id];
    const float max = ACTLI_RARELY(resource->max_param != ACTLI_NONE)
                          ? actli_maximum(moveset, facts, id)
                          : resource->initial;
    return amount != max &&
           (amount > max || (resource->refills && actli_holds(moveset, &resource->refill, facts)));
}

/// Returns whether any resource changed.
static bool refill(const actl_moveset *moveset, actl_controller *controller) {
    bool changed = false;
    for (int32_t i = 0; i < (int32_t)moveset->desc.resource_count; i++) {
        if (!resource_changes(moveset, controller, i)) {
            continue;
        }
        const float rate = moveset->numbers.items[i].rate;
        if (rate > 0) {
            actli_change_number(moveset, controller, i, rate);
        } else {
            actli_numbers(moveset, controller)[i] =
                actli_maximum(moveset, actli_facts(moveset, controller), i);
        }
        changed = true;
    }
    return changed;
}

/// A resource starts full, also under a modifier that the game switches on before the first step.
/// Returns whether any changed.
static bool keep_full(const actl_moveset *moveset, actl_controller *controller,
                      const uint64_t *last_facts) {
    float *amounts = actli_numbers(moveset, controller);
    bool changed = false;
    for (int32_t i = 0; i < (int32_t)moveset->desc.resource_count; i++) {
        const float max = actli_maximum(moveset, actli_facts(moveset, controller), i);
        if (moveset->numbers.items[i].starts_full && amounts[i] != max &&
            amounts[i] == actli_maximum(moveset, last_facts, i)) {
            amounts[i] = max;
            changed = true;
        }
    }
    return changed;
}

static void test_general_atoms(const actl_moveset *moveset, const actl_controller *controller,
                               uint64_t *facts) {
    for (size_t i = 0; i < moveset->general_atoms.count; i++) {
        const actli_atom *atom = &moveset->general_atoms.items[i];
        actli_put_bit(facts, atom->bit, atom_holds(moveset, controller, facts, atom));
    }
}

ACTLI_INLINE void set_if(uint64_t *facts, const actli_field_test *test, bool passes) {
    facts[test->word] |= test->bit & actli_all_bits_if(passes);
}

/// Works out all atoms, in facts whose lowered ones are clear.
ACTLI_INLINE void test_atoms(const actl_moveset *moveset, const actl_controller *controller,
                             uint64_t *facts) {
    const char *bytes = (const char *)controller;
    ACTLI_EACH_TEST(test, moveset, ACTLI_DRIFTING_FLOATS) {
        set_if(facts, test, actli_float_passes(controller, test));
    }
    ACTLI_EACH_TEST(test, moveset, ACTLI_STEADY_FLOATS) {
        set_if(facts, test, actli_float_passes(controller, test));
    }
    ACTLI_EACH_TEST(test, moveset, ACTLI_SIDES) {
        const float side = *(const int8_t *)(bytes + test->offset);
        set_if(facts, test, actli_is_above_limit(&side, test));
    }
    ACTLI_EACH_TEST(test, moveset, ACTLI_HALF_WORDS) {
        uint16_t field;
        memcpy(&field, bytes + test->offset, sizeof field);
        set_if(facts, test, ((field & test->keep) ^ test->flip) < test->bound);
    }
    if (ACTLI_RARELY(moveset->has_general_facts)) {
        test_general_atoms(moveset, controller, facts);
    }
}

/// Tests the atoms again. Other refills and modifiers see the new amounts on the next tick.
static void after_resources_changed(const actl_moveset *moveset, actl_controller *controller) {
    uint64_t *facts = actli_facts(moveset, controller);
    for (int32_t i = 0; i < moveset->fact_words; i++) {
        facts[i] &= ~moveset->lowered_bits[i];
    }
    test_atoms(moveset, controller, facts);
    actli_unsettle(controller);
}

/// Starts from the tags alone, so no latched modifier holds yet.
ACTLI_INLINE void sense_facts(const actl_moveset *moveset, const actl_controller *controller,
                              uint64_t *facts) {
    const uint64_t *last = actli_facts(moveset, controller);
    const uint64_t *plain = actli_plain_facts(moveset, controller);
    for (int32_t i = 0; i < moveset->fact_words; i++) {
        facts[i] = plain[i] | (last[i] & moveset->tag_bits[i]);
    }
    facts[0] |= built_in_facts(moveset, controller);
    if (controller->locked && moveset->locked_bit != ACTLI_NONE) {
        actli_put_bit(facts, moveset->locked_bit, true);
    }
    if (controller->blocked && moveset->blocked_bit != ACTLI_NONE) {
        actli_put_bit(facts, moveset->blocked_bit, true);
    }
    test_atoms(moveset, controller, facts);
}

ACTLI_INLINE void latch_modifiers(const actl_moveset *moveset, const actl_controller *controller,
                                  uint64_t *facts) {
    for (size_t i = 0; i < moveset->latches.count; i++) {
        const actli_latch *latch = &moveset->latches.items[i];
        if (actli_holds(moveset, &latch->when, facts)) {
            actli_put_bit(facts, latch->bit, true);
            test_general_atoms(moveset, controller, facts);
        }
    }
}

void actli_compute_facts(const actli_tick *tick) {
    const actl_moveset *moveset = tick->moveset;
    actl_controller *controller = tick->controller;
    uint64_t *facts = actli_facts(moveset, controller);
    const bool first_step = moveset->latches.count && controller->runs[0].action == ACTLI_NONE;
    uint64_t last_facts[ACTLI_MAX_FACT_WORDS];
    if (first_step) {
        memcpy(last_facts, facts, (size_t)moveset->fact_words * sizeof *facts);
    }

    // A modifier may test a named predicate, and an action's predicate reads modified parameters.
    sense_facts(moveset, controller, facts);
    if (moveset->predicates.count) {
        run_predicates(tick, false);
    }
    latch_modifiers(moveset, controller, facts);
    if (first_step && keep_full(moveset, controller, last_facts)) {
        after_resources_changed(moveset, controller);
    }
    if (moveset->predicates.count) {
        run_predicates(tick, true);
    }
    if (refill(moveset, controller)) {
        after_resources_changed(moveset, controller);
    }
}

bool actli_same_general_facts(const actl_moveset *moveset, const actl_controller *controller) {
    const uint64_t *facts = actli_facts(moveset, controller);
    for (size_t i = 0; i < moveset->general_atoms.count; i++) {
        const actli_atom *atom = &moveset->general_atoms.items[i];
        if (atom_holds(moveset, controller, facts, atom) != actli_bit(facts, atom->bit)) {
            return false;
        }
    }
    for (size_t i = 0; i < moveset->latches.count; i++) {
        const actli_latch *latch = &moveset->latches.items[i];
        if (actli_holds(moveset, &latch->when, facts) != actli_bit(facts, latch->bit)) {
            return false;
        }
    }
    for (int32_t i = 0; i < (int32_t)moveset->desc.resource_count; i++) {
        if (resource_changes(moveset, controller, i)) {
            return false;
        }
    }
    return true;
}

void actli_preview_facts(const actl_moveset *moveset, const actl_controller *controller,
                         uint64_t *facts) {
    uint64_t coming[ACTLI_MAX_FACT_WORDS] = {0};
    sense_facts(moveset, controller, coming);
    for (size_t i = 0; i < moveset->predicates.count; i++) {
        const int32_t bit = moveset->predicates.items[i].bit;
        actli_put_bit(coming, bit, actli_bit(actli_facts(moveset, controller), bit));
    }
    latch_modifiers(moveset, controller, coming);
    memcpy(facts, coming, (size_t)moveset->fact_words * sizeof *facts);
}

void actli_refresh_facts(const actl_moveset *moveset, actl_controller *controller) {
    const uint64_t sensed = ((UINT64_C(1) << ACTLI_FIXED_BITS) - 1) & ~(UINT64_C(1) << ACTLI_HURT);
    uint64_t *facts = actli_facts(moveset, controller);
    facts[0] = (facts[0] & ~sensed) | (built_in_facts(moveset, controller) & sensed);
    for (size_t i = ACTLI_BUILT_IN_FACTS; i < moveset->facts.count; i++) {
        const int32_t bit = moveset->facts.items[i].bit;
        if (moveset->facts.items[i].kind == ACTLI_FACT_PLAIN && bit != moveset->locked_bit &&
            bit != moveset->blocked_bit) {
            actli_put_bit(facts, bit, actli_bit(actli_plain_facts(moveset, controller), bit));
        }
    }
    for (size_t i = 0; i < moveset->atoms.count; i++) {
        const actli_atom *atom = &moveset->atoms.items[i];
        if (atom->kind != ACTLI_ATOM_RECENT) {
            actli_put_bit(facts, atom->bit, atom_holds(moveset, controller, facts, atom));
        }
    }
}

float actli_next_tick_param(const actl_moveset *moveset, const actl_controller *controller,
                            int32_t param) {
    if (!moveset->params[param].varies) {
        return moveset->params[param].values[0];
    }
    uint64_t facts[ACTLI_MAX_FACT_WORDS];
    actli_preview_facts(moveset, controller, facts);
    return actli_param(moveset, facts, param);
}

void actli_publish_tags(const actl_moveset *moveset, actl_controller *controller) {
    if (!moveset->has_tags) {
        return;
    }
    uint64_t *facts = actli_facts(moveset, controller);
    for (int32_t word = 0; word < moveset->fact_words; word++) {
        facts[word] &= ~moveset->tag_bits[word];
    }
    for (int32_t layer = 0; layer < moveset->layer_count; layer++) {
        const actli_run_state *run = &controller->runs[layer];
        const uint64_t *tags = run->action < 0 || run->ended
                                   ? NULL
                                   : moveset->actions[run->action].phases[run->phase].tags;
        for (int32_t word = 0; tags && word < moveset->fact_words; word++) {
            facts[word] |= tags[word];
        }
    }
}

bool actli_fact_holds(const actl_moveset *moveset, const actl_controller *controller, int32_t id) {
    const actli_fact *fact = &moveset->facts.items[id];
    const uint64_t *facts = actli_facts(moveset, controller);
    if (fact->kind == ACTLI_FACT_MEANS) {
        return actli_program_holds(moveset, fact->entry, facts);
    }
    if (id >= ACTLI_TOWARD_WALL && id < ACTLI_BUILT_IN_FACTS) {
        const uint64_t sides = side_facts(&controller->state);
        return actli_bit(&sides, id);
    }
    return actli_bit(facts, fact->bit);
}
