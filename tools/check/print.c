// `actionctl print`.
#include <actionctl/language.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static int run(const tool_command *command, int count, const char *const *arguments) {
    const char *name = NULL;
    const char *library = NULL;
    actl_stage_desc game = {0};
    int status = tool_parse(command, count, arguments,
                            &(actl_flag){.name = "--game", .value = &library}, 1, &name);
    status = status == TOOL_OK ? check_load_game(library, &game) : status;
    if (status != TOOL_OK) {
        return status;
    }
    actl_moveset *moveset;
    if (strpbrk(name, "./") != NULL) {
        actli_arena arena = {0};
        actl_moveset_text_desc desc = check_language(library ? &game : NULL, &arena);
        desc.report = tool_report;
        moveset = actl_moveset_load(name, &desc, NULL);
        actli_arena_release(&arena);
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
    .usage = "NAME|FILE [--game LIBRARY]",
    .summary = "Writes a moveset as .actl text",
    .help = "NAME is basic, hero or precision. Of an .actl FILE, the last moveset is written with\n"
            "all that it inherits. The text loads back and plays identically.\n",
    .run = run,
};
