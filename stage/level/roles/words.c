// Splits names into words, and gives their meanings.
#include "roles/words.h"

#include <string.h>

/// Only the start of a longer text is read.
enum { MAX_LETTERS = 64, MAX_TEXT_BYTES = 128 };

typedef struct spelling {
    char letters[MAX_LETTERS + 1];
    bool starts_word[MAX_LETTERS + 1]; ///< Also true just past the last letter.
    size_t length;
} spelling;

static bool is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

/// Any byte of a non-ASCII character counts as a small letter.
static bool is_lower(char byte) {
    return (byte >= 'a' && byte <= 'z') || (unsigned char)byte >= 0x80;
}

static spelling spell(const char *text) {
    spelling word = {0};
    char before = ' ';
    for (size_t i = 0; text[i] && i < MAX_TEXT_BYTES && word.length < MAX_LETTERS; i++) {
        const bool hard_space = text[i] == '\xc2' && text[i + 1] == '\xa0';
        i += hard_space;
        const char byte = (char)(hard_space ? ' ' : text[i]);
        if (is_upper(byte) || is_lower(byte)) {
            const bool hump = is_upper(byte) && (is_lower(before) || is_lower(text[i + 1]));
            word.starts_word[word.length] = hump || !(is_upper(before) || is_lower(before));
            word.letters[word.length++] = actli_to_lower(byte);
        }
        before = byte;
    }
    // Some words are often joined on without a hump: "groundlayer", "walltiles"; but not "player".
    for (size_t i = 1; i < word.length; i++) {
        const char *rest = word.letters + i;
        word.starts_word[i] |=
            (strcmp(rest, "layer") == 0 && rest[-1] != 'p') || strcmp(rest, "tiles") == 0;
    }
    word.starts_word[word.length] = true;
    return word;
}

typedef struct word_match {
    const word_group *group; ///< NULL if nothing matches.
    size_t length;
} word_match;

/// `length`, with the plural ending that follows those letters if there is one.
static size_t with_plural(const spelling *text, size_t start, size_t length) {
    const char *rest = text->letters + start + length;
    if (text->starts_word[start + length]) {
        return length;
    }
    if (rest[0] == 'e' && rest[1] == 's' && strchr("hsx", rest[-1])) {
        return length + 2;
    }
    return length + (rest[0] == 's' && text->starts_word[start + length + 1]);
}

/// Finds the longest known word at `start` that ends where a word does, and the longest that does
/// not. The longest takes its parts with it, so "BackGround" is not "ground".
static void match_words(const spelling *text, size_t start, word_match *whole, word_match *prefix) {
    const char *letters = text->letters + start;
    *whole = (word_match){0};
    *prefix = (word_match){0};
    const word_group *group = actli_word_group_at(0);
    for (size_t i = 1; group; group = actli_word_group_at(i++)) {
        for (const char *word = strchr(group->words, letters[0]); word;
             word = strchr(word + 1, letters[0])) {
            if (word > group->words && word[-1] != ' ') {
                continue;
            }
            size_t length = 1;
            while (word[length] && word[length] == letters[length]) {
                length++;
            }
            if (word[length] == ' ' || word[length] == '\0') {
                length = with_plural(text, start, length);
                word_match *best = text->starts_word[start + length] ? whole : prefix;
                *best = length > best->length ? (word_match){group, length} : *best;
            }
        }
    }
}

/// Two known words may be joined without a hump, as in "playerspawn"; "wallpaper" is not two.
static word_match next_word(spelling *text, size_t start) {
    enum { LEAST_PREFIX = 3 };
    word_match whole;
    word_match prefix;
    match_words(text, start, &whole, &prefix);
    if (whole.group || prefix.length < LEAST_PREFIX) {
        return whole;
    }
    word_match rest;
    word_match unused;
    match_words(text, start + prefix.length, &rest, &unused);
    text->starts_word[start + prefix.length] = rest.group != NULL;
    return rest.group ? prefix : whole;
}

typedef struct text_meaning {
    word_set plain; ///< Of its words, each as it counts beside other words.
    word_set name;  ///< Of the text as a name.
    word_set possible;
} text_meaning;

