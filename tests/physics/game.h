// A game's own Box2D world with one character in it. Tests give everything in metres with y up,
// and run once in those units and once in pixels with y down.
#ifndef TESTS_GAME_H
#define TESTS_GAME_H

#include "scene.h"

#include <actionctl/box2d.h>

typedef struct game {
    float units, up; ///< Box2D's units in a metre, and the sign of its y.
    b2WorldId box2d;
    b2ShapeDef shape_def; ///< For the shapes that are added next.
    actl_world *world;
    actl_moveset *moveset;
    actl_controller *controller;
    actl_mover mover;
    actl_shape_id proxy;
    b2BodyId character; ///< If it is not null, the contact reader moves this in place of the mover.
    actl_box2d_reader reader;
    actl_move_result result;

    // As in a scene, for CHECK.
    const char *name;
    actl_body body;
    float x, y;
    int tick, landings;
} game;

game *game_create(bool in_pixels);

/// Destroys the game, and after the one in metres makes the one in pixels.
game *game_next(game *g);

#define EACH_GAME(g) for (game * (g) = game_create(false); (g); (g) = game_next(g))

b2Vec2 to_game(const game *g, float x, float y);
actl_vec2 place_of(const game *g, b2BodyId body);

/// Anticlockwise, as seen with y up.
float angle_of(const game *g, b2BodyId body);

b2BodyId add_body(const game *g, b2BodyType type, float x, float y, float angle);

/// About the body's origin. `radius` rounds it within that size.
b2ShapeId add_box(const game *g, b2BodyId body, float width, float height, float radius);

/// A static box.
b2ShapeId add_block(const game *g, float left, float bottom, float right, float top);

/// Ground that is solid from above, through points that go from left to right.
void add_chain(const game *g, const actl_vec2 *points, int count);

/// A plank 8 m long, pinned at (0, 1).
b2BodyId add_seesaw(const game *g);

void game_spawn(game *g, float x, float y);
void game_play(game *g, int buttons, int ticks);

/// Likewise, and checks that it is on the ground on every tick.
void game_walk(game *g, int buttons, int ticks);

#endif
