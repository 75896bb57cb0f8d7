// The parts of a test, which slack also drives.
#ifndef ACTLI_EXPECTATIONS_H
#define ACTLI_EXPECTATIONS_H

#include <actionctl/inspect.h>
#include <actionctl/playtest.h>

#include "actli_text_buffer.h"
#include "entries.h"

/// One expectation, and how it stands.
typedef struct actli_check {
    const actli_expectation *line;
    actl_condition *condition; ///< NULL for `reachable` and `unreachable`.
    size_t first_history, history_count;
    actl_actor actor; ///< The last one of its name, whose death still counts once it is gone.
    uint32_t ticks_checked;
    bool failed;
} actli_check;

struct actl_test {
    actli_arena arena;
    actl_test_desc desc;
    actli_check *checks;
    size_t check_count;
    /// A number for each `seen` and `within` of each check, in the order of the text. It is above
    /// zero while that holds.
    uint32_t *history;
    size_t history_count;
    size_t failures;
    uint32_t end;
    bool out_of_memory; ///< A check has failed for that reason alone.
};

/// Copies a descriptor, and checks that it has a replay and a stage that is not busy.
actl_result actli_read_test_desc(actl_test_desc *copy, const actl_test_desc *desc,
                                 actl_error *error);

/// Forgets every failure, and takes up an earlier history, as after a rollback.
void actli_test_restart(actl_test *test, const uint32_t *history);

// In conditions.c.

/// One evaluation of an expectation's condition, after a tick.
typedef struct actli_evaluation {
    const actl_stage *stage;
    const actli_check *check;
    uint32_t *history; ///< The check's own part.
    /// If it is given, it gets each term's value in words, and the history is only read.
    actli_text_buffer *values;
    /// The first term that has no value, such as an unknown name, and why; or NULL.
    const actl_condition *faulty_term;
    actl_error *fault;
} actli_evaluation;

/// Checks the arguments of each `seen` and `within`, and adds their number to `count`. On a fault
/// it fills `error` and returns the faulty term; otherwise NULL.
const actl_condition *actli_count_histories(const actl_condition *node, size_t *count,
                                            actl_error *error);

/// Whether the check's condition holds. A check that has a history needs this on every tick.
bool actli_expectation_holds(actli_evaluation *evaluation);

// In queries.c.

/// Whether a term is a call of `flag`, `has` or `state`.
bool actli_is_query(const actl_condition *term);

/// Gives such a term's value. `error` may be NULL.
actl_result actli_read_query(const actli_evaluation *e, const actl_condition *term, float *value,
                             actl_error *error);

#endif
