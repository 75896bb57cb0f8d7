// How long the random tests run.
#ifndef TESTS_SOAK_H
#define TESTS_SOAK_H

#include <stdint.h>
#include <stdlib.h>

/// With ACTL_SOAK=N in the environment, every random test does N times its usual count.
static inline uint32_t soak_count(uint32_t usual) {
    const char *text = getenv("ACTL_SOAK");
    const unsigned long times = text != NULL ? strtoul(text, NULL, 10) : 1;
    return times > 0 ? usual * (uint32_t)times : usual;
}

#endif
