// The moveset, script and brain files that a stage loads.
#include <string.h>

#include "named_files.h"
#include "runtime.h"

const char *actl_stage_file_at(const actl_stage *stage, size_t index) {
    return stage != NULL && index < stage->files.count ? stage->files.items[index] : NULL;
}

bool actli_stage_watch(actl_stage *stage, const char *path) {
    for (size_t i = 0; i < stage->files.count; i++) {
        if (strcmp(stage->files.items[i], path) == 0) {
            return true;
        }
    }
    const char *copy = actli_arena_text(&stage->arena, path);
    const char **entry = copy != NULL ? ACTLI_PUSH(&stage->arena, &stage->files) : NULL;
    if (entry != NULL) {
        *entry = copy;
    }
    return entry != NULL;
}

const char *actli_stage_path(actl_stage *stage, const char *name) {
    const bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] != '\0' && name[1] == ':');
    const size_t start = absolute ? 0 : strlen(stage->info->folder);
    char *path = actli_arena_allocate(&stage->arena, start + strlen(name) + 1, 1);
    if (path != NULL) {
        memcpy(path, stage->info->folder, start);
        for (size_t i = 0; name[i] != '\0'; i++) {
            path[start + i] = (char)(name[i] == '\\' ? '/' : name[i]);
        }
    }
    return path;
}

char *actli_stage_read(const actl_stage *stage, const char *path, const char *extension,
                       size_t *length, actl_error *error) {
    const actl_allocator *allocator = &stage->arena.allocator;
    if (extension == NULL) {
        return actli_read_file(allocator, path, ACTL_MAX_TEXT_BYTES, length, error);
    }
    // The level puts its folder back on.
    const size_t folder = strlen(stage->info->folder);
    const char *name = strncmp(path, stage->info->folder, folder) == 0 ? path + folder : path;
    return actli_read_named_file(allocator, stage->level, name, extension, length, error);
}
