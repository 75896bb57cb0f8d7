// actionctl sim: plays a level without a window.
#include <stdlib.h>

#include "trace.h"

enum { TICKS_BETWEEN_HASHES = 60 };

/// A --save-at that lies behind a --load is no fault: the flags are then those that made the save.
static int check_save_tick(const actl_sim *sim) {
    const char *text = actl_sim_flag(sim, "--save-at");
    if (text != NULL && strtoul(text, NULL, 10) >= actl_sim_ticks(sim)) {
        return tool_usage(&sim_command, "--save-at %s is never reached in a run of %lu ticks", text,
                          (unsigned long)actl_sim_ticks(sim));
    }
    return TOOL_OK;
}

static int play(actl_sim *sim, bool recording) {
    const actl_stage *stage = actl_sim_stage(sim);
    const actl_actor player = actl_stage_find(stage, "player");
    const uint32_t end = actl_sim_ticks(sim);
    const bool quiet = actl_sim_flag(sim, "--quiet") != NULL;
    for (uint32_t next = actl_stage_tick(stage) + 1; next <= end && !ferror(stdout); next++) {
        actl_error error;
        const actl_result result = actl_sim_step(sim, &error);
        if (actl_stage_tick(stage) == next && (!quiet || next == end || result != ACTL_OK)) {
            trace_print(stdout, stage, player);
        }
        if (result != ACTL_OK) {
            tool_report(&error, NULL);
            return TOOL_FAILED;
        }
        const bool hashed = recording && (next % TICKS_BETWEEN_HASHES == 0 || next == end);
        const actl_result added =
            hashed ? actl_replay_add_hash(actl_sim_replay(sim), stage) : ACTL_OK;
        if (added != ACTL_OK) {
            return tool_fail(NULL, "the recording cannot grow: %s", actl_result_name(added));
        }
    }
    return TOOL_OK;
}

static int write_recording(const actl_sim *sim, const char *path) {
    actl_error error;
    actl_replay_truncate(actl_sim_replay(sim), actl_sim_ticks(sim));
    return tool_status(actl_replay_write(actl_sim_replay(sim), path, &error), &error);
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    const char *record = NULL;
    const actl_flag flags[] = {{.name = "--record", .value = &record}};
    actl_sim *sim = NULL;
    int status = tool_sim_create(command, count, arguments, flags, TOOL_COUNT(flags), &sim);
    const actl_run_file output = {"--record", record, ACTL_OUTPUT_RECORDING};
    status = status == TOOL_OK ? tool_sim_open_with_outputs(sim, &output, 1) : status;
    status = status == TOOL_OK ? check_save_tick(sim) : status;
    status = status == TOOL_OK ? play(sim, record != NULL) : status;
    status = status == TOOL_OK && record != NULL ? write_recording(sim, record) : status;
    actl_sim_destroy(sim);
    return status;
}

const tool_command sim_command = {
    .name = "sim",
    .usage = "LEVEL [FLAGS]",
    .summary = "Plays a level without a window, and prints a JSON line after each tick",
    .help = "  --record FILE         write the input with this run's settings and hashes\n",
    .takes_sim_flags = true,
    .run = run,
};
