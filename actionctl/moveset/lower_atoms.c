// Lowers each atom that compares one field of a controller with a fixed value to a test that needs
// no interpreting, and works out what the fast path may take for granted.
#include "controller/memory.h"
#include "moveset/builder.h"

static const uint32_t sign_bit = UINT32_C(1) << 31U;

#define IN_STATE(field) ((uint32_t)offsetof(actl_controller, state.field))

static bool is_fixed(const actli_operand *operand) {
    return operand->kind == ACTLI_CONSTANT || operand->kind == ACTLI_PARAM;
}

/// Points a test at the field that an operand reads.
static actli_test_group place(const actl_moveset *moveset, const actli_operand *operand,
                              actli_field_test *test) {
    static const struct {
        uint32_t offset;
        actli_test_group group;
    } built_in[ACTLI_CONSTANT] = {
        [ACTLI_X] = {IN_STATE(body.position.x), ACTLI_DRIFTING_FLOATS},
        [ACTLI_Y] = {IN_STATE(body.position.y), ACTLI_DRIFTING_FLOATS},
        [ACTLI_VX] = {IN_STATE(body.velocity.x), ACTLI_DRIFTING_FLOATS},
        [ACTLI_VY] = {IN_STATE(body.velocity.y), ACTLI_DRIFTING_FLOATS},
        [ACTLI_WATER_DEPTH] = {IN_STATE(body.water_depth), ACTLI_DRIFTING_FLOATS},
        [ACTLI_HEIGHT_NOW] = {IN_STATE(body.size.y), ACTLI_DRIFTING_FLOATS},
        [ACTLI_SPEED] = {IN_STATE(body.velocity.x), ACTLI_DRIFTING_FLOATS},
        [ACTLI_FALL_SPEED] = {IN_STATE(body.velocity.y), ACTLI_DRIFTING_FLOATS},
        [ACTLI_MOVE_X] = {IN_STATE(move_x), ACTLI_SIDES},
        [ACTLI_MOVE_Y] = {IN_STATE(move_y), ACTLI_SIDES},
        [ACTLI_FACING] = {IN_STATE(facing), ACTLI_SIDES},
        [ACTLI_HIT_SIDE] = {IN_STATE(hit_side), ACTLI_SIDES},
        [ACTLI_KNOCKBACK_X] = {IN_STATE(knockback.x), ACTLI_STEADY_FLOATS},
        [ACTLI_KNOCKBACK_Y] = {IN_STATE(knockback.y), ACTLI_STEADY_FLOATS},
    };
    if (operand->kind < ACTLI_CONSTANT) {
        test->offset = built_in[operand->kind].offset;
        return built_in[operand->kind].group;
    }
    if (operand->kind != ACTLI_NUMBER) {
        return ACTLI_NOT_LOWERED;
    }
    // A block may set a plain number on every tick, which does not unsettle the controller.
    test->offset = moveset->layout.numbers + (uint32_t)((size_t)operand->index * sizeof(float));
    return moveset->numbers.items[operand->index].resource ? ACTLI_STEADY_FLOATS
                                                           : ACTLI_DRIFTING_FLOATS;
}

static actli_test_group lower_greater(const actl_moveset *moveset, const actli_atom *atom,
                                      actli_field_test *test) {
    // `limit > value` becomes `-value > -limit`.
    const bool swapped = is_fixed(&atom->left);
    const actli_operand *value = swapped ? &atom->right : &atom->left;
    if (!swapped && !is_fixed(&atom->right)) {
        return ACTLI_NOT_LOWERED;
    }
    test->limit = swapped ? -atom->left.value : atom->right.value;
    test->keep = value->kind == ACTLI_SPEED ? ~sign_bit : UINT32_MAX;
    test->flip = swapped != (value->kind == ACTLI_FALL_SPEED) ? sign_bit : 0;
    return place(moveset, value, test);
}

static actli_test_group lower_button(uint32_t offset, int32_t button, actli_field_test *test) {
    test->offset = offset;
    test->keep = test->flip = 1U << (uint32_t)button;
    test->bound = 1;
    return ACTLI_HALF_WORDS;
}

