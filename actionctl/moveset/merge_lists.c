// Copies all of a descriptor but its actions over what it inherits.
#include "moveset/builder.h"

#include <string.h>

/// The entry of that name in one of the builder's lists, or a new one at its end.
#define ENTRY(builder, list, wanted)                                                               \
    (ACTLI_FIND((list)->items, (list)->count, wanted) >= 0                                         \
         ? (void *)&(list)->items[ACTLI_FIND((list)->items, (list)->count, wanted)]                \
         : ACTLI_ADD(builder, list))

/// Whether entry `index` of a descriptor's array has a good name that no earlier entry has.
static bool is_new(actli_builder *builder, const char *kind, const void *items, size_t size,
                   size_t index) {
    actli_place place = {.kind = kind};
    memcpy(&place.name, (const char *)items + index * size, sizeof place.name);
    if (actli_find_named(items, index, size, place.name) >= 0) {
        actli_build_error(builder, place, NULL, "it is declared twice");
        return false;
    }
    return actli_check_name(builder, place);
}

static bool has(actli_builder *builder, const char *field, const void *items, size_t count) {
    return actli_check_array(builder, (actli_place){.kind = "moveset", .field = field}, items,
                             count);
}

static actl_param keep_param(actli_builder *builder, const char *kind, actl_param param) {
    actli_check_finite(builder, (actli_place){.kind = kind, .name = param.name}, param.value);
    return (actl_param){actli_copy_string(builder, param.name), param.value};
}

actl_behaviour_desc *actli_add_behaviour(actli_builder *builder, const actl_behaviour_desc *desc) {
    actl_behaviour_desc copy = *desc;
    const actli_place place = {.kind = "behaviour", .name = desc->name, .field = "params"};
    if (copy.param_count > ACTL_MAX_BEHAVIOUR_PARAMS) {
        actli_build_error(builder, place, NULL, "it has more than %d", ACTL_MAX_BEHAVIOUR_PARAMS);
        copy.param_count = 0;
    }
    if (!actli_check_array(builder, place, copy.params, copy.param_count)) {
        copy.param_count = 0;
    }
    actl_param *params = ACTLI_NEW(builder, copy.param_count, actl_param);
    size_t count = 0;
    for (size_t i = 0; i < copy.param_count; i++) {
        if (is_new(builder, "parameter", copy.params, sizeof *params, i)) {
            params[count++] = keep_param(builder, "parameter", copy.params[i]);
        }
    }
    copy.params = params;
    copy.param_count = count;
    copy.name = actli_copy_string(builder, copy.name);
    copy.base = actli_copy_string(builder, copy.base);
    copy.facts = actli_copy_string(builder, copy.facts);
    copy.numbers = actli_copy_string(builder, copy.numbers);
    copy.locals = actli_copy_string(builder, copy.locals);
    actl_behaviour_desc *entry = ENTRY(builder, &builder->behaviours, copy.name);
    *entry = copy;
    return entry;
}

static void merge_behaviours(actli_builder *builder, const actl_moveset_desc *desc) {
    const bool any = has(builder, "behaviours", desc->behaviours, desc->behaviour_count);
    for (size_t i = 0; any && i < desc->behaviour_count; i++) {
        if (is_new(builder, "behaviour", desc->behaviours, sizeof *desc->behaviours, i)) {
            actli_add_behaviour(builder, &desc->behaviours[i]);
        }
    }
}

/// A parameter may be given twice, and the later value stands, as with flags on a command line.
static void merge_params(actli_builder *builder, const actl_moveset_desc *desc) {
    const bool any = has(builder, "params", desc->params, desc->param_count);
    for (size_t i = 0; any && i < desc->param_count; i++) {
        const actl_param param = desc->params[i];
        if (actli_check_name(builder, (actli_place){.kind = "parameter", .name = param.name})) {
            actl_param *entry = ENTRY(builder, &builder->params, param.name);
            *entry = keep_param(builder, "parameter", param);
        }
    }
}

static void merge_facts(actli_builder *builder, const actl_moveset_desc *desc) {
    const bool any = has(builder, "facts", desc->facts, desc->fact_count);
    for (size_t i = 0; any && i < desc->fact_count; i++) {
        if (is_new(builder, "fact", desc->facts, sizeof *desc->facts, i)) {
            actl_fact_desc *fact = ENTRY(builder, &builder->facts, desc->facts[i].name);
            *fact = desc->facts[i];
            fact->name = actli_copy_string(builder, fact->name);
            fact->means = actli_copy_string(builder, fact->means);
        }
    }
}

static void merge_numbers(actli_builder *builder, const actl_moveset_desc *desc) {
    const bool any = has(builder, "numbers", desc->numbers, desc->number_count);
    for (size_t i = 0; any && i < desc->number_count; i++) {
        if (is_new(builder, "number", desc->numbers, sizeof *desc->numbers, i)) {
            actl_param *entry = ENTRY(builder, &builder->numbers, desc->numbers[i].name);
            *entry = keep_param(builder, "number", desc->numbers[i]);
        }
    }
}

static void merge_resources(actli_builder *builder, const actl_moveset_desc *desc) {
    const bool any = has(builder, "resources", desc->resources, desc->resource_count);
    for (size_t i = 0; any && i < desc->resource_count; i++) {
        if (is_new(builder, "resource", desc->resources, sizeof *desc->resources, i)) {
            actl_resource_desc *entry =
                ENTRY(builder, &builder->resources, desc->resources[i].name);
            *entry = desc->resources[i];
            entry->name = actli_copy_string(builder, entry->name);
            entry->max_param = actli_copy_string(builder, entry->max_param);
            entry->refill = actli_copy_string(builder, entry->refill);
        }
    }
}

static void append_modifiers(actli_builder *builder, const actl_moveset_desc *desc) {
    const bool any = has(builder, "modifiers", desc->modifiers, desc->modifier_count);
    for (size_t i = 0; any && i < desc->modifier_count; i++) {
        actl_modifier_desc *modifier = ACTLI_ADD(builder, &builder->modifiers);
        *modifier = desc->modifiers[i];
        modifier->when = actli_copy_string(builder, modifier->when);
        modifier->param = actli_copy_string(builder, modifier->param);
    }
}

void actli_merge_lists(actli_builder *builder) {
    actli_retime_parent(builder);
    const actl_moveset_desc *const sources[] = {builder->parent, builder->own};
    for (size_t i = 0; i < ACTLI_COUNT(sources); i++) {
        merge_behaviours(builder, sources[i]);
        merge_params(builder, sources[i]);
        merge_facts(builder, sources[i]);
        merge_numbers(builder, sources[i]);
        merge_resources(builder, sources[i]);
        append_modifiers(builder, sources[i]);
    }
}
