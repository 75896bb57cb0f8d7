// The vocabulary of conditions: what each name, call and comparison means.
#include "moveset/builder.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const actli_term faulty = {.kind = ACTLI_TERM_FAULTY};

static bool find_operand(const actli_builder *builder, const char *name, actli_operand *operand) {
    const int32_t number = actl_find_number(builder->moveset, name);
    const int32_t param = ACTLI_FIND(builder->params.items, builder->params.count, name);
    if (actli_built_in_number(name) != ACTLI_CONSTANT) {
        *operand = (actli_operand){.kind = actli_built_in_number(name)};
    } else if (number >= 0) {
        *operand = (actli_operand){.kind = ACTLI_NUMBER, .index = number};
    } else if (param >= 0) {
        *operand = (actli_operand){ACTLI_PARAM, param, builder->params.items[param].value, 0};
        builder->param_notes[param].read = true;
    } else {
        return false;
    }
    return true;
}

static bool resolve_operand(actli_builder *builder, actli_place place, const actli_expr *expr,
                            actli_operand *operand) {
    if (expr->kind == ACTLI_EXPR_NUMBER) {
        *operand = (actli_operand){.kind = ACTLI_CONSTANT, .value = expr->number};
        return true;
    }
    if (expr->kind != ACTLI_EXPR_NAME) {
        actli_build_error(builder, place, expr->at, "a number, or the name of one, is needed here");
        return false;
    }
    if (find_operand(builder, expr->text, operand)) {
        return true;
    }
    if (actl_find_fact(builder->moveset, expr->text) >= 0) {
        actli_build_error(builder, place, expr->at,
                          "'%s' is a fact, not a number: test it by itself", expr->text);
        return false;
    }
    actli_suggestion nearest = ACTLI_NEAREST(actli_built_in_numbers, ACTLI_CONSTANT, expr->text);
    ACTLI_SUGGEST(&nearest, builder->moveset->numbers.items, builder->moveset->numbers.count);
    ACTLI_SUGGEST(&nearest, builder->params.items, builder->params.count);
    actli_build_error(builder, place, expr->at, "unknown number or parameter '%s'%s", expr->text,
                      actli_suggestion_text(&nearest));
    return false;
}

/// Every comparison becomes > or ==, so that `vy > 0` and `vy <= 0` share a bit.
static actli_term resolve_comparison(actli_builder *builder, actli_place place,
                                     const actli_expr *leaf) {
    const actli_comparison how = leaf->comparison;
    const bool swapped = how == ACTLI_LESS || how == ACTLI_GREATER_EQUAL;
    const bool equality = how == ACTLI_EQUAL || how == ACTLI_NOT_EQUAL;
    actli_term term = {.kind = ACTLI_TERM_ATOM,
                       .negated = how == ACTLI_LESS_EQUAL || how == ACTLI_GREATER_EQUAL ||
                                  how == ACTLI_NOT_EQUAL,
                       .atom = {.kind = equality ? ACTLI_ATOM_EQUAL : ACTLI_ATOM_GREATER}};
    actli_operand *first = swapped ? &term.atom.right : &term.atom.left;
    actli_operand *second = swapped ? &term.atom.left : &term.atom.right;
    const bool first_good = resolve_operand(builder, place, leaf->child, first);
    const bool second_good = resolve_operand(builder, place, leaf->child->next, second);
    return first_good && second_good ? term : faulty;
}

static actli_term resolve_name(actli_builder *builder, actli_place place, const actli_expr *leaf) {
    const actl_moveset *moveset = builder->moveset;
    const int32_t fact = actl_find_fact(moveset, leaf->text);
    if (fact >= 0) {
        return (actli_term){.kind = ACTLI_TERM_FACT, .index = fact};
    }
    actli_operand operand;
    if (ACTLI_FIND(builder->actions.items, builder->actions.count, leaf->text) >= 0) {
        actli_build_error(
            builder, place, leaf->at,
            "'%s' is an action, and a condition names only facts: give it a tag, and test "
            "that",
            leaf->text);
    } else if (find_operand(builder, leaf->text, &operand)) {
        actli_build_error(builder, place, leaf->at, "'%s' is a number: compare it, as in %s > 0",
                          leaf->text, leaf->text);
    } else if (actl_button_find(leaf->text)) {
        actli_build_error(builder, place, leaf->at, "'%s' is a button: write held(%s)", leaf->text,
                          leaf->text);
    } else {
        ACTLI_LOOK_UP_AT(builder, place, "fact", moveset->facts, leaf);
    }
    return faulty;
}

/// The only argument of a call, if it is a name, with or without quotes.
static const actli_expr *name_argument(actli_builder *builder, actli_place place,
                                       const actli_expr *call, const char *what) {
    const actli_expr *name = call->child;
    if (!name || name->next || (name->kind != ACTLI_EXPR_NAME && name->kind != ACTLI_EXPR_STRING)) {
        actli_build_error(builder, place, call->at, "%s() takes the name of %s", call->text, what);
        return NULL;
    }
    return name;
}

