// A moveset: the PassiveActions and AdhocActions of a character, compiled once and then shared.
// docs/arbitration.md gives the rules, and docs/conditions.md what a condition may say.
#ifndef ACTIONCTL_MOVESET_H
#define ACTIONCTL_MOVESET_H

#include <actionctl/action.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ACTL_MAX_ACTIONS = 256,
    ACTL_MAX_FACT_BITS = 1024, ///< Facts, tags, comparisons and histories together.
    ACTL_MAX_LAYERS = 4,
    ACTL_DEFAULT_TICK_RATE = 60, ///< Ticks a second.
    ACTL_MAX_TICKS = 60000,      ///< For any duration, buffer, cooldown or history.
    /// Write this for a real 0 in an integer field, such as `priority`, where 0 means the default.
    ACTL_ZERO = INT32_MIN,
};

typedef enum actl_action_kind {
    ACTL_PASSIVE = 1, ///< A PassiveAction runs whenever its condition holds. The default.
    ACTL_ADHOC = 2,   ///< An AdhocAction runs on request.
} actl_action_kind;

/// Statements, as between the braces of an `enter`, `update` or `exit`: see docs/blocks.md.
typedef struct actl_block_desc {
    const char *text;
    const char *file; ///< For warnings. May be NULL.
    int32_t line;     ///< The line of that file on which `text` starts. By default 1.
} actl_block_desc;

/// The blocks of an action or a phase. Each runs after the behaviour's callback of the same name,
/// and a phase's runs after its action's.
typedef struct actl_blocks_desc {
    actl_block_desc enter, update, exit;
} actl_blocks_desc;

typedef enum actl_guard {
    ACTL_GUARD_NONE = 1,  ///< The default for an action. A phase's default is its action's guard.
    ACTL_GUARD_FRONT = 2, ///< It blocks the hits that come from the side that it faces.
    ACTL_GUARD_ALL = 3,
} actl_guard;

/// Where a character can be hit, in place of its body.
typedef struct actl_hurtbox {
    actl_vec2 offset; ///< Of its centre, from the feet.
    actl_vec2 size;
} actl_hurtbox;

/// Frame data: the hitboxes, hurtbox, guard and pose of an action or a phase. Boxes are given
/// facing right. A phase has its action's hitboxes as well as its own, and its other fields replace
/// the action's.
typedef struct actl_frame_desc {
    const actl_hitbox *hitboxes;
    size_t hitbox_count;
    const actl_hurtbox *hurtbox; ///< One without a size clears an inherited one.
    actl_guard guard;
    const char *pose; ///< A name for the game to draw it by, which actl_get_active gives.
} actl_frame_desc;

/// What an action spends of one resource.
typedef struct actl_cost_desc {
    const char *resource;
    float entry;    ///< On entry. If both amounts are zero, this is 1.
    float per_tick; ///< On each tick that it runs, the first included.
} actl_cost_desc;

/// A stretch of an action.
typedef struct actl_phase_desc {
    const char *name;
    int32_t ticks;           ///< Zero, for the last phase only: until something else ends it.
    int32_t priority;        ///< What it defends with. By default the action's.
    const char *ticks_param; ///< A parameter to take `ticks` from instead.
    const char *tags;        ///< Facts that hold during it, separated by spaces.
    actl_hitbox hitbox;      ///< Live if it has a size. Given facing right, and mirrored.
    bool new_swing;          ///< From this phase on, its hitboxes may hit again what they have hit.
    actl_frame_desc frame;   ///< Further hitboxes, and the rest of its frame data.
    const char *behaviour;   ///< It runs in place of the action's during this phase.
    actl_blocks_desc blocks;
    void *reserved[2];
} actl_phase_desc;

/// One action. With the name of an inherited action, it changes that one: fields that are not zero
/// replace the inherited ones, `params` are merged, and "" or ACTL_ZERO clears a field. So does an
/// array that is not NULL but has a count of 0, and, for the cost, a `cost` of "".
typedef struct actl_action_desc {
    const char *name;
    actl_action_kind kind;
    int32_t priority;  ///< Unique in its layer. By default above all that came before it.
    const char *layer; ///< By default "base". Layers come in the order that they are first named.

    const char *when;             ///< Its precondition. By default true.
    actl_predicate_fn *predicate; ///< A precondition in C, which must hold as well.
    const char *keep_while;       ///< By default the precondition if passive, and true if adhoc.
    const char *restart;          ///< While it runs and wins, this makes it exit and enter again.
    /// The signal that an AdhocAction hears, such as "jump" or "released(shoot)". By default its
    /// name.
    const char *on;

    int32_t ticks;    ///< How long it lasts. By default its phases' sum, or with no end.
    int32_t buffer;   ///< For how many further ticks a request is tried.
    int32_t cooldown; ///< Having exited on tick t, it may enter again on tick t + cooldown.
    const char *ticks_param, *buffer_param, *cooldown_param; ///< Parameters to take them from.

    const char *cost; ///< A resource that it spends.
    float entry_cost; ///< On entry. If both costs are zero, this is 1.
    float tick_cost;  ///< On each tick that it runs, the first included.
    /// What it spends of other resources. Giving `cost` replaces inherited ones too.
    const actl_cost_desc *more_costs;
    size_t more_cost_count;

    const char *tags; ///< Facts that hold while it runs, separated by spaces.
    const actl_phase_desc *phases;
    size_t phase_count;

    /// A behaviour of this descriptor's, or that of the inherited action of this name, or an
    /// inherited or stock behaviour.
    const char *behaviour;
    actl_action_fn *enter, *update, *exit; ///< Callbacks of its own, instead of the behaviour's.
    const actl_param *params;              ///< Its own values, for its behaviours and its blocks.
    size_t param_count;
    actl_blocks_desc blocks;
    const char *locals; ///< The floats that its blocks keep, separated by spaces. Zeroed on entry.
    actl_frame_desc frame;
    void *reserved[4];
} actl_action_desc;

