// Reasons in words. A clause is explained by following its compiled tests, so the reason given is
// the very one that decided, also through `means` facts and `within`.
#include "controller/facts.h"
#include "explain/explainer.h"

#include <stdio.h>

enum { MAX_REASONS = 6 };

const char *actli_arena_printf(actli_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length > 0 ? actli_arena_allocate(arena, (size_t)length + 1, 1) : NULL;
    if (!text) {
        return "";
    }
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

const char *actli_ticks_in_words(actli_arena *arena, int32_t ticks) {
    return actli_arena_printf(arena, "%ld tick%s", (long)ticks, ticks == 1 ? "" : "s");
}

static const char *amount_in_words(actli_arena *arena, const char *name, float value) {
    char digits[ACTLI_NUMBER_SIZE];
    return actli_arena_printf(arena, "%s is %s", name, actli_format_float(value, digits));
}

const char *actli_cost_in_words(actli_arena *arena, const actli_tick *tick, int32_t resource,
                                float amount) {
    char digits[ACTLI_NUMBER_SIZE];
    const float left = actli_numbers(tick->moveset, tick->controller)[resource];
    return actli_arena_printf(
        arena, "it costs %s, and %s", actli_format_float(amount, digits),
        amount_in_words(arena, tick->moveset->numbers.items[resource].name, left));
}

static const char *operand_in_words(actli_arena *arena, const actli_tick *tick,
                                    const actli_operand *operand) {
    if (operand->kind == ACTLI_CONSTANT) {
        return "";
    }
    const actl_moveset *moveset = tick->moveset;
    const char *name;
    if (operand->kind == ACTLI_PARAM || operand->kind == ACTLI_MODIFIED_PARAM) {
        name = moveset->desc.params[operand->index].name;
    } else if (operand->kind == ACTLI_EXPRESSION) {
        name = moveset->expressions.items[operand->index].text;
    } else if (operand->kind == ACTLI_NUMBER) {
        name = moveset->numbers.items[operand->index].name;
    } else {
        name = actli_built_in_numbers[operand->kind];
    }
    const uint64_t *facts = actli_facts(moveset, tick->controller);
    return amount_in_words(arena, name,
                           actli_operand_value(moveset, tick->controller, facts, operand));
}

static const char *history_in_words(actli_arena *arena, const actli_tick *tick,
                                    const actli_atom *atom) {
    const char *name = tick->moveset->histories.items[atom->index].name;
    const uint16_t age = actli_ages(tick->moveset, tick->controller)[atom->index];
    if (age >= ACTLI_AGE_OLDEST) {
        static const char *const words[] = {"last held long ago", "has had its history spent",
                                            "has not held yet"};
        return actli_arena_printf(arena, "%s %s", name, words[age - ACTLI_AGE_OLDEST]);
    }
    return actli_arena_printf(arena, "%s last held %s ago", name,
                              actli_ticks_in_words(arena, age + 1));
}

static const char *join(actli_arena *arena, const char *first, const char *second) {
    return actli_arena_printf(arena, "%s%s%s", first, *first && *second ? ", " : "", second);
}

static const char *button_in_words(actli_arena *arena, const char *function, int32_t button,
                                   const char *value) {
    return actli_arena_printf(arena, "%s(%s) is %s", function,
                              actl_button_name((actl_button)(1U << (uint32_t)button)), value);
}

static const char *atom_in_words(actli_arena *arena, const actli_tick *tick, const actli_atom *atom,
                                 const char *value) {
    switch (atom->kind) {
    case ACTLI_ATOM_RECENT:
        return history_in_words(arena, tick, atom);
    case ACTLI_ATOM_PRESSED:
        return button_in_words(arena, "pressed", atom->index, value);
    case ACTLI_ATOM_RELEASED:
        return button_in_words(arena, "released", atom->index, value);
    case ACTLI_ATOM_LET_GO:
        return button_in_words(arena, "let_go", atom->index, value);
    case ACTLI_ATOM_MATERIAL:
        return amount_in_words(arena, "the material's id", tick->controller->state.body.material);
    default:
        return join(arena, operand_in_words(arena, tick, &atom->left),
                    operand_in_words(arena, tick, &atom->right));
    }
}

static const char *test_in_words(actli_arena *arena, const actli_tick *tick, int32_t bit,
                                 bool holds) {
    const actl_moveset *moveset = tick->moveset;
    const char *value = holds ? "true" : "false";
    if (bit >= ACTLI_FIRST_HELD && bit < ACTLI_FIXED_BITS) {
        return button_in_words(arena, "held", bit - ACTLI_FIRST_HELD, value);
    }
    for (size_t i = 0; i < moveset->facts.count; i++) {
        if (moveset->facts.items[i].bit == bit) {
            return actli_arena_printf(arena, "%s is %s", moveset->facts.items[i].name, value);
        }
    }
    for (size_t i = 0; i < moveset->atoms.count; i++) {
        if (moveset->atoms.items[i].bit == bit) {
            return atom_in_words(arena, tick, &moveset->atoms.items[i], value);
        }
    }
    return ""; // An action's own predicate, which its clause names.
}

/// Whether a reason says only what the clause does: "hurt is true", for `!hurt`.
static bool is_obvious(const char *reason, const char *clause) {
    const char *name = clause + (*clause == '!');
    const size_t length = strlen(name);
    return strncmp(reason, name, length) == 0 &&
           strcmp(reason + length, *clause == '!' ? " is true" : " is false") == 0;
}

/// Whether a reason is "hit is false", and the next one tells that fact's history.
static bool is_told_next(const char *reason, const char *next) {
    const size_t length = strcspn(reason, " ");
    return strcmp(reason + length, " is false") == 0 && strncmp(reason, next, length + 1) == 0;
}

const char *actli_clause_in_words(actli_arena *arena, const actli_tick *tick,
                                  const actli_clause *clause) {
    const uint64_t *facts = actli_facts(tick->moveset, tick->controller);
    const char *given[MAX_REASONS];
    size_t count = 0;
    int32_t entry = clause->entry;
    while (entry >= 0 && count < MAX_REASONS) {
        const actli_branch *branch = &tick->moveset->branches[entry];
        const bool holds = actli_bit(facts, branch->atom);
        const char *reason = test_in_words(arena, tick, branch->atom, holds);
        if (ACTLI_FIND(given, count, reason) < 0 && !is_obvious(reason, clause->text)) {
            count -= count && is_told_next(given[count - 1], reason);
            given[count++] = reason;
        }
        entry = holds ? branch->if_true : branch->if_false;
    }
    const char *reasons = "";
    for (size_t i = 0; i < count; i++) {
        reasons = join(arena, reasons, given[i]);
    }
    reasons = join(arena, reasons, entry >= 0 ? "..." : "");
    const char *verdict = actli_arena_printf(arena, "'%s' is false", clause->text);
    return *reasons ? actli_arena_printf(arena, "%s (%s)", verdict, reasons) : verdict;
}
