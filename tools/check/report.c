// Gathers what the loaders, the prover and the story's checks say, and prints it in order.
#include "check.h"

#include <actionctl/mover.h>

/// What has no place, such as "too many errors", comes last in its file.
static bool precedes(const actl_error *a, const actl_error *b) {
    const int order = strcmp(a->file, b->file);
    if (order != 0) {
        return order < 0;
    }
    return a->line &&
           (!b->line || a->line < b->line || (a->line == b->line && a->column < b->column));
}

/// Two loaders may report one fault, and a scenario's faults are found for each call of it.
static bool says_the_same(const diagnostic *a, const diagnostic *b) {
    if (a->error.line != b->error.line || a->error.column != b->error.column ||
        strcmp(a->error.file, b->error.file) != 0) {
        return false;
    }
    if (a->kind && b->kind) {
        return strcmp(a->kind, b->kind) == 0 && strcmp(a->name, b->name) == 0;
    }
    return b->kind ? a->error.warning && strstr(a->error.message, b->name)
                   : strcmp(a->error.message, b->error.message) == 0;
}

static void keep(checker *job, const diagnostic *added) {
    for (size_t i = 0; i < job->diagnostics.count; i++) {
        diagnostic *earlier = &job->diagnostics.items[i];
        if (says_the_same(earlier, added)) {
            *earlier = earlier->kind ? *earlier : *added;
            return;
        }
    }
    MUST_PUSH(&job->arena, job->diagnostics, *added);
    diagnostic *items = job->diagnostics.items;
    for (size_t i = job->diagnostics.count - 1;
         i > job->shown && precedes(&added->error, &items[i - 1].error); i--) {
        items[i] = items[i - 1];
        items[i - 1] = *added;
    }
}

void check_note(const actl_error *error, void *job) {
    keep(job, &(diagnostic){.error = *error});
}

void check_note_problem(const char *kind, const char *name, const actl_error *problem, void *job) {
    keep(job, &(diagnostic){*problem, kind, must_format(&((checker *)job)->arena, "%s", name)});
}

static void print_problem_json(const diagnostic *problem, bool first) {
    printf("%s{\"kind\":\"%s\",\"name\":", first ? "" : ",", problem->kind);
    tool_json_string(stdout, problem->name);
    printf(",\"file\":");
    tool_json_string(stdout, problem->error.file);
    printf(",\"message\":");
    tool_json_string(stdout, problem->error.message);
    printf(",\"line\":%ld,\"column\":%ld}", (long)problem->error.line, (long)problem->error.column);
}

static void show_diagnostics(checker *job) {
    for (; job->shown < job->diagnostics.count; job->shown++) {
        const diagnostic *next = &job->diagnostics.items[job->shown];
        if (!next->kind || next->error.warning) {
            (void)fflush(job->json ? stderr : stdout);
            tool_report(&next->error, NULL);
            job->errors += !next->error.warning;
            job->warnings += next->error.warning;
        } else if (job->json) {
            print_problem_json(next, job->findings++ == 0);
        } else {
            char text[sizeof next->error * 2];
            actl_error_format(&next->error, text, sizeof text);
            puts(text);
            job->findings++;
        }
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
    // Removing an inherited action leaves its tags unset, and the facts that mean them false.
    // Outranking one masks it. Both are done on purpose.
    const bool follows_from_edit =
        found->kind == FINDING_UNSET_TAG || found->kind == FINDING_MASKED ||
        (found->kind == FINDING_IMPOSSIBLE && found->declared == ACTL_DECLARED_FACT);
    if (follows_from_edit && !is_own(job, &place)) {
        return;
    }
    if (found->kind == FINDING_MASKED) {
        place = check_describe_finding(found, job->moveset, place);
        check_note_problem("masked", found->name, &place, job);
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
        check_note(&doubt, job);
    }
}

void check_prove(const actl_moveset *moveset, const actl_source_map *map, void *user) {
    checker *job = user;
    const actl_moveset_desc *desc = actl_moveset_describe(moveset);
    job->moveset = desc->name;
    job->map = map;
    job->movesets++;
    job->actions += desc->action_count;
    job->rules += desc->rule_count;
    check_body(job, moveset);
    show_diagnostics(job);
    prove(moveset, job->overrides.items, job->overrides.count, show_finding, job);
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
    }
    if (job->scenarios) {
        print_count(job->movesets ? ", " : " (", job->scenarios, "scenario");
    }
    if (job->brains) {
        print_count(", ", job->brains, "brain");
    }
    (void)fputs(job->movesets || job->scenarios ? ")" : "", stdout);
    putchar('\n');
}

/// Ends the list of findings, and adds the checks' own warnings if there are any.
static void print_json_end(const checker *job) {
    size_t warnings = 0;
    for (size_t i = 0; i < job->diagnostics.count; i++) {
        const diagnostic *problem = &job->diagnostics.items[i];
        if (problem->kind && problem->error.warning) {
            (void)fputs(warnings ? "" : "],\"warnings\":[", stdout);
            print_problem_json(problem, warnings++ == 0);
        }
    }
    if (job->errors) {
        printf("],\"errors\":%zu}\n", job->errors);
    } else {
        puts("]}");
    }
}

void check_begin(const checker *job) {
    (void)fputs(job->json ? "{\"findings\":[" : "", stdout);
}

int check_end(checker *job) {
    show_diagnostics(job);
    if (job->json) {
        print_json_end(job);
    } else if (!job->errors) {
        print_summary(job);
    }
    actli_arena_release(&job->arena);
    return job->errors || job->findings ? TOOL_FAILED : TOOL_OK;
}
