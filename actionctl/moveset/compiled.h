// A moveset as the controller runs it: names resolved to indexes, conditions to tests on fact bits.
#ifndef ACTLI_COMPILED_H
#define ACTLI_COMPILED_H

#include "moveset/code.h"
#include "text/branch.h"

#include <actionctl/moveset.h>

/// The fact bits that every moveset has: the built-in facts, each with its bit as its id, and then
/// a bit for each button that is held.
enum {
    ACTLI_ON_GROUND,
    ACTLI_ON_ONEWAY,
    ACTLI_ON_CEILING,
    ACTLI_ON_WALL,
    ACTLI_NEAR_WALL,
    ACTLI_AT_LEDGE,
    ACTLI_CRAMPED,
    ACTLI_IN_WATER,
    ACTLI_ON_LADDER,
    ACTLI_ABOVE_LADDER,
    ACTLI_HAS_TARGET,
    ACTLI_HURT,
    ACTLI_JUMPING,
    ACTLI_HIT,
    ACTLI_LAUNCHED,
    ACTLI_STRUCK,
    ACTLI_TOWARD_WALL, ///< This and the facts after it are worked out only if a condition uses one.
    ACTLI_TOWARD_LEDGE,
    ACTLI_FACING_WALL,
    ACTLI_FACING_LEDGE,
    ACTLI_REVERSING,
    ACTLI_BUILT_IN_FACTS,
    ACTLI_FIRST_HELD = ACTLI_BUILT_IN_FACTS,
    ACTLI_FIXED_BITS = ACTLI_FIRST_HELD + ACTL_BUTTON_COUNT,
};

enum { ACTLI_NONE = -1, ACTLI_MAX_FACT_WORDS = ACTL_MAX_FACT_BITS / 64 };

typedef enum actli_operand_kind {
    ACTLI_X,
    ACTLI_Y,
    ACTLI_VX,
    ACTLI_VY,
    ACTLI_WATER_DEPTH,
    ACTLI_HEIGHT_NOW,
    ACTLI_SPEED,
    ACTLI_FALL_SPEED,
    ACTLI_MOVE_X,
    ACTLI_MOVE_Y,
    ACTLI_FACING,
    ACTLI_HIT_SIDE, ///< A moveset's own name hides this built-in number and those after it.
    ACTLI_KNOCKBACK_X,
    ACTLI_KNOCKBACK_Y,
    ACTLI_CONSTANT, ///< The kinds before this one are the built-in numbers.
    ACTLI_PARAM,
    ACTLI_MODIFIED_PARAM, ///< A parameter that varies in play.
    ACTLI_NUMBER,
    ACTLI_EXPRESSION,
} actli_operand_kind;

extern const char *const actli_built_in_numbers[ACTLI_CONSTANT]; ///< Their names.

typedef struct actli_operand {
    actli_operand_kind kind;
    int32_t index; ///< Of a parameter, a number or an expression.
    float value;   ///< Of a constant or a parameter.
} actli_operand;

/// A side of a comparison that takes arithmetic.
typedef struct actli_expression {
    const char *text;
    int32_t entry; ///< Of its code.
} actli_expression;

/// A button whose `held_ticks` something asks for.
typedef struct actli_timed_button {
    const char *name;
    uint16_t mask;
} actli_timed_button;

typedef enum actli_atom_kind {
    ACTLI_ATOM_GREATER,
    ACTLI_ATOM_EQUAL,
    ACTLI_ATOM_RECENT, ///< History `index` held within `right` ticks before this one.
    ACTLI_ATOM_PRESSED,
    ACTLI_ATOM_RELEASED,
    ACTLI_ATOM_LET_GO,
    ACTLI_ATOM_MATERIAL,
} actli_atom_kind;

/// A fact bit that is worked out from the ActionState on each tick.
typedef struct actli_atom {
    actli_atom_kind kind;
    int32_t bit;
    int32_t index; ///< A history, a button or a material.
    actli_operand left, right;
} actli_atom;

/// An atom lowered to one comparison of a field of the controller. The field's bits are masked with
/// `keep`, and then those in `flip` are inverted, which can take a float's magnitude and negate it.
typedef struct actli_field_test {
    uint32_t offset;
    uint32_t keep, flip;
    union {
        float limit;    ///< A float or a side passes if it is above this.
        uint32_t bound; ///< A half word passes if it is below this.
    };
    uint64_t word, bit; ///< The atom's fact: the index of its word, and its mask there.
} actli_field_test;

