// Builds the tree of a JSON file, through YAJL.
#include "document/document.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

typedef struct open_container {
    map_node *node, *last_child;
    size_t start;     ///< Just past its bracket.
    map_limit limit;  ///< What its items will count against, or LIMIT_COUNT.
    bool holds_cells; ///< It is a layer's data, and has had only numbers.
} open_container;

typedef struct json_reader {
    map_loader *loader;
    yajl_handle parser;
    jmp_buf out_of_memory;
    uint64_t max_built_values; ///< Past this many values it only applies the limits.

    const char *text;
    size_t length;
    size_t token_end; ///< Of the last token that was handled.
    size_t placed;    ///< `place` is that of this byte.
    map_place place;

    const char *key; ///< Of the next value; "" in an array.
    uint64_t values, items[LIMIT_COUNT];
    ACTLI_ARRAY(const map_node *) members;
    map_node *root;
    size_t depth;
    open_container open[ACTLI_MAX_DEPTH];
} json_reader;

static bool is_counting(const json_reader *reader) {
    return reader->values > reader->max_built_values;
}

/// YAJL tells only where a token ends.
static size_t token_start(const json_reader *reader) {
    size_t at = reader->token_end;
    while (at < reader->length && (actli_is_blank(reader->text[at]) || reader->text[at] == ',' ||
                                   reader->text[at] == ':')) {
        at++;
    }
    return at;
}

static map_place here(json_reader *reader) {
    const size_t start = token_start(reader);
    actli_advance_place(&reader->place, reader->text + reader->placed, start - reader->placed);
    reader->placed = start;
    return reader->place;
}

/// Gives what a callback returns: whether to go on.
static int end_token(json_reader *reader) {
    reader->token_end = yajl_get_bytes_consumed(reader->parser);
    return actli_load_ok(reader->loader);
}

/// YAJL would turn half of a surrogate pair into '?' and drop the character after it.
static bool has_valid_escapes(const char *token, size_t length) {
    bool pair_open = false;
    for (size_t i = 0; i < length; i++) {
        const bool unicode = token[i] == '\\' && token[i + 1] == 'u';
        const bool surrogate =
            unicode && actli_to_lower(token[i + 2]) == 'd' && token[i + 3] >= '8';
        const bool second_half = surrogate && actli_to_lower(token[i + 3]) >= 'c';
        if (second_half != pair_open || (unicode && memcmp(token + i + 2, "0000", 4) == 0)) {
            return false;
        }
        pair_open = surrogate && !second_half;
        i += unicode ? 5 : token[i] == '\\';
    }
    return true;
}

static const char *keep_string(json_reader *reader, const unsigned char *text, size_t length) {
    const size_t start = token_start(reader);
    const size_t token_length = yajl_get_bytes_consumed(reader->parser) - start;
    if (token_length > length + 2 && !has_valid_escapes(reader->text + start, token_length)) {
        actli_load_fail(reader->loader, ACTL_ERROR_FORMAT, here(reader),
                        "faulty JSON: this string has an invalid Unicode escape");
    }
    const char *copy = is_counting(reader) ? NULL
                                           : actli_arena_string(&reader->loader->scratch,
                                                                (const char *)text, length);
    return copy ? copy : "";
}

/// Refuses a list that is too long before its tree is built.
static void apply_limits(json_reader *reader, map_limit list) {
    map_loader *loader = reader->loader;
    if (++reader->values > actli_load_remaining(loader, LIMIT_JSON_VALUES)) {
        actli_load_reserve(loader, LIMIT_JSON_VALUES, reader->values, here(reader));
    }
    if (list != LIMIT_COUNT && ++reader->items[list] > actli_load_remaining(loader, list)) {
        actli_load_reserve(loader, list, reader->items[list], here(reader));
    }
}

/// NULL while counting, and on failure.
static map_node *add_node(json_reader *reader, node_kind kind, const char *text) {
    open_container *parent = reader->depth ? &reader->open[reader->depth - 1] : NULL;
    apply_limits(reader, parent ? parent->limit : LIMIT_COUNT);
    const char *name = reader->key;
    reader->key = "";
    map_node *node = is_counting(reader)
                         ? NULL
                         : actli_arena_allocate(&reader->loader->scratch, 1, sizeof *node);
    if (parent) {
        parent->holds_cells = false;
    }
    if (!node) {
        return NULL;
    }
    *node = (map_node){.name = name, .text = text, .place = here(reader), .kind = kind};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->node->first) = node;
        parent->last_child = node;
    } else {
        reader->root = node;
    }
    return node;
}

