// A script: named scenarios, and the steps, queries and host callbacks that they may use.
// runner.h plays them, and docs/scenarios.md lists the built-in steps.
//
// A script copies its text and descriptors. It is immutable, so threads and runners may share it.
#ifndef ACTIONCTL_SCRIPT_H
#define ACTIONCTL_SCRIPT_H

#include <actionctl/events.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_script actl_script;
typedef struct actl_runner actl_runner;

/// A scenario built in C: the tree that its text would give. It is a call if it has `call`, a text
/// if it has `text`, and otherwise a number. Operators are calls: "!", "&&", "||", "<", "==", "+".
typedef struct actl_term {
    const char *call;
    const char *text;
    float number;
    uint32_t count; ///< Of `arguments`.
    const struct actl_term *arguments;
    const void *reserved;
} actl_term;

#ifndef __cplusplus
/// Shorthands, which last to the end of their block: ACTL_CALL("wait", ACTL_NUMBER(30)).
#define ACTL_NUMBER(value) ((actl_term){.number = (value)})
#define ACTL_TEXT(value) ((actl_term){.text = (value)})
#define ACTL_CALL0(name) ((actl_term){.call = (name)})
#define ACTL_CALL(name, ...)                                                                       \
    ((actl_term){.call = (name),                                                                   \
                 .count = sizeof((actl_term[]){__VA_ARGS__}) / sizeof(actl_term),                  \
                 .arguments = (actl_term[]){__VA_ARGS__}})
#endif

/// What a step reports.
typedef enum actl_step_status {
    ACTL_STEP_DONE = 0,
    ACTL_STEP_RUNNING = 1,
    ACTL_STEP_FAILED = 2,
    ACTL_STEP_TERMINATE = 3, ///< Done, and so is the sequence, parallel or race around it.
    ACTL_STEP_REPLACE = 4,   ///< Only as the result of actl_call_replace.
} actl_step_status;

/// What a step or a query is told. It lasts for the callback, which may use any function of
/// runner.h on `runner` but those that step, observe, save or load it.
typedef struct actl_call {
    const actl_script *script;
    actl_runner *runner;
    void *user;     ///< As given to actl_runner_step.
    void *context;  ///< The host's.
    double *locals; ///< The step's memory: zero at its start, and kept in snapshots and saves.
    uint32_t scene; ///< The id of the running scenario that it is part of.
    uint32_t ticks; ///< How many updates it has had before this one.
    /// In `cleanup`: FINISHED, FAILED, REPLACED, or INTERRUPTED if something else ended it.
    actl_reason reason;
    bool skipping; ///< The scene is being skipped: leave out sound and show.
    /// The actor that the scene runs for, or zero. On a stage, it is the player who fired the
    /// trigger, or the actor whose brain started it. A scene that it starts has the same.
    uint32_t actor;
} actl_call;

/// An argument that is a number or a condition (1 or 0), worked out now; else `fallback`.
ACTL_API float actl_call_number(const actl_call *call, uint32_t index, float fallback);

/// An argument that is a text; else NULL. It lasts until the runner next steps.
ACTL_API const char *actl_call_text(const actl_call *call, uint32_t index);

/// Reads a place from the arguments at `index`: either x and y, or the name of an object. `next`
/// gets the index of the argument after the place. For an unknown name, it warns and returns false.
ACTL_API bool actl_call_place(const actl_call *call, uint32_t index, actl_vec2 *place,
                              uint32_t *next);

/// How far actl_runner_shift has moved the world since the step's scene started. Add it to
/// coordinates from the step's numbers or locals. actl_call_place adds it by itself.
ACTL_API actl_vec2 actl_call_shift(const actl_call *call);

/// Adds an event to this tick's, with `tick` and `scene` filled in.
ACTL_API void actl_call_emit(const actl_call *call, const actl_event *event);

/// Reports a mistake with a warning event and through the host's `report`, and returns
/// ACTL_STEP_FAILED. `name` is the word at fault, or NULL. Neither text is copied.
ACTL_API actl_step_status actl_call_warn(const actl_call *call, const char *name,
                                         const char *problem);

