// Replacing a file in one step: write a neighbour, flush it to the disk, and rename it over.
#ifndef _WIN32
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): the C library asks for it.
#endif

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <limits.h>
#include <unistd.h>
#endif

#include "runtime/saves/saves.h"

#ifdef _WIN32

enum { PATH_SIZE = 4096 };

static const char *follow_links(const char *path, char buffer[PATH_SIZE]) {
    return _fullpath(buffer, path, PATH_SIZE) != NULL ? buffer : path;
}

static bool flush_to_disk(FILE *file, const struct stat *old) {
    (void)old;
    return _commit(_fileno(file)) == 0;
}

static bool rename_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

#else

#ifdef PATH_MAX
enum { PATH_SIZE = PATH_MAX };
#else
enum { PATH_SIZE = 4096 };
#endif

static const char *follow_links(const char *path, char buffer[PATH_SIZE]) {
    return realpath(path, buffer) != NULL ? buffer : path;
}

static bool flush_to_disk(FILE *file, const struct stat *old) {
    if (old != NULL) {
        (void)fchmod(fileno(file), old->st_mode & 0777);
    }
    return fsync(fileno(file)) == 0;
}

static bool rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif

/// Closes the file. On failure, errno is that of the first call that failed.
static bool fill(FILE *file, const void *data, size_t size, bool durable, const struct stat *old) {
    const bool written = fwrite(data, 1, size, file) == size && fflush(file) == 0 &&
                         (!durable || flush_to_disk(file, old));
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

static bool replace(const char *path, const void *data, size_t size) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A rename would put a file in the place of a device or a pipe.
        FILE *file = fopen(path, "wb");
        return file != NULL && fill(file, data, size, false, NULL);
    }
    char resolved[PATH_SIZE];
    char neighbour[PATH_SIZE + 32];
    const char *target = follow_links(path, resolved);
    const int length = snprintf(neighbour, sizeof neighbour, "%s.%ld.tmp", target, (long)getpid());
    if (length < 0 || (size_t)length >= sizeof neighbour) {
        errno = ENAMETOOLONG;
        return false;
    }
    // One of this name is left over from a crash. Creating it afresh never follows a link.
    (void)remove(neighbour);
    FILE *file = fopen(neighbour, "wbx");
    if (file == NULL) {
        return false;
    }
    if (fill(file, data, size, true, exists ? &old : NULL) && rename_over(neighbour, target)) {
        return true;
    }
    const int cause = errno;
    (void)remove(neighbour);
    errno = cause;
    return false;
}

actl_result actli_replace_file(const char *path, const void *data, size_t size, actl_error *error) {
    if (path == NULL || path[0] == '\0') {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the path is empty");
    }
    return replace(path, data, size) ? ACTL_OK
                                     : actli_fail_at(error, ACTL_ERROR_FILE, path, 0, 0,
                                                     "cannot write the file: %s", strerror(errno));
}
