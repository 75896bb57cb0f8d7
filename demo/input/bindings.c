#include "input/bindings.h"

#include <stdio.h>
#include <string.h>

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) SDL_CONTROLLER_BUTTON_##name

static const char NUMBERED_KEY[] = "Scancode ";

static const struct {
    const char *name, *description;
    SDL_Scancode keys[KEYS_PER_CONTROL];
    SDL_GameControllerButton button;
    const char *button_label;
} CONTROLS[CONTROL_COUNT] = {
    {"left", "Left", {KEY(LEFT), KEY(A)}, PAD(DPAD_LEFT), "Left"},
    {"right", "Right", {KEY(RIGHT), KEY(D)}, PAD(DPAD_RIGHT), "Right"},
    {"up", "Up, climb", {KEY(UP), KEY(W)}, PAD(DPAD_UP), "Up"},
    {"down", "Down, crouch", {KEY(DOWN), KEY(S)}, PAD(DPAD_DOWN), "Down"},
    {"jump", "Jump", {KEY(SPACE), KEY(Z)}, PAD(A), "A"},
    {"dash", "Dash", {KEY(C), KEY(LSHIFT)}, PAD(B), "B"},
    {"attack", "Attack", {KEY(X), KEY(J)}, PAD(X), "X"},
    {"grab", "Grab; with down, pound", {KEY(V), KEY(L)}, PAD(LEFTSHOULDER), "LB"},
    {"confirm", "Talk, confirm", {KEY(RETURN), KEY(E)}, PAD(Y), "Y"},
    {"shoot", "Shoot", {KEY(F), KEY(K)}, PAD(RIGHTSHOULDER), "RB"},
    {"special", "The button special", {KEY(G)}, PAD(RIGHTSTICK), "RS"},
    {"extra", "The button extra", {KEY(B)}, PAD(INVALID), ""},
    {"extra2", "The button extra2", {KEY(2)}, PAD(INVALID), ""},
    {"extra3", "The button extra3", {KEY(3)}, PAD(INVALID), ""},
    {"extra4", "The button extra4", {KEY(4)}, PAD(INVALID), ""},
    {"extra5", "The button extra5", {KEY(5)}, PAD(INVALID), ""},
    {"skip", "Skip a scene", {KEY(BACKSPACE), KEY(Q)}, PAD(BACK), "Back"},
    {"help", "Help and keys", {KEY(F1), KEY(H)}, PAD(INVALID), ""},
    {"ladder", "Priority ladder", {KEY(TAB), KEY(F2)}, PAD(LEFTSTICK), "LS"},
    {"shapes", "Shapes and hitboxes", {KEY(F3)}, PAD(INVALID), ""},
    {"pause", "Pause", {KEY(P)}, PAD(START), "Start"},
    {"step", "Step one tick", {KEY(PERIOD), KEY(N)}, PAD(INVALID), ""},
    {"slow", "Slow motion", {KEY(COMMA), KEY(M)}, PAD(INVALID), ""},
    {"rewind", "Rewind (hold)", {KEY(R)}, PAD(INVALID), "LT"},
    {"save", "Quick save", {KEY(F5)}, PAD(INVALID), ""},
    {"load", "Quick load", {KEY(F9)}, PAD(INVALID), ""},
    {"record", "Write the recording", {KEY(F6)}, PAD(INVALID), ""},
    {"playback", "Play the recording back", {KEY(F7)}, PAD(INVALID), ""},
    {"restart", "Start again", {KEY(F8)}, PAD(INVALID), ""},
    {"fullscreen", "Full screen", {KEY(F11)}, PAD(INVALID), ""},
    {"mute", "Mute the sound", {KEY(0), KEY(F4)}, PAD(INVALID), ""},
};

const char *control_name(control control) {
    return CONTROLS[control].name;
}

const char *control_description(control control) {
    return CONTROLS[control].description;
}

const char *control_gamepad_label(control control) {
    return CONTROLS[control].button_label;
}

