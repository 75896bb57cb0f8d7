// Taking and expecting tokens, for the parsers.
#include "text/scan.h"

#include <stdio.h>
#include <string.h>

enum { SHOWN_BYTES = 60, WORD_LIST_SIZE = 512 };

void actli_lexer_start(actli_lexer *lexer, actli_source *source, actli_arena *arena) {
    if (!source->text) {
        source->text = "";
        source->length = 0;
    }
    actli_check_encoding(source);
    *lexer = (actli_lexer){.source = source, .arena = arena, .previous_end = source->text};
    lexer->token = actli_scan(source, source->text);
}

void actli_advance(actli_lexer *lexer) {
    const actli_token taken = lexer->token;
    if (lexer->arena->failed) {
        actli_out_of_memory(lexer->source);
    }
    if (taken.kind == ACTLI_TOKEN_END) {
        return;
    }
    if (taken.kind == ACTLI_TOKEN_SYMBOL) {
        lexer->brackets += strchr("([{", *taken.at) != NULL;
        lexer->brackets -= lexer->brackets > 0 && strchr(")]}", *taken.at) != NULL;
    }
    lexer->previous_end = taken.at + taken.length;
    lexer->token = actli_scan(lexer->source, lexer->previous_end);
}

actli_token actli_peek(const actli_lexer *lexer, int32_t ahead) {
    actli_source silent = {.text = lexer->source->text, .length = lexer->source->length};
    actli_token token = lexer->token;
    for (; ahead > 0; ahead--) {
        token = actli_scan(&silent, token.at + token.length);
    }
    return token;
}

bool actli_token_is(actli_token token, const char *text) {
    return (token.kind == ACTLI_TOKEN_NAME || token.kind == ACTLI_TOKEN_SYMBOL) &&
           strncmp(token.at, text, token.length) == 0 && text[token.length] == '\0';
}

bool actli_is(const actli_lexer *lexer, const char *text) {
    return actli_token_is(lexer->token, text);
}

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

bool actli_accept(actli_lexer *lexer, const char *text) {
    const bool found = actli_is(lexer, text);
    if (found) {
        actli_advance(lexer);
    }
    return found;
}

static void report_expected(actli_lexer *lexer, const char *what, const char *hint) {
    const actli_token token = lexer->token;
    if (token.kind == ACTLI_TOKEN_END) {
        actli_error(lexer->source, lexer->previous_end, "expected %s, but the text ends", what);
    } else if (token.length > SHOWN_BYTES) {
        actli_error(lexer->source, token.at, "expected %s", what);
    } else {
        actli_error(lexer->source, token.at, "expected %s, found '%.*s'%s", what, (int)token.length,
                    token.at, hint);
    }
}

/// Whether the token is a mark that other languages put between things, and these do not.
static bool at_separator(const actli_lexer *lexer) {
    return actli_is(lexer, ";") || actli_is(lexer, ":") || actli_is(lexer, ",");
}

static void report_separator(actli_lexer *lexer, const char *what) {
    report_expected(lexer, what, "; drop the punctuation");
}

void actli_expected(actli_lexer *lexer, const char *what) {
    report_expected(lexer, what, "");
}

void actli_expected_word(actli_lexer *lexer, const char *what, const char *words) {
    if (at_separator(lexer)) {
        report_separator(lexer, what);
        return;
    }
    actli_suggestion suggestion = {.word = lexer->token.at, .length = lexer->token.length};
    char list[WORD_LIST_SIZE];
    snprintf(list, sizeof list, "%s", lexer->token.kind == ACTLI_TOKEN_NAME ? words : "");
    for (char *word = list; *word;) {
        char *end = word + strcspn(word, " ");
        char *next = *end ? end + 1 : end;
        *end = '\0';
        actli_suggest(&suggestion, word);
        word = next;
    }
    report_expected(lexer, what, actli_suggestion_text(&suggestion));
}

bool actli_expect(actli_lexer *lexer, const char *text) {
    if (actli_accept(lexer, text)) {
        return true;
    }
    char what[SHOWN_BYTES];
    snprintf(what, sizeof what, "'%s'", text);
    if (at_separator(lexer) && actli_token_is(actli_peek(lexer, 1), text)) {
        report_separator(lexer, what);
    } else {
        actli_expected(lexer, what);
    }
    return false;
}

static const char *expect_text(actli_lexer *lexer, actli_token_kind kind, const char *what) {
    const actli_token token = lexer->token;
    if (token.kind != kind) {
        actli_expected(lexer, what);
        return NULL;
    }
    const char *text = kind == ACTLI_TOKEN_STRING
                           ? actli_string_value(lexer->arena, token)
                           : actli_arena_string(lexer->arena, token.at, token.length);
    actli_advance(lexer);
    return text;
}

const char *actli_expect_name(actli_lexer *lexer, const char *what) {
    return expect_text(lexer, ACTLI_TOKEN_NAME, what);
}

const char *actli_expect_string(actli_lexer *lexer, const char *what) {
    return expect_text(lexer, ACTLI_TOKEN_STRING, what);
}

static bool at_decimal_comma(const actli_lexer *lexer) {
    const char *at = lexer->previous_end;
    return actli_is(lexer, ",") && lexer->token.at == at &&
           at + 1 < lexer->source->text + lexer->source->length && at[1] >= '0' && at[1] <= '9';
}

bool actli_expect_number(actli_lexer *lexer, const char *what, float *value) {
    if (at_separator(lexer) && actli_peek(lexer, 1).kind == ACTLI_TOKEN_NUMBER) {
        report_separator(lexer, what);
        actli_advance(lexer);
    }
    const bool negated = actli_is(lexer, "-") && actli_peek(lexer, 1).kind == ACTLI_TOKEN_NUMBER;
    if (negated) {
        actli_advance(lexer);
    }
    if (lexer->token.kind != ACTLI_TOKEN_NUMBER) {
        actli_expected(lexer, what);
        return false;
    }
    *value = negated ? -lexer->token.number : lexer->token.number;
    actli_advance(lexer);
    if (!lexer->calls && at_decimal_comma(lexer)) {
        actli_error(lexer->source, lexer->token.at,
                    "a decimal comma: write numbers with a point, as in 0.5");
        actli_advance(lexer);
        actli_advance(lexer);
    }
    return true;
}

bool actli_enter(actli_lexer *lexer) {
    if (lexer->depth >= ACTLI_MAX_DEPTH) {
        actli_too_deep(lexer->source, lexer->token.at);
        actli_advance(lexer);
        return false;
    }
    lexer->depth++;
    return true;
}

void actli_leave(actli_lexer *lexer) {
    lexer->depth--;
}
