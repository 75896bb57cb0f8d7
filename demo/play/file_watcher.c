#include "play/file_watcher.h"

#include <SDL.h>
#include <string.h>

static uint32_t checksum_of(const char *path) {
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);
    uint32_t checksum = bytes ? SDL_crc32(1, bytes, size) : 0;
    SDL_free(bytes);
    return checksum;
}

static void add_file(file_watcher *file_watcher, const char *path) {
    for (size_t i = 0; i < file_watcher->count; i++) {
        if (strcmp(file_watcher->files[i].path, path) == 0) {
            return;
        }
    }
    if (file_watcher->count < MAX_WATCHED_FILES && strlen(path) < PATH_BYTES) {
        watched_file *file = &file_watcher->files[file_watcher->count++];
        *file = (watched_file){.checksum = checksum_of(path)};
        SDL_strlcpy(file->path, path, sizeof file->path);
    }
}

watched_file *file_watcher_next_change(file_watcher *file_watcher, const actl_stage *stage) {
    for (size_t i = 0; actl_stage_file_at(stage, i); i++) {
        add_file(file_watcher, actl_stage_file_at(stage, i));
    }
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

const actl_error *file_watcher_error(const file_watcher *file_watcher) {
    for (size_t i = 0; i < file_watcher->count; i++) {
        if (file_watcher->files[i].broken) {
            return &file_watcher->files[i].error;
        }
    }
    return NULL;
}
