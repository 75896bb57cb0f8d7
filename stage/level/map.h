// A map as its editor saved it, in pixels with y down, and the same for every format. The readers
// in formats/ fill it, roles/ decides what each part does in play, and geometry/ makes it a level.
#ifndef LEVEL_MAP_H
#define LEVEL_MAP_H

#include "document/document.h"
#include "properties.h"

// The high bits of a Tiled GID. The fourth turns a hexagonal tile, and is dropped.
#define GID_FLIP_X UINT32_C(0x80000000)
#define GID_FLIP_Y UINT32_C(0x40000000)
#define GID_FLIP_DIAGONAL UINT32_C(0x20000000)
#define GID_MASK UINT32_C(0x0fffffff)

#define TINT_NONE UINT32_C(0xffffffff)

typedef struct map_point {
    double x, y;
} map_point;

typedef enum figure_kind {
    FIGURE_RECTANGLE,
    FIGURE_ELLIPSE,
    FIGURE_CAPSULE,
    FIGURE_POLYGON,
    FIGURE_POLYLINE,
    FIGURE_POINT,
    FIGURE_TEXT,
} figure_kind;

typedef struct map_figure {
    figure_kind kind;
    map_point origin, size;
    double degrees;          ///< Clockwise, about the origin.
    const map_point *points; ///< From the origin.
    size_t point_count;
} map_figure;

/// A rectangle of an image. There is nothing to draw if `image` is -1 or the width is 0.
typedef struct map_picture {
    int32_t image;
    int32_t x, y, width, height;
} map_picture;

typedef struct map_frame {
    uint32_t tile_id;
    map_picture picture;
    double end_ms; ///< From the start of the animation. Infinite for a frame that it stops on.
} map_frame;

/// It is in the level's memory, and has at least one frame.
struct actl_level_animation {
    ACTLI_ARRAY(map_frame) frames;
};

/// One of a tile's collision shapes.
typedef struct map_tile_shape {
    map_figure figure;
    const char *name, *class_name;
    const actl_level_properties *properties;
} map_tile_shape;

/// A tile that its tileset says something about.
typedef struct map_tile {
    uint32_t id;
    uint32_t order; ///< In the file.
    const char *class_name;
    const actl_level_properties *properties;
    map_picture picture;
    actl_level_animation *animation; ///< NULL for a still tile.
    ACTLI_ARRAY(map_tile_shape) shapes;
    bool shapes_differ; ///< They have names or unlike marks, so each gets a role of its own.
} map_tile;

typedef struct map_tileset {
    map_picture sheet;
    int32_t tile_width, tile_height, margin, spacing, columns;
    map_point offset;
    map_point anchor;  ///< Of a tile object, as a share of its size from its top left.
    bool fits_grid;    ///< Its tiles are drawn at the size of a cell.
    bool keeps_aspect; ///< A tile is fitted into the middle of its room, and never stretched.
    ACTLI_ARRAY(map_tile) tiles;
} map_tileset;

typedef struct map_tileset_use {
    uint32_t first_gid;
    const map_tileset *tileset;
} map_tileset_use;

typedef struct map_tilesets {
    const map_tileset_use *items; ///< In the order of their first GIDs.
    size_t count;
} map_tilesets;

/// Why a part has its role: `phrase`, and then `name` in quotes if there is one.
typedef struct map_reason {
    const char *phrase, *name;
} map_reason;

/// A slope that fills part of a cell. Its heights are shares of the cell's, and both 0 for no
/// slope.
typedef struct map_slope {
    float left, right;
    bool hangs; ///< The heights count down from the cell's top.
} map_slope;

