// Comparisons. Each becomes "this number has reached that float", and a number's thresholds imply
// one another in order. That is exact for comparisons with constants and parameters. Arithmetic on
// numbers that vary is a number of its own, known only by how it is written.
#include "model.h"

#include <math.h>
#include <string.h>

/// Rules may have any number of comparisons. Past this many, a new one is an unknown of its own,
/// which proves less but stays sound and quick.
enum { MAX_THRESHOLDS = 8 * ACTL_MAX_FACT_BITS };

static variable *find_variable(model *m, const char *name) {
    for (size_t i = 0; i < m->variables.count; i++) {
        if (strcmp(m->variables.items[i].name, name) == 0) {
            return &m->variables.items[i];
        }
    }
    return NULL;
}

wire model_reaches(model *m, const char *name, float value) {
    const bool full = m->threshold_count == MAX_THRESHOLDS;
    variable *number = find_variable(m, name);
    if (!number && !full) {
        MUST_PUSH(m->arena, m->variables, (variable){.name = name});
        number = &m->variables.items[m->variables.count - 1];
    }
    threshold below = {-INFINITY, WIRE_TRUE};
    threshold above = {INFINITY, WIRE_FALSE};
    for (size_t i = 0; number && i < number->thresholds.count; i++) {
        const threshold other = number->thresholds.items[i];
        if (other.value == value) {
            return other.reached;
        }
        below = other.value < value && other.value > below.value ? other : below;
        above = other.value > value && other.value <= above.value ? other : above;
    }
    const wire reached = circuit_input(&m->circuit);
    circuit_imply(&m->circuit, reached, below.reached);
    circuit_imply(&m->circuit, above.reached, reached);
    if (!full) {
        MUST_PUSH(m->arena, number->thresholds, (threshold){value, reached});
        m->threshold_count++;
    }
    return reached;
}

static float just_above(float value) {
    return nextafterf(value, INFINITY);
}

static wire reaches_between(model *m, const char *number, float value, float least, float most) {
    if (value <= least) {
        return WIRE_TRUE;
    }
    return value > most ? WIRE_FALSE : model_reaches(m, must_format(m->arena, "%s", number), value);
}

static bool is_call_of(const char *number, const char *opening) {
    return strncmp(number, opening, strlen(opening)) == 0;
}

wire model_at_least(model *m, const char *number, float value) {
    if (strcmp(number, "fall_speed") == 0) {
        return -model_at_least(m, "vy", just_above(-value));
    }
    if (strcmp(number, "speed") == 0) {
        const wire rightward = model_at_least(m, "vx", value);
        return circuit_or(&m->circuit, rightward, -model_at_least(m, "vx", just_above(-value)));
    }
    if (strcmp(number, "move_x") == 0 || strcmp(number, "move_y") == 0) {
        return reaches_between(m, number, ceilf(value), -1, 1);
    }
    if (strcmp(number, "facing") == 0) {
        return reaches_between(m, number, fabsf(value) < 1 ? 1 : value, -1, 1);
    }
    if (is_call_of(number, "abs(") || is_call_of(number, "sqrt(") ||
        is_call_of(number, "held_ticks(")) {
        return reaches_between(m, number, value, 0, INFINITY);
    }
    for (size_t i = 0; i < m->desc->resource_count; i++) {
        // model_relate_facts adds the limit of a maximum that is a parameter.
        const actl_resource_desc *resource = &m->desc->resources[i];
        if (strcmp(resource->name, number) == 0) {
            return reaches_between(m, number, value, 0,
                                   resource->max_param ? INFINITY : resource->max);
        }
    }
    return reaches_between(m, number, value, -INFINITY, INFINITY);
}

/// One side of a comparison: a known value, or else a number that may have any.
typedef struct side {
    const char *unknown;
    float value;
} side;

static wire exceeds(model *m, side left, side right) {
    if (!left.unknown && !right.unknown) {
        return left.value > right.value ? WIRE_TRUE : WIRE_FALSE;
    }
    if (!left.unknown) {
        return -model_at_least(m, right.unknown, left.value);
    }
    if (!right.unknown) {
        return model_at_least(m, left.unknown, just_above(right.value));
    }
    // Of two numbers that vary, only the sign of their difference is followed.
    const int order = strcmp(left.unknown, right.unknown);
    if (order == 0) {
        return WIRE_FALSE;
    }
    return order < 0
               ? model_reaches(m, must_format(m->arena, "%s - %s", left.unknown, right.unknown), 1)
               : -model_reaches(m, must_format(m->arena, "%s - %s", right.unknown, left.unknown),
                                0);
}

/// A name for a number, which is the same wherever it is written, however it is spaced.
static const char *spell(model *m, const actl_condition *operand) {
    if (operand->kind != ACTL_CONDITION_CALL) {
        return operand->kind == ACTL_CONDITION_NAME
                   ? operand->name
                   : must_format(m->arena, "%a", (double)operand->number);
    }
    const char *text = must_format(m->arena, "%s(", operand->name);
    for (const actl_condition *child = operand->child; child; child = child->next) {
        text = must_format(m->arena, "%s%s%s", text, spell(m, child), child->next ? "," : ")");
    }
    return text;
}

/// Gives an operand whose values are not known one case, and returns its name; otherwise NULL.
static const char *list_values(model *m, const actl_condition *operand, value_cases *cases) {
    *cases = model_values(m, operand);
    if (cases->count) {
        return NULL;
    }
    cases->items[cases->count++].holds = WIRE_TRUE;
    return spell(m, operand);
}

static wire is_greater(model *m, const actl_condition *left, const actl_condition *right) {
    circuit *c = &m->circuit;
    value_cases lefts;
    value_cases rights;
    const char *left_unknown = list_values(m, left, &lefts);
    const char *right_unknown = list_values(m, right, &rights);
    wire greater = WIRE_FALSE;
    for (size_t i = 0; i < lefts.count; i++) {
        for (size_t k = 0; k < rights.count; k++) {
            const wire applies = circuit_and(c, lefts.items[i].holds, rights.items[k].holds);
            const wire holds = exceeds(m, (side){left_unknown, lefts.items[i].value},
                                       (side){right_unknown, rights.items[k].value});
            greater = circuit_or(c, greater, circuit_and(c, applies, holds));
        }
    }
    return greater;
}

wire model_compare(model *m, const actl_condition *comparison) {
    const actl_condition *first = comparison->child;
    const actl_condition *second = first->next;
    switch (comparison->kind) {
    case ACTL_CONDITION_GREATER:
        return is_greater(m, first, second);
    case ACTL_CONDITION_LESS_EQUAL:
        return -is_greater(m, first, second);
    case ACTL_CONDITION_LESS:
        return is_greater(m, second, first);
    case ACTL_CONDITION_GREATER_EQUAL:
        return -is_greater(m, second, first);
    default:
        break;
    }
    const wire greater = is_greater(m, first, second);
    const wire differs = circuit_or(&m->circuit, greater, is_greater(m, second, first));
    return comparison->kind == ACTL_CONDITION_EQUAL ? -differs : differs;
}
