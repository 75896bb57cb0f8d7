// What the words in a map's names mean.
#ifndef LEVEL_WORDS_H
#define LEVEL_WORDS_H

#include "loader.h"

typedef uint32_t word_set;

enum {
    WORD_COLLISION = 1 << 0,
    WORD_SOLID = 1 << 1,
    WORD_GROUND = 1 << 2,
    WORD_PLATFORM = 1 << 3,
    WORD_ONEWAY = 1 << 4,
    WORD_LADDER = 1 << 5,
    WORD_HAZARD = 1 << 6,
    WORD_WATER = 1 << 7,
    WORD_SPRING = 1 << 8,
    WORD_PICKUP = 1 << 9,
    WORD_CHECKPOINT = 1 << 10,
    WORD_GOAL = 1 << 11,
    WORD_PLAYER = 1 << 12,
    WORD_SPAWN = 1 << 13,
    WORD_THING = 1 << 14,    ///< Neither ground nor the player: an enemy, a door, a camera.
    WORD_SCENERY = 1 << 15,  ///< There only to be seen.
    WORD_PASSABLE = 1 << 16, ///< Said not to block.
    WORD_MAIN = 1 << 17,     ///< A layer with such a name is likelier than others to be the ground.
    WORD_KIND = 1 << 18,     ///< The value of a property with such a name is like a class.
    WORD_FILLER = 1 << 19,   ///< Changes no meaning, as in "isSolid".
    WORD_PATH = 1 << 20,     ///< A line with such a name is a way for something to move along.
    WORD_UNKNOWN = 1 << 21,
    WORD_TRIGGER = 1 << 22,
    WORD_CRATE = 1 << 23,
    WORD_SLOPE = 1 << 24,
    WORD_MATERIAL = 1 << 25,  ///< What ground may be made of, or a decoration: grass, stone.
    WORD_LEFT = 1 << 26,      ///< A slope with such a name is higher on its left.
    WORD_REFERENCE = 1 << 27, ///< A property with such a name speaks of something else.
    WORD_BREAKABLE = 1 << 28,
    WORD_FRONT = 1 << 29, ///< A layer with such a name may be drawn in front of the characters.

    WORDS_BLOCKING = WORD_COLLISION | WORD_SOLID,
    WORDS_SOLID = WORDS_BLOCKING | WORD_GROUND,
    WORDS_START = WORD_PLAYER | WORD_SPAWN,
    /// Each names a role that is neither solid nor the start.
    WORDS_MARKS = WORD_LADDER | WORD_HAZARD | WORD_ONEWAY | WORD_WATER | WORD_SPRING | WORD_GOAL |
                  WORD_CHECKPOINT | WORD_PICKUP | WORD_CRATE | WORD_TRIGGER,
    WORDS_ROLES = WORDS_SOLID | WORD_PLATFORM | WORD_SLOPE | WORDS_START | WORDS_MARKS,
    WORDS_NOT_GROUND = WORDS_START | WORD_THING | WORD_SCENERY | WORD_PASSABLE | WORD_PICKUP |
                       WORD_GOAL | WORD_CHECKPOINT | WORD_TRIGGER,
    /// These tell nothing of a role.
    WORDS_VAGUE = WORD_UNKNOWN | WORD_MATERIAL | WORD_LEFT | WORD_REFERENCE,
};

typedef struct word_group {
    word_set meaning;
    /// What they mean in a name that has no other word: "Exit" is a goal, and "ExitSign" is not.
    word_set alone;
    word_set perhaps; ///< A meaning that gives no role, but that the level's summary may suggest.
    const char *words;
} word_group;

/// The one table of words, by index; NULL past the end.
const word_group *actli_word_group_at(size_t index);

/// The meanings of the whole words in a name, in any case. Words end at camelCase humps, digits and
/// punctuation, and may be plural.
word_set actli_word_meanings(const char *text);

/// Those, and whatever else its words might mean.
word_set actli_possible_meanings(const char *text);

/// What a property says its owner is, and is not.
typedef struct property_meaning {
    word_set affirms, denies; ///< `solid=true` affirms WORD_SOLID, and `solid=false` denies it.
    word_set hints;           ///< These count only for an owner that has no class.
} property_meaning;

property_meaning actli_property_meaning(const actl_level_property *property);

/// How surely a name with these words is the player's start; 0 if it is not.
int actli_spawn_rank(word_set words);

/// The role whose class is exactly `class_name`, but for case, digits and punctuation.
actl_role actli_exact_role(const char *class_name);

#endif
