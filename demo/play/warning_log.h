// The warnings and errors about the game's data, which go to stderr and are kept to be shown on
// screen.
#ifndef DEMO_WARNING_LOG_H
#define DEMO_WARNING_LOG_H

#include <actionctl/base.h>

enum { SHOWN_WARNINGS = 3 };

/// Starts zeroed. Its owner frees `items`.
typedef struct error_list {
    actl_error *items;
    size_t count;
} error_list;

/// Starts zeroed.
typedef struct warning_log {
    actl_error shown[SHOWN_WARNINGS]; ///< The first of those that are on screen.
    size_t count;                     ///< Of all that have come since the screen was last clear.
    float seconds;                    ///< Left to show them for.
    error_list *errors;               ///< Where errors are added during a reload. Otherwise NULL.
} warning_log;

void print_error(const actl_error *error);

/// An actl_report_fn whose `user` is a `warning_log`.
void warning_log_report(const actl_error *error, void *user);

/// Lets time pass, and forgets the warnings when they have been shown for long enough.
void warning_log_age(warning_log *warnings, float seconds);

#endif
