// The table of names, and the report on those that are used and never defined.
#include "story.h"

#include <stdio.h>

/// How each kind of name is reported: its kind in JSON, and the words before it. The second words
/// follow the name of the actor or object that lacks it.
static const struct {
    const char *kind, *missing, *lacks;
} wording[] = {
    [NAME_FLAG] = {"unset_flag", "nothing sets the flag", NULL},
    [NAME_ITEM] = {"ungiven_item", "nothing gives the item", NULL},
    [NAME_QUEUE] = {"unknown_name", "nothing fills the queue", NULL},
    [NAME_SCENE] = {"unknown_name", "there is no scenario", NULL},
    [NAME_DIALOGUE] = {"unknown_name", "there is no dialogue", NULL},
    [NAME_OPTION] = {"unknown_name", "no dialogue has the option", "has no option"},
    [NAME_ACTOR] = {"unknown_name", "there is no actor", NULL},
    [NAME_OBJECT] = {"unknown_name", "there is no actor or object", NULL},
    [NAME_BUTTON] = {"unknown_name", "there is no button", NULL},
    [NAME_MOVESET] = {"unknown_name", "there is no moveset", NULL},
    [NAME_LAYER] = {"unknown_name", "there is no layer", NULL},
    [NAME_ROOM] = {"unknown_name", "there is no room", NULL},
    [NAME_ACTION] = {"unknown_name", "no actor has the action", "has no action"},
    [NAME_SIGNAL] = {"unknown_name", "no action hears the signal", "has no action that hears"},
    [NAME_FACT] = {"unknown_name", "no actor has the fact", "has no fact"},
    [NAME_PROPERTY] = {"unknown_name", "nothing has the property", "has no property"},
};

symbol *story_symbol(story *game, name_kind kind, const void *owner, const char *name) {
    const uint64_t hash = actli_hash_word(actli_hash_text(kind, name), (uintptr_t)owner);
    symbol **link = &game->buckets[hash % STORY_BUCKETS];
    while (*link &&
           ((*link)->kind != kind || (*link)->owner != owner || strcmp((*link)->name, name) != 0)) {
        link = &(*link)->next_in_bucket;
    }
    if (!*link) {
        *link = must_allocate(&game->arena, 1, sizeof(symbol));
        **link = (symbol){.kind = kind, .owner = owner, .name = name};
        MUST_PUSH(&game->arena, game->symbols, *link);
    }
    return *link;
}

symbol *story_define(story *game, name_kind kind, const void *owner, const char *name) {
    symbol *entry = story_symbol(game, kind, owner, name);
    entry->defined = true;
    return entry;
}

void story_add_start(story *game, const char *name) {
    story_symbol(game, NAME_SCENE, NULL, name)->started = true;
}

actl_error story_place(const actl_script *script, const actl_term *term) {
    actl_error place = {0};
    actl_script_locate(script, term, &place);
    return place;
}

void story_report(const story *game, const char *kind, const char *name, actl_error place,
                  bool warning, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    place.warning = warning;
    game->report(kind, name, &place, game->user);
}

static actli_suggestion nearest_defined(const story *game, const symbol *wanted) {
    actli_suggestion nearest = {.word = wanted->name, .length = strlen(wanted->name)};
    for (size_t i = 0; i < game->symbols.count; i++) {
        const symbol *other = game->symbols.items[i];
        if (other->defined && other->kind == wanted->kind && other->owner == wanted->owner) {
            actli_suggest(&nearest, other->name);
        }
    }
    return nearest;
}

static bool is_built_in_fact(story *game, const char *name) {
    return actl_find_fact(game->any_moveset, name) >= 0 &&
           !story_symbol(game, NAME_FACT, game->any_moveset, name)->defined;
}

/// Whether a name that nothing here defines may still be right.
static bool is_excused(story *game, const reference *use) {
    const symbol *target = use->target;
    if (game->scope == STORY_SCRIPT) {
        // The loader has warned of the rest of what a lone script can tell.
        return target->kind > NAME_ITEM;
    }
    if (target->kind == NAME_MOVESET) {
        // The stage has loaded each file and stock moveset that a script names.
        actl_moveset *stock = actl_moveset_stock(target->name, NULL, NULL);
        const bool loaded = stock || strstr(target->name, ".actl");
        actl_moveset_destroy(stock);
        return loaded;
    }
    if (target->kind < NAME_ACTION || !use->user) {
        return target->kind >= NAME_ACTION && game->changes_movesets;
    }
    // An unknown actor is reported once, and not again for each thing that it lacks.
    const symbol *user = story_symbol(game, NAME_OBJECT, NULL, use->user);
    if ((target->owner == user && !user->defined) || user->changes_moveset || user->is_copy) {
        return true;
    }
    const bool may_be_fact =
        target->kind == NAME_FACT ||
        (target->kind == NAME_PROPERTY && story_symbol(game, NAME_ACTOR, NULL, use->user)->defined);
    return may_be_fact && is_built_in_fact(game, target->name);
}

static void report_missing(const story *game, const reference *use) {
    const symbol *target = use->target;
    actli_suggestion nearest = nearest_defined(game, target);
    // A game's code may make any of these, so only one that is nearly a known name is suspect.
    const bool game_may_define =
        game->scope == STORY_GAME && (target->kind <= NAME_QUEUE || target->kind == NAME_ACTOR ||
                                      target->kind == NAME_OBJECT || target->kind == NAME_MOVESET);
    if (game_may_define && !actli_is_near_miss(&nearest)) {
        return;
    }
    const actl_error place = use->place ? *use->place : story_place(use->script, use->term);
    const bool warning = game_may_define || game->scope == STORY_SCRIPT;
    const char *kind = wording[target->kind].kind;
    if (use->user) {
        story_report(game, kind, target->name, place, warning, "'%s' %s '%s'%s", use->user,
                     wording[target->kind].lacks, target->name, actli_suggestion_text(&nearest));
    } else {
        story_report(game, kind, target->name, place, warning, "%s '%s'%s",
                     wording[target->kind].missing, target->name, actli_suggestion_text(&nearest));
    }
}

void story_resolve(story *game) {
    // Looking for a suggestion is slow, and nobody reads further than this.
    enum { MAX_MISSING = 1000 };
    size_t missing = 0;
    for (size_t i = 0; i < game->references.count && missing < MAX_MISSING; i++) {
        const reference *use = &game->references.items[i];
        if (!use->target->defined && !is_excused(game, use)) {
            report_missing(game, use);
            missing++;
        }
    }
}
