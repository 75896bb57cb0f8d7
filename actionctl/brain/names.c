// The three name spaces of a brain.
#include "brain/compiled.h"

#include <stdlib.h>
#include <string.h>

const char *actli_brain_kind_name(brain_kind kind) {
    static const char *const words[BRAIN_KINDS] = {"state", "atom", "method"};
    return words[kind];
}

static int compare_names(const void *left, const void *right) {
    const brain_name *a = *(const brain_name *const *)left;
    const brain_name *b = *(const brain_name *const *)right;
    const int order = strcmp(a->text, b->text);
    return order ? order : (a > b) - (a < b);
}

int32_t actli_brain_find(const actl_brain *brain, brain_kind kind, const char *text) {
    const brain_names *names = &brain->names[kind];
    size_t low = 0;
    size_t high = names->all.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(names->sorted[middle]->text, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool found = low < names->all.count && strcmp(names->sorted[low]->text, text) == 0;
    return found ? (int32_t)(names->sorted[low] - names->all.items) : -1;
}

void actli_brain_index(brain_reader *reader) {
    for (brain_kind kind = BRAIN_STATE; kind < BRAIN_KINDS; kind++) {
        brain_names *names = &reader->brain->names[kind];
        const size_t count = names->all.count;
        names->sorted = actli_arena_allocate(&reader->brain->arena, count, sizeof *names->sorted);
        if (!names->sorted) {
            return;
        }
        for (size_t i = 0; i < count; i++) {
            names->sorted[i] = &names->all.items[i];
        }
        qsort(names->sorted, count, sizeof *names->sorted, compare_names);
        for (size_t i = 0; i < count; i++) {
            const brain_name *name = &names->all.items[i];
            if (actli_brain_find(reader->brain, kind, name->text) != (int32_t)i) {
                actli_error(&reader->source, name->at, "duplicate %s '%s': it is already declared",
                            actli_brain_kind_name(kind), name->text);
            }
        }
    }
}

static void report_undeclared(brain_reader *reader, brain_kind kind, const char *text,
                              const char *at) {
    const char *word = actli_brain_kind_name(kind);
    const brain_names *names = &reader->brain->names[kind];
    actli_suggestion suggestion = {.word = text, .length = strlen(text)};
    for (size_t i = 0; i < names->all.count; i++) {
        actli_suggest(&suggestion, names->all.items[i].text);
    }
    if (suggestion.best) {
        actli_error(&reader->source, at, "undeclared %s '%s'%s", word, text,
                    actli_suggestion_text(&suggestion));
        return;
    }
    for (brain_kind other = BRAIN_STATE; other < BRAIN_KINDS; other++) {
        if (actli_brain_find(reader->brain, other, text) >= 0) {
            actli_error(&reader->source, at, "undeclared %s '%s': it is in '%ss', but not in '%ss'",
                        word, text, actli_brain_kind_name(other), word);
            return;
        }
    }
    actli_error(&reader->source, at, "undeclared %s '%s'; add it to '%ss'", word, text, word);
}

/// Names are used in the order of the text, so each count goes on from the last.
static int32_t line_of(brain_reader *reader, const char *at) {
    const char *from = reader->source.text + reader->counted;
    ACTLI_ASSERT(at >= from);
    actl_error place;
    actli_locate(&(actli_source){.text = from, .length = (size_t)(at - from)}, at, &place);
    reader->counted = (size_t)(at - reader->source.text);
    reader->line_breaks += place.line - 1;
    return reader->line_breaks + 1;
}

int32_t actli_brain_use(brain_reader *reader, brain_kind kind, const char *text, const char *at) {
    const int32_t index = actli_brain_find(reader->brain, kind, text);
    if (index >= 0) {
        brain_name *name = &reader->brain->names[kind].all.items[index];
        if (!name->first_use) {
            name->first_use = at;
            name->line = line_of(reader, at);
        }
    } else if (!reader->source.stopped) {
        report_undeclared(reader, kind, text, at);
    }
    return index;
}

const char *actl_brain_name(const actl_brain *brain, actl_brain_list list, size_t index) {
    if (!brain || list < ACTL_BRAIN_STATES || list > ACTL_BRAIN_METHODS) {
        return NULL;
    }
    const brain_names *names = &brain->names[list - ACTL_BRAIN_STATES];
    return index < names->all.count ? names->all.items[index].text : NULL;
}
