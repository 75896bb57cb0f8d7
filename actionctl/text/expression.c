// Recursive descent, with C's precedence. Chains of && and || are flat, so only brackets and '!'
// deepen the stack, and actli_enter bounds both.
#include "text/text.h"

#include <string.h>

static actli_expr *make(actli_lexer *lexer, actli_expr_kind kind, const char *at) {
    actli_expr *expr = actli_arena_allocate(lexer->arena, 1, sizeof *expr);
    if (!expr) {
        actli_out_of_memory(lexer->source);
        return NULL;
    }
    expr->kind = kind;
    expr->at = at;
    return expr;
}

static actli_expr *close_span(const actli_lexer *lexer, actli_expr *expr) {
    expr->length = (size_t)(lexer->previous_end - expr->at);
    return expr;
}

/// Whether an argument and the next one read as "1,5".
static bool is_tight_comma(const actli_expr *left) {
    const char *comma = left->at + left->length;
    return left->next->at == comma + 1 && comma[-1] >= '0' && comma[-1] <= '9' && comma[1] >= '0' &&
           comma[1] <= '9';
}

/// `f(1,5, 0)` may fit a step with an optional argument, and so be misread without an error.
static void warn_of_decimal_commas(actli_lexer *lexer, const actli_expr *call) {
    const char *tight = NULL;
    bool spaced = false;
    for (const actli_expr *left = call->child; left && left->next; left = left->next) {
        if (left->kind == ACTLI_EXPR_NUMBER && left->next->kind == ACTLI_EXPR_NUMBER) {
            tight = !tight && is_tight_comma(left) ? left->at + left->length : tight;
            spaced |= left->next->at > left->at + left->length + 1;
        }
    }
    if (tight && spaced) {
        actli_warning(lexer->source, tight,
                      "this comma separates two numbers; for a decimal comma, write a point, as in "
                      "0.5");
    }
}

static bool parse_arguments(actli_lexer *lexer, actli_expr *call) {
    actli_expr **link = &call->child;
    while (!actli_accept(lexer, ")")) {
        *link = actli_parse_expr(lexer);
        if (!*link) {
            return false;
        }
        link = &(*link)->next;
        if (!actli_accept(lexer, ",") && !actli_is(lexer, ")")) {
            actli_expected(lexer, "',' or ')'");
            return false;
        }
    }
    warn_of_decimal_commas(lexer, call);
    return true;
}

static bool parse_named(actli_lexer *lexer, actli_expr *expr) {
    if (actli_is(lexer, "true") || actli_is(lexer, "false")) {
        expr->kind = ACTLI_EXPR_BOOL;
        expr->number = actli_is(lexer, "true") ? 1.0F : 0.0F;
        actli_advance(lexer);
        return true;
    }
    expr->text = actli_expect_name(lexer, "a name");
    if (!expr->text || !actli_is(lexer, "(")) {
        return expr->text != NULL;
    }
    if (!actli_enter(lexer)) {
        return false;
    }
    expr->kind = ACTLI_EXPR_CALL;
    lexer->calls++;
    actli_advance(lexer);
    const bool parsed = parse_arguments(lexer, expr);
    lexer->calls--;
    actli_leave(lexer);
    return parsed;
}

/// A sign that touches a digit is part of its number, as in `vy -1`.
static bool at_arithmetic(const actli_lexer *lexer) {
    const actli_token token = lexer->token;
    return token.kind == ACTLI_TOKEN_NUMBER
               ? *token.at == '+' || *token.at == '-'
               : token.kind == ACTLI_TOKEN_SYMBOL && token.length == 1 && strchr("+-*/", *token.at);
}

static bool refuse_arithmetic(actli_lexer *lexer) {
    actli_error(lexer->source, lexer->token.at,
                "there is no arithmetic: write the result, or give it a name of its own");
    return false;
}

static actli_expr *parse_leaf(actli_lexer *lexer) {
    actli_expr *expr = make(lexer, ACTLI_EXPR_NAME, lexer->token.at);
    if (!expr) {
        return NULL;
    }
    bool parsed;
    if (lexer->token.kind == ACTLI_TOKEN_NAME) {
        parsed = parse_named(lexer, expr);
    } else if (lexer->token.kind == ACTLI_TOKEN_STRING) {
        expr->kind = ACTLI_EXPR_STRING;
        expr->text = actli_expect_string(lexer, "a string");
        parsed = expr->text != NULL;
    } else if (actli_is(lexer, "-") && actli_peek(lexer, 1).kind == ACTLI_TOKEN_NAME) {
        parsed = refuse_arithmetic(lexer);
    } else {
        expr->kind = ACTLI_EXPR_NUMBER;
        parsed = actli_expect_number(lexer, "a name, a number or '('", &expr->number);
    }
    if (parsed && at_arithmetic(lexer)) {
        parsed = refuse_arithmetic(lexer);
    }
    return parsed ? close_span(lexer, expr) : NULL;
}

