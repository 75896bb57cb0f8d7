// Opening a file, and reading all of it.
#include "actli_base.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum { FIRST_CAPACITY = 4096 };

#ifdef _WIN32
bool actli_widen_path(const char *path, wchar_t wide[ACTLI_PATH_SIZE]) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, ACTLI_PATH_SIZE) == 0) {
        errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
        return false;
    }
    // Most calls take either slash, but the one that loads a DLL does not.
    for (; *wide != L'\0'; wide++) {
        *wide = *wide == L'/' ? L'\\' : *wide;
    }
    return true;
}

FILE *actli_open_to_read(const char *path) {
    wchar_t wide[ACTLI_PATH_SIZE];
    return actli_widen_path(path, wide) ? _wfopen(wide, L"rb") : NULL;
}
#else
FILE *actli_open_to_read(const char *path) {
    return fopen(path, "rb");
}
#endif

/// A file's size where it has one; a pipe has none.
static size_t size_hint(FILE *file) {
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    rewind(file);
    return size > 0 ? (size_t)size : 0;
}

static actl_result read_all(const actl_allocator *allocator, FILE *file, size_t limit, char **text,
                            size_t *length) {
    size_t capacity = size_hint(file);
    // A folder opens and claims a huge size, and only reading it tells.
    if (ungetc(fgetc(file), file) == EOF && ferror(file)) {
        return ACTL_ERROR_FILE;
    }
    if (capacity > limit) {
        return ACTL_ERROR_CAPACITY;
    }
    for (capacity += FIRST_CAPACITY;; capacity = capacity > limit / 2 ? limit + 1 : capacity * 2) {
        char *grown = actli_allocate(allocator, capacity + 1, 1);
        if (!grown) {
            return ACTL_ERROR_MEMORY;
        }
        if (*text) {
            memcpy(grown, *text, *length);
            actli_release(allocator, *text);
        }
        *text = grown;
        *length += fread(grown + *length, 1, capacity - *length, file);
        if (*length > limit) {
            return ACTL_ERROR_CAPACITY;
        }
        if (*length < capacity) {
            return ferror(file) ? ACTL_ERROR_FILE : ACTL_OK;
        }
    }
}

char *actli_read_file(const actl_allocator *allocator, const char *path, size_t limit,
                      size_t *length, actl_error *error) {
    *length = 0;
    if (!path) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "the path is NULL");
        return NULL;
    }
    char *text = NULL;
    FILE *file = actli_open_to_read(path);
    const actl_result result =
        file ? read_all(allocator, file, limit, &text, length) : ACTL_ERROR_FILE;
    if (result == ACTL_ERROR_FILE) {
        actli_fail_at(error, result, path, 0, 0, "cannot read the file: %s",
                      errno == EILSEQ ? "its path is not UTF-8" : strerror(errno));
    } else if (result == ACTL_ERROR_CAPACITY) {
        actli_fail_at(error, result, path, 0, 0, "the file is larger than the limit of %lu bytes",
                      (unsigned long)limit);
    } else if (result != ACTL_OK) {
        actli_fail_at(error, result, path, 0, 0, "out of memory");
    }
    if (file) {
        fclose(file);
    }
    if (result != ACTL_OK) {
        actli_release(allocator, text);
        return NULL;
    }
    return text;
}
