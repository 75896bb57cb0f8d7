// Movesets as .actl text: loading and printing. docs/language.md has the syntax.
//
// A loaded moveset is the caller's, to destroy with actl_moveset_destroy, and keeps nothing of the
// text. Any thread may call these functions.
#ifndef ACTIONCTL_LANGUAGE_H
#define ACTIONCTL_LANGUAGE_H

#include <actionctl/moveset.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The largest .actl or .brain text that is read.
enum { ACTL_MAX_TEXT_BYTES = 4 * 1024 * 1024 };

/// Which moveset to take from a text, and what the game binds its names to.
typedef struct actl_moveset_text_desc {
    size_t size;
    const char *name; ///< By default the last moveset in the text.
    const char *path; ///< What diagnostics call a text in memory.

    const actl_behaviour_desc *behaviours; ///< For `do`, besides the inherited and stock ones.
    size_t behaviour_count;
    const actl_fact_desc *predicates; ///< For `predicate`: a `name` and a `predicate` each.
    size_t predicate_count;
    const actl_moveset *const *bases; ///< For `extends`, besides the text's and the stock ones.
    size_t base_count;
    /// Parameters that are read outside the moveset, separated by spaces: the game's own, and
    /// ACTL_MOVER_PARAMS if it uses the mover. A new parameter that nothing reads is a warning;
    /// without this list, only if it is near a known name.
    const char *params;
    /// For tools: a behaviour or predicate that is not bound is a warning, and not an error. The
    /// behaviour then does nothing, and the predicate is false.
    bool allow_unbound;

    actl_report_fn *report; ///< Hears of every error and warning.
    void *report_user;
    actl_allocator allocator;
} actl_moveset_text_desc;

/// Builds a moveset from `length` bytes of UTF-8, passing over scenarios. `desc` may
/// be NULL. `error` gets the first error: ACTL_ERROR_NOT_FOUND if the text has no such moveset.
ACTL_API actl_moveset *actl_moveset_parse(const char *text, size_t length,
                                          const actl_moveset_text_desc *desc, actl_error *error);

/// Builds a moveset from a file, as actl_moveset_parse does from memory.
ACTL_API actl_moveset *actl_moveset_load(const char *path, const actl_moveset_text_desc *desc,
                                         actl_error *error);

/// Writes a moveset as text that extends nothing, and loads back as one that plays identically,
/// given the game's behaviours and predicates. Callbacks or a predicate that an action has of its
/// own go by the action's name. As snprintf does, it cuts to `capacity` and returns the whole
/// length.
ACTL_API size_t actl_moveset_print(const actl_moveset *moveset, char *buffer, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
