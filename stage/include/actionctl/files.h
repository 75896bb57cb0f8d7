// Writing files without losing any: a check of a run's outputs, and a write that is all or nothing.
// The tool and the demo use both for every file that they write. See docs/tool.md.
#ifndef ACTIONCTL_FILES_H
#define ACTIONCTL_FILES_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a program will write to a file. It may replace only an empty file, or one of the same kind.
typedef enum actl_write_kind {
    ACTL_WRITE_NONE = 0, ///< The file is only read, and no output may replace it.
    ACTL_WRITE_SAVE = 1,
    ACTL_WRITE_RECORDING = 2,
    ACTL_WRITE_INPUT_FILE = 3, ///< Commands by tick, with or without a recording's header.
    ACTL_WRITE_PNG = 4,
    ACTL_WRITE_SVG = 5,
    ACTL_WRITE_OTHER = 6, ///< A format of the caller's, which checks the old contents itself.
} actl_write_kind;

/// A file that one run of a program reads or writes.
typedef struct actl_run_file {
    const char *label; ///< What messages call it, such as "--record".
    const char *path;  ///< An entry with no path is skipped.
    actl_write_kind output;
} actl_run_file;

/// All the files that one run of a program reads or writes.
typedef struct actl_run_files_desc {
    size_t size;
    const actl_run_file *files;
    size_t file_count;
    /// Its map, tilesets, templates and images count as read. May be NULL.
    const actl_level *level;
    /// Its level, movesets, scripts and brains count as read. May be NULL.
    const actl_stage *stage;
} actl_run_files_desc;

/// Checks that a run can write its outputs without losing a file. It fails if an output cannot be
/// written, or would replace another file of the run, the file that stdout or stderr goes to, or a
/// file of another kind. It compares files, not paths, and changes none. Call it before the run
/// starts.
ACTL_API actl_result actl_check_outputs(const actl_run_files_desc *run, actl_error *error);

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

/// Gets the name of one entry of a folder, without the folder. `name` lasts for the call.
typedef void actl_file_name_fn(const char *name, void *user);

/// Gives `visit` each name in a folder that does not start with a dot, in no fixed order. The
/// folder "" is the working folder.
ACTL_API actl_result actl_file_list(const char *folder, actl_file_name_fn *visit, void *user,
                                    actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
