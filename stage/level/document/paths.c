#include "document/paths.h"

#include <string.h>

static bool is_slash(char byte) {
    return byte == '/' || byte == '\\';
}

size_t actli_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !is_slash(path[length - 1])) {
        length--;
    }
    return length;
}

/// Appends the steps of `name` to `path`. A ".." undoes a step of the name's own, but not of the
/// folder, which may be a link.
static void append_steps(char *path, size_t folder, const char *name, size_t length) {
    size_t used = folder;
    size_t own_steps = 0;
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it loses track of strlen's result.
        while (end < length && !is_slash(name[end])) {
            end++;
        }
        const size_t step = end - start;
        const bool up = step == 2 && memcmp(name + start, "..", 2) == 0;
        // A path on a Windows network starts with two slashes.
        const bool in_root = start == 0 || (start == 1 && is_slash(name[0]));
        if (up && own_steps > 0) {
            do {
                used--;
            } while (used > folder && path[used - 1] != '/');
            own_steps--;
        } else if ((step != 1 || name[start] != '.') && (step > 0 || in_root)) {
            memcpy(path + used, name + start, step);
            used += step;
            path[used] = '/';
            used += end < length;
            own_steps += !up && step > 0;
        }
    }
    path[used] = '\0';
}

static bool is_absolute(const char *name) {
    return is_slash(name[0]) || (name[0] && name[1] == ':');
}

bool actli_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && actli_same_name(dot, extension);
}

bool actli_is_map_name(const char *name) {
    return actli_has_extension(name, ".tmx") || actli_has_extension(name, ".tmj") ||
           actli_has_extension(name, ".json") || actli_has_extension(name, ".xml");
}

bool actli_join_path(char path[PATH_SIZE], const char *from, const char *name, bool packed) {
    while (actli_is_blank(*name)) {
        name++;
    }
    size_t length = strlen(name);
    while (length > 0 && actli_is_blank(name[length - 1])) {
        length--;
    }
    const size_t folder = is_absolute(name) ? 0 : actli_folder_length(from);
    if (folder + length > MAX_PATH_BYTES) {
        return false;
    }
    memcpy(path, from, folder);
    append_steps(path, folder, name, length);
    if (packed) {
        char untidy[PATH_SIZE];
        memcpy(untidy, path, strlen(path) + 1);
        append_steps(path, 0, untidy, strlen(untidy));
    }
    return true;
}

bool actli_rebase_path(char path[PATH_SIZE], const char *map, const char *from, const char *name) {
    char start[PATH_SIZE];
    char target[PATH_SIZE];
    if (!actli_join_path(start, "", map, true) || !actli_join_path(target, from, name, true)) {
        return false;
    }
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == target[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    // No relative path leads from one Windows drive to another.
    if (is_absolute(name) || (shared == 0 && (is_absolute(start) || is_absolute(target)))) {
        return actli_join_path(path, "", target, true);
    }
    size_t used = 0;
    for (const char *up = strchr(start + shared, '/'); up; up = strchr(up + 1, '/')) {
        if (used + 4 > MAX_PATH_BYTES) {
            return false;
        }
        memcpy(path + used, "../", 4);
        used += 3;
    }
    const size_t rest = strlen(target + shared);
    if (used + rest > MAX_PATH_BYTES) {
        return false;
    }
    memcpy(path + used, target + shared, rest + 1);
    return true;
}
