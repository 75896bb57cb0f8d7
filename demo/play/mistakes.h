// The warnings about the game's data, which go to stderr and are kept to be shown on screen.
#ifndef DEMO_MISTAKES_H
#define DEMO_MISTAKES_H

#include <actionctl/base.h>

enum { SHOWN_MISTAKES = 3 };

/// Starts zeroed.
typedef struct mistakes {
    actl_error shown[SHOWN_MISTAKES]; ///< The first of those that are on screen.
    size_t count;                     ///< Of all that have come since the screen was last clear.
    float seconds;                    ///< Left to show them for.
} mistakes;

void print_error(const actl_error *error);

/// An actl_report_fn whose `user` is a `mistakes`. It prints errors too, but keeps only warnings.
void mistakes_report(const actl_error *error, void *user);

/// Lets time pass, and forgets the mistakes when they have been shown for long enough.
void mistakes_age(mistakes *mistakes, float seconds);

#endif
