// Writing files without losing any: a check of a run's outputs, and a write that is all or nothing.
// The tool and the demo use both for every file that they write. See docs/tool.md.
#ifndef ACTIONCTL_FILES_H
#define ACTIONCTL_FILES_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a run writes to a file. It may replace an empty file, or one of the same kind.
typedef enum actl_output_kind {
    ACTL_OUTPUT_NONE = 0, ///< The run does not write the file, and no output may replace it.
    ACTL_OUTPUT_SAVE = 1,
    ACTL_OUTPUT_RECORDING = 2,
    ACTL_OUTPUT_INPUT_FILE = 3, ///< Commands by tick, with or without a recording's header.
    ACTL_OUTPUT_PNG = 4,
    ACTL_OUTPUT_SVG = 5,
    ACTL_OUTPUT_OTHER = 6, ///< A format of the caller's, which checks the old contents itself.
} actl_output_kind;

typedef struct actl_run_file {
    const char *label; ///< What messages call it, such as "--record".
    const char *path;  ///< An entry with no path is skipped.
    actl_output_kind output;
} actl_run_file;

typedef struct actl_run_files {
    size_t size;
    const actl_run_file *files;
    size_t file_count;
    const actl_level *level; ///< Its map, tilesets, templates and images are read. May be NULL.
    const actl_stage *stage; ///< So are its level, movesets, scripts and brains. May be NULL.
} actl_run_files;

/// Fails if an output cannot be written, or would replace another file of the run, the file that
/// stdout or stderr goes to, or a file of another kind. It compares files, not paths, and changes
/// none. Call it before the run starts.
ACTL_API actl_result actl_check_outputs(const actl_run_files *run, actl_error *error);

/// Replaces a file in one step, or else leaves it as it was. It follows links, and the data is on
/// the disk when it returns. A pipe or a terminal is written to directly.
ACTL_API actl_result actl_file_replace(const char *path, const void *data, size_t size,
                                       actl_error *error);

typedef enum actl_file_type {
    ACTL_FILE_MISSING = 0,
    ACTL_FILE_REGULAR = 1,
    ACTL_FILE_STREAM = 2,  ///< A pipe, or a device such as a terminal.
    ACTL_FILE_SPECIAL = 3, ///< A folder, a disk or a socket.
} actl_file_type;

/// What a path leads to, through any links.
ACTL_API actl_file_type actl_file_type_of(const char *path);

/// Writes the absolute path of an existing file, with every link resolved and with forward slashes.
/// False on failure.
ACTL_API bool actl_file_real_path(const char *path, char *buffer, size_t capacity);

/// `name` has no folder before it, and lasts for the call.
typedef void actl_file_name_fn(const char *name, void *user);

/// Gives `visit` each name in a folder that does not start with a dot, in no fixed order. The
/// folder "" is the working folder.
ACTL_API actl_result actl_file_list(const char *folder, actl_file_name_fn *visit, void *user,
                                    actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
