// A test: checking a replay's expectations as it plays, and saying how each one fails.
#include "expectations.h"

#include <actionctl/navigation.h>
#include <stdio.h>
#include <string.h>

enum { VALUES_SIZE = 320 };

/// Gives an error the place of an expectation, at `offset` bytes into its text.
static void locate(const actl_test *test, const actli_expectation *line, size_t offset,
                   actl_error *error) {
    const int32_t column = line->column + actli_count_characters(line->text, line->text + offset);
    (void)snprintf(error->file, sizeof error->file, "%s", test->desc.replay->name);
    error->line = line->line;
    error->column = error->excerpt_column = column;
    const bool fits = strlen(line->source) < sizeof error->excerpt;
    (void)snprintf(error->excerpt, sizeof error->excerpt, "%s", fits ? line->source : "");
}

static void add_failure(actl_test *test, const actl_error *failure) {
    test->failures++;
    test->out_of_memory |= failure->code == ACTL_ERROR_MEMORY;
    if (test->desc.report != NULL) {
        test->desc.report(failure, test->desc.user);
    }
}

static void fail_check(actl_test *test, actli_check *check, size_t offset, actl_error *failure) {
    check->failed = true;
    locate(test, check->line, offset, failure);
    add_failure(test, failure);
}

static bool read_condition(actl_test *test, actli_check *check, actl_error *error) {
    const actli_expectation *line = check->line;
    check->condition = actl_condition_parse(line->text, &test->arena.allocator, error);
    if (check->condition == NULL) {
        const int32_t characters = error->column > 0 ? error->column - 1 : 0;
        locate(test, line, 0, error);
        error->column = error->excerpt_column = line->column + characters;
        return false;
    }
    const actl_condition *faulty =
        actli_count_histories(check->condition, &check->history_count, error);
    if (faulty != NULL) {
        locate(test, line, faulty->offset, error);
        return false;
    }
    check->first_history = test->history_count;
    test->history_count += check->history_count;
    test->end = line->last >= test->end ? line->last + 1 : test->end;
    return true;
}

static bool read_checks(actl_test *test, actl_error *error) {
    const actli_expectations *lines = &test->desc.replay->expectations;
    test->checks = actli_arena_allocate(&test->arena, lines->count, sizeof *test->checks);
    for (size_t i = 0; test->checks != NULL && i < lines->count; i++) {
        actli_check *check = &test->checks[test->check_count++];
        check->line = &lines->items[i];
        if (check->line->kind == ACTLI_EXPECT && !read_condition(test, check, error)) {
            return false;
        }
    }
    test->history = actli_arena_allocate(&test->arena, test->history_count, sizeof *test->history);
    return !test->arena.failed || actli_fail_memory(error) == ACTL_OK;
}

actl_result actli_read_test_desc(actl_test_desc *copy, const actl_test_desc *desc,
                                 actl_error *error) {
    const actl_result result = actli_read_desc(copy, sizeof *copy, desc, error);
    if (result != ACTL_OK) {
        return result;
    }
    return copy->replay != NULL ? actli_stage_ready(copy->stage, error)
                                : actli_fail(error, ACTL_ERROR_ARGUMENT, "the replay is NULL");
}

actl_test *actl_test_create(const actl_test_desc *desc, actl_error *error) {
    actl_error ignored;
    error = error != NULL ? error : &ignored;
    actl_test_desc copy;
    if (actli_read_test_desc(&copy, desc, error) != ACTL_OK) {
        return NULL;
    }
    actli_arena arena = {.allocator = copy.stage->arena.allocator};
    actl_test *test = actli_arena_allocate(&arena, 1, sizeof *test);
    if (test == NULL) {
        (void)actli_fail_memory(error);
        return NULL;
    }
    *test = (actl_test){.arena = arena, .desc = copy};
    if (!read_checks(test, error)) {
        actl_test_destroy(test);
        return NULL;
    }
    return test;
}

void actl_test_destroy(actl_test *test) {
    if (test != NULL) {
        for (size_t i = 0; i < test->check_count; i++) {
            actl_condition_destroy(test->checks[i].condition);
        }
        actli_arena_release(&test->arena);
    }
}

void actli_test_restart(actl_test *test, const uint32_t *history) {
    memcpy(test->history, history, test->history_count * sizeof *history);
    for (size_t i = 0; i < test->check_count; i++) {
        test->checks[i].failed = false;
    }
    test->failures = 0;
}

// Lines about the level.

static bool pass_on_progress(const actl_reach_result *so_far, void *user) {
    const actl_test *test = user;
    if (test->desc.progress != NULL) {
        test->desc.progress(so_far->trial_ticks, test->desc.user);
    }
    return true;
}

static void check_reach(actl_test *test, actli_check *check) {
    const actli_expectation *line = check->line;
    const actl_reach_desc desc = {.actor = actl_stage_find(test->desc.stage, "player"),
                                  .object = line->text,
                                  .without = line->without,
                                  .max_trial_ticks = test->desc.max_trial_ticks,
                                  .progress = pass_on_progress,
                                  .user = test};
    actl_reach_result way = {0};
    actl_error failure;
    check->ticks_checked = 1;
    if (actl_stage_reach(test->desc.stage, &desc, &way, &failure) == ACTL_OK) {
        if (way.found == (line->kind == ACTLI_REACHABLE)) {
            return;
        }
        if (way.found) {
            (void)actli_fail(&failure, ACTL_ERROR_FORMAT,
                             "'%s' can be reached, in %lu ticks; 'actionctl reach' writes the way",
                             line->text, (unsigned long)way.ticks);
        } else {
            (void)actli_fail(&failure, ACTL_ERROR_FORMAT,
                             "no way to '%s' was found%s: the nearest was %.2f,%.2f, which is "
                             "%.2f m from it",
                             line->text, way.exhausted ? "" : " within the budget",
                             (double)way.nearest.x, (double)way.nearest.y, (double)way.distance);
        }
    }
    fail_check(test, check, 0, &failure);
}

