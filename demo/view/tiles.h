// A map's own art: its tileset images, where they exist.
#ifndef DEMO_TILES_H
#define DEMO_TILES_H

#include "scenery/scene.h"

#include <actionctl/stage.h>

typedef struct tile_image {
    SDL_Texture *texture; ///< NULL if it could not be loaded.
    vec2 pixels;
} tile_image;

typedef struct tiles {
    tile_image *images;
    size_t image_count;
    size_t missing; ///< How many images could not be loaded.
    bool *has_art;  ///< For each shape, whether a tile shows it. NULL if no image was loaded.
} tiles;

/// Loads nothing for a map whose property `look` is "drawn".
tiles tiles_load(SDL_Renderer *renderer, const actl_level *level);
void tiles_release(tiles *tiles);

/// Whether a picture shows the stage's shape of that tag, which is now in `box`.
bool tiles_show_shape(const tiles *tiles, const actl_stage *stage, uint64_t tag, bounds box);

/// Draws the pictures as play has left them: moved, copied or removed. It draws either those of the
/// foreground, or the rest.
void tiles_paint(const tiles *tiles, const scene *scene, const actl_stage *stage, float fraction,
                 bool foreground);

#endif
