#include "batch.h"

#include <string.h>

int tool_batch_read(tool_batch *batch, const tool_command *command, actl_sim_desc desc,
                    const char *const *refused) {
    const size_t count = desc.argument_count;
    batch->command = command;
    batch->operands = actli_arena_allocate(&batch->arena, count + 2, sizeof *batch->operands);
    batch->arguments = actli_arena_allocate(&batch->arena, count + 1, sizeof *batch->arguments);
    if (batch->operands == NULL || batch->arguments == NULL) {
        return tool_fail(NULL, "out of memory");
    }
    memcpy(batch->arguments + 1, desc.arguments, count * sizeof *desc.arguments);
    desc.operands = batch->operands;
    batch->desc = desc;
    batch->desc.arguments = batch->arguments;
    batch->desc.argument_count++;

    actl_sim *sim = NULL;
    int status = tool_sim_create_from(command, desc, &sim);
    for (; status == TOOL_OK && *refused != NULL; refused++) {
        if (actl_sim_flag(sim, *refused) != NULL) {
            status = tool_usage(command, "%s takes no %s", command->name, *refused);
        }
    }
    actl_sim_destroy(sim);
    if (status == TOOL_OK && batch->operands[0] == NULL) {
        status = tool_usage(command, "an argument is missing");
    }
    return status;
}

int tool_batch_open(tool_batch *batch, const char *flag, const char *value, actl_sim **sim) {
    const size_t size = strlen(flag) + strlen(value) + sizeof "=";
    char *argument = actli_arena_allocate(&batch->arena, size, 1);
    if (argument == NULL) {
        return tool_fail(NULL, "out of memory");
    }
    (void)snprintf(argument, size, "%s=%s", flag, value);
    batch->arguments[0] = argument;
    const int status = tool_sim_create_from(batch->command, batch->desc, sim);
    return status == TOOL_OK && actl_sim_open(*sim, NULL) != ACTL_OK ? TOOL_FAILED : status;
}
