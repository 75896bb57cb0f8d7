// Builds the tree of a JSON file, through jansson.
//
// jansson checks the syntax and decodes the strings. A scan of the text around it makes up for
// three things that it lacks:
// - It reads fractions through the locale, and aborts in some. So it is given a copy in which they
//   are blanked, and their digits come from the original.
// - It allocates a node for each cell of a layer. So arrays of cells are blanked too, and kept as
//   CSV text.
// - Its values have no places. It keeps their order, so the scan follows along and finds them.
#include "level/document/document.h"

#include <jansson.h>
#include <string.h>

/// jansson refuses an integer that overflows 64 bits.
enum { MAX_INTEGER_DIGITS = 18 };

/// Steps over keys and punctuation, from one value or bracket to the next.
typedef struct json_scan {
    map_loader *loader;
    const char *text;
    size_t length;
    size_t start, end;         ///< Of the token.
    size_t key_start, key_end; ///< Of the key just before it; equal if it has none.
    bool cells;                ///< The token is a whole array of cells.
    map_place place;           ///< Of the byte `placed`.
    size_t placed;
} json_scan;

static bool is_structure(char byte) {
    return byte == '"' || byte == '[' || byte == ']' || byte == '{' || byte == '}';
}

static bool is_separator(char byte) {
    return actli_is_blank(byte) || byte == ',' || byte == ':';
}

