// The structure of a loaded script, and the compiler that turns its terms into a runner's cells.
#ifndef ACTLI_DEFINITION_H
#define ACTLI_DEFINITION_H

#include "actli_names.h"
#include "scenario/pool.h"
#include "text/name_index.h"
#include "text/text.h"

enum { ACTLI_MAX_SCENARIO_PARAMETERS = 32 };

/// The kinds of name that one step defines and another refers to.
typedef enum actli_mention_kind {
    ACTLI_NAME_FLAG,
    ACTLI_NAME_ITEM,
    ACTLI_NAME_QUEUE,
    ACTLI_NAME_SCENE,
    ACTLI_NAME_OPTION,
    ACTLI_NAME_DIALOGUE,
} actli_mention_kind;

/// A name as a step's argument, and its place in the text.
typedef struct actli_mention {
    const char *text;
    const char *at;
    actli_mention_kind kind;
} actli_mention;

typedef ACTLI_ARRAY(actli_mention) actli_mentions;

struct actl_script {
    actli_arena arena;
    actli_source source;       ///< Only its file and text, which are kept to give places in play.
    actli_mentions made, read; ///< The names that its steps define, and those that they refer to.
    int32_t tick_rate;
    actl_script_host host;
    const actl_script *extends;
    actl_step_desc *types; ///< Every step and query that it may use. Nodes hold indexes into it.
    size_t type_count;
    ACTLI_ARRAY(actl_scenario) scenarios;
    actli_name_index types_by_name, scenarios_by_name;
    uint64_t layout;    ///< A hash of `types`. A runner works only with scripts that share it.
    size_t scene_cells; ///< What all its named scenarios take, played once each.
    uint32_t capacity;  ///< In cells.
};

/// Built-in steps and queries. Each table ends with an entry that has no name.
extern const actl_step_desc actli_control_steps[], actli_scene_steps[], actli_value_steps[],
    actli_actor_steps[], actli_event_steps[], actli_presentation_steps[], actli_dialogue_steps[];

/// The index of a step or query, or -1.
static inline int32_t actli_find_type(const actl_script *script, const char *name) {
    return actli_look_up_name(&script->types_by_name, name);
}

/// Looks in a script, and then in those that it extends. NULL if none has it.
static inline const actl_scenario *actli_find_scenario(const actl_script *script,
                                                       const char *name) {
    for (; script; script = script->extends) {
        const int32_t index = actli_look_up_name(&script->scenarios_by_name, name);
        if (index >= 0) {
            return &script->scenarios.items[index];
        }
    }
    return NULL;
}

/// The scenario that a call of that name expands to, or NULL. A step comes first, unless it gives
/// way.
static inline const actl_scenario *actli_called_scenario(const actl_script *script,
                                                         const char *name) {
    const int32_t type = actli_find_type(script, name);
    return type < 0 || script->types[type].overridable ? actli_find_scenario(script, name) : NULL;
}

/// Where a term is in the script's text. NULL for a term of the script that it extends.
static inline const char *actli_place_of(const actl_script *script, const actl_term *term) {
    const char *at = term->reserved ? ((const actli_expr *)term->reserved)->at : NULL;
    return (uintptr_t)at - (uintptr_t)script->source.text < script->source.length ? at : NULL;
}

/// Notes the names that a step of `count` arguments makes or reads. An argument may be NULL.
void actli_note_names(actl_script *script, const char *step, const actl_term *first,
                      const actl_term *second, uint32_t count);

/// Warns of the names that some step refers to and none defines.
void actli_check_names(actl_script *script, actli_source *source);

/// Fills in `script->scenarios`.
void actli_parse_scenarios(actl_script *script, actli_source *source);

/// What an argument is: the letters of a step's `parameters`.
enum {
    ACTLI_KIND_TEXT = 't',
    ACTLI_KIND_NUMBER = 'n',
    ACTLI_KIND_STEP = 's',
    ACTLI_KIND_CASE = 'c',
    ACTLI_KIND_STATE = 'a',
    ACTLI_KIND_OPTION = 'o',
    ACTLI_KIND_ANY = '.', ///< A parameter of a scenario that is being checked, or an unknown name.
};

/// Whether a game's `parameters` are well formed.
bool actli_signature_is_valid(const char *parameters);

/// Whether some form takes `count` arguments, of the kinds that `kind` gives.
bool actli_signature_matches(const char *parameters, uint32_t count,
                             char (*kind)(uint32_t index, void *user), void *user);

/// "(text, number, [number]) or (text, text)".
void actli_describe_signature(const char *parameters, char *buffer, size_t capacity);
const char *actli_kind_name(char kind);

/// The name of an easing curve, by index; NULL past the last.
const char *actli_easing_name(size_t index);

/// An easing curve's value at `t`, from 0 to 1. An unknown name gives the linear curve.
double actli_ease(const char *name, double t);

/// The caller sets the fields up to `depth`, and leaves the rest zero.
typedef struct actli_tree_compiler {
    const actl_script *script;
    actli_cell_writer out;
    actl_error *error;
    actli_source *source; ///< While a text is being checked, where faults go instead of `error`.
    actl_script *loading; ///< Needed with `source`: `script`, to add to.
    bool check_only;
    bool saved; ///< The terms come from a save, so their calls are expanded and checked.
    uint32_t depth;

    actl_result result;
    size_t work;
    size_t variable_cells; ///< While a text is checked: room for the flags and items that it sets.
    ACTLI_ARRAY(const char *) reported;
} actli_tree_compiler;

/// Appends the cells of a step, with every call of a scenario expanded. A text names a scenario.
actl_result actli_compile_step(actli_tree_compiler *compiler, const actl_term *step);

/// Reports the faults of one scenario, whatever its arguments may be, and counts its cells.
void actli_check_scenario(actli_tree_compiler *compiler, const actl_scenario *scenario);

#endif
