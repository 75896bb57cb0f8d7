// Decoding, counting and cutting UTF-8.
#include "actli_base.h"

#include <string.h>

actli_character actli_decode_utf8(const char *at, const char *end) {
    static const int32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const actli_character bad = {ACTLI_BAD_CHARACTER, 1};
    if (at >= end) {
        return (actli_character){ACTLI_BAD_CHARACTER, 0};
    }
    const unsigned first = (unsigned char)*at;
    if (first < 0x80) {
        return (actli_character){(int32_t)first, 1};
    }
    const size_t size = 2U + (first >= 0xe0) + (first >= 0xf0);
    if (first < 0xc0 || first > 0xf4 || size > (size_t)(end - at)) {
        return bad;
    }
    uint32_t bits = first & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!actli_is_continuation(at[i])) {
            return bad;
        }
        bits = bits << 6U | ((unsigned char)at[i] & 0x3fU);
    }
    const int32_t code = (int32_t)bits;
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[size] || code > 0x10ffff || surrogate ? bad : (actli_character){code, size};
}

int32_t actli_count_characters(const char *from, const char *to) {
    int32_t count = 0;
    for (; from < to; from++) {
        count += !actli_is_continuation(*from);
    }
    return count;
}

size_t actli_cut_utf8(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length]) {
        length++;
    }
    while (length > 0 && actli_is_continuation(text[length])) {
        length--;
    }
    return length;
}

bool actli_text_is_printable(const char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        const actli_character next = actli_decode_utf8(text, end);
        if (!actli_is_printable(next.code)) {
            return false;
        }
        text += next.size;
    }
    return true;
}
