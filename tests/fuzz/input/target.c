// An input file that parses must be written as one that reads back the same.
#include <actionctl/replay.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

static char *format(const actl_replay *replay) {
    const size_t size = actl_replay_format(replay, NULL, 0) + 1;
    char *text = malloc(size);
    if (text == NULL) {
        abort();
    }
    (void)actl_replay_format(replay, text, size);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    actl_error error;
    actl_replay *replay = actl_replay_parse((const char *)data, size, "input", NULL, &error);
    if (replay == NULL) {
        char message[2048];
        (void)actl_error_format(&error, message, sizeof message);
        return 0;
    }
    char *first = format(replay);
    actl_replay *again = actl_replay_parse(first, strlen(first), "again", NULL, NULL);
    char *second = format(again);
    if (again == NULL || strcmp(first, second) != 0) {
        abort();
    }
    free(first);
    free(second);
    actl_replay_destroy(replay);
    actl_replay_destroy(again);
    return 0;
}
