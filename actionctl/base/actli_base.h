// The plumbing that the libraries and the tool share: memory, errors, files, numbers as text,
// UTF-8 and hashes. It knows nothing of games, and none of it is exported.
#ifndef ACTLI_BASE_H
#define ACTLI_BASE_H

#include <actionctl/base.h>
#include <actionctl/events.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || __FINITE_MATH_ONLY__
#error "Fast math would break replays and the checks for NaN: compile actionctl without it."
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define ACTLI_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define ACTLI_PRINTF(string, first)
#endif

// An invariant of our own, checked in unoptimised builds. A caller's bad input gets an error code.
#ifdef ACTLI_DEBUG
#include <assert.h>
#define ACTLI_ASSERT(condition) assert(condition)
#else
#define ACTLI_ASSERT(condition) ((void)sizeof(condition))
#endif

#define ACTLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// Nesting deeper than this is refused in any file.
enum { ACTLI_MAX_DEPTH = 1000 };

/// The most ticks a second that a moveset or a world may have.
enum { ACTLI_MAX_TICK_RATE = 10000 };

/// Zeroed memory for `count` items, or NULL on failure or overflow. `allocator` may be NULL.
void *actli_allocate(const actl_allocator *allocator, size_t count, size_t size);
void actli_release(const actl_allocator *allocator, void *block);

/// Memory that is all freed at once. Start it as {.allocator = ...}.
typedef struct actli_arena {
    actl_allocator allocator;
    struct actli_chunk *chunks;
    bool failed; ///< Some allocation from it has failed.
} actli_arena;

/// Zeroed and aligned for any type; NULL on failure.
void *actli_arena_allocate(actli_arena *arena, size_t count, size_t size);
void *actli_arena_copy(actli_arena *arena, const void *items, size_t count, size_t size);
char *actli_arena_string(actli_arena *arena, const char *text, size_t length);
/// Copies a NUL-terminated string. NULL gives NULL, and is no failure.
char *actli_arena_text(actli_arena *arena, const char *text);
void actli_arena_release(actli_arena *arena);

/// A growable array whose memory is an arena's. It starts zeroed.
#define ACTLI_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/// Appends a zeroed item and gives its address, or NULL on failure. Items may move.
#define ACTLI_PUSH(arena, array)                                                                   \
    (actli_grow((arena), &(array)->items, (array)->count, &(array)->capacity,                      \
                sizeof *(array)->items)                                                            \
         ? &(array)->items[(array)->count++]                                                       \
         : NULL)