static size_t token_end(const json_scan *scan, size_t at) {
    const char *text = scan->text;
    if (text[at] == '"') {
        for (at++; at < scan->length && text[at] != '"'; at++) {
            at += text[at] == '\\';
        }
        return at < scan->length ? at + 1 : scan->length;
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

static bool next_token(json_scan *scan) {
    for (scan->key_start = scan->key_end;;) {
        scan->start = scan->end;
        while (scan->start < scan->length && is_separator(scan->text[scan->start])) {
            scan->start++;
        }
        if (scan->start == scan->length) {
            return false;
        }
        scan->end = token_end(scan, scan->start);
        if (!token_is_key(scan)) {
            scan->cells = scan->text[scan->start] == '[' &&
                          (key_is(scan, "data") || key_is(scan, "intGridCsv")) &&
                          take_flat_array(scan);
            return true;
        }
        scan->key_start = scan->start;
        scan->key_end = scan->end;
    }
}

static map_place place_of(json_scan *scan, size_t at) {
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
    return digits > 0 && (digits < length || length > MAX_INTEGER_DIGITS);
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

/// Applies the limits before jansson builds its far larger tree, and checks the numbers that
/// jansson will not see.
static bool check_text(json_scan scan) {
    const uint64_t values_left = actli_load_left(scan.loader, LIMIT_JSON_VALUES);
    uint64_t values = 0;
    uint64_t items[LIMIT_COUNT] = {0};
    map_limit lists[ACTLI_MAX_DEPTH + 1] = {LIMIT_COUNT}; // For each bracket that is open.
    for (size_t depth = 0; values <= values_left && next_token(&scan);) {
        const char first = scan.text[scan.start];
        const size_t length = scan.end - scan.start;
        double number;
        if (first == ']' || first == '}') {
            depth -= depth > 0;
            continue;
        }
        values++;
        const map_limit list = lists[depth];
        if (list != LIMIT_COUNT && ++items[list] > actli_load_left(scan.loader, list)) {
            return actli_load_spend(scan.loader, list, items[list], place_of(&scan, scan.start));
        }
        if (first == '[' || first == '{') {
            if (depth == ACTLI_MAX_DEPTH) {
                return actli_load_fail(scan.loader, ACTL_ERROR_CAPACITY,
                                       place_of(&scan, scan.start),
                                       "nesting is deeper than the limit of 1000 levels");
            }
            if (!scan.cells) {
                lists[++depth] = limit_of_list(&scan);
            }
        } else if (token_is_hard_number(&scan) &&
                   actli_parse_double(scan.text + scan.start, length, &number) != length) {
            return actli_load_fail(scan.loader, ACTL_ERROR_FORMAT, place_of(&scan, scan.start),
                                   "faulty JSON: '%.*s' is not a finite number",
                                   length < 60 ? (int)length : 60, scan.text + scan.start);
        }
    }
    return actli_load_spend(scan.loader, LIMIT_JSON_VALUES, values, scan.place);
}

/// Turns each token that jansson must not see into a 0 of the same length.
static void blank_tokens(json_scan scan, char *copy) {
    while (next_token(&scan)) {
        if (scan.cells || token_is_hard_number(&scan)) {
            memset(copy + scan.start, ' ', scan.end - scan.start);
            copy[scan.start] = '0';
        }
    }
}

static const char *value_text(json_scan *scan, const json_t *value) {
    actli_arena *arena = &scan->loader->scratch;
    if (json_is_string(value)) {
        return actli_arena_string(arena, json_string_value(value), json_string_length(value));
    }
    const size_t bracket = scan->cells ? 1 : 0;
    return actli_arena_string(arena, scan->text + scan->start + bracket,
                              scan->end - scan->start - 2 * bracket);
}

static map_node *convert(json_scan *scan, json_t *value, const char *name) {
    actli_arena *arena = &scan->loader->scratch;
    map_node *node = actli_arena_allocate(arena, 1, sizeof *node);
    if (!node || !next_token(scan)) {
        return NULL;
    }
    node->name = name[0] ? actli_arena_string(arena, name, strlen(name)) : "";
    node->text = "";
    node->place = place_of(scan, scan->start + scan->cells);
    map_node **link = &node->first;
    if (json_is_object(value)) {
        node->kind = NODE_OBJECT;
        for (void *member = json_object_iter(value); member && !arena->failed;
             member = json_object_iter_next(value, member)) {
            *link = convert(scan, json_object_iter_value(member), json_object_iter_key(member));
            link = *link ? &(*link)->next : link;
        }
        next_token(scan);
    } else if (json_is_array(value)) {
        node->kind = NODE_ARRAY;
        for (size_t i = 0; i < json_array_size(value) && !arena->failed; i++) {
            *link = convert(scan, json_array_get(value, i), "");
            link = *link ? &(*link)->next : link;
            // Freed as it is passed, so that the two trees are never both whole.
            json_array_set_new(value, i, json_null());
        }
        next_token(scan);
    } else if (json_is_null(value)) {
        node->kind = NODE_NULL;
    } else {
        node->text = value_text(scan, value);
    }
    return node;
}

static json_t *load_blanked(json_scan scan) {
    map_loader *loader = scan.loader;
    char *copy = actli_allocate(&loader->desc.allocator, scan.length, 1);
    if (!copy) {
        actli_load_fail(loader, ACTL_ERROR_MEMORY, scan.place, "out of memory");
        return NULL;
    }
    memcpy(copy, scan.text, scan.length);
    blank_tokens(scan, copy);
    json_error_t fault = {0};
    json_t *value = json_loadb(copy, scan.length, JSON_REJECT_DUPLICATES, &fault);
    actli_release(&loader->desc.allocator, copy);
    if (!value) {
        const size_t past = fault.position > 0 ? (size_t)fault.position : 1;
        actli_load_fail(loader, fault.text[0] ? ACTL_ERROR_FORMAT : ACTL_ERROR_MEMORY,
                        place_of(&scan, (past < scan.length ? past : scan.length) - 1),
                        "faulty JSON: %s", fault.text[0] ? fault.text : "out of memory");
    }
    return value;
}

const map_node *actli_parse_json(map_loader *loader, const char *text, size_t length,
                                 map_place start) {
    json_scan scan = {.loader = loader, .text = text, .length = length, .place = start};
    json_t *value = check_text(scan) ? load_blanked(scan) : NULL;
    const map_node *root = value ? convert(&scan, value, "") : NULL;
    json_decref(value);
    return actli_load_ok(loader) ? root : NULL;
}
