// The parts of the LDtk reader.
#ifndef LEVEL_LDTK_H
#define LEVEL_LDTK_H

#include "formats/formats.h"

typedef struct ldtk_tileset {
    double uid;
    map_tileset tiles; ///< A tile's enum tags are its properties, each true.
} ldtk_tileset;

typedef struct ldtk_definition {
    double uid;
    map_point parallax; ///< 0 moves with the level, and 1 with the view.
    bool parallax_scales;
    map_point tile_pivot;
    map_tileset values; ///< An IntGrid's values, as tiles whose classes are their names.
} ldtk_definition;

typedef struct ldtk_entity {
    double uid;
    map_point pivot, size;
    const char *tile_mode; ///< How its tile fills it, such as "FitInside".
    float tile_opacity;
    map_point near_border, far_border; ///< Of a nine-slice: left and top, then right and bottom.
} ldtk_entity;

typedef struct ldtk_reader {
    map_loader *loader;
    map_model *map;
    const map_node *root;
    ACTLI_ARRAY(ldtk_tileset) tilesets;
    ACTLI_ARRAY(ldtk_definition) definitions;
    ACTLI_ARRAY(ldtk_entity) entities;
} ldtk_reader;

void actli_ldtk_layer(ldtk_reader *reader, const map_node *node);

/// The fields of a level or an entity. Points count in the cells of `layer`, which may be NULL.
const actl_level_properties *actli_ldtk_fields(ldtk_reader *reader, const map_node *owner,
                                               const map_layer *layer);

/// Two numbers of the array `name`, from its item `first` on; zeros where it has none.
map_point actli_ldtk_pair(map_loader *loader, const map_node *node, const char *name, int first);

/// Nothing to draw, if the rectangle is faulty.
map_picture actli_ldtk_picture(int32_t image, map_point corner, map_point size);

/// Adds the sprites that show the layer's last entity.
void actli_ldtk_draw_entity(map_loader *loader, map_layer *layer, const ldtk_entity *kind,
                            map_picture picture);

/// Fills `area` with copies of its picture, of which one sits at `pivot`, a share of the area.
void actli_ldtk_repeat(map_loader *loader, map_layer *layer, map_sprite area, map_point pivot);

/// Shrinks and moves a finished layer's sprites, if its parallax scales it.
void actli_ldtk_scale_layer(const map_model *map, map_layer *layer,
                            const ldtk_definition *definition);

static inline const map_node *actli_ldtk_items(map_loader *loader, const map_node *node,
                                               const char *name) {
    return actli_node_items(loader, node, name, "");
}

#endif
