// Which key does what. Keys go by their place on the keyboard, so WASD stays a cross on any layout.
#ifndef DEMO_BINDINGS_H
#define DEMO_BINDINGS_H

#include <actionctl/input.h>

#include <SDL.h>

/// The game's buttons come first, in the order of their bits in actl_button.
typedef enum control {
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_UP,
    CONTROL_DOWN,
    CONTROL_JUMP,
    CONTROL_DASH,
    CONTROL_ATTACK,
    CONTROL_GRAB,
    CONTROL_CONFIRM,
    CONTROL_SHOOT,
    CONTROL_SPECIAL,
    CONTROL_EXTRA,
    CONTROL_EXTRA2,
    CONTROL_EXTRA3,
    CONTROL_EXTRA4,
    CONTROL_EXTRA5,
    CONTROL_SKIP,
    CONTROL_HELP,
    CONTROL_LADDER,
    CONTROL_SHAPES,
    CONTROL_PAUSE,
    CONTROL_STEP,
    CONTROL_SLOW,
    CONTROL_REWIND,
    CONTROL_SAVE,
    CONTROL_LOAD,
    CONTROL_RECORD,
    CONTROL_PLAYBACK,
    CONTROL_RESTART,
    CONTROL_FULLSCREEN,
    CONTROL_MUTE,
    CONTROL_COUNT,
    CONTROL_NONE = CONTROL_COUNT,
} control;

enum { KEYS_PER_CONTROL = 2 };

typedef struct bindings {
    SDL_Scancode keys[CONTROL_COUNT]
                     [KEYS_PER_CONTROL]; ///< SDL_SCANCODE_UNKNOWN where there is none.
} bindings;

/// Its word in the keys file, and between braces in a line of dialogue.
const char *control_name(control control);
control control_named(const char *name, size_t length);
const char *control_description(control control);

/// What it is on a gamepad, or "".
const char *control_gamepad_label(control control);

/// Zero if it is not one of the game's buttons.
actl_button control_button(control control);
control control_of_gamepad_button(SDL_GameControllerButton button);

bindings bindings_default(void);
control bindings_find(const bindings *bindings, SDL_Scancode key);

/// Makes `key` the control's first key, and takes it from any other. Escape cannot be bound.
void bindings_assign(bindings *bindings, control control, SDL_Scancode key);

/// A key's name in the keys file: SDL's, or else one such as "Scancode 100". It is "" for no key,
/// and lasts until the next call.
const char *key_name(SDL_Scancode key);
SDL_Scancode key_named(const char *name);

/// What is printed on a key, or "" for none. It lasts until the next call.
const char *key_label(SDL_Scancode key);

/// Copies `text`, with each {name} of a control replaced by its key or its gamepad button.
void bindings_expand(const bindings *bindings, bool gamepad, const char *text, char *out,
                     size_t capacity);

// In keys_file.c.

/// Reads lines such as `jump = Space | Z` over the bindings. A missing file changes nothing and is
/// no error; a faulty one changes nothing either.
bool bindings_load(bindings *bindings, const char *path, actl_error *error);
bool bindings_save(const bindings *bindings, const char *path, actl_error *error);

typedef enum keys_file_kind {
    KEYS_FILE_EMPTY, ///< Or missing.
    KEYS_FILE_KEYS,  ///< It may still have a faulty line.
    KEYS_FILE_FOREIGN,
} keys_file_kind;

keys_file_kind bindings_file_kind(const char *path);

#endif
