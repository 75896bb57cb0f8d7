// Conditions as wires. The moveset has been built, so every name and call here is a good one.
#include "model.h"

#include <math.h>
#include <string.h>

/// The most of a term that is quoted in a counterexample, or compared to find its history.
enum { MAX_TERM_BYTES = 200 };

static bool lists(const char *list, const char *name) {
    static const char spaces[] = " \t\r\n";
    while (list && *(list += strspn(list, spaces))) {
        const size_t length = strcspn(list, spaces);
        if (strncmp(list, name, length) == 0 && !name[length]) {
            return true;
        }
        list += length;
    }
    return false;
}

/// Earlier layers have decided, the deciding one has advanced, and later ones have done neither.
static wire is_in_phase(const model_action *action, const model_phase *phase, int32_t view) {
    if (action->layer < view) {
        return phase->after;
    }
    return action->layer == view ? phase->advanced : phase->before;
}

static wire tag_holds(model *m, model_fact *fact, int32_t view) {
    wire_list holders = {0};
    for (size_t i = 0; i < m->desc->action_count; i++) {
        const model_action *action = &m->actions[i];
        const bool throughout = lists(action->desc->tags, fact->desc->name);
        for (size_t k = 0; k < action->phase_count; k++) {
            const model_phase *phase = &action->phases[k];
            if (throughout || lists(phase->tags, fact->desc->name)) {
                MUST_PUSH(m->arena, holders, is_in_phase(action, phase, view));
            }
        }
    }
    fact->read_but_unset = !holders.count;
    return circuit_any(&m->circuit, &holders);
}

static wire is_positive(model *m, const char *number) {
    return model_at_least(m, number, 0x1p-149F);
}

static wire is_negative(model *m, const char *number) {
    return -model_at_least(m, number, 0);
}

static wire plain_fact(model *m, const char *name) {
    const bool reversing = strcmp(name, "reversing") == 0;
    if (!reversing && strcmp(name, "has_target") != 0) {
        return circuit_input(&m->circuit);
    }
    wire right = is_positive(m, "move_x");
    wire left = is_negative(m, "move_x");
    if (reversing) {
        right = circuit_and(&m->circuit, right, is_negative(m, "vx"));
        left = circuit_and(&m->circuit, left, is_positive(m, "vx"));
    }
    return circuit_or(&m->circuit, right, left);
}

/// On an ordinary tick the game's facts are as they start, no tag holds, and the body touches
/// nothing but perhaps the ground. How it moves, and what predicates say, is anybody's guess.
static void note_usual(model *m, const model_fact *fact, const char *name, wire holds) {
    const bool varies = fact->desc ? fact->desc->means || fact->desc->predicate
                                   : actli_is_one_of(name, "on_ground has_target jumping");
    if (fact->desc && fact->desc->initial) {
        MUST_PUSH(m->arena, m->usual, (usual_value){holds, must_format(m->arena, "!%s", name)});
    } else if (!varies) {
        MUST_PUSH(m->arena, m->usual, (usual_value){-holds, must_format(m->arena, "%s", name)});
    }
}

static wire fact_holds(model *m, const char *name, int32_t view) {
    model_fact *fact = &m->facts[actl_find_fact(m->moveset, name)];
    const bool derived = fact->desc && (fact->desc->tag || fact->desc->means);
    wire *known = &fact->views[derived ? view - VIEW_BEFORE : 0];
    if (*known) {
        return *known;
    }
    const char *label = must_format(m->arena, "%s", name);
    if (!derived) {
        *known = circuit_label(&m->circuit, plain_fact(m, name), LABEL_FACT, label);
    } else {
        *known = fact->desc->tag ? tag_holds(m, fact, view)
                                 : model_condition(m, fact->desc->means, view);
    }
    // A derived fact may change within the tick, so only the value that a rule sees is given.
    if (derived && view == VIEW_AFTER) {
        *known = circuit_label(&m->circuit, *known, LABEL_DERIVED, label);
    } else {
        note_usual(m, fact, name, *known);
    }
    return *known;
}

/// A resource is at most its maximum, and on an ordinary tick has what it starts with.
static void relate_resource(model *m, const actl_resource_desc *resource) {
    const char *name = resource->name;
    const float max = resource->max_param ? actl_moveset_param(m->moveset, resource->max_param, 0)
                                          : resource->max;
    if (resource->max_param && model_is_param(m, resource->max_param)) {
        const char *excess =
            must_format(m->arena, "%s > %s && %s > 0", name, resource->max_param, name);
        circuit_imply(&m->circuit, max > 0 ? WIRE_TRUE : m->zero_maxima,
                      -model_condition(m, excess, VIEW_BEFORE));
    }
    MUST_PUSH(m->arena, m->usual,
              (usual_value){
                  model_at_least(m, name, resource->has_start ? fminf(resource->start, max) : max),
                  must_format(m->arena, "%s runs low", name)});
}

