// Every call to the operating system that the stage needs. Paths are UTF-8, and a function that
// fails sets errno. os_posix.c and os_windows.c each define all of it.
#ifndef ACTLI_OS_H
#define ACTLI_OS_H

#include <actionctl/files.h>

#include "actli_base.h"

enum { ACTLI_CAUSE_SIZE = 400 };

typedef struct actli_file_status {
    actl_file_type type;
    uint64_t device, index; ///< Together they tell one file from all others.
    uint64_t size;
} actli_file_status;

actli_file_status actli_path_status(const char *path);
actli_file_status actli_stream_status(FILE *stream);

/// Whether the user may change an existing file.
bool actli_may_write(const char *path);

/// Gives the path that a write to `path` ends up at, which need not exist.
bool actli_follow_links(const char *path, char target[ACTLI_PATH_SIZE]);

/// Gives `visit` every name in a folder, "." and ".." too.
bool actli_list_folder(const char *path, actl_file_name_fn *visit, void *user);

FILE *actli_open_to_write(const char *path);

/// Makes a file that does not exist yet, with the permissions of `model` if that exists.
FILE *actli_create_file(const char *path, const char *model);

/// Waits until what has been flushed to the file is on the disk.
bool actli_sync_file(FILE *file);

/// Renames over any file at `to`, and waits until the new name is on the disk.
bool actli_rename_file(const char *from, const char *to);

void actli_remove_file(const char *path);
long actli_process_id(void);

/// Loads the shared library at an absolute path. On failure it gives NULL, and says why in `cause`.
void *actli_open_library(const char *path, char cause[ACTLI_CAUSE_SIZE]);

/// The address of a variable that the library exports, or NULL.
const void *actli_library_symbol(void *library, const char *name);

#endif
