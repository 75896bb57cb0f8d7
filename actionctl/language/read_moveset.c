// Reads a moveset, and the declarations in it other than actions.
#include "language/document.h"

#include <string.h>

static const char moveset_words[] = "tick_rate remove keep passive adhoc change param number fact "
                                    "tag predicate resource modify never allow assume";
enum declaration {
    TICK_RATE,
    REMOVE,
    KEEP,
    PASSIVE,
    ADHOC,
    CHANGE,
    PARAM,
    NUMBER,
    FACT,
    TAG,
    PREDICATE,
    RESOURCE,
    MODIFY,
    NEVER,
    ALLOW,
    ASSUME,
};

/// Stands for a predicate until the game's is bound, and is false.
static bool unbound_predicate(const actl_state *state, const actl_context *context) {
    (void)state;
    (void)context;
    return false;
}

/// Reads `[= true] [transient]` or `means CONDITION`.
static void read_fact_value(actli_document *document, actl_fact_desc *fact) {
    actli_lexer *lexer = &document->lexer;
    if (actli_accept(lexer, "means")) {
        fact->means = actli_read_condition(document);
    } else if (actli_accept(lexer, "=")) {
        fact->initial = actli_accept(lexer, "true");
        if (!fact->initial && !actli_accept(lexer, "false")) {
            actli_expected(lexer, "'true' or 'false' (to name a condition, write 'means' for '=')");
        }
    }
    fact->transient = !fact->means && actli_accept(lexer, "transient");
}

static void read_facts(actli_document *document, actli_draft *draft, enum declaration kind) {
    do {
        actl_fact_desc fact = {.name = actli_read_name(document, "a name"),
                               .tag = kind == TAG,
                               .predicate = kind == PREDICATE ? unbound_predicate : NULL};
        if (!fact.name) {
            return;
        }
        if (kind == FACT) {
            read_fact_value(document, &fact);
        }
        (void)ACTLI_APPEND(&document->arena, &draft->facts, fact);
    } while (actli_accept(&document->lexer, ","));
}

static void read_resource(actli_document *document, actli_draft *draft) {
    enum { MAX, RATE, START };
    actl_resource_desc resource = {.name = actli_read_name(document, "a resource's name")};
    actli_fields fields = {
        .what = "a field of a resource", .words = "max rate start refill", .owner = resource.name};
    const size_t errors = document->source.error_count;
    if (!resource.name || !actli_open_fields(document, &fields)) {
        draft->whole = false;
        return;
    }
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        if (field == MAX && document->lexer.token.kind == ACTLI_TOKEN_NAME) {
            resource.max_param = actli_read_name(document, "a parameter's name");
        } else if (field == MAX) {
            resource.max = actli_read_number(document);
        } else if (field == RATE) {
            resource.rate = actli_read_number(document);
        } else if (field == START) {
            resource.start = actli_read_number(document);
            resource.has_start = true;
        } else {
            resource.refill = actli_read_condition(document);
        }
    }
    if (!(fields.seen & 1U << MAX) && errors == document->source.error_count) {
        actli_error(&document->source, actli_origin_of(document, resource.name),
                    "resource '%s' needs a 'max'", resource.name);
    }
    (void)ACTLI_APPEND(&document->arena, &draft->resources, resource);
}

static void read_modifier(actli_document *document, actli_draft *draft) {
    enum { WHEN, SCALE, ADD, SET };
    actl_modifier_desc modifier = {.param = actli_read_name(document, "a parameter's name")};
    actli_fields fields = {
        .what = "a field of a modifier", .words = "when scale add set", .owner = modifier.param};
    if (!modifier.param || !actli_open_fields(document, &fields)) {
        return;
    }
    for (int32_t field; (field = actli_next_field(document, &fields)) >= 0;) {
        if (field == WHEN) {
            modifier.when = actli_read_condition(document);
        } else if (field == SCALE) {
            modifier.scale = actli_read_number(document);
            modifier.replace = modifier.scale == 0; // The descriptor's zero would mean 1.
        } else {
            modifier.add = actli_read_number(document);
            modifier.replace |= field == SET;
        }
    }
    if (fields.seen & 1U << SET && fields.seen & (1U << SCALE | 1U << ADD)) {
        actli_error(&document->source, actli_origin_of(document, modifier.param),
                    "a modifier with 'set' cannot also have 'scale' or 'add'");
    }
    (void)ACTLI_APPEND(&document->arena, &draft->modifiers, modifier);
}

