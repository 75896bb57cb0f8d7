// The operators and functions on numbers that conditions, blocks and scenarios share.
#ifndef ACTLI_ARITHMETIC_H
#define ACTLI_ARITHMETIC_H

#include <math.h>
#include <stdint.h>

typedef enum actli_function {
    ACTLI_PLUS,
    ACTLI_MINUS,
    ACTLI_TIMES,
    ACTLI_DIVIDED_BY,
    ACTLI_FUNCTION_MIN,
    ACTLI_FUNCTION_MAX,
    ACTLI_FUNCTION_ABS,
    ACTLI_FUNCTION_SIGN,
    ACTLI_FUNCTION_SQRT,
    ACTLI_FUNCTION_CLAMP,
    ACTLI_FUNCTION_APPROACH,
    ACTLI_FUNCTION_COUNT,
} actli_function;

typedef struct actli_function_info {
    const char *name; ///< That of its ACTLI_EXPR_CALL: "+" or "min".
    int32_t arity;
    const char *usage; ///< For messages: "clamp(value, least, most)".
} actli_function_info;

extern const actli_function_info actli_functions[ACTLI_FUNCTION_COUNT];

/// The function of that name, or -1.
int32_t actli_find_function(const char *name);

// Unlike fminf and fmaxf, these keep a NaN, so that a faulty result is noticed.

static inline float actli_least(float a, float b) {
    return a < b || isnan(a) ? a : b;
}

static inline float actli_greatest(float a, float b) {
    return a > b || isnan(a) ? a : b;
}

/// Arguments past the function's arity are ignored.
static inline float actli_apply(actli_function function, float a, float b, float c) {
    switch (function) {
    case ACTLI_PLUS:
        return a + b;
    case ACTLI_MINUS:
        return a - b;
    case ACTLI_TIMES:
        return a * b;
    case ACTLI_DIVIDED_BY:
        return a / b;
    case ACTLI_FUNCTION_MIN:
        return actli_least(a, b);
    case ACTLI_FUNCTION_MAX:
        return actli_greatest(a, b);
    case ACTLI_FUNCTION_ABS:
        return fabsf(a);
    case ACTLI_FUNCTION_SIGN:
        return isnan(a) ? a : (float)((a > 0) - (a < 0));
    case ACTLI_FUNCTION_SQRT:
        return a < 0 ? NAN : sqrtf(a);
    case ACTLI_FUNCTION_CLAMP:
        return actli_least(actli_greatest(a, b), c);
    default:
        return a < b ? actli_least(a + c, b) : actli_greatest(a - c, b);
    }
}

/// What a comparison sees of a result. NaN counts as 0, so `a <= b` is always `!(a > b)`.
static inline float actli_comparable(float value) {
    return isnan(value) ? 0 : value;
}

#endif
