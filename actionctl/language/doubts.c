// Any name may be a parameter, since the game may read it. So a slip in one is legal, and would
// silently change nothing.
#include "actions/stock.h"
#include "language/document.h"
#include "moveset/builder.h"
#include "text/scan.h"

#include <string.h>

/// These keep a huge text quick: a parameter costs a search of the others, and a suspect a pass
/// over the text.
enum { MAX_EXAMINED = 256, MAX_SCANNED_BYTES = 2 * ACTLI_MAX_TEXT_BYTES };

/// What the mover and the stage look for in any moveset.
static const char *const outside_params[] = {
    "max_slope",      "step_height",        "corner_correction", "probe_reach",
    "mass",           "max_boost_x",        "max_boost_y",       "team",
    "contact_damage", "stomp_damage",       "stomp_speed",       "stompable",
    "hit_stop_ticks", "invulnerable_ticks", "shot_size",         "shot_life_ticks",
    "shot_gravity"};

/// Further off, it is more likely the name of something else, as step_height is beside jump_height.
enum { MAX_SLIP_EDITS = 2 };

/// Whether the name stands anywhere but after `param`. Once the search costs too much, it may.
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
        declared = actli_token_is(token, "param");
    }
    return false;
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
    for (size_t i = 0; i < ACTLI_COUNT(outside_params); i++) {
        actli_suggest(nearest, outside_params[i]);
    }
    if (parent) {
        const actl_moveset_desc *inherited = actl_moveset_describe(parent);
        suggest_params(nearest, inherited->params, inherited->param_count);
    }
    for (size_t i = 0; i < built->behaviour_count; i++) {
        suggest_params(nearest, built->behaviours[i].params, built->behaviours[i].param_count);
    }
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

static void doubt_new_param(actli_document *document, const actli_draft *draft,
                            const actl_moveset *parent, const char *name) {
    actli_suggestion nearest = {.word = name, .length = strlen(name)};
    suggest_known(&nearest, draft, parent);
    const bool slip = nearest.best && nearest.distance <= MAX_SLIP_EDITS;
    // A printed moveset extends nothing, and keeps the parameters of actions that were removed.
    if ((!slip && !parent) || (slip && strcmp(nearest.best, name) == 0) ||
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

void actli_doubt_params(actli_document *document, const actli_draft *draft,
                        const actl_moveset *parent, const char *game_params) {
    const actl_moveset_desc *inherited = actl_moveset_describe(parent);
    for (size_t i = 0; i < draft->params.count && i < MAX_EXAMINED; i++) {
        const char *name = draft->params.items[i].name;
        const actli_token word = {.kind = ACTLI_TOKEN_NAME, .at = name, .length = strlen(name)};
        if (ACTLI_FIND(draft->params.items, i, name) >= 0) {
            actli_warning(&document->source, actli_origin_of(document, name),
                          "parameter '%s' is given again, and this value stands", name);
        } else if ((!inherited ||
                    ACTLI_FIND(inherited->params, inherited->param_count, name) < 0) &&
                   actli_word_id(word, game_params ? game_params : "") < 0) {
            doubt_new_param(document, draft, parent, name);
        }
    }
}
