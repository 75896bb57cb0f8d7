// The paths of the files that a map names. Either slash parts their steps.
#ifndef LEVEL_PATHS_H
#define LEVEL_PATHS_H

#include "loader.h"

enum { MAX_PATH_BYTES = 4096, PATH_SIZE = MAX_PATH_BYTES + 2 };

/// How much of `path` is its folder, with the last slash.
size_t actli_folder_length(const char *path);

/// In any letter case. `extension` has its dot.
bool actli_has_extension(const char *path, const char *extension);

/// Whether the name has the extension of a Tiled map.
bool actli_is_map_name(const char *name);

/// The path of `name`, which the file `from` holds; false if it is too long. A pack of files has no
/// links, and its reader compares names, so with `packed` every ".." is resolved.
bool actli_join_path(char path[PATH_SIZE], const char *from, const char *name, bool packed);

/// The name by which the file `map` would call what the file `from` calls `name`.
bool actli_rebase_path(char path[PATH_SIZE], const char *map, const char *from, const char *name);

#endif
