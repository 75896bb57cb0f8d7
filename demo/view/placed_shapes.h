// The shapes near the view, where they are on this frame: after objects have moved, been added or
// been removed, and after tiles have been broken.
#ifndef DEMO_PLACED_SHAPES_H
#define DEMO_PLACED_SHAPES_H

#include "view/tiles.h"

#include <actionctl/objects.h>

enum { MAX_PLACED_SHAPES = 8192 };

typedef struct placed {
    /// A copy of the level's, with its `points` as they are now. Its `min` and `max` have moved
    /// with it, but not turned.
    actl_level_shape shape;
    vec2 points[ACTL_LEVEL_MAX_POINTS];
    const actl_level_object *object; ///< NULL for tiles.
    const actl_level_layer *layer;   ///< Of tiles, and NULL for an object.
    bounds whole;                    ///< Around its whole object, or else around itself.
    float angle;
    bool is_first; ///< It is the first shape of its object, or has none.
    bool has_art;  ///< One of the map's own pictures shows it.
} placed;

typedef struct placed_shapes {
    placed items[MAX_PLACED_SHAPES];
    size_t count;
    actl_shape gathered[MAX_PLACED_SHAPES]; ///< Scratch memory.
} placed_shapes;

/// Fills the list anew, for a frame that is `fraction` of the way into the next tick.
void placed_shapes_find(placed_shapes *list, const actl_stage *stage, const tiles *tiles,
                        bounds view, float fraction);

#endif
