// Tests many floats for NaN and infinity without a branch for each.
#ifndef ACTLI_FINITE_H
#define ACTLI_FINITE_H

#include <actionctl/motion.h>
#include <string.h>

/// Whether the `count` floats that lie side by side at `first` are finite. `count` is even.
static inline bool actli_all_finite(const void *first, size_t count) {
    // Adding 1 to an exponent of all ones, and to no other, carries into the sign.
    const uint64_t exponents = UINT64_C(0x7f8000007f800000);
    const uint64_t ones = UINT64_C(0x0080000000800000);
    uint64_t carries = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count / 2; i++) {
        uint64_t pair;
        memcpy(&pair, (const char *)first + i * sizeof pair, sizeof pair);
        carries |= (pair & exponents) + ones;
    }
    return !(carries & UINT64_C(0x8000000080000000));
}

static inline bool actli_finite_vector(actl_vec2 vector) {
    return actli_all_finite(&vector, 2);
}

static inline bool actli_finite_body(const actl_body *body) {
    return actli_all_finite(body, offsetof(actl_body, material) / sizeof(float));
}

/// Whether an output's motion is finite, and its size and facing are possible.
static inline bool actli_sound_output(const actl_output *out) {
    return actli_all_finite(out, offsetof(actl_output, facing) / sizeof(float)) &&
           out->size.x > 0 && out->size.y > 0 && out->facing * out->facing == 1;
}

#endif
