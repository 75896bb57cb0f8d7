// The names of the operators and functions on numbers.
#include "actli_arithmetic.h"

#include <string.h>

const actli_function_info actli_functions[ACTLI_FUNCTION_COUNT] = {
    {"+", 2, "a + b"},
    {"-", 2, "a - b"},
    {"*", 2, "a * b"},
    {"/", 2, "a / b"},
    {"min", 2, "min(a, b)"},
    {"max", 2, "max(a, b)"},
    {"abs", 1, "abs(value)"},
    {"sign", 1, "sign(value)"},
    {"sqrt", 1, "sqrt(value)"},
    {"clamp", 3, "clamp(value, least, most)"},
    {"approach", 3, "approach(value, goal, step)"},
};

int32_t actli_find_function(const char *name) {
    for (int32_t i = 0; i < ACTLI_FUNCTION_COUNT; i++) {
        if (strcmp(actli_functions[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}
