#include "input/bindings.h"

#include <stdio.h>
#include <string.h>

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) SDL_CONTROLLER_BUTTON_##name

static const struct {
    const char *name, *description;
    SDL_Scancode keys[KEYS_A_CONTROL];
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
    {"special", "Your own action", {KEY(G)}, PAD(RIGHTSTICK), "RS"},
    {"extra", "Another of your own", {KEY(B)}, PAD(INVALID), ""},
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
    return (actl_button)(control <= CONTROL_EXTRA ? 1U << control : 0);
}

control control_of_gamepad_button(SDL_GameControllerButton button) {
    for (control each = 0; each < CONTROL_COUNT && button != PAD(INVALID); each++) {
        if (CONTROLS[each].button == button) {
            return each;
        }
    }
    return CONTROL_NONE;
}

static control control_named(const char *name, size_t length) {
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

const char *key_label(SDL_Scancode key) {
    const char *printed =
        SDL_WasInit(SDL_INIT_VIDEO) ? SDL_GetKeyName(SDL_GetKeyFromScancode(key)) : "";
    return *printed ? printed : SDL_GetScancodeName(key);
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

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r", text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

// Cuts `text` at the first `mark`, and returns what follows; or NULL if there is none.
static char *split(char *text, char mark) {
    char *at = strchr(text, mark);
    if (at) {
        *at++ = '\0';
    }
    return at;
}

static bool refuse(actl_error *error, const char *word, const char *fault) {
    snprintf(error->message, sizeof error->message, "'%.80s' %s", word, fault);
    return false;
}

static bool read_line(bindings *bindings, char *line, actl_error *error) {
    char *first = split(line, '=');
    const char *name = trimmed(line);
    if (name[0] == '#' || (!name[0] && !first)) {
        return true;
    }
    const control named = control_named(name, strlen(name));
    if (!first || named == CONTROL_NONE) {
        return refuse(error, name, first ? "is not a control" : "is not like 'jump = Space | Z'");
    }
    char *second = split(first, '|');
    const char *words[] = {second ? trimmed(second) : "", trimmed(first)};
    memset(bindings->keys[named], 0, sizeof bindings->keys[named]);
    for (int i = 0; i < KEYS_A_CONTROL; i++) {
        SDL_Scancode key = SDL_GetScancodeFromName(words[i]);
        if (*words[i] && (key == KEY(UNKNOWN) || key == KEY(ESCAPE))) {
            return refuse(error, words[i], "is not a key that can be bound");
        }
        bindings_assign(bindings, named, key);
    }
    return true;
}

bool bindings_load(bindings *bindings, const char *path, actl_error *error) {
    size_t size = 0;
    char *text = SDL_LoadFile(path, &size);
    if (!text) {
        return true;
    }
    *error = (actl_error){.code = ACTL_ERROR_FORMAT};
    SDL_utf8strlcpy(error->file, path, sizeof error->file);
    struct bindings read = *bindings;
    bool good = strlen(text) == size || refuse(error, path, "is not UTF-8 text");
    char *line = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    while (good && line) {
        char *next = split(line, '\n');
        error->line++;
        good = read_line(&read, line, error);
        line = next;
    }
    SDL_free(text);
    if (good) {
        *bindings = read;
    }
    return good;
}

bool bindings_save(const bindings *bindings, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    fputs("# actionctl-demo keys 1: control = key | second key, named as on a US keyboard\n", file);
    for (control each = 0; each < CONTROL_COUNT; each++) {
        const SDL_Scancode *keys = bindings->keys[each];
        fprintf(file, "%s = %s%s%s\n", CONTROLS[each].name, SDL_GetScancodeName(keys[0]),
                keys[1] ? " | " : "", SDL_GetScancodeName(keys[1]));
    }
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
