// Reads the values of fields, and remembers where in the source each string came from.
#include "language/document.h"
#include "text/scan.h"

#include <math.h>
#include <string.h>

static void add_origin(actli_document *document, const char *copy, size_t length, const char *at) {
    actli_source_span *last =
        document->origins.count ? &document->origins.items[document->origins.count - 1] : NULL;
    if (last && last->copy + last->length + 1 == copy && last->at + last->length + 1 == at) {
        last->length += 1 + length;
        return;
    }
    (void)ACTLI_APPEND(&document->arena, &document->origins,
                       ((actli_source_span){copy, length, at}));
}

const char *actli_origin_of(const actli_document *document, const char *copy) {
    for (size_t i = 0; copy && i < document->origins.count; i++) {
        const actli_source_span *origin = &document->origins.items[i];
        const uintptr_t offset = (uintptr_t)copy - (uintptr_t)origin->copy;
        if (offset <= origin->length) {
            return origin->at + offset;
        }
    }
    return NULL;
}

/// Copies the tokens from `from` to the last one taken, with one space for each gap.
static const char *copy_tokens(actli_document *document, const char *from) {
    const size_t length = (size_t)(document->lexer.previous_end - from);
    actli_source silent = {.text = from, .length = length};
    char *copy = actli_arena_allocate(&document->arena, length + 1, 1);
    if (!copy) {
        return NULL;
    }
    char *out = copy;
    char *run = copy; // Tokens that touch are one stretch.
    const char *end = from;
    for (actli_token token = actli_scan(&silent, from); token.kind != ACTLI_TOKEN_END;
         token = actli_scan(&silent, token.at + token.length)) {
        if (token.at != end) {
            add_origin(document, run, (size_t)(out - run), end - (out - run));
            *out++ = ' ';
            run = out;
        }
        memcpy(out, token.at, token.length);
        out += token.length;
        end = token.at + token.length;
    }
    add_origin(document, run, (size_t)(out - run), end - (out - run));
    return copy;
}

const char *actli_read_name(actli_document *document, const char *what) {
    const actli_token token = document->lexer.token;
    const char *name = actli_expect_name(&document->lexer, what);
    if (name) {
        add_origin(document, name, token.length, token.at);
    }
    return name;
}

void actli_extend_names(actli_document *document, actli_name_list *list, const char *what) {
    actli_lexer *lexer = &document->lexer;
    do {
        if (lexer->token.kind != ACTLI_TOKEN_NAME) {
            actli_expected(lexer, what);
            return;
        }
        (void)ACTLI_APPEND(&document->arena, list, lexer->token);
        actli_advance(lexer);
    } while (actli_accept(lexer, ","));
}

const char *actli_join_names(actli_document *document, const actli_name_list *list) {
    size_t size = 0;
    for (size_t i = 0; i < list->count; i++) {
        size += list->items[i].length + 1;
    }
    char *joined = size ? actli_arena_allocate(&document->arena, size, 1) : NULL;
    for (size_t i = 0, used = 0; joined && i < list->count; i++) {
        const actli_token name = list->items[i];
        memcpy(joined + used, name.at, name.length);
        add_origin(document, joined + used, name.length, name.at);
        used += name.length;
        joined[used++] = i + 1 < list->count ? ' ' : '\0';
    }
    return joined;
}

const char *actli_read_names(actli_document *document, const char *what) {
    actli_name_list list = {0};
    actli_extend_names(document, &list, what);
    return actli_join_names(document, &list);
}

/// Takes what a parser does, and returns whether that had no error. The builder parses a copy
/// again, so the tree is dropped.
static bool skip_parsed(actli_document *document, actli_expr *(*parser)(actli_lexer *)) {
    const size_t errors = document->source.error_count;
    actli_arena scratch = {.allocator = document->arena.allocator};
    document->lexer.arena = &scratch;
    const bool parsed = parser(&document->lexer) != NULL;
    document->lexer.arena = &document->arena;
    actli_arena_release(&scratch);
    return parsed && errors == document->source.error_count;
}

const char *actli_read_condition(actli_document *document) {
    const char *from = document->lexer.token.at;
    return skip_parsed(document, actli_parse_expr) ? copy_tokens(document, from) : NULL;
}

/// The end of the brace that closes the one at `from`, or NULL.
static const char *find_closing_brace(const actli_source *source, const char *from) {
    actli_source silent = {.text = source->text, .length = source->length};
    size_t depth = 0;
    for (actli_token token = actli_scan(&silent, from); token.kind != ACTLI_TOKEN_END;
         token = actli_scan(&silent, token.at + token.length)) {
        depth += actli_token_is(token, "{");
        if (actli_token_is(token, "}") && --depth == 0) {
            return token.at + token.length;
        }
    }
    return NULL;
}

actl_block_desc actli_read_block(actli_document *document) {
    actli_lexer *lexer = &document->lexer;
    const actli_token brace = lexer->token;
    const int32_t brackets = lexer->brackets;
    if (!skip_parsed(document, actli_parse_braces)) {
        // The rest of a faulty block must not be read as fields.
        const char *end =
            actli_token_is(brace, "{") ? find_closing_brace(&document->source, brace.at) : NULL;
        while (end && lexer->token.kind != ACTLI_TOKEN_END && lexer->token.at < end) {
            actli_advance(lexer);
        }
        lexer->brackets = brackets;
        return (actl_block_desc){0};
    }
    const char *from = brace.at + 1;
    const size_t length = (size_t)(lexer->previous_end - 1 - from);
    const char *text = actli_arena_string(&document->arena, from, length);
    if (text) {
        add_origin(document, text, length, from);
    }
    document->line_breaks += actli_count_line_breaks(
        document->counted_to ? document->counted_to : document->source.text, from);
    document->counted_to = from;
    return (actl_block_desc){text, document->source.file, document->line_breaks + 1};
}

int32_t actli_read_priority(actli_document *document) {
    return actli_read_whole(document, "a priority", -INT32_MAX, INT32_MAX);
}

float actli_read_number(actli_document *document) {
    float value = 0;
    actli_expect_number(&document->lexer, "a number", &value);
    return value;
}

int32_t actli_read_whole(actli_document *document, const char *what, int32_t least, int32_t most) {
    const actli_token token = document->lexer.token;
    const size_t errors = document->source.error_count;
    float rounded = 0;
    if (!actli_expect_number(&document->lexer, what, &rounded) ||
        errors != document->source.error_count) {
        return 0;
    }
    // A float holds whole numbers only up to 2^24.
    double value = rounded;
    if (token.kind == ACTLI_TOKEN_NUMBER) {
        actli_parse_double(token.at, token.length, &value);
    }
    if (value != floor(value) || value < least || value > most) {
        actli_error(&document->source, token.at, "%s must be a whole number from %ld to %ld", what,
                    (long)least, (long)most);
        return 0;
    }
    return value == 0 ? ACTL_ZERO : (int32_t)value;
}

void actli_read_ticks(actli_document *document, int32_t *ticks, const char **param) {
    if (document->lexer.token.kind == ACTLI_TOKEN_NAME) {
        *ticks = ACTL_ZERO;
        *param = actli_read_name(document, "a parameter's name");
    } else {
        *ticks = actli_read_whole(document, "a count of ticks", 0, ACTL_MAX_TICKS);
        *param = "";
    }
}

void actli_read_param(actli_document *document, actli_param_list *list) {
    actl_param param = {.name = actli_read_name(document, "a name")};
    if (param.name) {
        param.value = actli_expect(&document->lexer, "=") ? actli_read_number(document) : 0;
        (void)ACTLI_APPEND(&document->arena, list, param);
    }
}
