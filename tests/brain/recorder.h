// Brains whose every atom is read from a string, and whose every method is written to one.
#ifndef TESTS_BRAIN_RECORDER_H
#define TESTS_BRAIN_RECORDER_H

#include <actionctl/brain.h>
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

typedef struct recorder {
    const char *atoms; ///< One letter for each atom that holds.
    char calls[512];
} recorder;

static inline void append_word(char *text, size_t capacity, const char *word) {
    const size_t length = strlen(text);
    snprintf(text + length, capacity - length, "%s%s", length ? " " : "", word);
}

static inline bool recorded_atom(const actl_brain_call *call) {
    return strchr(((const recorder *)call->user)->atoms, call->name[0]) != NULL;
}

static inline void recorded_method(const actl_brain_call *call) {
    recorder *record = call->user;
    append_word(record->calls, sizeof record->calls, call->name);
}

static inline actl_brain *recorded_brain(const char *text) {
    const actl_brain_binding all = {"*", .atom = recorded_atom, .method = recorded_method};
    actl_error error;
    actl_brain *brain = actl_brain_create(
        &(actl_brain_desc){.text = text, .bindings = &all, .binding_count = 1}, &error);
    cr_assert_not_null(brain, "%d:%d: %s\n%s", error.line, error.column, error.message, text);
    return brain;
}

static inline void expect_tick(const actl_brain *brain, actl_agent *agent, const char *atoms,
                               const char *calls, const char *state) {
    recorder record = {.atoms = atoms};
    cr_assert_eq(actl_agent_step(brain, agent, &record), ACTL_OK);
    cr_assert_str_eq(record.calls, calls);
    cr_assert_str_eq(actl_agent_state(brain, agent), state);
}

#endif
