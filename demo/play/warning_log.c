#include "play/warning_log.h"

#include <stdio.h>

static const float SHOWN_SECONDS = 12;

void print_error(const actl_error *error) {
    char text[sizeof *error + 512];
    actl_error_format(error, text, sizeof text);
    fprintf(stderr, "%s%s\n", error->file[0] ? "" : "actionctl-demo: ", text);
}

void warning_log_report(const actl_error *error, void *user) {
    warning_log *warnings = user;
    print_error(error);
    if (error->warning) {
        if (warnings->count < SHOWN_WARNINGS) {
            warnings->shown[warnings->count] = *error;
        }
        warnings->count++;
        warnings->seconds = SHOWN_SECONDS;
    }
}

void warning_log_age(warning_log *warnings, float seconds) {
    warnings->seconds -= seconds;
    if (warnings->seconds <= 0) {
        warnings->count = 0;
    }
}
