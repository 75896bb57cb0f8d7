// The interpreter of scenes: what the runner and the built-in steps share.
#ifndef ACTLI_ENGINE_H
#define ACTLI_ENGINE_H

#include "scenario/definition.h"

/// How many steps one skip may run before it gives up.
enum { ACTLI_MAX_SKIP_VISITS = 16 * 1024 * 1024 };

typedef struct actli_reported {
    const actli_cell *node;
    const char *name;
} actli_reported;

/// What lasts for one call of actl_runner_step.
typedef struct actli_runner_pass {
    actl_events *events;
    uint32_t tick;
    uint32_t repeats;            ///< How often the running scene has looped without time passing.
    size_t visits;               ///< How many nodes have run. It bounds a skip.
    size_t emitted;              ///< How many events were emitted. It bounds a skip too.
    actli_reported reported[16]; ///< The latest mistakes, in a ring.
    size_t report_count;
    // What a skip learns from a tick. Steps in an endless loop tell it nothing.
    bool advancing; ///< Some step will end in its own time.
    bool changed;   ///< Some step ended.
    bool listening; ///< Some step waits for a change.
} actli_runner_pass;

/// A stack frame of the interpreter: one node's callback. A scene's outermost frame has no node.
typedef struct actli_frame {
    actl_call call; ///< First, so that a built-in step can get at the rest.
    actli_runner_pass *pass;
    struct actli_frame *parent;
    actli_pool_block *scene;
    actli_cell *node;
    actli_pool_block *replacement;
    actl_vec2 shift; ///< That of the block that the node is in.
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
float actli_query_value(actli_frame *parent, actli_cell *node);

/// The frame of the nearest step of that type around this one, or NULL.
actli_frame *actli_enclosing(const actl_call *call, uint16_t type);

/// Asks to go round again without time passing. False once the scene's share is used up.
bool actli_may_repeat(actli_frame *frame);

/// Reports a step that has failed, if that ends its scene and nothing has said why.
void actli_report_failure(const actli_frame *frame);

/// DONE if the change to the pool was `made`, and otherwise FAILED after a warning.
actl_step_status actli_done_unless_full(const actl_call *call, bool made);

/// Offers the game's events to the steps `request` and `wait_for`.
void actli_observe(const actl_call *call, const actl_event *events, size_t count);

/// Offers them an event that a scene has emitted. That is done at once, because the game gets no
/// turn to call actl_runner_observe between the ticks of a skip.
void actli_observe_own(const actl_call *call, const actl_event *event);

/// A scene that a skipped one starts is skipped with it, unless that would go round for ever.
void actli_inherit_skip(const actl_call *call, actli_pool_block *started);

/// Whether a `while` can make its own condition fail: that is random, or the loop changes a flag or
/// an item that it reads.
bool actli_can_end_itself(actli_frame *loop);

/// Where a new scene comes from, and where it goes.
typedef struct actli_scene_start {
    const actl_term *term;
    const actli_cell *step; ///< Instead of `term`: a tree that has never run.
    const char *queue;      ///< NULL for none.
    bool preempt;
    actli_pool_block *replaces;
} actli_scene_start;

/// NULL on an error.
actli_pool_block *actli_start_scene(const actl_script *script, actl_runner *runner,
                                    const actli_scene_start *launch, actl_error *error);

/// Marks a scene for its clean-up, and lets the next in its queue run.
void actli_stop_scene(actl_runner *runner, actli_pool_block *scene, actl_reason reason);

/// The `packet` that is the whole of a scene, if there is one.
actli_cell *actli_packet_of(const actli_pool_block *scene);

bool actli_is_skippable(const actli_pool_block *scene);

/// The id that the host gives an actor, or zero.
static inline uint32_t actli_host_find(const actl_call *call, const char *name) {
    return call->script->host.find ? call->script->host.find(call, name) : 0;
}

/// Reads a property through the host, with `x` and `y` in the scene's own coordinates.
bool actli_get_property(const actl_call *call, const char *object, const char *property,
                        float *value);

/// As actl_call_place, in the scene's own coordinates.
bool actli_own_place(const actl_call *call, uint32_t index, actl_vec2 *place, uint32_t *next);

/// Adding nothing would still turn a negative zero positive.
static inline float actli_shift_coordinate(float coordinate, float shift) {
    return shift != 0 ? coordinate + shift : coordinate;
}

static inline actl_vec2 actli_shift_point(actl_vec2 point, actl_vec2 shift) {
    return (actl_vec2){actli_shift_coordinate(point.x, shift.x),
                       actli_shift_coordinate(point.y, shift.y)};
}

/// After the host has refused a property: warns of it, or of the object if that is unknown.
/// Returns FAILED.
actl_step_status actli_warn_of_property(const actl_call *call, const char *object,
                                        const char *property);

/// Sets a property through the host: DONE, or FAILED after a warning.
actl_step_status actli_set_property(const actl_call *call, const char *object, const char *property,
                                    float value);

// The locals of built-in steps that other files read or write.
enum { ACTLI_NAMED_LOCKS };
enum { ACTLI_SAY_LINE, ACTLI_SAY_TIMED, ACTLI_SAY_TICKS, ACTLI_SAY_CONFIRMED, ACTLI_SAY_LOCALS };
/// OFFERED has a bit for each option in view. CHOSEN counts options from 1.
enum { ACTLI_STATE_MENU, ACTLI_STATE_OFFERED, ACTLI_STATE_CHOSEN, ACTLI_STATE_LOCALS };

/// A state's option by its index among all its options, or NULL.
actli_cell *actli_option(const actli_cell *state, uint32_t index);

#endif
