#include "play/mistakes.h"

#include <stdio.h>

static const float SHOWN_SECONDS = 12;

void print_error(const actl_error *error) {
    char text[sizeof *error + 512];
    actl_error_format(error, text, sizeof text);
    fprintf(stderr, "%s%s\n", error->file[0] ? "" : "actionctl-demo: ", text);
}

void mistakes_report(const actl_error *error, void *user) {
    mistakes *mistakes = user;
    print_error(error);
    if (error->warning) {
        if (mistakes->count < SHOWN_MISTAKES) {
            mistakes->shown[mistakes->count] = *error;
        }
        mistakes->count++;
        mistakes->seconds = SHOWN_SECONDS;
    }
}

void mistakes_age(mistakes *mistakes, float seconds) {
    mistakes->seconds -= seconds;
    if (mistakes->seconds <= 0) {
        mistakes->count = 0;
    }
}
