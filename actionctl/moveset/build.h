// The way into the moveset builder for a loader that knows where a descriptor's strings came from.
#ifndef ACTLI_BUILD_H
#define ACTLI_BUILD_H

#include <actionctl/moveset.h>

enum { ACTLI_MAX_MOVESET_NAME = 128 }; ///< Bytes, for any name in a moveset.

typedef struct actli_build_hooks {
    /// Hears of every error and warning. `at` points into the string at fault, in the caller's
    /// descriptor or in the moveset that it extends; for a faulty number it is its owner's name. It
    /// is NULL for a fault with no place. `error` has no file or line.
    void (*report)(const actl_error *error, const char *at, void *user);
    void *user;
    bool lenient; ///< An unknown behaviour is a warning, and does nothing.
} actli_build_hooks;

/// actl_moveset_create with hooks, which may be NULL. `error` gets the first error.
actl_moveset *actli_moveset_build(const actl_moveset_desc *desc, const actli_build_hooks *hooks,
                                  actl_error *error);

#endif
