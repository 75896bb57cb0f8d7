// Warnings about parameters. Any name is legal, since the game may read it, so without a warning a
// misspelt one would silently change nothing.
#include "actions/stock.h"
#include "language/document.h"
#include "moveset/build.h"
#include "moveset/compiled.h"
#include "text/scan.h"

#include <string.h>

/// These keep a huge text quick: a parameter costs a search of the others, and a suspect a pass
/// over the text.
enum { MAX_EXAMINED = 256, MAX_SCANNED_BYTES = 2 * ACTLI_MAX_TEXT_BYTES };

/// Further off, it is more likely the name of something else, as step_height is beside jump_height.
enum { MAX_TYPO_EDITS = 2 };

/// Whether the name stands anywhere but after `param` or `modify`. Once the search costs too much,
/// it may.
static bool may_be_read(actli_document *document, const char *name) {
    actli_source silent = {.text = document->source.text, .length = document->source.length};
    if (document->scanned_bytes > MAX_SCANNED_BYTES) {
        return true;
    }
    document->scanned_bytes += silent.length;
    bool declared = false;
    for (actli_token token = actli_scan(&silent, silent.text); token.kind != ACTLI_TOKEN_END;
         token = actli_scan(&silent, token.at + token.length)) {
        if (!declared && actli_token_is(token, name)) {
            return true;
        }
        declared = actli_token_is(token, "param") || actli_token_is(token, "modify");
    }
    return false;
}

/// A stock behaviour that has the parameter, or NULL.
static const char *stock_reader(const char *name) {
    for (size_t i = 0; actli_stock_behaviour(i); i++) {
        const actl_behaviour_desc *behaviour = actli_stock_behaviour(i);
        if (ACTLI_FIND(behaviour->params, behaviour->param_count, name) >= 0) {
            return behaviour->name;
        }
    }
    return NULL;
}

static void warn_of_new_param(actli_document *document, const actli_draft *draft,
                              const actl_moveset *parent, const char *name) {
    actli_suggestion nearest =
        ACTLI_NEAREST(document->game_params.items, document->game_params.count, name);
    actli_suggest_known_params(&nearest, actl_moveset_describe(draft->built),
                               actl_moveset_describe(parent));
    const bool typo = nearest.best && nearest.distance <= MAX_TYPO_EDITS;
    // Without a list of what the game reads, only a name near a known one is sure to be a mistake.
    const bool may_be_the_games = !document->game_params.count && !stock_reader(name);
    // A printed moveset extends nothing, and keeps the parameters of actions that were removed.
    if ((!typo && (!parent || may_be_the_games)) || (typo && strcmp(nearest.best, name) == 0) ||
        may_be_read(document, name)) {
        return;
    }
    const char *at = actli_origin_of(document, name);
    const char *reader = stock_reader(name);
    if (reader && parent) {
        actli_warning(&document->source, at,
                      "nothing here reads parameter '%s': it is for the behaviour '%s', which no "
                      "action does",
                      name, reader);
    } else if (!reader) {
        actli_warning(&document->source, at, "nothing here reads parameter '%s'%s", name,
                      actli_suggestion_text(&nearest));
    }
}

void actli_warn_of_params(actli_document *document, const actli_draft *draft,
                          const actl_moveset *parent) {
    for (size_t i = 0; i < draft->params.count && i < MAX_EXAMINED; i++) {
        const char *name = draft->params.items[i].name;
        if (ACTLI_FIND(draft->params.items, i, name) >= 0) {
            actli_warning(&document->source, actli_origin_of(document, name),
                          "parameter '%s' is given again, and this value stands", name);
        } else if (actl_find_param(parent, name) < 0) {
            warn_of_new_param(document, draft, parent, name);
        }
    }
}
