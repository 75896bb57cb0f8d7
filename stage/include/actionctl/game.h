// A game's own code in a shared library, so that the tool and the demo can run it: `--game
// LIBRARY`. See docs/tool.md.
//
// Compile the library with the headers of the tool's release. Link it with no actionctl library,
// since the tool and the demo lend it theirs. On Windows, link it with their DLLs:
// -lactionctl-stage -lactionctl-physics -lactionctl. A library whose calls reach a static copy of
// its own is refused, as on Windows. On Linux such a library normally loads, because the program's
// functions take the place of its copy. A `moveset_name` that is a file counts from the working
// directory.
#ifndef ACTIONCTL_GAME_H
#define ACTIONCTL_GAME_H

#include <actionctl/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Fills in the fields of a stage's descriptor that belong to the game: `language`, `scripting`,
/// `brains`, `systems`, `user`, the player's moveset and so on. All that they point to must last as
/// long as the program. It may be called more than once.
typedef void actl_game_fn(actl_stage_desc *desc);

/// What ACTL_GAME exports.
typedef struct actl_game {
    const char *version; ///< The ACTL_VERSION that it was compiled with.
    size_t desc_size;
    actl_game_fn *describe;
    const char *(*linked_version)(void); ///< The actl_version that its own calls reach.
} actl_game;

#if defined(_WIN32)
#define ACTL_GAME_EXPORT __declspec(dllexport)
#else
#define ACTL_GAME_EXPORT ACTL_API
#endif

#ifdef __cplusplus
#define ACTL_GAME_LINKAGE extern "C"
#else
#define ACTL_GAME_LINKAGE extern
#endif

/// Makes a shared library a game. Write `ACTL_GAME(describe);` once, outside any function.
#define ACTL_GAME(describe)                                                                        \
    ACTL_GAME_LINKAGE ACTL_GAME_EXPORT const actl_game actl_game_entry;                            \
    const actl_game actl_game_entry = {ACTL_VERSION, sizeof(actl_stage_desc), describe,            \
                                       actl_version}

/// Loads a game's library, which runs its code, and lets it fill in `desc`. The game cannot change
/// `level`, `physics`, `allocator` or `report`. The caller's `language`, `scripting` and `brains`
/// stay unless the game gives its own. `path` is not looked for in the system's library folders,
/// and the library is never unloaded.
ACTL_API actl_result actl_game_load(const char *path, actl_stage_desc *desc, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
