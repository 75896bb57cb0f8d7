// From bytes to tokens: the lexer's lower half.
#ifndef ACTLI_SCAN_H
#define ACTLI_SCAN_H

#include "text/text.h"

/// Reports, and stops the load, if the text is too large or plainly not UTF-8.
void actli_check_encoding(actli_source *source);

/// The first token at or after `at`.
actli_token actli_scan(actli_source *source, const char *at);

/// A string token's value. NULL if the arena fails.
const char *actli_string_value(actli_arena *arena, actli_token token);

/// The size of the byte-order mark that the text begins with, or 0.
static inline size_t actli_bom_size(const actli_source *source) {
    return actli_starts_with(source->text, source->text + source->length, "\xef\xbb\xbf") ? 3 : 0;
}

/// Stops the load at a bracket that is past ACTLI_MAX_DEPTH.
void actli_too_deep(actli_source *source, const char *at);

#endif
