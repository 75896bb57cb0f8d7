#include "input/devices.h"

#include <math.h>
#include <string.h>

// Noise inside this never reaches a recording. A moveset's own `dead_zone` may be wider.
static const float STICK_DEAD_ZONE = 0.2f;
static const float STICK_STEPS = 32;
static const float TRIGGER_PULL = 0.5f;

static gamepad *find_gamepad(devices *devices, SDL_JoystickID id) {
    for (int i = 0; i < MAX_GAMEPADS; i++) {
        if (devices->gamepads[i].handle && devices->gamepads[i].id == id) {
            return &devices->gamepads[i];
        }
    }
    return NULL;
}

static void plug_in(devices *devices, int device) {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    for (int i = 0; i < MAX_GAMEPADS && !find_gamepad(devices, id); i++) {
        if (!devices->gamepads[i].handle) {
            devices->gamepads[i] = (gamepad){.handle = SDL_GameControllerOpen(device), .id = id};
        }
    }
}

static input_change lose(devices *devices) {
    memset(devices->keys, 0, sizeof devices->keys);
    for (int i = 0; i < MAX_GAMEPADS; i++) {
        gamepad *pad = &devices->gamepads[i];
        *pad = (gamepad){.handle = pad->handle, .id = pad->id};
    }
    return (input_change){.kind = CHANGE_LOST};
}

static input_change unplug(devices *devices, gamepad *pad) {
    SDL_GameControllerClose(pad->handle);
    pad->handle = NULL;
    devices->gamepad_used_last = false;
    return lose(devices);
}

static input_change set_held(bool *held, bool down, control control) {
    if (*held == down || control == CONTROL_NONE) {
        return (input_change){.kind = CHANGE_NONE};
    }
    *held = down;
    return (input_change){.kind = down ? CHANGE_DOWN : CHANGE_UP, .control = control};
}

static input_change read_key(devices *devices, const SDL_KeyboardEvent *event) {
    const SDL_Scancode key = event->keysym.scancode;
    const control control = bindings_find(&devices->bindings, key);
    if (control == CONTROL_NONE) {
        // It may have lost its control while it was down.
        devices->keys[key] = false;
        return (input_change){.kind = CHANGE_NONE};
    }
    devices->gamepad_used_last = false;
    if (event->repeat) {
        return (input_change){.kind = CHANGE_REPEAT, .control = control};
    }
    return set_held(&devices->keys[key], event->state == SDL_PRESSED, control);
}

static bool is_pushed(actl_vec2 stick) {
    return hypotf(stick.x, stick.y) > STICK_DEAD_ZONE;
}

// The stick that is pushed furthest counts, so a pad at rest does not undo the one in use.
static actl_vec2 furthest_stick(const devices *devices) {
    actl_vec2 furthest = {0};
    for (int i = 0; i < MAX_GAMEPADS; i++) {
        const actl_vec2 stick = devices->gamepads[i].stick;
        if (is_pushed(stick) && hypotf(stick.x, stick.y) > hypotf(furthest.x, furthest.y)) {
            furthest = stick;
        }
    }
    return furthest;
}

static input_change read_axis(devices *devices, gamepad *pad,
                              const SDL_ControllerAxisEvent *event) {
    const float value = fmaxf((float)event->value / SDL_JOYSTICK_AXIS_MAX, -1);
    switch (event->axis) {
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT:
        return set_held(&pad->triggers[0], value > TRIGGER_PULL, CONTROL_REWIND);
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT:
        return set_held(&pad->triggers[1], value > TRIGGER_PULL, CONTROL_DASH);
    case SDL_CONTROLLER_AXIS_LEFTX:
        pad->stick.x = roundf(value * STICK_STEPS) / STICK_STEPS;
        break;
    case SDL_CONTROLLER_AXIS_LEFTY:
        pad->stick.y = roundf(-value * STICK_STEPS) / STICK_STEPS;
        break;
    default:
        return (input_change){.kind = CHANGE_NONE};
    }
    const actl_vec2 stick = furthest_stick(devices);
    devices->gamepad_used_last |= is_pushed(stick);
    return (input_change){.kind = CHANGE_STICK, .stick = stick};
}

static input_change read_gamepad(devices *devices, gamepad *pad, const SDL_Event *event) {
    if (!pad) {
        return (input_change){.kind = CHANGE_NONE};
    }
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        return unplug(devices, pad);
    }
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        return read_axis(devices, pad, &event->caxis);
    }
    if (event->cbutton.button >= SDL_CONTROLLER_BUTTON_MAX) {
        return (input_change){.kind = CHANGE_NONE};
    }
    devices->gamepad_used_last = true;
    return set_held(&pad->buttons[event->cbutton.button], event->cbutton.state == SDL_PRESSED,
                    control_of_gamepad_button((SDL_GameControllerButton)event->cbutton.button));
}

input_change devices_read(devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return read_key(devices, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return read_gamepad(devices, find_gamepad(devices, event->cbutton.which), event);
    case SDL_CONTROLLERAXISMOTION:
        return read_gamepad(devices, find_gamepad(devices, event->caxis.which), event);
    case SDL_CONTROLLERDEVICEREMOVED:
        return read_gamepad(devices, find_gamepad(devices, event->cdevice.which), event);
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(devices, event->cdevice.which);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            return lose(devices);
        }
        break;
    default:
        break;
    }
    return (input_change){.kind = CHANGE_NONE};
}

static void hold(actl_pad *pad, bool down, control control) {
    if (down && control != CONTROL_NONE) {
        actl_pad_button(pad, control_button(control), true);
    }
}

void devices_hold_on_pad(const devices *devices, actl_pad *pad) {
    for (int key = 0; key < SDL_NUM_SCANCODES; key++) {
        hold(pad, devices->keys[key], bindings_find(&devices->bindings, (SDL_Scancode)key));
    }
    for (int i = 0; i < MAX_GAMEPADS; i++) {
        const gamepad *each = &devices->gamepads[i];
        for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
            hold(pad, each->buttons[button],
                 control_of_gamepad_button((SDL_GameControllerButton)button));
        }
        hold(pad, each->triggers[1], CONTROL_DASH);
    }
    const actl_vec2 stick = furthest_stick(devices);
    actl_pad_stick(pad, stick.x, stick.y);
}

bool devices_are_held(const devices *devices) {
    actl_pad pad = {0};
    devices_hold_on_pad(devices, &pad);
    const actl_intent intent = actl_pad_take(&pad);
    return intent.held != 0 || is_pushed(intent.stick);
}

void devices_close(devices *devices) {
    for (int i = 0; i < MAX_GAMEPADS; i++) {
        if (devices->gamepads[i].handle) {
            unplug(devices, &devices->gamepads[i]);
        }
    }
}