/// A named truth value. With only a name, it is a plain fact, which the game or an action sets.
typedef struct actl_fact_desc {
    const char *name;
    bool initial;                 ///< A plain fact's first value.
    bool tag;                     ///< It is a tag, even if no action here has it.
    bool transient;               ///< A plain fact that actl_stop resets, as on a respawn.
    const char *means;            ///< It is a name for this condition.
    actl_predicate_fn *predicate; ///< It is worked out in C.
    void *reserved[2];
} actl_fact_desc;

/// An amount that actions spend. Conditions read it as a number.
typedef struct actl_resource_desc {
    const char *name;
    float max;
    float rate;            ///< What a tick of refilling adds. Zero fills it at once.
    const char *max_param; ///< A parameter to take `max` from instead.
    const char *refill;    ///< The condition on which it refills. By default never.
    bool has_start;        ///< It starts and respawns with `start`. Otherwise it starts full.
    float start;
    void *reserved[2];
} actl_resource_desc;

/// While its condition holds, everything that reads a parameter sees it as value * scale + add.
/// Modifiers apply in order.
typedef struct actl_modifier_desc {
    const char *when;
    const char *param;
    float scale; ///< Zero means 1, unless `replace` is set.
    float add;
    bool replace; ///< The value becomes `add`.
    void *reserved[2];
} actl_modifier_desc;

/// Lists of names are separated by spaces. An entry with an inherited name replaces that one.
typedef struct actl_moveset_desc {
    size_t size;
    const char *name;
    const actl_moveset *extends; ///< Copied: it need not outlive the call.
    const char *remove;          ///< Inherited actions to leave out.
    const char *keep;            ///< If given, the only inherited actions to take.
    int32_t tick_rate;           ///< Ticks a second. By default inherited, or 60.

    const actl_action_desc *actions;
    size_t action_count;
    const actl_behaviour_desc *behaviours;
    size_t behaviour_count;
    /// A new name makes a new parameter, but one that nothing reads and that is close to a known
    /// name is refused as misspelt. To keep such a name, list it in the `params` of any behaviour.
    /// A value that a behaviour's `derive` would overwrite is refused too.
    const actl_param *params;
    size_t param_count;
    const actl_fact_desc *facts;
    size_t fact_count;
    const actl_param *numbers; ///< The game's own numbers, with their first values.
    size_t number_count;
    const actl_resource_desc *resources;
    size_t resource_count;
    const actl_modifier_desc *modifiers;
    size_t modifier_count;
    /// Conditions that must never hold, for `actionctl check` to prove. Only they may say
    /// `active(action)`. An inherited rule that names a removed action is dropped.
    const char *const *rules;
    size_t rule_count;
    /// Conditions that the game promises on every tick, which `actionctl check` takes as given.
    /// They are written and inherited as rules are.
    const char *const *assumptions;
    size_t assumption_count;

    actl_allocator allocator;
} actl_moveset_desc;

/// Builds a moveset. An error names the action and the field.
ACTL_API actl_moveset *actl_moveset_create(const actl_moveset_desc *desc, actl_error *error);

/// Builds "basic", "hero", "precision" or "prop". `allocator` may be NULL.
ACTL_API actl_moveset *actl_moveset_stock(const char *name, const actl_allocator *allocator,
                                          actl_error *error);

/// Makes a parameter set: the same moveset with other values, for any number of characters to
/// share. A controller may go from one to the other between any two ticks. Unknown names are
/// errors.
ACTL_API actl_moveset *actl_moveset_tune(const actl_moveset *moveset, const actl_param *params,
                                         size_t count, actl_error *error);

/// Frees a moveset, after the controllers that it allocated.
ACTL_API void actl_moveset_destroy(actl_moveset *moveset);

/// The moveset as one descriptor that extends nothing, with every parameter, fact, tag, priority
/// and behaviour spelled out. An action's id is its index here. It lasts as long as the moveset.
ACTL_API const actl_moveset_desc *actl_moveset_describe(const actl_moveset *moveset);

/// A parameter's value, without modifiers; `fallback` if there is none of that name.
ACTL_API float actl_moveset_param(const actl_moveset *moveset, const char *name, float fallback);

// Ids for the controller's functions: look them up once.

/// An action's id, or -1.
ACTL_API int32_t actl_find_action(const actl_moveset *moveset, const char *name);

/// A signal's id, or -1 if no action hears it.
ACTL_API int32_t actl_find_signal(const actl_moveset *moveset, const char *name);

/// A fact's or a tag's id, or -1.
ACTL_API int32_t actl_find_fact(const actl_moveset *moveset, const char *name);

/// A number's or a resource's id, or -1.
ACTL_API int32_t actl_find_number(const actl_moveset *moveset, const char *name);

/// A parameter's id, or -1. It is the same in every parameter set of a moveset.
ACTL_API int32_t actl_find_param(const actl_moveset *moveset, const char *name);

/// Whether modifiers can change a parameter in play, directly or through a behaviour's `derive`. If
/// not, it may be read once and kept. An id of -1 gives false.
ACTL_API bool actl_param_varies(const actl_moveset *moveset, int32_t param);

/// The id that `material(name)` tests for: give it to surfaces. It depends on the name alone, in
/// any letter case, and is 0 only for NULL or "". In a condition, `material(7)` tests a plain id.
ACTL_API uint16_t actl_material(const char *name);

#ifdef __cplusplus
}
#endif

#endif
