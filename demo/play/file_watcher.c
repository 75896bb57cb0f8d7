#include "play/file_watcher.h"

#include <SDL.h>
#include <stdlib.h>

static uint32_t checksum_of(const char *path) {
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);
    uint32_t checksum = bytes ? SDL_crc32(1, bytes, size) : 0;
    SDL_free(bytes);
    return checksum;
}

// A stage's list of files only grows. Without the memory, the next call tries again.
static void add_new_files(file_watcher *file_watcher, const actl_stage *stage) {
    for (const char *path; (path = actl_stage_file_at(stage, file_watcher->count));) {
        watched_file *files =
            realloc(file_watcher->files, (file_watcher->count + 1) * sizeof *files);
        if (!files) {
            return;
        }
        file_watcher->files = files;
        files[file_watcher->count++] = (watched_file){.path = path, .checksum = checksum_of(path)};
    }
}

watched_file *file_watcher_next_change(file_watcher *file_watcher, const actl_stage *stage) {
    add_new_files(file_watcher, stage);
    for (size_t i = 0; i < file_watcher->count; i++) {
        watched_file *file = &file_watcher->files[i];
        const uint32_t checksum = checksum_of(file->path);
        if (checksum != file->checksum) {
            file->checksum = checksum;
            return file;
        }
    }
    return NULL;
}

const actl_error *file_watcher_error(const file_watcher *file_watcher, size_t index) {
    for (size_t i = 0; i < file_watcher->count; i++) {
        const error_list *errors = &file_watcher->files[i].errors;
        if (index < errors->count) {
            return &errors->items[index];
        }
        index -= errors->count;
    }
    return NULL;
}

void file_watcher_release(file_watcher *file_watcher) {
    for (size_t i = 0; i < file_watcher->count; i++) {
        free(file_watcher->files[i].errors.items);
    }
    free(file_watcher->files);
}
