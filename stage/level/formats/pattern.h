// The regular expressions by which a Tiled world finds its maps. They have Perl's syntax for
// characters, classes, anchors, groups, alternatives and repeats, and match bytes.
#ifndef LEVEL_PATTERN_H
#define LEVEL_PATTERN_H

#include "loader.h"

enum { PATTERN_CAPTURES = 2 };

typedef struct pattern_capture {
    const char *start, *end;
} pattern_capture;

/// What is wrong with a pattern, such as "has an unclosed bracket"; or NULL.
const char *actli_pattern_fault(const char *pattern);

/// Whether a pattern with no fault matches somewhere in `text`. One that takes too long fails the
/// load at `place`.
bool actli_pattern_match(map_loader *loader, map_place place, const char *pattern, const char *text,
                         pattern_capture captures[PATTERN_CAPTURES]);

#endif
