// Filling in an error, and checking a caller's descriptor.
#include "actli_base.h"

#include <stdio.h>
#include <string.h>

actl_result actli_vfail_at(actl_error *error, actl_result code, const char *file, int32_t line,
                           int32_t column, const char *format, va_list arguments) {
    if (error) {
        // Built apart, since the arguments may point into the error that they replace.
        actl_error made = {.code = code, .line = line, .column = column};
        snprintf(made.file, sizeof made.file, "%s", file ? file : "");
        vsnprintf(made.message, sizeof made.message, format, arguments);
        *error = made;
    }
    return code;
}

actl_result actli_fail_at(actl_error *error, actl_result code, const char *file, int32_t line,
                          int32_t column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    actli_vfail_at(error, code, file, line, column, format, arguments);
    va_end(arguments);
    return code;
}

actl_result actli_fail(actl_error *error, actl_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    actli_vfail_at(error, code, NULL, 0, 0, format, arguments);
    va_end(arguments);
    return code;
}

actl_result actli_fail_memory(actl_error *error) {
    return actli_fail(error, ACTL_ERROR_MEMORY, "out of memory");
}

actl_result actli_read_desc(void *copy, size_t size, const void *desc, actl_error *error) {
    memset(copy, 0, size);
    if (!desc) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the descriptor is NULL");
    }
    size_t given;
    memcpy(&given, desc, sizeof given);
    if (given != 0 && given != size) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT,
                          "the descriptor's size is %zu, but must be 0 or its sizeof, %zu; "
                          "compile the program against this library's headers",
                          given, size);
    }
    memcpy(copy, desc, size);
    return ACTL_OK;
}