static actli_test_group lower(const actl_moveset *moveset, const actli_atom *atom,
                              actli_field_test *test) {
    *test = (actli_field_test){.keep = UINT32_MAX,
                               .word = (uint32_t)atom->bit / 64U,
                               .bit = UINT64_C(1) << (uint32_t)atom->bit % 64U};
    switch (atom->kind) {
    case ACTLI_ATOM_GREATER:
        return lower_greater(moveset, atom, test);
    case ACTLI_ATOM_RECENT:
        test->offset = moveset->layout.ages + (uint32_t)((size_t)atom->index * sizeof(uint16_t));
        test->bound = (uint32_t)atom->right.value;
        return is_fixed(&atom->right) ? ACTLI_HALF_WORDS : ACTLI_NOT_LOWERED;
    case ACTLI_ATOM_PRESSED:
        return lower_button(IN_STATE(pressed), atom->index, test);
    case ACTLI_ATOM_RELEASED:
        return lower_button(IN_STATE(released), atom->index, test);
    case ACTLI_ATOM_LET_GO:
        return lower_button(IN_STATE(let_go), atom->index, test);
    case ACTLI_ATOM_MATERIAL:
        test->offset = IN_STATE(body.material);
        test->flip = (uint32_t)atom->index;
        test->bound = 1;
        return ACTLI_HALF_WORDS;
    default:
        return ACTLI_NOT_LOWERED;
    }
}

static void note_window(actli_history *history, uint32_t ticks) {
    history->window_ends |= UINT64_C(1) << ticks % 64U;
    history->longest_window = ticks > history->longest_window ? ticks : history->longest_window;
}

/// Hashes what decides the facts that the fast path does not test again, beyond the layout.
static uint32_t settled_key(const actl_moveset *moveset) {
    uint64_t hash = actli_hash_word(ACTLI_HASH_SEED, moveset->layout.hash);
    for (const actli_field_test *test = moveset->tests[0];
         test != moveset->tests[ACTLI_NOT_LOWERED]; test++) {
        const uint64_t words[] = {test->offset, test->keep, test->flip,
                                  test->bound,  test->word, test->bit};
        for (size_t i = 0; i < ACTLI_COUNT(words); i++) {
            hash = actli_hash_word(hash, words[i]);
        }
    }
    for (size_t i = 0; i < moveset->histories.count; i++) {
        hash = actli_hash_condition(hash, &moveset->histories.items[i].condition);
    }
    for (size_t i = 0; i < moveset->desc.resource_count; i++) {
        const actli_number *resource = &moveset->numbers.items[i];
        hash = actli_hash_word(actli_hash_double(hash, resource->initial), resource->refills);
        hash = actli_hash_condition(hash, &resource->refill);
    }
    return (uint32_t)(hash ^ hash >> 32U) | 1U;
}

void actli_lower_atoms(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    actli_field_test *next = ACTLI_NEW(builder, moveset->atoms.count + 1, actli_field_test);
    uint64_t *bits = ACTLI_NEW(builder, (size_t)moveset->fact_words, uint64_t);
    for (actli_test_group group = 0; group <= ACTLI_NOT_LOWERED; group++) {
        moveset->tests[group] = next;
        for (size_t i = 0; i < moveset->atoms.count; i++) {
            const actli_atom *atom = &moveset->atoms.items[i];
            if (lower(moveset, atom, next) != group) {
                continue;
            }
            if (group == ACTLI_NOT_LOWERED) {
                *(actli_atom *)ACTLI_ADD(builder, &moveset->general_atoms) = *atom;
                continue;
            }
            if (atom->kind == ACTLI_ATOM_RECENT) {
                note_window(&moveset->histories.items[atom->index], next->bound);
            }
            actli_put_bit(bits, atom->bit, true);
            next++;
        }
    }
    moveset->lowered_bits = bits;
    moveset->has_general_facts = moveset->general_atoms.count > 0 || moveset->latches.count > 0;
    moveset->settled_key = settled_key(moveset);
}
