// Makes a brain: reads it, checks it as a whole, and binds it.
#include "brain/compiled.h"

#include <string.h>

static void check_targets(brain_reader *reader) {
    const actl_brain *brain = reader->brain;
    const brain_names *names = &brain->names[BRAIN_STATE];
    for (size_t i = 0; i < brain->transitions.count && !reader->source.stopped; i++) {
        const brain_transition *transition = &brain->transitions.items[i];
        if (transition->target < 0 || brain->states[transition->target].at) {
            continue;
        }
        const char *text = names->all.items[transition->target].text;
        actli_suggestion suggestion = {.word = text, .length = strlen(text)};
        for (size_t state = 0; state < names->all.count; state++) {
            actli_suggest(&suggestion,
                          brain->states[state].at ? names->all.items[state].text : NULL);
        }
        actli_error(&reader->source, transition->at,
                    "transition to the undefined state '%s', which is only declared%s", text,
                    actli_suggestion_text(&suggestion));
    }
}

static void warn_of_unreachable(brain_reader *reader) {
    actl_brain *brain = reader->brain;
    const brain_names *names = &brain->names[BRAIN_STATE];
    bool *reached = actli_arena_allocate(&brain->arena, names->all.count, sizeof *reached);
    int32_t *queue = actli_arena_allocate(&brain->arena, names->all.count, sizeof *queue);
    if (!reached || !queue) {
        return;
    }
    size_t count = 0;
    queue[count++] = brain->initial;
    reached[brain->initial] = true;
    for (size_t next = 0; next < count; next++) {
        const brain_state *state = &brain->states[queue[next]];
        for (size_t i = 0; i < state->transition_count; i++) {
            const int32_t target = brain->transitions.items[state->first_transition + i].target;
            if (target >= 0 && !reached[target]) {
                reached[target] = true;
                queue[count++] = target;
            }
        }
    }
    for (size_t i = 0; i < names->all.count; i++) {
        if (brain->states[i].at && !reached[i]) {
            actli_warning(&reader->source, brain->states[i].at,
                          "the state '%s' is unreachable from the initial state '%s'",
                          names->all.items[i].text, names->all.items[brain->initial].text);
        }
    }
}

static void warn_of_unused(brain_reader *reader) {
    for (brain_kind kind = BRAIN_STATE; kind < BRAIN_KINDS; kind++) {
        const brain_names *names = &reader->brain->names[kind];
        for (size_t i = 0; i < names->all.count; i++) {
            const brain_name *name = &names->all.items[i];
            if (!name->first_use &&
                actli_brain_find(reader->brain, kind, name->text) == (int32_t)i) {
                actli_warning(&reader->source, name->at, "the %s '%s' is declared but %s",
                              actli_brain_kind_name(kind), name->text,
                              kind == BRAIN_STATE ? "undefined" : "unused");
            }
        }
    }
}

static void read_brain(brain_reader *reader, const actl_brain_desc *desc) {
    actl_brain *brain = reader->brain;
    // A text that is too large is refused before it is looked at, and needs no copy.
    if (reader->source.length <= ACTLI_MAX_TEXT_BYTES) {
        reader->source.text =
            actli_arena_string(&brain->arena, reader->source.text, reader->source.length);
    }
    brain->source = (actli_source){.file = actli_arena_text(&brain->arena, desc->path),
                                   .text = reader->source.text,
                                   .length = reader->source.length};
    if (brain->arena.failed) {
        actli_out_of_memory(&reader->source);
        return;
    }
    actli_lexer_start(&reader->lexer, &reader->source, &brain->arena);
    if (actli_brain_parse(reader) && !brain->arena.failed) {
        check_targets(reader);
        if (brain->initial >= 0) {
            if (!desc->skip_remarks) {
                warn_of_unused(reader);
                warn_of_unreachable(reader);
            }
            actli_brain_bind(reader, desc);
        } else if (reader->source.error_count == 0) {
            actli_error(&reader->source, reader->lexer.previous_end,
                        "the brain defines no state; begin one with 'state: name'");
        }
    }
    if (brain->arena.failed) {
        actli_out_of_memory(&reader->source);
    }
}

static actl_result check_desc(const actl_brain_desc *desc, actl_error *error) {
    if (!desc->text && !desc->path) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "a brain needs 'text' or 'path'");
    }
    for (size_t i = 0; i < desc->binding_count; i++) {
        const actl_brain_binding *binding = desc->bindings ? &desc->bindings[i] : NULL;
        if (!binding || !binding->name || !binding->name[0] ||
            (!binding->atom && !binding->method)) {
            return actli_fail(error, ACTL_ERROR_ARGUMENT,
                              "binding %zu needs a name, and an atom or a method", i);
        }
    }
    return ACTL_OK;
}

actl_brain *actl_brain_create(const actl_brain_desc *given, actl_error *error) {
    actl_brain_desc desc;
    if (actli_read_desc(&desc, sizeof desc, given, error) != ACTL_OK) {
        return NULL;
    }
    actl_error fault = {0};
    char *contents = NULL;
    if (check_desc(&desc, &fault) == ACTL_OK && !desc.text) {
        contents =
            actli_read_file(&desc.allocator, desc.path, ACTLI_MAX_TEXT_BYTES, &desc.length, &fault);
        desc.text = contents;
    }
    if (fault.code != ACTL_OK || !desc.text) {
        if (error) {
            *error = fault;
        }
        if (desc.report) {
            desc.report(&fault, desc.report_user);
        }
        return NULL;
    }
    actli_arena arena = {.allocator = desc.allocator};
    brain_reader reader = {.brain = actli_arena_allocate(&arena, 1, sizeof(actl_brain)),
                           .source = {.file = desc.path,
                                      .text = desc.text,
                                      .length = desc.length ? desc.length : strlen(desc.text),
                                      .report = desc.report,
                                      .report_user = desc.report_user,
                                      .error = error}};
    if (reader.brain) {
        reader.brain->arena = arena;
        read_brain(&reader, &desc);
    } else {
        actli_out_of_memory(&reader.source);
    }
    actli_release(&desc.allocator, contents);
    if (reader.source.error_count) {
        actl_brain_destroy(reader.brain);
        return NULL;
    }
    return reader.brain;
}

void actl_brain_destroy(actl_brain *brain) {
    if (brain) {
        actli_arena_release(&brain->arena);
    }
}
