// The stages of one controller's tick. step.c runs them in order, and explain runs the first ones
// on a copy.
#ifndef ACTLI_TICK_H
#define ACTLI_TICK_H

#include "controller/memory.h"

/// One call on one controller.
typedef struct actli_tick {
    const actl_moveset *moveset;
    actl_controller *controller;
    const actl_input *input;
    actl_events *events; ///< NULL if they are dropped.
} actli_tick;

/// Why an action is no candidate, or why the running one cannot go on.
typedef enum actli_obstacle {
    ACTLI_CLEAR,
    ACTLI_NOT_REQUESTED,
    ACTLI_DISABLED,
    ACTLI_CONDITION, ///< Its `when` fails, or for the running action its `while`.
    ACTLI_WAITING,   ///< It finished or gave way, and its `when` has not been false since.
    ACTLI_COOLING,
    ACTLI_UNPAID,
} actli_obstacle;

/// What arbitration decided on a layer.
typedef struct actli_choice {
    int32_t winner;     ///< ACTLI_NONE leaves the layer empty.
    bool switches;      ///< The running action, if any, exits, and the winner, if any, enters.
    actl_reason reason; ///< For the exit.
    bool accepts;       ///< The winner enters on a request.
    // Filled by actli_commit.
    float payload;
    actli_run_state before;
} actli_choice;

/// What a callback's context belongs to.
typedef struct actli_call {
    actl_context context;
    const actli_tick *tick;
    const actli_action *action; ///< NULL in the predicate of a named fact.
    actli_run_state *run;
} actli_call;

/// Refuses a controller of another layout or in a step, and NaN or infinity in the input.
actl_result actli_check_step(const actli_tick *tick);

/// Takes in the buttons; then, unless the controller is frozen, derives the ActionState, takes in
/// requests, refills resources and works out the facts. False if it is frozen.
bool actli_begin_tick(const actli_tick *tick);

/// Whether a run's ticks are used up once it has advanced by `frames`.
bool actli_is_used_up(const actl_moveset *moveset, const actl_controller *controller,
                      const actli_run_state *run, int32_t frames);

/// Advances a layer's running action by a frame, and publishes its tags.
void actli_advance_layer(const actli_tick *tick, int32_t layer);

/// Judges an action as a challenger, without regard to priority.
actli_obstacle actli_judge(const actli_tick *tick, int32_t id);

/// The reason for which a layer's running action cannot go on, or ACTL_REASON_NONE.
actl_reason actli_judge_running(const actli_tick *tick, int32_t layer);

/// Picks a layer's winner, and changes nothing.
actli_choice actli_pick(const actli_tick *tick, int32_t layer);

/// Makes the choice so: costs, cooldowns, tags and the consumed request. No callback runs.
void actli_commit(const actli_tick *tick, int32_t layer, actli_choice *choice);

/// Advances, picks and commits on every layer, and answers the requests whose time is up. Returns
/// whether any layer switches.
bool actli_arbitrate(const actli_tick *tick, actli_choice *choices);

/// The first of the clauses that fails, or NULL.
const actli_clause *actli_failed_clause(const actli_tick *tick, actli_clauses clauses);

/// Sets the tags among the facts to those of the running actions.
void actli_publish_tags(const actl_moveset *moveset, actl_controller *controller);

// Requests.

actl_result actli_queue_request(const actl_moveset *moveset, actl_controller *controller,
                                int32_t signal, float payload);

/// The longest buffer of the actions that hear a signal.
int32_t actli_signal_buffer(const actli_tick *tick, int32_t signal);

/// Starts to try the newest request for each signal, and answers those that it displaces.
void actli_take_requests(const actli_tick *tick);

void actli_reject(const actli_tick *tick, int32_t signal, actl_reason reason, const char *detail);

/// Rejects the request being tried for a signal and, if `queued`, those still to be tried.
void actli_reject_pending(const actli_tick *tick, int32_t signal, actl_reason reason, bool queued);

/// The best answer so far for a request on its last try.
typedef struct actli_refusal {
    actl_reason reason;
    int32_t weight;
    const char *detail;
} actli_refusal;

/// Notes, by signal, why a layer turns requests down. It runs before the layer's choice is
/// committed, while the facts are those that decided.
void actli_note_refusals(const actli_tick *tick, int32_t layer, int32_t winner,
                         actli_refusal *refusals);

/// Rejects the requests that have had their last try, and ages the rest.
void actli_expire_requests(const actli_tick *tick, const actli_refusal *refusals);

// Callbacks.

/// Fills in the tick and the actor, and appends the event.
void actli_report_event(const actli_tick *tick, actl_event event);

/// Runs an action's exit callback and reports it. `run` is what the layer held.
void actli_exit_action(const actli_tick *tick, actli_run_state *run, actl_reason reason,
                       const char *successor, actl_output *out);

/// Exits a layer's running action outside a step, and leaves the layer empty.
void actli_abandon(const actli_tick *tick, int32_t layer, actl_reason reason);

/// Runs a switch's exit and enter callbacks.
void actli_switch(const actli_tick *tick, int32_t layer, actli_choice *choice, actl_output *out);

/// Runs the callbacks of the layers above the base, and adds what they do to the output. `choices`
/// is NULL if no layer switches.
void actli_run_upper_layers(const actli_tick *tick, actli_choice *choices, actl_output *out);

/// Makes an output that a callback spoilt harmless, with a warning that names the layer's action.
void actli_mend_output(const actli_tick *tick, int32_t layer, actl_output *out);

/// Adds the phase's hitbox, and marks the hitboxes with the action's swing.
void actli_arm(const actli_tick *tick, int32_t layer, actl_output *out);

/// Ends a tick on which a callback asked to stop or destroy its own controller.
void actli_apply_deferred(const actli_tick *tick, actl_output *out);

// Saves.

/// The action that goes on with a run of the one so described, or ACTLI_NONE.
int32_t actli_find_successor(const actl_moveset *moveset, const char *action, const char *layer,
                             const char *behaviour);

/// actl_controller_load, but on an error the memory holds no controller.
actl_result actli_read_controller(const actl_moveset *moveset, void *memory, const void *data,
                                  size_t size, actl_error *error);

#endif
