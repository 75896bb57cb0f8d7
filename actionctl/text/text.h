// The one lexer, expression parser and condition compiler, for movesets, scenarios and brains.
#ifndef ACTLI_TEXT_H
#define ACTLI_TEXT_H

#include "actli_arithmetic.h"
#include "actli_base.h"

#include <actionctl/language.h>

enum {
    ACTLI_MAX_TEXT_BYTES = ACTL_MAX_TEXT_BYTES, ///< Give it to actli_read_file too.
    ACTLI_MAX_ERRORS = 50,                      ///< Then reading stops.
    ACTLI_MAX_WARNINGS = 200,                   ///< Then they are dropped.
    ACTLI_MAX_NAME_BYTES = 255,
};

/// A text being read, and where its diagnostics go. Fill the first six fields and zero the rest.
typedef struct actli_source {
    const char *file; ///< May be NULL.
    const char *text;
    size_t length;
    actl_report_fn *report; ///< Hears of every diagnostic. May be NULL.
    void *report_user;
    actl_error *error; ///< Gets the first error. May be NULL.
    size_t error_count;
    const char *first_fault; ///< Where in `text` the first error is.
    size_t warning_count;
    bool stopped; ///< Nothing more is reported, and a lexer gives only ACTLI_TOKEN_END.
} actli_source;

/// `at` points into the text, or is NULL for a fault with no place.
ACTLI_PRINTF(3, 4) void actli_error(actli_source *source, const char *at, const char *format, ...);
ACTLI_PRINTF(3, 4)
void actli_warning(actli_source *source, const char *at, const char *format, ...);

/// An error after which reading stops.
ACTLI_PRINTF(4, 5)
void actli_fatal(actli_source *source, actl_result code, const char *at, const char *format, ...);

/// Fills the line, column and excerpt of `error` for a place in the text.
void actli_locate(const actli_source *source, const char *at, actl_error *error);

/// Passes on an error or a warning that was made elsewhere, with its code and message.
void actli_relay(actli_source *source, const actl_error *error, const char *at);

/// Stops with ACTL_ERROR_MEMORY.
void actli_out_of_memory(actli_source *source);

typedef enum actli_comparison {
    ACTLI_LESS,
    ACTLI_LESS_EQUAL,
    ACTLI_GREATER,
    ACTLI_GREATER_EQUAL,
    ACTLI_EQUAL,
    ACTLI_NOT_EQUAL,
} actli_comparison;

static inline bool actli_compare(actli_comparison comparison, float left, float right) {
    left = actli_comparable(left);
    right = actli_comparable(right);
    const bool results[] = {left<right, left <= right, left> right, left >= right, left == right,
                            left != right};
    return results[comparison];
}

typedef enum actli_expr_kind {
    ACTLI_EXPR_BOOL,    ///< `number` is 1 for `true` and 0 for `false`.
    ACTLI_EXPR_NUMBER,  ///< `number`, with its sign.
    ACTLI_EXPR_STRING,  ///< `text`, without its quotes and escapes.
    ACTLI_EXPR_NAME,    ///< `text`.
    ACTLI_EXPR_CALL,    ///< `text`, and any number of children. `a + b` calls "+", and -a is 0 - a.
    ACTLI_EXPR_COMPARE, ///< `comparison`, and two children.
    ACTLI_EXPR_NOT,     ///< One child.
    ACTLI_EXPR_AND,     ///< Two or more children.
    ACTLI_EXPR_OR,      ///< Two or more children.
} actli_expr_kind;

typedef struct actli_expr {
    actli_expr_kind kind;
    actli_comparison comparison;
    float number;
    const char *text;
    const char *at; ///< Its place in the source, with any parentheses around it.
    size_t length;
    int32_t height; ///< Of the tree below it, which the parser bounds.
    struct actli_expr *child, *next;
} actli_expr;

/// Whether the lexer reads all of `text` as one name.
bool actli_is_name(const char *text);

/// Parses a whole source as one expression. NULL after reporting an error.
actli_expr *actli_parse_condition(actli_source *source, actli_arena *arena);

/// Parses a whole source as statements, each of which is a call: "{" of statements; "=" of a name
/// and a value; "if" of a condition and one or two statements; and "finish", "emit", "request" and
/// "forget" of what follows those words. NULL after reporting an error.
actli_expr *actli_parse_block(actli_source *source, actli_arena *arena);

/// How many lines end between two places in a text.
int32_t actli_count_line_breaks(const char *from, const char *to);

