// Parses expressions by recursive descent, with C's precedence. actli_enter bounds the parser's
// own depth, and `height` bounds that of a chain of arithmetic, which later passes recurse through.
#include "text/scan.h"

#include <string.h>

actli_expr *actli_new_expr(actli_lexer *lexer, actli_expr_kind kind, const char *at) {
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
    for (const actli_expr *child = expr->child; child; child = child->next) {
        expr->height = child->height < expr->height ? expr->height : child->height + 1;
    }
    return expr;
}

actli_expr *actli_new_call(actli_lexer *lexer, const char *name, actli_expr *left,
                           actli_expr *right) {
    actli_expr *call =
        name && left && right ? actli_new_expr(lexer, ACTLI_EXPR_CALL, left->at) : NULL;
    if (!call) {
        return NULL;
    }
    call->text = name;
    call->child = left;
    left->next = right;
    if (close_span(lexer, call)->height > ACTLI_MAX_DEPTH) {
        actli_too_deep(lexer->source, right->at);
        return NULL;
    }
    return call;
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

static actli_expr *parse_leaf(actli_lexer *lexer) {
    actli_expr *expr = actli_new_expr(lexer, ACTLI_EXPR_NAME, lexer->token.at);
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
    } else {
        expr->kind = ACTLI_EXPR_NUMBER;
        parsed = actli_expect_number(lexer, "a name, a number or '('", &expr->number);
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
    const bool negates = actli_is(lexer, "-") && actli_peek(lexer, 1).kind != ACTLI_TOKEN_NUMBER;
    if (!negates && !actli_is(lexer, "(") && !actli_is(lexer, "!") && !actli_is(lexer, "not")) {
        return parse_leaf(lexer);
    }
    if (!actli_enter(lexer)) {
        return NULL;
    }
    actli_expr *expr;
    if (negates) {
        actli_advance(lexer);
        actli_expr *zero = actli_new_expr(lexer, ACTLI_EXPR_NUMBER, at);
        expr = actli_new_call(lexer, "-", zero, parse_unary(lexer));
    } else if (accept_operator(lexer, "!", "not")) {
        actli_expr *operand = parse_unary(lexer);
        expr = operand ? actli_new_expr(lexer, ACTLI_EXPR_NOT, at) : NULL;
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

static actli_expr *parse_product(actli_lexer *lexer) {
    actli_expr *left = parse_unary(lexer);
    while (left && (actli_is(lexer, "*") || actli_is(lexer, "/"))) {
        const char *name = actli_is(lexer, "*") ? "*" : "/";
        actli_advance(lexer);
        left = actli_new_call(lexer, name, left, parse_unary(lexer));
    }
    return left;
}

/// A sign that touches a digit is part of its number, so `vy -1` is read as `vy + -1`.
static bool at_signed_number(const actli_lexer *lexer) {
    return lexer->token.kind == ACTLI_TOKEN_NUMBER && strchr("+-", *lexer->token.at);
}

static actli_expr *parse_sum(actli_lexer *lexer) {
    actli_expr *left = parse_product(lexer);
    while (left && (at_signed_number(lexer) || actli_is(lexer, "+") || actli_is(lexer, "-"))) {
        const char *name = actli_is(lexer, "-") ? "-" : "+";
        actli_accept(lexer, name);
        left = actli_new_call(lexer, name, left, parse_product(lexer));
    }
    return left;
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
    actli_expr *left = parse_sum(lexer);
    actli_comparison comparison;
    if (!left || !accept_comparison(lexer, &comparison)) {
        return left;
    }
    left->next = parse_sum(lexer);
    actli_expr *expr = left->next ? actli_new_expr(lexer, ACTLI_EXPR_COMPARE, left->at) : NULL;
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
    actli_expr *chain = actli_new_expr(lexer, kind, first->at);
    if (!chain) {
        return NULL;
    }
    chain->child = first;
    return close_span(lexer, chain);
}

actli_expr *actli_parse_expr(actli_lexer *lexer) {
    return parse_chain(lexer, ACTLI_EXPR_OR);
}

actli_expr *actli_parse_all(actli_source *source, actli_arena *arena,
                            actli_expr *(*parser)(actli_lexer *), const char *sequel) {
    const size_t errors = source->error_count;
    actli_lexer lexer;
    actli_lexer_start(&lexer, source, arena);
    actli_expr *expr = parser(&lexer);
    if (expr && lexer.token.kind != ACTLI_TOKEN_END) {
        actli_expected(&lexer, sequel);
    }
    return source->error_count == errors && !source->stopped ? expr : NULL;
}

actli_expr *actli_parse_condition(actli_source *source, actli_arena *arena) {
    return actli_parse_all(source, arena, actli_parse_expr,
                           "'&&', '||' or the end of the condition");
}

const char *actli_comma_hint(const actli_expr *call) {
    for (const actli_expr *left = call->child; left && left->next; left = left->next) {
        if (is_tight_comma(left)) {
            return "; if that is a decimal comma, write a point, as in 0.5";
        }
    }
    return "";
}
