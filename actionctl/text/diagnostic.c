// Errors and warnings, with their line, column and excerpt.
#include "text/scan.h"

/// How much of a long line is shown before the fault.
enum { LEAD_BYTES = 100 };

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static void fill_excerpt(actl_error *error, const char *line, const char *at, const char *end) {
    const char *from = at - line > LEAD_BYTES ? at - LEAD_BYTES : line;
    while (from < at && actli_is_continuation(*from)) {
        from++;
    }
    const char *to = at;
    while (to < end && !is_line_end(*to) && (size_t)(to - from) < sizeof error->excerpt - 1) {
        to++;
    }
    while (to > at && to < end && actli_is_continuation(*to)) {
        to--;
    }
    for (size_t i = 0; from + i < to; i++) {
        error->excerpt[i] = (char)(from[i] ? from[i] : '?');
    }
    error->excerpt_column = actli_count_characters(from, at) + 1;
}

int32_t actli_count_line_breaks(const char *from, const char *to) {
    int32_t count = 0;
    for (const char *at = from; at < to; at++) {
        count += *at == '\n' || (*at == '\r' && (at + 1 == to || at[1] != '\n'));
    }
    return count;
}

void actli_locate(const actli_source *source, const char *at, actl_error *error) {
    const char *end = source->text + source->length;
    const char *line = source->text + actli_bom_size(source);
    at = at < line ? line : at;
    error->line = 1;
    for (const char *p = line; p < at; p++) {
        if (*p == '\n' || (*p == '\r' && (p + 1 == end || p[1] != '\n'))) {
            error->line++;
            line = p + 1;
        }
    }
    error->column = actli_count_characters(line, at) + 1;
    fill_excerpt(error, line, at, end);
}

static void report(actli_source *source, actl_result code, bool warning, const char *at,
                   const char *format, va_list arguments) {
    if (source->stopped) {
        return;
    }
    actl_error error;
    actli_vfail_at(&error, code, source->file, 0, 0, format, arguments);
    error.warning = warning;
    if (at) {
        actli_locate(source, at, &error);
    }
    if (!warning && source->error_count++ == 0) {
        source->first_fault = at;
        if (source->error) {
            *source->error = error;
        }
    }
    if (source->report) {
        source->report(&error, source->report_user);
    }
}

void actli_error(actli_source *source, const char *at, const char *format, ...) {
    if (source->error_count >= ACTLI_MAX_ERRORS) {
        actli_fatal(source, ACTL_ERROR_FORMAT, NULL, "more than %d errors; the rest are not shown",
                    ACTLI_MAX_ERRORS);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report(source, ACTL_ERROR_FORMAT, false, at, format, arguments);
    va_end(arguments);
}

void actli_warning(actli_source *source, const char *at, const char *format, ...) {
    if (++source->warning_count > ACTLI_MAX_WARNINGS + 1) {
        return;
    }
    if (source->warning_count > ACTLI_MAX_WARNINGS) {
        at = NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    report(source, ACTL_ERROR_FORMAT, true, at,
           source->warning_count > ACTLI_MAX_WARNINGS ? "too many warnings; the rest are not shown"
                                                      : format,
           arguments);
    va_end(arguments);
}

void actli_fatal(actli_source *source, actl_result code, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(source, code, false, at, format, arguments);
    va_end(arguments);
    source->stopped = true;
}

void actli_relay(actli_source *source, const actl_error *error, const char *at) {
    if (error->warning) {
        actli_warning(source, at, "%s", error->message);
    } else if (error->code == ACTL_ERROR_MEMORY || error->code == ACTL_ERROR_CAPACITY) {
        actli_fatal(source, error->code, at, "%s", error->message);
    } else {
        actli_error(source, at, "%s", error->message);
    }
}

void actli_out_of_memory(actli_source *source) {
    actli_fatal(source, ACTL_ERROR_MEMORY, NULL, "out of memory");
}

void actli_too_deep(actli_source *source, const char *at) {
    actli_fatal(source, ACTL_ERROR_CAPACITY, at, "nesting is deeper than the limit of %d levels",
                ACTLI_MAX_DEPTH);
}
