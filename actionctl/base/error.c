#include "actli_archive.h"
#include "actli_base.h"

#include <stdio.h>
#include <string.h>

const char *actl_version(void) {
    return ACTL_VERSION;
}

const char *actl_result_name(actl_result result) {
    static const char *const names[] = {"ok",
                                        "bad argument",
                                        "out of memory",
                                        "over a limit",
                                        "not found",
                                        "faulty input",
                                        "file error",
                                        "unsupported",
                                        "called in a callback",
                                        "the tick rates of the moveset and the world differ"};
    return (size_t)result < ACTLI_COUNT(names) ? names[result] : "unknown result";
}

/// The length of the printable UTF-8 character at `text`; 0 for a control or a broken one.
static size_t printable_length(const unsigned char *text) {
    const char *start = (const char *)text;
    const actli_character next = actli_decode_utf8(start, start + strlen(start));
    return actli_is_printable(next.code) ? next.size : 0;
}

static void put(actli_writer *writer, const char *text) {
    for (; *text; text++) {
        actli_write_bytes(writer, text, 1);
    }
}

static void put_safely(actli_writer *writer, const char *text) {
    while (*text) {
        const size_t length = printable_length((const unsigned char *)text);
        for (size_t i = 0; i < length; i++) {
            actli_write_bytes(writer, text + i, 1);
        }
        if (!length) {
            put(writer, *text == '\t' ? " " : "?");
        }
        text += length ? length : 1;
    }
}

static void put_place(actli_writer *writer, const actl_error *error) {
    const int32_t numbers[] = {error->line, error->line > 0 ? error->column : 0};
    put_safely(writer, error->file);
    for (size_t i = 0; i < ACTLI_COUNT(numbers) && numbers[i] > 0; i++) {
        char text[16];
        snprintf(text, sizeof text, "%s%ld", writer->size ? ":" : "", (long)numbers[i]);
        put(writer, text);
    }
    put(writer, writer->size ? ": " : "");
}

size_t actl_error_format(const actl_error *error, char *buffer, size_t capacity) {
    actli_writer writer = {.data = (uint8_t *)buffer, .capacity = capacity};
    if (error) {
        put_place(&writer, error);
        put(&writer, error->warning ? "warning: " : "error: ");
        put_safely(&writer, error->message);
    }
    if (error && error->excerpt[0]) {
        put(&writer, "\n    ");
        put_safely(&writer, error->excerpt);
        if (error->excerpt_column > 0) {
            put(&writer, "\n    ");
            for (int32_t i = 1; i < error->excerpt_column; i++) {
                put(&writer, " ");
            }
            put(&writer, "^");
        }
    }
    if (buffer && capacity) {
        buffer[writer.size < capacity ? writer.size : capacity - 1] = '\0';
    }
    return writer.size;
}
