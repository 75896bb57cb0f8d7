// The save format, which docs/saves.md describes field by field.
#ifndef ACTLI_SAVES_H
#define ACTLI_SAVES_H

#include "runtime/runtime.h"

#define ACTLI_SAVE_MAGIC "ACTLSAVE"

enum {
    ACTLI_SAVE_VERSION = 1,
    ACTLI_MAGIC_SIZE = 8,
    ACTLI_SAVE_HEADER_SIZE = ACTLI_MAGIC_SIZE + 4 + 8, ///< The magic, the version and the size.
    ACTLI_CHECKSUM_SIZE = 8,
    ACTLI_MAX_SAVE_SIZE = 1 << 30,
};

/// Bits of a saved actor's flags.
enum {
    ACTLI_SAVED_PLAYER = 1,
    ACTLI_SAVED_IN_CROWD = 2,
    ACTLI_SAVED_PINNED = 4,
    ACTLI_SAVED_STUCK = 8,
    ACTLI_SAVED_OBJECTS_MOVESET = 16, ///< It has the moveset that its level object asks for.
};

/// The name of the level's file, without its folder and extension, is `length` bytes of this.
const char *actli_level_stem(const actl_stage *stage, size_t *length);

/// A save in new memory, to be freed with actli_release and the stage's allocator.
void *actli_save_to_memory(const actl_stage *stage, size_t *size, actl_error *error);

/// After a load into an edited level: puts actors at rest and out of solids, removes those that are
/// `leaving`, and spawns those of the level objects that are not `known` to the save.
void actli_adapt_to_level(actl_stage *stage, const bool *known);

/// Replaces a file in one step, or else leaves it as it was.
actl_result actli_replace_file(const char *path, const void *data, size_t size, actl_error *error);

#endif
