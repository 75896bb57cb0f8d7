// `actionctl check`: hands a file to each loader that it is for, and its movesets to the prover.
#include "check.h"

#include <actionctl/brain.h>
#include <actionctl/mover.h>
#include <actionctl/stage_brains.h>
#include <actionctl/stage_script.h>
#include <string.h>
#include <strings.h>

typedef struct checker {
    const char *file;
    bool json;
    actli_arena arena;
    ACTLI_ARRAY(actl_error) diagnostics; ///< In the order of their places.
    size_t shown;                        ///< Of the diagnostics.
    size_t errors, warnings, findings;
    size_t movesets, actions, rules;
    const char *moveset;        ///< The one that is being proved,
    const actl_source_map *map; ///< and its places. NULL for a stock one.
} checker;

/// What has no place, such as "too many errors", comes last.
static bool precedes(const actl_error *a, const actl_error *b) {
    return a->line &&
           (!b->line || a->line < b->line || (a->line == b->line && a->column < b->column));
}

/// Movesets and scenarios share a lexer, so both loaders may report the same fault.
static void report(const actl_error *error, void *user) {
    checker *job = user;
    for (size_t i = 0; i < job->diagnostics.count; i++) {
        const actl_error *earlier = &job->diagnostics.items[i];
        if (earlier->line == error->line && earlier->column == error->column &&
            strcmp(earlier->message, error->message) == 0) {
            return;
        }
    }
    MUST_PUSH(&job->arena, job->diagnostics, *error);
    actl_error *items = job->diagnostics.items;
    for (size_t i = job->diagnostics.count - 1; i > job->shown && precedes(error, &items[i - 1]);
         i--) {
        items[i] = items[i - 1];
        items[i - 1] = *error;
    }
    job->errors += !error->warning;
    job->warnings += error->warning;
}

static void show_diagnostics(checker *job) {
    for (; job->shown < job->diagnostics.count; job->shown++) {
        tool_report(&job->diagnostics.items[job->shown], NULL);
    }
}

/// Whether a place is in the moveset's own block, and not in what it extends.
static bool is_own(const checker *job, const actl_error *place) {
    actl_error heading;
    actl_source_locate(job->map, ACTL_DECLARED_ACTION, "", &heading);
    return !job->map || precedes(&heading, place);
}

static void show_finding(const finding *found, void *user) {
    checker *job = user;
    actl_error place = {0};
    const bool by_text = found->declared == ACTL_DECLARED_CONDITION;
    actl_source_locate(job->map, found->declared, by_text ? found->condition : found->name, &place);
    // Removing an inherited action leaves its tags unset, and is no slip.
    if (found->kind == FINDING_UNSET_TAG && !is_own(job, &place)) {
        return;
    }
    if (job->json) {
        (void)fputs(job->findings ? "," : "", stdout);
        check_print_finding_json(found, job->moveset, place);
    } else {
        check_print_finding(found, job->moveset, place);
    }
    job->findings++;
}

/// A game with its own physics may give these names another meaning, so this is no error.
static void check_body(checker *job, const actl_moveset *moveset) {
    actl_mover_desc mover;
    if (actl_mover_desc_from(moveset, &mover) != ACTL_OK) {
        actl_error doubt = {0};
        actl_source_locate(job->map, ACTL_DECLARED_ACTION, "", &doubt);
        doubt.warning = true;
        (void)snprintf(doubt.message, sizeof doubt.message,
                       "the mover would refuse this moveset: one of width, height, max_slope, "
                       "step_height, corner_correction, probe_reach and mass is out of range");
        report(&doubt, job);
    }
}

static void prove_moveset(const actl_moveset *moveset, const actl_source_map *map, void *user) {
    checker *job = user;
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    job->moveset = desc->name;
    job->map = map;
    job->movesets++;
    job->actions += desc->action_count;
    job->rules += desc->rule_count;
    check_body(job, moveset);
    show_diagnostics(job);
    prove(moveset, show_finding, job);
}

