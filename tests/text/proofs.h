// What the prover finds, in forms that tests can compare.
#ifndef TESTS_TEXT_PROOFS_H
#define TESTS_TEXT_PROOFS_H

#include "prover.h"
#include "support.h"

enum { MAX_RULES = 1024 };

typedef struct proof {
    const actl_moveset *moveset;
    bool dead[ACTL_MAX_ACTIONS];
    bool broken[MAX_RULES];
    /// The findings on one line, as "dead b by c d; never: +[f] -[g] running[a]". Free its bytes.
    text_builder words;
} proof;

proof prove_all(const actl_moveset *moveset);

#endif
