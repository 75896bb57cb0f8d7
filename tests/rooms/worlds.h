// Writes small worlds into a test's scratch folder, and loads them.
#ifndef TESTS_ROOMS_WORLDS_H
#define TESTS_ROOMS_WORLDS_H

#include <actionctl/objects.h>
#include <actionctl/rooms.h>

#include "scenes.h"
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

/// Plays test.world. Its warnings, and the level's, go to `warnings`.
static inline play play_world(actl_stage_desc desc, const char *input) {
    desc.report = note_warning;
    return play_start(load_rooms("test.world", NULL), desc, input);
}

static inline bool is_in(const play *run, const char *room) {
    return strcmp(actl_level_room_name(actl_stage_level(run->stage)), room) == 0;
}

/// Steps until the stage is in that room.
static inline void play_into(play *run, const char *room) {
    for (int i = 0; i < 600 && !is_in(run, room); i++) {
        play_step(run);
    }
    cr_assert(is_in(run, room), "the player is in '%s' at %g,%g, not in '%s'\n%s",
              actl_level_room_name(actl_stage_level(run->stage)), play_body(run).position.x,
              play_body(run).position.y, room, warnings);
}

static inline void go_to_room(const play *run, const char *room, const char *place) {
    actl_error error;
    cr_assert_eq(actl_stage_enter_room(run->stage, room, place, &error), ACTL_OK, "%s",
                 error.message);
}

static inline bool is_enabled(const play *run, const char *name) {
    size_t object = 0;
    actl_object_state state = {0};
    cr_assert_eq(actl_stage_find_object(run->stage, name, &object), ACTL_OK, "there is no '%s'",
                 name);
    cr_assert_eq(actl_stage_object(run->stage, object, &state), ACTL_OK);
    return state.enabled;
}

/// Two rooms of 10 by 4 tiles side by side, "west" and "east", with a floor 1 m high.
static inline void write_two_rooms(const char *west_objects, const char *east_objects) {
    write_map("west.tmx", "#         \n#         \n#P        \n##########\n", west_objects);
    write_map("east.tmx", "         #\n         #\n         #\n##########\n", east_objects);
    WRITE_WORLD(AT("west.tmx", 0, 0) "," AT("east.tmx", 160, 0));
}

/// An object of one tile that stands on that floor, `x` pixels from the left.
#define THING(id, type, name, x, properties)                                                       \
    OBJECT("id='" #id "' type='" type "' name='" name "' x='" #x                                   \
           "' y='32' width='16' height='16'",                                                      \
           properties)

#endif
