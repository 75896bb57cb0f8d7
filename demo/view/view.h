// The picture of the world. It only reads the stage, so it cannot change what a replay does.
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "view/camera.h"
#include "view/characters.h"
#include "view/ghost.h"
#include "view/placed_shapes.h"

typedef struct view {
    camera camera;
    characters characters;
    SDL_Renderer *renderer;
    const actl_level *room; ///< The one that `tiles` and the camera belong to.
    tiles tiles;
    placed_shapes shapes;
    ghost ghost;
    float daylight;
    bool reached_goal;
    bounds shown;        ///< The part of the level in the last picture.
    int batches;         ///< How many calls to the renderer that picture took.
    bool outlines;       ///< Collision shapes and hitboxes are drawn.
    actl_actor routed;   ///< An actor whose route is drawn, besides the companion's.
    bool companion_sent; ///< By a click, and it is still on its way.
} view;

/// Sets up a zeroed view, or one that was released.
void view_open(view *view, SDL_Renderer *renderer, const actl_stage *stage);
void view_release(view *view);

/// Shows the stage as it is, with no easing: after a load.
void view_snap(view *view, const actl_stage *stage);

/// Call it after each tick, and after each step of a rewind.
void view_tick(view *view, const actl_stage *stage, bool forward);

void view_paint(view *view, canvas *canvas, actl_stage *stage, float fraction);

/// From a place in the last picture, each axis from 0 to 1 with y down, to metres; and back.
vec2 view_to_level(const view *view, vec2 share);
vec2 view_from_level(const view *view, vec2 metres);

/// The value of a scenario's flag.
float stage_flag(const actl_stage *stage, const char *name);

#endif
