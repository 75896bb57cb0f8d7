// A character made from text, whose body stays as the test sets it.
#ifndef TESTS_TEXT_PLAY_H
#define TESTS_TEXT_PLAY_H

#include "support.h"

enum { PLAY_EVENTS = 64 };

typedef struct character {
    actl_moveset *moveset;
    actl_controller *controller;
    actl_body body;
    actl_output out;
    actl_event items[PLAY_EVENTS];
    actl_events events; ///< Of the last call of `play`.
} character;

/// It starts on the ground. `body` is what stands between the braces of a moveset.
character make_character(const char *parent, const char *body);
void free_character(character *who);

void play(character *who, uint16_t held, int ticks);
void set_fact(character *who, const char *name, bool value);
actl_result set_number(character *who, const char *name, float value);
float number_of(const character *who, const char *name);
float param_of(const character *who, const char *name);

/// The action on the base layer.
const char *doing(const character *who);

/// Moves the character over to an edited moveset, by a hot reload or through a save.
void edit_character(character *who, const char *parent, const char *body, bool by_save);

#endif
