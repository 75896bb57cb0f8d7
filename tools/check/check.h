// What the files of `actionctl check` share.
#ifndef CHECK_H
#define CHECK_H

#include "prover/prover.h"
#include "story/story.h"
#include "tool.h"

#include <actionctl/brain.h>

/// An error or a warning of a loader's, or else a problem that a check has found.
typedef struct diagnostic {
    actl_error error;
    const char *kind,
        *name; ///< NULL for a loader's. Otherwise it is a finding, unless it is a warning.
} diagnostic;

/// One run of the command.
typedef struct checker {
    const char *file;
    bool json;
    const actl_stage_desc *game; ///< What --game has filled in, or NULL.
    actli_arena arena;
    ACTLI_ARRAY(diagnostic) diagnostics; ///< By file, and then by place.
    ACTLI_ARRAY(actl_param) overrides;   ///< The parameters that a level and --set give.
    size_t shown;                        ///< Of the diagnostics.
    size_t errors, warnings, findings;   ///< Of what has been shown.
    size_t movesets, actions, rules, scenarios, brains;
    const char *moveset;        ///< The one that is being proved,
    const actl_source_map *map; ///< and its places. NULL for a stock one.
} checker;

// report.c. `job` or `user` is the checker.

/// Keeps a loader's diagnostic, to be shown in order.
void check_note(const actl_error *error, void *job);

/// Keeps a check's own problem. It replaces a loader's warning at the same place.
void check_note_problem(const char *kind, const char *name, const actl_error *problem, void *job);

/// Shows what has been kept, and then the findings of the prover.
void check_prove(const actl_moveset *moveset, const actl_source_map *map, void *user);

void check_begin(const checker *job);

/// Shows the rest and a summary, frees the checker's memory, and returns the exit status.
int check_end(checker *job);

// game.c

/// Loads the library of --game into `game`, unless `path` is NULL. Returns an exit status.
int check_load_game(const char *path, actl_stage_desc *game);

/// How to read movesets with a game's own words. Without a game, unknown words are only warnings.
actl_moveset_text_desc check_language(const actl_stage_desc *game, actli_arena *arena);

/// Fills in the steps of the stage and of the game, which may be NULL.
void check_add_steps(const actl_stage_desc *game, actli_arena *arena, actl_script_desc *desc);

/// Fills in the atoms and methods of the game, which may be NULL, and the stock ones.
void check_add_bindings(const actl_stage_desc *game, actli_arena *arena, actl_brain_desc *desc);

// level.c

/// Whether a file's extension, in any letter case, is one of `extensions`.
bool check_has_extension(const char *file, const char *extensions);

/// `actionctl check LEVEL`. Returns an exit status.
int check_level(const tool_command *command, int count, const char *const *arguments);

// properties.c

/// Warns of each property that looks meant for the stage, but is misspelt or on the wrong object.
void check_properties(checker *job, const actl_level *room);

// findings.c. `place` has the file, and the line and excerpt if there are any.

actl_error check_describe_finding(const finding *found, const char *moveset, actl_error place);
void check_print_finding(const finding *found, const char *moveset, actl_error place);
void check_print_finding_json(const finding *found, const char *moveset, actl_error place);

#endif
