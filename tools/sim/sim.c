// actionctl sim: plays a level without a window.
#include <stdlib.h>

#include "trace.h"

enum { TICKS_BETWEEN_HASHES = 60 };

typedef struct run_state {
    const char *record, *actor, *watch, *budget;
    actl_sim *sim;
    trace trace;
    actl_test *test;
    uint32_t end; ///< The run ends before this tick.
} run_state;

static int open_test(run_state *run) {
    uint64_t budget = 0;
    const int status = tool_parse_budget(&sim_command, run->budget, &budget);
    if (status != TOOL_OK) {
        return status;
    }
    run->test = tool_test_create(run->sim, budget);
    const uint32_t test_end = actl_test_get_status(run->test).end;
    run->end = actl_sim_ticks(run->sim);
    if (actl_sim_flag(run->sim, "--ticks") == NULL && test_end > run->end) {
        run->end = test_end;
    }
    return run->test != NULL ? TOOL_OK : TOOL_FAILED;
}

/// A --save-at that lies behind a --load is no fault: the flags are then those that made the save.
static int check_save_tick(const run_state *run) {
    const char *text = actl_sim_flag(run->sim, "--save-at");
    if (text != NULL && strtoul(text, NULL, 10) >= run->end) {
        return tool_usage(&sim_command, "--save-at %s is never reached in a run of %lu ticks", text,
                          (unsigned long)run->end);
    }
    return TOOL_OK;
}

static int play_tick(run_state *run) {
    const actl_stage *stage = actl_sim_stage(run->sim);
    const uint32_t next = actl_stage_tick(stage) + 1;
    actl_error error;
    const actl_result result = actl_sim_step(run->sim, &error);
    if (trace_follow(&run->trace, stage) != TOOL_OK) {
        return TOOL_FAILED;
    }
    const bool shown =
        actl_sim_flag(run->sim, "--quiet") == NULL || next == run->end || result != ACTL_OK;
    if (actl_stage_tick(stage) == next && shown) {
        trace_print(stdout, &run->trace, stage);
    }
    if (result != ACTL_OK) {
        return tool_status(result, &error);
    }
    if (run->record != NULL && (next % TICKS_BETWEEN_HASHES == 0 || next == run->end)) {
        const actl_result added = actl_replay_add_hash(actl_sim_replay(run->sim), stage);
        if (added != ACTL_OK) {
            return tool_fail(NULL, "the recording cannot grow: %s", actl_result_name(added));
        }
    }
    return TOOL_OK;
}

/// A failed expectation does not end the run, so that the trace shows what followed.
static int play(run_state *run) {
    const actl_stage *stage = actl_sim_stage(run->sim);
    const uint32_t test_end = actl_test_get_status(run->test).end;
    actl_test_check_level(run->test);
    int status = TOOL_OK;
    while (status == TOOL_OK && actl_stage_tick(stage) < run->end && !ferror(stdout)) {
        status = play_tick(run);
        if (status == TOOL_OK && actl_stage_tick(stage) <= test_end) {
            actl_test_check_tick(run->test);
        }
    }
    return status;
}

static int finish(const run_state *run) {
    actl_test_finish(run->test);
    const actl_test_status test = actl_test_get_status(run->test);
    int status = TOOL_OK;
    if (run->record != NULL) {
        actl_error error;
        actl_replay *replay = actl_sim_replay(run->sim);
        actl_replay_truncate(replay, run->end);
        status = tool_status(actl_replay_write(replay, run->record, &error), &error);
    }
    if (status == TOOL_OK && run->actor != NULL) {
        status = trace_check_actor(&run->trace, actl_sim_stage(run->sim));
    }
    return test.failures > 0 ? TOOL_FAILED : status;
}

static int run_sim(const tool_command *command, int count, const char *const *arguments) {
    run_state run = {0};
    const actl_flag flags[] = {{.name = "--record", .value = &run.record},
                               {.name = "--actor", .value = &run.actor},
                               {.name = "--watch", .value = &run.watch},
                               {.name = "--budget", .value = &run.budget}};
    int status = tool_sim_create(command, count, arguments, flags, ACTLI_COUNT(flags), &run.sim);
    const actl_run_file output = {"--record", run.record, ACTL_WRITE_RECORDING};
    status = status == TOOL_OK ? tool_sim_open_with_outputs(run.sim, &output, 1) : status;
    const actl_stage *stage = actl_sim_stage(run.sim);
    status = status == TOOL_OK ? trace_open(&run.trace, stage, run.actor, run.watch) : status;
    status = status == TOOL_OK ? open_test(&run) : status;
    status = status == TOOL_OK ? check_save_tick(&run) : status;
    status = status == TOOL_OK ? play(&run) : status;
    status = status == TOOL_OK ? finish(&run) : status;
    actl_test_destroy(run.test);
    trace_close(&run.trace);
    actl_sim_destroy(run.sim);
    return status;
}

const tool_command sim_command = {
    .name = "sim",
    .usage = "LEVEL [FLAGS]",
    .summary = "Plays a level without a window, and prints a JSON line after each tick",
    .help =
        "  --actor NAME          trace that actor, not the player\n"
        "  --watch NAME,...      add those numbers, resources, parameters or facts to each line\n"
        "  --record FILE         write the input with this run's settings and hashes\n"
        "  --budget MILLIONS     the most ticks to try for a 'reachable' line of the input\n",
    .takes_sim_flags = true,
    .run = run_sim,
};
