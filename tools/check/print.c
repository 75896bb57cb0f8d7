// `actionctl print`.
#include <actionctl/language.h>
#include <stdlib.h>
#include <string.h>

#include "prover/memory.h"
#include "tool.h"

static int run(const tool_command *command, int count, const char *const *arguments) {
    const char *name = NULL;
    const int status = tool_parse(command, count, arguments, NULL, 0, &name);
    if (status != TOOL_OK) {
        return status;
    }
    actl_moveset *moveset;
    if (strpbrk(name, "./") != NULL) {
        const actl_moveset_text_desc desc = {.size = sizeof desc,
                                             .allow_unbound = true,
                                             .params = ACTL_STAGE_PARAMS,
                                             .report = tool_report};
        moveset = actl_moveset_load(name, &desc, NULL);
    } else {
        actl_error error;
        moveset = actl_moveset_stock(name, NULL, &error);
        if (!moveset) {
            return tool_fail(NULL, "%s", error.message);
        }
    }
    if (!moveset) {
        return TOOL_FAILED;
    }
    const size_t size = actl_moveset_print(moveset, NULL, 0) + 1;
    char *text = must_have(malloc(size));
    actl_moveset_print(moveset, text, size);
    (void)fputs(text, stdout);
    free(text);
    actl_moveset_destroy(moveset);
    return TOOL_OK;
}

const tool_command print_command = {
    .name = "print",
    .usage = "NAME|FILE",
    .summary = "Writes a moveset as .actl text",
    .help = "NAME is basic, hero or precision. Of an .actl FILE, the last moveset is written with\n"
            "all that it inherits. The text loads back and plays identically.\n",
    .run = run,
};
