// The file in which key bindings are kept.
#include "input/bindings.h"

#include <actionctl/files.h>

#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 128 };

static const char TITLE[] = "# actionctl-demo keys";
static const char NO_BREAK_SPACE[] = "\xc2\xa0";

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t", text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

// Cuts `text` at the first of `marks`, and returns what follows; or NULL if there is none.
static char *split(char *text, const char *marks) {
    char *at = strpbrk(text, marks);
    if (!at) {
        return NULL;
    }
    char *rest = at + (strncmp(at, "\r\n", 2) == 0 ? 2 : 1);
    *at = '\0';
    return rest;
}

// Skips a byte-order mark, and turns the no-break spaces of pasted text into plain ones.
static char *cleaned(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++, to++) {
        const bool is_space = strncmp(from, NO_BREAK_SPACE, 2) == 0;
        *to = (char)(is_space ? ' ' : *from);
        from += is_space;
    }
    *to = '\0';
    return text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

static bool refuse(actl_error *error, const char *word, const char *fault) {
    snprintf(error->message, sizeof error->message, "'%.80s' %s", word, fault);
    return false;
}

static bool read_line(bindings *bindings, char *line, actl_error *error) {
    char *first = split(line, "=");
    const char *name = trimmed(line);
    if (name[0] == '#' || (!name[0] && !first)) {
        return true;
    }
    const control named = control_named(name, strlen(name));
    if (!first || named == CONTROL_NONE) {
        return refuse(error, name, first ? "is not a control" : "is not like 'jump = Space | Z'");
    }
    char *second = split(first, "|");
    const char *words[] = {second ? trimmed(second) : "", trimmed(first)};
    memset(bindings->keys[named], 0, sizeof bindings->keys[named]);
    for (int i = 0; i < KEYS_PER_CONTROL; i++) {
        const SDL_Scancode key = key_named(words[i]);
        if (*words[i] && (key == SDL_SCANCODE_UNKNOWN || key == SDL_SCANCODE_ESCAPE)) {
            return refuse(error, words[i], "is not a key that can be bound");
        }
        bindings_assign(bindings, named, key);
    }
    return true;
}

bool bindings_load(bindings *bindings, const char *path, actl_error *error) {
    if (actl_file_type_of(path) != ACTL_FILE_REGULAR) {
        return true;
    }
    size_t size = 0;
    char *text = SDL_LoadFile(path, &size);
    *error = (actl_error){.code = text ? ACTL_ERROR_FORMAT : ACTL_ERROR_FILE};
    SDL_utf8strlcpy(error->file, path, sizeof error->file);
    bool good = text && strlen(text) == size;
    if (!good) {
        SDL_strlcpy(error->message, text ? "this is not UTF-8 text" : "cannot read the file",
                    sizeof error->message);
    }
    struct bindings read = *bindings;
    for (char *line = good ? cleaned(text) : NULL; good && line;) {
        char *next = split(line, "\r\n");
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

keys_file_kind bindings_file_kind(const char *path) {
    char *text = actl_file_type_of(path) == ACTL_FILE_REGULAR ? SDL_LoadFile(path, NULL) : NULL;
    keys_file_kind kind = KEYS_FILE_EMPTY;
    for (char *line = text ? cleaned(text) : NULL; line && kind != KEYS_FILE_KEYS;) {
        char *next = split(line, "\r\n");
        const bool has_keys = split(line, "=") != NULL;
        const char *name = trimmed(line);
        if (strncmp(name, TITLE, strlen(TITLE)) == 0 ||
            (has_keys && control_named(name, strlen(name)) != CONTROL_NONE)) {
            kind = KEYS_FILE_KEYS;
        } else if (name[0]) {
            kind = KEYS_FILE_FOREIGN;
        }
        line = next;
    }
    SDL_free(text);
    return kind;
}

bool bindings_save(const bindings *bindings, const char *path, actl_error *error) {
    char text[(CONTROL_COUNT + 1) * LINE_BYTES];
    snprintf(text, sizeof text, "%s 1: control = key | second key, named as on a US keyboard\n",
             TITLE);
    for (control each = 0; each < CONTROL_COUNT; each++) {
        const SDL_Scancode *keys = bindings->keys[each];
        SDL_strlcat(text, control_name(each), sizeof text);
        SDL_strlcat(text, " = ", sizeof text);
        SDL_strlcat(text, key_name(keys[0]), sizeof text);
        SDL_strlcat(text, keys[1] ? " | " : "", sizeof text);
        SDL_strlcat(text, key_name(keys[1]), sizeof text);
        SDL_strlcat(text, "\n", sizeof text);
    }
    return actl_file_replace(path, text, strlen(text), error) == ACTL_OK;
}