static text_meaning read_text(const char *text) {
    static const word_group unknown = {.meaning = WORD_UNKNOWN};
    text_meaning found = {0};
    if (!text[0]) {
        return found;
    }
    spelling letters = spell(text);
    word_set alone = 0;
    word_set others = 0;
    for (size_t start = 0; start < letters.length;) {
        const word_match match = next_word(&letters, start);
        const word_group *group = match.group ? match.group : &unknown;
        found.plain |= group->meaning & ~(word_set)WORD_FILLER;
        found.possible |= group->meaning | group->alone | group->perhaps;
        alone |= group->alone;
        others |= group->alone ? 0 : group->meaning;
        start += match.group ? match.length : 1;
        while (!letters.starts_word[start]) {
            start++;
        }
    }
    // A word for the same role is no other word, as in "GoalExit".
    const bool has_other_words = others & ~(alone | WORD_FILLER | WORD_MAIN);
    found.name = alone && !has_other_words ? alone : found.plain;
    return found;
}

word_set actli_word_meanings(const char *text) {
    return read_text(text).name;
}

word_set actli_possible_meanings(const char *text) {
    return read_text(text).possible;
}

static bool is_any_of(const char *text, const char *first, const char *second) {
    return actli_same_name(text, first) || actli_same_name(text, second);
}

static word_set read_value(const actl_level_property *property, word_set key) {
    enum { MAX_VALUE_BYTES = 40 };
    const char *text = property->text;
    if ((key & (WORD_KIND | WORDS_BLOCKING)) && is_any_of(text, "static", "full")) {
        return WORD_SOLID;
    }
    if ((key & WORDS_BLOCKING) && actli_same_name(text, "top")) {
        return WORD_ONEWAY;
    }
    return property->is_number || strlen(text) > MAX_VALUE_BYTES ? 0 : actli_word_meanings(text);
}

property_meaning actli_property_meaning(const actl_level_property *property) {
    const word_set key = read_text(property->name).plain;
    const char *text = property->text;
    const bool yes = property->is_number ? property->number == 1 : is_any_of(text, "yes", "");
    const bool no = property->is_number ? property->number == 0 : is_any_of(text, "no", "none");
    // "canWallJump", "deathSound" and "target" are about something else.
    const bool is_plain = !(key & (WORD_UNKNOWN | WORD_THING));
    if ((key & (WORD_REFERENCE | WORD_PATH)) || (!is_plain && (key & WORDS_ROLES))) {
        return (property_meaning){0};
    }
    if (!(key & WORD_KIND) && (yes || no)) {
        const word_set said = is_plain || key == WORD_THING ? key : 0;
        const word_set denied =
            said & WORD_BREAKABLE ? WORD_BREAKABLE : said; // It is still ground.
        return yes ? (property_meaning){.affirms = said} : (property_meaning){.denies = denied};
    }
    const word_set value = key & WORD_THING ? 0 : read_value(property, key);
    if (is_plain && (key & (WORD_KIND | WORDS_BLOCKING))) {
        return (property_meaning){.affirms = value,
                                  .denies = no && !property->is_number ? key & WORD_COLLISION : 0};
    }
    // Either side may name the role, as in loader=platform and slope=up_right.
    const bool value_names_role = (value & WORDS_ROLES) && !(value & WORD_UNKNOWN);
    return (property_meaning){.hints = value_names_role ? value : key & (WORDS_MARKS | WORD_SLOPE)};
}

int actli_spawn_rank(word_set words) {
    const word_set others = WORD_THING | WORD_CHECKPOINT | WORD_HAZARD | WORD_PICKUP | WORD_GOAL |
                            WORD_PLATFORM | WORD_LADDER | WORD_COLLISION | WORD_SOLID | WORD_PATH |
                            WORD_TRIGGER | WORD_CRATE | WORD_SPRING;
    if ((words & others) || !(words & (WORD_PLAYER | WORD_SPAWN))) {
        return 0;
    }
    if ((words & WORD_PLAYER) && (words & WORD_SPAWN)) {
        return 5;
    }
    // "Spawn" is surer than "PlayerStatue", and "Player" than either.
    const int rank = words & WORD_PLAYER ? 2 : 1;
    return words & WORD_UNKNOWN ? rank : rank + 2;
}

const char *actl_role_name(actl_role role) {
    static const char *const names[] = {"none",  "solid",  "oneway", "ladder",  "hazard",
                                        "water", "spring", "pickup", "trigger", "checkpoint",
                                        "goal",  "crate",  "spawn"};
    return names[(size_t)role < ACTLI_COUNT(names) ? role : 0];
}

actl_role actli_exact_role(const char *class_name) {
    const spelling word = spell(class_name);
    for (int role = ACTL_ROLE_SOLID; word.length > 0 && role < ACTL_ROLE_COUNT; role++) {
        if (strcmp(word.letters, actl_role_name((actl_role)role)) == 0) {
            return (actl_role)role;
        }
    }
    return strcmp(word.letters, "breakable") == 0 ? ACTL_ROLE_SOLID : ACTL_ROLE_NONE;
}
