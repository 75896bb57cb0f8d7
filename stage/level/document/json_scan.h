// The scan of JSON text that goes around jansson. json.c says why.
#ifndef LEVEL_JSON_SCAN_H
#define LEVEL_JSON_SCAN_H

#include "level/document/document.h"

/// With one byte of lookahead and a NUL, this fills jansson's first buffer. It holds an escaped
/// surrogate pair in quotes.
enum { MAX_TOKEN_BYTES = 14 };

/// Steps over keys and punctuation, from one value or bracket to the next.
typedef struct json_scan {
    map_loader *loader;
    const char *text;
    size_t length;
    size_t start, end;         ///< Of the token.
    size_t key_start, key_end; ///< Of the key just before it; equal if it has none.
    bool cells;                ///< The token is a whole array of cells.
    map_place place;           ///< Of the byte `placed`.
    size_t placed;
} json_scan;

/// False at the end of the text.
bool actli_json_next(json_scan *scan);

/// The place of the byte `at`, which is no earlier than the last one asked for.
map_place actli_json_place(json_scan *scan, size_t at);

/// Applies the limits before jansson builds its far larger tree, and checks what it will not see.
bool actli_json_check(json_scan scan);

/// Puts a short stand-in, and spaces, for each token that jansson must not see.
void actli_json_blank(json_scan scan, char *copy);

#endif