static int on_null(void *reader) {
    add_node(reader, NODE_NULL, "");
    return end_token(reader);
}

static int on_boolean(void *reader, int value) {
    add_node(reader, NODE_VALUE, value ? "true" : "false");
    return end_token(reader);
}

static int on_number(void *user, const char *text, size_t length) {
    json_reader *reader = user;
    if (reader->depth && reader->open[reader->depth - 1].holds_cells) {
        reader->token_end = (size_t)(text - reader->text) + length;
        return true;
    }
    map_node *node = add_node(reader, NODE_VALUE, "");
    if (node) {
        node->text = actli_arena_string(&reader->loader->scratch, text, length);
    }
    return end_token(reader);
}

static int on_string(void *reader, const unsigned char *text, size_t length) {
    add_node(reader, NODE_VALUE, keep_string(reader, text, length));
    return end_token(reader);
}

static const struct {
    const char *key;
    map_limit limit;
} known_lists[] = {{"objects", LIMIT_OBJECTS},  {"entityInstances", LIMIT_OBJECTS},
                   {"layers", LIMIT_LAYERS},    {"tilesets", LIMIT_TILESETS},
                   {"tiles", LIMIT_TILE_KINDS}, {"properties", LIMIT_PROPERTIES},
                   {"polygon", LIMIT_POINTS},   {"polyline", LIMIT_POINTS},
                   {"data", LIMIT_CELLS},       {"intGridCsv", LIMIT_CELLS}};

static size_t find_list(const char *key, size_t length) {
    size_t i = 0;
    while (i < ACTLI_COUNT(known_lists) &&
           (strlen(known_lists[i].key) != length || memcmp(known_lists[i].key, key, length) != 0)) {
        i++;
    }
    return i;
}

static int on_key(void *user, const unsigned char *text, size_t length) {
    json_reader *reader = user;
    const size_t list = find_list((const char *)text, length);
    reader->key =
        list < ACTLI_COUNT(known_lists) ? known_lists[list].key : keep_string(reader, text, length);
    return end_token(reader);
}

static int open_with(json_reader *reader, node_kind kind) {
    if (reader->depth == ACTLI_MAX_DEPTH) {
        return actli_load_fail(reader->loader, ACTL_ERROR_CAPACITY, here(reader),
                               "nesting is deeper than the limit of 1000 levels");
    }
    const size_t list = find_list(reader->key, strlen(reader->key));
    const map_limit limit = list < ACTLI_COUNT(known_lists) ? known_lists[list].limit : LIMIT_COUNT;
    const open_container container = {
        .node = add_node(reader, kind, ""),
        .start = yajl_get_bytes_consumed(reader->parser),
        .limit = limit,
        .holds_cells = kind == NODE_ARRAY && limit == LIMIT_CELLS,
    };
    reader->open[reader->depth++] = container;
    return end_token(reader);
}

static int on_object(void *reader) {
    return open_with(reader, NODE_OBJECT);
}

static int on_array(void *reader) {
    return open_with(reader, NODE_ARRAY);
}

static int by_name(const void *left, const void *right) {
    return strcmp((*(const map_node *const *)left)->name, (*(const map_node *const *)right)->name);
}

/// Editors disagree on which of two equal keys counts, so neither is taken.
static void refuse_duplicate_keys(json_reader *reader, const map_node *object) {
    reader->members.count = 0;
    for (const map_node *member = object->first; member; member = member->next) {
        ACTLI_APPEND(&reader->loader->scratch, &reader->members, member);
    }
    const map_node **members = reader->members.items;
    if (reader->members.count > 1) {
        qsort((void *)members, reader->members.count, sizeof *members, by_name);
    }
    for (size_t i = 1; i < reader->members.count; i++) {
        if (by_name(&members[i - 1], &members[i]) == 0) {
            const bool later = members[i]->place.line >= members[i - 1]->place.line;
            actli_load_fail(reader->loader, ACTL_ERROR_FORMAT, members[later ? i : i - 1]->place,
                            "faulty JSON: duplicate key '%.60s'", members[i]->name);
        }
    }
}

