// A run that is described by the flags of `actionctl sim`: a level, a stage and its input. The tool
// and the demo both start this way, and so can a game's own command line. See docs/tool.md.
//
// A run owns its level, stage and replay, and belongs to one thread at a time.
#ifndef ACTIONCTL_SIM_H
#define ACTIONCTL_SIM_H

#include <actionctl/files.h>
#include <actionctl/replay.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_sim actl_sim;

/// A flag of the program's own. It is given as `--name value` or `--name=value`.
typedef struct actl_flag {
    const char *name;   ///< With its dashes.
    const char **value; ///< Gets the value, which points into the arguments.
    bool *given;        ///< For a flag that takes no value, in place of `value`: it becomes true.
    void *reserved[1];
} actl_flag;

/// Reads a command line that has only the given flags, and at most one other argument, which goes
/// to `operand`. After `--`, nothing is a flag.
ACTL_API actl_result actl_flags_parse(const char *const *arguments, size_t argument_count,
                                      const actl_flag *flags, size_t flag_count,
                                      const char **operand, actl_error *error);

typedef struct actl_sim_desc {
    size_t size;
    const char *const *arguments; ///< The level and the flags, without the program's name.
    size_t argument_count;
    const actl_flag *flags; ///< Further flags to accept.
    size_t flag_count;
    const char *default_level; ///< For when neither the arguments nor a recording name one.
    /// The Box2D back end, if the program has it. It is then the default.
    const actl_backend *box2d;
    /// What no flag covers, such as `report`, `user`, `scripting` and `brains`. It is copied, but
    /// what it points to must last until actl_sim_open has returned. Its `level` is used if nothing
    /// names another, and must then outlive the run.
    const actl_stage_desc *stage;
    bool level_only; ///< It takes only the flags that read a map, and makes no stage.
    /// If given, it gets every argument that is no flag and then NULL, so it needs room for
    /// `argument_count` + 1. None of them is then taken for the level.
    const char **operands;
} actl_sim_desc;

/// Makes a run from a command line, and opens no file. Any error but for memory is wrong usage.
ACTL_API actl_sim *actl_sim_create(const actl_sim_desc *desc, actl_error *error);

/// Loads the input file, the game, the level and the save, makes the stage, and checks that --save
/// loses no file. Every warning and error also goes to `report`, once.
ACTL_API actl_result actl_sim_open(actl_sim *sim, actl_error *error);

/// Calls actl_check_outputs on the program's own files, together with all those of an open run.
ACTL_API actl_result actl_sim_check_outputs(const actl_sim *sim, const actl_run_file *files,
                                            size_t count, actl_error *error);

/// Frees a run, with its level, stage and replay. Inside actl_sim_step, that waits for its end.
ACTL_API void actl_sim_destroy(actl_sim *sim);

/// The lines of a --help text that describe the flags.
ACTL_API const char *actl_sim_help(void);

/// The descriptor that the run's stage starts from, before flags change it. It is the `stage` of
/// actl_sim_desc, and once the run is open, it includes what the library of --game has filled in.
ACTL_API const actl_stage_desc *actl_sim_game(const actl_sim *sim);

/// The run's level, or NULL until it is open.
ACTL_API const actl_level *actl_sim_level(const actl_sim *sim);

/// The run's stage, or NULL until it is open.
ACTL_API actl_stage *actl_sim_stage(const actl_sim *sim);

/// What --input gave, or an empty replay, with this run's settings. To record, add to it before
/// each step, and write it at the end. NULL until it is open.
ACTL_API actl_replay *actl_sim_replay(const actl_sim *sim);

/// The last value of a flag such as "--ticks": "" if it takes none, and NULL if it was not given.
ACTL_API const char *actl_sim_flag(const actl_sim *sim, const char *name);

/// The tick before which the run ends: --ticks, or else a recording's length, or else 600.
ACTL_API uint32_t actl_sim_ticks(const actl_sim *sim);

/// Plays the next tick as actl_replay_step does, and then writes the save if --save-at names that
/// tick.
ACTL_API actl_result actl_sim_step(actl_sim *sim, actl_error *error);

/// Empties the replay, which then starts from the stage as it is now: call it after loading a save.
ACTL_API actl_result actl_sim_restart_replay(actl_sim *sim, actl_error *error);

#ifdef __cplusplus
}
#endif

#endif
