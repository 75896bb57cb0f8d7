// The flags of a simulation: their table, their values and the command line.
#ifndef ACTLI_FLAGS_H
#define ACTLI_FLAGS_H

#include "replay/entries.h"

/// Sorts a command line into the caller's flags, one operand and, unless `settings` is NULL, the
/// simulation's flags, which are checked and copied into `arena`.
actl_result actli_read_command_line(const char *const *arguments, size_t argument_count,
                                    const actl_flag *flags, size_t flag_count, const char **operand,
                                    actli_arena *arena, actli_settings *settings,
                                    actl_error *error);

/// Whether the flag shapes the run, and so belongs in a recording.
bool actli_flag_is_recorded(const char *name);

/// Whether it is one that gives a role to part of a map, and which.
bool actli_flag_role(const char *name, actl_role *role);

// Each of these is false unless it takes all of the text.
bool actli_text_to_count(const char *text, uint32_t *count);
bool actli_text_to_point(const char *text, actl_vec2 *point);

/// Reads NAME=VALUE. The name is the `length` bytes at `name`.
bool actli_text_to_param(const char *text, const char **name, size_t *length, float *value);

#endif
