// Any name may be a parameter, since the game may read it. So a slip in one is legal, and would
// silently change nothing.
#include "language/document.h"
#include "moveset/builder.h"
#include "text/scan.h"

#include <string.h>

/// These keep a huge text quick: a parameter costs a search of the others, and a suspect a pass
/// over the text.
enum { MAX_EXAMINED = 256, MAX_SUSPECTS = 8 };

/// Further off, it is more likely the name of something else, as step_height is beside jump_height.
enum { MAX_SLIP_EDITS = 2 };

static bool is_named_again(const actli_document *document, const char *name) {
    actli_source silent = {.text = document->source.text, .length = document->source.length};
    size_t count = 0;
    for (actli_token token = actli_scan(&silent, silent.text);
         token.kind != ACTLI_TOKEN_END && count < 2;
         token = actli_scan(&silent, token.at + token.length)) {
        count += actli_token_is(token, name);
    }
    return count > 1;
}

static void suggest_params(actli_suggestion *nearest, const actl_param *params, size_t count) {
    for (size_t i = 0; i < count; i++) {
        actli_suggest(nearest, params[i].name);
    }
}

/// Offers every parameter that was there before the draft's own: the name itself, if it is one.
static void suggest_known(actli_suggestion *nearest, const actli_draft *draft,
                          const actl_moveset *parent) {
    const actl_moveset_desc *built = actl_moveset_describe(draft->built);
    size_t count;
    const actl_param *core = actli_core_params(&count);
    suggest_params(nearest, core, count);
    if (parent) {
        const actl_moveset_desc *inherited = actl_moveset_describe(parent);
        suggest_params(nearest, inherited->params, inherited->param_count);
    }
    for (size_t i = 0; i < built->behaviour_count; i++) {
        suggest_params(nearest, built->behaviours[i].params, built->behaviours[i].param_count);
    }
}

void actli_doubt_params(actli_document *document, const actli_draft *draft,
                        const actl_moveset *parent) {
    const actl_moveset_desc *inherited = actl_moveset_describe(parent);
    size_t suspects = 0;
    for (size_t i = 0; i < draft->params.count && i < MAX_EXAMINED && suspects < MAX_SUSPECTS;
         i++) {
        const char *name = draft->params.items[i].name;
        if (ACTLI_FIND(draft->params.items, i, name) >= 0) {
            suspects++;
            actli_warning(&document->source, actli_origin_of(document, name),
                          "parameter '%s' is given again, and this value stands", name);
            continue;
        }
        if (inherited && ACTLI_FIND(inherited->params, inherited->param_count, name) >= 0) {
            continue;
        }
        actli_suggestion nearest = {.word = name, .length = strlen(name)};
        suggest_known(&nearest, draft, parent);
        if (!nearest.best || nearest.distance > MAX_SLIP_EDITS || strcmp(nearest.best, name) == 0) {
            continue;
        }
        suspects++;
        if (!is_named_again(document, name)) {
            actli_warning(&document->source, actli_origin_of(document, name),
                          "nothing here reads parameter '%s'%s", name,
                          actli_suggestion_text(&nearest));
        }
    }
}
