// The brains, movesets and scripts that a level names.
#include "rooms/rooms.h"

#include <string.h>

enum { MAX_FILE_BYTES = 110000000 };

static const struct {
    const char *extension;
    const char *first_words[5]; ///< A file of this kind begins with one of these.
} kinds[] = {
    [ACTL_LEVEL_FILE_ACTL] = {".actl", {"moveset", "scenario"}},
    [ACTL_LEVEL_FILE_BRAIN] = {".brain", {"state", "atoms", "athoms", "methods", "program"}},
};

/// One allocation, which ends in the path and the text.
typedef struct owned_file {
    actl_level_file public;
    actl_allocator allocator;
    char bytes[];
} owned_file;

static const actl_level_file *find_packed(const actl_level *level, const char *path) {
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
    actl_level_file *file = actli_load_reserve(loader, LIMIT_FILES, 1, place)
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

static bool is_of_kind(const actl_level_file *file, actl_level_file_kind kind) {
    const char *start = skip_comments(file->text);
    bool is = actli_has_extension(file->path, kinds[kind].extension);
    for (size_t i = 0; i < ACTLI_COUNT(kinds[kind].first_words); i++) {
        const char *word = kinds[kind].first_words[i];
        is |= word && strncmp(start, word, strlen(word)) == 0;
    }
    return is;
}

static actl_level_file *copy_if_of_kind(const actl_allocator *allocator,
                                        const actl_level_file *file, actl_level_file_kind kind,
                                        actl_error *error) {
    if (!is_of_kind(file, kind)) {
        actli_fail_at(error, ACTL_ERROR_FORMAT, file->path, 0, 0,
                      "the level names this as a %s file, but it has neither that extension nor "
                      "such contents",
                      kinds[kind].extension);
        return NULL;
    }
    const size_t path_size = strlen(file->path) + 1;
    owned_file *copy = actli_allocate(allocator, 1, sizeof *copy + path_size + file->length + 1);
    if (!copy) {
        actli_fail_at(error, ACTL_ERROR_MEMORY, file->path, 0, 0, "out of memory");
        return NULL;
    }
    memcpy(copy->bytes, file->path, path_size);
    memcpy(copy->bytes + path_size, file->text, file->length);
    copy->public = (actl_level_file){copy->bytes, copy->bytes + path_size, file->length};
    copy->allocator = *allocator;
    return &copy->public;
}

actl_level_file *actl_level_read_file(const actl_level *level, const char *name,
                                      actl_level_file_kind kind, actl_error *error) {
    char path[PATH_SIZE];
    if (!level || !name || (size_t)kind >= ACTLI_COUNT(kinds)) {
        actli_fail(error, ACTL_ERROR_ARGUMENT, "a level, a name and a kind of file are needed");
        return NULL;
    }
    if (!actli_join_path(path, level->info.folder, name, level->packed)) {
        actli_fail_at(error, ACTL_ERROR_CAPACITY, level->info.path, 0, 0,
                      "the path is longer than the limit of %d bytes", MAX_PATH_BYTES);
        return NULL;
    }
    const actl_allocator *allocator = &level->set->arena.allocator;
    if (level->packed) {
        const actl_level_file *packed = find_packed(level, path);
        if (!packed || !packed->text) {
            actli_fail_at(error, ACTL_ERROR_FILE, path, 0, 0,
                          "the level's `read` function gave no such file");
            return NULL;
        }
        return copy_if_of_kind(allocator, packed, kind, error);
    }
    size_t length = 0;
    char *text = actli_read_regular_file(allocator, path, MAX_FILE_BYTES, &length, error);
    actl_level_file *file =
        text ? copy_if_of_kind(allocator, &(actl_level_file){path, text, length}, kind, error)
             : NULL;
    actli_release(allocator, text);
    return file;
}

void actl_level_file_destroy(actl_level_file *file) {
    if (file) {
        const actl_allocator allocator = ((owned_file *)file)->allocator;
        actli_release(&allocator, file);
    }
}