/// Takes `wrong` for an operator too, after saying what to write instead.
static bool accept_operator(actli_lexer *lexer, const char *right, const char *wrong) {
    if (!actli_is(lexer, wrong)) {
        return actli_accept(lexer, right);
    }
    actli_error(lexer->source, lexer->token.at, "write '%s' instead of '%s'", right, wrong);
    actli_advance(lexer);
    return true;
}

static actli_expr *parse_unary(actli_lexer *lexer) {
    const char *at = lexer->token.at;
    if (!actli_is(lexer, "(") && !actli_is(lexer, "!") && !actli_is(lexer, "not")) {
        return parse_leaf(lexer);
    }
    if (!actli_enter(lexer)) {
        return NULL;
    }
    actli_expr *expr;
    if (accept_operator(lexer, "!", "not")) {
        actli_expr *operand = parse_unary(lexer);
        expr = operand ? make(lexer, ACTLI_EXPR_NOT, at) : NULL;
        if (expr) {
            expr->child = operand;
        }
    } else {
        actli_advance(lexer);
        expr = actli_parse_expr(lexer);
        expr = expr && actli_expect(lexer, ")") ? expr : NULL;
    }
    actli_leave(lexer);
    if (!expr) {
        return NULL;
    }
    expr->at = at;
    return close_span(lexer, expr);
}

static bool accept_comparison(actli_lexer *lexer, actli_comparison *comparison) {
    static const char symbols[][3] = {"<", "<=", ">", ">=", "==", "!="};
    for (size_t i = 0; i < ACTLI_COUNT(symbols); i++) {
        if (i == ACTLI_EQUAL ? accept_operator(lexer, "==", "=")
                             : actli_accept(lexer, symbols[i])) {
            *comparison = (actli_comparison)i;
            return true;
        }
    }
    return false;
}

static actli_expr *parse_comparison(actli_lexer *lexer) {
    actli_expr *left = parse_unary(lexer);
    actli_comparison comparison;
    if (!left || !accept_comparison(lexer, &comparison)) {
        return left;
    }
    left->next = parse_unary(lexer);
    actli_expr *expr = left->next ? make(lexer, ACTLI_EXPR_COMPARE, left->at) : NULL;
    if (!expr) {
        return NULL;
    }
    expr->comparison = comparison;
    expr->child = left;
    const char *after = lexer->token.at;
    if (accept_comparison(lexer, &comparison)) {
        actli_error(lexer->source, after, "comparisons do not chain: write a < b && b < c");
        return NULL;
    }
    return close_span(lexer, expr);
}

static bool accept_joint(actli_lexer *lexer, actli_expr_kind kind) {
    return kind == ACTLI_EXPR_AND
               ? accept_operator(lexer, "&&", "&") || accept_operator(lexer, "&&", "and")
               : accept_operator(lexer, "||", "|") || accept_operator(lexer, "||", "or");
}

static actli_expr *parse_chain(actli_lexer *lexer, actli_expr_kind kind) {
    actli_expr *first = NULL;
    actli_expr **link = &first;
    do {
        *link =
            kind == ACTLI_EXPR_OR ? parse_chain(lexer, ACTLI_EXPR_AND) : parse_comparison(lexer);
        if (!*link) {
            return NULL;
        }
        link = &(*link)->next;
    } while (accept_joint(lexer, kind));
    if (!first->next) {
        return first;
    }
    actli_expr *chain = make(lexer, kind, first->at);
    if (!chain) {
        return NULL;
    }
    chain->child = first;
    return close_span(lexer, chain);
}

actli_expr *actli_parse_expr(actli_lexer *lexer) {
    return parse_chain(lexer, ACTLI_EXPR_OR);
}

actli_expr *actli_parse_condition(actli_source *source, actli_arena *arena) {
    const size_t errors = source->error_count;
    actli_lexer lexer;
    actli_lexer_start(&lexer, source, arena);
    actli_expr *expr = actli_parse_expr(&lexer);
    if (expr && lexer.token.kind != ACTLI_TOKEN_END) {
        actli_expected(&lexer, "'&&', '||' or the end of the condition");
    }
    return source->error_count == errors && !source->stopped ? expr : NULL;
}

const char *actli_comma_hint(const actli_expr *call) {
    for (const actli_expr *left = call->child; left && left->next; left = left->next) {
        if (is_tight_comma(left)) {
            return "; if that is a decimal comma, write a point, as in 0.5";
        }
    }
    return "";
}