static void check_actl(checker *job, const char *text, size_t length) {
    const actl_moveset_text_desc movesets = {.size = sizeof movesets,
                                             .path = job->file,
                                             .allow_unbound = true,
                                             .params = ACTL_STAGE_PARAMS,
                                             .report = report,
                                             .report_user = job};
    const actl_script_desc script = {.size = sizeof script,
                                     .path = job->file,
                                     .text = text,
                                     .length = length,
                                     .report = report,
                                     .report_user = job};
    actl_error error;
    if (actl_stage_check_script(&script, &error) != ACTL_OK) {
        report(&error, job);
    }
    if (actl_moveset_visit(text, length, &movesets, prove_moveset, job, &error) != ACTL_OK) {
        report(&error, job);
    }
    if (!job->errors && !job->movesets && !strstr(text, "scenario")) {
        error = (actl_error){.warning = true, .message = "there is no moveset or scenario in it"};
        (void)snprintf(error.file, sizeof error.file, "%s", job->file);
        report(&error, job);
    }
}

static void check_brain(checker *job, const char *text, size_t length) {
    actl_brain_desc desc = {.size = sizeof desc,
                            .text = text,
                            .length = length,
                            .path = job->file,
                            .allow_unbound = true,
                            .report = report,
                            .report_user = job};
    desc.bindings = actl_stage_brain_bindings(&desc.binding_count);
    actl_error error;
    actl_brain *brain = actl_brain_create(&desc, &error);
    if (!brain) {
        report(&error, job);
    }
    actl_brain_destroy(brain);
}

static bool is_brain(const char *file) {
    const char *extension = strrchr(file, '.');
    return extension && strcasecmp(extension, ".brain") == 0;
}

/// The file is read once, since it may be a pipe.
static void check_file(checker *job) {
    actl_error error;
    size_t length;
    char *text = actli_read_file(NULL, job->file, ACTL_MAX_TEXT_BYTES, &length, &error);
    if (!text) {
        report(&error, job);
    } else if (is_brain(job->file)) {
        check_brain(job, text, length);
    } else {
        check_actl(job, text, length);
    }
    actli_release(NULL, text);
}

static void print_count(const char *before, size_t count, const char *noun) {
    printf("%s%zu %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_summary(const checker *job) {
    tool_print_text(stdout, job->file);
    if (job->findings) {
        print_count(": ", job->findings, "finding");
    } else {
        printf(": ok");
    }
    if (job->warnings) {
        print_count(", ", job->warnings, "warning");
    }
    if (job->movesets) {
        print_count(" (", job->movesets, "moveset");
        print_count(", ", job->actions, "action");
        print_count(", ", job->rules, "rule");
        putchar(')');
    }
    putchar('\n');
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    checker job = {0};
    const actl_flag flags[] = {{.name = "--json", .given = &job.json}};
    const int status = tool_parse(command, count, arguments, flags, TOOL_COUNT(flags), &job.file);
    if (status != TOOL_OK) {
        return status;
    }
    (void)fputs(job.json ? "{\"findings\":[" : "", stdout);
    actl_moveset *stock = actl_moveset_stock(job.file, NULL, NULL);
    if (stock) {
        prove_moveset(stock, NULL, &job);
    } else {
        check_file(&job);
    }
    actl_moveset_destroy(stock);
    show_diagnostics(&job);
    if (job.json && job.errors) {
        printf("],\"errors\":%zu}\n", job.errors);
    } else if (job.json) {
        puts("]}");
    } else if (!job.errors) {
        print_summary(&job);
    }
    actli_arena_release(&job.arena);
    return job.errors || job.findings ? TOOL_FAILED : TOOL_OK;
}

const tool_command check_command = {
    .name = "check",
    .usage = "FILE [--json]",
    .summary = "Checks a .actl or .brain file, and proves its movesets",
    .help =
        "It finds actions that can never win, conditions that can never hold, tags that nothing\n"
        "sets, and 'never' rules that can be broken. FILE may also be basic, hero or precision.\n"
        "Names that only the game can bind are warnings, which leave the exit status 0.\n\n"
        "  --json             print {\"findings\":[...]}\n",
    .run = run,
};
