// A compiled brain, and the reader that makes one.
#ifndef ACTLI_BRAIN_COMPILED_H
#define ACTLI_BRAIN_COMPILED_H

#include "text/branch.h"
#include "text/name_index.h"

#include <actionctl/brain.h>

typedef struct brain_name {
    const char *text;
    const char *at; ///< Its declaration, in the brain's `source`.
    const char *first_use;
    const char *argument;
    float number;
    int32_t line; ///< Of its first use.
    actl_brain_binding binding;
} brain_name;

typedef struct brain_names {
    ACTLI_ARRAY(brain_name) all;
    actli_name_index index;
    const char *at; ///< The section, or NULL if the text has none.
} brain_names;

/// A list of methods to call, as a range of the brain's `calls`.
typedef struct brain_calls {
    size_t first, count;
} brain_calls;

typedef struct brain_transition {
    int32_t target;
    int32_t condition; ///< An entry into `branches`.
    brain_calls methods;
    const char *at;
} brain_transition;

typedef enum brain_hook { BRAIN_BEFORE, BRAIN_AFTER, BRAIN_IN_PROCESS, BRAIN_HOOKS } brain_hook;

typedef struct brain_state {
    const char *at; ///< Its definition, or NULL if it is only declared.
    brain_calls methods[BRAIN_HOOKS];
    size_t first_transition, transition_count;
} brain_state;

typedef enum brain_kind { BRAIN_STATE, BRAIN_ATOM, BRAIN_METHOD, BRAIN_KINDS } brain_kind;

struct actl_brain {
    actli_arena arena;
    actli_source source; ///< Only its file and text, which are kept to give places.
    brain_names names[BRAIN_KINDS];
    brain_state *states; ///< One for each declared state.
    int32_t initial;
    ACTLI_ARRAY(int32_t) calls;
    ACTLI_ARRAY(brain_transition) transitions;
    const actli_branch *branches;
};

typedef struct brain_reader {
    actl_brain *brain;
    actli_source source;
    actli_lexer lexer;
    actli_compiler compiler;
    size_t counted; ///< The bytes of the text in which `line_breaks` were counted.
    int32_t line_breaks;
} brain_reader;

/// "state", "atom" or "method".
const char *actli_brain_kind_name(brain_kind kind);

/// Makes the declared names ready for look-up, and reports those that are declared twice.
void actli_brain_index(brain_reader *reader);

/// The index of a declared name, or -1.
static inline int32_t actli_brain_find(const actl_brain *brain, brain_kind kind, const char *text) {
    return actli_look_up_name(&brain->names[kind].index, text);
}

/// Notes that a name is used at `at`, and returns its index. An undeclared one is an error, and -1.
int32_t actli_brain_use(brain_reader *reader, brain_kind kind, const char *text, const char *at);

/// False if a fault of syntax left part of the text unread.
bool actli_brain_parse(brain_reader *reader);

/// Gives each name in use its function.
void actli_brain_bind(brain_reader *reader, const actl_brain_desc *desc);

#endif
