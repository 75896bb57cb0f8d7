// A character with the `basic` moveset in a small world. A test runs its scene on every back end,
// plain and mirrored, and every tick checks that the body is finite and overlaps no solid.
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include <actionctl/actionctl.h>
#include <actionctl/mover.h>
#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "soak.h"

typedef enum scene_physics {
    BUILTIN,
    BOX2D,
    GAME_BOX2D, ///< Plain Box2D bodies in a game's own world, in pixels with y down.
    READER,     ///< The character is a dynamic body.
} scene_physics;

#ifdef ACTL_WITH_BOX2D
enum { MOVER_VARIANTS = 2 * (GAME_BOX2D + 1), ALL_VARIANTS = 2 * (READER + 1) };
#else
enum { MOVER_VARIANTS = 2, ALL_VARIANTS = 2 };
#endif

enum { SCENE_SHAPES = 640 };
enum {
    LEFT = ACTL_BUTTON_LEFT,
    RIGHT = ACTL_BUTTON_RIGHT,
    DOWN = ACTL_BUTTON_DOWN,
    JUMP = ACTL_BUTTON_JUMP,
};

typedef struct scene_shape {
    actl_shape_desc desc; ///< As the world has it, mirrored and offset.
    actl_vec2 vertices[ACTL_MAX_VERTICES];
    actl_shape_id id;
    uint64_t game_body;
    actl_vec2 velocity; ///< Of a movable one.
    double x, y;        ///< How far it has moved.
    bool present;
} scene_shape;

/// Tests give and read everything unmirrored and without the offset.
typedef struct scene {
    scene_physics physics;
    float mirror, offset;
    char name[64];
    actl_world *world;
    uint32_t game_world;
    scene_shape shapes[SCENE_SHAPES];
    int shape_count;

    actl_moveset *moveset;
    actl_controller *controller;
    actl_mover_desc desc;
    actl_mover mover;
    actl_shape_id character;
    actl_body real_body;

    actl_body body;
    actl_move_result result;
    float x, y;
    int tick, landings, crushes, enters, exits;
    bool may_overlap;
} scene;

scene *scene_open(int variant);

/// Closes the scene, and opens the next variant if it is below `variants`.
scene *scene_next(scene *s, int variants);

#define EACH_SCENE(s) for (scene * (s) = scene_open(0); (s); (s) = scene_next(s, MOVER_VARIANTS))
#define EACH_SCENE_AND_READER(s)                                                                   \
    for (scene * (s) = scene_open(0); (s); (s) = scene_next(s, ALL_VARIANTS))

#define CHECK(s, condition)                                                                        \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            cr_assert_fail("%s, %s, after %d ticks, at (%.4f, %.4f) going (%.3f, %.3f)",           \
                           #condition, (s)->name, (s)->tick, (s)->x, (s)->y, (s)->body.velocity.x, \
                           (s)->body.velocity.y);                                                  \
        }                                                                                          \
    } while (0)

static inline bool within(double value, double expected, double tolerance) {
    return fabs(value - expected) <= tolerance;
}

static inline bool near(double value, double expected) {
    return within(value, expected, 0.005);
}

static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static inline actl_bounds box(float left, float bottom, float right, float top) {
    return (actl_bounds){{left, bottom}, {right, top}};
}

/// Each returns the shape's index in the scene.
int add_shape(scene *s, actl_shape_desc desc);
int add_solid(scene *s, float left, float bottom, float right, float top);
int add_oneway(scene *s, float left, float right, float y);
int add_floor(scene *s);

/// A right triangle under the line from (x0, y0) to (x1, y1).
int add_ramp(scene *s, float x0, float y0, float x1, float y1);

void remove_shape(scene *s, int shape);
void disable_shape(scene *s, int shape);

/// Puts a movable shape at an offset from where it was added, and gives it a velocity.
void set_motion(scene *s, int shape, actl_vec2 offset, actl_vec2 velocity);

void set_param(scene *s, const char *name, float value);
void spawn(scene *s, float x, float y);

/// Plays `ticks` ticks with these buttons held.
void play(scene *s, int buttons, int ticks);

/// One tick of the mover alone.
void move_with(scene *s, actl_output output);

const char *action(const scene *s);

/// How far the character is inside any solid, by a test that shares no code with the mover.
double overlap(const scene *s);

// A game's own world, for GAME_BOX2D.
void game_open(scene *s);
void game_close(scene *s);
void game_add(scene *s, scene_shape *shape);
void game_remove(scene_shape *shape, bool only_disable);
void game_place(const scene_shape *shape, actl_vec2 velocity);
void game_step(scene *s);

#endif
