// What the steps of building a moveset share. The steps are declared in the order that they run.
#ifndef ACTLI_BUILDER_H
#define ACTLI_BUILDER_H

#include "moveset/build.h"
#include "moveset/compiled.h"

#include <setjmp.h>

/// The most parameters, numbers, behaviours, modifiers, rules or facts, and phases of an action.
enum { ACTLI_MAX_ENTRIES = 2048, ACTLI_MAX_PHASES = 255 };

/// A string that the moveset keeps, and the caller's that it is a copy of.
typedef struct actli_origin {
    const char *copy, *original;
    size_t length;
} actli_origin;

/// What a `means` fact stands for.
typedef struct actli_meaning {
    const actli_expr *expr; ///< NULL until it is checked, or if it is faulty.
    int32_t depth;          ///< Of the facts that it names, and those that they name.
    int32_t levels;         ///< Of nesting, with those facts expanded.
    bool checking, checked;
} actli_meaning;

/// What the builder learns of a parameter.
typedef struct actli_param_notes {
    float given;          ///< Its value before any behaviour's `derive`.
    bool read;            ///< A condition, a duration or a resource's maximum names it.
    bool read_in_action;  ///< A block, a phase's behaviour or a base reads it.
    const float *derived; ///< The `values` of an actli_derived, or NULL.
} actli_param_notes;

/// What the builder learns of a modifier.
typedef struct actli_modifier_notes {
    actli_modifier modifier; ///< `slot` is the parameter's id, or ACTLI_NONE if it is faulty.
    actli_condition *when;   ///< The same as the modifier's, which a latch replaces.
    size_t first_branch, end_branch; ///< The tests of its condition.
    bool is_derive_input;
} actli_modifier_notes;

typedef ACTLI_ARRAY(const char *) actli_condition_list;

typedef struct actli_builder {
    actl_moveset *moveset;
    actli_arena *arena; ///< The moveset's.
    actli_arena scratch;
    const actl_moveset_desc *own, *parent; ///< `parent` is an empty one if nothing is extended.

    actli_build_hooks hooks;
    actl_error *error;
    size_t error_count;
    jmp_buf give_up; ///< Everything is in the two arenas, so a jump leaks nothing.
    ACTLI_ARRAY(actli_origin) origins;

    ACTLI_ARRAY(actl_action_desc) actions;
    ACTLI_ARRAY(actl_behaviour_desc) behaviours;
    ACTLI_ARRAY(actl_param) params;
    ACTLI_ARRAY(actl_fact_desc) facts;
    ACTLI_ARRAY(actl_param) numbers;
    ACTLI_ARRAY(actl_resource_desc) resources;
    ACTLI_ARRAY(actl_modifier_desc) modifiers;
    actli_condition_list rules, assumptions;
    bool *behaviour_is_used; ///< By an action or a phase, or as the base of one that is.

    actli_compiler compiler;
    ACTLI_ARRAY(actli_instruction) code;
    actli_meaning *meanings; ///< By fact id.
    actli_param_notes *param_notes;
    actli_modifier_notes *modifier_notes;
    int32_t bit_count, meaning_depth;
    int32_t level; ///< Of nesting where a condition is being checked, through named conditions too.
    size_t leaf_count;
} actli_builder;

/// Names a place in a descriptor, as "action 'jump', when".
typedef struct actli_place {
    const char *kind, *name, *field; ///< `name` and `field` may be NULL.
    const char *text;                ///< The condition that `at` points into, if there is one.
} actli_place;

static inline actli_place actli_action_field(const actl_action_desc *action, const char *field) {
    return (actli_place){.kind = "action", .name = action->name, .field = field};
}

// Errors, warnings and memory. `at` points into a kept string, or is NULL.

ACTLI_PRINTF(4, 5)
void actli_build_error(actli_builder *builder, actli_place place, const char *at,
                       const char *format, ...);
ACTLI_PRINTF(4, 5)
void actli_build_warning(actli_builder *builder, actli_place place, const char *at,
                         const char *format, ...);

/// Reports that there are more of `what` than `limit`, and gives up.
_Noreturn void actli_over_limit(actli_builder *builder, const char *what, size_t limit);

/// Returns `block`, or gives up for lack of memory if it is NULL.
void *actli_check_memory(actli_builder *builder, void *block);

#define ACTLI_ADD(builder, array) actli_check_memory(builder, ACTLI_PUSH((builder)->arena, array))
#define ACTLI_NEW(builder, count, type)                                                            \
    ((type *)actli_check_memory(builder,                                                           \
                                actli_arena_allocate((builder)->arena, count, sizeof(type))))
