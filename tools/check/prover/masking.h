// Finds an action that can win, but not in the case that it was written for.
#ifndef PROVER_MASKING_H
#define PROVER_MASKING_H

#include "model.h"
#include "prover.h"

/// Whether more general actions outrank this one on every ordinary tick. If so, it fills the
/// `actions` and `cases` of `found`. It says false if the effort runs out.
bool find_masking(model *m, const model_action *action, effort *budget, finding *found);

#endif
