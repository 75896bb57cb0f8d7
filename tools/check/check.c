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
    if (actl_flags_parse(arguments, (size_t)count, flags, TOOL_COUNT(flags), &job.file, NULL) !=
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
        "FILE may also be basic, hero or precision. Warnings leave the exit status 0.\n\n"
        "  --json             print {\"findings\":[...]}\n",
    .takes_sim_flags = true,
    .run = run,
};
