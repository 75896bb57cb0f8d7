// The steps of one controller's tick: sense, arbitrate, act (in act.h) and finish. step.c runs them
// in that order, and explain/ runs the first two on a copy of the controller.
#ifndef ACTLI_TICK_H
#define ACTLI_TICK_H

#include "controller/memory.h"

/// The arguments of one call on one controller, which every step of the tick is given.
typedef struct actli_tick {
    const actl_moveset *moveset;
    actl_controller *controller;
    const actl_input *input;
    actl_events *events;      ///< NULL if they are dropped.
    const actl_output *below; ///< While an upper layer acts: the output of the layers below it.
} actli_tick;

/// Whether an action is a candidate to enter, or else why not.
typedef enum actli_eligibility {
    ACTLI_ELIGIBLE,
    ACTLI_NOT_REQUESTED,
    ACTLI_DISABLED,
    ACTLI_CONDITION_FAILS, ///< Its `when` is false.
    ACTLI_WAITING,         ///< It finished or gave way, and its `when` has not been false since.
    ACTLI_ON_COOLDOWN,
    ACTLI_CANNOT_PAY,
} actli_eligibility;

/// What arbitration decided on a layer.
typedef struct actli_choice {
    int32_t winner;     ///< ACTLI_NONE leaves the layer empty.
    bool switches;      ///< The running action, if any, exits, and the winner, if any, enters.
    actl_reason reason; ///< For the exit.
    bool accepts;       ///< The winner enters on a request.
    bool new_phase;     ///< The running action has come to the end of a phase.
    // Filled by actli_commit.
    float payload;
    actli_run_state before; ///< What ran on the layer until the switch.
} actli_choice;

/// A layer's run, with its action and phase looked up.
typedef struct actli_running {
    actli_run_state *run;
    const actli_action *action;
    const actli_phase *phase;
} actli_running;

/// The layer must have an action.
ACTLI_INLINE actli_running actli_running_on(const actli_tick *tick, int32_t layer) {
    actli_run_state *run = &tick->controller->runs[layer];
    const actli_action *action = &tick->moveset->actions[run->action];
    return (actli_running){run, action, &action->phases[run->phase]};
}

static inline bool actli_test(const actli_tick *tick, const actli_condition *condition) {
    return actli_holds(tick->moveset, condition, actli_facts(tick->moveset, tick->controller));
}

/// Stamps an event with the tick's number and the actor, and appends it.
static inline void actli_report_event(const actli_tick *tick, actl_event event) {
    event.tick = tick->controller->tick;
    event.actor = tick->input->actor;
    actl_events_push(tick->events, &event);
}

/// Reports a warning that names a layer's action.
static inline void actli_warn(const actli_tick *tick, int32_t layer, const char *what) {
    const int32_t action = tick->controller->runs[layer].action;
    const char *name =
        action < 0 ? tick->moveset->layers[layer].name : tick->moveset->actions[action].name;
    actli_report_event(tick,
                       (actl_event){.type = ACTL_EVENT_WARNING, .name = name, .detail = what});
}

/// Refuses a controller of another layout or in a step, and NaN or infinity in the input.
actl_result actli_check_step(const actli_tick *tick);

// Sensing: sense.c.

/// Takes in the buttons; then, unless the controller is frozen, derives the ActionState, takes in
/// requests, refills resources and works out the facts. False if it is frozen.
bool actli_sense_tick(const actli_tick *tick);

// The queue of requests: requests.c.

actl_result actli_queue_request(const actl_moveset *moveset, actl_controller *controller,
                                int32_t signal, float payload);

/// The longest input buffer, in ticks, among the actions that listen to a signal.
int32_t actli_signal_buffer(const actli_tick *tick, int32_t signal);

/// Starts to try the newest request for each signal, and rejects those that it replaces.
void actli_take_requests(const actli_tick *tick);

void actli_reject(const actli_tick *tick, int32_t signal, actl_reason reason, const char *detail);

/// Rejects the request being tried for a signal and, if `queued`, those still to be tried.
void actli_reject_pending(const actli_tick *tick, int32_t signal, actl_reason reason, bool queued);

// One action's eligibility: eligibility.c.

/// Whether an action could enter, without regard to priority.
actli_eligibility actli_check_eligibility(const actli_tick *tick, int32_t id);

/// The reason for which a layer's running action cannot go on, or ACTL_REASON_NONE.
actl_reason actli_exit_reason(const actli_tick *tick, int32_t layer);

/// The first cost that an action cannot pay, to enter or else for a further tick. NULL if none.
const actli_cost *actli_unpaid_cost(const actli_tick *tick, const actli_action *action,
                                    bool to_enter);

/// The first of the clauses that fails, or NULL.
const actli_clause *actli_failed_clause(const actli_tick *tick, actli_clauses clauses);

// Requests that run out of time: rejections.c.

/// The best reason so far to reject a request on its last try.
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

// Arbitration: arbitrate.c.

/// Whether a running action will have reached its full length after `frames` more ticks.
bool actli_is_used_up(const actl_moveset *moveset, const actl_controller *controller,
                      const actli_run_state *run, int32_t frames);

/// Advances a layer's running action by a frame, and publishes its tags. Returns whether a phase
/// begins.
bool actli_advance_layer(const actli_tick *tick, int32_t layer);

/// Picks a layer's winner, and changes nothing in the controller.
void actli_pick(const actli_tick *tick, int32_t layer, actli_choice *choice);

/// Applies a choice: costs, cooldowns, tags and the consumed request. No callback runs.
void actli_commit(const actli_tick *tick, int32_t layer, actli_choice *choice);

/// Advances, picks and commits on every layer, and answers the requests whose time is up. Returns
/// whether any layer switches or begins a phase.
bool actli_arbitrate(const actli_tick *tick, actli_choice *choices);

// Stopping: lifetime.c.

/// Exits a layer's running action outside a step, and leaves the layer empty.
void actli_force_exit(const actli_tick *tick, int32_t layer, actl_reason reason);

/// Ends a tick on which a callback asked to stop or destroy its own controller.
void actli_apply_deferred(const actli_tick *tick, actl_output *out);

#endif
