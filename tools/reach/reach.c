// `actionctl reach`: looks for a way through a level, and writes it as an input file.
#include <actionctl/navigation.h>
#include <actionctl/rooms.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ways.h"

enum { MAX_SECONDS = 86400 };

typedef struct search_watch {
    actl_actor player;
    double start;   ///< When the search began, by tool_seconds.
    double seconds; ///< The limit, or 0.
    bool timed_out;
} search_watch;

static bool show_progress(const actl_reach_result *so_far, void *user) {
    search_watch *watch = user;
    const double seconds = tool_seconds() - watch->start;
    tool_show_progress(so_far->trial_ticks, NULL);
    watch->timed_out = watch->seconds > 0 && seconds >= watch->seconds;
    return !watch->timed_out;
}

/// Lists what the way touches.
static void print_event(const actl_event *event, void *user) {
    const search_watch *watch = user;
    const actl_event_type type = event->type;
    const bool touch = type == ACTL_EVENT_PICKUP || type == ACTL_EVENT_CHECKPOINT ||
                       type == ACTL_EVENT_GOAL || type == ACTL_EVENT_TRIGGER_ENTER ||
                       type == ACTL_EVENT_ROOM || type == ACTL_EVENT_DEATH;
    if ((touch && event->actor == watch->player) || type == ACTL_EVENT_BREAK) {
        printf("tick %lu: %s", (unsigned long)event->tick,
               type == ACTL_EVENT_TRIGGER_ENTER ? "trigger" : actl_event_type_name(type));
        if (event->name && *event->name) {
            putchar(' ');
            tool_print_text(stdout, event->name);
        }
        putchar('\n');
    }
}

static bool has_destination(const actl_level *room, const actl_reach_desc *desc) {
    if (desc->object) {
        return actl_level_object_find(room, desc->object) != NULL;
    }
    const actl_level_shape *shape;
    for (size_t i = 0; (shape = actl_level_shape_at(room, i)) != NULL; i++) {
        if (shape->role == ACTL_ROLE_GOAL) {
            return true;
        }
    }
    return false;
}

/// The first room that has the destination, or NULL if the player starts in one that does.
static const actl_level *find_distant_room(const actl_level *start, const actl_reach_desc *desc) {
    if (desc->has_place || has_destination(start, desc)) {
        return NULL;
    }
    for (size_t i = 0; i < actl_level_room_count(start); i++) {
        const actl_level *room = actl_level_room_at(start, i);
        if (room && has_destination(room, desc)) {
            return room;
        }
    }
    return NULL;
}

static void print_miss(const actl_stage *stage, const actl_reach_desc *desc,
                       const actl_reach_result *way) {
    const search_watch *watch = desc->user;
    actl_actor_info info;
    if (actl_stage_actor(stage, desc->actor, &info) == ACTL_OK && way->exhausted &&
        !actl_world_fits(actl_stage_world(stage), info.body.position, info.body.size)) {
        printf("the player starts inside a solid; --spawn X,Y starts it elsewhere\n");
    }
    const actl_level *room = find_distant_room(actl_stage_level(stage), desc);
    if (isfinite(way->distance)) {
        printf("found no way: the nearest was %.2f,%.2f, which is %.2f m from the goal\n",
               (double)way->nearest.x, (double)way->nearest.y, (double)way->distance);
    } else if (room) {
        printf("found no way into the room '");
        tool_print_text(stdout, actl_level_room_name(room));
        printf("', unless the goal there is switched off. 'actionctl audit --svg FILE' shows how "
               "far the player gets.\n");
    } else {
        printf("found no way: the goal is switched off, or the search ended before it came near\n");
    }
    if (way->exhausted) {
        printf("The search ran out of moves to try.");
    } else if (watch->timed_out) {
        printf("The search ran out of time; --seconds gives it more.");
    } else {
        printf(
            "The search was cut short by its budget of %g million ticks; --budget gives it more.",
            (double)desc->max_trial_ticks / 1e6);
    }
    printf(" There may still be a way.\n");
}

