#include "memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *must_have(void *block) {
    if (!block) {
        (void)fputs("actionctl: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void *must_allocate(actli_arena *arena, size_t count, size_t size) {
    return must_have(actli_arena_allocate(arena, count ? count : 1, size));
}

char *must_format(actli_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = must_allocate(arena, size, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
