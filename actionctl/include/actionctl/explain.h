// Why a character does what it does. An explanation is a dry run of one tick's arbitration on a
// copy of the controller, so a game that does not ask pays nothing. It runs no callback but
// predicates. On a stage, actl_stage_inspect gives a controller and its input before each step.
//
// An explanation is the caller's and never changes. Ask on the thread that steps the controller.
#ifndef ACTIONCTL_EXPLAIN_H
#define ACTIONCTL_EXPLAIN_H

#include <actionctl/controller.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A request that misses by at most this many ticks is a near miss.
enum { ACTL_NEAR_MISS_TICKS = 12 };

/// How an action fared. Later versions may add ways to lose.
typedef enum actl_outcome {
    ACTL_OUTCOME_ENTERED = 1,    ///< It won, and starts or restarts on this tick.
    ACTL_OUTCOME_RUNNING = 2,    ///< It won, and goes on.
    ACTL_OUTCOME_OUTRANKED = 3,  ///< It could run. `detail` is the action that won.
    ACTL_OUTCOME_CONDITION = 4,  ///< `detail` is the clause that failed.
    ACTL_OUTCOME_NO_REQUEST = 5, ///< It could run if asked. `detail` is its signal.
    ACTL_OUTCOME_COOLDOWN = 6,
    ACTL_OUTCOME_COST = 7, ///< `detail` is the resource.
    ACTL_OUTCOME_DISABLED = 8,
    ACTL_OUTCOME_FINISHED = 9, ///< It ran until this tick, and is done.
    ACTL_OUTCOME_WAITING = 10, ///< A PassiveAction that is done until its `when` has been false.
    /// Its button was pressed while input was locked. `detail` is its signal.
    ACTL_OUTCOME_LOCKED = 11,
} actl_outcome;

/// How one action fared, and why. Strings are never NULL, and are empty where there is nothing.
typedef struct actl_verdict {
    const char *name;
    const char *layer;
    const char *when;      ///< Its precondition as text.
    const char *detail;    ///< See actl_outcome.
    const char *why;       ///< The outcome in words: "'vy > 0' is false (vy is -2.5)".
    const char *near_miss; ///< "jump was pressed 2 ticks after coyote time ended".
    int32_t action;        ///< Its id.
    int32_t priority;      ///< What it competed with. For the running action, that of its phase.
    actl_action_kind kind;
    actl_outcome outcome;
    bool won;       ///< It runs on this tick.
    bool holds;     ///< Its precondition holds.
    bool requested; ///< A request for its signal was pending.
    uint32_t reserved[7];
} actl_verdict;

typedef enum actl_amount_kind {
    ACTL_AMOUNT_RESOURCE = 1,
    ACTL_AMOUNT_NUMBER = 2,
    ACTL_AMOUNT_LOCAL = 3, ///< A `local` of a running action, with a name like "focus.charge".
} actl_amount_kind;

/// A resource, number or local as arbitration saw it: after this tick's refill, and before any
/// action paid or ran.
typedef struct actl_amount {
    const char *name;
    actl_amount_kind kind;
    float value;
    float max; ///< Of a resource, with modifiers applied. Otherwise zero.
} actl_amount;

/// Made by the library only, so later versions may append fields.
typedef struct actl_explanation {
    const actl_verdict *verdicts; ///< Every action: layer by layer, from the highest priority down.
    size_t count;
    uint32_t tick;
    /// The step was frozen, so nothing was decided: the verdicts are those of the step that would
    /// follow the freeze.
    bool frozen;
    const actl_amount *numbers; ///< Resources, then numbers, then locals.
    size_t number_count;
} actl_explanation;

/// Explains the step that `controller` would take with `input`, without taking it. To explain a
/// step afterwards, keep a copy of the controller from before it. Predicates run, marked as
/// speculative. It allocates with the moveset's allocator; destroy it before the moveset.
ACTL_API actl_explanation *actl_explain(const actl_moveset *moveset,
                                        const actl_controller *controller, const actl_input *input,
                                        actl_error *error);

/// Explains a step as actl_explain does, given the explanation of the one before, or NULL.
/// Explained tick after tick, it also finds the requests that came too early for their buffer.
ACTL_API actl_explanation *actl_explain_next(const actl_explanation *previous,
                                             const actl_moveset *moveset,
                                             const actl_controller *controller,
                                             const actl_input *input, actl_error *error);

/// Frees an explanation and its strings.
ACTL_API void actl_explanation_destroy(actl_explanation *explanation);

/// An outcome as one word: "entered", "outranked", "no_request". Never NULL.
ACTL_API const char *actl_outcome_name(actl_outcome outcome);

#ifdef __cplusplus
}
#endif

#endif
