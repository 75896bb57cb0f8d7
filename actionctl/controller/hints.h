// Hints to the compiler, for the code that runs on every tick. None changes a result.
#ifndef ACTLI_HINTS_H
#define ACTLI_HINTS_H

#if defined(__GNUC__)
#define ACTLI_INLINE static inline __attribute__((always_inline))
#define ACTLI_NO_INLINE __attribute__((noinline))
#define ACTLI_FLATTEN __attribute__((flatten))
#define ACTLI_RARELY(condition) __builtin_expect((condition) != 0, 0)
#define ACTLI_USUALLY(condition) __builtin_expect((condition) != 0, 1)
#else
#define ACTLI_INLINE static inline
#define ACTLI_NO_INLINE
#define ACTLI_FLATTEN
#define ACTLI_RARELY(condition) (condition)
#define ACTLI_USUALLY(condition) (condition)
#endif

#endif
