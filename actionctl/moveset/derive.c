// Parameters that a behaviour works out from others: as they are given, and under modifiers.
#include "moveset/builder.h"

#include <string.h>

/// A behaviour in use that has a `derive`, and the ids of its parameters.
typedef struct deriver {
    const actl_behaviour_desc *behaviour;
    int32_t params[ACTL_MAX_BEHAVIOUR_PARAMS];
} deriver;

/// Room to derive in. Values are by parameter id, and `holds` is by modifier.
typedef struct derivation {
    actli_builder *builder;
    ACTLI_ARRAY(deriver) derivers;
    size_t count;
    float *before, *after, *baseline;
    bool *holds;
} derivation;

static derivation start(actli_builder *builder) {
    const size_t count = builder->params.count;
    derivation job = {.builder = builder,
                      .count = count,
                      .before = ACTLI_SCRATCH(builder, count, float),
                      .after = ACTLI_SCRATCH(builder, count, float),
                      .baseline = ACTLI_SCRATCH(builder, count, float),
                      .holds = ACTLI_SCRATCH(builder, builder->modifiers.count, bool)};
    for (size_t i = 0; i < builder->behaviours.count; i++) {
        const actl_behaviour_desc *behaviour = &builder->behaviours.items[i];
        if (behaviour->derive && builder->behaviour_is_used[i]) {
            deriver *added =
                actli_check_memory(builder, ACTLI_PUSH(&builder->scratch, &job.derivers));
            added->behaviour = behaviour;
            for (size_t slot = 0; slot < behaviour->param_count; slot++) {
                added->params[slot] = actli_param_id(builder, behaviour->params[slot].name);
            }
        }
    }
    return job;
}

static void take_given(const derivation *job) {
    for (size_t i = 0; i < job->count; i++) {
        job->before[i] = job->builder->param_notes[i].given;
    }
}

/// Fills `after` from `before`.
static void run_derivers(const derivation *job) {
    memcpy(job->after, job->before, job->count * sizeof *job->after);
    for (size_t i = 0; i < job->derivers.count; i++) {
        const deriver *each = &job->derivers.items[i];
        float values[ACTL_MAX_BEHAVIOUR_PARAMS] = {0};
        for (size_t slot = 0; slot < each->behaviour->param_count; slot++) {
            values[slot] = job->after[each->params[slot]];
        }
        each->behaviour->derive(values, job->builder->moveset->dt);
        for (size_t slot = 0; slot < each->behaviour->param_count; slot++) {
            job->after[each->params[slot]] = values[slot];
        }
    }
}

/// The first deriver that has the parameter, or NULL.
static const deriver *deriver_of(const derivation *job, int32_t param) {
    for (size_t i = 0; i < job->derivers.count; i++) {
        const deriver *each = &job->derivers.items[i];
        for (size_t slot = 0; slot < each->behaviour->param_count; slot++) {
            if (each->params[slot] == param) {
                return each;
            }
        }
    }
    return NULL;
}

static void check_result(const derivation *job, size_t param) {
    const deriver *writer = deriver_of(job, (int32_t)param);
    if (writer) {
        const char *name = job->builder->params.items[param].name;
        actli_check_finite(job->builder,
                           (actli_place){"behaviour", writer->behaviour->name, name, NULL},
                           job->after[param]);
    }
}

void actli_derive(actli_builder *builder) {
    const derivation job = start(builder);
    for (size_t i = 0; i < job.count; i++) {
        builder->param_notes[i].given = builder->params.items[i].value;
    }
    take_given(&job);
    run_derivers(&job);
    for (size_t i = 0; i < job.count; i++) {
        check_result(&job, i);
        builder->params.items[i].value = job.after[i];
    }
}

const char *actli_find_deriver(actli_builder *builder, int32_t param, const char **cause) {
    *cause = NULL;
    const float given = builder->param_notes[param].given;
    if (given == builder->params.items[param].value) {
        return NULL;
    }
    const derivation job = start(builder);
    const deriver *writer = deriver_of(&job, param);
    if (!writer) {
        return NULL;
    }

    // A behaviour that only converts or limits the value does not overwrite it.
    take_given(&job);
    job.before[param] = given / 2 + 1;
    run_derivers(&job);
    if (job.after[param] != builder->params.items[param].value) {
        return NULL;
    }

    for (size_t slot = 0; slot < writer->behaviour->param_count && !*cause; slot++) {
        take_given(&job);
        job.before[writer->params[slot]] = writer->behaviour->params[slot].value;
        run_derivers(&job);
        *cause = job.after[param] == given ? writer->behaviour->params[slot].name : NULL;
    }
    return writer->behaviour->name;
}

