// Writing an action: the ActionState that it reads, and the behaviour that it runs.
#ifndef ACTIONCTL_ACTION_H
#define ACTIONCTL_ACTION_H

#include <actionctl/events.h>
#include <actionctl/input.h>
#include <actionctl/motion.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_moveset actl_moveset;
typedef struct actl_controller actl_controller;

/// The ActionState: all that actions know on one tick. Each step derives it from the last one, and
/// nothing changes it until the next. The game's own facts and numbers are part of it, and are read
/// through actl_fact and actl_number.
typedef struct actl_state {
    actl_body body;
    /// Where to go. Its x counts only if `move_x` is not 0, and its y only if `move_y` is not 0.
    actl_vec2 target;
    float pace;                       ///< The share of top speed that is wanted, up to 1.
    actl_vec2 knockback;              ///< Of the last hit.
    uint32_t tick;                    ///< Steps taken before this one.
    uint16_t held, pressed, released; ///< Masks of actl_button.
    /// Buttons that came up after their signal was last requested. A jump is cut short by this and
    /// not by `held`, so that one requested with no button at all is a full jump.
    uint16_t let_go;
    int8_t move_x, move_y; ///< The way to the target: -1 or 1, and 0 if there is none or it is met.
    int8_t facing;         ///< -1 or 1.
    int8_t hit_side;       ///< The way that the last hit knocks: -1 or 1.
    /// The character is rising by a jump of its own. An action sets this in its output. The ground,
    /// the apex, a hit and an outside impulse clear it.
    bool jumping;
    bool hit;      ///< A hit arrived on this tick.
    bool launched; ///< An outside impulse arrived on this tick.
    bool struck;   ///< One of its own hitboxes connected just before this tick.
} actl_state;

/// One word of an action's own memory.
typedef union actl_local {
    float f;
    int32_t i;
} actl_local;

/// What a callback is told about its own run. It lasts for the call.
typedef struct actl_context {
    const float *params; ///< The behaviour's parameters, in its order, with modifiers applied.
    actl_local *locals;  ///< The behaviour's locals, in its order. Zeroed on entry.
    void *user;          ///< The `user` of the step's actl_input.
    const actl_moveset *moveset;
    const actl_controller *controller;
    int32_t frame;       ///< Ticks since it entered: 0 in `enter` and in the first `update`.
    int32_t phase;       ///< The index of its phase; 0 if it has none.
    int32_t phase_frame; ///< Ticks since that phase began.
    float dt;            ///< Seconds a tick.
    float payload;       ///< In `enter` and the first `update`: what the request carried.
    actl_reason reason;  ///< In `exit`: why the action ends.
    bool speculative;    ///< A trial step: do not write through `user`.
    uint32_t actor;      ///< The `actor` of the step's actl_input. On a stage, an actl_actor.
    int32_t param_count; ///< How many `params` there are.
} actl_context;

/// An action's enter, update or exit.
typedef void actl_action_fn(const actl_state *state, actl_output *out, actl_context *context);

/// A precondition in C. It runs once on every tick, before arbitration, and must change nothing.
typedef bool actl_predicate_fn(const actl_state *state, const actl_context *context);

typedef struct actl_param {
    const char *name;
    float value;
} actl_param;

enum { ACTL_MAX_BEHAVIOUR_PARAMS = 32, ACTL_MAX_LOCALS = 16 };

/// What an action does. Lists of names are separated by spaces, and a callback refers to an entry
/// by its place in the list, from 0: its slot.
typedef struct actl_behaviour_desc {
    const char *name;
    actl_action_fn *enter, *update, *exit;
    /// Its parameters, with their defaults. Behaviours that name the same parameter share it.
    const actl_param *params;
    size_t param_count;
    /// Facts that it reads, sets or forgets. One that the moveset lacks is added as a transient
    /// fact.
    const char *facts;
    /// Numbers and resources that it reads or spends. One that the moveset lacks is added.
    const char *numbers;
    const char *locals; ///< Floats, unless marked: "anchor_x anchor_y side:int".
    /// Runs as the moveset is built, and may rewrite the behaviour's parameters for the whole
    /// moveset: to turn a height and a time into a speed and gravity, for one. It runs again with
    /// the values that modifiers give, so its results must depend on its arguments alone.
    void (*derive)(float *params, float dt);
    /// A promise that it never finishes by its own choice, which lets `actionctl check` prove more.
    bool endless;
    /// The name of a behaviour to build on, such as the stock "move". Where a callback here is
    /// NULL, the base's runs in its place. A callback that is given can run the base's with
    /// actl_run_base.
    const char *base;
    void *reserved[3];
} actl_behaviour_desc;

// Given a slot that the behaviour lacks, these functions return false or 0, and change nothing.

/// Whether the fact in a slot holds on this tick.
ACTL_API bool actl_fact(const actl_context *context, int32_t slot);

/// The value of the number, or what is left of the resource, in a slot.
ACTL_API float actl_number(const actl_context *context, int32_t slot);

/// Sets a plain fact, from the next tick on.
ACTL_API void actl_put_fact(actl_context *context, int32_t slot, bool value);

/// Clears a fact's history, so that `within` fails until it holds again. Spends coyote time.
ACTL_API void actl_forget(actl_context *context, int32_t slot);

/// Takes from a resource, down to 0; a negative amount gives back, up to its maximum.
ACTL_API void actl_spend(actl_context *context, int32_t slot, float amount);

/// Ends the action: it has no more updates, and exits on the next tick.
ACTL_API void actl_finish(actl_context *context);

/// Freezes the character for the ticks after this one.
ACTL_API void actl_pause(actl_context *context, int32_t ticks);

/// Requests a signal for the next tick. False if no action listens to it.
ACTL_API bool actl_signal(actl_context *context, const char *signal, float payload);

/// Emits an ACTL_EVENT_EMIT. `name` is not copied: give a string literal.
ACTL_API void actl_emit(actl_context *context, const char *name, float value, actl_vec2 vector);

/// Runs the callback that the running one overrides: its `enter`, `update` or `exit`. For a
/// behaviour, that is the callback of its `base`, which has parameters, slots and locals of its
/// own. For an action's own callback, it is that of the action's behaviour. If there is no such
/// callback, this does nothing.
ACTL_API void actl_run_base(const actl_state *state, actl_output *out, actl_context *context);

/// The horizontal velocity that goes to the target at `speed`, times the pace, without passing it.
ACTL_API float actl_steer(const actl_state *state, float speed, float dt);

#ifdef __cplusplus
}
#endif

#endif