static int on_close(void *user) {
    json_reader *reader = user;
    const open_container *closed = &reader->open[--reader->depth];
    map_node *node = closed->node;
    if (node && closed->holds_cells) {
        // Cells stay CSV text, which takes no node for each.
        const size_t length = yajl_get_bytes_consumed(reader->parser) - 1 - closed->start;
        node->kind = NODE_VALUE;
        node->place.column++;
        node->text =
            actli_arena_string(&reader->loader->scratch, reader->text + closed->start, length);
    } else if (node && node->kind == NODE_OBJECT) {
        refuse_duplicate_keys(reader, node);
    }
    return end_token(reader);
}

// YAJL does not test for a failed allocation. Its memory is the load's, so a jump leaks nothing.

static void *allocate(void *user, size_t size) {
    json_reader *reader = user;
    max_align_t *block = actli_arena_allocate(&reader->loader->scratch, sizeof *block + size, 1);
    if (!block) {
        longjmp(reader->out_of_memory, 1);
    }
    memcpy(block, &size, sizeof size);
    return block + 1;
}

static void *reallocate(void *user, void *old, size_t size) {
    void *block = allocate(user, size);
    if (old) {
        size_t old_size;
        memcpy(&old_size, (max_align_t *)old - 1, sizeof old_size);
        memcpy(block, old, old_size < size ? old_size : size);
    }
    return block;
}

static void release(void *user, void *block) {
    (void)user;
    (void)block;
}

static void report_syntax(json_reader *reader) {
    // YAJL's message is "lexical error: CAUSE.\n" or "parse error: CAUSE\n".
    const char *message = (const char *)yajl_get_error(reader->parser, 0, NULL, 0);
    const char *colon = strchr(message, ':');
    const char *cause = colon ? colon + 2 : message;
    const size_t start = token_start(reader);
    size_t length = 0;
    while (start + length < reader->length && length < 30 && reader->text[start + length] >= ' ' &&
           reader->text[start + length] <= '~') {
        length++;
    }
    actli_load_fail(reader->loader, ACTL_ERROR_FORMAT, here(reader), "faulty JSON: %.*s, at '%.*s'",
                    (int)strcspn(cause, ".\n"), cause, (int)length, reader->text + start);
}

static void parse(json_reader *reader) {
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    if (setjmp(reader->out_of_memory) != 0) {
        return;
    }
    yajl_alloc_funcs memory = {allocate, reallocate, release, reader};
    reader->parser = yajl_alloc(&callbacks, &memory, reader);
    yajl_status status =
        yajl_parse(reader->parser, (const unsigned char *)reader->text, reader->length);
    if (status == yajl_status_ok && reader->depth > 0) {
        actli_load_fail(reader->loader, ACTL_ERROR_FORMAT, here(reader),
                        "faulty JSON: the file ends too early");
    } else if (status == yajl_status_ok) {
        status = yajl_complete_parse(reader->parser);
    }
    if (status == yajl_status_error) {
        report_syntax(reader);
    }
}

const map_node *actli_parse_json(map_loader *loader, const char *text, size_t length,
                                 map_place start) {
    // A tree takes many times the memory of its text. So a large file with many values is counted
    // to its end first, and is read again only if it is within the limits. Cells are not values.
    enum { LARGE_FILE_BYTES = 4000000, FEW_VALUES = 20000 };
    uint64_t max_built_values = length > LARGE_FILE_BYTES ? FEW_VALUES : UINT64_MAX;
    for (;; max_built_values = UINT64_MAX) {
        json_reader reader = {.loader = loader,
                              .max_built_values = max_built_values,
                              .text = text,
                              .length = length,
                              .place = start,
                              .key = ""};
        parse(&reader);
        if (!is_counting(&reader) || !actli_load_ok(loader)) {
            return actli_load_reserve(loader, LIMIT_JSON_VALUES, reader.values, start) ? reader.root
                                                                                       : NULL;
        }
    }
}
