// `actionctl level`: what the loader makes of a map.
#include <actionctl/files.h>
#include <stdlib.h>
#include <string.h>

#include "describe.h"
#include "tool.h"

/// The role flags repeat, and their order matters, so they are taken out before the others.
typedef struct command_line {
    actl_role_override *overrides;
    size_t override_count;
    const char **others;
    int other_count;
} command_line;

/// Gives what follows the flag's name, "" or "=VALUE"; or NULL if it is no role flag.
static const char *match_role_flag(const char *argument, actl_role *role) {
    for (int i = ACTL_ROLE_NONE; i <= ACTL_ROLE_SPAWN && strncmp(argument, "--", 2) == 0; i++) {
        const char *name = i == ACTL_ROLE_NONE ? "ignore" : actl_role_name((actl_role)i);
        const size_t length = strcspn(argument + 2, "=");
        if (length == strlen(name) && strncmp(argument + 2, name, length) == 0) {
            *role = (actl_role)i;
            return argument + 2 + length;
        }
    }
    return NULL;
}

static int take_role_flags(const tool_command *command, int count, const char *const *arguments,
                           command_line *line) {
    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        actl_role role = ACTL_ROLE_NONE;
        const char *rest = flags_ended ? NULL : match_role_flag(argument, &role);
        flags_ended |= strcmp(argument, "--") == 0;
        if (!rest) {
            line->others[line->other_count++] = argument;
            continue;
        }
        if (!rest[0] && ++i == count) {
            return tool_usage(command, "%s needs a selector", argument);
        }
        const char *selector = rest[0] ? rest + 1 : arguments[i];
        actl_error error;
        if (actl_level_check_selector(selector, &error) != ACTL_OK) {
            return tool_usage(command, "%s", error.message);
        }
        line->overrides[line->override_count++] = (actl_role_override){role, selector};
    }
    return TOOL_OK;
}

static void print_svg(FILE *file, const void *level) {
    level_write_svg(file, level);
}

static int save_svg(const char *path, const actl_level *level) {
    const actl_run_file output = {"--svg", path, ACTL_OUTPUT_SVG};
    const actl_run_files run = {.files = &output, .file_count = 1, .level = level};
    actl_error error;
    const int status = tool_status(actl_check_outputs(&run, &error), &error);
    return status == TOOL_OK ? tool_write_file(path, print_svg, level) : status;
}

static int describe(const tool_command *command, const command_line *line) {
    actl_level_desc desc = {.size = sizeof desc,
                            .overrides = line->overrides,
                            .override_count = line->override_count,
                            .report = tool_report};
    const char *svg = NULL;
    bool json = false;
    const actl_flag flags[] = {{.name = "--level", .value = &desc.level_name},
                               {.name = "--svg", .value = &svg},
                               {.name = "--json", .given = &json}};
    int status =
        tool_parse(command, line->other_count, line->others, flags, TOOL_COUNT(flags), &desc.path);
    if (status != TOOL_OK) {
        return status;
    }
    actl_level *level = actl_level_load(&desc, NULL);
    if (!level) {
        return TOOL_FAILED;
    }
    status = svg ? save_svg(svg, level) : TOOL_OK;
    if (status == TOOL_OK) {
        (json ? level_write_json : level_write_text)(stdout, level);
    }
    actl_level_destroy(level);
    return status;
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    command_line line = {.overrides = calloc((size_t)count + 1, sizeof *line.overrides),
                         .others = calloc((size_t)count + 1, sizeof *line.others)};
    int status = TOOL_FAILED;
    if (!line.overrides || !line.others) {
        (void)tool_fail(NULL, "out of memory");
    } else {
        status = take_role_flags(command, count, arguments, &line);
        status = status == TOOL_OK ? describe(command, &line) : status;
    }
    free(line.overrides);
    free(line.others);
    return status;
}

const tool_command level_command = {
    .name = "level",
    .usage = "LEVEL [--level NAME] [--json] [--svg FILE] [--solid SELECTOR]...",
    .summary = "Says what each part of a Tiled or LDtk map is taken for, and why",
    .help = "  --level NAME       which level of an LDtk project\n"
            "  --json             print JSON, with every object and its properties\n"
            "  --svg FILE         draw the collision geometry\n"
            "  --solid SELECTOR   override a guess; so do --oneway, --ladder, --hazard, --water,\n"
            "                     --spring, --pickup, --trigger, --checkpoint, --goal, --crate,\n"
            "                     --spawn and --ignore. They repeat, and the last match wins.\n"
            "\n"
            "A selector is layer:NAME, class:NAME, name:NAME, prop:KEY[=VALUE], gid:A[-B] or\n"
            "int:VALUE.\n",
    .run = run,
};
