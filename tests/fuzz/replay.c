// Stands in for libFuzzer in an ordinary build: gives a target each file of a folder, once.
#include "fuzz.h"

#include "actli_base.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SEED_BYTES = 1 << 24, PATH_SIZE = 4096 };

static bool replay(const char *folder, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    printf("%s\n", path);
    fflush(stdout);
    size_t size;
    char *text = actli_read_file(NULL, path, MAX_SEED_BYTES, &size, NULL);
    // A block of the exact size, so that a sanitizer sees a read past its end.
    uint8_t *data = text ? malloc(size + (size == 0)) : NULL;
    const bool read = data != NULL;
    if (read) {
        memcpy(data, text, size);
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    actli_release(NULL, text);
    return read;
}

int main(int count, char **arguments) {
    DIR *folder = count == 2 ? opendir(arguments[1]) : NULL;
    if (!folder) {
        fprintf(stderr, "usage: %s FOLDER-OF-SEEDS\n", arguments[0]);
        return 2;
    }
    int seeds = 0;
    bool fine = true;
    for (const struct dirent *entry = readdir(folder); entry && fine; entry = readdir(folder)) {
        if (entry->d_name[0] != '.') {
            fine = replay(arguments[1], entry->d_name);
            seeds++;
        }
    }
    closedir(folder);
    return fine && seeds > 0 ? 0 : 1;
}
