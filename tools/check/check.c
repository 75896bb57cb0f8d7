// `actionctl check`: hands a file to each loader that it is for, and its movesets to the prover.
#include "check.h"

#include <string.h>

/// Returns false if they do not load.
static bool check_scenarios(checker *job, const char *text, size_t length) {
    actl_script_desc desc = {.path = job->file,
                             .text = text,
                             .length = length,
                             .report = check_note,
                             .report_user = job};
    check_add_steps(job->game, &job->arena, &desc);
    actl_error error;
    actl_script *script = actl_script_create(&desc, &error);
    if (!script) {
        check_note(&error, job);
        return false;
    }
    story game = {.scope = STORY_SCRIPT, .report = check_note_problem, .user = job};
    story_add_script(&game, script);
    story_check(&game);
    job->scenarios = game.scenario_count;
    actli_arena_release(&game.arena);
    actl_script_destroy(script);
    return true;
}

static void check_actl(checker *job, const char *text, size_t length) {
    actl_moveset_text_desc movesets = check_language(job->game, &job->arena);
    movesets.path = job->file;
    movesets.report = check_note;
    movesets.report_user = job;
    const bool loaded = check_scenarios(job, text, length);
    actl_error error;
    if (actl_moveset_visit(text, length, &movesets, check_prove, job, &error) != ACTL_OK) {
        check_note(&error, job);
    } else if (loaded && !job->movesets && !job->scenarios) {
        error = (actl_error){.warning = true, .message = "there is no moveset or scenario in it"};
        (void)snprintf(error.file, sizeof error.file, "%s", job->file);
        check_note(&error, job);
    }
}

static void check_brain(checker *job, const char *text, size_t length) {
    actl_brain_desc desc = {.size = sizeof desc,
                            .text = text,
                            .length = length,
                            .path = job->file,
                            .report = check_note,
                            .report_user = job};
    check_add_bindings(job->game, &job->arena, &desc);
    actl_error error;
    actl_brain *brain = actl_brain_create(&desc, &error);
    if (!brain) {
        check_note(&error, job);
    }
    actl_brain_destroy(brain);
}

/// The file is read once, since it may be a pipe.
static void check_file(checker *job) {
    actl_error error;
    size_t length;
    char *text = actli_read_file(NULL, job->file, ACTL_MAX_TEXT_BYTES, &length, &error);
    if (!text) {
        check_note(&error, job);
    } else if (check_has_extension(job->file, "brain")) {
        check_brain(job, text, length);
    } else {
        check_actl(job, text, length);
    }
    actli_release(NULL, text);
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    checker job = {0};
    const char *library = NULL;
    const actl_flag flags[] = {{.name = "--json", .given = &job.json},
                               {.name = "--game", .value = &library}};
    // Any other flag is one of sim's, or else a mistake that their parser will name.
    if (actl_flags_parse(arguments, (size_t)count, flags, ACTLI_COUNT(flags), &job.file, NULL) !=
            ACTL_OK ||
        (job.file && check_has_extension(job.file, "tmx tmj json xml ldtk ldtkl world"))) {
        return check_level(command, count, arguments);
    }
    if (!job.file) {
        return tool_usage(command, "an argument is missing");
    }
    actl_stage_desc game = {0};
    if (check_load_game(library, &game) != TOOL_OK) {
        return TOOL_FAILED;
    }
    job.game = library ? &game : NULL;
    check_begin(&job);
    actl_moveset *stock = actl_moveset_stock(job.file, NULL, NULL);
    if (stock) {
        check_prove(stock, NULL, &job);
    } else {
        check_file(&job);
    }
    actl_moveset_destroy(stock);
    return check_end(&job);
}

const tool_command check_command = {
    .name = "check",
    .usage = "FILE|LEVEL [sim's flags] [--json]",
    .summary = "Finds mistakes in a level, a .actl file or a .brain file, and proves movesets",
    .help =
        "In movesets it finds actions that never or hardly ever win, conditions that never hold,\n"
        "and 'never' rules that can be broken. In scenarios it finds locks and dialogues that "
        "never\n"
        "end. Given a LEVEL, it checks every file that the level uses, and every name in them.\n"
        "FILE may also be basic, hero or precision. Findings go to stdout, and other errors and\n"
        "warnings to stderr. Warnings leave the exit status 0.\n"
        "\n"
        "With --game, an unknown flag, item, actor or object is only a warning, and only if it\n"
        "looks misspelt. In a lone .actl file, flags and items give warnings, and the level's\n"
        "names are not checked.\n"
        "\n"
        "--json prints {\"findings\":[...]} on one line. The \"warnings\" and the number of\n"
        "\"errors\" follow, if there are any. Each finding has a kind, message, file, line and\n"
        "column, and one in a moveset has its moveset. Later releases may add kinds and fields.\n"
        "  unknown_name        no such actor, object, action, signal, fact, property, button,\n"
        "                      scenario, queue or option exists\n"
        "  faulty_room         a room cannot be loaded, or a door leads nowhere\n"
        "  unset_flag          a flag is read, and nothing sets it\n"
        "  ungiven_item        an item is read, and nothing gives it\n"
        "  endless_lock        input is locked during a wait that nothing can end\n"
        "  endless_dialogue    no choice leads out of a dialogue's state\n"
        "  unreachable_state   a dialogue's state never comes (a warning)\n"
        "  unreachable_option  an option is never offered (a warning)\n"
        "  dead                an action can never win. It has action; cause, which is\n"
        "                      condition, cost or shadowed; and shadowed_by, the actions of\n"
        "                      which one is always in its way.\n"
        "  impossible          a while, restart, means, refill, modifier or assumption can\n"
        "                      never hold, and is not a plain false. It has name, field and\n"
        "                      condition.\n"
        "  unset_tag           the moveset declares and reads a tag that no action has. The\n"
        "                      field tag names it.\n"
        "  masked              an action wins only in unusual cases (a warning). It has name.\n"
        "  undecided           the solver reached its limit on the action or rule in name\n"
        "  never               a rule can be broken. It has rule, and a counterexample:\n"
        "    facts             each fact, comparison or call that could sway the rule or the\n"
        "                      winner, by its text: {\"on_ground\":false,\"vy > 0\":true}\n"
        "    decisive          those that break the rule, whatever the others are\n"
        "    running           the actions and phases that ran before the tick\n"
        "    finished          those that ended just then\n"
        "    requested         the signals with a pending request\n"
        "    cooling           the actions in their cooldown\n"
        "    waiting           the actions that wait for their 'when' to lapse\n"
        "    winners           the winners that the rule names\n"
        "\n",
    .takes_sim_flags = true,
    .run = run,
};
