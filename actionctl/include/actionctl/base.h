// What every part of actionctl shares: results, errors, allocation and vectors.
//
// Rules for the whole API:
// - Lengths are metres, y is up, a character's position is its foot centre, and time is ticks.
// - A function that makes an object returns it, or NULL and fills its last argument, an
//   `actl_error` that may be NULL. Other functions that can fail return an `actl_result`, and
//   change nothing when they do. Nothing prints, exits or aborts. `*_destroy` accepts NULL.
// - A descriptor (`*_desc`) is read during the call and copied. Zero means the default. Its
//   `size` may be 0 or its sizeof: a binding for another language sets it, to have its copy of the
//   struct checked. Any other `size` is refused. Leave `reserved` fields zero.
// - Text and paths are UTF-8, on Windows too.
// - Definitions (moveset, script, brain, level) are immutable, and any thread may read them.
//   Runtime state belongs to one thread at a time. There are no mutable globals.
#ifndef ACTIONCTL_BASE_H
#define ACTIONCTL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Marks a public function. A DLL gets its exports from a list that the build makes of these.
#if defined(__GNUC__) && !defined(_WIN32)
#define ACTL_API __attribute__((visibility("default")))
#else
#define ACTL_API
#endif

#define ACTL_VERSION "1.1.0"

/// The version of the library that is running, in the form of ACTL_VERSION.
ACTL_API const char *actl_version(void);

typedef struct actl_vec2 {
    float x, y;
} actl_vec2;

typedef enum actl_result {
    ACTL_OK = 0,
    ACTL_ERROR_ARGUMENT = 1,    ///< NULL, NaN, infinity, out of range, or a faulty descriptor.
    ACTL_ERROR_MEMORY = 2,      ///< The allocator failed.
    ACTL_ERROR_CAPACITY = 3,    ///< A documented limit was reached, or a buffer is too small.
    ACTL_ERROR_NOT_FOUND = 4,   ///< An unknown name, or a stale handle.
    ACTL_ERROR_FORMAT = 5,      ///< Faulty text or data.
    ACTL_ERROR_FILE = 6,        ///< A file could not be read or written.
    ACTL_ERROR_UNSUPPORTED = 7, ///< Well formed, but not for this build or version.
    ACTL_ERROR_BUSY = 8,        ///< Not allowed from inside a callback.
    ACTL_ERROR_TICK_RATE = 9, ///< A moveset's tick rate is not that of the world that it moves in.
} actl_result;

/// A few words for a result. Never NULL.
ACTL_API const char *actl_result_name(actl_result result);

/// An error or a warning, with as much of its place as is known. Strings are UTF-8.
typedef struct actl_error {
    actl_result code;
    bool warning;
    int32_t line, column;   ///< From 1; 0 when unknown. A column counts characters.
    int32_t excerpt_column; ///< Where the caret goes in `excerpt`, from 1.
    char file[512];
    char message[512];
    char excerpt[256]; ///< The faulty line, or the part of it around the fault. May be empty.
    uint32_t reserved[7];
} actl_error;

/// Hears of every error and warning in a load, in order. `error` lasts for the call.
typedef void actl_report_fn(const actl_error *error, void *user);

/// Writes `file:line:column: error: message`, then the excerpt and a caret if there is one, with
/// no last newline. Control characters are replaced, so the text is safe for a terminal. As
/// snprintf does, it cuts to `capacity` and returns the whole length.
ACTL_API size_t actl_error_format(const actl_error *error, char *buffer, size_t capacity);

/// Where memory comes from. All zero means malloc and free.
typedef struct actl_allocator {
    void *(*allocate)(size_t size, void *user); ///< Aligned as malloc's is; NULL on failure.
    void (*release)(void *block, void *user);   ///< Never given NULL.
    void *user;
} actl_allocator;

#ifdef __cplusplus
}
#endif

#endif
