// Levels for the tests of a changing world. They are ascii_level's, with pictures, and with `~` for
// a breakable tile in place of water.
#ifndef TESTS_YARD_H
#define TESTS_YARD_H

#include <actionctl/objects.h>
#include <actionctl/stage_combat.h>
#include <math.h>

#include "ascii_level.h"
#include "play.h"

#if ACTL_WITH_BOX2D
#include <actionctl/box2d.h>
#endif

#define assert_near(value, expected)                                                               \
    cr_assert(fabs((double)(value) - (double)(expected)) <= 0.02, "%s is %g, not %g", #value,      \
              (double)(value), (double)(expected))

#define assert_ok(call) cr_assert_eq(call, ACTL_OK)

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

/// A box of one metre, whose top left is at that pixel.
#define OBJECT(class, name, x, y, properties)                                                      \
    "<object type='" class "' name='" name "' x='" #x "' y='" #y                                   \
                           "' width='16' height='16'><properties>" properties                      \
                           "</properties></object>"

/// A floor at y = 1, with the player at x = 1.5. The top row's bottom is at y = 5.
#define FIELD "\n\n\n\n P\n####################"

/// Each back end of this build, and then NULL.
static inline const actl_backend *backend_at(size_t index) {
#if ACTL_WITH_BOX2D
    if (index == 1) {
        return actl_box2d_backend();
    }
#endif
    return index == 0 ? actl_builtin_backend() : NULL;
}

/// Frees `text`, and returns it with its first `from` replaced.
static inline char *replaced(char *text, const char *from, const char *to) {
    const char *at = strstr(text, from);
    cr_assert_not_null(at, "%s", from);
    char *edited = malloc(strlen(text) + strlen(to) + 1);
    sprintf(edited, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    free(text);
    return edited;
}

static inline char *yard_text(const char *rows, const char *objects) {
    return replaced(ascii_level_text(rows, objects, ""), "type='water'/>",
                    "type='breakable'/><image source='a.png' width='160' height='16'/>");
}

/// Frees `text`.
static inline actl_level *load_text(char *text) {
    actl_error error;
    actl_level *level = actl_level_load(
        &(actl_level_desc){.path = "yard.tmx", .data = text, .data_size = strlen(text)}, &error);
    free(text);
    cr_assert_not_null(level, "%s", error.message);
    return level;
}

static inline play start_yard(const char *rows, const char *objects, const actl_backend *physics,
                              const char *input) {
    return play_start(load_text(yard_text(rows, objects)), (actl_stage_desc){.physics = physics},
                      input);
}

static inline size_t object_named(const play *run, const char *name) {
    size_t object = 0;
    assert_ok(actl_stage_find_object(run->stage, name, &object));
    return object;
}

static inline actl_object_state state_of(const play *run, size_t object) {
    actl_object_state state;
    assert_ok(actl_stage_object(run->stage, object, &state));
    return state;
}

static inline size_t add(const play *run, actl_object_desc desc) {
    size_t object = 0;
    actl_error error;
    cr_assert_eq(actl_stage_add_object(run->stage, &desc, &object, &error), ACTL_OK, "%s",
                 error.message);
    return object;
}

static inline bool is_solid_at(const play *run, float x, float y) {
    return !actl_world_fits(actl_stage_world(run->stage), (actl_vec2){x, y - 0.1F},
                            (actl_vec2){0.2F, 0.2F});
}

static inline float health(const play *run) {
    actl_combat_info info;
    assert_ok(actl_stage_combat_info(run->stage, run->player, &info));
    return info.health;
}

#endif