actl_button control_button(control control) {
    return (actl_button)((int)control < ACTL_BUTTON_COUNT ? 1U << control : 0);
}

control control_of_gamepad_button(SDL_GameControllerButton button) {
    for (control each = 0; each < CONTROL_COUNT && button != PAD(INVALID); each++) {
        if (CONTROLS[each].button == button) {
            return each;
        }
    }
    return CONTROL_NONE;
}

control control_named(const char *name, size_t length) {
    for (control each = 0; each < CONTROL_COUNT; each++) {
        const char *own = CONTROLS[each].name;
        if (strlen(own) == length && SDL_strncasecmp(own, name, length) == 0) {
            return each;
        }
    }
    return CONTROL_NONE;
}

bindings bindings_default(void) {
    bindings all;
    for (control each = 0; each < CONTROL_COUNT; each++) {
        memcpy(all.keys[each], CONTROLS[each].keys, sizeof all.keys[each]);
    }
    return all;
}

control bindings_find(const bindings *bindings, SDL_Scancode key) {
    for (control each = 0; each < CONTROL_COUNT && key != KEY(UNKNOWN); each++) {
        if (bindings->keys[each][0] == key || bindings->keys[each][1] == key) {
            return each;
        }
    }
    return CONTROL_NONE;
}

void bindings_assign(bindings *bindings, control control, SDL_Scancode key) {
    if (key == KEY(UNKNOWN) || key == KEY(ESCAPE)) {
        return;
    }
    const enum control owner = bindings_find(bindings, key);
    if (owner != CONTROL_NONE) {
        SDL_Scancode *old = bindings->keys[owner];
        old[0] = old[0] == key ? old[1] : old[0];
        old[1] = KEY(UNKNOWN);
    }
    SDL_Scancode *keys = bindings->keys[control];
    keys[1] = keys[0];
    keys[0] = key;
}

const char *key_name(SDL_Scancode key) {
    static char numbered[sizeof NUMBERED_KEY + 16];
    const char *name = SDL_GetScancodeName(key);
    // SDL has no name for some keys, and one name for two others.
    if (key == KEY(UNKNOWN) || (SDL_GetScancodeFromName(name) == key && !strchr(name, '|'))) {
        return name;
    }
    snprintf(numbered, sizeof numbered, "%s%d", NUMBERED_KEY, (int)key);
    return numbered;
}

SDL_Scancode key_named(const char *name) {
    const size_t prefix = strlen(NUMBERED_KEY);
    if (SDL_strncasecmp(name, NUMBERED_KEY, prefix) != 0) {
        return SDL_GetScancodeFromName(name);
    }
    char *end = NULL;
    const long number = SDL_strtol(name + prefix, &end, 10);
    return !*end && number > 0 && number < SDL_NUM_SCANCODES ? (SDL_Scancode)number : KEY(UNKNOWN);
}

const char *key_label(SDL_Scancode key) {
    const char *printed =
        SDL_WasInit(SDL_INIT_VIDEO) ? SDL_GetKeyName(SDL_GetKeyFromScancode(key)) : "";
    return *printed ? printed : key_name(key);
}

void bindings_expand(const bindings *bindings, bool gamepad, const char *text, char *out,
                     size_t capacity) {
    out[0] = '\0';
    for (size_t used = 0; *text && used + 1 < capacity; used = strlen(out)) {
        size_t length = 1 + strcspn(text + 1, "{}");
        control named = text[0] == '{' && text[length] == '}' ? control_named(text + 1, length - 1)
                                                              : CONTROL_NONE;
        if (named == CONTROL_NONE) {
            SDL_utf8strlcpy(out + used, text, SDL_min(length + 1, capacity - used));
            text += length;
        } else {
            const char *label = gamepad ? control_gamepad_label(named) : "";
            label = *label ? label : key_label(bindings->keys[named][0]);
            snprintf(out + used, capacity - used, "[%s]", *label ? label : "no key");
            text += length + 1;
        }
    }
}
