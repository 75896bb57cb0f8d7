// What the subcommands of `actionctl` share. A function that returns an int returns an exit status,
// and has printed its error if that is not TOOL_OK.
#ifndef TOOL_H
#define TOOL_H

#include <actionctl/playtest.h>
#include <actionctl/sim.h>
#include <stdio.h>

#include "actli_base.h"

enum {
    TOOL_OK = 0,
    TOOL_FAILED = 1, ///< A faulty input, or a negative finding.
    TOOL_USAGE = 2,
};

typedef struct tool_command {
    const char *name;
    const char *usage;   ///< What follows the name, such as "FILE [--json]".
    const char *summary; ///< One line, with no full stop.
    const char *help;    ///< The rest of its --help, which main prints: lines about its flags.
    bool takes_sim_flags;
    /// Gets the arguments after its name, and returns the exit status.
    int (*run)(const struct tool_command *command, int count, const char *const *arguments);
} tool_command;

extern const tool_command sim_command, explain_command, level_command, check_command, print_command,
    brain_command, reach_command, test_command, slack_command, measure_command;

extern const tool_command audit_command;

/// Runs a command line, whose arguments are UTF-8 and start with the program's name.
int tool_main(int count, const char *const *arguments);

// os_posix.c and os_windows.c each define the program's entry point, and these two.

/// The time in seconds, on a clock that never goes back. It is above 0.
double tool_seconds(void);

/// A nameless file to write and read back, in binary mode; or NULL, with errno set.
FILE *tool_open_temporary(void);

/// Prints a diagnostic on stderr. It is an actl_report_fn, and ignores `user`.
void tool_report(const actl_error *error, void *user);

/// Prints `file: error: ...`, or with no file `actionctl: error: ...`, and returns TOOL_FAILED.
ACTLI_PRINTF(2, 3) int tool_fail(const char *file, const char *format, ...);

/// Prints what is wrong and the command's usage, and returns TOOL_USAGE.
ACTLI_PRINTF(2, 3) int tool_usage(const tool_command *command, const char *format, ...);

/// Reads a command line of flags and exactly one other argument. Returns an exit status.
int tool_parse(const tool_command *command, int count, const char *const *arguments,
               const actl_flag *flags, size_t flag_count, const char **operand);

/// Reads a flag's value. Each prints a usage error unless it returns TOOL_OK.
int tool_parse_tick(const tool_command *command, const char *flag, const char *text,
                    uint32_t *tick);
int tool_parse_point(const tool_command *command, const char *flag, const char *text,
                     actl_vec2 *point);

/// Reads the value of --budget, which is in millions of ticks. NULL gives 0, for the default.
int tool_parse_budget(const tool_command *command, const char *text, uint64_t *ticks);

/// Reads a command line with a level, sim's flags and the command's own, and opens no file. Destroy
/// `*sim` afterwards, also on failure.
int tool_sim_create(const tool_command *command, int count, const char *const *arguments,
                    const actl_flag *flags, size_t flag_count, actl_sim **sim);

/// The same from a descriptor, to which it adds the back end. Its `stage` may be NULL, and so may
/// that one's `report`, which is then tool_report.
int tool_sim_create_from(const tool_command *command, actl_sim_desc desc, actl_sim **sim);

/// Opens the run, and refuses any of the command's `outputs` that would lose a file.
int tool_sim_open_with_outputs(actl_sim *sim, const actl_run_file *outputs, size_t count);
int tool_sim_open(actl_sim *sim);

/// Describes the test of an open run's input file, which prints its failures and its progress.
actl_test_desc tool_test_desc(const actl_sim *sim, uint64_t budget);

/// Makes that test; or prints why it cannot, and returns NULL.
actl_test *tool_test_create(const actl_sim *sim, uint64_t budget);

/// Steps until `tick` is the next to run.
int tool_sim_run(actl_sim *sim, uint32_t tick);

/// Says on stderr how far a search has come, at most once a second and not in its first second.
/// It is an actl_progress_fn, and ignores `user`.
void tool_show_progress(uint64_t trial_ticks, void *user);

/// Gives the exit status for a call's result, and prints its error if it has failed.
int tool_status(actl_result result, const actl_error *error);

/// Prints a file's contents to `file`.
typedef void tool_print_fn(FILE *file, const void *subject);

/// Replaces a file in one step with what `print` prints, and returns an exit status. The path must
/// have passed actl_check_outputs.
int tool_write_file(const char *path, tool_print_fn *print, const void *subject);

/// Writes a quoted JSON string. Bytes that are not UTF-8 become U+FFFD, and NULL becomes null.
void tool_json_string(FILE *file, const char *text);

/// Writes the shortest JSON number that reads back as `value`.
void tool_json_number(FILE *file, float value);

/// Writes text from a user's file as the content of an SVG element or attribute.
void tool_svg_text(FILE *file, const char *text);

/// Writes `before` and then "X,Y".
void tool_svg_point(FILE *file, const char *before, actl_vec2 point);

/// Writes text from a user's file with its control characters replaced, for a terminal.
void tool_print_text(FILE *file, const char *text);

#endif
