// The vocabulary of conditions: what each name, call and comparison means.
#include "moveset/builder.h"

#include <math.h>
#include <string.h>

static const actli_term faulty = {.kind = ACTLI_TERM_FAULTY};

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
    const bool first_good = actli_resolve_operand(builder, place, leaf->child, first);
    const bool second_good = actli_resolve_operand(builder, place, leaf->child->next, second);
    return first_good && second_good ? term : faulty;
}

static actli_term resolve_name(actli_builder *builder, actli_place place, const actli_expr *leaf) {
    const actl_moveset *moveset = builder->moveset;
    const int32_t fact = actl_find_fact(moveset, leaf->text);
    if (fact >= 0) {
        return (actli_term){.kind = ACTLI_TERM_FACT, .index = fact};
    }
    if (ACTLI_FIND(builder->actions.items, builder->actions.count, leaf->text) >= 0) {
        actli_build_error(
            builder, place, leaf->at,
            "'%s' is an action, and a condition names only facts: give it a tag, and test "
            "that",
            leaf->text);
    } else if (actli_is_number_name(builder, leaf->text)) {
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

static actli_term resolve_button(actli_builder *builder, actli_place place, const actli_expr *call,
                                 bool held, actli_atom_kind edge) {
    const int32_t button = actli_button_argument(builder, place, call);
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
    const actli_expr *name = actli_name_argument(builder, place, call, "a material, or its id");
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
    if (!actli_resolve_operand(builder, place, length, ticks)) {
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
    const actli_expr *name = actli_name_argument(builder, place, call, "an action");
    const bool known =
        name && ACTLI_LOOK_UP_AT(builder, place, "action", builder->actions, name) >= 0;
    return known ? (actli_term){.kind = ACTLI_TERM_ACTIVE} : faulty;
}

static actli_term resolve_call(actli_builder *builder, actli_place place, const actli_expr *call) {
    enum { HELD, PRESSED, RELEASED, LET_GO, MATERIAL, WITHIN, ACTIVE };
    static const char *const names[] = {"held",     "pressed", "released", "let_go",
                                        "material", "within",  "active"};
    if (actli_is_number_function(call->text)) {
        actli_build_error(builder, place, call->at, "this is a number: compare it, as in %.*s > 0",
                          (int)call->length, call->at);
        return faulty;
    }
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
