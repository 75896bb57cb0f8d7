// The public form of a parsed condition.
#include "text/text.h"

#include <actionctl/inspect.h>
#include <string.h>

typedef struct condition {
    actl_condition root; ///< First, so that the caller's pointer is the whole.
    actli_arena arena;
} condition;

static actl_condition_kind kind_of(const actli_expr *expr) {
    switch (expr->kind) {
    case ACTLI_EXPR_BOOL:
        return expr->number != 0 ? ACTL_CONDITION_TRUE : ACTL_CONDITION_FALSE;
    case ACTLI_EXPR_NUMBER:
        return ACTL_CONDITION_NUMBER;
    case ACTLI_EXPR_CALL:
        return ACTL_CONDITION_CALL;
    case ACTLI_EXPR_COMPARE:
        return (actl_condition_kind)(ACTL_CONDITION_LESS + (int)expr->comparison - ACTLI_LESS);
    case ACTLI_EXPR_NOT:
        return ACTL_CONDITION_NOT;
    case ACTLI_EXPR_AND:
        return ACTL_CONDITION_AND;
    case ACTLI_EXPR_OR:
        return ACTL_CONDITION_OR;
    default:
        return ACTL_CONDITION_NAME;
    }
}

static void convert(actli_arena *arena, const char *text, const actli_expr *expr,
                    actl_condition *term) {
    *term = (actl_condition){.kind = kind_of(expr),
                             .number = expr->number,
                             .name = expr->text,
                             .offset = (size_t)(expr->at - text),
                             .length = expr->length};
    const actl_condition **link = &term->child;
    for (const actli_expr *child = expr->child; child; child = child->next) {
        actl_condition *made = actli_arena_allocate(arena, 1, sizeof *made);
        if (!made) {
            return;
        }
        convert(arena, text, child, made);
        *link = made;
        link = &made->next;
    }
}

actl_condition *actl_condition_parse(const char *text, const actl_allocator *allocator,
                                     actl_error *error) {
    if (!text) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the condition is NULL");
        return NULL;
    }
    actli_arena arena = {.allocator = allocator ? *allocator : (actl_allocator){0}};
    actli_source source = {.text = text, .length = strlen(text), .error = error};
    const actli_expr *expr = actli_parse_condition(&source, &arena);
    condition *made = expr ? actli_arena_allocate(&arena, 1, sizeof *made) : NULL;
    if (made) {
        convert(&arena, text, expr, &made->root);
    }
    if (arena.failed) {
        actli_out_of_memory(&source);
    }
    if (!made || arena.failed) {
        actli_arena_release(&arena);
        return NULL;
    }
    made->arena = arena;
    return &made->root;
}

void actl_condition_destroy(actl_condition *condition) {
    if (condition) {
        actli_arena_release(&((struct condition *)condition)->arena);
    }
}
