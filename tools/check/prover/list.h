// Memory for the prover. As PicoSAT itself does, it ends the program when there is none.
#ifndef PROVER_LIST_H
#define PROVER_LIST_H

#include <stddef.h>

/// Returns `block`, which an allocation gave, unless it is NULL.
void *must_have(void *block);

/// Zeroed. Free it with free.
void *must_allocate(size_t count, size_t size);

/// Free it with free.
__attribute__((format(printf, 1, 2))) char *must_format(const char *format, ...);

/// It starts zeroed. Free its `items`.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }

/// The value must not itself add to the list.
#define LIST_ADD(list, ...)                                                                        \
    ((list).items = list_grow((list).items, (list).count, sizeof *(list).items),                   \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

void *list_grow(void *items, size_t count, size_t size);

#endif
