// The temporary file through which another is replaced.
#ifndef ACTLI_REPLACE_H
#define ACTLI_REPLACE_H

#include "os.h"

typedef struct actli_replacement {
    char target[ACTLI_PATH_SIZE];    ///< The file to replace, after any links.
    char temporary[ACTLI_PATH_SIZE]; ///< Beside the target, and named after it.
} actli_replacement;

/// Works out both paths, and makes no file. This and the next set errno on failure.
bool actli_plan_replacement(const char *path, actli_replacement *replacement);

/// Makes the temporary file.
FILE *actli_begin_replacement(const actli_replacement *replacement);

/// Fills `error` with the cause that errno gives.
actl_result actli_cannot_write(const char *path, actl_error *error);

#endif