static void read_rule(actli_document *document, actli_string_list *list) {
    const char *rule = actli_read_condition(document);
    if (rule) {
        (void)ACTLI_APPEND(&document->arena, list, rule);
    }
}

static void read_declaration(actli_document *document, actli_draft *draft, enum declaration kind) {
    switch (kind) {
    case TICK_RATE:
        draft->desc.tick_rate = actli_read_whole(document, "a tick rate", 1, ACTLI_MAX_TICK_RATE);
        break;
    case REMOVE:
        actli_extend_names(document, &draft->removed, "an inherited action's name");
        break;
    case KEEP:
        actli_extend_names(document, &draft->kept, "an inherited action's name");
        break;
    case PASSIVE:
        actli_read_action(document, draft, ACTL_PASSIVE);
        break;
    case ADHOC:
        actli_read_action(document, draft, ACTL_ADHOC);
        break;
    case CHANGE:
        actli_read_action(document, draft, (actl_action_kind)0);
        break;
    case PARAM:
    case NUMBER:
        actli_read_param(document, kind == PARAM ? &draft->params : &draft->numbers);
        break;
    case FACT:
    case TAG:
    case PREDICATE:
        read_facts(document, draft, kind);
        break;
    case RESOURCE:
        read_resource(document, draft);
        break;
    case MODIFY:
        read_modifier(document, draft);
        break;
    case NEVER:
        read_rule(document, &draft->rules);
        break;
    case ASSUME:
        read_rule(document, &draft->assumptions);
        break;
    case ALLOW:
        read_rule(document, &draft->allowed);
        break;
    }
}

static bool read_heading(actli_document *document, actli_draft *draft) {
    draft->desc.name = actli_read_name(document, "a moveset's name");
    if (!draft->desc.name) {
        return false;
    }
    if (actli_accept(&document->lexer, "extends")) {
        draft->extends = actli_read_name(document, "the name of a moveset to extend");
        if (!draft->extends) {
            return false;
        }
    } else if (!actli_is(&document->lexer, "{")) {
        actli_expected_word(&document->lexer, "'extends' or '{'", "extends");
        return false;
    }
    return true;
}

static void link_to_earlier(actli_document *document, actli_draft *draft) {
    for (size_t i = 0; i < document->draft_count; i++) {
        const char *earlier = document->drafts[i]->desc.name;
        if (strcmp(earlier, draft->desc.name) == 0) {
            actli_error(&document->source, actli_origin_of(document, draft->desc.name),
                        "moveset '%s' is defined twice", earlier);
        }
        if (draft->extends && strcmp(earlier, draft->extends) == 0) {
            draft->parent = document->drafts[i];
        }
    }
}

static void read_moveset(actli_document *document) {
    actli_draft *draft = actli_arena_allocate(&document->arena, 1, sizeof *draft);
    if (!draft) {
        return;
    }
    draft->document = document;
    draft->whole = read_heading(document, draft);
    if (!draft->desc.name) {
        return;
    }
    link_to_earlier(document, draft);
    document->drafts[document->draft_count++] = draft;
    actli_fields fields = {.what = "a declaration, such as 'passive', 'adhoc', 'param' or 'fact'",
                           .words = moveset_words,
                           .owner = draft->desc.name,
                           .repeatable = ~(1U << TICK_RATE)};
    if (draft->whole && actli_open_fields(document, &fields)) {
        for (int32_t kind; (kind = actli_next_field(document, &fields)) >= 0;) {
            read_declaration(document, draft, (enum declaration)kind);
        }
    }
    draft->whole &= fields.closed;
    draft->desc.remove = actli_join_names(document, &draft->removed);
    draft->desc.keep = actli_join_names(document, &draft->kept);
}

void actli_read_movesets(actli_document *document) {
    actli_lexer *lexer = &document->lexer;
    actli_lexer_start(lexer, &document->source, &document->arena);
    while (actli_next_item(lexer, ACTLI_ITEM_MOVESET)) {
        const size_t errors = document->source.error_count;
        if (document->draft_count == ACTLI_MAX_MOVESETS) {
            actli_fatal(&document->source, ACTL_ERROR_CAPACITY, lexer->token.at,
                        "a text may have at most %d movesets", ACTLI_MAX_MOVESETS);
            break;
        }
        read_moveset(document);
        if (errors != document->source.error_count) {
            actli_skip_to_item(lexer);
        }
    }
    if (document->arena.failed) {
        actli_out_of_memory(&document->source);
    }
}
