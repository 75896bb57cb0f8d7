// Turns bytes into tokens, and names the usual mistakes of pasted text.
#include "text/scan.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff };

static const char *end_of(const actli_source *source) {
    return source->text + source->length;
}

static bool is_digit(int32_t code) {
    return code >= '0' && code <= '9';
}

/// With the no-break and zero-width spaces that come along when text is pasted from a page.
static bool is_space(int32_t code) {
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0xa0 ||
           (code >= 0x2000 && code <= 0x200b) || code == 0x2028 || code == 0x2029 ||
           code == 0x202f || code == 0x3000 || code == BYTE_ORDER_MARK;
}

static bool is_smart_quote(int32_t code) {
    return (code >= 0x2018 && code <= 0x201f) || code == 0xab || code == 0xbb;
}

static bool is_dash(int32_t code) {
    return (code >= 0x2010 && code <= 0x2015) || code == 0x2212;
}

/// Beyond ASCII, all but the blocks of punctuation and symbols count as letters.
static bool is_letter(int32_t code) {
    if (code < 0xc0) {
        return code == '_' || (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
    }
    return code != 0xd7 && code != 0xf7 && !(code >= 0x2000 && code <= 0x2bff) &&
           !(code >= 0x3000 && code <= 0x3004) && !(code >= 0xff00 && code <= 0xff20) &&
           code != BYTE_ORDER_MARK;
}

void actli_check_encoding(actli_source *source) {
    const char *text = source->text;
    const bool marked = actli_starts_with(text, end_of(source), "\xff\xfe") ||
                        actli_starts_with(text, end_of(source), "\xfe\xff");
    const bool wide = source->length >= 4 && (!text[0] || !text[1]) && (!text[2] || !text[3]);
    const bool very_wide = wide && ((!text[0] && !text[1]) || (!text[2] && !text[3]));
    const bool marked_very_wide = source->length >= 4 && (!memcmp(text, "\xff\xfe\0\0", 4) ||
                                                          !memcmp(text, "\0\0\xfe\xff", 4));
    if (source->length > ACTLI_MAX_TEXT_BYTES) {
        actli_fatal(source, ACTL_ERROR_CAPACITY, NULL,
                    "the text is larger than the limit of %d bytes", ACTLI_MAX_TEXT_BYTES);
    } else if (marked || wide || marked_very_wide) {
        actli_fatal(source, ACTL_ERROR_FORMAT, NULL, "the text is in %s; save it as UTF-8",
                    very_wide || marked_very_wide ? "UTF-32" : "UTF-16");
    } else if (memchr(text, 0, source->length)) {
        actli_fatal(source, ACTL_ERROR_FORMAT, memchr(text, 0, source->length),
                    "a NUL byte: this is not UTF-8 text");
    }
}

static const char *skip_line(const char *at, const char *end) {
    while (at < end && *at != '\n' && *at != '\r') {
        at++;
    }
    return at;
}

static const char *skip_block_comment(actli_source *source, const char *start) {
    const char *end = end_of(source);
    for (const char *at = start + 2; at < end; at++) {
        if (actli_starts_with(at, end, "*/")) {
            return at + 2;
        }
    }
    actli_fatal(source, ACTL_ERROR_FORMAT, start, "this comment has no closing '*/'");
    return end;
}

static const char *skip_word(const char *at, const char *end) {
    for (actli_character c = actli_decode_utf8(at, end); is_letter(c.code) || is_digit(c.code);
         c = actli_decode_utf8(at, end)) {
        at += c.size;
    }
    return at;
}

bool actli_is_name(const char *text) {
    const char *end = text + strlen(text);
    return text < end && !is_digit(*text) && skip_word(text, end) == end &&
           end - text <= ACTLI_MAX_NAME_BYTES;
}

static actli_token token_to(actli_token_kind kind, const char *at, const char *end) {
    return (actli_token){.kind = kind, .at = at, .length = (size_t)(end - at)};
}

static actli_token scan_name(actli_source *source, const char *at) {
    const actli_token token = token_to(ACTLI_TOKEN_NAME, at, skip_word(at, end_of(source)));
    if (token.length > ACTLI_MAX_NAME_BYTES) {
        actli_error(source, at, "this name is longer than the limit of %d bytes",
                    ACTLI_MAX_NAME_BYTES);
    }
    return token;
}

static bool starts_number(const char *at, const char *end) {
    at += at < end && (*at == '-' || *at == '+');
    at += at < end && *at == '.';
    return at < end && is_digit(*at);
}

static actli_token scan_number(actli_source *source, const char *at) {
    const char *end = end_of(source);
    float number = 0;
    const size_t length = actli_parse_float(at, (size_t)(end - at), &number);
    const char *stop = skip_word(at + (length ? length : 1), end);
    while (stop < end && *stop == '.') {
        stop = skip_word(stop + 1, end);
    }
    actli_token token = token_to(ACTLI_TOKEN_NUMBER, at, stop);
    if (!length) {
        actli_error(source, at, "this number is too large");
    } else if (token.length != length) {
        actli_error(source, at, "'%.*s' is not a number: write it as 12 or 0.5, with no unit",
                    (int)token.length, at);
    }
    token.number = length ? number : 0;
    return token;
}

static void report_not_utf8(actli_source *source, const char *at) {
    actli_error(source, at,
                "byte 0x%02X is not UTF-8, but perhaps Latin-1 or Windows-1252; save the text as "
                "UTF-8",
                (unsigned char)*at);
}

static actli_token scan_string(actli_source *source, const char *start) {
    const char *end = end_of(source);
    const char *smart = NULL;
    const char *at = start + 1;
    bool reported = false;
    while (at < end && *at != '"' && *at != '\n' && *at != '\r') {
        const actli_character c = actli_decode_utf8(at, end);
        if (c.code == ACTLI_BAD_CHARACTER && !reported) {
            report_not_utf8(source, at);
            reported = true;
        } else if (c.code == '\\' && at + 1 < end && strchr("\"\\nt", at[1])) {
            at++;
        } else if (c.code == '\\') {
            actli_error(source, at, "unknown escape: a string may have \\\", \\\\, \\n and \\t");
        } else if (is_smart_quote(c.code)) {
            smart = at;
        }
        at += c.size;
    }
    if (at < end && *at == '"') {
        at++;
    } else if (smart) {
        actli_error(source, smart, "a smart quote cannot close a string: use a straight \"");
        at = smart + actli_decode_utf8(smart, end).size;
    } else {
        actli_error(source, start, "this string has no closing \" on its line");
    }
    return token_to(ACTLI_TOKEN_STRING, start, at);
}

/// Reads on as if the quotes were right, so that one typo gives one error.
static actli_token scan_misquoted(actli_source *source, const char *start) {
    const char *end = end_of(source);
    const bool single = *start == '\'';
    actli_error(source, start, "%s cannot open a string: use a straight \"",
                single ? "a single quote" : "a smart quote");
    const char *at = start + actli_decode_utf8(start, end).size;
    for (bool closed = false; !closed && at < end && *at != '\n' && *at != '\r';) {
        const actli_character c = actli_decode_utf8(at, end);
        at += c.size;
        const bool quote = single ? c.code == '\'' : c.code == '"' || is_smart_quote(c.code);
        closed = quote && !is_letter(actli_decode_utf8(at, end).code);
    }
    return token_to(ACTLI_TOKEN_STRING, start, at);
}

static actli_token scan_symbol(const char *at, const char *end) {
    static const char pairs[][3] = {
        "&&", "||", "<=", ">=", "==", "!=", "->", "+=", "-=", "*=", "/="};
    for (size_t i = 0; i < ACTLI_COUNT(pairs); i++) {
        if (actli_starts_with(at, end, pairs[i])) {
            return token_to(ACTLI_TOKEN_SYMBOL, at, at + 2);
        }
    }
    return token_to(ACTLI_TOKEN_SYMBOL, at, at + 1);
}

/// Reports a character that has no place outside strings and comments, and returns what follows.
static const char *skip_stray(actli_source *source, const char *at, actli_character c) {
    if (c.code == '#') {
        actli_error(source, at, "a comment starts with '//', not '#'");
        return skip_line(at, end_of(source));
    }
    if (c.code == ACTLI_BAD_CHARACTER) {
        report_not_utf8(source, at);
    } else if (is_dash(c.code)) {
        actli_error(source, at, "a typographic dash: use a plain '-'");
    } else {
        actli_error(source, at, "unexpected character U+%04lX", (unsigned long)c.code);
    }
    return at + c.size;
}

actli_token actli_scan(actli_source *source, const char *at) {
    const char *end = end_of(source);
    while (at < end && !source->stopped) {
        const actli_character c = actli_decode_utf8(at, end);
        if (is_space(c.code)) {
            at += c.size;
        } else if (actli_starts_with(at, end, "//")) {
            at = skip_line(at, end);
        } else if (actli_starts_with(at, end, "/*")) {
            at = skip_block_comment(source, at);
        } else if (is_letter(c.code)) {
            return scan_name(source, at);
        } else if (starts_number(at, end)) {
            return scan_number(source, at);
        } else if (c.code == '"') {
            return scan_string(source, at);
        } else if (c.code == '\'' || is_smart_quote(c.code)) {
            return scan_misquoted(source, at);
        } else if (c.code > ' ' && c.code <= '~' && c.code != '#') {
            return scan_symbol(at, end);
        } else {
            at = skip_stray(source, at, c);
        }
    }
    return token_to(ACTLI_TOKEN_END, end, end);
}

const char *actli_string_value(actli_arena *arena, actli_token token) {
    char *value = actli_arena_allocate(arena, token.length, 1);
    size_t length = 0;
    for (size_t i = 1; value && i + 1 < token.length; i++) {
        char byte = token.at[i];
        if (byte == '\\') {
            byte = token.at[++i];
            byte = (char)(byte == 'n' ? '\n' : byte);
            byte = (char)(byte == 't' ? '\t' : byte);
        }
        value[length++] = byte;
    }
    return value;
}
