// Writes small worlds into a test's scratch folder, and loads them.
#ifndef TESTS_ROOMS_WORLDS_H
#define TESTS_ROOMS_WORLDS_H

#include <actionctl/rooms.h>

#include "ascii_level.h"
#include "scratch.h"

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define OBJECT(attributes, properties)                                                             \
    "<object " attributes "><properties>" properties "</properties></object>"

/// A map of a world, at a place in pixels.
#define AT(file, x, y) "{`fileName`:`" file "`,`x`:" #x ",`y`:" #y "}"

static char warnings[4096];

static inline void note_warning(const actl_error *error, void *user) {
    (void)user;
    const size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", error->message);
}

/// Writes JSON in which ` stands for a double quote.
static inline void write_json(const char *path, const char *text) {
    char *copy = strdup(text);
    for (char *quote = strchr(copy, '`'); quote != NULL; quote = strchr(quote, '`')) {
        *quote = '"';
    }
    write_text(path, copy);
    free(copy);
}

static inline void write_map_with(const char *path, const char *rows, const char *objects,
                                  const char *properties) {
    char *text = ascii_level_text(rows, objects, properties);
    write_text(path, text);
    free(text);
}

static inline void write_map(const char *path, const char *rows, const char *objects) {
    write_map_with(path, rows, objects, "");
}

#define WRITE_WORLD(maps) write_json("test.world", "{`type`:`world`,`maps`:[" maps "]}")

static inline actl_level *load_rooms(const char *path, const char *start) {
    const actl_level_desc desc = {.path = path, .level_name = start, .report = note_warning};
    warnings[0] = '\0';
    actl_error error;
    actl_level *level = actl_level_load(&desc, &error);
    cr_assert_not_null(level, "%s:%d: %s", error.file, error.line, error.message);
    return level;
}

#endif
