// Command lines, and the run that sim's flags describe.
#include <actionctl/stage_brains.h>

#include "actli_base.h"
#include "tool.h"

#if WITH_BOX2D
#include <actionctl/box2d.h>
#endif

int tool_parse(const tool_command *command, int count, const char *const *arguments,
               const actl_flag *flags, size_t flag_count, const char **operand) {
    actl_error error;
    *operand = NULL;
    if (actl_flags_parse(arguments, (size_t)count, flags, flag_count, operand, &error) != ACTL_OK) {
        return tool_usage(command, "%s", error.message);
    }
    return *operand != NULL ? TOOL_OK : tool_usage(command, "an argument is missing");
}

int tool_parse_tick(const tool_command *command, const char *flag, const char *text,
                    uint32_t *tick) {
    if (!actli_parse_count(text, tick)) {
        return tool_usage(command, "%s needs a whole number from 0 to %d, not '%s'", flag,
                          INT32_MAX, text);
    }
    return TOOL_OK;
}

int tool_parse_point(const tool_command *command, const char *flag, const char *text,
                     actl_vec2 *point) {
    if (actli_parse_point(text, point)) {
        return TOOL_OK;
    }
    return tool_usage(command, "%s needs a point such as 3.5,2, not '%s'", flag, text);
}

int tool_parse_budget(const tool_command *command, const char *text, uint64_t *ticks) {
    float millions = 0;
    if (text != NULL &&
        (!actli_parse_value(text, &millions) || millions < 1e-6F || millions > 1e9F)) {
        return tool_usage(command, "--budget needs millions of ticks, such as 0.5 or 40, not '%s'",
                          text);
    }
    *ticks = (uint64_t)((double)millions * 1e6 + 0.5);
    return TOOL_OK;
}

int tool_sim_create_from(const tool_command *command, actl_sim_desc desc, actl_sim **sim) {
    // A short run may never need a route graph, and no frame is waiting when one is built.
    static const actl_stage_brain_desc brains = {.lazy_routes = true};
    actl_stage_desc stage = desc.stage != NULL ? *desc.stage : (actl_stage_desc){0};
    stage.report = stage.report != NULL ? stage.report : tool_report;
    stage.brains = &brains;
    desc.stage = &stage;
#if WITH_BOX2D
    desc.box2d = actl_box2d_backend();
#endif
    actl_error error;
    *sim = actl_sim_create(&desc, &error);
    if (*sim != NULL) {
        return TOOL_OK;
    }
    return error.code == ACTL_ERROR_MEMORY ? tool_fail(NULL, "%s", error.message)
                                           : tool_usage(command, "%s", error.message);
}

int tool_sim_create(const tool_command *command, int count, const char *const *arguments,
                    const actl_flag *flags, size_t flag_count, actl_sim **sim) {
    const actl_sim_desc desc = {.arguments = arguments,
                                .argument_count = (size_t)count,
                                .flags = flags,
                                .flag_count = flag_count};
    return tool_sim_create_from(command, desc, sim);
}

int tool_sim_open_with_outputs(actl_sim *sim, const actl_run_file *outputs, size_t count) {
    if (actl_sim_open(sim, NULL) != ACTL_OK) {
        return TOOL_FAILED;
    }
    const actl_level_info *level = actl_level_get_info(actl_stage_level(actl_sim_stage(sim)));
    if (level->summary[0] != '\0' && actl_sim_flag(sim, "--quiet") == NULL) {
        tool_print_text(stderr, level->path);
        (void)fprintf(stderr, ": note: %s\n", level->summary);
    }
    actl_error error;
    return tool_status(actl_sim_check_outputs(sim, outputs, count, &error), &error);
}

int tool_sim_open(actl_sim *sim) {
    return tool_sim_open_with_outputs(sim, NULL, 0);
}

actl_test_desc tool_test_desc(const actl_sim *sim, uint64_t budget) {
    return (actl_test_desc){.replay = actl_sim_replay(sim),
                            .stage = actl_sim_stage(sim),
                            .max_trial_ticks = budget,
                            .report = tool_report,
                            .progress = tool_show_progress};
}

actl_test *tool_test_create(const actl_sim *sim, uint64_t budget) {
    actl_error error;
    const actl_test_desc desc = tool_test_desc(sim, budget);
    actl_test *test = actl_test_create(&desc, &error);
    if (test == NULL) {
        tool_report(&error, NULL);
    }
    return test;
}

int tool_sim_run(actl_sim *sim, uint32_t tick) {
    int status = TOOL_OK;
    while (status == TOOL_OK && actl_stage_tick(actl_sim_stage(sim)) < tick) {
        actl_error error;
        status = tool_status(actl_sim_step(sim, &error), &error);
    }
    return status;
}