/// A moveset's tests are grouped by the kind of field that they read.
typedef enum actli_test_group {
    ACTLI_DRIFTING_FLOATS, ///< The only ones that can change while a controller is settled.
    ACTLI_STEADY_FLOATS,
    ACTLI_SIDES,      ///< An int8_t, which is tested as a float.
    ACTLI_HALF_WORDS, ///< A uint16_t: an age, a set of buttons or a material.
    ACTLI_NOT_LOWERED,
} actli_test_group;

typedef struct actli_predicate {
    actl_predicate_fn *holds;
    int32_t bit;
    int32_t action; ///< Whose precondition it is; ACTLI_NONE for a named fact.
} actli_predicate;

/// A condition holds if the first word of facts equals `want` under `mask`, one later word does
/// likewise, and the branching program that starts at `rest` gives true. The atoms of a moveset's
/// branches are fact bits.
typedef struct actli_condition {
    uint64_t mask, want;
    uint64_t later_mask, later_want;
    uint32_t later_word;
    int32_t rest;
} actli_condition;

/// One of the terms that && joins at the top of a condition.
typedef struct actli_clause {
    const char *text;
    int32_t entry;
} actli_clause;

typedef struct actli_clauses {
    const actli_clause *items;
    size_t count;
} actli_clauses;

typedef enum actli_fact_kind {
    ACTLI_FACT_BUILT_IN,
    ACTLI_FACT_PLAIN,
    ACTLI_FACT_TAG,
    ACTLI_FACT_MEANS,
    ACTLI_FACT_PREDICATE,
} actli_fact_kind;

typedef struct actli_fact {
    const char *name;
    actli_fact_kind kind;
    bool initial, transient;
    int32_t bit;     ///< ACTLI_NONE for a `means` fact.
    int32_t entry;   ///< Its program, for a `means` fact.
    int32_t history; ///< ACTLI_NONE unless some `within` asks about it.
} actli_fact;

/// What `within` remembers of a condition.
typedef struct actli_history {
    const char *name; ///< The condition without its white space.
    actli_condition condition;
    // The ages at which a `within` of a fixed length may end: none is above `longest_window`, and
    // each sets the bit of its remainder by 64.
    uint32_t longest_window;
    uint64_t window_ends;
} actli_history;

/// A number of the game's, or a resource.
typedef struct actli_number {
    const char *name;
    float initial;     ///< A resource's maximum, without modifiers.
    int32_t max_param; ///< The parameter that gives the maximum, if it varies; else ACTLI_NONE.
    float rate;
    float start; ///< The value that it starts with, unless modifiers change its maximum.
    bool resource, refills, starts_full;
    actli_condition refill;
} actli_number;

typedef struct actli_modifier {
    const actli_condition *when; ///< Shared by every binding that the modifier reaches.
    int32_t slot;
    float scale, add;
} actli_modifier;

/// A modifier that arbitration depends on. Its condition is tested once, before any layer decides,
/// and a fact bit keeps the answer, so that the parameter has one value for the whole tick.
typedef struct actli_latch {
    actli_condition when;
    int32_t bit;
} actli_latch;

enum { ACTLI_MAX_DERIVE_INPUTS = 10 };

/// The modifiers that change what a behaviour's `derive` works out. Deriving is too slow for a
/// tick, so it is done at load for each combination of them.
typedef struct actli_derive_inputs {
    const actli_condition *when[ACTLI_MAX_DERIVE_INPUTS];
    size_t count;
} actli_derive_inputs;

/// A parameter that `derive` works out differently under some modifiers.
typedef struct actli_derived {
    int32_t slot;
    const float *values; ///< Bit i of an index is set if the derive input i holds.
} actli_derived;

/// The values of a list of parameters, and what changes them in play.
typedef struct actli_param_values {
    const float *values;
    bool varies;
    const actli_modifier *modifiers;
    const actli_derived *derived;
    size_t count, modifier_count, derived_count;
} actli_param_values;

/// A number of ticks.
typedef struct actli_ticks {
    int32_t fixed;
    int32_t param; ///< The parameter that gives it instead, if that varies; else ACTLI_NONE.
} actli_ticks;

/// The slots of the parameters that the controller itself reads.
enum { ACTLI_WIDTH, ACTLI_HEIGHT, ACTLI_GRAVITY, ACTLI_MAX_FALL, ACTLI_MOTION_PARAMS };

