// Turns a map whose parts have roles into a level's shapes, objects, spawn and art.
#ifndef LEVEL_GEOMETRY_H
#define LEVEL_GEOMETRY_H

#include "contents.h"

/// In metres from the origin, as for the physics.
#define MAX_COORDINATE 1e6

/// Takes a point to `origin + x * across + y * down`.
typedef struct map_transform {
    map_point origin, across, down;
} map_transform;

map_point actli_transform_point(map_transform transform, map_point point);

/// `inner` and then `outer`.
map_transform actli_compose_transforms(map_transform outer, map_transform inner);

/// From the pixels of a layer to metres.
map_transform actli_layer_transform(const map_model *map, const map_layer *layer);

/// From a figure's own pixels to those of what holds it.
map_transform actli_figure_transform(const map_figure *figure);

/// From the unit square, flipped as a GID says, to a rectangle.
map_transform actli_flip_into(uint32_t flips, map_point corner, map_point size);

/// From the unit square of a part's picture to metres: from its cell's top left for a cell, and
/// from the level's origin for an object.
map_transform actli_picture_transform(const map_model *map, const map_layer *layer,
                                      const map_part *part);

/// The pixels of a part's tile, in which its collision shapes are given.
map_point actli_tile_pixels(const map_model *map, const map_part *part);

/// A figure's outline in metres.
typedef struct map_outline {
    actl_vec2 *points;
    size_t count;
    bool closed;
} map_outline;

/// The points go in `arena`. It has none on failure.
map_outline actli_figure_outline(map_loader *loader, actli_arena *arena, const map_figure *figure,
                                 map_transform transform, map_place place);

/// A convex polygon, counter-clockwise.
typedef struct map_piece {
    int32_t count;
    actl_vec2 points[ACTL_LEVEL_MAX_POINTS];
    const actl_level_shape *surface; ///< Its role and material, where they are not its part's.
} map_piece;

typedef ACTLI_ARRAY(map_piece) piece_list;

/// Adds convex pieces that fill a closed outline, or run along an open one.
void actli_cut_outline(map_loader *loader, piece_list *pieces, map_outline outline,
                       map_place place);

void actli_bound_points(const actl_vec2 *points, size_t count, actl_vec2 *min, actl_vec2 *max);
bool actli_is_box(const actl_vec2 *points, size_t count);

/// What a part's cells, or an object, add to the level.
typedef struct part_shapes {
    actl_level_shape shape; ///< All but the points. For a box, min and max are set too.
    size_t first_piece, piece_count;
} part_shapes;

/// Takes shapes in two passes: the first counts them, and the second fills arrays of that size.
typedef struct shape_sink {
    actl_level_shape *shapes; ///< NULL while counting.
    actl_vec2 *points;
    size_t shape_count, point_count;
    size_t most; ///< Counting may stop past this many shapes.
} shape_sink;

void actli_add_piece(shape_sink *sink, const actl_level_shape *like, const map_piece *piece,
                     map_point shift);

/// Adds the shapes of a layer's cells, with equal boxes merged. `parts` parallels the layer's own.
void actli_merge_cells(const map_model *map, const map_layer *layer, const part_shapes *parts,
                       const map_piece *pieces, shape_sink *sink);

/// These run in this order, and fill `level`.
void actli_build_shapes(map_model *map, actl_level *level);
void actli_place_spawn(map_model *map, actl_level *level);
void actli_build_art(map_model *map, actl_level *level);

#endif
