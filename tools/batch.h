// A command line that describes several runs, which differ in one flag: `test` has a run for each
// input file, and `measure` for each moveset.
#ifndef TOOL_BATCH_H
#define TOOL_BATCH_H

#include "actli_base.h"
#include "tool.h"

/// Starts zeroed. Release its arena afterwards.
typedef struct tool_batch {
    actli_arena arena;
    const tool_command *command;
    const char **operands;  ///< The arguments that are no flags, and then NULL.
    const char **arguments; ///< The flag of the run at hand, and then the command line.
    actl_sim_desc desc;     ///< Of each run. The caller may set its `stage`, and change its flags.
} tool_batch;

/// Reads the command line. `refused` lists the flags of sim that it may not have, and ends in NULL.
int tool_batch_read(tool_batch *batch, const tool_command *command, actl_sim_desc desc,
                    const char *const *refused);

/// Opens the run in which `flag` has that value. Destroy `*sim` afterwards, also on failure.
int tool_batch_open(tool_batch *batch, const char *flag, const char *value, actl_sim **sim);

#endif
