// `actionctl audit`: plays a level, and reports what can be reached and where the player is
// trapped.
#include "reach/ways.h"
#include "report.h"

enum { MAX_PATH_SIZE = 4096 };

typedef struct audit_options {
    const char *svg, *ways;
    bool json;
    uint64_t budget;
} audit_options;

static int name_way_file(const char *folder, size_t way, char path[MAX_PATH_SIZE]) {
    const int length = snprintf(path, MAX_PATH_SIZE, "%s/way-%zu.txt", folder, way + 1);
    return *folder && length < MAX_PATH_SIZE
               ? TOOL_OK
               : tool_fail(NULL, "the folder of --ways has no name, or one that is too long");
}

/// Passes the file of each of `count` ways through the output guard.
static int check_way_files(const actl_sim *sim, const audit_options *options, size_t count) {
    int status = TOOL_OK;
    for (size_t i = 0; i < count && status == TOOL_OK; i++) {
        char path[MAX_PATH_SIZE];
        actl_error error;
        const actl_run_file files[] = {{"--ways", path, ACTL_WRITE_INPUT_FILE},
                                       {"--svg", options->svg, ACTL_WRITE_SVG}};
        status = name_way_file(options->ways, i, path);
        status = status == TOOL_OK
                     ? tool_status(actl_sim_check_outputs(sim, files, ACTLI_COUNT(files), &error),
                                   &error)
                     : status;
    }
    return status;
}

static int write_ways(const actl_sim *sim, const actl_audit *audit, const audit_options *options) {
    int status = check_way_files(sim, options, audit->way_count);
    for (size_t i = 0; i < audit->way_count && status == TOOL_OK; i++) {
        char path[MAX_PATH_SIZE];
        name_way_file(options->ways, i, path);
        actl_replay *replay = way_begin_replay(sim);
        const bool added = actl_audit_write_way(audit, i, replay) == ACTL_OK;
        status = way_end_replay(sim, replay, added ? path : NULL);
        status = added ? status : tool_fail(path, "there is no room for the way");
    }
    return status;
}

static int audit_level(const actl_sim *sim, const audit_options *options) {
    actl_stage *stage = actl_sim_stage(sim);
    const actl_audit_desc desc = {.actor = actl_stage_find(stage, "player"),
                                  .without = actl_sim_flag(sim, "--without"),
                                  .max_trial_ticks =
                                      options->budget ? options->budget : ACTL_DEFAULT_AUDIT_BUDGET,
                                  .progress = tool_show_progress};
    actl_error error;
    actl_audit *audit = actl_audit_create(stage, &desc, &error);
    if (!audit) {
        return tool_status(error.code, &error);
    }
    int status = options->ways ? write_ways(sim, audit, options) : TOOL_OK;
    const audit_report report = {audit, actl_stage_level(stage), actl_stage_tick(stage),
                                 desc.max_trial_ticks, options->ways && status == TOOL_OK};
    if (options->json) {
        audit_print_json(&report);
    } else {
        audit_print_text(&report);
    }
    if (options->svg && tool_write_file(options->svg, audit_write_svg, &report) != TOOL_OK) {
        status = TOOL_FAILED;
    }
    status = audit->complete ? status : TOOL_FAILED;
    for (size_t i = 0; i < audit->finding_count; i++) {
        status = audit_is_fault(&audit->findings[i]) ? TOOL_FAILED : status;
    }
    actl_audit_destroy(audit);
    return status;
}

static int run_audit(const tool_command *command, int count, const char *const *arguments) {
    audit_options options = {0};
    const char *budget = NULL;
    const actl_flag flags[] = {{.name = "--json", .given = &options.json},
                               {.name = "--svg", .value = &options.svg},
                               {.name = "--ways", .value = &options.ways},
                               {.name = "--budget", .value = &budget}};
    actl_sim *sim = NULL;
    int status = tool_sim_create(command, count, arguments, flags, ACTLI_COUNT(flags), &sim);
    status = status == TOOL_OK ? tool_parse_budget(command, budget, &options.budget) : status;
    const actl_run_file picture = {"--svg", options.svg, ACTL_WRITE_SVG};
    status = status == TOOL_OK ? way_open_sim(sim, &picture, 1) : status;
    // How many ways there will be is not yet known, but a folder that will not do is refused now.
    status = status == TOOL_OK && options.ways ? check_way_files(sim, &options, 1) : status;
    status = status == TOOL_OK ? audit_level(sim, &options) : status;
    actl_sim_destroy(sim);
    return status;
}

const tool_command audit_command = {
    .name = "audit",
    .usage = "LEVEL [sim's flags] [--without ACTION,...] [--json] [--svg FILE] [--ways FOLDER]",
    .summary = "Plays a level, and reports what is out of reach and where the player is trapped",
    .help =
        "  --json              print the findings as JSON\n"
        "  --svg FILE          draw them on the level\n"
        "  --ways FOLDER       write the way to each as way-N.txt, which sim replays\n"
        "  --budget MILLIONS   stop after simulating this many ticks (default 40)\n"
        "It exits with 1 if a pickup, a checkpoint or a goal was not reached, if there is a trap,\n"
        "or if the budget ran out. Finding no way is no proof.\n\n"
        "Skipped triggers, other orders of keys and spent locks each get a tenth of the budget.\n"
        "Each trap that is reported has been tried in full, even if the budget ran out.\n"
        "The JSON has the lists objects, traps, map_exits and skipped_triggers, and complete,\n"
        "which is false if the budget ran out. With --ways, each finding names its file and tick.\n"
        "\n",
    .takes_sim_flags = true,
    .run = run_audit,
};
