#include "level/roles/words.h"

#include <string.h>

/// Only the start of a longer text is read.
enum { MAX_LETTERS = 64, MAX_TEXT_BYTES = 128 };

/// A word here also matches in parts: "oneway" matches "one way" and "OneWay".
static const struct {
    word_set meaning;
    const char *words;
} vocabulary[] = {
    {WORD_COLLISION, "collision collide collider collidable colliding colision hitbox physic "
                     "collisionmap colisione colisión colisao colisão colisoe kollision"},
    {WORD_SOLID, "solid blocked blocking blocker impassable obstacle solide solido"},
    {WORD_GROUND, "ground terrain wall floor ceiling land block brick dirt pipe slope ramp bound "
                  "boundary boundaries barrier suelo terreno pared parede chao chão boden mur"},
    {WORD_PLATFORM, "platform movingplatform ledge plateform plateforme plataforma plattform "
                    "plattformen"},
    {WORD_ONEWAY, "oneway onewayplatform onesided jumpthrough jumpthru dropthrough passthrough "
                  "semisolid shelf shelves"},
    {WORD_LADDER, "ladder climbable climb echelle échelle escalera leiter"},
    {WORD_HAZARD, "hazard spike trap kill killing death deadly lethal lava acid danger killzone "
                  "deathzone deadzone donttouch pincho espinho"},
    {WORD_WATER, "water"},
    {WORD_SPRING, "spring trampoline jumppad bouncepad springboard"},
    {WORD_PICKUP, "pickup coin gem diamond collectible collectable"},
    {WORD_CHECKPOINT, "checkpoint respawn savepoint"},
    {WORD_GOAL, "goal finish levelend endlevel"},
    {WORD_PLAYER, "player hero playerspawn playerstart spawnplayer mainplayer jugador jogador "
                  "joueur spieler"},
    {WORD_SPAWN, "spawn start starting spawnpoint startpoint startpos playerspawn playerstart "
                 "spawnplayer entrance"},
    {WORD_THING, "enemy enemies monster mob npc boss item door key chest camera trigger sign exit "
                 "portal teleport patrol route waypoint dialog dialogue text sound music torch"},
    {WORD_PATH, "path movement track"},
    {WORD_SCENERY, "background backdrop back bg behind deco decor decoration decorative decal "
                   "detail parallax sky cloud shadow shading light lighting overlay far scenery "
                   "foliage prop air empty fondo fond fundo hintergrund"},
    {WORD_PASSABLE, "sensor nocollide nocollision noncolliding noncollidable nonsolid notsolid "
                    "passable fake"},
    {WORD_MAIN, "main middle mid midground level world map stage foreground fg base"},
    {WORD_KIND, "type kind class role category tag"},
    {WORD_FILLER, "is has can tile layer object point pos position zone area body"},
};

typedef struct spelling {
    char letters[MAX_LETTERS + 1];
    bool starts_word[MAX_LETTERS + 1]; ///< Also true just past the last letter.
    size_t length;
} spelling;

static bool is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

/// Any byte of a non-ASCII character counts as a small letter.
static bool is_small(char byte) {
    return (byte >= 'a' && byte <= 'z') || (unsigned char)byte >= 0x80;
}

