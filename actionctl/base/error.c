// Errors and result codes as text.
#include "actli_base.h"
#include "actli_text_buffer.h"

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

/// Appends text with a space for each tab, and a question mark for what else is not printable.
static void put_safely(actli_text_buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        const actli_character next = actli_decode_utf8(text, end);
        if (actli_is_printable(next.code)) {
            actli_append(out, text, next.size);
            text += next.size;
        } else {
            actli_append_text(out, *text++ == '\t' ? " " : "?");
        }
    }
}

static void put_place(actli_text_buffer *out, const actl_error *error) {
    const int32_t numbers[] = {error->line, error->line > 0 ? error->column : 0};
    put_safely(out, error->file);
    for (size_t i = 0; i < ACTLI_COUNT(numbers) && numbers[i] > 0; i++) {
        char text[16];
        snprintf(text, sizeof text, "%s%ld", out->size ? ":" : "", (long)numbers[i]);
        actli_append_text(out, text);
    }
    actli_append_text(out, out->size ? ": " : "");
}

// NOLINTNEXTLINE(readability-non-const-parameter): the text is written through `out`.
size_t actl_error_format(const actl_error *error, char *buffer, size_t capacity) {
    actli_text_buffer out = {.data = buffer, .capacity = capacity};
    if (error) {
        put_place(&out, error);
        actli_append_text(&out, error->warning ? "warning: " : "error: ");
        put_safely(&out, error->message);
    }
    if (error && error->excerpt[0]) {
        actli_append_text(&out, "\n    ");
        put_safely(&out, error->excerpt);
        if (error->excerpt_column > 0) {
            actli_append_text(&out, "\n    ");
            for (int32_t i = 1; i < error->excerpt_column; i++) {
                actli_append_text(&out, " ");
            }
            actli_append_text(&out, "^");
        }
    }
    return actli_end_text(&out);
}
