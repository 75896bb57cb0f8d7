// Brains: the behaviour language of states, atoms and methods. A brain chooses what a character
// wants, by calling the game's functions; it knows nothing of controllers. See docs/ai.md.
//
// A brain is immutable, and copies its text and its bindings, but not what `data` points to. Agents
// of one brain may step on different threads.
#ifndef ACTIONCTL_BRAIN_H
#define ACTIONCTL_BRAIN_H

#include <actionctl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A compiled `.brain` text, which any number of agents share.
typedef struct actl_brain actl_brain;

/// One user of a brain. It is plain data, and starts zeroed.
typedef struct actl_agent {
    uint32_t state; ///< Private: see actl_agent_state.
    uint32_t ticks; ///< Ticks since it entered its state: 0 on the tick that it did.
    uint32_t busy;  ///< Private.
    uint32_t actor; ///< The game's id for the agent, passed to atoms and methods. It may be zero.
} actl_agent;

/// What an atom or a method is told. It lasts for the call.
typedef struct actl_brain_call {
    const char *name;     ///< As the text has it.
    const char *argument; ///< The part of the name that a binding's `*` stood for, or "".
    const actl_agent *agent;
    void *user;     ///< As given to the step.
    void *data;     ///< The binding's.
    float number;   ///< What a binding's `#` stood for, or 0.
    int32_t line;   ///< Where the text first uses the name, for messages.
    uint32_t actor; ///< The agent's `actor`. On a stage, the actor that the call is for.
} actl_brain_call;

/// An atom may be asked any number of times on a tick, so it should change nothing.
typedef bool actl_atom_fn(const actl_brain_call *call);
typedef void actl_method_fn(const actl_brain_call *call);

/// Gives a name its meaning as an atom, a method or both. A last `*` stands for any ending, and a
/// last `#` for a number, in which `_` is the decimal point: "near_#" binds `near_2_5`. The first
/// binding that fits is taken.
typedef struct actl_brain_binding {
    const char *name;
    actl_atom_fn *atom;
    actl_method_fn *method;
    void *data;
    void *reserved[2];
} actl_brain_binding;

typedef struct actl_brain_desc {
    size_t size;
    const char *text; ///< If NULL, `path` is read.
    size_t length;    ///< Of `text`. Zero means up to its NUL.
    const char *path; ///< Named in diagnostics.
    const actl_brain_binding *bindings;
    size_t binding_count;
    /// Names in use that nothing binds give a warning instead of an error. Such an atom is false,
    /// and such a method does nothing.
    bool allow_unbound;
    actl_report_fn *report; ///< Hears of every error and warning. May be NULL.
    void *report_user;
    actl_allocator allocator;
    /// Do not warn of unused names and unreachable states, which do no harm in play.
    bool skip_remarks;
} actl_brain_desc;

/// Compiles a brain. Warnings do not fail it, and `error` gets the first error.
ACTL_API actl_brain *actl_brain_create(const actl_brain_desc *desc, actl_error *error);

/// Frees a brain, which may be NULL.
ACTL_API void actl_brain_destroy(actl_brain *brain);

typedef enum actl_brain_list {
    ACTL_BRAIN_STATES = 1,
    ACTL_BRAIN_ATOMS = 2,
    ACTL_BRAIN_METHODS = 3,
} actl_brain_list;

/// A brain's declared names of one kind, in order from 0; NULL past the last.
ACTL_API const char *actl_brain_name(const actl_brain *brain, actl_brain_list list, size_t index);

/// An atom or a method that a brain uses, for tools.
typedef struct actl_brain_word {
    const char *name, *argument; ///< As in actl_brain_call.
    actl_atom_fn *atom;          ///< The binding's.
    actl_method_fn *method;      ///< The binding's.
    actl_error place;            ///< The file, line, column and excerpt of its first use.
} actl_brain_word;

/// Describes the atom or method that actl_brain_name gives for `list` and `index`. It returns false
/// if there is none, or the brain never uses it.
ACTL_API bool actl_brain_describe(const actl_brain *brain, actl_brain_list list, size_t index,
                                  actl_brain_word *word);

/// Runs an agent for one tick, on which the state changes at most once. It allocates nothing. An
/// agent's first tick begins with the initial state's `methods_before`. From inside the agent's own
/// atoms and methods, this function, actl_agent_stop and actl_agent_reload give ACTL_ERROR_BUSY.
ACTL_API actl_result actl_agent_step(const actl_brain *brain, actl_agent *agent, void *user);

/// Stops an agent: runs its state's `methods_after`, if it has started, and leaves it as new.
ACTL_API actl_result actl_agent_stop(const actl_brain *brain, actl_agent *agent, void *user);

/// Hot reload: moves an agent to the state of the same name in `to`, and calls nothing. If there is
/// none, the agent is stopped in `from`, and so starts anew on its next step.
ACTL_API actl_result actl_agent_reload(const actl_brain *from, const actl_brain *to,
                                       actl_agent *agent, void *user);

/// The name of an agent's state; NULL before its first step. With `ticks`, it is all that a save
/// needs.
ACTL_API const char *actl_agent_state(const actl_brain *brain, const actl_agent *agent);

/// Puts an agent in a state and calls nothing, as when a save is loaded.
ACTL_API actl_result actl_agent_restore(const actl_brain *brain, actl_agent *agent,
                                        const char *state, uint32_t ticks);

#ifdef __cplusplus
}
#endif

#endif
