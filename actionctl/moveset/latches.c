// Finds the modifiers that arbitration depends on, and the order in which a tick tests them. The
// others need no latch: only callbacks see them, and the facts no longer change by then.
#include "moveset/builder.h"

typedef struct sorter {
    actli_builder *builder;
    const actli_atom **atoms; ///< By fact bit.
    bool *waits;              ///< By modifier: it needs a latch, and has none yet.
    size_t *waiting;          ///< By parameter: how many of its modifiers wait.
    size_t waiting_inputs;    ///< How many derive inputs wait.
} sorter;

/// An action's predicate gets its behaviour's parameters, before arbitration.
static void note_predicates_reads(const actli_builder *builder) {
    for (size_t i = 0; i < builder->actions.count; i++) {
        const actl_behaviour_desc *behaviour = builder->moveset->actions[i].behaviour->desc;
        if (!builder->actions.items[i].predicate) {
            continue;
        }
        for (size_t slot = 0; slot < behaviour->param_count; slot++) {
            builder->param_notes[actli_param_id(builder, behaviour->params[slot].name)].read = true;
        }
    }
}

static void mark_operand(const actl_moveset *moveset, actli_operand *operand) {
    if (operand->kind == ACTLI_PARAM && moveset->params[operand->index].varies) {
        operand->kind = ACTLI_MODIFIED_PARAM;
    }
}

/// Returns how many modifiers need a latch.
static size_t find_waiting(sorter *job) {
    const actli_builder *builder = job->builder;
    bool reads_derived = false;
    for (size_t i = 0; i < builder->params.count; i++) {
        reads_derived |= builder->param_notes[i].read && builder->param_notes[i].derived;
    }
    size_t count = 0;
    for (size_t i = 0; i < builder->modifiers.count; i++) {
        const actli_modifier_notes *notes = &builder->modifier_notes[i];
        const int32_t param = notes->modifier.slot;
        if (param != ACTLI_NONE &&
            (builder->param_notes[param].read || (reads_derived && notes->is_derive_input))) {
            job->waits[i] = true;
            job->waiting[param]++;
            job->waiting_inputs += notes->is_derive_input;
            count++;
        }
    }
    return count;
}

/// `own` is the parameter of the modifier that asks, which cannot wait for itself.
static bool param_is_final(const sorter *job, int32_t param, int32_t own) {
    if (param == own) {
        job->builder->moveset->always_arbitrates = true;
        return true;
    }
    return !job->waiting[param] &&
           !(job->builder->param_notes[param].derived && job->waiting_inputs);
}

static bool is_final(const sorter *job, const actli_operand *operand, int32_t own) {
    if (operand->kind != ACTLI_EXPRESSION) {
        return operand->kind != ACTLI_MODIFIED_PARAM || param_is_final(job, operand->index, own);
    }
    const int32_t entry = job->builder->moveset->expressions.items[operand->index].entry;
    for (const actli_instruction *at = &job->builder->code.items[entry]; at->opcode != ACTLI_OP_END;
         at++) {
        if (at->opcode == ACTLI_OP_PARAM && !param_is_final(job, at->index, own)) {
            return false;
        }
    }
    return true;
}

/// Whether the parameters that a modifier's condition reads have all their latches.
static bool is_ready(const sorter *job, const actli_modifier_notes *notes) {
    for (size_t i = notes->first_branch; i < notes->end_branch; i++) {
        const actli_atom *atom = job->atoms[job->builder->compiler.branches.items[i].atom];
        if (atom && !(is_final(job, &atom->left, notes->modifier.slot) &&
                      is_final(job, &atom->right, notes->modifier.slot))) {
            return false;
        }
    }
    return true;
}

static size_t next_to_latch(const sorter *job) {
    const actli_builder *builder = job->builder;
    size_t first = SIZE_MAX;
    for (size_t i = 0; i < builder->modifiers.count; i++) {
        if (job->waits[i] && is_ready(job, &builder->modifier_notes[i])) {
            return i;
        }
        first = job->waits[i] && i < first ? i : first;
    }
    // Modifiers that depend on one another go in the order that they were written.
    builder->moveset->always_arbitrates = true;
    return first;
}

static void latch(sorter *job, size_t index) {
    actli_builder *builder = job->builder;
    const actli_modifier_notes *notes = &builder->modifier_notes[index];
    const int32_t bit = actli_new_bit(builder);
    *(actli_latch *)ACTLI_ADD(builder, &builder->moveset->latches) =
        (actli_latch){*notes->when, bit};
    *notes->when = actli_compile_condition(builder, (actli_place){.kind = "modifier"}, bit, NULL);
    job->waits[index] = false;
    job->waiting[notes->modifier.slot]--;
    job->waiting_inputs -= notes->is_derive_input;
}

void actli_latch_modifiers(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    moveset->always_arbitrates = moveset->predicates.count > 0;
    note_predicates_reads(builder);
    sorter job = {
        .builder = builder,
        .atoms = ACTLI_SCRATCH(builder, (size_t)builder->bit_count, const actli_atom *),
        .waits = ACTLI_SCRATCH(builder, builder->modifiers.count, bool),
        .waiting = ACTLI_SCRATCH(builder, builder->params.count, size_t),
    };
    for (size_t i = 0; i < moveset->atoms.count; i++) {
        actli_atom *atom = &moveset->atoms.items[i];
        mark_operand(moveset, &atom->left);
        mark_operand(moveset, &atom->right);
        job.atoms[atom->bit] = atom;
    }
    for (size_t left = find_waiting(&job); left > 0; left--) {
        latch(&job, next_to_latch(&job));
    }
}
