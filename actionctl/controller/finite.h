// Tests many floats for NaN and infinity without a branch for each.
#ifndef ACTLI_FINITE_H
#define ACTLI_FINITE_H

#include <actionctl/input.h>
#include <actionctl/motion.h>
#include <string.h>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

/// Whether the `count` floats that lie side by side at `first` are finite.
static inline bool actli_all_finite(const void *first, size_t count) {
    // Zero times a float is a zero, unless the float is not finite.
#if defined(__SSE__)
    if (count >= 4) {
        // NOLINTBEGIN(portability-simd-intrinsics): the loop below serves other processors.
        const float *floats = first;
        __m128 zeros = _mm_mul_ps(_mm_setzero_ps(), _mm_loadu_ps(floats + count - 4));
#pragma GCC unroll 4
        for (size_t i = 0; i + 4 < count; i += 4) {
            zeros = _mm_mul_ps(zeros, _mm_loadu_ps(floats + i));
        }
        return !_mm_movemask_ps(_mm_cmpunord_ps(zeros, zeros));
        // NOLINTEND(portability-simd-intrinsics)
    }
#endif
    float zero = 0;
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)first + i * sizeof value, sizeof value);
        zero *= value;
    }
    return zero == 0;
}

static inline bool actli_finite_vector(actl_vec2 vector) {
    return actli_all_finite(&vector, 2);
}

static inline bool actli_finite_body(const actl_body *body) {
    return actli_all_finite(body, offsetof(actl_body, material) / sizeof(float));
}

// An intent and an output have just been written field by field. Reading several fields at once
// would have to wait for those writes, so these two take one at a time.

static inline bool actli_finite_intent(const actl_intent *intent) {
    return 0 * intent->target.x * intent->target.y * intent->stick.x * intent->stick.y *
               intent->pace ==
           0;
}

/// Whether an output's motion is finite, and its size and facing are possible.
static inline bool actli_output_is_valid(const actl_output *out) {
    const float zero = 0 * out->velocity.x * out->velocity.y * out->size.x * out->size.y *
                       out->shift.x * out->shift.y;
    // The last test passes only a facing of -1 or 1.
    return zero == 0 && out->size.x > 0 && out->size.y > 0 && !((out->facing + 1) & ~2);
}

#endif