static int search(actl_sim *sim, actl_reach_desc *desc, const char *out) {
    actl_stage *stage = actl_sim_stage(sim);
    actl_reach_result way = {0};
    actl_error error;
    desc->actor = ((search_watch *)desc->user)->player = actl_stage_find(stage, "player");
    desc->without = actl_sim_flag(sim, "--without");
    desc->replay = way_begin_replay(sim);
    if (!desc->replay) {
        return tool_fail(NULL, "out of memory");
    }
    const actl_result result = actl_stage_reach(stage, desc, &way, &error);
    const int written = way_end_replay(sim, desc->replay, way.found ? out : NULL);
    if (result != ACTL_OK) {
        const bool no_goal = result == ACTL_ERROR_NOT_FOUND && !desc->object;
        return tool_fail(actl_level_get_info(actl_stage_level(stage))->path, "%s%s", error.message,
                         no_goal ? "; name a place with --to X,Y, or an object with --to NAME"
                                 : "");
    }
    if (!way.found) {
        print_miss(stage, desc, &way);
        return TOOL_FAILED;
    }
    const unsigned long ticks = (unsigned long)actl_stage_tick(stage) + way.ticks;
    printf("found a way of %lu ticks\n", ticks);
    if (out && written == TOOL_OK) {
        printf("To replay it, give sim the same flags and: --input ");
        tool_print_text(stdout, out);
        printf(" --ticks %lu\n", ticks);
    }
    return written;
}

/// Text that has nothing but the characters of numbers is meant for a point.
static int parse_destination(const tool_command *command, const char *text, actl_reach_desc *desc) {
    desc->has_place = text[strspn(text, "0123456789+-., ")] == '\0';
    desc->object = desc->has_place ? NULL : text;
    return desc->has_place ? tool_parse_point(command, "--to", text, &desc->place) : TOOL_OK;
}

static int run_reach(const tool_command *command, int count, const char *const *arguments) {
    const char *to = NULL;
    const char *out = NULL;
    const char *seconds = NULL;
    const char *budget = NULL;
    const actl_flag flags[] = {{.name = "--to", .value = &to},
                               {.name = "--out", .value = &out},
                               {.name = "--budget", .value = &budget},
                               {.name = "--seconds", .value = &seconds}};
    search_watch watch = {.start = tool_seconds()};
    actl_reach_desc desc = {
        .size = sizeof desc, .progress = show_progress, .listener = print_event, .user = &watch};
    actl_sim *sim = NULL;
    int status = tool_sim_create(command, count, arguments, flags, ACTLI_COUNT(flags), &sim);
    status = status == TOOL_OK && to ? parse_destination(command, to, &desc) : status;
    status = status == TOOL_OK ? tool_parse_budget(command, budget, &desc.max_trial_ticks) : status;
    if (status == TOOL_OK && seconds) {
        char *end;
        watch.seconds = strtod(seconds, &end);
        if (*end || !(watch.seconds > 0 && watch.seconds <= MAX_SECONDS)) {
            status = tool_usage(command, "--seconds takes a number above 0, up to %d", MAX_SECONDS);
        }
    }
    if (!budget) {
        desc.max_trial_ticks =
            seconds ? 10 * (uint64_t)ACTL_DEFAULT_REACH_BUDGET : ACTL_DEFAULT_REACH_BUDGET;
    }
    const actl_run_file output = {"--out", out, ACTL_WRITE_INPUT_FILE};
    status = status == TOOL_OK ? way_open_sim(sim, &output, 1) : status;
    status = status == TOOL_OK ? search(sim, &desc, out) : status;
    actl_sim_destroy(sim);
    return status;
}

const tool_command reach_command = {
    .name = "reach",
    .usage = "LEVEL [sim's flags] [--to X,Y|NAME] [--without ACTION,...] [--out FILE]",
    .summary = "Looks for a way to the level's goal, and writes it as button presses",
    .help = "  --to X,Y|NAME       go to this place or object instead of to the goal\n"
            "  --out FILE          write the way as an input file, which sim replays\n"
            "  --budget MILLIONS   give up after simulating this many ticks (default 20)\n"
            "  --seconds N         give up by the clock; the default budget is then 200\n"
            "With --input or --load, the search starts where that ends. Finding no way is no "
            "proof.\n\n"
            "A way to X,Y ends at rest within 0.25 m of that place.\n"
            "\n",
    .takes_sim_flags = true,
    .run = run_reach,
};
