#include "level/document/json_scan.h"

#include <stdio.h>
#include <string.h>

static bool is_structure(char byte) {
    return byte == '"' || byte == '[' || byte == ']' || byte == '{' || byte == '}';
}

static bool is_separator(char byte) {
    return actli_is_blank(byte) || byte == ',' || byte == ':';
}

/// A string that is not closed on its line is a token of only its opening quote.
static size_t token_end(const json_scan *scan, size_t at) {
    const char *text = scan->text;
    if (text[at] == '"') {
        size_t end = at + 1;
        for (; end < scan->length && text[end] != '"' && text[end] != '\n'; end++) {
            end += text[end] == '\\';
        }
        return (end < scan->length && text[end] == '"' ? end : at) + 1;
    }
    if (is_structure(text[at++])) {
        return at;
    }
    while (at < scan->length && !is_structure(text[at]) && !is_separator(text[at])) {
        at++;
    }
    return at;
}

static bool key_is(const json_scan *scan, const char *name) {
    return scan->key_end - scan->key_start == strlen(name) + 2 &&
           memcmp(scan->text + scan->key_start + 1, name, strlen(name)) == 0;
}

static bool token_is_key(const json_scan *scan) {
    size_t at = scan->end;
    while (at < scan->length && actli_is_blank(scan->text[at])) {
        at++;
    }
    return scan->text[scan->start] == '"' && at < scan->length && scan->text[at] == ':';
}

/// Extends an opening bracket to its closing one, if nothing is nested or quoted between them.
static bool take_flat_array(json_scan *scan) {
    size_t at = scan->end;
    while (at < scan->length && !is_structure(scan->text[at])) {
        at++;
    }
    const bool flat = at < scan->length && scan->text[at] == ']';
    scan->end = flat ? at + 1 : scan->end;
    return flat;
}

bool actli_json_next(json_scan *scan) {
    for (scan->key_start = scan->key_end;;) {
        scan->start = scan->end;
        while (scan->start < scan->length && is_separator(scan->text[scan->start])) {
            scan->start++;
        }
        if (scan->start == scan->length) {
            return false;
        }
        scan->end = token_end(scan, scan->start);
        if (scan->key_start < scan->key_end || scan->end - scan->start == 1 ||
            !token_is_key(scan)) {
            scan->cells = scan->text[scan->start] == '[' &&
                          (key_is(scan, "data") || key_is(scan, "intGridCsv")) &&
                          take_flat_array(scan);
            return true;
        }
        scan->key_start = scan->start;
        scan->key_end = scan->end;
    }
}

map_place actli_json_place(json_scan *scan, size_t at) {
    actli_advance_place(&scan->place, scan->text + scan->placed, at - scan->placed);
    scan->placed = at;
    return scan->place;
}

static bool token_is_hard_number(const json_scan *scan) {
    const char *token = scan->text + scan->start;
    const size_t length = scan->end - scan->start;
    size_t digits = token[0] == '-';
    while (digits < length && actli_is_decimal(token[digits])) {
        digits++;
    }
    return digits > 0 && (digits < length || length > MAX_TOKEN_BYTES);
}

static bool check_scalar(json_scan *scan) {
    const char *token = scan->text + scan->start;
    const size_t length = scan->end - scan->start;
    const char *fault = NULL;
    double number;
    if (token[0] == '"') {
        fault = length == 1 ? "opens a string that is not closed on its line" : NULL;
    } else if (token_is_hard_number(scan)) {
        fault =
            actli_parse_double(token, length, &number) != length ? "is not a finite number" : NULL;
    } else if (length > MAX_TOKEN_BYTES) {
        fault = "is not a value";
    }
    return !fault ||
           actli_load_fail(scan->loader, ACTL_ERROR_FORMAT, actli_json_place(scan, scan->start),
                           "faulty JSON: '%.*s' %s", length < 60 ? (int)length : 60, token, fault);
}

/// The limit that the items of the list at the token will count against; LIMIT_COUNT for none.
static map_limit limit_of_list(const json_scan *scan) {
    static const struct {
        const char *key;
        map_limit limit;
    } lists[] = {{"objects", LIMIT_OBJECTS},  {"entityInstances", LIMIT_OBJECTS},
                 {"layers", LIMIT_LAYERS},    {"tilesets", LIMIT_TILESETS},
                 {"tiles", LIMIT_TILE_KINDS}, {"properties", LIMIT_PROPERTIES},
                 {"polygon", LIMIT_POINTS},   {"polyline", LIMIT_POINTS}};
    for (size_t i = 0; i < ACTLI_COUNT(lists); i++) {
        if (key_is(scan, lists[i].key)) {
            return lists[i].limit;
        }
    }
    return LIMIT_COUNT;
}

bool actli_json_check(json_scan scan) {
    const uint64_t values_left = actli_load_left(scan.loader, LIMIT_JSON_VALUES);
    uint64_t values = 0;
    uint64_t items[LIMIT_COUNT] = {0};
    map_limit lists[ACTLI_MAX_DEPTH + 1] = {LIMIT_COUNT}; // For each bracket that is open.
    for (size_t depth = 0; values <= values_left && actli_json_next(&scan);) {
        const char first = scan.text[scan.start];

        if (first == ']' || first == '}') {
            depth -= depth > 0;
            continue;
        }
        values++;
        const map_limit list = lists[depth];
        if (list != LIMIT_COUNT && ++items[list] > actli_load_left(scan.loader, list)) {
            return actli_load_spend(scan.loader, list, items[list],
                                    actli_json_place(&scan, scan.start));
        }
        if (first == '[' || first == '{') {
            if (depth == ACTLI_MAX_DEPTH) {
                return actli_load_fail(scan.loader, ACTL_ERROR_CAPACITY,
                                       actli_json_place(&scan, scan.start),
                                       "nesting is deeper than the limit of 1000 levels");
            }
            if (!scan.cells) {
                lists[++depth] = limit_of_list(&scan);
            }
        } else if (!check_scalar(&scan)) {
            return false;
        }
    }
    return actli_load_spend(scan.loader, LIMIT_JSON_VALUES, values, scan.place);
}

/// A long string becomes its hash, so that jansson still finds a key that is given twice.
static void blank_string(char *string, size_t length) {
    if (length > MAX_TOKEN_BYTES) {
        const uint64_t hash = actli_hash(ACTLI_HASH_SEED, string, length);
        memset(string, ' ', length);
        snprintf(string, length, "\"#%011llx\"",
                 (unsigned long long)((hash ^ hash >> 44) & 0xfffffffffff));
        string[MAX_TOKEN_BYTES] = ' ';
    }
}

void actli_json_blank(json_scan scan, char *copy) {
    while (actli_json_next(&scan)) {
        if (scan.cells || token_is_hard_number(&scan)) {
            memset(copy + scan.start, ' ', scan.end - scan.start);
            copy[scan.start] = '0';
        } else {
            blank_string(copy + scan.start, scan.end - scan.start);
        }
        blank_string(copy + scan.key_start, scan.key_end - scan.key_start);
    }
    // The text may end after a key.
    blank_string(copy + scan.key_start, scan.key_end - scan.key_start);
}