/// Fills `after` with the values that a tick starts from while the modifiers in `holds` do.
static void derive_with_modifiers(const derivation *job) {
    const actli_builder *builder = job->builder;
    take_given(job);
    for (size_t i = 0; i < builder->modifiers.count; i++) {
        const actli_modifier *modifier = &builder->modifier_notes[i].modifier;
        if (job->holds[i] && modifier->slot != ACTLI_NONE) {
            float *value = &job->before[modifier->slot];
            *value = *value * modifier->scale + modifier->add;
        }
    }
    run_derivers(job);

    // The modifiers of a parameter that is worked out apply to the result, and not to the input.
    bool again = false;
    for (size_t i = 0; i < job->count; i++) {
        const float given = builder->param_notes[i].given;
        if (job->after[i] != job->before[i] && job->before[i] != given) {
            job->before[i] = given;
            again = true;
        }
    }
    if (again) {
        run_derivers(job);
    }

    // What was only read goes back to its plain value, since the tick applies its modifiers.
    for (size_t i = 0; i < job->count; i++) {
        if (job->after[i] == job->before[i]) {
            job->after[i] = builder->params.items[i].value;
        }
    }
}

/// Whether a modifier changes any result, with the other modifiers as they are in `holds`.
static bool makes_a_difference(const derivation *job, size_t modifier) {
    job->holds[modifier] = false;
    derive_with_modifiers(job);
    memcpy(job->baseline, job->after, job->count * sizeof *job->after);
    job->holds[modifier] = true;
    derive_with_modifiers(job);
    return memcmp((const char *)job->baseline, (const char *)job->after,
                  job->count * sizeof *job->after) != 0;
}

/// Tries a modifier alone, beside each known input, and with all the others.
static bool is_input(const derivation *job, size_t modifier, const size_t *inputs, size_t count) {
    const size_t modifiers = job->builder->modifiers.count;
    for (size_t partner = 0; partner <= count; partner++) {
        memset(job->holds, false, modifiers * sizeof *job->holds);
        job->holds[partner < count ? inputs[partner] : modifier] = true;
        if (makes_a_difference(job, modifier)) {
            return true;
        }
    }
    memset(job->holds, true, modifiers * sizeof *job->holds);
    return makes_a_difference(job, modifier);
}

static size_t find_inputs(const derivation *job, size_t inputs[ACTLI_MAX_DERIVE_INPUTS]) {
    actli_builder *builder = job->builder;
    size_t count = 0;
    // One input can bring in another: gravity matters only once a jump has a height.
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < builder->modifiers.count; i++) {
            actli_modifier_notes *notes = &builder->modifier_notes[i];
            if (notes->is_derive_input || !deriver_of(job, notes->modifier.slot) ||
                !is_input(job, i, inputs, count)) {
                continue;
            }
            if (count == ACTLI_MAX_DERIVE_INPUTS) {
                actli_over_limit(builder,
                                 "modifiers that change a derived parameter, as one on "
                                 "jump_height changes jump_speed",
                                 ACTLI_MAX_DERIVE_INPUTS);
            }
            inputs[count++] = i;
            notes->is_derive_input = grew = true;
        }
    }
    return count;
}

void actli_tabulate_derived(actli_builder *builder) {
    const derivation job = start(builder);
    size_t inputs[ACTLI_MAX_DERIVE_INPUTS];
    const size_t input_count = find_inputs(&job, inputs);
    const size_t rows = (size_t)1 << input_count;
    builder->moveset->derive_inputs.count = input_count;
    for (size_t i = 0; i < input_count; i++) {
        builder->moveset->derive_inputs.when[i] = builder->modifier_notes[inputs[i]].when;
    }

    float **columns = ACTLI_SCRATCH(builder, job.count, float *);
    memset(job.holds, false, builder->modifiers.count * sizeof *job.holds);
    for (size_t row = 1; row < rows && !builder->error_count; row++) {
        for (size_t i = 0; i < input_count; i++) {
            job.holds[inputs[i]] = (row >> i & 1U) != 0;
        }
        derive_with_modifiers(&job);
        for (size_t param = 0; param < job.count; param++) {
            const float plain = builder->params.items[param].value;
            if (job.after[param] == plain) {
                continue;
            }
            check_result(&job, param);
            if (!columns[param]) {
                columns[param] = ACTLI_NEW(builder, rows, float);
                for (size_t each = 0; each < rows; each++) {
                    columns[param][each] = plain;
                }
                builder->param_notes[param].derived = columns[param];
            }
            columns[param][row] = job.after[param];
        }
    }
}
