// A backtracking matcher that works on the pattern's text. An atom is one character, a class or a
// group, and a repeat may follow it.
#include "formats/pattern.h"

#include <stdlib.h>

enum { MAX_PATTERN_BYTES = 256, MAX_DEPTH = 1000, STEP_COST = 8 };

/// A group that is being matched, and so what comes after its closing bracket.
typedef struct open_group {
    const char *atom, *text_start;
    long repeats; ///< How often it had matched before.
    const struct open_group *outer;
} open_group;

typedef struct matcher {
    map_loader *loader;
    map_place place;
    const char *pattern, *text;
    pattern_capture *captures;
    int depth;
} matcher;

typedef struct repeat {
    long least, most;
    bool lazy;
    const char *end; ///< NULL if it is faulty.
} repeat;

/// The end of the character, escape or class at `at`; NULL if the pattern ends inside it.
static const char *skip_token(const char *at) {
    if (*at == '\\') {
        return at[1] ? at + 2 : NULL;
    }
    if (*at != '[') {
        return *at ? at + 1 : NULL;
    }
    for (at++; *at && *at != ']'; at++) {
        at += *at == '\\' && at[1];
    }
    return *at ? at + 1 : NULL;
}

static const char *skip_atom(const char *at) {
    int depth = 0;
    do {
        depth += (*at == '(') - (*at == ')');
        at = skip_token(at);
    } while (at && depth > 0);
    return at;
}

static bool is_capture(const char *at) {
    return at[0] == '(' && at[1] != '?';
}

static repeat read_repeat(const char *at) {
    ACTLI_ASSERT(at);
    repeat found = {.least = *at != '*' && *at != '?', .most = 1, .end = at + 1};
    if (*at == '*' || *at == '+') {
        found.most = MAX_DEPTH;
    } else if (*at == '{') {
        char *end = NULL;
        found.most = found.least = strtol(at + 1, &end, 10);
        if (*end == ',') {
            const bool open_ended = end[1] == '}';
            found.most = strtol(end + 1, &end, 10);
            found.most = open_ended ? MAX_DEPTH : found.most;
        }
        found.end = *end == '}' ? end + 1 : NULL;
    } else if (*at != '?') {
        return (repeat){.least = 1, .most = 1, .end = at};
    }
    found.lazy = found.end && *found.end == '?';
    found.end = found.lazy ? found.end + 1 : found.end;
    return found;
}

static bool is_word_byte(char byte) {
    const char lower = actli_to_lower(byte);
    return (lower >= 'a' && lower <= 'z') || actli_is_ascii_digit(byte) || byte == '_';
}

/// Whether the byte is what a backslash and `letter` stand for.
static bool escape_matches(char letter, char byte) {
    const bool negated = actli_to_lower(letter) != letter;
    switch (actli_to_lower(letter)) {
    case 'd':
        return actli_is_ascii_digit(byte) != negated;
    case 'w':
        return is_word_byte(byte) != negated;
    case 's':
        return actli_is_blank(byte) != negated;
    default:
        return byte == letter;
    }
}

static bool token_matches(const char *token, char byte) {
    if (*token != '[') {
        return *token == '\\' ? escape_matches(token[1], byte) : *token == '.' || *token == byte;
    }
    const bool negated = token[1] == '^';
    bool found = false;
    for (const char *at = token + 1 + negated; *at != ']'; at++) {
        if (*at == '\\') {
            found |= escape_matches(*++at, byte);
        } else if (at[1] == '-' && at[2] != ']' && at[2] != '\\') {
            found |= byte >= at[0] && byte <= at[2];
            at += 2;
        } else {
            found |= *at == byte;
        }
    }
    return found != negated;
}