/// A behaviour as one action runs it.
typedef struct actli_behaviour {
    actl_action_fn *update, *enter, *exit;
    actli_param_values params;
    int32_t first_local, local_count; ///< Among the action's, with those of its base.
    const int32_t *facts, *numbers;   ///< By slot.
    int32_t fact_count, number_count;
    const struct actli_behaviour *base; ///< May be NULL.
    const actl_behaviour_desc *desc;    ///< One without a name for an action that has no behaviour.
} actli_behaviour;

/// Where the code of each block starts, or ACTLI_NONE for a block that is not there.
typedef struct actli_blocks {
    int32_t enter, update, exit;
} actli_blocks;

/// A phase, with its action's tags and frame data merged in.
typedef struct actli_phase {
    const char *name;
    const actli_behaviour *behaviour; ///< The action's, unless the phase has one of its own.
    actli_ticks ticks;                ///< INT32_MAX for a last one that does not end its action.
    actli_blocks blocks;
    int32_t priority;
    const uint64_t *tags; ///< NULL if there are none.
    bool has_boxes, new_swing;
    bool has_update_block; ///< Its own, or its action's.
    actl_guard guard;
    int32_t hitbox_count;
    const actl_hitbox *hitboxes;
    const actl_hurtbox *hurtbox;
    const char *pose;
} actli_phase;

typedef struct actli_cost {
    int32_t resource;
    float first; ///< The entry's and the first tick's together.
    float per_tick;
} actli_cost;

enum { ACTLI_MAX_ACTION_LOCALS = 64 }; ///< Those of its behaviours and its blocks together.

typedef struct actli_local {
    const char *name;
    bool whole;
} actli_local;

typedef struct actli_action {
    actli_phase *phases; ///< An action without phases has one without a name.
    const actli_behaviour *behaviour;
    actli_blocks blocks;
    actli_ticks ticks; ///< INT32_MAX if it has no length of its own.
    int32_t priority;
    int32_t layer;
    uint32_t locals_offset; ///< Its layer's, kept here to save a step on every tick.
    int32_t signal;         ///< ACTLI_NONE for a PassiveAction.
    actli_ticks buffer, cooldown;
    int32_t cooldown_slot;
    const actli_cost *costs;
    int32_t cost_count;
    bool pays_each_tick, can_finish, reports_phases, has_phase_behaviours;
    /// Whether the tick after it enters, or after it exits, may take the fast path.
    bool settles_on_entry, settles_on_exit;
    actli_condition when, keep_while, restart;
    actli_clauses when_clauses, while_clauses;

    const char *name;
    const actli_param_values *own_params; ///< One for each in its descriptor.
    const actli_local *locals;
    int32_t phase_count, local_count, first_block_local;
    /// Where its own behaviour enters: the first phase that has none, or else `phase_count`.
    int32_t first_own_phase;
    /// The local that keeps the frame on which that phase began, if `has_phase_behaviours`.
    int32_t start_frame_local;
} actli_action;

/// What arbitration needs to pass over an action, packed so that a layer's lie side by side.
typedef struct actli_challenger {
    int64_t priority;
    actli_condition when;
    int32_t action, signal;
} actli_challenger;

typedef struct actli_layer {
    const char *name;
    const int32_t *by_priority; ///< Its actions, from the highest priority down.
    /// The same order, for all its actions and for the passive ones alone. Each list ends with a
    /// priority of INT64_MIN.
    const actli_challenger *challengers, *passive_challengers;
    int32_t count;
    uint32_t locals_offset, local_count;
} actli_layer;

typedef struct actli_signal {
    const char *name;
    int32_t buffer;                   ///< The longest of its listeners', without modifiers.
    uint16_t button, released_button; ///< What requests it by going down, or by coming up.
    bool buffer_varies;
} actli_signal;

/// Where the parts of a controller lie, in bytes from its start.
typedef struct actli_layout {
    uint32_t size;
    /// Covers all that arbitration goes by, but no parameter's value and no duration.
    uint32_t hash;
    uint32_t facts, plain_facts, requests, overlay, numbers, timers, ages, cooldowns, disabled,
        waiting, warned;
} actli_layout;

