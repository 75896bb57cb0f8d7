// `actionctl explain`.
#include <actionctl/explain.h>
#include <actionctl/stage_brains.h>
#include <actionctl/stage_script.h>
#include <string.h>

#include "tool.h"

typedef struct inquiry {
    actl_explanation *explanation;
    actl_error error;
    bool asked;
    const actl_runner *runner;
    bool locked;
    char scene[256];         ///< The name of the last scene that locked input.
    const char *brain_state; ///< After the tick; NULL without a brain.
} inquiry;

static void note_lock(inquiry *found) {
    actl_scene_view view;
    actl_runner_view(found->runner, &view);
    if (view.locking_scene) {
        (void)snprintf(found->scene, sizeof found->scene, "%s",
                       actl_runner_name(found->runner, view.locking_scene));
    }
}

static void inspect(const actl_moveset *moveset, const actl_controller *controller,
                    const actl_input *input, void *user) {
    inquiry *found = user;
    actl_explanation *previous = found->explanation;
    found->explanation = actl_explain_next(previous, moveset, controller, input, &found->error);
    actl_explanation_destroy(previous);
    found->asked = true;
    found->locked = input->intent && input->intent->locked;
    note_lock(found);
}

static void print_member(const char *key, const char *text) {
    printf(",\"%s\":", key);
    tool_json_string(stdout, text);
}

static const char *json_bool(bool value) {
    return value ? "true" : "false";
}

static void print_amounts_json(const actl_explanation *explanation, actl_amount_kind kind,
                               const char *key) {
    const char *joint = "";
    printf(",\"%s\":{", key);
    for (size_t i = 0; i < explanation->number_count; i++) {
        if (explanation->numbers[i].kind == kind) {
            (void)fputs(joint, stdout);
            tool_json_string(stdout, explanation->numbers[i].name);
            putchar(':');
            tool_json_number(stdout, explanation->numbers[i].value);
            joint = ",";
        }
    }
    putchar('}');
}

static void print_amounts(const actl_explanation *explanation, actl_amount_kind kind,
                          const char *heading) {
    bool any = false;
    for (size_t i = 0; i < explanation->number_count; i++) {
        const actl_amount *amount = &explanation->numbers[i];
        if (amount->kind == kind) {
            printf("%s%s %g", any ? ", " : heading, amount->name, (double)amount->value);
            if (kind == ACTL_AMOUNT_RESOURCE) {
                printf(" of %g", (double)amount->max);
            }
            any = true;
        }
    }
    (void)fputs(any ? "\n" : "", stdout);
}

static void print_json(const inquiry *found, uint32_t tick) {
    const actl_explanation *explanation = found->explanation;
    printf("{\"tick\":%lu,\"frozen\":%s", (unsigned long)tick, json_bool(explanation->frozen));
    if (found->locked) {
        print_member("locked_by", found->scene);
    }
    if (found->brain_state) {
        print_member("brain", found->brain_state);
    }
    print_amounts_json(explanation, ACTL_AMOUNT_RESOURCE, "resources");
    print_amounts_json(explanation, ACTL_AMOUNT_NUMBER, "numbers");
    print_amounts_json(explanation, ACTL_AMOUNT_LOCAL, "locals");
    printf(",\"actions\":[");
    for (size_t i = 0; i < explanation->count; i++) {
        const actl_verdict *verdict = &explanation->verdicts[i];
        printf("%s{\"action\":", i ? "," : "");
        tool_json_string(stdout, verdict->name);
        print_member("layer", verdict->layer);
        printf(",\"priority\":%ld,\"won\":%s,\"holds\":%s,\"requested\":%s",
               (long)verdict->priority, json_bool(verdict->won), json_bool(verdict->holds),
               json_bool(verdict->requested));
        print_member("outcome", actl_outcome_name(verdict->outcome));
        print_member("detail", verdict->detail);
        print_member("why", verdict->why);
        print_member("near_miss", verdict->near_miss);
        putchar('}');
    }
    puts("]}");
}

static void print_ladder(const inquiry *found, uint32_t tick) {
    const actl_explanation *explanation = found->explanation;
    size_t width = 0;
    for (size_t i = 0; i < explanation->count; i++) {
        const size_t length = strlen(explanation->verdicts[i].name);
        width = length > width ? length : width;
    }
    printf("tick %lu%s\n", (unsigned long)tick,
           explanation->frozen ? " is frozen by hit-stop; if it were not:" : "");
    if (found->locked) {
        printf("input is locked by the scene '");
        tool_print_text(stdout, found->scene);
        puts("', so a press is rejected as locked");
    }
    if (found->brain_state) {
        printf("brain: in the state %s\n", found->brain_state);
    }
    print_amounts(explanation, ACTL_AMOUNT_RESOURCE, "resources: ");
    print_amounts(explanation, ACTL_AMOUNT_NUMBER, "numbers: ");
    print_amounts(explanation, ACTL_AMOUNT_LOCAL, "locals: ");
    for (size_t i = 0; i < explanation->count; i++) {
        const actl_verdict *verdict = &explanation->verdicts[i];
        if (i == 0 || strcmp(verdict->layer, verdict[-1].layer) != 0) {
            printf("layer %s\n", verdict->layer);
        }
        printf("%c %4ld  %-*s  ", verdict->won ? '>' : ' ', (long)verdict->priority, (int)width,
               verdict->name);
        tool_print_text(stdout, verdict->why);
        putchar('\n');
    }
    for (size_t i = 0; i < explanation->count; i++) {
        if (*explanation->verdicts[i].near_miss) {
            printf("near miss: ");
            tool_print_text(stdout, explanation->verdicts[i].near_miss);
            putchar('\n');
        }
    }
}

