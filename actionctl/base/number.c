// The C library rounds correctly, and only its decimal point depends on the locale. So numbers go
// to it and come from it as digits and an exponent, with no point.
#include "actli_base.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 60, PLAIN_SIZE = MAX_DIGITS + 32, MAX_EXPONENT = 100000 };

static bool digit_at(const char *text, size_t length, size_t at) {
    return at < length && text[at] >= '0' && text[at] <= '9';
}

static size_t read_exponent(const char *text, size_t length, size_t at, long *exponent) {
    if (at + 1 >= length || (text[at] != 'e' && text[at] != 'E')) {
        return at;
    }
    size_t end = at + (text[at + 1] == '-' || text[at + 1] == '+' ? 2 : 1);
    if (!digit_at(text, length, end)) {
        return at;
    }
    long value = 0;
    for (; digit_at(text, length, end); end++) {
        value = value < MAX_EXPONENT ? value * 10 + (text[end] - '0') : value;
    }
    *exponent += text[at + 1] == '-' ? -value : value;
    return end;
}

/// Rewrites "-12.5" as "-0125e-1", and returns the length of the original.
static size_t remove_point(const char *text, size_t length, char plain[PLAIN_SIZE]) {
    size_t at = length && (text[0] == '-' || text[0] == '+') ? 1 : 0;
    size_t used = 2;
    long exponent = 0;
    bool any = false;
    plain[0] = at && text[0] == '-' ? '-' : '+';
    plain[1] = '0';
    for (bool fraction = false;; at++) {
        if (digit_at(text, length, at)) {
            any = true;
            exponent += (used == MAX_DIGITS) - fraction;
            if (used < MAX_DIGITS && (used > 2 || text[at] != '0')) {
                plain[used++] = text[at];
            }
        } else if (!fraction && at < length && text[at] == '.') {
            fraction = true;
        } else {
            break;
        }
    }
    at = read_exponent(text, length, at, &exponent);
    snprintf(plain + used, PLAIN_SIZE - used, "e%ld", exponent);
    return any ? at : 0;
}

size_t actli_parse_double(const char *text, size_t length, double *value) {
    char plain[PLAIN_SIZE];
    const size_t taken = remove_point(text, length, plain);
    *value = strtod(plain, NULL);
    return isfinite(*value) ? taken : 0;
}

size_t actli_parse_float(const char *text, size_t length, float *value) {
    char plain[PLAIN_SIZE];
    const size_t taken = remove_point(text, length, plain);
    *value = strtof(plain, NULL);
    return isfinite(*value) ? taken : 0;
}

bool actli_parse_count(const char *text, uint32_t *count) {
    uint64_t value = 0;
    const char *digit = text;
    for (; *digit >= '0' && *digit <= '9' && value <= INT32_MAX; digit++) {
        value = value * 10 + (uint64_t)(*digit - '0');
    }
    *count = (uint32_t)value;
    return digit != text && *digit == '\0' && value <= INT32_MAX;
}

/// Reads a number with any spaces around it. Returns what follows `ending`, which must come next;
/// or else NULL.
static const char *read_number(const char *text, float *value, char ending) {
    text += strspn(text, " ");
    const size_t length = actli_parse_float(text, strlen(text), value);
    text += length + strspn(text + length, " ");
    return length > 0 && *text == ending ? text + 1 : NULL;
}

bool actli_parse_value(const char *text, float *value) {
    return read_number(text, value, '\0') != NULL;
}

bool actli_parse_point(const char *text, actl_vec2 *point) {
    text = read_number(text, &point->x, ',');
    return text != NULL && actli_parse_value(text, &point->y);
}

/// Writes `value` to `count` significant digits, and returns the length.
static size_t write_digits(float value, int count, char *buffer) {
    char printed[ACTLI_NUMBER_SIZE];
    char digits[16] = {0};
    snprintf(printed, sizeof printed, "%.*e", count - 1, fabs((double)value));
    const char *at = printed;
    for (int found = 0; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') {
            digits[found++] = *at;
        }
    }
    const long whole = strtol(at + 1, NULL, 10) + 1;
    size_t length = 0;
    if (value < 0) {
        buffer[length++] = '-';
    }
    for (long i = whole > 0 ? 0 : whole - 1; i < whole || i < count; i++) {
        if (i == whole) {
            buffer[length++] = '.';
        }
        buffer[length++] = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    buffer[length] = '\0';
    return length;
}

const char *actli_format_float(float value, char buffer[ACTLI_NUMBER_SIZE]) {
    if (!isfinite(value)) {
        snprintf(buffer, ACTLI_NUMBER_SIZE, "%s", isnan(value) ? "nan" : "infinity");
        return buffer;
    }
    for (int count = 1; count <= 9; count++) {
        float back;
        if (actli_parse_float(buffer, write_digits(value, count, buffer), &back) && back == value) {
            break;
        }
    }
    return buffer;
}
