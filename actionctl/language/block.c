// Blocks of fields, and finding the next field after a faulty one.
#include "language/document.h"

#include <string.h>

int32_t actli_word_id(actli_token token, const char *words) {
    for (int32_t id = 0; token.kind == ACTLI_TOKEN_NAME && *words; id++) {
        const size_t length = strcspn(words, " ");
        if (length == token.length && memcmp(words, token.at, length) == 0) {
            return id;
        }
        words += length + (words[length] == ' ');
    }
    return -1;
}

bool actli_open_fields(actli_document *document, actli_block *block) {
    const bool opened = actli_expect(&document->lexer, "{");
    block->brackets = document->lexer.brackets;
    block->errors = document->source.error_count;
    return opened;
}

/// Whether what comes next cannot be inside the block, which must then have lost its brace.
static bool has_left(const actli_lexer *lexer, const actli_block *block) {
    static const char action_words[] = "passive adhoc change";
    const bool next_action = actli_word_id(lexer->token, action_words) >= 0 &&
                             actli_word_id(lexer->token, block->words) < 0 &&
                             actli_token_is(actli_peek(lexer, 2), "{");
    return lexer->token.kind == ACTLI_TOKEN_END || next_action || actli_at_item(lexer);
}

static void skip_to_field(actli_lexer *lexer, const actli_block *block) {
    for (size_t braces = 0; !has_left(lexer, block); actli_advance(lexer)) {
        if (!braces && (actli_is(lexer, "}") || actli_word_id(lexer->token, block->words) >= 0)) {
            break;
        }
        braces += actli_is(lexer, "{");
        braces -= actli_is(lexer, "}");
        lexer->brackets = block->brackets + 1; // A stray ')' must not seem to close the block.
    }
    lexer->brackets = block->brackets;
}

static void note_field(actli_document *document, actli_block *block, int32_t id) {
    const actli_token word = document->lexer.token;
    const uint32_t bit = 1U << (uint32_t)id;
    if (block->seen & bit & ~block->repeatable) {
        actli_error(&document->source, word.at, "'%.*s' is given twice", (int)word.length, word.at);
    } else if (!(block->seen & bit)) {
        actli_field_place *place = ACTLI_PUSH(&document->arena, &document->fields);
        if (place) {
            *place = (actli_field_place){block->owner, word};
        }
    }
    block->seen |= bit;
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

int32_t actli_next_field(actli_document *document, actli_block *block) {
    actli_lexer *lexer = &document->lexer;
    for (;;) {
        const bool lost = block->errors != document->source.error_count;
        if (lost) {
            skip_to_field(lexer, block);
        }
        block->errors = document->source.error_count;
        if (actli_accept(lexer, "}")) {
            block->closed = true;
            return -1;
        }
        if (has_left(lexer, block)) {
            if (!lost || lexer->token.kind != ACTLI_TOKEN_END) {
                actli_expected(lexer, "'}'");
            }
            return -1;
        }
        const int32_t id = actli_word_id(lexer->token, block->words);
        if (id >= 0) {
            note_field(document, block, id);
            take_word(lexer);
            return id;
        }
        actli_expected_word(lexer, block->what, block->words);
        if (document->source.stopped) {
            return -1;
        }
    }
}