/// Appends a value, which must not point into the array. False on failure.
#define ACTLI_APPEND(arena, array, ...)                                                            \
    (actli_grow((arena), &(array)->items, (array)->count, &(array)->capacity,                      \
                sizeof *(array)->items) &&                                                         \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

bool actli_grow(actli_arena *arena, void *items, size_t count, size_t *capacity, size_t size);

/// Fills `error`, which may be NULL, and returns `code`.
ACTLI_PRINTF(3, 4)
actl_result actli_fail(actl_error *error, actl_result code, const char *format, ...);

/// The same with a place. `file` may be NULL, and `line` and `column` 0.
ACTLI_PRINTF(6, 7)
actl_result actli_fail_at(actl_error *error, actl_result code, const char *file, int32_t line,
                          int32_t column, const char *format, ...);
actl_result actli_vfail_at(actl_error *error, actl_result code, const char *file, int32_t line,
                           int32_t column, const char *format, va_list arguments);

/// Fills `error`, which may be NULL, and returns ACTL_ERROR_MEMORY.
actl_result actli_fail_memory(actl_error *error);

/// Copies a caller's descriptor, whose first field is its `size_t size`. Refuses NULL, and a size
/// that is neither 0 nor `size`; `copy` is then all zero.
actl_result actli_read_desc(void *copy, size_t size, const void *desc, actl_error *error);

enum { ACTLI_PATH_SIZE = 4096 };

#ifdef _WIN32
/// Converts a UTF-8 path to the form that Windows takes. On failure it sets errno.
bool actli_widen_path(const char *path, wchar_t wide[ACTLI_PATH_SIZE]);
#endif

/// Opens a file in binary mode. The path is UTF-8 on every system, which fopen's is not.
FILE *actli_open_to_read(const char *path);

/// Reads a whole file of at most `limit` bytes, and adds a NUL. Free it with actli_release.
char *actli_read_file(const actl_allocator *allocator, const char *path, size_t limit,
                      size_t *length, actl_error *error);

/// Reads a finite decimal number at the start of `text`, in any locale and correctly rounded.
/// Returns how many bytes it took: 0 if there is none.
size_t actli_parse_double(const char *text, size_t length, double *value);
size_t actli_parse_float(const char *text, size_t length, float *value);

/// Whether all of `text` is a whole number from 0 to INT32_MAX.
bool actli_parse_count(const char *text, uint32_t *count);

/// Whether all of `text` is one number, or a point such as "3.5,2". Spaces may surround a number.
bool actli_parse_value(const char *text, float *value);
bool actli_parse_point(const char *text, actl_vec2 *point);

enum { ACTLI_NUMBER_SIZE = 64 };

/// The shortest decimal that reads back as `value`, in any locale, and with no exponent.
const char *actli_format_float(float value, char buffer[ACTLI_NUMBER_SIZE]);

enum { ACTLI_BAD_CHARACTER = -1 };

typedef struct actli_character {
    int32_t code; ///< ACTLI_BAD_CHARACTER for a byte that is not UTF-8, and at the end.
    size_t size;  ///< In bytes: 1 for a bad one, and 0 at the end.
} actli_character;

actli_character actli_decode_utf8(const char *at, const char *end);

/// Whether a byte of UTF-8 is the second, third or fourth of its character.
static inline bool actli_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0U) == 0x80;
}

/// How many characters start between `from` and `to`, as for a column in a message.
int32_t actli_count_characters(const char *from, const char *to);

/// The length of `text`, cut to at most `limit` bytes without splitting a character.
size_t actli_cut_utf8(const char *text, size_t limit);

/// Whether the bytes from `at` to `end` start with `prefix`.
static inline bool actli_starts_with(const char *at, const char *end, const char *prefix) {
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

/// False for a control character or a bad one.
static inline bool actli_is_printable(int32_t code) {
    return code >= ' ' && (code < 0x7f || code >= 0xa0);
}

bool actli_text_is_printable(const char *text);

/// Finds the name nearest to a misspelt one. Start it as {.word, .length}, and offer each name.
typedef struct actli_suggestion {
    const char *word;
    size_t length;
    const char *best; ///< NULL while nothing is near.
    size_t distance;
    char text[96];
} actli_suggestion;

void actli_suggest(actli_suggestion *suggestion, const char *name);

/// "; did you mean 'x'?", or "".
const char *actli_suggestion_text(actli_suggestion *suggestion);

/// Pushes a query's warning, unless this tick has it already: a loop must not crowd out other
/// events. Strings are compared by address, since those of earlier events may be gone.
static inline void actli_push_once(actl_events *events, const actl_event *warning) {
    for (size_t i = 0; events && events->items && i < events->count; i++) {
        const actl_event *earlier = &events->items[i];
        if (earlier->tick == warning->tick && earlier->name == warning->name &&
            earlier->detail == warning->detail) {
            return;
        }
    }
    actl_events_push(events, warning);
}

// Hashes. Start from ACTLI_HASH_SEED. Saves and seeded random numbers depend on their values.
#define ACTLI_HASH_SEED UINT64_C(0xcbf29ce484222325)

/// Adds bytes to a hash, by FNV-1a.
static inline uint64_t actli_hash(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

/// Adds a string and its NUL, so that "ab" then "c" differs from "a" then "bc".
static inline uint64_t actli_hash_text(uint64_t hash, const char *text) {
    return actli_hash(hash, text, strlen(text) + 1);
}

/// Adds a whole number in one step. The result is the same in either byte order.
static inline uint64_t actli_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29U);
}

/// Adds a block of state, faster than actli_hash does. The result depends on the byte order.
uint64_t actli_hash_block(uint64_t hash, const void *data, size_t size);

static inline uint64_t actli_hash_double(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return actli_hash_word(hash, bits);
}

#endif
