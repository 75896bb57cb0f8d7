// The one lexer, expression parser and condition compiler, for movesets, scenarios and brains.
#ifndef ACTLI_TEXT_H
#define ACTLI_TEXT_H

#include "actli_base.h"

/// A text being read, and where its diagnostics go. Fill the first six fields and zero the rest.
typedef struct actli_source {
    const char *file; ///< May be NULL.
    const char *text;
    size_t length;
    actl_report_fn *report; ///< Hears of every diagnostic. May be NULL.
    void *report_user;
    actl_error *error; ///< Gets the first error. May be NULL.
    size_t error_count;
    const char *first_fault; ///< Where in `text` the first error is.
} actli_source;

/// `at` points into the text, or is NULL for a fault with no place.
ACTLI_PRINTF(3, 4) void actli_error(actli_source *source, const char *at, const char *format, ...);
ACTLI_PRINTF(3, 4)
void actli_warning(actli_source *source, const char *at, const char *format, ...);

typedef enum actli_comparison {
    ACTLI_LESS,
    ACTLI_LESS_EQUAL,
    ACTLI_GREATER,
    ACTLI_GREATER_EQUAL,
    ACTLI_EQUAL,
    ACTLI_NOT_EQUAL,
} actli_comparison;

typedef enum actli_expr_kind {
    ACTLI_EXPR_BOOL,    ///< `number` is 1 for `true` and 0 for `false`.
    ACTLI_EXPR_NUMBER,  ///< `number`, with its sign.
    ACTLI_EXPR_STRING,  ///< `text`, without its quotes and escapes.
    ACTLI_EXPR_NAME,    ///< `text`.
    ACTLI_EXPR_CALL,    ///< `text`, and any number of children.
    ACTLI_EXPR_COMPARE, ///< `comparison`, and two children.
    ACTLI_EXPR_NOT,     ///< One child.
    ACTLI_EXPR_AND,     ///< Two or more children.
    ACTLI_EXPR_OR,      ///< Two or more children.
} actli_expr_kind;

typedef struct actli_expr {
    actli_expr_kind kind;
    actli_comparison comparison;
    float number;
    const char *text;
    const char *at; ///< Its place in the source, with any parentheses around it.
    size_t length;
    struct actli_expr *child, *next;
} actli_expr;

/// Parses a whole source as one expression. NULL after reporting an error.
actli_expr *actli_parse_condition(actli_source *source, actli_arena *arena);

#endif