static spelling spell(const char *text) {
    spelling word = {0};
    char before = ' ';
    for (size_t i = 0; text[i] && i < MAX_TEXT_BYTES && word.length < MAX_LETTERS; i++) {
        const bool hard_space = text[i] == '\xc2' && text[i + 1] == '\xa0';
        i += hard_space;
        const char byte = (char)(hard_space ? ' ' : text[i]);
        if (is_upper(byte) || is_small(byte)) {
            const bool hump = is_upper(byte) && (is_small(before) || is_small(text[i + 1]));
            word.starts_word[word.length] = hump || !(is_upper(before) || is_small(before));
            word.letters[word.length++] = actli_lower(byte);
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

/// The length of the longest of the spaced `words` that is whole at `start`; or 0.
static size_t longest_match(const spelling *text, size_t start, const char *words) {
    const char *letters = text->letters + start;
    size_t longest = 0;
    for (const char *word = strchr(words, letters[0]); word; word = strchr(word + 1, letters[0])) {
        if (word > words && word[-1] != ' ') {
            continue;
        }
        size_t length = 1;
        while (word[length] && word[length] == letters[length]) {
            length++;
        }
        if (word[length] == ' ' || word[length] == '\0') {
            length += letters[length] == 's' && !text->starts_word[start + length];
            longest = text->starts_word[start + length] && length > longest ? length : longest;
        }
    }
    return longest;
}

word_set actli_word_meanings(const char *text) {
    const spelling word = spell(text);
    word_set found = 0;
    for (size_t start = 0; start < word.length;) {
        // The longest match takes its parts with it, so "BackGround" is not "ground".
        size_t longest = 0;
        word_set meaning = WORD_UNKNOWN;
        for (size_t i = 0; i < ACTLI_COUNT(vocabulary); i++) {
            const size_t length = longest_match(&word, start, vocabulary[i].words);
            if (length > 0 && length >= longest) {
                meaning = vocabulary[i].meaning | (length == longest ? meaning : 0);
                longest = length;
            }
        }
        found |= meaning;
        start += longest ? longest : 1;
        while (!word.starts_word[start]) {
            start++;
        }
    }
    return found & ~(word_set)WORD_FILLER;
}

static bool is_any_of(const char *text, const char *first, const char *second) {
    return actli_same_name(text, first) || actli_same_name(text, second);
}

void actli_property_words(const actl_level_property *property, word_set *affirms,
                          word_set *denies) {
    const word_set name = actli_word_meanings(property->name);
    const char *text = property->text;
    const bool yes = property->is_number ? property->number == 1 : is_any_of(text, "yes", "");
    const bool no = property->is_number ? property->number == 0 : is_any_of(text, "no", "none");
    *affirms = 0;
    *denies = 0;
    // "canWallJump" and "deathSound" are about something else.
    if ((name & (WORD_UNKNOWN | WORD_PATH)) || ((name & WORD_THING) && name != WORD_THING)) {
        return;
    }
    if (!(name & WORD_KIND) && (yes || no)) {
        *(yes ? affirms : denies) = name;
    } else if (name & (WORD_KIND | WORD_COLLISION)) {
        *affirms = is_any_of(text, "static", "full") ? WORD_SOLID : actli_word_meanings(text);
        *denies = no && !property->is_number ? name & WORD_COLLISION : 0;
    }
}

int actli_spawn_rank(word_set words) {
    const word_set others = WORD_THING | WORD_CHECKPOINT | WORD_HAZARD | WORD_PICKUP | WORD_GOAL |
                            WORD_PLATFORM | WORD_LADDER | WORD_COLLISION | WORD_SOLID | WORD_PATH;
    if ((words & others) || !(words & (WORD_PLAYER | WORD_SPAWN))) {
        return 0;
    }
    if ((words & WORD_PLAYER) && (words & WORD_SPAWN)) {
        return 5;
    }
    // "Spawn" is surer than "PlayerStatue", and "Player" than either.
    return (words & WORD_PLAYER ? 2 : 1) + (words & WORD_UNKNOWN ? 0 : 2);
}

const char *actl_role_name(actl_role role) {
    static const char *const names[] = {"none",  "solid",  "oneway", "ladder",  "hazard",
                                        "water", "spring", "pickup", "trigger", "checkpoint",
                                        "goal",  "crate",  "spawn"};
    return names[(size_t)role < ACTLI_COUNT(names) ? role : 0];
}

actl_role actli_exact_role(const char *class_name) {
    const spelling word = spell(class_name);
    for (int role = ACTL_ROLE_SOLID; word.length > 0 && role <= ACTL_ROLE_SPAWN; role++) {
        if (strcmp(word.letters, actl_role_name((actl_role)role)) == 0) {
            return (actl_role)role;
        }
    }
    return ACTL_ROLE_NONE;
}