void actl_test_check_level(actl_test *test) {
    for (size_t i = 0; test != NULL && i < test->check_count; i++) {
        if (test->checks[i].condition == NULL) {
            check_reach(test, &test->checks[i]);
        }
    }
}

// Lines about ticks.

static void describe_failure(actli_evaluation *evaluation, actl_error *failure) {
    char values[VALUES_SIZE];
    actli_text_buffer buffer = {.data = values, .capacity = sizeof values};
    evaluation->values = &buffer;
    (void)actli_expectation_holds(evaluation);
    actl_actor_info info;
    if (actl_stage_actor(evaluation->stage, evaluation->check->actor, &info) == ACTL_OK) {
        const char *action = actl_get_active(info.moveset, info.controller, 0).name;
        char place[VALUES_SIZE];
        (void)snprintf(place, sizeof place, "; %s is in '%s' at %.2f,%.2f", info.name,
                       action != NULL ? action : "", (double)info.body.position.x,
                       (double)info.body.position.y);
        actli_append(&buffer, place, strlen(place));
    }
    (void)actli_end_text(&buffer);
    (void)actli_fail(failure, ACTL_ERROR_FORMAT, "the expectation fails after tick %lu: %s",
                     (unsigned long)actl_stage_tick(evaluation->stage) - 1, values);
}

static void check_condition(actl_test *test, actli_check *check, uint32_t tick) {
    const actli_expectation *line = check->line;
    const bool is_due = tick >= line->first;
    if (check->failed || tick > line->last || (!is_due && check->history_count == 0)) {
        return;
    }
    const actl_stage *stage = test->desc.stage;
    const actl_actor actor = actl_stage_find(stage, line->actor != NULL ? line->actor : "player");
    check->actor = actor != 0 ? actor : check->actor;
    check->ticks_checked += is_due;

    actl_error failure;
    actli_evaluation evaluation = {.stage = stage,
                                   .check = check,
                                   .history = test->history + check->first_history,
                                   .fault = &failure};
    const bool holds = actli_expectation_holds(&evaluation);
    if (check->history_count > 0 && actl_stage_events(stage)->dropped > 0) {
        (void)actli_fail(&failure, ACTL_ERROR_CAPACITY,
                         "this cannot be checked, as tick %lu had more events than the stage keeps",
                         (unsigned long)tick);
        fail_check(test, check, 0, &failure);
    } else if (evaluation.faulty_term != NULL && (is_due || failure.code == ACTL_ERROR_MEMORY)) {
        fail_check(test, check, evaluation.faulty_term->offset, &failure);
    } else if (is_due && !holds) {
        describe_failure(&evaluation, &failure);
        fail_check(test, check, 0, &failure);
    }
}

/// A packet of a queue, which has a `detail`, fails by design.
static void check_scenarios(actl_test *test, uint32_t tick) {
    const actl_events *events = actl_stage_events(test->desc.stage);
    for (uint32_t i = 0; i < events->count; i++) {
        const actl_event *event = &events->items[i];
        if (event->type == ACTL_EVENT_SCENARIO_END && event->reason == ACTL_REASON_FAILED &&
            event->detail == NULL) {
            actl_error failure;
            (void)actli_fail_at(&failure, ACTL_ERROR_FORMAT, test->desc.replay->name, 0, 0,
                                "the scenario '%s' failed on tick %lu",
                                event->name != NULL ? event->name : "", (unsigned long)tick);
            add_failure(test, &failure);
        }
    }
}

void actl_test_check_tick(actl_test *test) {
    if (test == NULL || actl_stage_tick(test->desc.stage) == 0) {
        return;
    }
    const uint32_t tick = actl_stage_tick(test->desc.stage) - 1;
    check_scenarios(test, tick);
    for (size_t i = 0; i < test->check_count; i++) {
        if (test->checks[i].condition != NULL) {
            check_condition(test, &test->checks[i], tick);
        }
    }
}

static bool is_unchecked(const actli_check *check) {
    return !check->failed && check->ticks_checked <= check->line->last - check->line->first;
}

void actl_test_finish(actl_test *test) {
    for (size_t i = 0; test != NULL && i < test->check_count; i++) {
        actli_check *check = &test->checks[i];
        if (!is_unchecked(check)) {
            continue;
        }
        const uint32_t end = actl_stage_tick(test->desc.stage);
        actl_error failure;
        if (check->line->last >= end) {
            (void)actli_fail(&failure, ACTL_ERROR_FORMAT,
                             "this was not checked: it needs a run of %lu ticks, and this had %lu",
                             (unsigned long)check->line->last + 1, (unsigned long)end);
        } else {
            (void)actli_fail(&failure, ACTL_ERROR_FORMAT,
                             "this was not checked: the run starts from a save, after tick %lu",
                             (unsigned long)check->line->first);
        }
        fail_check(test, check, 0, &failure);
    }
}

actl_test_status actl_test_get_status(const actl_test *test) {
    if (test == NULL) {
        return (actl_test_status){0};
    }
    actl_test_status status = {.expectations = test->check_count,
                               .hashes = test->desc.replay->hashes.count,
                               .failures = test->failures,
                               .end = test->end};
    for (size_t i = 0; i < test->check_count; i++) {
        status.unchecked += is_unchecked(&test->checks[i]);
    }
    return status;
}
