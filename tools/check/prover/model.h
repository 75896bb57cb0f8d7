// One tick of a moveset as a circuit. Its inputs are the tick's facts and whatever the controller
// may hold from earlier ticks, so all that a real controller can do is among its solutions.
#ifndef PROVER_MODEL_H
#define PROVER_MODEL_H

#include "circuit.h"

#include <actionctl/inspect.h>

/// The moment at which a condition is tested, which settles the tags that it sees. From 0 up, it is
/// the layer that is deciding.
enum { VIEW_BEFORE = -1, VIEW_AFTER = ACTL_MAX_LAYERS, VIEW_COUNT = ACTL_MAX_LAYERS + 2 };

typedef struct threshold {
    float value;
    wire reached;
} threshold;

/// A number, which the circuit knows only by the thresholds that it has reached.
typedef struct variable {
    char *name;
    LIST(threshold) thresholds;
} variable;

/// A value that a parameter has while a wire holds.
typedef struct value_case {
    wire holds;
    float value;
} value_case;

enum { MAX_CASE_MODIFIERS = 4 };

/// The values that a parameter may have on a tick. Exactly one case holds.
typedef struct value_cases {
    value_case items[1U << MAX_CASE_MODIFIERS];
    size_t count; ///< Zero if the values are not known, so that it may have any.
    bool listed;  ///< The rest has been filled in.
} value_cases;

typedef struct model_fact {
    const actl_fact_desc *desc; ///< NULL if it is built in.
    wire views[VIEW_COUNT];     ///< Zero until asked for.
    bool read_but_unset;
} model_fact;

/// An action without phases has one.
typedef struct model_phase {
    int32_t priority;
    const char *tags;
    wire before;   ///< The action was in it after the last tick,
    wire advanced; ///< is in it once this tick has advanced its frame,
    wire after;    ///< and is in it after this tick.
} model_phase;

typedef struct model_action {
    const actl_action_desc *desc;
    int32_t layer, priority;
    const char *signal; ///< NULL for a PassiveAction.
    model_phase *phases;
    size_t phase_count;
    bool can_finish;
    bool steady; ///< It bids its priority whenever its `when` holds, running or not.

    wire running; ///< Before the tick.
    wire when, pays, keep_while, restart;
    wire ready;     ///< It is a candidate, unless an earlier layer takes its request.
    wire candidate; ///< To enter.
    wire defends;   ///< It is running and can go on.
    wire enters, wins;
} model_action;

typedef struct model {
    circuit circuit;
    const actl_moveset *moveset;
    const actl_moveset_desc *desc;
    model_action *actions; ///< By id.
    model_action **ladder; ///< Layer by layer, from the highest priority down.
    model_fact *facts;     ///< By id.
    value_cases *params;   ///< By id.
    LIST(variable) variables;
    size_t threshold_count;
    /// These are all false in a controller that has just been made. A counterexample gives up the
    /// first of them that it must.
    wire_list requests, runs, leftovers;
} model;

// tick.c

void model_open(model *m, const actl_moveset *moveset);
void model_close(model *m);

/// Whether an action keeps a challenger of that priority, on its layer, from entering.
wire model_resists(model *m, const model_action *action, int32_t priority);

// terms.c

/// Adds what the controller guarantees of its built-in facts.
void model_relate_facts(model *m);

/// A NULL condition holds.
wire model_condition(model *m, const char *text, int32_t view);

/// `function` is "held", "pressed" or one of their kin.
wire model_button(model *m, const char *function, const char *button);

// params.c

/// Whether a parameter of that name, which may be NULL, can change in play.
bool model_varies(const model *m, const char *param);

/// `operand` is a constant or a name. A number that is no parameter has no cases.
value_cases model_values(model *m, const actl_condition *operand);

// numbers.c

/// The same wire for the same name and value. `name` comes from must_format, and is taken over.
wire model_reaches(model *m, char *name, float value);

/// Whether a built-in number, a game's number or a resource is at least `value`.
wire model_at_least(model *m, const char *number, float value);

wire model_compare(model *m, const actl_condition *comparison);

#endif
