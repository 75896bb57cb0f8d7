// `allow`: leaving out an inherited rule.
#include "language/document.h"
#include "moveset/build.h"
#include "text/scan.h"

#include <string.h>

/// Whether two conditions differ in nothing but white space and comments.
static bool same_tokens(const char *first, const char *second) {
    actli_source sources[] = {{.text = first, .length = strlen(first)},
                              {.text = second, .length = strlen(second)}};
    for (;;) {
        const actli_token a = actli_scan(&sources[0], first);
        const actli_token b = actli_scan(&sources[1], second);
        if (a.length != b.length || memcmp(a.at, b.at, a.length) != 0) {
            return false;
        }
        if (a.kind == ACTLI_TOKEN_END) {
            return true;
        }
        first = a.at + a.length;
        second = b.at + b.length;
    }
}

/// The parent's warnings were given when it was loaded.
static void ignore(const actl_error *error, const char *at, const char *field, void *user) {
    (void)error;
    (void)field;
    (void)at;
    (void)user;
}

actl_moveset *actli_drop_rules(actli_document *document, const actli_draft *draft,
                               const actl_moveset *parent, const actl_allocator *allocator) {
    actl_moveset_desc desc = parent ? *actl_moveset_describe(parent) : (actl_moveset_desc){0};
    const char **rules = actli_arena_allocate(&document->arena, desc.rule_count + 1, sizeof *rules);
    if (!rules) {
        return NULL;
    }
    for (size_t i = 0; i < draft->allowed.count; i++) {
        const char *allowed = draft->allowed.items[i];
        size_t kept = 0;
        for (size_t k = 0; k < desc.rule_count; k++) {
            if (!same_tokens(desc.rules[k], allowed)) {
                rules[kept++] = desc.rules[k];
            }
        }
        if (kept == desc.rule_count) {
            actli_error(&document->source, actli_origin_of(document, allowed),
                        "no inherited rule says this: 'allow' repeats a 'never' word for word");
            return NULL;
        }
        desc.rules = rules;
        desc.rule_count = kept;
    }
    desc.allocator = *allocator;
    actl_error error;
    actl_moveset *moveset =
        actli_moveset_build(&desc, &(actli_build_hooks){.report = ignore}, &error);
    if (!moveset) {
        actli_relay(&document->source, &error, NULL);
    }
    return moveset;
}