/// Runs through `tick`, explaining the last few steps, which may hold the start of a near miss.
static int follow(actl_sim *sim, uint32_t tick, const char *name, inquiry *found) {
    enum { LEAD_TICKS = 4 * ACTL_NEAR_MISS_TICKS }; // With room for hit-stop.
    actl_stage *stage = actl_sim_stage(sim);
    if (tick < actl_stage_tick(stage)) {
        return tool_fail(NULL, "the save starts at tick %lu, after --at",
                         (unsigned long)actl_stage_tick(stage));
    }
    int status = tool_sim_run(sim, tick > LEAD_TICKS ? tick - LEAD_TICKS : 0);
    actl_actor actor = 0;
    for (uint32_t next = actl_stage_tick(stage); status == TOOL_OK && next <= tick; next++) {
        actor = actl_stage_find(stage, name);
        found->asked = false;
        // A lock also covers the tick on which its scene ends.
        note_lock(found);
        actl_stage_inspect(stage, actor, actor ? inspect : NULL, found);
        status = tool_sim_run(sim, next + 1);
    }
    actl_stage_inspect(stage, 0, NULL, NULL);
    found->brain_state = actl_stage_brain_state(stage, actor);
    return status != TOOL_OK || actor
               ? status
               : tool_fail(NULL, "there is no actor '%s' on tick %lu", name, (unsigned long)tick);
}

static int explain_tick(actl_sim *sim, uint32_t tick, const char *name, bool json) {
    inquiry found = {.runner = actl_stage_runner(actl_sim_stage(sim))};
    int status = follow(sim, tick, name, &found);
    if (status == TOOL_OK && !found.asked) {
        printf(json ? "{\"tick\":%lu,\"frozen\":false,\"actions\":[]}\n"
                    : "tick %lu: the actor is dead, and decides nothing\n",
               (unsigned long)tick);
    } else if (status == TOOL_OK && !found.explanation) {
        status = tool_fail(NULL, "%s", found.error.message);
    } else if (status == TOOL_OK) {
        (json ? print_json : print_ladder)(&found, tick);
    }
    actl_explanation_destroy(found.explanation);
    return status;
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    const char *at = NULL;
    const char *actor = "player";
    bool json = false;
    const actl_flag flags[] = {{.name = "--at", .value = &at},
                               {.name = "--actor", .value = &actor},
                               {.name = "--json", .given = &json}};
    actl_sim *sim = NULL;
    uint32_t tick = 0;
    int status = tool_sim_create(command, count, arguments, flags, ACTLI_COUNT(flags), &sim);
    if (status == TOOL_OK) {
        status = at ? tool_parse_tick(command, "--at", at, &tick)
                    : tool_usage(command, "--at TICK is missing");
    }
    status = status == TOOL_OK ? tool_sim_open(sim) : status;
    status = status == TOOL_OK ? explain_tick(sim, tick, actor, json) : status;
    actl_sim_destroy(sim);
    return status;
}

const tool_command explain_command = {
    .name = "explain",
    .usage = "LEVEL [sim's flags] --at TICK [--actor NAME] [--json]",
    .summary = "Says why each action won or lost on one tick",
    .help = "  --at TICK          the tick to explain, counted from 0\n"
            "  --actor NAME       whom to explain (default: player)\n"
            "  --json             print one JSON object\n"
            "\n"
            "The object has tick, frozen, brain, resources, numbers, locals and actions. Each\n"
            "action has action, layer, priority, won, holds, requested, outcome, detail, why\n"
            "and near_miss. Its outcome is one of these:\n"
            "  entered, running   it won, and starts or goes on\n"
            "  outranked          it could have run; detail is the winner\n"
            "  condition          its 'when' failed, or its 'while' if it was running; detail\n"
            "                     is the first term of the outermost && that failed\n"
            "  no_request         it was not asked for; detail is its signal\n"
            "  locked             it was pressed while input was locked; detail is its signal\n"
            "  cost               it cannot pay; detail is the resource\n"
            "  cooldown           it is cooling down\n"
            "  disabled           it is switched off\n"
            "  finished           it ended on this tick\n"
            "  waiting            it waits for its 'when' to lapse\n"
            "A near miss shows while the request is tried. A press that was too early for its\n"
            "buffer shows from the tick on which it would have been accepted.\n"
            "\n",
    .takes_sim_flags = true,
    .run = run,
};
