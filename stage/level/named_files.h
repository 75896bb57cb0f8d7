// Reading the brains, movesets and scripts that a level names.
#ifndef LEVEL_NAMED_FILES_H
#define LEVEL_NAMED_FILES_H

#include <actionctl/level.h>

/// Reads a file that the level names, and returns its text with a NUL after `length`; or NULL. Free
/// it with actli_release and `allocator`.
///
/// `name` counts from the map's folder, and `extension` is ".actl" or ".brain". The file must be a
/// regular one, and either have that extension or begin as such a file does, so that no error ever
/// quotes a foreign file. A level that was loaded with a `read` function never touches the file
/// system: it gives only what that function gave during the load.
char *actli_read_named_file(const actl_allocator *allocator, const actl_level *level,
                            const char *name, const char *extension, size_t *length,
                            actl_error *error);

#endif
