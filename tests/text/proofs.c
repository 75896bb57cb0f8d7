#include "proofs.h"

static void note_counterexample(proof *result, const finding *found) {
    static const char *const states[] = {[LABEL_RUNNING] = "running",
                                         [LABEL_FINISHED] = "finished",
                                         [LABEL_WAITING] = "waiting",
                                         [LABEL_COOLING] = "cooling",
                                         [LABEL_REQUESTED] = "requested"};
    const actl_moveset_desc *desc = actl_moveset_describe(result->moveset);
    cr_assert_leq(desc->rule_count, MAX_RULES);
    for (size_t i = 0; i < desc->rule_count; i++) {
        result->broken[i] |= desc->rules[i] == found->condition;
    }
    append(&result->words, "never:");
    for (size_t i = 0; i < found->clues.count; i++) {
        const clue *line = &found->clues.items[i];
        if (!line->decisive) {
            continue;
        }
        if (states[line->kind]) {
            append(&result->words, " %s[%s]", states[line->kind], line->label);
        } else {
            append(&result->words, " %c[%s]", line->value ? '+' : '-', line->label);
        }
    }
}

static void note_masked(proof *result, const finding *found) {
    append(&result->words, "masked %s by", found->name);
    for (size_t i = 0; i < found->actions.count; i++) {
        append(&result->words, " %s", found->actions.items[i]);
    }
    for (size_t i = 0; i < found->cases.count; i++) {
        append(&result->words, " [%s]", found->cases.items[i]);
    }
}

static void note(const finding *found, void *user) {
    static const char *const causes[] = {"condition", "cost", "by"};
    proof *result = user;
    append(&result->words, "%s", result->words.length ? "; " : "");
    if (found->kind == FINDING_DEAD) {
        result->dead[actl_find_action(result->moveset, found->name)] = true;
        append(&result->words, "dead %s %s", found->name, causes[found->cause]);
        for (size_t i = 0; i < found->actions.count; i++) {
            append(&result->words, " %s", found->actions.items[i]);
        }
    } else if (found->kind == FINDING_MASKED) {
        note_masked(result, found);
    } else if (found->kind == FINDING_NEVER) {
        note_counterexample(result, found);
    } else if (found->kind == FINDING_IMPOSSIBLE) {
        append(&result->words, "impossible %s %s", found->field, found->name);
    } else {
        append(&result->words, "%s %s", found->kind == FINDING_UNSET_TAG ? "unset" : "undecided",
               found->name);
    }
}

proof prove_all(const actl_moveset *moveset) {
    proof result = {.moveset = moveset};
    append(&result.words, "%s", "");
    prove(moveset, NULL, 0, note, &result);
    return result;
}