#define ACTLI_SCRATCH(builder, count, type)                                                        \
    ((type *)actli_check_memory(builder,                                                           \
                                actli_arena_allocate(&(builder)->scratch, count, sizeof(type))))

/// A copy that lasts as long as the moveset; NULL for NULL or "".
const char *actli_copy_string(actli_builder *builder, const char *text);

/// The next name of a list that spaces separate, as a kept string; NULL at the end.
const char *actli_next_name(actli_builder *builder, const char **list);

/// Whether a condition could spell `place.name`. Reports it if not.
bool actli_check_name(actli_builder *builder, actli_place place);

/// Whether an array of a descriptor can be read. Reports it if not.
bool actli_check_array(actli_builder *builder, actli_place place, const void *items, size_t count);

void actli_check_finite(actli_builder *builder, actli_place place, float value);

/// ACTLI_FIND that reports a name that is not there at `at`, and suggests the nearest one.
int32_t actli_look_up(actli_builder *builder, actli_place place, const char *what,
                      const void *items, size_t count, size_t size, const char *name,
                      const char *at);
#define ACTLI_LOOK_UP(builder, place, what, array, name)                                           \
    actli_look_up(builder, place, what, (array).items, (array).count, sizeof *(array).items, name, \
                  name)
#define ACTLI_LOOK_UP_AT(builder, place, what, array, expr)                                        \
    actli_look_up(builder, place, what, (array).items, (array).count, sizeof *(array).items,       \
                  (expr)->text, (expr)->at)

// Merging the descriptor with the one that it extends.

/// Replaces `builder->parent` by a copy at the new moveset's tick rate, if theirs differ.
void actli_retime_parent(actli_builder *builder);

/// A scratch copy of stock defaults, which are written for ACTL_DEFAULT_TICK_RATE, at that rate.
const actl_param *actli_retime_defaults(actli_builder *builder, const actl_param *params,
                                        size_t count);

void actli_merge_lists(actli_builder *builder);
actl_behaviour_desc *actli_add_behaviour(actli_builder *builder, const actl_behaviour_desc *desc);

/// Makes `action->behaviour` the name of one in the builder's list, or NULL.
void actli_find_behaviour(actli_builder *builder, actl_action_desc *action);
void actli_merge_actions(actli_builder *builder);

/// Adds the bases of behaviours, and fills `behaviour_is_used`.
void actli_find_used_behaviours(actli_builder *builder);

// Giving names their ids.

void actli_declare(actli_builder *builder);
int32_t actli_new_bit(actli_builder *builder);

/// A parameter's id, or ACTLI_NONE.
static inline int32_t actli_param_id(const actli_builder *builder, const char *name) {
    return ACTLI_FIND(builder->params.items, builder->params.count, name);
}

/// Ticks from a field, or from the parameter that stands for it.
int32_t actli_duration(actli_builder *builder, actli_place place, int32_t ticks, const char *param);

/// Like actli_duration, for a field whose parameter may vary.
actli_ticks actli_compile_ticks(actli_builder *builder, actli_place place, int32_t ticks,
                                const char *param);

/// The built-in number of that name, or ACTLI_CONSTANT.
actli_operand_kind actli_built_in_number(const char *name);

// Conditions.

typedef enum actli_term_kind {
    ACTLI_TERM_FACT,   ///< `index` is the fact.
    ACTLI_TERM_BIT,    ///< `index` is a fixed bit.
    ACTLI_TERM_ATOM,   ///< `atom`, still without a bit.
    ACTLI_TERM_WITHIN, ///< `atom.right` is the length.
    ACTLI_TERM_ACTIVE,
    ACTLI_TERM_FAULTY,
} actli_term_kind;

/// What a leaf of a condition means.
typedef struct actli_term {
    actli_term_kind kind;
    bool negated;
    int32_t index;
    actli_atom atom;
} actli_term;

/// Reports a leaf that makes no sense.
actli_term actli_resolve(actli_builder *builder, actli_place place, const actli_expr *leaf);

/// The only argument of a call, if it is a name or a string. NULL after reporting an error.
const actli_expr *actli_name_argument(actli_builder *builder, actli_place place,
                                      const actli_expr *call, const char *what);

/// The index of the button that a call names. ACTLI_NONE after reporting an error.
int32_t actli_button_argument(actli_builder *builder, actli_place place, const actli_expr *call);

