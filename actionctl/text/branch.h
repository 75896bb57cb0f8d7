// Conditions compiled to a branching program: plain data that tests each atom at most where the
// text names it, and stops as soon as the answer is known. The caller says what an atom is.
#ifndef ACTLI_BRANCH_H
#define ACTLI_BRANCH_H

#include "text/text.h"

/// Where a program may go, besides the index of a branch.
enum { ACTLI_FALSE = -1, ACTLI_TRUE = -2 };

/// Both ways lead to a lower index or to an answer, so a program always ends.
typedef struct actli_branch {
    int32_t atom;
    int32_t if_true, if_false;
} actli_branch;

typedef struct actli_compiler {
    actli_arena *arena; ///< Check its `failed` afterwards.
    ACTLI_ARRAY(actli_branch) branches;
    /// Compiles anything but !, &&, || and true or false, and returns its entry: most often
    /// actli_add_branch of an atom. It reports its own errors. Leaves come last to first.
    int32_t (*leaf)(struct actli_compiler *compiler, const actli_expr *leaf, int32_t if_true,
                    int32_t if_false);
    void *user;
} actli_compiler;

int32_t actli_add_branch(actli_compiler *compiler, int32_t atom, int32_t if_true, int32_t if_false);

/// Returns the entry of a program that goes on at `if_true` or `if_false`.
int32_t actli_compile(actli_compiler *compiler, const actli_expr *expr, int32_t if_true,
                      int32_t if_false);

static inline bool actli_run(const actli_branch *branches, int32_t entry,
                             bool (*holds)(int32_t atom, void *user), void *user) {
    while (entry >= 0) {
        const actli_branch *branch = &branches[entry];
        entry = holds(branch->atom, user) ? branch->if_true : branch->if_false;
    }
    return entry == ACTLI_TRUE;
}

#endif
