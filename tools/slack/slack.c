// actionctl slack: the timing window of each press of an input file.
#include <inttypes.h>

#include "tool.h"

static uint32_t width_of(const actl_press_window *press) {
    return press->latest - press->earliest + 1;
}

static void print_json(const actl_slack *slack) {
    printf("{\"presses\":[");
    for (size_t i = 0; i < slack->count; i++) {
        const actl_press_window *press = &slack->presses[i];
        printf("%s{\"tick\":%" PRIu32 ",\"button\":\"%s\",\"earliest\":%" PRIu32
               ",\"latest\":%" PRIu32,
               i > 0 ? "," : "", press->tick, actl_button_name(press->button), press->earliest,
               press->latest);
        (void)fputs(press->complete ? "}" : ",\"incomplete\":true}", stdout);
    }
    printf("]}\n");
}

static void print_table(const actl_slack *slack, int32_t tick_rate) {
    if (slack->count == 0) {
        printf("The file has no press of the player's.\n");
        return;
    }
    const actl_press_window *tightest = &slack->presses[0];
    printf("  line    tick  button    earliest  latest  window\n");
    for (size_t i = 0; i < slack->count; i++) {
        const actl_press_window *press = &slack->presses[i];
        printf("%6" PRId32 "  %6" PRIu32 "  %-8s  %8" PRIu32 "  %6" PRIu32 "  %6" PRIu32 "%s\n",
               press->line, press->tick, actl_button_name(press->button), press->earliest,
               press->latest, width_of(press), press->complete ? "" : " or more");
        tightest = width_of(press) < width_of(tightest) ? press : tightest;
    }
    printf("The tightest is %s on tick %" PRIu32 ": %" PRIu32 " tick%s, or %.0f ms.\n",
           actl_button_name(tightest->button), tightest->tick, width_of(tightest),
           width_of(tightest) == 1 ? "" : "s", 1000.0 * width_of(tightest) / tick_rate);
}

static void warn_if_incomplete(const actl_slack *slack) {
    size_t count = 0;
    for (size_t i = 0; i < slack->count; i++) {
        count += !slack->presses[i].complete;
    }
    if (count > 0) {
        (void)fprintf(stderr,
                      "actionctl: warning: the search stopped after %.2f million ticks, so %zu of "
                      "the windows may be wider; --budget gives it more\n",
                      (double)slack->trial_ticks / 1e6, count);
    }
}

/// A plain input file that outlasts sim's default has that long again after its last line.
static uint32_t ticks_to_reach_goal(const actl_sim *sim) {
    const uint32_t length = actl_replay_length(actl_sim_replay(sim));
    const uint32_t ticks = actl_sim_ticks(sim);
    return actl_sim_flag(sim, "--ticks") == NULL && length > ticks ? length + ticks : ticks;
}

static int search(const actl_sim *sim, uint64_t budget, bool json) {
    const actl_test_desc desc = tool_test_desc(sim, budget);
    actl_actor_info player;
    if (actl_stage_actor(desc.stage, actl_stage_find(desc.stage, "player"), &player) != ACTL_OK) {
        return tool_fail(NULL, "there is no player");
    }
    const int32_t tick_rate = actl_moveset_describe(player.moveset)->tick_rate;
    actl_error error;
    actl_slack *slack = actl_slack_create(&desc, ticks_to_reach_goal(sim), &error);
    if (slack == NULL) {
        return tool_status(error.code, &error);
    }
    if (json) {
        print_json(slack);
    } else {
        print_table(slack, tick_rate);
    }
    warn_if_incomplete(slack);
    actl_slack_destroy(slack);
    return TOOL_OK;
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    const char *budget_text = NULL;
    bool json = false;
    const actl_flag flags[] = {{.name = "--budget", .value = &budget_text},
                               {.name = "--json", .given = &json}};
    actl_sim *sim = NULL;
    uint64_t budget = 0;
    int status = tool_sim_create(command, count, arguments, flags, ACTLI_COUNT(flags), &sim);
    if (status == TOOL_OK && actl_sim_flag(sim, "--input") == NULL) {
        status = tool_usage(command, "--input is needed, for the presses to move");
    }
    status = status == TOOL_OK ? tool_parse_budget(command, budget_text, &budget) : status;
    status = status == TOOL_OK ? tool_sim_open(sim) : status;
    status = status == TOOL_OK ? search(sim, budget, json) : status;
    actl_sim_destroy(sim);
    return status;
}

const tool_command slack_command = {
    .name = "slack",
    .usage = "LEVEL [sim's flags] --input FILE [--json] [--budget MILLIONS]",
    .summary = "Says how many ticks early or late each press of an input file may be",
    .help =
        "Each press moves with its release, for as long as the file's 'expect' lines hold. If it\n"
        "has none, the player must reach a goal before the run ends.\n\n"
        "  --json                print JSON\n"
        "  --budget MILLIONS     stop after trying this many ticks (default: 20)\n"
        "\n"
        "Hashes are ignored, no window reaches past the run, and every run gives the same answer.\n"
        "It exits with 1 if the file fails as it is. The JSON is\n"
        "{\"presses\":[{\"tick\":38,\"button\":\"jump\",\"earliest\":26,\"latest\":60}]}, and a "
        "window\n"
        "that the budget cut short also has \"incomplete\":true.\n"
        "\n",
    .takes_sim_flags = true,
    .run = run,
};