struct actl_moveset {
    actli_layout layout;
    /// Equal for two movesets of one layout if a controller that has settled under one is settled
    /// under the other. It is odd.
    uint32_t settled_key;
    float dt;
    int32_t fact_words, layer_count, cooldown_count;
    int32_t hurt_ticks_param, dead_zone_param;
    int32_t health;     ///< The number that damage comes off, or ACTLI_NONE.
    int32_t locked_bit; ///< That of the plain fact `input_locked`, or ACTLI_NONE.
    /// The bits of the facts `blocked` and `upside_down`. Each is ACTLI_NONE if the moveset uses
    /// that name for another kind of fact, such as a tag.
    int32_t blocked_bit, upside_down_bit;
    int32_t statement_count; ///< Of the statements that may warn.
    uint16_t signal_buttons, release_buttons;
    uint16_t edge_buttons; ///< Those whose press or release a condition tests.
    bool compares_sides, has_tags;
    bool has_general_facts; ///< It has general atoms or latches.
    /// It has predicates, or a modifier that depends on itself, which the fast path cannot test.
    bool always_arbitrates;

    actli_param_values motion;
    const actli_param_values *params; ///< One for each parameter, by id.
    actli_derive_inputs derive_inputs;
    const uint64_t *tag_bits;

    const actli_branch *branches;
    const actli_instruction *code;
    actli_action *actions;
    ACTLI_ARRAY(actli_atom) atoms;
    // The atoms again, as a tick works them out. A group of tests ends where the next begins.
    const actli_field_test *tests[ACTLI_NOT_LOWERED + 1];
    const uint64_t *lowered_bits;
    ACTLI_ARRAY(actli_atom) general_atoms; ///< Those that are not lowered.
    ACTLI_ARRAY(actli_predicate) predicates;
    ACTLI_ARRAY(actli_latch) latches; ///< Each comes after those that it depends on.
    ACTLI_ARRAY(actli_history) histories;
    ACTLI_ARRAY(actli_number) numbers;
    ACTLI_ARRAY(actli_signal) signals;
    ACTLI_ARRAY(actli_fact) facts;
    ACTLI_ARRAY(actli_expression) expressions;
    ACTLI_ARRAY(actli_timed_button) timers;
    actli_layer layers[ACTL_MAX_LAYERS];
    actl_moveset_desc desc;
    actli_arena arena;
};

static inline bool actli_bit(const uint64_t *words, int32_t bit) {
    return (words[(uint32_t)bit / 64U] >> ((uint32_t)bit % 64U) & 1U) != 0;
}

static inline void actli_put_bit(uint64_t *words, int32_t bit, bool value) {
    uint64_t *word = &words[(uint32_t)bit / 64U];
    const uint32_t shift = (uint32_t)bit % 64U;
    *word = (*word & ~(UINT64_C(1) << shift)) | (uint64_t)value << shift;
}

static inline bool actli_program_holds(const actl_moveset *moveset, int32_t entry,
                                       const uint64_t *facts) {
    while (entry >= 0) {
        const actli_branch *branch = &moveset->branches[entry];
        entry = actli_bit(facts, branch->atom) ? branch->if_true : branch->if_false;
    }
    return entry == ACTLI_TRUE;
}

static inline bool actli_holds(const actl_moveset *moveset, const actli_condition *condition,
                               const uint64_t *facts) {
    return (facts[0] & condition->mask) == condition->want &&
           (facts[condition->later_word] & condition->later_mask) == condition->later_want &&
           actli_program_holds(moveset, condition->rest, facts);
}

/// The base layer's lowest action, which is always eligible.
static inline int32_t actli_fallback_action(const actl_moveset *moveset) {
    return moveset->layers[0].by_priority[moveset->layers[0].count - 1];
}

/// Clamps a resource. A maximum that varies is left to the next tick, which knows its value.
static inline float actli_within_range(const actli_number *number, float value) {
    if (!number->resource) {
        return value;
    }
    if (number->max_param == ACTLI_NONE && value > number->initial) {
        return number->initial;
    }
    return value > 0 ? value : 0;
}

/// Whether a function of conditions gives a number, and not a truth value.
bool actli_is_number_function(const char *name);

/// The index of the item of that name, in an array of structs that start with their name.
int32_t actli_find_named(const void *items, size_t count, size_t size, const char *name);
#define ACTLI_FIND(items, count, name) actli_find_named(items, count, sizeof *(items), name)

/// Offers each name of such an array as the correction of a misspelt one.
void actli_suggest_named(actli_suggestion *nearest, const void *items, size_t count, size_t size);
#define ACTLI_SUGGEST(nearest, items, count)                                                       \
    actli_suggest_named(nearest, items, count, sizeof *(items))

/// Starts a suggestion for `name`, and offers it the array.
actli_suggestion actli_nearest_named(const void *items, size_t count, size_t size,
                                     const char *name);
#define ACTLI_NEAREST(items, count, name) actli_nearest_named(items, count, sizeof *(items), name)

#endif
