#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tool.h"

static const tool_command *const commands[] = {
    // Playing.
    &sim_command,

    // Playtesting.
    &test_command,
    &slack_command,
    &measure_command,

    // Asking why.
    &explain_command,

    // Levels.
    &level_command,
    &audit_command,

    // Movesets.
    &check_command,
    &print_command,

    // Brains and routes.
    &brain_command,
    &reach_command,

    NULL,
};

static void print_overview(FILE *file) {
    (void)fputs("usage: actionctl COMMAND [ARGUMENTS]\n\n"
                "Plays, inspects and checks platformer levels, movesets and brains.\n\n",
                file);
    for (const tool_command *const *command = commands; *command != NULL; command++) {
        (void)fprintf(file, "  %-9s%s\n", (*command)->name, (*command)->summary);
    }
    (void)fputs("\n'actionctl COMMAND --help' describes a command, and --version this build.\n"
                "Exit status: 0 fine, 1 a faulty input or a negative finding, 2 wrong usage.\n",
                file);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int print_help(const tool_command *command) {
    printf("usage: actionctl %s %s\n\n%s.\n\n%s", command->name, command->usage, command->summary,
           command->help != NULL ? command->help : "");
    if (command->takes_sim_flags) {
        (void)fputs(actl_sim_help(), stdout);
    }
    return TOOL_OK;
}

static const tool_command *find_command(const char *name) {
    for (const tool_command *const *command = commands; *command != NULL; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
    }
    return NULL;
}

static int dispatch(int count, const char *const *arguments) {
    if (count <= 0) {
        print_overview(stderr);
        return TOOL_USAGE;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        printf("actionctl %s\nphysics: builtin%s\n", actl_version(), WITH_BOX2D ? " box2d" : "");
        return TOOL_OK;
    }
    const bool help = asks_for_help(arguments[0]) || strcmp(arguments[0], "help") == 0;
    if (help && count == 1) {
        print_overview(stdout);
        return TOOL_OK;
    }
    const char *name = arguments[help ? 1 : 0];
    const tool_command *command = find_command(name);
    if (command == NULL) {
        (void)tool_fail(NULL, "there is no command '%s'", name);
        print_overview(stderr);
        return TOOL_USAGE;
    }
    for (int i = 1; i < count; i++) {
        if (help || asks_for_help(arguments[i])) {
            return print_help(command);
        }
    }
    return command->run(command, count - 1, arguments + 1);
}

int tool_main(int count, const char *const *arguments) {
    const int status = dispatch(count - 1, arguments + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return tool_fail(NULL, "cannot write the output: %s", strerror(errno));
    }
    return status;
}
