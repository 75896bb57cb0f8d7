// The parts of the Tiled reader. Each takes XML and JSON alike.
#ifndef LEVEL_TILED_H
#define LEVEL_TILED_H

#include "level/formats/formats.h"

typedef struct tiled_reader {
    map_loader *loader;
    map_model *map;
    int reference_depth; ///< How many tilesets and templates are being read, one inside another.
} tiled_reader;

/// The properties that `owner` has.
const actl_level_properties *actli_tiled_properties(map_loader *loader, const map_node *owner);

/// The properties in the element, array or object `list`.
const actl_level_properties *actli_tiled_property_list(map_loader *loader, const map_node *list);

/// Its `class` or its `type`, in the level's memory.
const char *actli_tiled_class(map_loader *loader, const map_node *node);

/// The whole image of a tileset, a tile or an image layer.
map_picture actli_tiled_picture(tiled_reader *reader, const map_node *owner);

/// An embedded or an external tileset. Its `tileset` is NULL on failure.
map_tileset_use actli_tiled_tileset(tiled_reader *reader, const map_node *node);

/// An object, with what it inherits from its template and its tile.
map_part actli_tiled_object(tiled_reader *reader, const map_node *node, map_tilesets tilesets);

/// Opens a tileset or a template, and refuses a cycle. Pair success with actli_tiled_leave.
map_file *actli_tiled_enter(tiled_reader *reader, const map_node *reference, const char *what);
void actli_tiled_leave(tiled_reader *reader);

#endif
