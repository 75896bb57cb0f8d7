// Levels with objects, scenarios and movesets of their own, all in memory.
#ifndef TESTS_NAVIGATION_LEVELS_H
#define TESTS_NAVIGATION_LEVELS_H

#include "courses.h"

/// An object's element. Its box is in pixels, 16 to a metre, with y down from the top row.
#define OBJECT(name, type, x, y, width, height, properties)                                        \
    "<object name='" name "' type='" type "' x='" #x "' y='" #y "' width='" #width                 \
    "' height='" #height "'><properties>" properties "</properties></object>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

/// Serves `files`, which are pairs of a name and a text, and end with NULL.
static inline const void *read_from_list(const char *path, size_t *length, void *files) {
    for (const char *const *file = files; *file; file += 2) {
        if (strcmp(file[0], path) == 0) {
            *length = strlen(file[1]);
            return file[1];
        }
    }
    return NULL;
}

static inline actl_level *level_from_files(const char *path, const char **files) {
    actl_error error;
    actl_level *level = actl_level_load(
        &(actl_level_desc){.path = path, .read = read_from_list, .user = (void *)files}, &error);
    cr_assert_not_null(level, "%s:%d: %s", error.file, error.line, error.message);
    return level;
}

/// `script` has the level's scenarios. An actor may name it as its moveset, "level.actl".
static inline actl_level *scripted_level(const char *rows, const char *objects,
                                         const char *script) {
    char *map = ascii_level_text(rows, objects, PROPERTY("script", "level.actl"));
    actl_level *level = level_from_files(
        "level.tmx", (const char *[]){"level.tmx", map, "level.actl", script, NULL});
    free(map);
    return level;
}

/// Two rooms of a Tiled world, side by side. The first is 12 m wide, and they are equally high.
static inline actl_level *two_rooms(const char *west, const char *west_objects, const char *east,
                                    const char *east_objects, const char *script) {
    static const char world[] =
        "{\"type\":\"world\",\"maps\":[{\"fileName\":\"west.tmx\",\"x\":0,\"y\":0},"
        "{\"fileName\":\"east.tmx\",\"x\":192,\"y\":0}]}";
    char *west_map = ascii_level_text(west, west_objects, PROPERTY("script", "level.actl"));
    char *east_map = ascii_level_text(east, east_objects, PROPERTY("script", "level.actl"));
    actl_level *level = level_from_files(
        "two.world", (const char *[]){"two.world", world, "west.tmx", west_map, "east.tmx",
                                      east_map, "level.actl", script, NULL});
    free(west_map);
    free(east_map);
    return level;
}

/// Plays a replay from where the run is, up to a tick.
static inline void play_replay(play *run, actl_replay *replay, uint32_t ticks) {
    actl_replay *own = run->input;
    run->input = replay;
    play_to(run, ticks);
    run->input = own;
}

#endif
