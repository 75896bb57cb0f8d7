// The public ways to read a text, and the order in which its diagnostics come out.
#include "language/document.h"
#include "moveset/compiled.h"

#include <stdio.h>
#include <string.h>

/// Reading and building each find faults of their own, which are held to be given in line order.
typedef struct held_diagnostic {
    actl_error error;
    struct held_diagnostic *next;
} held_diagnostic;

typedef struct load {
    actli_document document;
    actl_moveset_text_desc desc;
    held_diagnostic *diagnostics;
    held_diagnostic spare; ///< For the error that memory ran out, which cannot be allocated.
} load;

/// Those with no place, such as "too many errors", go last.
static bool precedes(const actl_error *a, const actl_error *b) {
    return a->line &&
           (!b->line || a->line < b->line || (a->line == b->line && a->column < b->column));
}

static void hold(const actl_error *error, void *user) {
    load *job = user;
    held_diagnostic *held = error->code == ACTL_ERROR_MEMORY
                                ? &job->spare
                                : actli_arena_allocate(&job->document.arena, 1, sizeof *held);
    if (!held) {
        return;
    }
    held_diagnostic **link = &job->diagnostics;
    while (*link && !precedes(error, &(*link)->error)) {
        link = &(*link)->next;
    }
    *held = (held_diagnostic){*error, *link};
    *link = held;
}

static actl_result read_desc(actl_moveset_text_desc *copy, const actl_moveset_text_desc *desc,
                             actl_error *error) {
    static const actl_moveset_text_desc defaults = {0};
    const actl_result result = actli_read_desc(copy, sizeof *copy, desc ? desc : &defaults, error);
    bool whole = (copy->behaviours || !copy->behaviour_count) &&
                 (copy->predicates || !copy->predicate_count) && (copy->bases || !copy->base_count);
    for (size_t i = 0; whole && i < copy->base_count; i++) {
        whole = copy->bases[i] != NULL;
    }
    return whole ? result
                 : actli_fail(error, ACTL_ERROR_ARGUMENT,
                              "an array of the descriptor, or one of its bases, is NULL");
}

static void split_game_params(actli_document *document, const char *list) {
    while (list && *(list += strspn(list, " "))) {
        const size_t length = strcspn(list, " ");
        (void)ACTLI_APPEND(&document->arena, &document->game_params,
                           actli_arena_string(&document->arena, list, length));
        list += length;
    }
}

static actl_result begin(load *job, const char *text, size_t length,
                         const actl_moveset_text_desc *desc, actl_error *error) {
    *job = (load){0};
    const actl_result result = read_desc(&job->desc, desc, error);
    if (result != ACTL_OK) {
        return result;
    }
    if (!text) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the text is NULL");
    }
    job->document.arena.allocator = job->desc.allocator;
    job->document.source = (actli_source){
        .file = job->desc.path, .text = text, .length = length, .report = hold, .report_user = job};
    split_game_params(&job->document, job->desc.params);
    actli_read_movesets(&job->document);
    return ACTL_OK;
}

/// Gives out the diagnostics, and returns the first error's code.
static actl_result deliver(load *job, actl_error *error) {
    if (job->document.arena.failed && job->spare.error.code != ACTL_ERROR_MEMORY) {
        job->document.source.stopped = false;
        actli_out_of_memory(&job->document.source);
    }
    // Other errors may be echoes of a failed allocation.
    const held_diagnostic *held = job->diagnostics;
    if (job->spare.error.code == ACTL_ERROR_MEMORY) {
        job->spare.next = NULL;
        held = &job->spare;
    }
    actl_result result = ACTL_OK;
    for (; held; held = held->next) {
        if (!held->error.warning && result == ACTL_OK) {
            result = held->error.code;
            if (error) {
                *error = held->error;
            }
        }
        if (job->desc.report) {
            job->desc.report(&held->error, job->desc.report_user);
        }
    }
    return result;
}

static void end(load *job) {
    for (size_t i = 0; i < job->document.draft_count; i++) {
        actl_moveset_destroy(job->document.drafts[i]->built);
    }
    actli_arena_release(&job->document.arena);
}

static actli_draft *choose(load *job) {
    actli_document *document = &job->document;
    const char *name = job->desc.name;
    actli_suggestion nearest = {.word = name, .length = name ? strlen(name) : 0};
    for (size_t i = document->draft_count; i-- > 0;) {
        if (!name || strcmp(document->drafts[i]->desc.name, name) == 0) {
            return document->drafts[i];
        }
        actli_suggest(&nearest, document->drafts[i]->desc.name);
    }
    if (!document->source.error_count && name) {
        actli_fatal(&document->source, ACTL_ERROR_NOT_FOUND, NULL, "there is no moveset '%s'%s",
                    name, actli_suggestion_text(&nearest));
    } else if (!document->source.error_count) {
        actli_fatal(&document->source, ACTL_ERROR_NOT_FOUND, NULL,
                    "there is no moveset in the text");
    }
    return NULL;
}

