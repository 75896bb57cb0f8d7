// Runs the built `actionctl` in the test's scratch folder.
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "scratch.h"

extern char **environ;

static const char yard[] = DATA "yard.tmx";

typedef struct outcome {
    int status; ///< -1 if it was killed.
    char *out, *err;
} outcome;

#define ACTIONCTL(...) run_tool("stdout", (const char *const[]){TOOL, __VA_ARGS__, NULL})

/// The texts last until the next run.
static inline outcome run_tool(const char *out_path, const char *const *arguments) {
    static outcome last;
    posix_spawn_file_actions_t actions;
    const int mode = O_WRONLY | O_CREAT | O_TRUNC;
    cr_assert(posix_spawn_file_actions_init(&actions) == 0 &&
              posix_spawn_file_actions_addopen(&actions, 1, out_path, mode, 0600) == 0 &&
              posix_spawn_file_actions_addopen(&actions, 2, "stderr", mode, 0600) == 0);
    pid_t child = 0;
    int status = 0;
    cr_assert_eq(posix_spawn(&child, TOOL, &actions, NULL, (char *const *)arguments, environ), 0);
    cr_assert(waitpid(child, &status, 0) == child &&
              posix_spawn_file_actions_destroy(&actions) == 0);
    free(last.out);
    free(last.err);
    last.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    last.out = strcmp(out_path, "stdout") == 0 ? read_file(out_path, NULL) : NULL;
    last.err = read_file("stderr", NULL);
    return last;
}

/// Checks the status, and that stderr has `words`; or if they are NULL, that it has at most the
/// map's summary.
static inline outcome expect(outcome run, int status, const char *words) {
    cr_assert_eq(run.status, status, "exit %d: %s", run.status, run.err);
    const char *summary = strstr(run.err, ": note: solid in ");
    const char *line_end = strchr(run.err, '\n');
    const char *rest = summary != NULL && line_end > summary ? line_end + 1 : run.err;
    if (words != NULL) {
        cr_assert_not_null(strstr(run.err, words), "expected '%s', got: %s", words, run.err);
    } else {
        cr_assert_str_empty(rest, "expected no message, got: %s", run.err);
    }
    return run;
}

/// The text from its line `index` on, counted from 0.
static inline const char *from_line(const char *text, int index) {
    for (; index > 0 && *text != '\0'; text++) {
        index -= *text == '\n';
    }
    return text;
}

#endif
