// What recordings share with saves.
#ifndef ACTLI_SAVES_H
#define ACTLI_SAVES_H

#include "runtime/runtime.h"

#define ACTLI_SAVE_MAGIC "ACTLSAVE"

enum { ACTLI_MAX_SAVE_SIZE = 1 << 30 };

/// A save in new memory, to be freed with actli_release and the stage's allocator.
void *actli_save_to_memory(const actl_stage *stage, size_t *size, actl_error *error);

#endif
