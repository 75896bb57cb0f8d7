// Proves things about a moveset. docs/checking.md says what it assumes.
#ifndef PROVER_H
#define PROVER_H

#include "circuit.h"

#include <actionctl/inspect.h>

typedef enum finding_kind {
    FINDING_DEAD,       ///< An action can never win.
    FINDING_IMPOSSIBLE, ///< A condition other than an action's `when` can never hold.
    FINDING_UNSET_TAG,  ///< A condition reads a tag that no action has.
    FINDING_NEVER,      ///< A rule can be broken.
    FINDING_UNDECIDED,  ///< The solver reached its limit.
    FINDING_MASKED,     ///< An action wins only in unusual cases. It is a warning.
} finding_kind;

typedef enum dead_cause {
    DEAD_BY_CONDITION,
    DEAD_BY_COST,
    DEAD_BY_SHADOW,
} dead_cause;

/// One line of a counterexample.
typedef struct clue {
    label_kind kind;
    const char *label;
    bool value;
    bool decisive; ///< The decisive ones break the rule, whatever the others are.
} clue;

typedef struct finding {
    finding_kind kind;
    actl_declaration declared; ///< What `name` is.
    const char *name;
    const char *field;     ///< Of an impossible condition: "while", "refill" and so on.
    const char *condition; ///< The one at fault, or NULL.
    dead_cause cause;
    /// The actions that shadow a dead or masked one, or those that win in a counterexample.
    ACTLI_ARRAY(const char *) actions;
    ACTLI_ARRAY(clue) clues;
    ACTLI_ARRAY(const char *) cases; ///< Those in which a masked action wins.
} finding;

/// The finding and its strings last for the call.
typedef void finding_fn(const finding *found, void *user);

/// `overrides` are other values that the moveset's parameters may have, as a level sets them.
void prove(const actl_moveset *moveset, const actl_param *overrides, size_t override_count,
           finding_fn *on_finding, void *user);

#endif
