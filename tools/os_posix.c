#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): the C library asks for it.

#include <time.h>

#include "tool.h"

double tool_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

FILE *tool_open_temporary(void) {
    return tmpfile();
}

int main(int argc, char **argv) {
    return tool_main(argc, (const char *const *)argv);
}
