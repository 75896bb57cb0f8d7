// Warnings about actions: one that never ends, and one whose signal is a misspelt button.
#include "language/document.h"
#include "moveset/compiled.h"

#include <actionctl/input.h>
#include <string.h>

/// Words that are one edit from a button, and so may well be a game's own signals.
static const char real_words[] = "attach conform dawn dish drown gab garb grad gram grav gray grub "
                                 "lent let lift loft scoot shoo shook short shot shout soot";

enum {
    SHORT_BUTTON = 2, ///< One edit makes anything of a name this short.
    LONG_BUTTON = 6,  ///< Below this, another first letter makes another word: bash, fight, bump.
};

static bool never_ends(const actl_moveset *moveset, int32_t id) {
    const actli_action *action = &moveset->actions[id];
    const bool timed = action->ticks.fixed != INT32_MAX ||
                       action->phases[action->phase_count - 1].ticks.fixed != INT32_MAX;
    return action->signal != ACTLI_NONE && !timed && !moveset->desc.actions[id].keep_while &&
           !action->pays_each_tick && !action->can_finish;
}

static void warn_of_no_end(actli_document *document, const char *name, const char *behaviour) {
    const char *at = actli_origin_of(document, name);
    if (behaviour) {
        actli_warning(&document->source, at,
                      "action '%s' never ends, and blocks all below it: '%s' does not finish by "
                      "itself, so give the action 'ticks' or a 'while'",
                      name, behaviour);
    } else {
        actli_warning(&document->source, at,
                      "action '%s' never ends, and blocks all below it: give it 'ticks' or a "
                      "'while'",
                      name);
    }
}

/// Whether a signal that is one edit from a button is more likely a typo than another name.
static bool is_typo(const char *signal, const char *button) {
    const size_t length = strlen(signal);
    const size_t wanted = strlen(button);
    const actli_token word = {.kind = ACTLI_TOKEN_NAME, .at = signal, .length = length};
    if (wanted <= SHORT_BUTTON || strpbrk(signal, "0123456789_") ||
        actli_word_id(word, real_words) >= 0) {
        return false;
    }
    if (length > wanted && strncmp(signal, button, wanted) == 0) {
        return signal[wanted] == signal[wanted - 1]; // As jumpp is, and jumps is not.
    }
    const bool same_start = (signal[0] | ' ') == button[0];
    const bool swapped_start = signal[0] == button[1] && signal[1] == button[0];
    return same_start || swapped_start || (wanted >= LONG_BUTTON && length <= wanted);
}

static void warn_of_signal(actli_document *document, const char *signal) {
    actli_suggestion nearest = {.word = signal, .length = strlen(signal)};
    for (uint32_t i = 0; i < ACTL_BUTTON_COUNT; i++) {
        actli_suggest(&nearest, actl_button_name((actl_button)(1U << i)));
    }
    if (nearest.best && !actl_button_find(signal) &&
        (nearest.distance == 0 || (nearest.distance == 1 && is_typo(signal, nearest.best)))) {
        actli_warning(&document->source, actli_origin_of(document, signal),
                      "no button requests the signal '%s'%s", signal,
                      actli_suggestion_text(&nearest));
    }
}

void actli_warn_of_actions(actli_document *document, const actli_draft *draft,
                           const actl_moveset *parent) {
    const actl_moveset_desc *built = actl_moveset_describe(draft->built);
    for (size_t i = 0; i < draft->actions.count; i++) {
        const actl_action_desc *written = &draft->actions.items[i];
        const int32_t id = actl_find_action(draft->built, written->name);
        if (id < 0 || built->actions[id].kind != ACTL_ADHOC) {
            continue;
        }
        // What the parent already had was warned of there, or is the game's own.
        const actl_action_desc *action = &built->actions[id];
        const int32_t before = actl_find_action(parent, written->name);
        if (never_ends(draft->built, id) && (before < 0 || !never_ends(parent, before))) {
            warn_of_no_end(document, written->name, action->behaviour);
        }
        const char *signal = action->on ? written->on : written->name;
        if (signal && actl_find_signal(parent, signal) < 0) {
            warn_of_signal(document, signal);
        }
    }
}
