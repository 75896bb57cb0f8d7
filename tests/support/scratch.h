// A temporary folder for one test to work in. Criterion runs each test in a process of its own.
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include <criterion/criterion.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch_folder[512];

static inline void scratch_enter(void) {
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch_folder, sizeof scratch_folder, "%s/actionctl-XXXXXX",
                   parent != NULL && parent[0] == '/' ? parent : "/tmp");
    cr_assert(mkdtemp(scratch_folder) != NULL && chdir(scratch_folder) == 0);
}

/// Counts the folder's files, and may remove them.
static inline int scratch_files(bool remove_them) {
    int count = 0;
    DIR *folder = opendir(scratch_folder);
    for (const struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
        if (entry->d_name[0] != '.') {
            count++;
            (void)(remove_them && unlinkat(dirfd(folder), entry->d_name, 0) == 0);
        }
    }
    (void)(folder != NULL && closedir(folder) == 0);
    return count;
}

static inline void scratch_leave(void) {
    (void)scratch_files(true);
    (void)rmdir(scratch_folder);
}

static inline void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    cr_assert(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

/// A whole file with a NUL after it, to be freed. `size` may be NULL.
static inline char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (file == NULL || fseek(file, 0, SEEK_END) != 0) {
        perror(path);
        abort();
    }
    const size_t length = (size_t)ftell(file);
    char *text = calloc(length + 1, 1);
    rewind(file);
    cr_assert(fread(text, 1, length, file) == length && fclose(file) == 0);
    if (size != NULL) {
        *size = length;
    }
    return text;
}

#endif
