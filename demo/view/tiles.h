// A map's own art: its tileset images, where they exist.
#ifndef DEMO_TILES_H
#define DEMO_TILES_H

#include "scenery/scene.h"

#include <actionctl/stage.h>

typedef struct tile_image {
    SDL_Texture *texture; ///< NULL if it could not be loaded.
    vec2 pixels;
} tile_image;

/// A cell of a tile layer, by the whole metres of its middle.
typedef struct tile_cell {
    int32_t layer, x, y;
} tile_cell;

typedef struct tiles {
    tile_image *images;
    size_t image_count;
    size_t missing; ///< How many images could not be loaded.
    bool *has_art;  ///< For each shape, whether a tile shows it. NULL if no image was loaded.
    /// The pickups and crates of tile layers, sorted. Their tiles could neither go nor move, so
    /// shapes stand in for them.
    tile_cell *dynamic_cells;
    size_t dynamic_cell_count;
} tiles;

/// Loads nothing for a map whose property `look` is "drawn".
tiles tiles_load(SDL_Renderer *renderer, const actl_level *level);
void tiles_release(tiles *tiles);

/// A tile object follows its object, and goes when that is taken.
void tiles_paint(const tiles *tiles, const scene *scene, const actl_stage *stage, float fraction);

#endif
