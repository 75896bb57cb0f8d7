// Hot reload: watches the moveset, script and brain files that a stage has loaded.
#ifndef DEMO_FILE_WATCHER_H
#define DEMO_FILE_WATCHER_H

#include "play/warning_log.h"

#include <actionctl/stage.h>

typedef struct watched_file {
    const char *path;  ///< The stage's.
    uint32_t checksum; ///< Of its content: a time stamp can miss two saves in one second.
    error_list errors; ///< Of its last reload.
} watched_file;

/// Starts zeroed, and serves one stage.
typedef struct file_watcher {
    watched_file *files; ///< In the stage's order.
    size_t count;
} file_watcher;

/// A file that has changed since it was last returned or first seen, or NULL. It lasts until the
/// next call.
watched_file *file_watcher_next_change(file_watcher *file_watcher, const actl_stage *stage);

/// The errors of the files as they now stand, by index; NULL past the end.
const actl_error *file_watcher_error(const file_watcher *file_watcher, size_t index);

void file_watcher_release(file_watcher *file_watcher);

#endif
