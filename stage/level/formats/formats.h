// The readers of each format, and what they share.
#ifndef LEVEL_FORMATS_H
#define LEVEL_FORMATS_H

#include "map.h"

void actli_read_tiled(map_model *map, const map_node *root);

/// Fills `count` cells from the text of `data`. An empty `encoding` is CSV.
void actli_decode_cells(map_loader *loader, const map_node *data, const char *encoding,
                        const char *compression, uint32_t *cells, size_t count);

/// A new layer with no offset, parallax or tint; or NULL. Earlier ones may move.
map_layer *actli_add_layer(map_model *map, layer_kind kind, const char *name, map_place place);

/// Gives `layer` an empty grid, whose cells the caller has already counted against the limit.
map_grid *actli_add_grid(map_loader *loader, map_layer *layer, map_grid area);

/// The index of the image that the value `reference` names; -1 if it is NULL or empty.
int32_t actli_add_image(map_model *map, const map_node *reference, uint32_t transparent);

/// A new tile that says nothing yet, or NULL. Several may have one id until the set is finished.
map_tile *actli_add_tile(map_loader *loader, map_tileset *tileset, uint32_t id, map_place place);
void actli_finish_tileset(map_loader *loader, map_tileset *tileset, map_place place);

/// The picture of a tile of a finished set: its own image, or its part of the sheet.
map_picture actli_tile_picture(const map_tileset *set, uint32_t id);

/// Reads a picture's width and height from its file. If that is missing, they stay as they are.
void actli_measure_picture(map_model *map, map_picture *picture, map_place place);

/// Gives `part` the tileset, the tile and the picture of its GID.
void actli_resolve_tile(map_loader *loader, map_tilesets tilesets, map_part *part);

/// Gives `part` its tile's class and properties, where it has none of its own, and a part for
/// each of the tile's shapes if those differ.
void actli_inherit_from_tile(map_loader *loader, map_part *part);

/// Makes a part of each distinct value in the layer's cells, and points the cells at them.
void actli_index_cells(map_loader *loader, map_layer *layer, map_tilesets tilesets);

#endif
