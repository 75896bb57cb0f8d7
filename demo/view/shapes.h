// The level drawn by our own code, wherever the map has no art for it.
#ifndef DEMO_SHAPES_H
#define DEMO_SHAPES_H

#include "view/placed_shapes.h"

typedef struct shapes_frame {
    const scene *scene;
    const actl_stage *stage;
    const placed_shapes *shapes;
    bool has_art;       ///< The map has pictures of its own.
    int32_t checkpoint; ///< The object of the player's last one, or -1.
    bool goal_lit;
} shapes_frame;

/// Draws what lies behind the characters.
void shapes_paint_behind(const shapes_frame *frame);

/// Draws what covers the characters: water, and then the ground.
void shapes_paint_before(const shapes_frame *frame);

/// The outline of every shape, as the stage has it, in its role's colour.
void shapes_paint_outlines(const shapes_frame *frame);

#endif
