// Comparing the names that users write.
#ifndef ACTLI_NAMES_H
#define ACTLI_NAMES_H

#include "actli_base.h"

/// Whether `name` is one of `names`, which are separated by single spaces.
static inline bool actli_is_one_of(const char *name, const char *names) {
    const size_t length = strlen(name);
    for (const char *at = names; length && (at = strstr(at, name)); at += length) {
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || !at[length])) {
            return true;
        }
    }
    return false;
}

/// `door1` and `door2` are two of a series, and no misspelling.
static inline bool actli_differ_in_digits_only(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

/// Whether a name that may well be right is so near its suggestion that it looks misspelt.
static inline bool actli_is_near_miss(const actli_suggestion *nearest) {
    return nearest->best && nearest->distance <= 1 + nearest->length / 8 && nearest->length >= 3 &&
           !actli_differ_in_digits_only(nearest->best, nearest->word);
}

#endif
