// Builds the tree of a JSON file, through jansson.
//
// jansson checks the syntax and decodes the strings. A scan of the text around it makes up for
// what it lacks:
// - It reads fractions through the locale, and aborts in some. So it is given a copy in which they
//   are blanked, and their digits come from the original.
// - It allocates a node for each cell of a layer. So arrays of cells are blanked too, and kept as
//   CSV text.
// - It overruns its buffer if memory runs out as that grows. So it never sees a token that needs
//   more than the first size: a long string is blanked, and decoded in short pieces.
// - Its values have no places. It keeps their order, so the scan follows along and finds them.
#include "level/document/json_scan.h"

#include <jansson.h>
#include <string.h>

static void fail_as_jansson(json_scan *scan, size_t at, json_error_t *fault) {
    // A stand-in would mean nothing to the map's author.
    char *stand_in = strstr(fault->text, " near '\"#");
    if (stand_in) {
        *stand_in = '\0';
    }
    actli_load_fail(scan->loader, fault->text[0] ? ACTL_ERROR_FORMAT : ACTL_ERROR_MEMORY,
                    actli_json_place(scan, at > scan->placed ? at : scan->placed),
                    "faulty JSON: %s", fault->text[0] ? fault->text : "out of memory");
}

/// The bytes of the character or the escape at `text`, which has `left` more in its string.
static size_t character_length(const char *text, size_t left) {
    size_t length = 1;
    if (text[0] == '\\') {
        const bool unicode = left >= 6 && text[1] == 'u';
        const bool pair =
            unicode && actli_lower(text[2]) == 'd' && strchr("89ab", actli_lower(text[3]));
        length = pair ? 12 : unicode ? 6 : 2;
    }
    while (text[0] != '\\' && length < 4 && length < left &&
           ((unsigned char)text[length] & 0xc0) == 0x80) {
        length++;
    }
    return length < left ? length : left;
}

/// Decodes the string whose quotes are at `start` and just before `end`. "" on failure.
static const char *decode_string(json_scan *scan, size_t start, size_t end) {
    char *text = actli_arena_allocate(&scan->loader->scratch, end - start, 1);
    size_t used = 0;
    for (size_t at = start + 1; text && at + 1 < end;) {
        const unsigned char byte = (unsigned char)scan->text[at];
        if (byte >= ' ' && byte < 0x80 && byte != '\\') {
            text[used++] = scan->text[at++];
            continue;
        }
        const size_t length = character_length(scan->text + at, end - 1 - at);
        char quoted[MAX_TOKEN_BYTES] = "\"";
        memcpy(quoted + 1, scan->text + at, length);
        quoted[length + 1] = '"';
        json_error_t fault = {0};
        json_t *character = json_loadb(quoted, length + 2, JSON_DECODE_ANY, &fault);
        if (!character) {
            fail_as_jansson(scan, at, &fault);
            return "";
        }
        memcpy(text + used, json_string_value(character), json_string_length(character));
        used += json_string_length(character);
        at += length;
        json_decref(character);
    }
    return text ? text : "";
}

static const char *value_text(json_scan *scan, const json_t *value) {
    actli_arena *arena = &scan->loader->scratch;
    if (json_is_string(value)) {
        return decode_string(scan, scan->start, scan->end);
    }
    const size_t bracket = scan->cells ? 1 : 0;
    return actli_arena_string(arena, scan->text + scan->start + bracket,
                              scan->end - scan->start - 2 * bracket);
}

static map_node *convert(json_scan *scan, json_t *value) {
    actli_arena *arena = &scan->loader->scratch;
    map_node *node = actli_arena_allocate(arena, 1, sizeof *node);
    if (!node || !actli_json_next(scan)) {
        return NULL;
    }
    node->name =
        scan->key_start < scan->key_end ? decode_string(scan, scan->key_start, scan->key_end) : "";
    node->text = "";
    if (!actli_load_ok(scan->loader)) {
        return NULL;
    }
    node->place = actli_json_place(scan, scan->start + scan->cells);
    map_node **link = &node->first;
    if (json_is_object(value)) {
        node->kind = NODE_OBJECT;
        for (void *member = json_object_iter(value); member && actli_load_ok(scan->loader);
             member = json_object_iter_next(value, member)) {
            *link = convert(scan, json_object_iter_value(member));
            link = *link ? &(*link)->next : link;
        }
        actli_json_next(scan);
    } else if (json_is_array(value)) {
        node->kind = NODE_ARRAY;
        for (size_t i = 0; i < json_array_size(value) && actli_load_ok(scan->loader); i++) {
            *link = convert(scan, json_array_get(value, i));
            link = *link ? &(*link)->next : link;
            // Freed as it is passed, so that the two trees are never both whole.
            json_array_set_new(value, i, json_null());
        }
        actli_json_next(scan);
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
    actli_json_blank(scan, copy);
    json_error_t fault = {0};
    json_t *value = json_loadb(copy, scan.length, JSON_REJECT_DUPLICATES, &fault);
    actli_release(&loader->desc.allocator, copy);
    if (!value) {
        const size_t past = fault.position > 0 ? (size_t)fault.position : 1;
        fail_as_jansson(&scan, (past < scan.length ? past : scan.length) - 1, &fault);
    }
    return value;
}

const map_node *actli_parse_json(map_loader *loader, const char *text, size_t length,
                                 map_place start) {
    json_scan scan = {.loader = loader, .text = text, .length = length, .place = start};
    json_t *value = actli_json_check(scan) ? load_blanked(scan) : NULL;
    const map_node *root = value ? convert(&scan, value) : NULL;
    json_decref(value);
    return actli_load_ok(loader) ? root : NULL;
}
