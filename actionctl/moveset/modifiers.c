// Gives a list of parameters its values, and the modifiers that reach them.
#include "moveset/builder.h"

static actli_modifier_notes compile_modifier(actli_builder *builder,
                                             const actl_modifier_desc *desc) {
    const actli_place place = {.kind = "modifier of", .name = desc->param};
    actli_condition *when = ACTLI_NEW(builder, 1, actli_condition);
    const float scale = desc->scale == 0 ? 1 : desc->scale;
    actli_modifier_notes notes = {
        .modifier = {when, ACTLI_NONE, desc->replace ? 0 : scale, desc->add}, .when = when};
    if (!desc->param) {
        actli_build_error(builder, (actli_place){.kind = "modifier"}, NULL,
                          "it names no parameter");
        return notes;
    }
    notes.modifier.slot = ACTLI_LOOK_UP(builder, place, "parameter", builder->params, desc->param);
    actli_check_finite(builder, place, desc->scale);
    actli_check_finite(builder, place, desc->add);
    notes.first_branch = builder->compiler.branches.count;
    *when = actli_compile_condition(
        builder, (actli_place){place.kind, place.name, "when", desc->when}, ACTLI_NONE, NULL);
    notes.end_branch = builder->compiler.branches.count;
    return notes;
}

/// `param` if modifiers can change it, or else ACTLI_NONE. They must have been compiled.
static int32_t if_varying(const actli_builder *builder, const char *param) {
    const int32_t id = actli_param_id(builder, param);
    return id >= 0 && builder->moveset->params[id].varies ? id : ACTLI_NONE;
}

void actli_compile_modifiers(actli_builder *builder) {
    actl_moveset *moveset = builder->moveset;
    builder->modifier_notes =
        ACTLI_SCRATCH(builder, builder->modifiers.count, actli_modifier_notes);
    for (size_t i = 0; i < builder->modifiers.count; i++) {
        builder->modifier_notes[i] = compile_modifier(builder, &builder->modifiers.items[i]);
    }
    actli_tabulate_derived(builder);

    size_t count;
    moveset->motion =
        actli_bind_params(builder, actli_core_params(&count), ACTLI_MOTION_PARAMS, NULL);
    actli_param_values *params = ACTLI_NEW(builder, builder->params.count, actli_param_values);
    for (size_t i = 0; i < builder->params.count; i++) {
        params[i] = actli_bind_params(builder, &builder->params.items[i], 1, NULL);
    }
    moveset->params = params;
    for (size_t i = 0; i < builder->resources.count; i++) {
        moveset->numbers.items[i].max_param =
            if_varying(builder, builder->resources.items[i].max_param);
    }
}

actli_param_values actli_bind_params(actli_builder *builder, const actl_param *params, size_t count,
                                     const actl_action_desc *overrides) {
    float *values = ACTLI_NEW(builder, count, float);
    ACTLI_ARRAY(actli_modifier) modifiers = {0};
    ACTLI_ARRAY(actli_derived) derived = {0};
    for (int32_t slot = 0; slot < (int32_t)count; slot++) {
        const char *name = params[slot].name;
        const int32_t id = actli_param_id(builder, name);
        const int32_t own =
            overrides ? ACTLI_FIND(overrides->params, overrides->param_count, name) : ACTLI_NONE;
        values[slot] = own >= 0 ? overrides->params[own].value : builder->params.items[id].value;

        // An action's own value stands in for a derived one, and modifiers apply to either.
        if (own < 0 && builder->param_notes[id].derived) {
            *(actli_derived *)ACTLI_ADD(builder, &derived) =
                (actli_derived){slot, builder->param_notes[id].derived};
        }
        for (size_t i = 0; i < builder->modifiers.count; i++) {
            if (builder->modifier_notes[i].modifier.slot == id) {
                actli_modifier *modifier = ACTLI_ADD(builder, &modifiers);
                *modifier = builder->modifier_notes[i].modifier;
                modifier->slot = slot;
            }
        }
    }
    return (actli_param_values){.values = values,
                                .varies = modifiers.count > 0 || derived.count > 0,
                                .modifiers = modifiers.items,
                                .derived = derived.items,
                                .count = count,
                                .modifier_count = modifiers.count,
                                .derived_count = derived.count};
}

actli_ticks actli_compile_ticks(actli_builder *builder, actli_place place, int32_t ticks,
                                const char *param) {
    return (actli_ticks){actli_duration(builder, place, ticks, param), if_varying(builder, param)};
}
