// What the tests of the tool's commands share: maps, and reading JSON.
#ifndef TESTS_TOOL_FIXTURES_H
#define TESTS_TOOL_FIXTURES_H

#include <jansson.h>

#include "command.h"

static const char gym[] = SOURCE "tests/hero/gym.tmx";

/// Writes a map in which the actor "guard", whose brain is in the state "watch", falls to the
/// floor.
static inline const char *write_guarded_map(void) {
    write_text("guard.brain",
               "states: {watch}\natoms: {}\nmethods: {}\nprogram_body:\nstate: watch\n");
    write_text("map.tmx",
               "<map orientation='orthogonal' width='20' height='9' tilewidth='1' tileheight='1'>"
               "<objectgroup><object type='solid' x='0' y='8' width='20' height='1'/>"
               "<object type='spawn' x='2' y='8'/><object type='actor' name='guard' x='9' y='4'>"
               "<properties><property name='brain' value='guard.brain'/></properties></object>"
               "</objectgroup></map>");
    return "map.tmx";
}

/// Parses the line `index` of a text, counted from 0. The caller releases it.
static inline json_t *line_of(const char *text, int index) {
    json_error_t error;
    json_t *line = json_loads(from_line(text, index), JSON_DISABLE_EOF_CHECK, &error);
    cr_assert_not_null(line, "line %d: %s", index, error.text);
    return line;
}

static inline double number_of(const json_t *object, const char *key) {
    cr_assert(json_is_number(json_object_get(object, key)), "no number '%s'", key);
    return json_number_value(json_object_get(object, key));
}

static inline const char *text_of(const json_t *object, const char *key) {
    cr_assert(json_is_string(json_object_get(object, key)), "no string '%s'", key);
    return json_string_value(json_object_get(object, key));
}

#endif
