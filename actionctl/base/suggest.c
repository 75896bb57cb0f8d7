// Finding the name that a misspelt one was meant to be.
#include "actli_base.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LENGTH = 64 };

static bool same_letter(char a, char b) {
    return a == b || ((a ^ b) == 32 && (a | 32) >= 'a' && (a | 32) <= 'z');
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/// Edits between two words, ignoring case, with a swap of neighbours as one.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best =
                    least(best, cost[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = least(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void actli_suggest(actli_suggestion *suggestion, const char *name) {
    const size_t length = name ? strlen(name) : 0;
    if (!length || length > MAX_LENGTH || suggestion->length > MAX_LENGTH) {
        return;
    }
    const size_t distance = edit_distance(suggestion->word, suggestion->length, name, length);
    if (distance <= (suggestion->length + 2) / 3 &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *actli_suggestion_text(actli_suggestion *suggestion) {
    if (!suggestion->best) {
        return "";
    }
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", suggestion->best);
    return suggestion->text;
}
