// Loading movesets from text in tests.
#ifndef TESTS_TEXT_SUPPORT_H
#define TESTS_TEXT_SUPPORT_H

#include <actionctl/controller.h>
#include <actionctl/language.h>
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

enum { KEPT_DIAGNOSTICS = 8 };

typedef struct diagnostics {
    actl_error items[KEPT_DIAGNOSTICS]; ///< The first few.
    actl_error last;
    size_t count;
} diagnostics;

void keep_diagnostic(const actl_error *error, void *user);

/// Fails the test if the text has an error or a warning.
actl_moveset *must_parse(const char *text);

/// Fails the test if the text loads.
diagnostics must_refuse(const char *text, size_t length);

/// Free it with free.
char *printed(const actl_moveset *moveset);

const actl_action_desc *action_named(const actl_moveset *moveset, const char *name);

/// A text that grows. It starts zeroed; free `bytes`.
typedef struct text_builder {
    char *bytes;
    size_t length, capacity;
} text_builder;

__attribute__((format(printf, 2, 3))) void append(text_builder *text, const char *format, ...);

/// Any contacts, speeds and buttons, whether or not a world could give them.
void random_input(uint64_t *seed, actl_body *body, actl_intent *intent);

/// A moveset that uses every kind of declaration and field.
extern const char every_feature[];

#endif
