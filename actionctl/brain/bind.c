// Matches a brain's atoms and methods with the game's functions.
#include "brain/compiled.h"

#include <stdio.h>
#include <string.h>

enum { LIST_SIZE = 300 };

static bool read_number(const char *text, float *number) {
    char decimal[ACTLI_NUMBER_SIZE];
    const size_t length = strlen(text);
    if (length == 0 || length >= sizeof decimal || text[0] == '_' || text[length - 1] == '_' ||
        strspn(text, "0123456789_") != length) {
        return false;
    }
    memcpy(decimal, text, length + 1);
    char *point = strchr(decimal, '_');
    if (point) {
        *point = '.';
    }
    return actli_parse_float(decimal, length, number) == length;
}

static bool try_binding(brain_name *name, const actl_brain_binding *binding) {
    const size_t stem = strlen(binding->name) - 1;
    const char last = binding->name[stem];
    if (last != '*' && last != '#') {
        return strcmp(name->text, binding->name) == 0;
    }
    float number = 0;
    if (strncmp(name->text, binding->name, stem) != 0 ||
        (last == '#' && !read_number(name->text + stem, &number))) {
        return false;
    }
    name->argument = name->text + stem;
    name->number = number;
    return true;
}

static bool serves(const actl_brain_binding *binding, brain_kind kind) {
    return kind == BRAIN_ATOM ? binding->atom != NULL : binding->method != NULL;
}

static bool bind_name(brain_name *name, brain_kind kind, const actl_brain_desc *desc) {
    for (size_t i = 0; i < desc->binding_count; i++) {
        if (serves(&desc->bindings[i], kind) && try_binding(name, &desc->bindings[i])) {
            name->binding = desc->bindings[i];
            name->binding.name = name->text;
            return true;
        }
    }
    return false;
}

static actli_suggestion nearest_binding(const brain_name *name, brain_kind kind,
                                        const actl_brain_desc *desc) {
    actli_suggestion suggestion = {.word = name->text, .length = strlen(name->text)};
    for (size_t i = 0; i < desc->binding_count; i++) {
        if (serves(&desc->bindings[i], kind)) {
            actli_suggest(&suggestion, desc->bindings[i].name);
        }
    }
    return suggestion;
}

/// Where unbound names are allowed there are usually many, so they share one warning.
static void bind_kind(brain_reader *reader, brain_kind kind, const actl_brain_desc *desc) {
    brain_names *names = &reader->brain->names[kind];
    char list[LIST_SIZE] = "";
    size_t length = 0;
    size_t left_out = 0;
    const char *first = NULL;
    for (size_t i = 0; i < names->all.count; i++) {
        brain_name *name = &names->all.items[i];
        if (!name->first_use || bind_name(name, kind, desc)) {
            continue;
        }
        actli_suggestion nearest = nearest_binding(name, kind, desc);
        if (!desc->allow_unbound) {
            actli_error(&reader->source, name->first_use, "the game binds no %s '%s'%s",
                        actli_brain_kind_name(kind), name->text, actli_suggestion_text(&nearest));
            continue;
        }
        first = first ? first : name->at;
        char hint[sizeof nearest.text] = "";
        // Stricter than for an error, since the name may be right: 'fire' is no typo of 'flee'.
        if (nearest.best && nearest.distance <= nearest.length / 3) {
            snprintf(hint, sizeof hint, " (did you mean '%s'?)", nearest.best);
        }
        if (length + strlen(name->text) + strlen(hint) + sizeof ", " > sizeof list) {
            left_out++;
        } else {
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s%s",
                                       length ? ", " : "", name->text, hint);
        }
    }
    if (first) {
        actli_warning(&reader->source, first, "%ss that the game must bind: %s%s",
                      actli_brain_kind_name(kind), list, left_out ? " and more" : "");
    }
}

void actli_brain_bind(brain_reader *reader, const actl_brain_desc *desc) {
    bind_kind(reader, BRAIN_ATOM, desc);
    bind_kind(reader, BRAIN_METHOD, desc);
}
