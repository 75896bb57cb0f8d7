// Several files as one text, for the tests and the fuzz target: the map comes first, and each
// other file follows a line "==> PATH".
#ifndef TESTS_PACK_H
#define TESTS_PACK_H

#include <actionctl/level.h>
#include <stdio.h>
#include <string.h>

typedef struct pack {
    const char *text;
    size_t length;
    int warning_count;
    char warnings[2048];
} pack;

#define PACK_MARK "\n==> "

/// Where the next file's line starts, or the pack's length.
static inline size_t pack_next(const pack *files, size_t at) {
    for (; at + strlen(PACK_MARK) <= files->length; at++) {
        if (files->text[at] == '\n' && !memcmp(files->text + at, PACK_MARK, strlen(PACK_MARK))) {
            return at;
        }
    }
    return files->length;
}

static inline const void *pack_read(const char *path, size_t *length, void *user) {
    const pack *files = user;
    for (size_t at = pack_next(files, 0); at < files->length; at = pack_next(files, at)) {
        at += strlen(PACK_MARK);
        const size_t end = at + strlen(path);
        if (end < files->length && !memcmp(files->text + at, path, strlen(path)) &&
            files->text[end] == '\n') {
            *length = pack_next(files, end + 1) - end - 1;
            return files->text + end + 1;
        }
    }
    return NULL;
}

static inline void pack_report(const actl_error *error, void *user) {
    pack *files = user;
    const size_t used = strlen(files->warnings);
    if (error->warning) {
        files->warning_count++;
        snprintf(files->warnings + used, sizeof files->warnings - used, "%s\n", error->message);
    }
}

/// Loads the pack's map, which is named "maps/map", with the rest of `desc`.
static inline actl_level *pack_load(pack *files, actl_level_desc desc, actl_error *error) {
    desc.path = "maps/map";
    desc.data = files->text;
    desc.data_size = pack_next(files, 0);
    desc.read = pack_read;
    desc.report = pack_report;
    desc.user = files;
    return actl_level_load(&desc, error);
}

#endif
