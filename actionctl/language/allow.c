// `allow`: leaving out an inherited rule or assumption.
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

/// Replaces a list of conditions by a copy without one of them. Returns whether it was there.
static bool drop(actli_arena *arena, const char *const **list, size_t *count, const char *allowed) {
    actli_string_list kept = {0};
    for (size_t i = 0; i < *count; i++) {
        if (!same_tokens((*list)[i], allowed)) {
            ACTLI_APPEND(arena, &kept, (*list)[i]);
        }
    }
    const bool dropped = kept.count < *count;
    *list = kept.items;
    *count = kept.count;
    return dropped;
}

actl_moveset *actli_drop_rules(actli_document *document, const actli_draft *draft,
                               const actl_moveset *parent, const actl_moveset_text_desc *text) {
    actl_moveset_desc desc = parent ? *actl_moveset_describe(parent) : (actl_moveset_desc){0};
    for (size_t i = 0; i < draft->allowed.count; i++) {
        const char *allowed = draft->allowed.items[i];
        if (!drop(&document->arena, &desc.rules, &desc.rule_count, allowed) &&
            !drop(&document->arena, &desc.assumptions, &desc.assumption_count, allowed)) {
            actli_error(&document->source, actli_origin_of(document, allowed),
                        "no inherited rule says this: 'allow' repeats a 'never' or an 'assume' "
                        "word for word");
            return NULL;
        }
    }
    desc.allocator = text->allocator;
    const actli_build_hooks hooks = {ignore, NULL, text->allow_unbound, document->game_params.items,
                                     document->game_params.count};
    actl_error error;
    actl_moveset *moveset = actli_moveset_build(&desc, &hooks, &error);
    if (!moveset) {
        actli_relay(&document->source, &error, NULL);
    }
    return moveset;
}
