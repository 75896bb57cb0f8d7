// The little language of a step's `parameters`.
#include "scenario/definition.h"

#include <stdio.h>
#include <string.h>

bool actli_signature_is_valid(const char *parameters) {
    bool after_letter = false;
    for (const char *at = parameters; *at; at++) {
        const bool letter = *at == ACTLI_KIND_TEXT || *at == ACTLI_KIND_NUMBER;
        if (!letter && *at != ' ' && !(after_letter && (*at == '?' || *at == '*'))) {
            return false;
        }
        after_letter = letter;
    }
    return true;
}

/// Matches the form at `at`, from the argument `index` on. It backtracks only over `?` and `*`.
static bool form_matches(const char *at, uint32_t index, uint32_t count,
                         char (*kind)(uint32_t index, void *user), void *user) {
    for (; *at && *at != ' '; at++) {
        const bool repeats = at[1] == '*';
        const bool optional = repeats || at[1] == '?';
        do {
            if (optional && form_matches(at + 2, index, count, kind, user)) {
                return true;
            }
            if (index == count) {
                return false;
            }
            const char found = kind(index++, user);
            if (found != *at && found != ACTLI_KIND_ANY) {
                return false;
            }
        } while (repeats);
        at += optional;
    }
    return index == count;
}

bool actli_signature_matches(const char *parameters, uint32_t count,
                             char (*kind)(uint32_t index, void *user), void *user) {
    for (const char *form = parameters;; form++) {
        if (form_matches(form, 0, count, kind, user)) {
            return true;
        }
        form = strchr(form, ' ');
        if (!form) {
            return false;
        }
    }
}

const char *actli_kind_name(char kind) {
    switch (kind) {
    case ACTLI_KIND_TEXT:
        return "text";
    case ACTLI_KIND_NUMBER:
        return "number";
    case ACTLI_KIND_STEP:
        return "step";
    case ACTLI_KIND_CASE:
        return "case";
    case ACTLI_KIND_STATE:
        return "state";
    case ACTLI_KIND_OPTION:
        return "option";
    default:
        return "any";
    }
}

void actli_describe_signature(const char *parameters, char *buffer, size_t capacity) {
    snprintf(buffer, capacity, "(");
    for (const char *at = parameters; *at; at++) {
        const size_t used = strlen(buffer);
        if (*at == ' ') {
            snprintf(buffer + used, capacity - used, ") or (");
        } else if (*at != '?' && *at != '*') {
            const char *shape = at[1] == '?' ? "]" : at[1] == '*' ? "..." : "";
            snprintf(buffer + used, capacity - used, "%s%s%s%s",
                     buffer[used - 1] == '(' ? "" : ", ", at[1] == '?' ? "[" : "",
                     actli_kind_name(*at), shape);
        }
    }
    const size_t used = strlen(buffer);
    snprintf(buffer + used, capacity - used, ")");
}
