// The three name spaces of a brain.
#include "brain/compiled.h"

#include <stdio.h>
#include <string.h>

const char *actli_brain_kind_name(brain_kind kind) {
    static const char *const words[BRAIN_KINDS] = {"state", "atom", "method"};
    return words[kind];
}

void actli_brain_index(brain_reader *reader) {
    for (brain_kind kind = BRAIN_STATE; kind < BRAIN_KINDS; kind++) {
        brain_names *names = &reader->brain->names[kind];
        names->index = actli_index_names(&reader->brain->arena, names->all.items, names->all.count,
                                         sizeof(brain_name));
        for (size_t i = 0; i < names->index.count; i++) {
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

bool actl_brain_describe(const actl_brain *brain, actl_brain_list list, size_t index,
                         actl_brain_word *word) {
    const brain_name *name = actl_brain_name(brain, list, index)
                                 ? &brain->names[list - ACTL_BRAIN_STATES].all.items[index]
                                 : NULL;
    if (!name || !name->first_use || !word) {
        return false;
    }
    *word = (actl_brain_word){.name = name->text,
                              .argument = name->argument,
                              .atom = name->binding.atom,
                              .method = name->binding.method};
    snprintf(word->place.file, sizeof word->place.file, "%s",
             brain->source.file ? brain->source.file : "");
    actli_locate(&brain->source, name->first_use, &word->place);
    return true;
}