/// A part of the map is whatever gets one role: an object, all of a layer's cells that hold the
/// same tile, or one collision shape of a tile.
typedef struct map_part {
    const char *name, *class_name;
    const actl_level_properties *properties;
    map_place place;
    uint32_t id;
    const char *editor_id; ///< An object's.
    uint32_t gid;          ///< With its flips; or an IntGrid's value; or 0.
    size_t count;
    const map_tileset *tileset; ///< NULL unless it shows a tile.
    const map_tile *tile;       ///< NULL if the tileset says nothing about it.
    map_picture picture;
    map_figure figure; ///< An object's.
    bool visible;
    float opacity;           ///< An object's.
    struct map_part *shapes; ///< One for each of its tile's shapes, if those differ.
    size_t shape_count;

    word_set class_words, name_words, property_words;
    const char *picture_name; ///< The file name of its own image, where `picture_words` are set.
    word_set picture_words;   ///< Of its own image's file name, if it has no other name.
    map_slope slope;
    actl_role role;
    bool overridden;         ///< The caller gave it its role.
    bool oneway_by_contrast; ///< It is a `platform`, which is solid if nothing else is.
    map_reason reason;       ///< Its phrase is NULL until the role is assigned.
} map_part;

typedef struct map_grid {
    int32_t x, y, width, height; ///< In cells.
    /// Row by row from the top. First the file's values; then 1 + the index of a part. 0 is empty.
    uint32_t *cells;
} map_grid;

typedef enum layer_kind {
    LAYER_TILE,
    LAYER_OBJECT,
    LAYER_INTGRID,
    LAYER_ENTITY,
    LAYER_AUTO,
    LAYER_IMAGE,
} layer_kind;

/// A picture that is placed freely: anything in LDtk, or the image of an image layer.
typedef struct map_sprite {
    map_picture picture;
    uint32_t flips;
    float opacity;
    map_point corner, size;
    size_t part; ///< In a layer of entities, the one that it shows.
} map_sprite;

/// What a layer inherits from its groups is already applied.
typedef struct map_layer {
    layer_kind kind;
    const char *name, *group, *class_name;
    const actl_level_properties *properties;
    map_place place;
    bool visible, repeat_x, repeat_y;
    bool sorted_by_y; ///< Its objects are drawn from the top down.
    uint32_t tint;
    map_point offset, parallax, cell_size;
    size_t count; ///< Of objects or occupied cells.
    ACTLI_ARRAY(map_grid) grids;
    bool stacked; ///< Its grids all cover the same cells, and hold each cell's tiles bottom first.
    ACTLI_ARRAY(map_part) parts;
    ACTLI_ARRAY(map_sprite) sprites;

    int32_t index;           ///< Among the level's layers; -1 for an image layer.
    int32_t first_object;    ///< The index of its first object among the level's.
    word_set words;          ///< Of its name, its class and its properties.
    word_set possible_words; ///< Of its name.
} map_layer;

typedef struct map_model {
    map_loader *loader;
    bool is_ldtk;
    bool draws_leftward, draws_upward; ///< The order of a layer's cells, from back to front.
    const char *name, *editor_id, *project_id;
    map_point size, tile_size, parallax_origin;
    uint32_t background;
    const actl_level_properties *properties;
    ACTLI_ARRAY(map_layer) layers;
    ACTLI_ARRAY(actl_level_image) images;  ///< In the level's memory.
    ACTLI_ARRAY(const char *) level_names; ///< Likewise.
    const map_layer *spawn_layer;          ///< NULL if nothing marks the player's start.
    const map_part *spawn;
} map_model;

static inline bool actli_holds_objects(const map_layer *layer) {
    return layer->kind == LAYER_OBJECT || layer->kind == LAYER_ENTITY;
}

/// Whether a point with this role stands for the tile above it.
static inline bool actli_point_has_area(actl_role role) {
    return role == ACTL_ROLE_HAZARD || role >= ACTL_ROLE_SPRING;
}

static inline actl_vec2 actli_to_metres(const map_model *map, map_point pixels) {
    return (actl_vec2){(float)(pixels.x / map->tile_size.x),
                       (float)((map->size.y - pixels.y) / map->tile_size.y)};
}

/// Multiplies two colours channel by channel, and the alpha by `opacity`.
uint32_t actli_blend_tint(uint32_t tint, uint32_t other, double opacity);

#endif
