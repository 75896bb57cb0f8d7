// Gives a list of parameters its values, and the modifiers that reach them.
#include "moveset/builder.h"

void actli_compile_modifiers(actli_builder *builder) {
    builder->modifier_conditions =
        actli_need(builder, actli_arena_allocate(&builder->scratch, builder->modifiers.count,
                                                 sizeof *builder->modifier_conditions));
    for (size_t i = 0; i < builder->modifiers.count; i++) {
        const actl_modifier_desc *modifier = &builder->modifiers.items[i];
        const actli_place place = {.kind = "modifier of", .name = modifier->param};
        if (!modifier->param) {
            actli_fault(builder, (actli_place){.kind = "modifier"}, NULL, "it names no parameter");
            continue;
        }
        ACTLI_LOOK_UP(builder, place, "parameter", builder->params, modifier->param);
        actli_check_finite(builder, place, modifier->scale);
        actli_check_finite(builder, place, modifier->add);
        builder->modifier_conditions[i] = actli_compile_condition(
            builder, (actli_place){place.kind, place.name, "when", modifier->when}, ACTLI_NONE,
            NULL);
    }
    size_t count;
    builder->moveset->motion =
        actli_bind(builder, actli_core_params(&count), ACTLI_MOTION_PARAMS, NULL);
    builder->moveset->params =
        actli_bind(builder, builder->params.items, builder->params.count, NULL);
}

static float value_of(const actli_builder *builder, const char *name,
                      const actl_action_desc *overrides) {
    const int32_t own =
        overrides ? ACTLI_FIND(overrides->params, overrides->param_count, name) : ACTLI_NONE;
    if (own >= 0) {
        return overrides->params[own].value;
    }
    return builder->params.items[ACTLI_FIND(builder->params.items, builder->params.count, name)]
        .value;
}

actli_binding actli_bind(actli_builder *builder, const actl_param *params, size_t count,
                         const actl_action_desc *overrides) {
    float *values = ACTLI_NEW(builder, count, float);
    for (size_t i = 0; i < count; i++) {
        values[i] = value_of(builder, params[i].name, overrides);
    }
    ACTLI_ARRAY(actli_modifier) modifiers = {0};
    for (size_t i = 0; i < builder->modifiers.count; i++) {
        const actl_modifier_desc *desc = &builder->modifiers.items[i];
        const int32_t slot = ACTLI_FIND(params, count, desc->param);
        if (slot >= 0) {
            const float scale = desc->scale == 0 ? 1 : desc->scale;
            *(actli_modifier *)ACTLI_ADD(builder, &modifiers) = (actli_modifier){
                builder->modifier_conditions[i], slot, desc->replace ? 0 : scale, desc->add};
        }
    }
    return (actli_binding){values, modifiers.items, count, modifiers.count};
}
