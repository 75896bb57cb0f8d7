// The parts of the LDtk reader.
#ifndef LEVEL_LDTK_H
#define LEVEL_LDTK_H

#include "level/formats/formats.h"

typedef struct ldtk_tileset {
    double uid;
    map_tileset tiles; ///< A tile's enum tags are its properties, each true.
} ldtk_tileset;

typedef struct ldtk_definition {
    double uid;
    double parallax_x, parallax_y;
    map_tileset values; ///< An IntGrid's values, as tiles whose classes are their names.
} ldtk_definition;

typedef struct ldtk_entity {
    double uid;
    map_point pivot, size;
} ldtk_entity;

typedef struct ldtk_reader {
    map_loader *loader;
    map_model *map;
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

static inline const map_node *actli_ldtk_items(map_loader *loader, const map_node *node,
                                               const char *name) {
    return actli_node_items(loader, node, name, "");
}

#endif
