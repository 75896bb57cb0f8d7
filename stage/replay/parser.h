// What the reader of lines and the reader of files share.
#ifndef ACTLI_PARSER_H
#define ACTLI_PARSER_H

#include "entries.h"

enum { ACTLI_WORD_SIZE = 64 };

typedef struct actli_replay_parser {
    actl_replay *replay;
    actl_error *error;
    int32_t line;
    const char *start, *end; ///< Of the line.
    const char *at;
    const char *word; ///< The last one read, which is where an error points.
    size_t length;
    char lower[ACTLI_WORD_SIZE]; ///< That word in lower case, cut short if it is longer.
} actli_replay_parser;

/// Adds the next line, given without its ending, to the replay. On a fault it fills `error`.
bool actli_parse_replay_line(actli_replay_parser *p, const char *start, const char *end);

#endif
