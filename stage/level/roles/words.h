// What the words in a map's names mean.
#ifndef LEVEL_WORDS_H
#define LEVEL_WORDS_H

#include "level/loader.h"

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

    WORDS_SOLID = WORD_COLLISION | WORD_SOLID | WORD_GROUND,
};

/// The meanings of the whole words in `text`, in any case. Words end at camelCase humps, digits and
/// punctuation, and may be plural.
word_set actli_word_meanings(const char *text);

/// What a property says its owner is, and is not.
void actli_property_words(const actl_level_property *property, word_set *affirms, word_set *denies);

/// How surely a name with these words is the player's start; 0 if it is not.
int actli_spawn_rank(word_set words);

/// The role whose class is exactly `class_name`, but for case, digits and punctuation.
actl_role actli_exact_role(const char *class_name);

#endif
