// Diagnostics, files, JSON and terminal text.
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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
    FILE *draft = tmpfile();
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

/// The length of the well-formed UTF-8 character at `text`, or 0.
static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        *code = bytes[0];
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 0;
    }
    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    *code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
}

void tool_json_string(FILE *file, const char *text) {
    if (text == NULL) {
        (void)fputs("null", file);
        return;
    }
    (void)fputc('"', file);
    while (*text != '\0') {
        uint32_t code = 0;
        const size_t length = decode(text, &code);
        if (length == 0) {
            (void)fputs("\\ufffd", file);
        } else if (code == '"' || code == '\\') {
            (void)fprintf(file, "\\%c", (char)code);
        } else if (is_control(code)) {
            (void)fprintf(file, "\\u%04x", (unsigned)code);
        } else {
            (void)fwrite(text, 1, length, file);
        }
        text += length > 0 ? length : 1;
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
    while (*text != '\0') {
        uint32_t code = 0;
        const size_t length = decode(text, &code);
        if (length == 0 || is_control(code)) {
            (void)fputc('?', file);
        } else {
            (void)fwrite(text, 1, length, file);
        }
        text += length > 0 ? length : 1;
    }
}
