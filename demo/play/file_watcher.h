// Hot reload: watches the moveset, script and brain files that a stage has loaded.
#ifndef DEMO_FILE_WATCHER_H
#define DEMO_FILE_WATCHER_H

#include <actionctl/stage.h>

enum { MAX_WATCHED_FILES = 64, PATH_BYTES = 4096 };

typedef struct watched_file {
    char path[PATH_BYTES];
    uint32_t checksum; ///< Of its content: a time stamp can miss two saves in one second.
    bool broken;
    actl_error error;
} watched_file;

/// Starts zeroed.
typedef struct file_watcher {
    watched_file files[MAX_WATCHED_FILES];
    size_t count;
} file_watcher;

/// A file that has changed since it was last returned or first seen, or NULL.
watched_file *file_watcher_next_change(file_watcher *file_watcher, const actl_stage *stage);

/// The error of a file that is broken as it now stands, or NULL.
const actl_error *file_watcher_error(const file_watcher *file_watcher);

#endif
