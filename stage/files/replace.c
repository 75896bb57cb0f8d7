// Replacing a file in one step: write a neighbour, flush it to the disk, and rename it over.
#include "replace.h"

#include <errno.h>
#include <string.h>

#include "actli_base.h"

bool actli_plan_replacement(const char *path, actli_replacement *replacement) {
    if (!actli_follow_links(path, replacement->target)) {
        return false;
    }
    const int length = snprintf(replacement->temporary, sizeof replacement->temporary, "%s.%ld.tmp",
                                replacement->target, actli_process_id());
    errno = ENAMETOOLONG;
    return length >= 0 && (size_t)length < sizeof replacement->temporary;
}

FILE *actli_begin_replacement(const actli_replacement *replacement) {
    // One of this name is left over from a crash. Creating it afresh never follows a link.
    actli_remove_file(replacement->temporary);
    return actli_create_file(replacement->temporary, replacement->target);
}

actl_result actli_cannot_write(const char *path, actl_error *error) {
    return actli_fail_at(error, ACTL_ERROR_FILE, path, 0, 0, "cannot write the file: %s",
                         errno == EILSEQ ? "its path is not UTF-8" : strerror(errno));
}

/// Closes the file. On failure, errno is that of the first call that failed.
static bool fill(FILE *file, const void *data, size_t size, bool durable) {
    const bool written = (size == 0 || fwrite(data, 1, size, file) == size) && fflush(file) == 0 &&
                         (!durable || actli_sync_file(file));
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

static bool replace(const char *path, const void *data, size_t size) {
    const actl_file_type type = actl_file_type_of(path);
    if (type != ACTL_FILE_MISSING && type != ACTL_FILE_REGULAR) {
        // A rename would put a file in the place of a device or a pipe.
        FILE *file = actli_open_to_write(path);
        return file != NULL && fill(file, data, size, false);
    }
    actli_replacement replacement;
    FILE *file =
        actli_plan_replacement(path, &replacement) ? actli_begin_replacement(&replacement) : NULL;
    if (file == NULL) {
        return false;
    }
    if (fill(file, data, size, true) &&
        actli_rename_file(replacement.temporary, replacement.target)) {
        return true;
    }
    const int cause = errno;
    actli_remove_file(replacement.temporary);
    errno = cause;
    return false;
}

actl_result actl_file_replace(const char *path, const void *data, size_t size, actl_error *error) {
    if (path == NULL || path[0] == '\0' || (data == NULL && size > 0)) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the path is empty, or the data is NULL");
    }
    return replace(path, data, size) ? ACTL_OK : actli_cannot_write(path, error);
}
