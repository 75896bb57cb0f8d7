// The moveset builder's entry for the loader of text, which knows where each string came from.
#ifndef ACTLI_BUILD_H
#define ACTLI_BUILD_H

#include "actli_base.h"

#include <actionctl/moveset.h>

enum { ACTLI_MAX_MOVESET_NAME = 128 }; ///< Bytes, for any name in a moveset.

typedef struct actli_build_hooks {
    /// Hears of every error and warning, which has no file or line. `at` points into the faulty
    /// string, in the descriptor or in the moveset that it extends. For a faulty number, `at` is
    /// the name of its owner and `field` is its keyword. Either may be NULL.
    void (*report)(const actl_error *error, const char *at, const char *field, void *user);
    void *user;
    bool lenient; ///< An unknown behaviour is a warning, and does nothing.
    /// The parameters that something outside the moveset reads, such as the mover or the game.
    const char *const *game_params;
    size_t game_param_count;
} actli_build_hooks;

/// actl_moveset_create with hooks. `error` gets the first error.
actl_moveset *actli_moveset_build(const actl_moveset_desc *desc, const actli_build_hooks *hooks,
                                  actl_error *error);

/// Offers every parameter that the controller, a behaviour or the parent, which may be NULL, knows.
void actli_suggest_known_params(actli_suggestion *nearest, const actl_moveset_desc *built,
                                const actl_moveset_desc *parent);

#endif
