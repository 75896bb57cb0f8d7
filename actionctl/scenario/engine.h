// Running trees: what the runner and the built-in steps share.
#ifndef ACTLI_ENGINE_H
#define ACTLI_ENGINE_H

#include "scenario/definition.h"

typedef struct actli_reported {
    const actli_cell *node;
    const char *name;
} actli_reported;

/// One call of actl_runner_step.
typedef struct actli_pass {
    actl_events *events;
    uint32_t tick;
    uint32_t repeats;            ///< Of the scene being run.
    size_t visits;               ///< Of nodes, to bound a skip.
    size_t emitted;              ///< Events, likewise.
    actli_reported reported[16]; ///< The latest mistakes, in a ring.
    size_t report_count;
    // What a skip learns from a tick. Steps in an endless loop tell it nothing.
    bool advancing; ///< Some step will end in its own time.
    bool changed;   ///< Some step ended.
    bool listening; ///< Some step waits for a change.
} actli_pass;

/// A node's callback in progress. A scene's outermost frame has no node.
typedef struct actli_frame {
    actl_call call; ///< First, so that a built-in step can get at the rest.
    actli_pass *pass;
    struct actli_frame *parent;
    actli_block *scene;
    actli_cell *node;
    actli_block *replacement;
    uint32_t depth;
    bool endless; ///< Its arguments run in an endless loop.
    bool updating;
    bool delegated; ///< It has run one of its arguments.
    bool explained; ///< It has warned, or one of its arguments has failed.
} actli_frame;

static inline actli_frame *actli_frame_of(const actl_call *call) {
    return (actli_frame *)call;
}

/// Runs a tick of a step that is an argument of `parent`'s node, and cleans it up if it ends.
/// Only the root of a replacement gives ACTL_STEP_REPLACE.
actl_step_status actli_run_step(actli_frame *parent, actli_cell *node);

/// Cleans up a step that has started, its arguments first.
void actli_end_step(actli_frame *parent, actli_cell *node, actl_reason reason);
void actli_suspend_step(actli_frame *parent, actli_cell *node);

/// The value of a number or a query.
float actli_evaluate(actli_frame *parent, actli_cell *node);

/// The argument that a step's cursor is at, or NULL.
actli_cell *actli_current(const actli_cell *node);
void actli_set_current(actli_cell *node, const actli_cell *argument);

/// The frame of the nearest step of that type around this one, or NULL.
actli_frame *actli_enclosing(const actl_call *call, uint16_t type);

/// Asks to go round again without time passing. False once the scene's share is used up.
bool actli_may_repeat(actli_frame *frame);

/// Reports a step that has failed, if that ends its scene and nothing has said why.
void actli_report_failure(const actli_frame *frame);

/// DONE if the change to the pool was `made`, and otherwise FAILED after a warning.
actl_step_status actli_done_unless_full(const actl_call *call, bool made);

/// A local or an argument as a count or an id: rounded, and within 0 and UINT32_MAX.
uint32_t actli_whole(double value);

/// Visits the steps that have started and not ended, in live scenes.
typedef struct actli_visitor {
    const actl_runner *runner;
    bool idle_branches; ///< Also those that a dynamic_if has put aside.
    void (*visit)(struct actli_visitor *visitor, actli_cell *step);
    void *user;
    actli_block *scene; ///< The one being visited.
} actli_visitor;

void actli_visit_steps(actli_visitor *visitor);

/// Offers the game's events to the steps `request` and `wait_for`.
void actli_observe(const actl_call *call, const actl_event *events, size_t count);

/// Offers them an event of a scene's own. It cannot wait for the game to show it: the game gets no
/// turn between the ticks of a skip.
void actli_announce(const actl_call *call, const actl_event *event);

/// Runs a tick of a scene, and then the clean-ups that are owed.
void actli_run_scene(const actli_frame *tick, actli_block *scene);

/// Runs through the scenes that were told to skip, and marks them ACTLI_MARK_SKIPPED.
void actli_run_skips(const actli_frame *tick);

/// A scene that a skipped one starts is skipped with it, unless that would go round for ever.
void actli_pass_on_skip(const actl_call *call, actli_block *started);

/// Whether a `while` can make its own condition fail: that is random, or the loop changes a flag or
/// an item that it reads.
bool actli_can_end_itself(actli_frame *loop);

/// Where a new scene comes from, and where it goes.
typedef struct actli_launch {
    const actl_term *term;
    const actli_cell *step; ///< Instead of `term`: a tree that has never run.
    const char *queue;      ///< NULL for none.
    bool preempt;
    actli_block *replaces;
} actli_launch;

/// NULL on an error.
actli_block *actli_start_scene(const actl_script *script, actl_runner *runner,
                               const actli_launch *launch, actl_error *error);

/// Marks a scene for its clean-up, and lets the next in its queue run.
void actli_stop_scene(actl_runner *runner, actli_block *scene, actl_reason reason);

/// The `packet` that is the whole of a scene, if there is one.
actli_cell *actli_packet_of(const actli_block *scene);

bool actli_is_skippable(const actli_block *scene);

/// After the host has refused a property: warns of it, or of the object if that is unknown.
/// Returns FAILED.
actl_step_status actli_warn_of_property(const actl_call *call, const char *object,
                                        const char *property);

/// Sets a property through the host: DONE, or FAILED after a warning.
actl_step_status actli_set_property(const actl_call *call, const char *object, const char *property,
                                    float value);

/// The place that the arguments from `index` give, as a name or as x and y, or false after a
/// warning. `next` gets the index of the argument after it.
bool actli_place_argument(const actl_call *call, uint32_t index, actl_vec2 *place, uint32_t *next);

// The locals that the view reads.
enum { ACTLI_NAMED_LOCKS };
enum { ACTLI_SAY_LINE, ACTLI_SAY_TIMED, ACTLI_SAY_TICKS, ACTLI_SAY_CONFIRMED, ACTLI_SAY_LOCALS };
/// OFFERED has a bit for each option in view. CHOSEN counts options from 1.
enum { ACTLI_STATE_MENU, ACTLI_STATE_OFFERED, ACTLI_STATE_CHOSEN, ACTLI_STATE_LOCALS };

/// A state's option by its index among all its options, or NULL.
actli_cell *actli_option(const actli_cell *state, uint32_t index);

#endif
