// Matches a call's arguments against a step's `parameters`, and describes those for messages.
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
    static const char letters[] = "tnscao.";
    static const char *const names[] = {"text", "number", "step", "case", "state", "option", "any"};
    ACTLI_ASSERT(kind && strchr(letters, kind));
    return names[strchr(letters, kind) - letters];
}

void actli_describe_signature(const char *parameters, char *buffer, size_t capacity) {
    snprintf(buffer, capacity, "(");
    for (const char *at = parameters; *at; at++) {
        const size_t used = strlen(buffer);
        const char *comma = buffer[used - 1] == '(' ? "" : ", ";
        if (*at == ' ') {
            snprintf(buffer + used, capacity - used, ") or (");
        } else if (at[1] == '?') {
            snprintf(buffer + used, capacity - used, "%s[%s]", comma, actli_kind_name(*at));
        } else if (*at != '?' && *at != '*') {
            snprintf(buffer + used, capacity - used, "%s%s%s", comma, actli_kind_name(*at),
                     at[1] == '*' ? "..." : "");
        }
    }
    const size_t used = strlen(buffer);
    snprintf(buffer + used, capacity - used, ")");
}
