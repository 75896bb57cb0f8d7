// One tick of a moveset as a circuit. Its inputs are the tick's facts and whatever the controller
// may hold from earlier ticks, so all that a real controller can do is among its solutions.
#ifndef PROVER_MODEL_H
#define PROVER_MODEL_H

#include "actli_names.h"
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
    const char *name;
    ACTLI_ARRAY(threshold) thresholds;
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

/// A phase of an action. An action without phases is modelled as having one.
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
    bool stateless; ///< It bids its priority whenever its `when` holds, running or not.

    wire running; ///< Before the tick.
    wire when, pays, keep_while, restart;
    wire ready;     ///< It is a candidate, unless an earlier layer takes its request.
    wire candidate; ///< To enter.
    wire defends;   ///< It is running and can go on.
    wire enters, wins;
} model_action;

/// Something that holds on an ordinary tick, such as an ability being unlocked.
typedef struct usual_value {
    wire holds;
    const char *otherwise; ///< The condition that says that it does not.
} usual_value;

typedef struct model {
    circuit circuit;
    actli_arena *arena; ///< The circuit's.
    const actl_moveset *moveset;
    const actl_moveset_desc *desc;
    const actl_param *overrides; ///< Other values that parameters may have, before modifiers.
    size_t override_count;
    model_action *actions; ///< By id.
    model_action **ladder; ///< Layer by layer, from the highest priority down.
    model_fact *facts;     ///< By id.
    value_cases *params;   ///< By id.
    ACTLI_ARRAY(variable) variables;
    size_t threshold_count;
    /// The controller's memory: pending requests, running actions, and finishes and cooldowns. All
    /// are false in a new controller, and a counterexample makes as few of them true as it can.
    wire_list requests, runs, timers;
    ACTLI_ARRAY(usual_value) usual;
    /// While it holds, a resource whose maximum is a parameter at 0 is empty. Such a maximum
    /// switches a move off until it is raised, so the move is not called dead for that.
    wire zero_maxima;
} model;

// tick.c

/// Free it by closing its circuit.
void model_open(model *m, const actl_moveset *moveset, const actl_param *overrides,
                size_t override_count);

/// Whether an action keeps a challenger of that priority, on its layer, from entering.
wire model_resists(model *m, const model_action *action, int32_t priority);

// conditions.c

/// Adds what the controller and the mover guarantee of the built-in facts and the resources.
void model_relate_facts(model *m);

/// A NULL condition holds.
wire model_condition(model *m, const char *text, int32_t view);

/// `function` is "held", "pressed" or another function of a button.
wire model_button(model *m, const char *function, const char *button);

// params.c

/// Whether a parameter of that name, which may be NULL, can change in play.
bool model_varies(const model *m, const char *param);

/// Whether a name in a condition stands for a parameter.
bool model_is_param(const model *m, const char *name);

/// The values of one side of a comparison. It has no cases unless it is made of constants and
/// parameters.
value_cases model_values(model *m, const actl_condition *operand);

// numbers.c

/// The same wire for the same name and value. `name` is not copied.
wire model_reaches(model *m, const char *name, float value);

/// Whether a built-in number, a game's number or a resource is at least `value`.
wire model_at_least(model *m, const char *number, float value);

wire model_compare(model *m, const actl_condition *comparison);

#endif
