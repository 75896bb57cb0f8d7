#include "play/warning_log.h"

#include <stdio.h>
#include <stdlib.h>

static const float SHOWN_SECONDS = 12;

void print_error(const actl_error *error) {
    char text[sizeof *error + 512];
    actl_error_format(error, text, sizeof text);
    fprintf(stderr, "%s%s\n", error->file[0] ? "" : "actionctl-demo: ", text);
}

static void add_error(error_list *list, const actl_error *error) {
    actl_error *items = realloc(list->items, (list->count + 1) * sizeof *items);
    if (items) {
        list->items = items;
        items[list->count++] = *error;
    }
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
    } else if (warnings->errors) {
        add_error(warnings->errors, error);
    }
}

void warning_log_age(warning_log *warnings, float seconds) {
    warnings->seconds -= seconds;
    if (warnings->seconds <= 0) {
        warnings->count = 0;
    }
}
