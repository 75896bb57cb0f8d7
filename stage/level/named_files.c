// The brains, movesets and scripts that a level names.
#include "named_files.h"
#include "rooms/rooms.h"

#include <string.h>

enum { MAX_FILE_BYTES = 110000000 };

static const struct {
    const char *extension;
    const char *first_words[5]; ///< A file of this kind begins with one of these.
} kinds[] = {
    {".actl", {"moveset", "scenario"}},
    {".brain", {"state", "atoms", "athoms", "methods", "program"}},
};

static const packed_file *find_packed(const actl_level *level, const char *path) {
    for (size_t i = 0; i < level->set->packed_files.count; i++) {
        if (strcmp(level->set->packed_files.items[i].path, path) == 0) {
            return &level->set->packed_files.items[i];
        }
    }
    return NULL;
}

static void keep_file(map_loader *loader, actl_level *level, const actl_level_property *property) {
    char path[PATH_SIZE];
    // A stock moveset's name has no dot.
    if (!property || !strchr(property->text, '.') ||
        !actli_join_path(path, level->info.folder, property->text, true) ||
        find_packed(level, path)) {
        return;
    }
    const map_place place = {property->file, property->line, property->column};
    packed_file *file = actli_load_reserve(loader, LIMIT_FILES, 1, place)
                            ? ACTLI_PUSH(&loader->kept, &level->set->packed_files)
                            : NULL;
    if (!file) {
        return;
    }
    file->path = actli_load_copy_text(loader, path);
    const char *text = loader->desc.read(path, &file->length, loader->desc.user);
    if (text && actli_load_reserve(loader, LIMIT_BYTES, file->length, place)) {
        file->text = actli_arena_string(&loader->kept, text, file->length);
    }
}

void actli_keep_named_files(map_loader *loader, actl_level *level) {
    level->packed = loader->desc.read != NULL;
    if (!level->packed) {
        return;
    }
    keep_file(loader, level, actl_level_property_find(level->info.properties, "script"));
    for (size_t i = 0; i < level->info.object_count && actli_load_ok(loader); i++) {
        keep_file(loader, level, actl_level_property_find(level->objects[i].properties, "moveset"));
        keep_file(loader, level, actl_level_property_find(level->objects[i].properties, "brain"));
    }
}

static const char *skip_comments(const char *text) {
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (;;) {
        text += strspn(text, " \t\r\n");
        const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (end) {
            text = end + 2;
        } else if (strncmp(text, "//", 2) == 0) {
            text += strcspn(text, "\r\n");
        } else {
            return text;
        }
    }
}

static bool is_of_kind(const char *path, const char *text, const char *extension) {
    const char *start = skip_comments(text);
    bool is = actli_has_extension(path, extension);
    for (size_t kind = 0; kind < ACTLI_COUNT(kinds); kind++) {
        const bool wanted = strcmp(kinds[kind].extension, extension) == 0;
        for (size_t i = 0; wanted && i < ACTLI_COUNT(kinds[kind].first_words); i++) {
            const char *word = kinds[kind].first_words[i];
            is |= word && strncmp(start, word, strlen(word)) == 0;
        }
    }
    return is;
}

static char *copy_packed(const actl_allocator *allocator, const actl_level *level, const char *path,
                         size_t *length, actl_error *error) {
    const packed_file *packed = find_packed(level, path);
    if (!packed || !packed->text) {
        actli_fail_at(error, ACTL_ERROR_FILE, path, 0, 0,
                      "the level's `read` function gave no such file");
        return NULL;
    }
    char *text = actli_allocate(allocator, packed->length + 1, 1);
    if (!text) {
        actli_fail_at(error, ACTL_ERROR_MEMORY, path, 0, 0, "out of memory");
        return NULL;
    }
    memcpy(text, packed->text, packed->length + 1);
    *length = packed->length;
    return text;
}

char *actli_read_named_file(const actl_allocator *allocator, const actl_level *level,
                            const char *name, const char *extension, size_t *length,
                            actl_error *error) {
    char path[PATH_SIZE];
    if (!actli_join_path(path, level->info.folder, name, level->packed)) {
        actli_fail_at(error, ACTL_ERROR_CAPACITY, level->info.path, 0, 0,
                      "the path is longer than the limit of %d bytes", MAX_PATH_BYTES);
        return NULL;
    }
    char *text = level->packed
                     ? copy_packed(allocator, level, path, length, error)
                     : actli_read_regular_file(allocator, path, MAX_FILE_BYTES, length, error);
    if (text && !is_of_kind(path, text, extension)) {
        actli_fail_at(error, ACTL_ERROR_FORMAT, path, 0, 0,
                      "the level names this as a %s file, but it has neither that extension nor "
                      "such contents",
                      extension);
        actli_release(allocator, text);
        return NULL;
    }
    return text;
}
