// `actionctl reach`: looks for a way through a level, and writes it as an input file.
#include <actionctl/navigation.h>
#include <stdlib.h>
#include <time.h>

#include "tool.h"

enum { MAX_TICKS = 216000, DEFAULT_SECONDS = 8, MAX_SECONDS = 86400 };

typedef struct stopwatch {
    struct timespec start;
    double limit, next_report;
} stopwatch;

static double seconds_since(const struct timespec *start) {
    struct timespec now = *start;
    (void)timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec - start->tv_sec) + (double)(now.tv_nsec - start->tv_nsec) / 1e9;
}

static bool show_progress(const actl_reach_result *so_far, void *user) {
    stopwatch *watch = user;
    const double seconds = seconds_since(&watch->start);
    if (seconds >= watch->next_report && seconds < watch->limit) {
        watch->next_report = seconds + 1;
        (void)fprintf(stderr, "searching: %.0f s, %.1f million ticks tried, nearest %.1f m\n",
                      seconds, (double)so_far->trial_ticks / 1e6, (double)so_far->distance);
    }
    return seconds < watch->limit;
}

/// The last line lets go of everything.
static actl_result add_buttons(actl_replay *replay, uint32_t first, const uint16_t *held,
                               uint32_t ticks, uint16_t before) {
    actl_result result = ACTL_OK;
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        const uint16_t now = tick < ticks ? held[tick] : 0;
        for (unsigned button = 1; button < 1U << ACTL_BUTTON_COUNT && result == ACTL_OK;
             button <<= 1U) {
            if ((now ^ before) & button) {
                const actl_command line = {.type = now & button ? ACTL_COMMAND_PRESS
                                                                : ACTL_COMMAND_RELEASE,
                                           .value = (int32_t)button};
                result = actl_replay_add(replay, first + tick, NULL, &line);
            }
        }
        before = now;
    }
    return result;
}

/// What --input played comes first, so that the file replays from tick 0.
static int write_way(actl_sim *sim, const char *path, const uint16_t *held,
                     const actl_reach_result *way) {
    const uint32_t first = actl_stage_tick(actl_sim_stage(sim));
    actl_error error = {.message = "out of memory"};
    actl_replay *own = actl_sim_flag(sim, "--input") ? NULL : actl_replay_create(NULL, &error);
    actl_replay *replay = actl_sim_flag(sim, "--input") ? actl_sim_replay(sim) : own;
    const bool written = replay &&
                         add_buttons(replay, first, held, way->ticks, way->first_held) == ACTL_OK &&
                         actl_replay_write(replay, path, &error) == ACTL_OK;
    actl_replay_destroy(own);
    if (!written) {
        tool_report(&error, NULL);
    }
    return written ? TOOL_OK : TOOL_FAILED;
}

static void print_miss(const actl_stage *stage, actl_actor player, const actl_reach_result *way) {
    actl_actor_info info;
    if (actl_stage_actor(stage, player, &info) == ACTL_OK && way->exhausted &&
        !actl_world_fits(actl_stage_world(stage), info.body.position, info.body.size)) {
        printf("the player starts inside a solid; --spawn X,Y starts it elsewhere\n");
    }
    printf("found no way: the nearest was %.2f,%.2f, which is %.2f m from the goal\n",
           (double)way->nearest.x, (double)way->nearest.y, (double)way->distance);
    printf("%s There may still be a way.\n",
           way->exhausted ? "The search ran out of moves to try."
                          : "The search ran out of time; --seconds gives it more.");
}

static int search(actl_sim *sim, actl_reach_desc *desc, const char *out) {
    actl_stage *stage = actl_sim_stage(sim);
    actl_reach_result way = {0};
    actl_error error;
    desc->actor = actl_stage_find(stage, "player");
    const actl_result result = actl_stage_reach(stage, desc, &way, &error);
    if (result != ACTL_OK) {
        return tool_fail(actl_level_get_info(actl_stage_level(stage))->path, "%s%s", error.message,
                         result == ACTL_ERROR_NOT_FOUND ? "; name a place with --to X,Y" : "");
    }
    if (!way.found) {
        print_miss(stage, desc->actor, &way);
        return TOOL_FAILED;
    }
    if (out && write_way(sim, out, desc->held, &way) != TOOL_OK) {
        return TOOL_FAILED;
    }
    const unsigned long ticks = (unsigned long)actl_stage_tick(stage) + way.ticks;
    printf("found a way of %lu ticks\n", ticks);
    if (out) {
        printf("To replay it, give sim the same flags and: --input ");
        tool_print_text(stdout, out);
        printf(" --ticks %lu\n", ticks);
    }
    return TOOL_OK;
}

static int run_reach(const tool_command *command, int count, const char *const *arguments) {
    static uint16_t held[MAX_TICKS];
    const char *to = NULL;
    const char *out = NULL;
    const char *seconds = NULL;
    const actl_flag flags[] = {{.name = "--to", .value = &to},
                               {.name = "--out", .value = &out},
                               {.name = "--seconds", .value = &seconds}};
    stopwatch watch = {.limit = DEFAULT_SECONDS, .next_report = 1};
    (void)timespec_get(&watch.start, TIME_UTC);
    actl_reach_desc desc = {.size = sizeof desc,
                            .held = held,
                            .capacity = MAX_TICKS,
                            .max_trial_ticks = UINT64_MAX,
                            .progress = show_progress,
                            .user = &watch};
    actl_sim *sim = NULL;
    int status = tool_sim_create(command, count, arguments, flags, TOOL_COUNT(flags), &sim);
    if (status == TOOL_OK && to) {
        desc.has_place = true;
        status = tool_parse_point(command, "--to", to, &desc.place);
    }
    if (status == TOOL_OK && seconds) {
        char *end;
        watch.limit = strtod(seconds, &end);
        if (*end || !(watch.limit > 0 && watch.limit <= MAX_SECONDS)) {
            status = tool_usage(command, "--seconds takes a number above 0, up to %d", MAX_SECONDS);
        }
    }
    const actl_run_file output = {"--out", out, ACTL_OUTPUT_INPUT_FILE};
    status = status == TOOL_OK ? tool_sim_open_with_outputs(sim, &output, 1) : status;
    if (status == TOOL_OK && actl_sim_flag(sim, "--input")) {
        status = tool_sim_run(sim, actl_replay_length(actl_sim_replay(sim)));
    }
    status = status == TOOL_OK ? search(sim, &desc, out) : status;
    actl_sim_destroy(sim);
    return status;
}

const tool_command reach_command = {
    .name = "reach",
    .usage = "LEVEL [sim's flags] [--to X,Y] [--out FILE] [--seconds N]",
    .summary = "Looks for a way to the level's goal, and writes it as button presses",
    .help = "  --to X,Y       go to this place instead of to the goal\n"
            "  --out FILE     write the way as an input file, which sim replays\n"
            "  --seconds N    give up after this long (default 8)\n"
            "With --input or --load, the search starts where that ends.\n\n",
    .takes_sim_flags = true,
    .run = run_reach,
};
