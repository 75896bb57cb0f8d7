// From a draft to a moveset: binds the game's names, builds, and puts faults at their source.
#include "language/document.h"
#include "moveset/build.h"
#include "moveset/compiled.h"

#include <string.h>

static const char *const stock_names[] = {"basic", "hero", "precision", "prop"};

typedef struct build {
    actli_document *document;
    actli_draft *draft;
    const actl_moveset_text_desc *desc;
} build;

/// Where the field with this keyword was written in an action, a resource or a moveset; or NULL.
static const char *field_at(const actli_document *document, const char *owner, const char *word) {
    for (size_t i = 0; owner && word && i < document->fields.count; i++) {
        const actli_field_place *field = &document->fields.items[i];
        if (field->owner == owner && actli_token_is(field->word, word)) {
            return field->word.at;
        }
    }
    return NULL;
}

static void report_at_source(const actl_error *error, const char *copy, const char *field,
                             void *user) {
    const build *job = user;
    const char *at = field_at(job->document, copy, field);
    at = at ? at : actli_origin_of(job->document, copy);
    if (!at && error->code != ACTL_ERROR_MEMORY) {
        at = actli_origin_of(job->document, job->draft->desc.name);
    }
    actli_relay(&job->document->source, error, at);
}

static void bind_predicate(const build *job, actl_fact_desc *fact) {
    const actl_moveset_text_desc *desc = job->desc;
    const int32_t found = ACTLI_FIND(desc->predicates, desc->predicate_count, fact->name);
    if (found >= 0 && desc->predicates[found].predicate) {
        fact->predicate = desc->predicates[found].predicate;
        return;
    }
    actli_suggestion nearest =
        ACTLI_NEAREST(desc->predicates, found < 0 ? desc->predicate_count : 0, fact->name);
    (desc->allow_unbound ? actli_warning : actli_error)(
        &job->document->source, actli_origin_of(job->document, fact->name),
        "predicate '%s' is not bound: the game must give it when it loads this moveset%s",
        fact->name, actli_suggestion_text(&nearest));
}

static void report_unknown_base(const build *job) {
    const char *name = job->draft->extends;
    actli_suggestion nearest = {.word = name, .length = strlen(name)};
    for (size_t i = 0; job->document->drafts[i] != job->draft; i++) {
        actli_suggest(&nearest, job->document->drafts[i]->desc.name);
    }
    for (size_t i = 0; i < job->desc->base_count; i++) {
        actli_suggest(&nearest, actl_moveset_describe(job->desc->bases[i])->name);
    }
    ACTLI_SUGGEST(&nearest, stock_names, ACTLI_COUNT(stock_names));
    actli_error(&job->document->source, actli_origin_of(job->document, name),
                "unknown moveset '%s'%s", name,
                nearest.best ? actli_suggestion_text(&nearest)
                             : ": extend basic, hero, precision, or one from earlier in this text");
}

/// `*stock` gets the parent too if it was made here, and is the caller's to destroy.
static const actl_moveset *find_parent(const build *job, actl_moveset **stock) {
    const char *name = job->draft->extends;
    if (job->draft->parent) {
        return job->draft->parent->built;
    }
    for (size_t i = 0; i < job->desc->base_count; i++) {
        const char *base = actl_moveset_describe(job->desc->bases[i])->name;
        if (base && strcmp(base, name) == 0) {
            return job->desc->bases[i];
        }
    }
    actl_error error;
    *stock = actl_moveset_stock(name, &job->desc->allocator, &error);
    if (!*stock && error.code == ACTL_ERROR_NOT_FOUND) {
        report_unknown_base(job);
    } else if (!*stock) {
        actli_relay(&job->document->source, &error, NULL);
    }
    return *stock;
}

/// `change` promises an inherited action, so a typo in the name must not make a new one.
static void check_changes(const build *job, const actl_moveset *parent) {
    const actl_moveset_desc *inherited = actl_moveset_describe(parent);
    for (size_t i = 0; i < job->draft->actions.count; i++) {
        const actl_action_desc *action = &job->draft->actions.items[i];
        if (action->kind || actl_find_action(parent, action->name) >= 0) {
            continue;
        }
        actli_suggestion nearest = {.word = action->name, .length = strlen(action->name)};
        if (inherited) {
            ACTLI_SUGGEST(&nearest, inherited->actions, inherited->action_count);
        }
        actli_error(&job->document->source, actli_origin_of(job->document, action->name),
                    "there is no inherited action '%s' to change%s", action->name,
                    actli_suggestion_text(&nearest));
    }
}

static actl_moveset_desc describe(const build *job, const actl_moveset *parent) {
    const actli_draft *draft = job->draft;
    actl_moveset_desc desc = draft->desc;
    desc.extends = parent;
    desc.allocator = job->desc->allocator;
    desc.behaviours = job->desc->behaviours;
    desc.behaviour_count = job->desc->behaviour_count;
    desc.actions = draft->actions.items;
    desc.action_count = draft->actions.count;
    desc.params = draft->params.items;
    desc.param_count = draft->params.count;
    desc.facts = draft->facts.items;
    desc.fact_count = draft->facts.count;
    desc.numbers = draft->numbers.items;
    desc.number_count = draft->numbers.count;
    desc.resources = draft->resources.items;
    desc.resource_count = draft->resources.count;
    desc.modifiers = draft->modifiers.items;
    desc.modifier_count = draft->modifiers.count;
    desc.rules = draft->rules.items;
    desc.rule_count = draft->rules.count;
    desc.assumptions = draft->assumptions.items;
    desc.assumption_count = draft->assumptions.count;
    return desc;
}

void actli_build_draft(actli_document *document, actli_draft *draft,
                       const actl_moveset_text_desc *desc) {
    build job = {document, draft, desc};
    if (!draft->whole || document->source.stopped) {
        return;
    }
    actl_moveset *stock = NULL;
    const actl_moveset *parent = draft->extends ? find_parent(&job, &stock) : NULL;
    if (draft->extends && !parent) {
        return;
    }
    actl_moveset *without_rules =
        draft->allowed.count ? actli_drop_rules(document, draft, parent, desc) : NULL;
    parent = without_rules ? without_rules : parent;
    // Past the limit the builder refuses the moveset, so the rest need not be bound.
    for (size_t i = 0; i < draft->facts.count && i <= ACTL_MAX_FACT_BITS * 2; i++) {
        if (draft->facts.items[i].predicate) {
            bind_predicate(&job, &draft->facts.items[i]);
        }
    }
    check_changes(&job, parent);
    const actl_moveset_desc whole = describe(&job, parent);
    const actli_build_hooks hooks = {report_at_source, &job, desc->allow_unbound,
                                     document->game_params.items, document->game_params.count};
    draft->built = actli_moveset_build(&whole, &hooks, NULL);
    if (draft->built) {
        actli_warn_of_params(document, draft, parent);
    }
    // A field that could not be read may be the one that ends its action.
    if (draft->built && !document->source.error_count) {
        actli_warn_of_actions(document, draft, parent);
    }
    actl_moveset_destroy(without_rules);
    actl_moveset_destroy(stock);
}
