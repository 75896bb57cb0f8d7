// The paths in a .test file count from that file, so that it runs from any folder. In memory, and
// in any other input file, they count from the working folder.
#include <actionctl/files.h>
#include <stdio.h>
#include <string.h>

#include "document/paths.h"
#include "entries.h"

/// Changes one path, for a test at `test_path`. False if it is too long.
typedef bool convert_fn(char converted[PATH_SIZE], const char *test_path, const char *path);

bool actli_is_test_file(const char *path) {
    return actli_has_extension(path, ".test");
}

/// A moveset with no dot or slash is a stock one.
static bool names_a_file(const actl_setting *setting) {
    return strcmp(setting->name, "--script") == 0 ||
           (strcmp(setting->name, "--moveset") == 0 && strpbrk(setting->value, "./\\") != NULL);
}

static bool convert_path(actl_replay *replay, const char *test_path, convert_fn *convert,
                         const char **path) {
    char converted[PATH_SIZE];
    if (*path == NULL || **path == '\0') {
        return true;
    }
    if (!convert(converted, test_path, *path)) {
        return false;
    }
    *path = actli_arena_text(&replay->arena, converted);
    return true;
}

static actl_result convert_paths(actl_replay *replay, const char *test_path, convert_fn *convert,
                                 actl_error *error) {
    actl_setting *settings = actli_arena_copy(&replay->arena, replay->settings.items,
                                              replay->settings.count, sizeof *settings);
    bool fits = convert_path(replay, test_path, convert, &replay->level);
    for (size_t i = 0; settings != NULL && fits && i < replay->settings.count; i++) {
        fits = !names_a_file(&settings[i]) ||
               convert_path(replay, test_path, convert, &settings[i].value);
    }
    if (replay->arena.failed) {
        return actli_fail_memory(error);
    }
    replay->settings.items = settings;
    replay->settings.capacity = replay->settings.count;
    return fits ? ACTL_OK
                : actli_fail_at(error, ACTL_ERROR_CAPACITY, test_path, 0, 0,
                                "a path is longer than the limit of %d bytes", MAX_PATH_BYTES);
}

static bool resolve(char converted[PATH_SIZE], const char *test_path, const char *path) {
    return actli_join_path(converted, test_path, path, false);
}

actl_result actli_resolve_test_paths(actl_replay *replay, actl_error *error) {
    return convert_paths(replay, replay->name, resolve, error);
}

/// It compares real paths, since ".." after a link does not lead where its text suggests. A file
/// that does not exist keeps its path.
static bool relate(char converted[PATH_SIZE], const char *test_path, const char *path) {
    char folder[PATH_SIZE];
    char real_folder[PATH_SIZE];
    char real_file[PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)actli_folder_length(test_path), test_path);
    if (!actl_file_real_path(folder, real_folder, MAX_PATH_BYTES) ||
        !actl_file_real_path(path, real_file, MAX_PATH_BYTES)) {
        return actli_join_path(converted, "", path, false);
    }
    memcpy(real_folder + strlen(real_folder), "/", sizeof "/");
    return actli_rebase_path(converted, real_folder, real_file,
                             real_file + actli_folder_length(real_file));
}

actl_result actli_relate_test_paths(actl_replay *replay, const char *path, actl_error *error) {
    return convert_paths(replay, path, relate, error);
}
