// Tests many floats for NaN and infinity without a branch for each.
#ifndef ACTLI_FINITE_H
#define ACTLI_FINITE_H

#include "controller/hints.h"

#include <actionctl/input.h>
#include <actionctl/motion.h>
#include <math.h>
#include <string.h>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

/// Whether the `count` floats that lie side by side at `first` are finite.
static inline bool actli_all_finite(const void *first, size_t count) {
    // A float less itself is a zero, and so is zero times a float, unless the float is not finite.
#if defined(__SSE__)
    if (count >= 4) {
        // NOLINTBEGIN(portability-simd-intrinsics): the loop below serves other processors.
        const float *floats = first;
        const __m128 last = _mm_loadu_ps(floats + count - 4);
        __m128 zeros = _mm_sub_ps(last, last);
#pragma GCC unroll 4
        for (size_t i = 0; i + 4 < count; i += 4) {
            const __m128 four = _mm_loadu_ps(floats + i);
            zeros = _mm_or_ps(zeros, _mm_sub_ps(four, four));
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
// would have to wait for those writes, so these two add the fields up. A finite sum has only finite
// terms, and the exact test is left for a sum that may have overflowed.

ACTLI_INLINE bool actli_finite_intent(const actl_intent *intent) {
    const float sum =
        (intent->target.x + intent->target.y) + (intent->stick.x + intent->stick.y) + intent->pace;
    return ACTLI_USUALLY(isfinite(sum)) ||
           actli_all_finite(intent, offsetof(actl_intent, held) / sizeof(float));
}

/// Whether an output's motion is finite, and its size and facing are possible.
ACTLI_INLINE bool actli_output_is_valid(const actl_output *out) {
    const float sum = (out->velocity.x + out->velocity.y) + (out->shift.x + out->shift.y) +
                      (out->size.x + out->size.y);
    const bool finite = ACTLI_USUALLY(isfinite(sum)) ||
                        actli_all_finite(out, offsetof(actl_output, facing) / sizeof(float));
    // The last test passes only a facing of -1 or 1.
    return ACTLI_USUALLY(finite) && ACTLI_USUALLY(out->size.x > 0) &&
           ACTLI_USUALLY(out->size.y > 0) && ACTLI_USUALLY(!((out->facing + 1) & ~2));
}

#endif