/// The index of the button that a call names, or ACTLI_NONE.
static int32_t button_argument(actli_builder *builder, actli_place place, const actli_expr *call) {
    const actli_expr *name = name_argument(builder, place, call, "a button");
    if (!name) {
        return ACTLI_NONE;
    }
    actli_suggestion nearest = {.word = name->text, .length = strlen(name->text)};
    char all[ACTL_BUTTON_COUNT * sizeof " and special"] = "";
    for (int32_t i = 0; i < ACTL_BUTTON_COUNT; i++) {
        const char *button = actl_button_name((actl_button)(1U << (uint32_t)i));
        if (!strcmp(button, name->text)) {
            return i;
        }
        actli_suggest(&nearest, button);
        const size_t used = strlen(all);
        const char *joint = i + 1 < ACTL_BUTTON_COUNT ? ", " : " and ";
        snprintf(all + used, sizeof all - used, "%s%s", i ? joint : ": the buttons are ", button);
    }
    actli_build_error(builder, place, name->at, "unknown button '%s'%s", name->text,
                      nearest.best ? actli_suggestion_text(&nearest) : all);
    return ACTLI_NONE;
}

static actli_term resolve_button(actli_builder *builder, actli_place place, const actli_expr *call,
                                 bool held, actli_atom_kind edge) {
    const int32_t button = button_argument(builder, place, call);
    if (button < 0) {
        return faulty;
    }
    if (held) {
        return (actli_term){.kind = ACTLI_TERM_BIT, .index = ACTLI_FIRST_HELD + button};
    }
    return (actli_term){.kind = ACTLI_TERM_ATOM, .atom = {.kind = edge, .index = button}};
}

static bool is_whole(float value, float max) {
    return value >= 0 && value <= max && value == floorf(value);
}

static actli_term resolve_material(actli_builder *builder, actli_place place,
                                   const actli_expr *call) {
    actli_term term = {.kind = ACTLI_TERM_ATOM, .atom = {.kind = ACTLI_ATOM_MATERIAL}};
    const actli_expr *id = call->child;
    if (id && !id->next && id->kind == ACTLI_EXPR_NUMBER && is_whole(id->number, UINT16_MAX)) {
        term.atom.index = (int32_t)id->number;
        return term;
    }
    const actli_expr *name = name_argument(builder, place, call, "a material, or its id");
    term.atom.index = name ? actl_material(name->text) : 0;
    return name ? term : faulty;
}

static actli_term resolve_within(actli_builder *builder, actli_place place,
                                 const actli_expr *call) {
    const actli_expr *length = call->child ? call->child->next : NULL;
    if (!length || length->next) {
        actli_build_error(
            builder, place, call->at,
            "within() takes a fact and a number of ticks, as in within(on_ground, 6)");
        return faulty;
    }
    actli_term term = {.kind = ACTLI_TERM_WITHIN, .atom = {.kind = ACTLI_ATOM_RECENT}};
    actli_operand *ticks = &term.atom.right;
    if (!resolve_operand(builder, place, length, ticks)) {
        return faulty;
    }
    if ((ticks->kind != ACTLI_CONSTANT && ticks->kind != ACTLI_PARAM) ||
        !is_whole(ticks->value, ACTL_MAX_TICKS)) {
        actli_build_error(
            builder, place, length->at,
            "'%.*s' must be a whole number of ticks from 0 to %d, or a parameter that is",
            (int)length->length, length->at, ACTL_MAX_TICKS);
        return faulty;
    }
    return term;
}

static actli_term resolve_active(actli_builder *builder, actli_place place,
                                 const actli_expr *call) {
    const actli_expr *name = name_argument(builder, place, call, "an action");
    const bool known =
        name && ACTLI_LOOK_UP_AT(builder, place, "action", builder->actions, name) >= 0;
    return known ? (actli_term){.kind = ACTLI_TERM_ACTIVE} : faulty;
}

static actli_term resolve_call(actli_builder *builder, actli_place place, const actli_expr *call) {
    enum { HELD, PRESSED, RELEASED, LET_GO, MATERIAL, WITHIN, ACTIVE };
    static const char *const names[] = {"held",     "pressed", "released", "let_go",
                                        "material", "within",  "active"};
    const int32_t function = actli_look_up(builder, place, "function", (const void *)names,
                                           ACTLI_COUNT(names), sizeof *names, call->text, call->at);
    switch (function) {
    case HELD:
    case PRESSED:
        return resolve_button(builder, place, call, function == HELD, ACTLI_ATOM_PRESSED);
    case RELEASED:
        return resolve_button(builder, place, call, false, ACTLI_ATOM_RELEASED);
    case LET_GO:
        return resolve_button(builder, place, call, false, ACTLI_ATOM_LET_GO);
    case MATERIAL:
        return resolve_material(builder, place, call);
    case WITHIN:
        return resolve_within(builder, place, call);
    case ACTIVE:
        return resolve_active(builder, place, call);
    default:
        return faulty;
    }
}

actli_term actli_resolve(actli_builder *builder, actli_place place, const actli_expr *leaf) {
    switch (leaf->kind) {
    case ACTLI_EXPR_NAME:
        return resolve_name(builder, place, leaf);
    case ACTLI_EXPR_CALL:
        return resolve_call(builder, place, leaf);
    case ACTLI_EXPR_COMPARE:
        return resolve_comparison(builder, place, leaf);
    default:
        actli_build_error(builder, place, leaf->at,
                          "a fact, a comparison, true or false is needed here, not a %s",
                          leaf->kind == ACTLI_EXPR_NUMBER ? "number" : "string");
        return faulty;
    }
}
