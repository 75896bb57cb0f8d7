// Diagnostics, files, JSON, SVG and terminal text.
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "actli_base.h"
#include "tool.h"

enum { DIAGNOSTIC_SIZE = 4096, FLOAT_DIGITS = 9 };

void tool_report(const actl_error *error, void *user) {
    (void)user;
    char text[DIAGNOSTIC_SIZE];
    (void)actl_error_format(error, text, sizeof text);
    (void)fprintf(stderr, "%s%s\n", error->file[0] == '\0' ? "actionctl: " : "", text);
}

static void report_failure(const char *file, const char *format, va_list arguments) {
    actl_error error = {.code = ACTL_ERROR_ARGUMENT};
    (void)snprintf(error.file, sizeof error.file, "%s", file != NULL ? file : "");
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    tool_report(&error, NULL);
}

int tool_fail(const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_failure(file, format, arguments);
    va_end(arguments);
    return TOOL_FAILED;
}

int tool_usage(const tool_command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_failure(NULL, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "usage: actionctl %s %s\nTry 'actionctl %s --help'.\n", command->name,
                  command->usage, command->name);
    return TOOL_USAGE;
}

void tool_show_progress(uint64_t trial_ticks, void *user) {
    static double next_seconds;
    (void)user;
    const double seconds = tool_seconds();
    if (seconds < next_seconds) {
        return;
    }
    if (next_seconds > 0) {
        (void)fprintf(stderr, "searching: %.1f million ticks tried\n", (double)trial_ticks / 1e6);
    }
    next_seconds = seconds + 1;
}

int tool_status(actl_result result, const actl_error *error) {
    if (result == ACTL_OK) {
        return TOOL_OK;
    }
    tool_report(error, NULL);
    return TOOL_FAILED;
}

/// All that has been printed to a file, to be freed; or NULL.
static char *read_back(FILE *file, size_t *size) {
    const long end = fflush(file) == 0 && !ferror(file) ? ftell(file) : -1;
    if (end < 0 || fseek(file, 0, SEEK_SET) != 0) {
        return NULL;
    }
    *size = (size_t)end;
    char *text = malloc(*size + 1);
    if (text != NULL && fread(text, 1, *size, file) != *size) {
        free(text);
        return NULL;
    }
    return text;
}

int tool_write_file(const char *path, tool_print_fn *print, const void *subject) {
    FILE *draft = tool_open_temporary();
    char *text = NULL;
    size_t size = 0;
    if (draft != NULL) {
        print(draft, subject);
        text = read_back(draft, &size);
    }
    actl_error error;
    const int status = text != NULL
                           ? tool_status(actl_file_replace(path, text, size, &error), &error)
                           : tool_fail(path, "cannot write a temporary file: %s", strerror(errno));
    free(text);
    if (draft != NULL) {
        (void)fclose(draft);
    }
    return status;
}

/// Also counts the line and paragraph separators, which end a line in some readers.
static bool is_control(int32_t code) {
    return !actli_is_printable(code) || code == 0x2028 || code == 0x2029;
}

void tool_json_string(FILE *file, const char *text) {
    if (text == NULL) {
        (void)fputs("null", file);
        return;
    }
    (void)fputc('"', file);
    for (const char *end = text + strlen(text); text < end;) {
        const actli_character next = actli_decode_utf8(text, end);
        if (next.code == ACTLI_BAD_CHARACTER) {
            (void)fputs("\\ufffd", file);
        } else if (next.code == '"' || next.code == '\\') {
            (void)fprintf(file, "\\%c", (char)next.code);
        } else if (is_control(next.code)) {
            (void)fprintf(file, "\\u%04x", (unsigned)next.code);
        } else {
            (void)fwrite(text, 1, next.size, file);
        }
        text += next.size;
    }
    (void)fputc('"', file);
}

void tool_json_number(FILE *file, float value) {
    // The tool never leaves the C locale. Six digits keep ordinary numbers free of exponents.
    char text[32];
    for (int digits = 6; digits <= FLOAT_DIGITS; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0.0 : (double)value);
        if (strtof(text, NULL) == value && (float)strtod(text, NULL) == value) {
            break;
        }
    }
    (void)fputs(text, file);
}

void tool_print_text(FILE *file, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        const actli_character next = actli_decode_utf8(text, end);
        if (is_control(next.code)) {
            (void)fputc('?', file);
        } else {
            (void)fwrite(text, 1, next.size, file);
        }
        text += next.size;
    }
}

void tool_svg_text(FILE *file, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        const actli_character next = actli_decode_utf8(text, end);
        // XML forbids U+FFFE and U+FFFF, as well as control characters.
        if (is_control(next.code) || next.code == 0xFFFE || next.code == 0xFFFF) {
            (void)fputc('?', file);
        } else if (strchr("<>&\"'", *text) != NULL) {
            (void)fprintf(file, "&#%d;", *text);
        } else {
            (void)fwrite(text, 1, next.size, file);
        }
        text += next.size;
    }
}

void tool_svg_point(FILE *file, const char *before, actl_vec2 point) {
    (void)fputs(before, file);
    tool_json_number(file, point.x);
    (void)fputc(',', file);
    tool_json_number(file, point.y);
}
