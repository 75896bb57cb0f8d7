// Turns SDL's keyboard and gamepad events into controls going down and up.
#ifndef DEMO_DEVICES_H
#define DEMO_DEVICES_H

#include "input/bindings.h"

enum { MAX_GAMEPADS = 4 };

typedef struct gamepad {
    SDL_GameController *handle;
    SDL_JoystickID id;
    actl_vec2 stick;
    bool buttons[SDL_CONTROLLER_BUTTON_MAX];
    bool triggers[2];
} gamepad;

/// Starts zeroed, but for its bindings.
typedef struct devices {
    bindings bindings;
    bool keys[SDL_NUM_SCANCODES];
    gamepad gamepads[MAX_GAMEPADS];
    bool gamepad_used_last;
} devices;

typedef enum change_kind {
    CHANGE_NONE,
    CHANGE_DOWN, ///< One binding of `control`. Each is followed by one CHANGE_UP or a CHANGE_LOST.
    CHANGE_UP,
    CHANGE_REPEAT, ///< The keyboard repeats it.
    CHANGE_STICK,  ///< To `stick`, with y up.
    CHANGE_LOST,   ///< Focus or a gamepad went: nothing is held any more.
} change_kind;

typedef struct input_change {
    change_kind kind;
    control control;
    actl_vec2 stick;
} input_change;

/// Also opens and closes gamepads as they come and go.
input_change devices_read(devices *devices, const SDL_Event *event);

/// Tells an empty pad of each binding of the game's buttons that is down, and of the stick.
void devices_hold_on_pad(const devices *devices, actl_pad *pad);

/// Whether one of the game's buttons, or the stick, is held.
bool devices_are_held(const devices *devices);

void devices_close(devices *devices);

#endif
