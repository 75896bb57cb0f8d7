// Parses the statements of a block. Each becomes a call, so one kind of tree serves all text.
#include "text/text.h"

#include <string.h>

static const char statement_words[] = "if finish emit request forget";

static bool is_assignment(actli_token token) {
    return actli_token_is(token, "=") || (token.kind == ACTLI_TOKEN_SYMBOL && token.length == 2 &&
                                          token.at[1] == '=' && strchr("+-*/", token.at[0]));
}

/// A name or a string, by itself: a parenthesis after it does not make a call.
static actli_expr *parse_word(actli_lexer *lexer, actli_expr_kind kind, const char *what) {
    actli_expr *word = actli_new_expr(lexer, kind, lexer->token.at);
    if (!word) {
        return NULL;
    }
    word->length = lexer->token.length;
    word->text = kind == ACTLI_EXPR_STRING ? actli_expect_string(lexer, what)
                                           : actli_expect_name(lexer, what);
    return word->text ? word : NULL;
}

/// `a += b` becomes `a = a + b`.
static actli_expr *parse_assignment(actli_lexer *lexer) {
    actli_expr *target = parse_word(lexer, ACTLI_EXPR_NAME, "a name");
    const actli_token symbol = lexer->token;
    actli_advance(lexer);
    actli_expr *value = target ? actli_parse_expr(lexer) : NULL;
    if (value && symbol.length == 2) {
        actli_expr *old = actli_arena_copy(lexer->arena, target, 1, sizeof *target);
        value = actli_new_call(lexer, actli_arena_string(lexer->arena, symbol.at, 1), old, value);
    }
    return actli_new_call(lexer, "=", target, value);
}

/// Takes the rest of `emit "name", 1, 2` or `request jump, 1`.
static bool parse_operands(actli_lexer *lexer, actli_expr *statement, actli_expr_kind kind,
                           const char *what) {
    actli_expr *last = statement->child = parse_word(lexer, kind, what);
    while (last && actli_accept(lexer, ",")) {
        last = last->next = actli_parse_expr(lexer);
    }
    return last != NULL;
}

static actli_expr *parse_statement(actli_lexer *lexer);

static bool parse_if(actli_lexer *lexer, actli_expr *statement) {
    actli_expr *condition = statement->child = actli_parse_expr(lexer);
    actli_expr *body = condition ? actli_parse_braces(lexer) : NULL;
    if (!body) {
        return false;
    }
    condition->next = body;
    if (!actli_is(lexer, "else") || is_assignment(actli_peek(lexer, 1))) {
        return true;
    }
    actli_advance(lexer);
    body->next = actli_is(lexer, "if") ? parse_statement(lexer) : actli_parse_braces(lexer);
    return body->next != NULL;
}

static bool parse_command(actli_lexer *lexer, actli_expr *statement) {
    if (strcmp(statement->text, "if") == 0) {
        return parse_if(lexer, statement);
    }
    if (strcmp(statement->text, "emit") == 0) {
        return parse_operands(lexer, statement, ACTLI_EXPR_STRING, "an event's name in quotes");
    }
    return strcmp(statement->text, "finish") == 0 ||
           parse_operands(lexer, statement, ACTLI_EXPR_NAME, "a name");
}

static actli_expr *parse_statement(actli_lexer *lexer) {
    if (lexer->token.kind == ACTLI_TOKEN_NAME && is_assignment(actli_peek(lexer, 1))) {
        return parse_assignment(lexer);
    }
    if (actli_word_id(lexer->token, statement_words) < 0) {
        actli_expected_word(lexer, "a statement, such as 'vx = 0', 'if', 'emit' or 'finish'",
                            statement_words);
        return NULL;
    }
    actli_expr *statement = parse_word(lexer, ACTLI_EXPR_CALL, "a statement");
    if (!statement || !actli_enter(lexer)) {
        return NULL;
    }
    const bool parsed = parse_command(lexer, statement);
    actli_leave(lexer);
    statement->length = (size_t)(lexer->previous_end - statement->at);
    return parsed ? statement : NULL;
}

/// Takes statements up to a closing brace or the end of the text.
static actli_expr *parse_statements(actli_lexer *lexer) {
    actli_expr *block = actli_new_expr(lexer, ACTLI_EXPR_CALL, lexer->token.at);
    if (!block) {
        return NULL;
    }
    block->text = "{";
    for (actli_expr **link = &block->child;
         lexer->token.kind != ACTLI_TOKEN_END && !actli_is(lexer, "}"); link = &(*link)->next) {
        *link = parse_statement(lexer);
        if (!*link) {
            return NULL;
        }
        block->length = (size_t)(lexer->previous_end - block->at);
    }
    return block;
}

actli_expr *actli_parse_braces(actli_lexer *lexer) {
    actli_expr *block = actli_expect(lexer, "{") ? parse_statements(lexer) : NULL;
    return block && actli_expect(lexer, "}") ? block : NULL;
}

actli_expr *actli_parse_block(actli_source *source, actli_arena *arena) {
    return actli_parse_all(source, arena, parse_statements, "a statement");
}
