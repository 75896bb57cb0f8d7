// The flags of `actionctl sim`, and the reader of command lines.
#ifndef ACTLI_FLAGS_H
#define ACTLI_FLAGS_H

#include <actionctl/sim.h>

#include "actli_base.h"

typedef ACTLI_ARRAY(actl_setting) actli_settings;

/// Sorts a command line into the program's own flags, one operand and, unless `settings` is NULL,
/// the flags of `sim`, which are checked and copied into `arena`.
actl_result actli_read_command_line(const actl_sim_desc *desc, const char **operand,
                                    actli_arena *arena, actli_settings *settings,
                                    actl_error *error);

/// Whether the flag shapes the run, and so belongs in a recording.
bool actli_flag_is_recorded(const char *name);

/// Checks a flag that the recording in the file `path` carries.
actl_result actli_check_recorded_flag(const actl_setting *flag, const char *path,
                                      actl_error *error);

/// Whether the flag gives a role to part of a map, and which.
bool actli_flag_role(const char *name, actl_role *role);

/// Whether all of the text is NAME=VALUE. The name is the `length` bytes at `name`.
bool actli_parse_param(const char *text, const char **name, size_t *length, float *value);

#endif
