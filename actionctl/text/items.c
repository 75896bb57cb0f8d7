// The top level of an .actl file, where each loader passes over what is meant for another.
#include "text/scan.h"

static actli_item item_word(const actli_lexer *lexer) {
    if (actli_is(lexer, "moveset")) {
        return ACTLI_ITEM_MOVESET;
    }
    return actli_is(lexer, "scenario") ? ACTLI_ITEM_SCENARIO : ACTLI_ITEM_NONE;
}

bool actli_at_item(const actli_lexer *lexer) {
    if (!item_word(lexer) || actli_peek(lexer, 1).kind != ACTLI_TOKEN_NAME) {
        return false;
    }
    if (!lexer->brackets) {
        return true;
    }
    // A bracket was left open. Indentation is the best guess at where the author meant it to close.
    const char before = lexer->token.at[-1];
    const actli_token third = actli_peek(lexer, 2);
    return (before == '\n' || before == '\r') &&
           (actli_token_is(third, "{") || actli_token_is(third, "=") ||
            actli_token_is(third, "(") || actli_token_is(third, "extends"));
}

void actli_skip_to_item(actli_lexer *lexer) {
    while (lexer->token.kind != ACTLI_TOKEN_END && !actli_at_item(lexer)) {
        actli_advance(lexer);
    }
    lexer->brackets = 0;
}

static void skip_item(actli_lexer *lexer) {
    for (bool closed = false; !closed;) {
        if (lexer->token.kind == ACTLI_TOKEN_END || actli_at_item(lexer)) {
            return;
        }
        if (lexer->brackets > ACTLI_MAX_DEPTH) {
            actli_too_deep(lexer->source, lexer->previous_end - 1);
        }
        closed = lexer->brackets == 1 && (actli_is(lexer, ")") || actli_is(lexer, "}"));
        actli_advance(lexer);
        // A list of parameters is not yet the end.
        closed = closed && lexer->token.kind != ACTLI_TOKEN_SYMBOL;
    }
}

actli_item actli_next_item(actli_lexer *lexer, unsigned wanted) {
    while (lexer->token.kind != ACTLI_TOKEN_END) {
        const actli_item item = item_word(lexer);
        lexer->brackets = 0;
        if (!item) {
            actli_expected_word(lexer, "'moveset' or 'scenario'", "moveset scenario");
            actli_skip_to_item(lexer);
            continue;
        }
        actli_advance(lexer);
        if ((unsigned)item & wanted) {
            return item;
        }
        skip_item(lexer);
    }
    return ACTLI_ITEM_NONE;
}
