// Arena memory for checks. As PicoSAT itself does, it ends the program when there is none.
#ifndef PROVER_MEMORY_H
#define PROVER_MEMORY_H

#include "actli_base.h"

/// Returns `block`, which an allocation gave, unless it is NULL.
void *must_have(void *block);

/// Zeroed memory for `count` items.
void *must_allocate(actli_arena *arena, size_t count, size_t size);

ACTLI_PRINTF(2, 3) char *must_format(actli_arena *arena, const char *format, ...);

/// Appends a value to an ACTLI_ARRAY. Working out the value must not add to the same array.
#define MUST_PUSH(arena, array, ...)                                                               \
    (must_have(ACTLI_PUSH(arena, &(array))),                                                       \
     (void)((array).items[(array).count - 1] = (__VA_ARGS__)))

#endif
