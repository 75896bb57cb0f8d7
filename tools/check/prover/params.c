// Parameters under modifiers, and arithmetic on them. A parameter has one value on a tick, which
// follows from the modifiers that hold. Where that is not known here, it may have any value.
#include "model.h"

#include "actli_arithmetic.h"

#include <math.h>
#include <string.h>

bool model_varies(const model *m, const char *param) {
    return actl_param_varies(m->moveset, actl_find_param(m->moveset, param));
}

static bool is_resource(const model *m, const char *name) {
    const int32_t number = actl_find_number(m->moveset, name);
    return number >= 0 && (size_t)number < m->desc->resource_count;
}

static bool text_is_constant(const model *m, const char *text);

/// Whether a condition has one value throughout a tick. Modifiers are tested before resources
/// refill and tags change, so only then does the model's value agree with theirs.
static bool is_constant(const model *m, const actl_condition *term) {
    for (const actl_condition *child = term->child; child; child = child->next) {
        if (!is_constant(m, child)) {
            return false;
        }
    }
    if (term->kind != ACTL_CONDITION_NAME) {
        return term->kind != ACTL_CONDITION_CALL || strcmp(term->name, "steer") != 0;
    }
    const int32_t id = actl_find_fact(m->moveset, term->name);
    const actl_fact_desc *fact = id < 0 ? NULL : m->facts[id].desc;
    return !is_resource(m, term->name) && !model_varies(m, term->name) &&
           (!fact || (!fact->tag && text_is_constant(m, fact->means)));
}

static bool text_is_constant(const model *m, const char *text) {
    if (!text) {
        return true;
    }
    actl_condition *term = must_have(actl_condition_parse(text, NULL, NULL));
    const bool constant = is_constant(m, term);
    actl_condition_destroy(term);
    return constant;
}

static bool may_be_derived(const model *m, const char *name) {
    for (size_t i = 0; i < m->desc->behaviour_count; i++) {
        const actl_behaviour_desc *behaviour = &m->desc->behaviours[i];
        for (size_t slot = 0; behaviour->derive && slot < behaviour->param_count; slot++) {
            if (strcmp(behaviour->params[slot].name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

/// Splits each case in two, by whether the modifier holds. An `optional` one may hold or not.
/// Fails if there is no room, or on overflow.
static bool split_cases(model *m, value_cases *cases, const actl_modifier_desc *modifier,
                        bool optional) {
    if (cases->count == sizeof cases->items / sizeof cases->items[0]) {
        return false;
    }
    const wire holds = !optional && text_is_constant(m, modifier->when)
                           ? model_condition(m, modifier->when, VIEW_BEFORE)
                           : circuit_input(&m->circuit);
    const float scale = modifier->scale == 0 ? 1 : modifier->scale;
    for (size_t i = 0; i < cases->count; i++) {
        const value_case old = cases->items[i];
        const float value = (modifier->replace ? 0 : old.value * scale) + modifier->add;
        if (!isfinite(value)) {
            return false;
        }
        cases->items[i].holds = circuit_and(&m->circuit, old.holds, -holds);
        cases->items[cases->count + i] =
            (value_case){circuit_and(&m->circuit, old.holds, holds), value};
    }
    cases->count *= 2;
    return true;
}

static value_cases one_value(float value) {
    return (value_cases){.items = {{WIRE_TRUE, value}}, .count = 1, .listed = true};
}

static value_cases list_cases(model *m, const actl_param *param) {
    static const value_cases unknown = {.listed = true};
    if (model_varies(m, param->name) && may_be_derived(m, param->name)) {
        return unknown;
    }
    value_cases cases = one_value(param->value);
    for (size_t i = 0; i < m->override_count; i++) {
        const actl_param *other = &m->overrides[i];
        const actl_modifier_desc replacement = {.add = other->value, .replace = true};
        if (strcmp(other->name, param->name) == 0 && other->value != param->value &&
            !split_cases(m, &cases, &replacement, true)) {
            return unknown;
        }
    }
    for (size_t i = 0; i < m->desc->modifier_count; i++) {
        const actl_modifier_desc *modifier = &m->desc->modifiers[i];
        if (strcmp(modifier->param, param->name) == 0 && !split_cases(m, &cases, modifier, false)) {
            return unknown;
        }
    }
    return cases;
}

bool model_is_param(const model *m, const char *name) {
    // In a condition, a built-in number hides a parameter of the same name.
    return actl_find_param(m->moveset, name) >= 0 &&
           !actli_is_one_of(name, "x y vx vy speed fall_speed move_x move_y facing height_now "
                                  "water_depth hit_side knockback_x knockback_y");
}

/// Applies a function to every combination of its arguments' cases, if those are few enough.
static value_cases fold(model *m, const actl_condition *call) {
    enum { MAX_ARITY = 3 };
    const int32_t function = actli_find_function(call->name);
    value_cases arguments[MAX_ARITY] = {one_value(0), one_value(0), one_value(0)};
    value_cases result = {.count = function >= 0};
    size_t arity = 0;
    for (const actl_condition *child = call->child; child && result.count; child = child->next) {
        ACTLI_ASSERT(arity < MAX_ARITY);
        arguments[arity] = model_values(m, child);
        result.count *= arguments[arity++].count;
    }
    if (result.count > ACTLI_COUNT(result.items)) {
        return (value_cases){0};
    }
    for (size_t i = 0; i < result.count; i++) {
        float values[MAX_ARITY];
        wire holds = WIRE_TRUE;
        for (size_t k = 0, rest = i; k < MAX_ARITY; rest /= arguments[k++].count) {
            const value_case chosen = arguments[k].items[rest % arguments[k].count];
            values[k] = chosen.value;
            holds = circuit_and(&m->circuit, holds, chosen.holds);
        }
        result.items[i] = (value_case){
            holds, actli_apply((actli_function)function, values[0], values[1], values[2])};
        if (!isfinite(result.items[i].value)) {
            return (value_cases){0};
        }
    }
    return result;
}

value_cases model_values(model *m, const actl_condition *operand) {
    if (operand->kind == ACTL_CONDITION_CALL) {
        return fold(m, operand);
    }
    if (operand->kind == ACTL_CONDITION_NUMBER) {
        return one_value(operand->number);
    }
    if (!model_is_param(m, operand->name)) {
        return (value_cases){0};
    }
    const int32_t id = actl_find_param(m->moveset, operand->name);
    if (!m->params[id].listed) {
        m->params[id] = list_cases(m, &m->desc->params[id]);
    }
    return m->params[id];
}