/// What a name in a scenario stands for.
typedef enum actl_name_kind {
    ACTL_NAME_ACTOR = 0,
    ACTL_NAME_OBJECT = 1, ///< An actor is one too.
    ACTL_NAME_ACTION = 2,
    ACTL_NAME_SIGNAL = 3,
} actl_name_kind;

/// Reports a name as a mistake unless the host's `knows` accepts it. It gives no event and fails
/// nothing, so use it in a query, or in a step that can go on without what is named.
ACTL_API void actl_call_check_name(const actl_call *call, actl_name_kind kind, const char *name);

/// Swaps the running step for `step`, which starts on the same tick, after this one's clean-up.
/// Return its result from `update`: ACTL_STEP_REPLACE, or ACTL_STEP_FAILED after a warning event.
ACTL_API actl_step_status actl_call_replace(const actl_call *call, const actl_term *step);

enum { ACTL_MAX_STEP_LOCALS = 32 };

/// A step of the game's own, which is also what the command queue calls a command. With `query` in
/// place of the other callbacks, it is a condition or a number. `actionctl check` warns of a step
/// that it does not know, and a game refuses a script that uses one which it has not registered.
typedef struct actl_step_desc {
    const char *name;
    /// A letter for each argument: `t` for a text, `n` for a number or condition. `?` after one
    /// makes it optional, `*` repeats it, and a space begins another form: "tnn? tt".
    const char *parameters;
    uint32_t local_count;
    /// Another step or a scenario of the same name replaces this one, where that would otherwise be
    /// an error. A library can so add a step without breaking a game that already uses the name.
    bool overridable;
    void (*start)(const actl_call *call); ///< Optional. Just before the first update.
    /// Once a tick. Without it, the step is done as soon as it has started.
    actl_step_status (*update)(const actl_call *call);
    /// Stands in for `update` on the ticks that a skip runs through: apply the final effect and be
    /// done. A step that ends by counting ticks gives its `update` here, and keeps its place in the
    /// order of effects. Without it `update` is used, and a skip does not wait for it to end.
    actl_step_status (*skip)(const actl_call *call);
    /// Optional. It is paused, pre-empted or in an idle branch: let go until the next update.
    void (*suspend)(const actl_call *call);
    /// Optional. Exactly once for each start, however the step ends, and before the clean-up of
    /// the step around it.
    void (*cleanup)(const actl_call *call);
    float (*query)(const actl_call *call);
    void *reserved[2];
} actl_step_desc;

/// How the built-in steps reach the game's objects, which go by name. Any callback may be NULL,
/// and the steps that need it then fail. Those that return a bool say false for an unknown name.
typedef struct actl_script_host {
    void *context; ///< Passed on in every call.
    /// The id that an actor has in events, or zero.
    uint32_t (*find)(const actl_call *call, const char *actor);
    /// Reads a property; a fact reads as 1 or 0. Built-in steps use "x", "y" and "facing".
    bool (*get)(const actl_call *call, const char *object, const char *property, float *value);
    bool (*set)(const actl_call *call, const char *object, const char *property, float value);
    /// Steers an actor for this tick only, so nothing is left to release. DONE once it is there.
    /// While `call->skipping`, nothing else runs: carry the actor as far as a tick would.
    actl_step_status (*walk)(const actl_call *call, const char *actor, actl_vec2 target,
                             float pace);
    bool (*place)(const actl_call *call, const char *actor, actl_vec2 position);
    /// Makes a request. Its answer comes through actl_runner_observe.
    bool (*request)(const actl_call *call, const char *actor, const char *signal, float payload);
    /// Withdraws a request, or ends the action that accepted it.
    void (*cancel)(const actl_call *call, const char *actor, const char *signal);
    /// For a skip, which makes no request: in how many ticks the action would be seen to be over.
    /// Without it, a skipped request takes no time.
    uint32_t (*duration)(const actl_call *call, const char *actor, const char *signal,
                         float payload);
    /// A scene has ended and is cleaned up. `call->scene` is its id, and `call->reason` says why.
    void (*ended)(const actl_call *call, const char *name);
    /// Whether the game has or ever had something of that name. That tells a misspelt name from an
    /// actor that is gone, and affects only what is reported.
    bool (*knows)(const actl_call *call, actl_name_kind kind, const char *name);
    /// Hears of a mistake or a failed scene, with its place in the text, on each tick that meets
    /// it.
    void (*report)(const actl_call *call, const actl_error *warning);
    /// Whether an actor that walks is waiting for its route. The wait does not count toward the
    /// time limits of `walk_to`.
    bool (*is_planning)(const actl_call *call, const char *actor);
    void *reserved[1];
} actl_script_host;

