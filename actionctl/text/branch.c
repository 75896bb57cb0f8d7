// Compiles !, && and || to branches.
#include "text/branch.h"

int32_t actli_add_branch(actli_compiler *compiler, int32_t atom, int32_t if_true,
                         int32_t if_false) {
    actli_branch *branch = ACTLI_PUSH(compiler->arena, &compiler->branches);
    if (!branch) {
        return ACTLI_FALSE;
    }
    *branch = (actli_branch){atom, if_true, if_false};
    return (int32_t)compiler->branches.count - 1;
}

/// Last to first, since each operand must know the entry of the next.
static int32_t compile_chain(actli_compiler *compiler, const actli_expr *chain, int32_t if_true,
                             int32_t if_false) {
    size_t count = 0;
    for (const actli_expr *child = chain->child; child; child = child->next) {
        count++;
    }
    const actli_expr **operands = actli_arena_allocate(compiler->arena, count, sizeof *operands);
    if (!operands) {
        return ACTLI_FALSE;
    }
    count = 0;
    for (const actli_expr *child = chain->child; child; child = child->next) {
        operands[count++] = child;
    }
    int32_t *onward = chain->kind == ACTLI_EXPR_AND ? &if_true : &if_false;
    while (count) {
        *onward = actli_compile(compiler, operands[--count], if_true, if_false);
    }
    return *onward;
}

int32_t actli_compile(actli_compiler *compiler, const actli_expr *expr, int32_t if_true,
                      int32_t if_false) {
    switch (expr->kind) {
    case ACTLI_EXPR_BOOL:
        return expr->number != 0 ? if_true : if_false;
    case ACTLI_EXPR_NOT:
        return actli_compile(compiler, expr->child, if_false, if_true);
    case ACTLI_EXPR_AND:
    case ACTLI_EXPR_OR:
        return compile_chain(compiler, expr, if_true, if_false);
    default:
        return compiler->leaf(compiler, expr, if_true, if_false);
    }
}
