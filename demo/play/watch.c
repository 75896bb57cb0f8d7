#include "play/watch.h"

#include <SDL.h>
#include <string.h>

static uint32_t checksum_of(const char *path) {
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);
    uint32_t checksum = bytes ? SDL_crc32(1, bytes, size) : 0;
    SDL_free(bytes);
    return checksum;
}

static void add_file(watch *watch, const char *path) {
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            return;
        }
    }
    if (watch->count < MAX_WATCHED_FILES && strlen(path) < PATH_BYTES) {
        watched_file *file = &watch->files[watch->count++];
        *file = (watched_file){.checksum = checksum_of(path)};
        SDL_strlcpy(file->path, path, sizeof file->path);
    }
}

watched_file *watch_next_change(watch *watch, const actl_stage *stage) {
    for (size_t i = 0; actl_stage_file_at(stage, i); i++) {
        add_file(watch, actl_stage_file_at(stage, i));
    }
    for (size_t i = 0; i < watch->count; i++) {
        watched_file *file = &watch->files[i];
        const uint32_t checksum = checksum_of(file->path);
        if (checksum != file->checksum) {
            file->checksum = checksum;
            return file;
        }
    }
    return NULL;
}

const actl_error *watch_error(const watch *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        if (watch->files[i].broken) {
            return &watch->files[i].error;
        }
    }
    return NULL;
}
