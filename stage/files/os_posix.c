#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): the C library asks for it.

#include "os.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, PERMISSION_BITS = 0777 };

static actli_file_status status_from(const struct stat *status) {
    actl_file_type type = ACTL_FILE_SPECIAL;
    if (S_ISREG(status->st_mode)) {
        type = ACTL_FILE_REGULAR;
    } else if (S_ISFIFO(status->st_mode) || S_ISCHR(status->st_mode)) {
        type = ACTL_FILE_STREAM;
    }
    return (actli_file_status){type, (uint64_t)status->st_dev, (uint64_t)status->st_ino,
                               (uint64_t)status->st_size};
}

actli_file_status actli_path_status(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status_from(&status) : (actli_file_status){0};
}

actli_file_status actli_stream_status(FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? status_from(&status) : (actli_file_status){0};
}

bool actli_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

/// The length of a path through its last slash.
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash + 1 - path) : 0;
}

static bool copy_path(char *buffer, size_t capacity, const char *path) {
    const size_t size = strlen(path) + 1;
    if (size > capacity) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(buffer, path, size);
    return true;
}

// realpath would fail on a link whose target does not exist yet.
bool actli_follow_links(const char *path, char target[ACTLI_PATH_SIZE]) {
    char link[ACTLI_PATH_SIZE];
    size_t start = 0;
    for (int hops = 0; hops <= MAX_LINKS; hops++) {
        if (!copy_path(target + start, ACTLI_PATH_SIZE - start, path)) {
            return false;
        }
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return true;
        }
        link[length] = '\0';
        start = link[0] == '/' ? 0 : folder_length(target);
        path = link;
    }
    errno = ELOOP;
    return false;
}

bool actl_file_real_path(const char *path, char *buffer, size_t capacity) {
    char *real = path != NULL && buffer != NULL ? realpath(path, NULL) : NULL;
    const bool found = real != NULL && copy_path(buffer, capacity, real);
    free(real);
    return found;
}

bool actli_list_folder(const char *path, actl_file_name_fn *visit, void *user) {
    DIR *listing = opendir(path);
    if (listing == NULL) {
        return false;
    }
    // Only errno tells a failure from the end of the list.
    errno = 0;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL; errno = 0) {
        visit(entry->d_name, user);
    }
    const int cause = errno;
    (void)closedir(listing);
    errno = cause;
    return cause == 0;
}

FILE *actli_open_to_write(const char *path) {
    return fopen(path, "wb");
}

FILE *actli_create_file(const char *path, const char *model) {
    FILE *file = fopen(path, "wbx");
    struct stat status;
    if (file != NULL && stat(model, &status) == 0) {
        (void)fchmod(fileno(file), status.st_mode & PERMISSION_BITS);
    }
    return file;
}

bool actli_sync_file(FILE *file) {
    return fsync(fileno(file)) == 0;
}

/// A folder that cannot be opened, or whose file system syncs no folders, is left to the system.
static bool sync_folder_of(const char *path) {
    char folder[ACTLI_PATH_SIZE + 1];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(path), path);
    const int handle = open(folder, O_RDONLY | O_CLOEXEC);
    if (handle < 0) {
        return true;
    }
    const int cause = fsync(handle) == 0 ? 0 : errno;
    (void)close(handle);
    errno = cause;
    return cause == 0 || cause == EINVAL;
}

bool actli_rename_file(const char *from, const char *to) {
    return rename(from, to) == 0 && sync_folder_of(to);
}

void actli_remove_file(const char *path) {
    (void)unlink(path);
}

long actli_process_id(void) {
    return (long)getpid();
}

void *actli_open_library(const char *path, char cause[ACTLI_CAUSE_SIZE]) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        (void)snprintf(cause, ACTLI_CAUSE_SIZE, "%s", dlerror());
    }
    return library;
}

const void *actli_library_symbol(void *library, const char *name) {
    return dlsym(library, name);
}