typedef enum actli_token_kind {
    ACTLI_TOKEN_END,
    ACTLI_TOKEN_NAME,   ///< Letters of any script, digits and '_'. No word is reserved.
    ACTLI_TOKEN_NUMBER, ///< With its sign, if that touches it.
    ACTLI_TOKEN_STRING, ///< With its quotes.
    ACTLI_TOKEN_SYMBOL, ///< && || <= >= == != -> += -= *= /= or any one ASCII mark.
} actli_token_kind;

typedef struct actli_token {
    actli_token_kind kind;
    float number;
    const char *at;
    size_t length;
} actli_token;

/// White space and comments of both of C's kinds are skipped. A faulty token is reported and then
/// mended or dropped, so a load has failed whenever the source's `error_count` is not 0.
typedef struct actli_lexer {
    actli_source *source;
    actli_arena *arena;
    actli_token token;        ///< The next one to be taken.
    const char *previous_end; ///< Of the last one taken.
    int32_t depth;            ///< Of actli_enter.
    int32_t brackets;         ///< ( [ { taken and not yet closed.
    int32_t calls;            ///< Argument lists that are open. In one, "1,5" is two numbers.
} actli_lexer;

/// Refuses a text that is too large or in another encoding, and reads the first token.
void actli_lexer_start(actli_lexer *lexer, actli_source *source, actli_arena *arena);

/// Takes the token. Once the arena has failed, it reports that and stops.
void actli_advance(actli_lexer *lexer);

/// The token `ahead` places after the current one.
actli_token actli_peek(const actli_lexer *lexer, int32_t ahead);

/// Whether a token is this name or symbol.
bool actli_token_is(actli_token token, const char *text);
bool actli_is(const actli_lexer *lexer, const char *text);

/// The place of the token among `words`, which are separated by spaces, or -1.
int32_t actli_word_id(actli_token token, const char *words);

/// Takes the token if it is this name or symbol.
bool actli_accept(actli_lexer *lexer, const char *text);

/// Reports "expected WHAT, found ...", and takes nothing.
void actli_expected(actli_lexer *lexer, const char *what);

/// The same for a token that should be one of `words`, which are separated by spaces: it suggests
/// the nearest.
void actli_expected_word(actli_lexer *lexer, const char *what, const char *words);

/// Each takes the token, or else reports an error, takes nothing and returns false or NULL. `what`
/// is such as "a state's name". Strings are the arena's.
bool actli_expect(actli_lexer *lexer, const char *text);
const char *actli_expect_name(actli_lexer *lexer, const char *what);
const char *actli_expect_string(actli_lexer *lexer, const char *what);
bool actli_expect_number(actli_lexer *lexer, const char *what, float *value);

/// Put these around your own recursion. Past ACTLI_MAX_DEPTH, actli_enter stops the load and
/// returns false, and is not to be paired with actli_leave.
bool actli_enter(actli_lexer *lexer);
void actli_leave(actli_lexer *lexer);

/// Parses an expression, up to the first token that cannot go on with it. An argument is any
/// expression, so a tree of steps is one too. NULL after reporting an error.
actli_expr *actli_parse_expr(actli_lexer *lexer);

/// Parses statements between braces, into a tree as actli_parse_block gives.
actli_expr *actli_parse_braces(actli_lexer *lexer);

/// Runs a parser on a whole source. If text is left over, it reports that `sequel` was expected.
actli_expr *actli_parse_all(actli_source *source, actli_arena *arena,
                            actli_expr *(*parser)(actli_lexer *), const char *sequel);

/// A node without children. NULL after reporting that memory ran out.
actli_expr *actli_new_expr(actli_lexer *lexer, actli_expr_kind kind, const char *at);

/// A call with two arguments, which ends at the last token taken. NULL if any argument is.
actli_expr *actli_new_call(actli_lexer *lexer, const char *name, actli_expr *left,
                           actli_expr *right);

/// For a message about a call with too many arguments: a note on decimal commas if it has the
/// likes of "1,5" among them, or else "".
const char *actli_comma_hint(const actli_expr *call);

/// What an .actl file holds. Each begins with its word in lower case, and a name.
typedef enum actli_item {
    ACTLI_ITEM_NONE = 0,
    ACTLI_ITEM_MOVESET = 1,
    ACTLI_ITEM_SCENARIO = 2,
} actli_item;

/// Goes to the next item whose kind is in the mask `wanted`, and takes its first word. It skips
/// other items, and reports anything else. ACTLI_ITEM_NONE at the end of the text.
actli_item actli_next_item(actli_lexer *lexer, unsigned wanted);

/// Whether an item begins here: outside all brackets, or in the first column.
bool actli_at_item(const actli_lexer *lexer);

/// After an error in an item: silently drops what is left of it.
void actli_skip_to_item(actli_lexer *lexer);

#endif
