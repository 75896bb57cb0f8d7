// For tools that reason about movesets, as `actionctl check` does: conditions as trees, and the
// places in a text where things were declared. A game needs none of it.
//
// A tree is the caller's, and never changes. Any thread may call these functions.
#ifndef ACTIONCTL_INSPECT_H
#define ACTIONCTL_INSPECT_H

#include <actionctl/controller.h>
#include <actionctl/language.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum actl_condition_kind {
    ACTL_CONDITION_TRUE = 1,
    ACTL_CONDITION_FALSE = 2,
    ACTL_CONDITION_NUMBER = 3, ///< `number`.
    ACTL_CONDITION_NAME = 4,   ///< `name`, also one that was written in quotes.
    ACTL_CONDITION_CALL = 5,   ///< `name`, and its arguments as children. `a + b` calls "+".
    ACTL_CONDITION_NOT = 6,    ///< One child.
    ACTL_CONDITION_AND = 7,    ///< Two or more children.
    ACTL_CONDITION_OR = 8,     ///< Two or more children.
    ACTL_CONDITION_LESS = 9,   ///< Each comparison has two children.
    ACTL_CONDITION_LESS_EQUAL = 10,
    ACTL_CONDITION_GREATER = 11,
    ACTL_CONDITION_GREATER_EQUAL = 12,
    ACTL_CONDITION_EQUAL = 13,
    ACTL_CONDITION_NOT_EQUAL = 14,
} actl_condition_kind;

/// A condition, or a part of one. Made by the library only, so later versions may append fields.
typedef struct actl_condition {
    actl_condition_kind kind;
    float number;
    const char *name;
    size_t offset, length;                     ///< Its bytes in the text, with any parentheses.
    const struct actl_condition *child, *next; ///< Its first child, and its next sibling; or NULL.
} actl_condition;

/// Parses a condition and binds no names. `allocator` may be NULL.
ACTL_API actl_condition *actl_condition_parse(const char *text, const actl_allocator *allocator,
                                              actl_error *error);

/// Frees the whole tree that actl_condition_parse returned.
ACTL_API void actl_condition_destroy(actl_condition *condition);

/// Evaluates a node for a character after its last step. `value` gets a number, or 1 or 0 for a
/// condition. Position, velocity and contacts come from `body`, which is the body after the move;
/// if it is NULL, they are those that the step saw. The node may use `active`, but not `within`. An
/// error gives its column in the text.
ACTL_API actl_result actl_condition_evaluate(const actl_condition *node,
                                             const actl_moveset *moveset,
                                             const actl_controller *controller,
                                             const actl_body *body, float *value,
                                             actl_error *error);

/// Whether an action may finish by its own choice: one of its blocks says `finish`, it has a
/// callback of its own, or one of its behaviours is not `endless`.
ACTL_API bool actl_action_can_finish(const actl_moveset *moveset, int32_t action);

/// Where the parts of one moveset are in its text.
typedef struct actl_source_map actl_source_map;

/// Both arguments last for the call.
typedef void actl_visit_fn(const actl_moveset *moveset, const actl_source_map *map, void *user);

/// Builds every moveset of a text, which may have none, and if there is no error shows each to
/// `visit`, in order.
ACTL_API actl_result actl_moveset_visit(const char *text, size_t length,
                                        const actl_moveset_text_desc *desc, actl_visit_fn *visit,
                                        void *user, actl_error *error);

typedef enum actl_declaration {
    ACTL_DECLARED_ACTION = 1,
    ACTL_DECLARED_FACT = 2,
    ACTL_DECLARED_RESOURCE = 3,
    ACTL_DECLARED_CONDITION = 4, ///< A rule, an assumption or a modifier's, by its text.
} actl_declaration;

/// Finds where a name was declared. It fills the file, line, column and excerpt of `place`, and
/// zeroes the rest. For what the text inherits from elsewhere, it gives the place of the moveset's
/// name and returns false.
ACTL_API bool actl_source_locate(const actl_source_map *map, actl_declaration what,
                                 const char *name, actl_error *place);

#ifdef __cplusplus
}
#endif

#endif