typedef struct actl_script_desc {
    size_t size;
    const char *path; ///< The file to read, or with `text`, the name for diagnostics.
    const char *text; ///< With neither, the script has no named scenarios. Movesets are ignored.
    size_t length;    ///< Of `text`. Zero means up to its NUL.
    /// Its scenarios are this script's too, unless the text has one of that name. It must outlive
    /// this script, and its steps and host are not inherited.
    const actl_script *extends;

    const actl_step_desc *steps;
    size_t step_count;
    actl_script_host host;

    /// The bytes that a runner's scenes and flags may take. By default 32 KiB more than all the
    /// named scenarios and their flags take together, with at most 4 MiB for those.
    size_t capacity;
    /// No game is bound: an unknown step or query is a warning, and cannot be started.
    bool check_only;
    actl_report_fn *report; ///< Hears of every error and warning.
    void *report_user;
    actl_allocator allocator;
    int32_t tick_rate; ///< Steps a second, for the time limits of `walk_to`. By default 60.
} actl_script_desc;

/// Reads and checks a script. `error` gets the first error.
ACTL_API actl_script *actl_script_create(const actl_script_desc *desc, actl_error *error);

/// Frees a script, after its runners and the scripts that extend it.
ACTL_API void actl_script_destroy(actl_script *script);

/// The bytes that a runner's scenes and flags may take: the descriptor's `capacity`, or its
/// default.
ACTL_API size_t actl_script_capacity(const actl_script *script);

/// The name of a scenario, in the text's order; NULL past the last.
ACTL_API const char *actl_script_scenario(const actl_script *script, size_t index);

/// A scenario as it is written, for tools. It lasts as long as its script.
typedef struct actl_scenario {
    const char *name;
    const char **parameters;
    uint32_t parameter_count;
    actl_term body; ///< A parameter is a call without arguments.
    const char *at; ///< Private.
    bool faulty;    ///< Private.
} actl_scenario;

/// A scenario by index; NULL past the last. The script's own come first, and then those of the
/// scripts that it extends.
ACTL_API const actl_scenario *actl_script_scenario_at(const actl_script *script, size_t index);

/// The scenario that a term calls, or that a text names; otherwise NULL.
ACTL_API const actl_scenario *actl_script_resolve(const actl_script *script, const actl_term *term);

/// The step or query of that name, built in or the game's; or NULL.
ACTL_API const actl_step_desc *actl_script_step(const actl_script *script, const char *name);

/// Finds where a term of an actl_scenario is written, and fills the file, line, column and excerpt
/// of `place`. It returns false for any other term.
ACTL_API bool actl_script_locate(const actl_script *script, const actl_term *term,
                                 actl_error *place);

/// Whether a running scene could have that name: it is that of a scenario, a `named` step or a
/// queue.
ACTL_API bool actl_script_has_scene(const actl_script *script, const char *name);

/// Looks for a misspelling. If no scenario sets `flag`, but one sets a flag with nearly that name,
/// it returns that name. Otherwise it returns NULL.
ACTL_API const char *actl_script_similar_flag(const actl_script *script, const char *flag);

#ifdef __cplusplus
}
#endif

#endif
