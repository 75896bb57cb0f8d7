// Reads `scenario NAME(PARAMETERS) = STEP` into the same terms that a game builds in C.
#include "scenario/definition.h"

#include <string.h>

static const char *call_name(const actli_expr *expr) {
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};
    switch (expr->kind) {
    case ACTLI_EXPR_COMPARE:
        return comparisons[expr->comparison];
    case ACTLI_EXPR_NOT:
        return "!";
    case ACTLI_EXPR_AND:
        return "&&";
    case ACTLI_EXPR_OR:
        return "||";
    case ACTLI_EXPR_NAME:
    case ACTLI_EXPR_CALL:
        return expr->text;
    default:
        return NULL;
    }
}

static void make_term(actli_arena *arena, const actli_expr *expr, actl_term *term) {
    *term = (actl_term){.call = call_name(expr),
                        .text = expr->kind == ACTLI_EXPR_STRING ? expr->text : NULL,
                        .number = expr->number,
                        .reserved = expr};
    uint32_t count = 0;
    for (const actli_expr *child = expr->child; child; child = child->next) {
        count++;
    }
    actl_term *arguments = count ? actli_arena_allocate(arena, count, sizeof *arguments) : NULL;
    for (const actli_expr *child = expr->child; child && arguments; child = child->next) {
        make_term(arena, child, &arguments[term->count++]);
    }
    term->arguments = arguments;
}

static bool parse_parameters(actli_lexer *lexer, actl_scenario *scenario) {
    const char *names[ACTLI_MAX_SCENARIO_PARAMETERS];
    uint32_t count = 0;
    while (!actli_is(lexer, ")")) {
        const char *at = lexer->token.at;
        const char *name = actli_expect_name(lexer, "a parameter's name");
        if (!name) {
            return false;
        }
        if (count == ACTLI_COUNT(names)) {
            actli_error(lexer->source, at, "a scenario has at most %zu parameters",
                        ACTLI_COUNT(names));
            return false;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (!strcmp(names[i], name)) {
                actli_error(lexer->source, at, "the parameter '%s' is named twice", name);
            }
        }
        names[count++] = name;
        if (!actli_accept(lexer, ",")) {
            break;
        }
    }
    scenario->parameters = actli_arena_copy(lexer->arena, names, count, sizeof *names);
    scenario->parameter_count = count;
    return actli_expect(lexer, ")");
}

static bool parse_scenario(actli_lexer *lexer, actl_script *script) {
    const char *at = lexer->token.at;
    const char *name = actli_expect_name(lexer, "a scenario's name");
    actl_scenario *scenario = name ? ACTLI_PUSH(&script->arena, &script->scenarios) : NULL;
    if (!scenario) {
        return false;
    }
    *scenario = (actl_scenario){.name = name, .at = at, .faulty = true};
    if ((actli_accept(lexer, "(") && !parse_parameters(lexer, scenario)) ||
        !actli_expect(lexer, "=")) {
        return false;
    }
    const actli_expr *body = actli_parse_expr(lexer);
    if (body) {
        make_term(&script->arena, body, &scenario->body);
        scenario->faulty = false;
    }
    return body != NULL;
}

void actli_parse_scenarios(actl_script *script, actli_source *source) {
    actli_lexer lexer;
    actli_lexer_start(&lexer, source, &script->arena);
    while (actli_next_item(&lexer, ACTLI_ITEM_SCENARIO)) {
        if (!parse_scenario(&lexer, script)) {
            actli_skip_to_item(&lexer);
        }
    }
}