/// Parses `place.text` with a parser of text.h. NULL after reporting an error.
const actli_expr *actli_parse_text(actli_builder *builder, actli_place place,
                                   actli_expr *(*parser)(actli_source *, actli_arena *));

/// Checks and compiles a part of a parsed text.
actli_condition actli_compile_tree(actli_builder *builder, actli_place place,
                                   const actli_expr *expr);

void actli_compile_facts(actli_builder *builder);

/// `place.text` may be NULL, which holds. `bit`, unless it is ACTLI_NONE, must hold as well.
/// `clauses` may be NULL.
actli_condition actli_compile_condition(actli_builder *builder, actli_place place, int32_t bit,
                                        actli_clauses *clauses);
void actli_check_rules(actli_builder *builder);

// Arithmetic and blocks.

/// The names that an expression may use. All after `place` is zero in a condition.
typedef struct actli_scope {
    actli_builder *builder;
    actli_place place;
    const actl_action_desc *desc;
    actli_action *action;
    const char **locals;
    size_t local_count;
    bool *own_params_read;
    bool is_inherited; ///< The block comes from the moveset that is extended.
} actli_scope;

/// Returns its index.
int32_t actli_add_instruction(actli_builder *builder, actli_instruction instruction);

/// Adds code that leaves a value in the accumulator. It uses the temporaries from `temporary` on.
void actli_compile_number(const actli_scope *scope, const actli_expr *expr, int32_t temporary);

/// Adds code that leaves it in that temporary, and returns an instruction with that operand.
actli_instruction actli_compile_to_temporary(const actli_scope *scope, const actli_expr *expr,
                                             int32_t temporary);

/// Adds code that applies an instruction to `left` and the node after it.
void actli_compile_pair(const actli_scope *scope, const actli_expr *left, int32_t opcode,
                        int32_t index, int32_t temporary);

/// The operand that a side of a comparison stands for. False after reporting an error.
bool actli_resolve_operand(actli_builder *builder, actli_place place, const actli_expr *expr,
                           actli_operand *operand);

/// Whether a name is a number in a condition.
bool actli_is_number_name(const actli_builder *builder, const char *name);

/// Whether a name is one that every block has, such as `dt`.
bool actli_is_block_name(const char *name);

/// The instruction that loads such a name, or a local. False for any other.
bool actli_find_block_name(const actli_scope *scope, const char *name, actli_instruction *load);
void actli_suggest_block_names(const actli_scope *scope, actli_suggestion *nearest);

// Parameters.

/// Lets the behaviours in use rewrite their parameters.
void actli_derive(actli_builder *builder);

void actli_compile_modifiers(actli_builder *builder);

/// Works out what `derive` gives under the modifiers that change its results.
void actli_tabulate_derived(actli_builder *builder);

/// The behaviour whose `derive` overwrites a parameter's given value, or NULL. `cause` gets the
/// parameter that makes it do so, or NULL if no single one does.
const char *actli_find_deriver(actli_builder *builder, int32_t param, const char **cause);

/// `overrides` are an action's own values, or NULL.
actli_param_values actli_bind_params(actli_builder *builder, const actl_param *params, size_t count,
                                     const actl_action_desc *overrides);

/// Latches the modifiers that arbitration depends on. It follows the compiling of actions.
void actli_latch_modifiers(actli_builder *builder);

/// Reports values and modifiers of the descriptor's own that can have no effect.
void actli_check_params(actli_builder *builder);

// Actions, and the controller's layout.

void actli_compile_actions(actli_builder *builder);
void actli_compile_phases(actli_builder *builder, const actl_action_desc *desc,
                          actli_action *action);
void actli_bind_behaviours(actli_builder *builder, const actl_action_desc *desc,
                           actli_action *action);
void actli_rank_actions(actli_builder *builder);
void actli_compile_blocks(actli_builder *builder);

/// Fills in the locals of a scope that has its action.
void actli_declare_block_locals(actli_scope *scope);

/// Reports an action's own values that nothing reads. `own` is what the descriptor says of it.
void actli_check_own_params(const actli_scope *scope, const actl_action_desc *own);

uint64_t actli_hash_condition(uint64_t hash, const actli_condition *condition);

void actli_lay_out(actli_builder *builder);

/// Needs the layout and the moveset's descriptor.
void actli_lower_atoms(actli_builder *builder);

/// The parameters that every moveset has, with their defaults. ACTLI_MOTION_PARAMS come first.
const actl_param *actli_core_params(size_t *count);

#endif
