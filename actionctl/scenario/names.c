// Finds misspelt names of flags, items, scenes, queues and options when a script is loaded: those
// that a step reads and no step makes.
#include "scenario/definition.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MENTIONS = 65536, LAST = -1 };

/// Which argument of which steps is a name, and whether they define it or refer to it.
static const struct {
    const char *steps;
    int32_t argument;
    actli_mention_kind kind;
    bool makes;
} roles[] = {
    {"set add tween", 0, ACTLI_NAME_FLAG, true},
    {"clear flag", 0, ACTLI_NAME_FLAG, false},
    {"give", 1, ACTLI_NAME_ITEM, true},
    {"take has", 1, ACTLI_NAME_ITEM, false},
    // A packet without a name goes by its queue's.
    {"named enqueue preempt", 0, ACTLI_NAME_SCENE, true},
    {"stop pause resume skip running", 0, ACTLI_NAME_SCENE, false},
    {"enqueue preempt", 0, ACTLI_NAME_QUEUE, true},
    {"clear_queue pause_queue resume_queue queued", 0, ACTLI_NAME_QUEUE, false},
    {"option hidden_option", 0, ACTLI_NAME_OPTION, true},
    {"show_option hide_option", LAST, ACTLI_NAME_OPTION, false},
    {"dialogue", 0, ACTLI_NAME_DIALOGUE, true},
};

static const struct {
    const char *complaint;
    /// Games make these in C too, so only one that is nearly the script's own is suspect.
    bool shared;
} kinds[] = {
    [ACTLI_NAME_FLAG] = {"no scenario sets the flag", true},
    [ACTLI_NAME_ITEM] = {"no scenario gives the item", true},
    [ACTLI_NAME_QUEUE] = {"no scenario fills the queue", true},
    [ACTLI_NAME_SCENE] = {"there is no scenario", false},
    [ACTLI_NAME_OPTION] = {"no dialogue has the option", false},
    [ACTLI_NAME_DIALOGUE] = {"there is no dialogue", false},
};

static void mention(actl_script *script, actli_mention name, bool makes) {
    actli_mentions *list = makes ? &script->made : &script->read;
    actli_mention *entry =
        name.text && list->count < MAX_MENTIONS ? ACTLI_PUSH(&script->arena, list) : NULL;
    if (entry) {
        *entry = name;
    }
}

static void mention_term(actl_script *script, actli_mention_kind kind, const actl_term *term,
                         bool makes) {
    if (term && !term->call) {
        mention(script, (actli_mention){term->text, actli_place_of(script, term), kind}, makes);
    }
}

void actli_note_names(actl_script *script, const char *step, const actl_term *first,
                      const actl_term *second, uint32_t count) {
    const actl_term *arguments[] = {first, second};
    for (size_t i = 0; i < ACTLI_COUNT(roles); i++) {
        if (actli_is_one_of(step, roles[i].steps)) {
            const int32_t index = roles[i].argument == LAST ? count > 1 : roles[i].argument;
            mention_term(script, roles[i].kind, arguments[index], roles[i].makes);
            if (roles[i].argument == LAST && count > 1) {
                mention_term(script, ACTLI_NAME_DIALOGUE, first, false);
            }
        }
    }
    if (!strcmp(step, "wait_for") && first && first->text && second && second->text &&
        *second->text && !strcmp(first->text, "scenario_end")) {
        mention_term(script, ACTLI_NAME_SCENE, second, false);
    }
}

static int by_kind_and_text(const void *left, const void *right) {
    const actli_mention *a = left;
    const actli_mention *b = right;
    return a->kind == b->kind ? strcmp(a->text, b->text) : (int)a->kind - (int)b->kind;
}

static int by_place(const void *left, const void *right) {
    const uintptr_t a = (uintptr_t)((const actli_mention *)left)->at;
    const uintptr_t b = (uintptr_t)((const actli_mention *)right)->at;
    return a == b ? by_kind_and_text(left, right) : (a > b) - (a < b);
}

static void sort_unique(actli_mentions *list, int (*compare)(const void *, const void *)) {
    if (!list->count) {
        return;
    }
    qsort(list->items, list->count, sizeof *list->items, compare);
    size_t last = 0;
    for (size_t i = 1; i < list->count; i++) {
        if (compare(&list->items[last], &list->items[i])) {
            list->items[++last] = list->items[i];
        }
    }
    list->count = last + 1;
}

static bool is_made(const actl_script *script, const actli_mention *name) {
    return script->made.count &&
           bsearch(name, script->made.items, script->made.count, sizeof *name, by_kind_and_text);
}

static actli_suggestion nearest_made(const actl_script *script, const actli_mention *name) {
    actli_suggestion nearest = {.word = name->text, .length = strlen(name->text)};
    for (size_t i = 0; i < script->made.count; i++) {
        const actli_mention *made = &script->made.items[i];
        if (made->kind == name->kind && !actli_differ_in_digits_only(made->text, name->text)) {
            actli_suggest(&nearest, made->text);
        }
    }
    return nearest;
}

void actli_check_names(actl_script *script, actli_source *source) {
    for (size_t i = 0; i < script->scenarios.count; i++) {
        mention(script, (actli_mention){script->scenarios.items[i].name, NULL, ACTLI_NAME_SCENE},
                true);
    }
    for (size_t i = 0; script->extends && i < script->extends->made.count; i++) {
        mention(script, script->extends->made.items[i], true);
    }
    const bool complete = script->made.count < MAX_MENTIONS;
    sort_unique(&script->made, by_kind_and_text);
    sort_unique(&script->read, by_place);
    size_t unmade = 0;
    for (size_t i = 0; complete && i < script->read.count && unmade < ACTLI_MAX_WARNINGS; i++) {
        const actli_mention *name = &script->read.items[i];
        if (!name->at || is_made(script, name)) {
            continue;
        }
        unmade++;
        actli_suggestion nearest = nearest_made(script, name);
        if (!kinds[name->kind].shared || actli_is_near_miss(&nearest)) {
            actli_warning(source, name->at, "%s '%s'%s", kinds[name->kind].complaint, name->text,
                          actli_suggestion_text(&nearest));
        }
    }
}

const char *actl_script_similar_flag(const actl_script *script, const char *flag) {
    const actli_mention name = {flag, NULL, ACTLI_NAME_FLAG};
    if (!script || !flag || is_made(script, &name)) {
        return NULL;
    }
    const actli_suggestion nearest = nearest_made(script, &name);
    return actli_is_near_miss(&nearest) ? nearest.best : NULL;
}

bool actl_script_has_scene(const actl_script *script, const char *name) {
    return script && name && is_made(script, &(actli_mention){name, NULL, ACTLI_NAME_SCENE});
}
