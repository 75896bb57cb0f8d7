// The parts of the Tiled reader. Each takes XML and JSON alike.
#ifndef LEVEL_TILED_H
#define LEVEL_TILED_H

#include "formats/formats.h"

/// A class that the map's project declares.
typedef struct tiled_class {
    const char *name;
    const map_node *node;
    const actl_level_properties *defaults; ///< NULL until they are needed.
} tiled_class;

typedef struct tiled_reader {
    map_loader *loader;
    map_model *map;
    int reference_depth; ///< How many tilesets and templates are being read, one inside another.
    int class_depth;     ///< Likewise for classes that are members of classes.
    const char *project_name; ///< As the map gives it, or NULL.
    bool project_sought;
    ACTLI_ARRAY(tiled_class) classes; ///< In the order of their names.
} tiled_reader;

/// The properties that `owner` has.
const actl_level_properties *actli_tiled_properties(tiled_reader *reader, const map_node *owner);

/// The properties in the element, array or object `list`.
const actl_level_properties *actli_tiled_property_list(tiled_reader *reader, const map_node *list);

/// The project's class of that name, or NULL.
tiled_class *actli_tiled_find_class(tiled_reader *reader, const char *name);

/// `own` over the defaults of a class, if the project lets it be a `use`, such as "layer".
const actl_level_properties *actli_tiled_with_defaults(tiled_reader *reader, const char *class_name,
                                                       const char *use,
                                                       const actl_level_properties *own,
                                                       map_place place);

/// Its `class` or its `type`, in the level's memory.
const char *actli_tiled_class(map_loader *loader, const map_node *node);

/// The whole image of a tileset, a tile or an image layer.
map_picture actli_tiled_picture(tiled_reader *reader, const map_node *owner);

/// An embedded or an external tileset. Its `tileset` is NULL on failure.
map_tileset_use actli_tiled_tileset(tiled_reader *reader, const map_node *node);

/// An object, with what it inherits from its template and its tile.
map_part actli_tiled_object(tiled_reader *reader, const map_node *node, map_tilesets tilesets);

/// Reads an object's position and outline over those that `figure` has from a template.
void actli_tiled_figure(map_loader *loader, map_figure *figure, const map_node *node);

#endif