void model_relate_facts(model *m) {
    static const char *const implications[][2] = {
        {"jumping", "!on_ground && vy > 0 && !hit && !launched"},
        {"toward_wall || toward_ledge", "has_target"},
        {"toward_wall || facing_wall || on_wall || at_ledge", "near_wall"},
        {"on_oneway", "on_ground"},
        {"on_ground", "vy == 0 || launched && vy < 0"},
        {"water_depth != 0", "in_water && water_depth > 0"},
        {"true", "height_now >= 0"},
        {"toward_ledge || facing_ledge", "at_ledge"},
    };
    for (size_t i = 0; i < sizeof implications / sizeof implications[0]; i++) {
        const wire premise = model_condition(m, implications[i][0], VIEW_BEFORE);
        circuit_imply(&m->circuit, premise, model_condition(m, implications[i][1], VIEW_BEFORE));
    }
    m->zero_maxima = circuit_input(&m->circuit);
    for (size_t i = 0; i < m->desc->resource_count; i++) {
        relate_resource(m, &m->desc->resources[i]);
    }
    if (!model_varies(m, "hurt_ticks")) {
        const wire wounded = model_condition(m, "hit && hurt_ticks > 0", VIEW_BEFORE);
        circuit_imply(&m->circuit, wounded, model_condition(m, "hurt", VIEW_BEFORE));
    }
}

wire model_button(model *m, const char *function, const char *button) {
    const char *call = must_format(m->arena, "%s(%s)", function, button);
    const size_t known = m->threshold_count;
    const wire holds = model_reaches(m, call, 1);
    if (m->threshold_count > known && strcmp(function, "held") == 0) {
        MUST_PUSH(m->arena, m->usual, (usual_value){-holds, call});
    }
    return holds;
}

static wire is_material(model *m, const actl_condition *argument) {
    const float id = argument->kind == ACTL_CONDITION_NUMBER ? argument->number
                                                             : (float)actl_material(argument->name);
    const wire reached = id > 0 ? model_reaches(m, "material()", id) : WIRE_TRUE;
    return circuit_and(&m->circuit, reached, -model_reaches(m, "material()", id + 1));
}

static wire encode(model *m, const char *text, const actl_condition *term, int32_t view);

/// It holds now, or its age is below the length. Ages are free, so a longer window contains a
/// shorter one and no more is assumed.
static wire is_within(model *m, const char *text, const actl_condition *subject, int32_t view) {
    circuit *c = &m->circuit;
    const value_cases lengths = model_values(m, subject->next);
    wire holds = encode(m, text, subject, view);
    if (!lengths.count) {
        return circuit_or(c, holds, circuit_input(c));
    }
    for (size_t i = 0; i < lengths.count; i++) {
        const float ticks = roundf(fminf(lengths.items[i].value, ACTL_MAX_TICKS));
        if (ticks > 0) {
            const wire recent =
                subject->length > MAX_TERM_BYTES
                    ? circuit_input(c)
                    : -model_reaches(m,
                                     must_format(m->arena, "age of %.*s", (int)subject->length,
                                                 text + subject->offset),
                                     ticks);
            holds = circuit_or(c, holds, circuit_and(c, lengths.items[i].holds, recent));
        }
    }
    return holds;
}

static wire encode_leaf(model *m, const char *text, const actl_condition *term, int32_t view) {
    if (term->kind != ACTL_CONDITION_CALL) {
        return model_compare(m, term);
    }
    if (strcmp(term->name, "within") == 0) {
        return is_within(m, text, term->child, view);
    }
    return strcmp(term->name, "material") == 0 ? is_material(m, term->child)
                                               : model_button(m, term->name, term->child->name);
}

/// A comparison or a call as it was written, less any parentheses around it.
static char *quote(model *m, const char *text, const actl_condition *term) {
    const char *from = text + term->offset;
    size_t length = term->length;
    const char *inner =
        term->kind == ACTL_CONDITION_CALL ? from + length : text + term->child->offset;
    while (from < inner && (*from == '(' || *from == ' ')) {
        if (*from == '(') {
            while (from[length - 1] == ' ') {
                length--;
            }
            length--;
        }
        from++;
        length--;
    }
    while (from[length - 1] == ' ') {
        length--;
    }
    return must_format(m->arena, "%.*s", length < MAX_TERM_BYTES ? (int)length : MAX_TERM_BYTES,
                       from);
}

static wire encode(model *m, const char *text, const actl_condition *term, int32_t view) {
    wire_list operands = {0};
    switch (term->kind) {
    case ACTL_CONDITION_TRUE:
        return WIRE_TRUE;
    case ACTL_CONDITION_FALSE:
        return WIRE_FALSE;
    case ACTL_CONDITION_NAME:
        return fact_holds(m, term->name, view);
    case ACTL_CONDITION_NOT:
        return -encode(m, text, term->child, view);
    case ACTL_CONDITION_AND:
    case ACTL_CONDITION_OR:
        for (const actl_condition *child = term->child; child; child = child->next) {
            MUST_PUSH(m->arena, operands, encode(m, text, child, view));
        }
        return (term->kind == ACTL_CONDITION_AND ? circuit_all : circuit_any)(&m->circuit,
                                                                              &operands);
    default:
        break;
    }
    if (term->kind == ACTL_CONDITION_CALL && strcmp(term->name, "active") == 0) {
        return m->actions[actl_find_action(m->moveset, term->child->name)].wins;
    }
    return circuit_label(&m->circuit, encode_leaf(m, text, term, view), LABEL_FACT,
                         quote(m, text, term));
}

wire model_condition(model *m, const char *text, int32_t view) {
    if (!text) {
        return WIRE_TRUE;
    }
    actl_condition *term = must_have(actl_condition_parse(text, NULL, NULL));
    const wire holds = encode(m, text, term, view);
    actl_condition_destroy(term);
    return holds;
}
