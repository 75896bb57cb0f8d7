// Fields between braces, and finding the next field after a faulty one.
#include "language/document.h"

bool actli_open_fields(actli_document *document, actli_fields *fields) {
    const bool opened = actli_expect(&document->lexer, "{");
    fields->brackets = document->lexer.brackets;
    fields->errors = document->source.error_count;
    return opened;
}

/// Whether what comes next cannot be inside the fields, which must then have lost its brace.
static bool has_left(const actli_lexer *lexer, const actli_fields *fields) {
    static const char action_words[] = "passive adhoc change";
    const bool next_action = actli_word_id(lexer->token, action_words) >= 0 &&
                             actli_word_id(lexer->token, fields->words) < 0 &&
                             actli_token_is(actli_peek(lexer, 2), "{");
    return lexer->token.kind == ACTLI_TOKEN_END || next_action || actli_at_item(lexer);
}

static void skip_to_field(actli_lexer *lexer, const actli_fields *fields) {
    for (size_t braces = 0; !has_left(lexer, fields); actli_advance(lexer)) {
        if (!braces && (actli_is(lexer, "}") || actli_word_id(lexer->token, fields->words) >= 0)) {
            break;
        }
        braces += actli_is(lexer, "{");
        braces -= actli_is(lexer, "}");
        lexer->brackets = fields->brackets + 1; // A stray ')' must not seem to close the block.
    }
    lexer->brackets = fields->brackets;
}

static void note_field(actli_document *document, actli_fields *fields, int32_t id) {
    const actli_token word = document->lexer.token;
    const uint32_t bit = 1U << (uint32_t)id;
    if (fields->seen & bit & ~fields->repeatable) {
        actli_error(&document->source, word.at, "'%.*s' is given twice", (int)word.length, word.at);
    } else if (!(fields->seen & bit)) {
        (void)ACTLI_APPEND(&document->arena, &document->fields,
                           ((actli_field_place){fields->owner, word}));
    }
    fields->seen |= bit;
}

/// Takes a field's word. After `priority:` or `priority =`, it reads on as if the mark were gone.
static void take_word(actli_lexer *lexer) {
    const actli_token word = lexer->token;
    const bool lacks_name = actli_word_id(word, "param number fact") >= 0; // If '=' follows.
    actli_advance(lexer);
    if (actli_is(lexer, ":") || (actli_is(lexer, "=") && !lacks_name)) {
        actli_error(lexer->source, lexer->token.at,
                    "drop the punctuation: '%.*s' takes no '%c' before its value, and no ';' after",
                    (int)word.length, word.at, *lexer->token.at);
        actli_advance(lexer);
    }
}

int32_t actli_next_field(actli_document *document, actli_fields *fields) {
    actli_lexer *lexer = &document->lexer;
    for (;;) {
        const bool lost = fields->errors != document->source.error_count;
        if (lost) {
            skip_to_field(lexer, fields);
        }
        fields->errors = document->source.error_count;
        if (actli_accept(lexer, "}")) {
            fields->closed = true;
            return -1;
        }
        if (has_left(lexer, fields)) {
            if (!lost || lexer->token.kind != ACTLI_TOKEN_END) {
                actli_expected(lexer, "'}'");
            }
            return -1;
        }
        const int32_t id = actli_word_id(lexer->token, fields->words);
        if (id >= 0) {
            note_field(document, fields, id);
            take_word(lexer);
            return id;
        }
        actli_expected_word(lexer, fields->what, fields->words);
        if (document->source.stopped) {
            return -1;
        }
    }
}