const char *actli_pattern_fault(const char *pattern) {
    if (strlen(pattern) > MAX_PATTERN_BYTES) {
        return "is longer than 256 bytes";
    }
    int depth = 0;
    int captures = 0;
    for (const char *at = pattern; *at;) {
        const char *end = skip_token(at);
        depth += (*at == '(') - (*at == ')');
        captures += is_capture(at);
        if (!end || depth < 0 || !read_repeat(end).end) {
            return "has an unmatched bracket or backslash";
        }
        const bool odd_escape = *at == '\\' && is_word_byte(at[1]) && !strchr("dDwWsS_", at[1]);
        const bool plain_group = strncmp(at, "(?:", 3) == 0;
        if (odd_escape || strchr("*+?{", *at) || (*at == '(' && at[1] == '?' && !plain_group)) {
            return "uses more than characters, classes, anchors, groups and repeats";
        }
        if (strchr("(|^$", *at)) {
            at = plain_group ? at + 3 : end;
        } else {
            at = read_repeat(end).end;
        }
    }
    if (depth > 0) {
        return "has an unmatched bracket or backslash";
    }
    return captures == PATTERN_CAPTURES ? NULL : "needs two groups in brackets, for x and for y";
}

static bool match_rest(matcher *self, const char *at, const char *text, const open_group *group);

/// Tries each alternative, from the first one at `at`.
static bool match_any(matcher *self, const char *at, const char *text, const open_group *group) {
    for (;; at++) {
        if (match_rest(self, at, text, group)) {
            return true;
        }
        while (*at && *at != '|' && *at != ')') {
            at = skip_atom(at);
            ACTLI_ASSERT(at);
        }
        if (*at != '|') {
            return false;
        }
    }
}

/// Goes on after an atom has matched `repeats` times: with the atom again, or with what follows it.
static bool match_repeats(matcher *self, const char *atom, long repeats, const char *text,
                          const open_group *group) {
    if (self->depth == MAX_DEPTH) {
        actli_load_fail(self->loader, ACTL_ERROR_CAPACITY, self->place,
                        "the pattern repeats something that may be empty");
    }
    if (!actli_load_reserve(self->loader, LIMIT_ROOM_STEPS, STEP_COST, self->place)) {
        return false;
    }
    self->depth++;
    const repeat wanted = read_repeat(skip_atom(atom));
    ACTLI_ASSERT(wanted.end); // The pattern has been checked for faults.
    const bool may_stop = repeats >= wanted.least;
    bool found = may_stop && wanted.lazy && match_rest(self, wanted.end, text, group);
    if (!found && repeats < wanted.most && *atom == '(') {
        const open_group inner = {atom, text, repeats, group};
        found = match_any(self, atom + (is_capture(atom) ? 1 : 3), text, &inner);
    } else if (!found && repeats < wanted.most && *text && token_matches(atom, *text)) {
        found = match_repeats(self, atom, repeats + 1, text + 1, group);
    }
    found = found || (may_stop && !wanted.lazy && match_rest(self, wanted.end, text, group));
    self->depth--;
    return found;
}

static bool close_group(matcher *self, const open_group *group, const char *text) {
    if (!match_repeats(self, group->atom, group->repeats + 1, text, group->outer)) {
        return false;
    }
    if (!is_capture(group->atom)) {
        return true;
    }
    size_t index = 0;
    for (const char *at = self->pattern; at && at < group->atom; at = skip_token(at)) {
        index += is_capture(at);
    }
    // A success returns through the last repeat first, and that is the one to keep.
    if (!self->captures[index].start) {
        self->captures[index] = (pattern_capture){group->text_start, text};
    }
    return true;
}

static bool match_rest(matcher *self, const char *at, const char *text, const open_group *group) {
    for (; *at == '^' || *at == '$'; at++) {
        if (*at == '^' ? text != self->text : *text != '\0') {
            return false;
        }
    }
    if (*at == '\0' || *at == '|' || *at == ')') {
        return !group || close_group(self, group, text);
    }
    return match_repeats(self, at, 0, text, group);
}

bool actli_pattern_match(map_loader *loader, map_place place, const char *pattern, const char *text,
                         pattern_capture captures[PATTERN_CAPTURES]) {
    matcher self = {loader, place, pattern, text, captures, 0};
    memset(captures, 0, PATTERN_CAPTURES * sizeof *captures);
    for (const char *start = text; *start; start++) {
        if (match_any(&self, pattern, start, NULL)) {
            return true;
        }
    }
    return false;
}