/// Builds a draft after its ancestors, and keeps none of theirs.
static void build_with_ancestors(load *job, actli_draft *draft) {
    if (draft->parent) {
        build_with_ancestors(job, draft->parent);
    }
    actli_build_draft(&job->document, draft, &job->desc);
    if (draft->parent) {
        actl_moveset_destroy(draft->parent->built);
        draft->parent->built = NULL;
    }
}

actl_moveset *actl_moveset_parse(const char *text, size_t length,
                                 const actl_moveset_text_desc *desc, actl_error *error) {
    load job;
    if (begin(&job, text, length, desc, error) != ACTL_OK) {
        return NULL;
    }
    actli_draft *draft = choose(&job);
    if (draft) {
        build_with_ancestors(&job, draft);
    }
    actl_moveset *moveset = NULL;
    if (deliver(&job, error) == ACTL_OK && draft) {
        moveset = draft->built;
        draft->built = NULL;
    }
    end(&job);
    return moveset;
}

actl_moveset *actl_moveset_load(const char *path, const actl_moveset_text_desc *desc,
                                actl_error *error) {
    actl_moveset_text_desc own;
    if (read_desc(&own, desc, error) != ACTL_OK) {
        return NULL;
    }
    own.path = path;
    actl_error unread;
    size_t length;
    char *text = actli_read_file(&own.allocator, path, ACTLI_MAX_TEXT_BYTES, &length, &unread);
    if (!text) {
        if (own.report) {
            own.report(&unread, own.report_user);
        }
        if (error) {
            *error = unread;
        }
        return NULL;
    }
    actl_moveset *moveset = actl_moveset_parse(text, length, &own, error);
    actli_release(&own.allocator, text);
    return moveset;
}

actl_result actl_moveset_visit(const char *text, size_t length, const actl_moveset_text_desc *desc,
                               actl_visit_fn *visit, void *user, actl_error *error) {
    load job;
    actl_result result = begin(&job, text, length, desc, error);
    if (result != ACTL_OK) {
        return result;
    }
    actli_document *document = &job.document;
    for (size_t i = 0; i < document->draft_count; i++) {
        actli_build_draft(document, document->drafts[i], &job.desc);
    }
    result = deliver(&job, error);
    for (size_t i = 0; visit && result == ACTL_OK && i < document->draft_count; i++) {
        visit(document->drafts[i]->built, document->drafts[i], user);
    }
    end(&job);
    return result;
}

/// The draft's own copy of a name or a condition, or NULL.
static const char *declared(const actli_draft *draft, actl_declaration what, const char *name) {
    int32_t found;
    switch (what) {
    case ACTL_DECLARED_ACTION:
        found = ACTLI_FIND(draft->actions.items, draft->actions.count, name);
        return found < 0 ? NULL : draft->actions.items[found].name;
    case ACTL_DECLARED_FACT:
        found = ACTLI_FIND(draft->facts.items, draft->facts.count, name);
        return found < 0 ? NULL : draft->facts.items[found].name;
    case ACTL_DECLARED_RESOURCE:
        found = ACTLI_FIND(draft->resources.items, draft->resources.count, name);
        return found < 0 ? NULL : draft->resources.items[found].name;
    case ACTL_DECLARED_CONDITION:
        found = ACTLI_FIND(draft->rules.items, draft->rules.count, name);
        if (found >= 0) {
            return draft->rules.items[found];
        }
        found = ACTLI_FIND(draft->assumptions.items, draft->assumptions.count, name);
        if (found >= 0) {
            return draft->assumptions.items[found];
        }
        found = ACTLI_FIND(draft->modifiers.items, draft->modifiers.count, name);
        return found < 0 ? NULL : draft->modifiers.items[found].when;
    }
    return NULL;
}

bool actl_source_locate(const actl_source_map *map, actl_declaration what, const char *name,
                        actl_error *place) {
    if (!map || !place) {
        return false;
    }
    const char *copy = NULL;
    for (const actli_draft *draft = map; draft && !copy; draft = draft->parent) {
        copy = declared(draft, what, name);
    }
    const actli_source *source = &map->document->source;
    const char *at = actli_origin_of(map->document, copy ? copy : map->desc.name);
    *place = (actl_error){0};
    snprintf(place->file, sizeof place->file, "%s", source->file ? source->file : "");
    if (at) {
        actli_locate(source, at, place);
    }
    return copy != NULL;
}
